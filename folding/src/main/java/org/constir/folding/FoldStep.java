package org.constir.folding;

import java.util.Optional;
import org.constir.ir.Constant;

/**
 * One step of a fold, as {@link Folder#explaining} reports it.
 *
 * @param operation the operation on its folded operands, in LLVM's syntax and abbreviated if long
 * @param result what it folded to, or nothing if it stays as it is
 * @param reason the law that simplified the operation, or why the result holds poison, or why the
 *     operation stays
 */
public record FoldStep(String operation, Optional<Constant> result, Optional<String> reason) {
  /** Returns the step as one line. */
  @Override
  public String toString() {
    return operation
        + result.map(value -> " => " + value).orElse(" stays")
        + reason.map(why -> ": " + why).orElse("");
  }
}
