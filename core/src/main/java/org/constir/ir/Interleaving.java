package org.constir.ir;

import static org.constir.ir.Nodes.typeOf;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** The signature of merging some vectors into one, or of splitting one into as many. */
record Interleaving(int parts, boolean splits) implements Signature {
  static Signature merging(int parts) {
    return new Interleaving(parts, false);
  }

  static Signature splitting(int parts) {
    return new Interleaving(parts, true);
  }

  @Override
  public int arity() {
    return splits ? 1 : parts;
  }

  @Override
  public @Nullable Type implied(Constant[] arguments) {
    if (!(typeOf(arguments[0]) instanceof VectorType first)) {
      return null;
    } else if (splits) {
      return first.length() % parts == 0
          ? StructType.of(Collections.nCopies(parts, first.withLength(first.length() / parts)))
          : null;
    }
    return first.length() <= Integer.MAX_VALUE / parts
        ? first.withLength(first.length() * parts)
        : null;
  }

  @Override
  public boolean accepts(Type result, Constant[] arguments) {
    return result == implied(arguments)
        && Arrays.stream(arguments).allMatch(part -> typeOf(part) == typeOf(arguments[0]));
  }

  @Override
  public List<Type> overloads(Type result, List<Constant> arguments) {
    return List.of(splits ? arguments.get(0).type() : result);
  }
}
