package org.constir.frontend.c;

import java.util.List;
import org.constir.frontend.ast.Variable;

/** Lets tests in other packages evaluate the trees that the C reader builds. */
public final class ReadVariables {
  private ReadVariables() {}

  public static List<Variable> of(TranslationUnit unit) {
    return unit.variables().stream().map(CValue::variable).toList();
  }
}
