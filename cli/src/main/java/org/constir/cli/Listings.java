package org.constir.cli;

import java.util.List;
import java.util.Optional;
import org.constir.frontend.c.FunctionDecl;
import org.constir.frontend.c.VariableDecl;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.text.Diagnostic;
import org.constir.text.SourceException;

/** What both forms of {@code constir list} need. */
final class Listings {
  private Listings() {}

  /** Returns the type that a declaration's specifiers name, under all its pointers and arrays. */
  static CType specified(CType type) {
    if (type.typedef().isPresent()) {
      return type;
    } else if (type instanceof CPointer pointer) {
      return specified(pointer.pointee());
    } else if (type instanceof CArray array) {
      return specified(array.elementType());
    }
    return type instanceof CFunction function ? specified(function.resultType()) : type;
  }

  /** Returns the struct, union or enum without a tag that a declaration defines, if any. */
  static Optional<CType> untagged(CType type) {
    CType inner = specified(type);
    boolean untagged =
        (inner instanceof CRecord record && record.tag().isEmpty())
            || (inner instanceof CEnum enumeration && enumeration.tag().isEmpty());
    return untagged && inner.typedef().isEmpty() && inner.isComplete()
        ? Optional.of(inner.unqualified())
        : Optional.empty();
  }

  /** Returns a function's static variables, or warns that they are not known. */
  static Optional<List<VariableDecl>> statics(FunctionDecl function, Terminal terminal) {
    try {
      return Optional.of(function.staticVariables());
    } catch (SourceException e) {
      Diagnostic cause = e.diagnostic();
      String message =
          "the static variables of '%s' are not listed: %s"
              .formatted(function.name(), cause.message());
      terminal.report(
          new Diagnostic(
              Diagnostic.Severity.WARNING,
              cause.file(),
              cause.line(),
              cause.column(),
              message,
              cause.excerpt()));
      return Optional.empty();
    }
  }
}
