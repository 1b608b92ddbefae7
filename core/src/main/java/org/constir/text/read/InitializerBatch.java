package org.constir.text.read;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.constir.ir.Constant;
import org.constir.ir.ConstantKind;
import org.constir.text.SourceException;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads the initializers of a large module on several threads. A batch gives up on anything whose
 * order matters: an error, a warning or a {@code blockaddress}. The caller then reads it in turn.
 */
final class InitializerBatch {
  private static final int SIZE = 1024;
  private static final int FEWEST_BATCHES = 8;

  private final Scope scope;
  private final Parsers parsers;
  private boolean warned;

  private InitializerBatch(Tokens text, Scope shared, Map<String, Type> types) {
    scope = shared.fork();
    Tokens in = new Tokens(text.source, text.bytes, warning -> warned = true);
    parsers = Parsers.ofInitializers(in, scope, name -> Optional.of(struct(types.get(name), in)));
  }

  private static StructType struct(@Nullable Type defined, Tokens in) {
    if (!(defined instanceof StructType struct)) {
      throw in.expected("a struct");
    }
    return struct;
  }

  /** Returns the initializer of each declared variable, or null where it is still to be read. */
  static List<@Nullable Constant> readAll(
      List<Declaration> declarations, Tokens text, Scope scope, Map<String, Type> types) {
    if (declarations.size() < SIZE * FEWEST_BATCHES) {
      return Collections.nCopies(declarations.size(), null);
    }
    return Lists.partition(declarations, SIZE).parallelStream()
        .flatMap(batch -> new InitializerBatch(text, scope, types).read(batch).stream())
        .toList();
  }

  private List<@Nullable Constant> read(List<Declaration> batch) {
    List<@Nullable Constant> values = new ArrayList<>(batch.size());
    List<@Nullable Constant> none = Collections.nCopies(batch.size(), null);
    try {
      batch.forEach(global -> values.add(initializer(global)));
    } catch (SourceException e) {
      return none;
    }
    return warned || !scope.addressedBlocks.isEmpty() ? none : values;
  }

  private @Nullable Constant initializer(Declaration global) {
    if (global.kind() != ConstantKind.VARIABLE || global.rest() < 0) {
      return null;
    }
    parsers.in.seek(global.rest());
    return parsers.constants.read(global.attributes().valueType());
  }
}
