package org.constir.text.read;

import java.util.Optional;
import java.util.function.Function;
import org.constir.ir.IrModule;
import org.constir.layout.Triple;
import org.constir.type.StructType;

/** The parsers that share one text and one scope. */
final class Parsers {
  final Tokens in;
  final Scope scope;
  final TypeParser types;
  final ConstantParser constants;
  final AttributeParser attributes;
  final MetadataParser metadata;

  /** Those of the function whose body is being read. */
  FunctionModes modes = FunctionModes.DEFAULT;

  final FactCollector facts = new FactCollector();

  private Parsers(
      Tokens in,
      Scope scope,
      Function<String, Optional<StructType>> outerTypes,
      boolean allowsPlaceholders) {
    this.in = in;
    this.scope = scope;
    types = new TypeParser(in, scope, outerTypes);
    constants = new ConstantParser(in, scope, types, allowsPlaceholders);
    attributes = new AttributeParser(in, types);
    metadata = new MetadataParser(in);
  }

  /** Returns the parsers of a text that defines its own types. */
  static Parsers ofModule(Tokens in, Scope scope) {
    return new Parsers(in, scope, name -> Optional.empty(), false);
  }

  /** Returns the parsers of a part of a module whose types have been read. */
  static Parsers ofInitializers(
      Tokens in, Scope scope, Function<String, Optional<StructType>> types) {
    return new Parsers(in, scope, types, false);
  }

  /** Returns the parsers of a type, constant or instruction that may use a module's names. */
  static Parsers ofFragment(Tokens in, IrModule module) {
    Scope scope = new Scope(module.context(), module.layout(), Renumbering.NONE, false);
    module.triple().ifPresent(triple -> scope.triple = Triple.parse(triple));
    return new Parsers(in, scope, module::type, true);
  }
}
