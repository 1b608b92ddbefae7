package org.constir.text.read;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.constir.internal.DontInline;
import org.constir.internal.Names;
import org.constir.ir.BodyTrait;
import org.constir.ir.Constant;
import org.constir.ir.ConstantKind;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.Context;
import org.constir.ir.FunctionBody;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalIFunc;
import org.constir.ir.GlobalValue;
import org.constir.ir.GlobalVariable;
import org.constir.ir.IrModule;
import org.constir.ir.Omission;
import org.constir.layout.DataLayout;
import org.constir.layout.Triple;
import org.constir.type.FunctionType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads a module in two passes. A global's node holds its attributes, and a constant may name any
 * global, so the first pass reads only the headers and the second the initializers and bodies.
 */
final class ModuleParser {
  /** The order in which LLVM numbers unnamed globals, and meets unnamed types. */
  private static final List<ConstantKind> KINDS =
      List.of(ConstantKind.VARIABLE, ConstantKind.ALIAS, ConstantKind.IFUNC, ConstantKind.FUNCTION);

  private final Tokens in;
  private final Scope scope;
  private final Parsers parsers;
  private final PropertyParser properties;
  private final HeaderParser headers;
  private final Slots numbers;
  private final boolean layoutIsFixed;
  private final List<Declaration> declarations = new ArrayList<>();
  private final List<Declaration> numbered = new ArrayList<>();
  private final TypeOrder typeOrder = new TypeOrder();
  private final Map<Renumbering.Block, String> changedLabels = new HashMap<>();
  private @Nullable String triple;

  private ModuleParser(
      Tokens in,
      Context context,
      @Nullable DataLayout layout,
      Renumbering renumbering,
      boolean whole) {
    this.in = in;
    layoutIsFixed = layout != null;
    scope = new Scope(context, layout != null ? layout : DataLayout.DEFAULT, renumbering, whole);
    parsers = Parsers.ofModule(in, scope);
    properties = new PropertyParser(parsers);
    headers = new HeaderParser(parsers, properties);
    numbers = new Slots(in);
  }

  /** Reads a module into a new context. A given layout overrides the module's. */
  static IrModule readModule(Tokens in, @Nullable DataLayout layout) {
    ModuleParser first = new ModuleParser(in, new Context(), layout, Renumbering.NONE, true);
    IrModule module = first.read();
    Renumbering renumbering = new Renumbering(first.typeOrder.changed(), first.changedLabels);
    return renumbering.isEmpty()
        ? module
        : new ModuleParser(in, new Context(), layout, renumbering, true).read();
  }

  /** Reads the last function of a module, whose other globals may already be in the context. */
  static FunctionBody readFunction(Tokens in, Context context, @Nullable DataLayout layout) {
    return new ModuleParser(in, context, layout, Renumbering.NONE, false).readLastFunction();
  }

  private FunctionBody readLastFunction() {
    readHeaders();
    Declaration last = Iterables.getLast(declarations, null);
    if (last == null || !hasBody(last)) {
      throw in.expected("the definition of a function");
    }
    // A collecting context would forget a global that nothing holds.
    List<GlobalValue> held = new ArrayList<>();
    for (Declaration declaration : declarations) {
      if (declaration != last
          && (!CallParser.needsNoDeclaration(declaration.name())
              || headers.withTraits(declaration, declaration.attributes()).has(Trait.PURE))) {
        GlobalValue existing = scope.findGlobal(declaration.name());
        held.add(existing != null ? existing : declare(declaration, declaration.name()));
      }
    }
    try {
      FunctionBody body = readBody(last, new BodyParser(parsers).withoutTraits());
      if (body == null) {
        throw in.errorAboutName(last.nameOffset(), "is not one block that returns a value");
      }
      return body;
    } finally {
      Reference.reachabilityFence(held);
    }
  }

  private IrModule read() {
    readHeaders();
    properties.checkComdats();
    IrModule.Builder module = IrModule.builder(scope.context, scope.layout);
    if (triple != null) {
      module.triple(triple);
    }
    Map<String, Type> typesByName = parsers.types.readDefinitions();
    Collection<Type> types = typesByName.values();
    types.forEach(module::addType);
    List<GlobalValue> globals = declareAll();
    globals.forEach(module::declare);
    boolean numbersTypes = types.stream().anyMatch(TypeOrder::isUnnamed);
    Consumer<Type> typeUses = numbersTypes ? typeOrder::use : type -> {};
    parsers.types.listen(typeUses);
    // Unnamed types are numbered in the order of their use, which needs one thread.
    List<@Nullable Constant> initializers =
        numbersTypes
            ? Collections.nCopies(globals.size(), null)
            : InitializerBatch.readAll(declarations, in, scope, typesByName);
    for (ConstantKind kind : KINDS) {
      forEachOfKind(
          kind,
          i -> {
            typeUses.accept(declarations.get(i).attributes().valueType());
            Constant initializer = initializers.get(i);
            if (initializer != null) {
              module.define((GlobalVariable) globals.get(i), initializer);
            } else {
              define(module, globals.get(i), declarations.get(i));
            }
          });
    }
    types.forEach(typeUses);
    parsers.metadata.checkUses(parsers.constants);
    checkAddressedBlocks(globals);
    scope.omissions.forEach(module::omitted);
    if (parsers.metadata.hasOtherNodes()) {
      module.omitted(Omission.METADATA);
    }
    return build(module, globals);
  }

  private void forEachOfKind(ConstantKind kind, IntConsumer action) {
    for (int i = 0; i < declarations.size(); i++) {
      if (declarations.get(i).kind() == kind) {
        action.accept(i);
      }
    }
  }

  private void readHeaders() {
    in.seek(0);
    while (!in.at(Token.END)) {
      switch (in.token()) {
        case GLOBAL -> add(headers.readNamed());
        case LOCAL -> parsers.types.skipDefinition();
        case COMDAT -> properties.readComdat();
        case METADATA_ID, METADATA_NAME -> parsers.metadata.skipDefinition();
        case SUMMARY_ID -> skipSummary();
        default -> readKeywordEntity();
      }
    }
  }

  private void readKeywordEntity() {
    if (in.at("declare") || in.at("define")) {
      Declaration function = headers.readFunction(null).declaration();
      add(function);
      if (hasBody(function)) {
        in.skipGroup(Token.LEFT_BRACE);
      }
    } else if (in.accept("attributes")) {
      parsers.attributes.readGroup();
    } else if (in.accept("target")) {
      readTarget();
    } else if (in.accept("source_filename")) {
      scope.omissions.add(Omission.SOURCE_FILE_NAME);
      in.expect(Token.EQUALS);
      in.expect(Token.STRING);
    } else if (in.accept("module")) {
      scope.omissions.add(Omission.ASSEMBLY);
      in.expect("asm");
      in.expect(Token.STRING);
    } else if (in.accept("deplibs")) {
      in.expect(Token.EQUALS);
      in.skipGroup(Token.LEFT_BRACKET);
    } else if (in.at("uselistorder") || in.at("uselistorder_bb")) {
      BodyParser.skipUseListOrder(in);
    } else {
      throw in.expected("a global, a function or a type definition");
    }
  }

  private void readTarget() {
    boolean isLayout = in.accept("datalayout");
    if (!isLayout && !in.accept("triple")) {
      throw in.expected("'datalayout' or 'triple'");
    }
    in.expect(Token.EQUALS);
    int start = in.offset();
    String text = in.readString();
    if (!isLayout) {
      triple = text;
      scope.triple = Triple.parse(text);
    } else if (!declarations.isEmpty()) {
      throw in.error(start, "the data layout must come before all globals and functions");
    } else if (!layoutIsFixed) {
      scope.layout = in.checked(start, () -> DataLayout.parse(text));
    }
  }

  private void skipSummary() {
    scope.omissions.add(Omission.METADATA);
    in.advance();
    in.expect(Token.EQUALS);
    if (!in.accept(Token.LABEL)) {
      in.expect(Token.WORD);
      in.expect(Token.COLON);
    }
    if (!in.accept(Token.INTEGER)) {
      in.skipGroup(Token.LEFT_PAREN);
    }
  }

  @DontInline
  private void add(Declaration global) {
    String name = numbers.claim(global.name(), global.nameOffset());
    Declaration named =
        name.equals(global.name())
            ? global
            : new Declaration(
                global.kind(), name, global.nameOffset(), global.attributes(), global.rest());
    declarations.add(named);
    if (Names.isNumber(name)) {
      numbered.add(named);
    }
  }

  private List<GlobalValue> declareAll() {
    numbered.sort(Comparator.comparing(global -> KINDS.indexOf(global.kind())));
    for (Declaration global : numbered) {
      scope.numberedGlobals.put(global.name(), Integer.toString(scope.numberedGlobals.size()));
    }
    List<GlobalValue> globals = new ArrayList<>(declarations.size());
    for (Declaration global : declarations) {
      String name = scope.numberedGlobals.getOrDefault(global.name(), global.name());
      if (scope.context.global(name).isPresent()) {
        throw in.errorAboutName(global.nameOffset(), "is defined twice");
      }
      globals.add(declare(global, name));
    }
    return globals;
  }

  @DontInline
  private GlobalValue declare(Declaration global, String name) {
    GlobalAttributes attributes = headers.withTraits(global, properties.resolve(global));
    if (parsers.metadata.allowsInterposition() && !attributes.bindsLocally()) {
      attributes = attributes.with(Trait.INTERPOSABLE);
    }
    try {
      return switch (global.kind()) {
        case VARIABLE -> scope.context.variable(name, attributes);
        case ALIAS -> scope.context.alias(name, attributes);
        case IFUNC -> scope.context.ifunc(name, attributes);
        default -> scope.context.function(name, attributes);
      };
    } catch (IllegalArgumentException e) {
      throw in.error(global.nameOffset(), e);
    }
  }

  private void define(IrModule.Builder module, GlobalValue global, Declaration declaration) {
    if (declaration.rest() < 0) {
      return;
    }
    in.seek(declaration.rest());
    if (global instanceof GlobalVariable variable) {
      module.define(variable, parsers.constants.read(variable.attributes().valueType()));
    } else if (global instanceof GlobalAlias alias) {
      module.define(alias, parsers.constants.read(headers.readTargetType()));
    } else if (global instanceof GlobalIFunc ifunc) {
      module.define(ifunc, parsers.constants.read(headers.readTargetType()));
    } else {
      BodyParser parser = new BodyParser(parsers);
      FunctionBody body = readBody(declaration, parser);
      if (body != null) {
        boolean nullIsValid = parser.traits().contains(BodyTrait.NULL_POINTER_IS_VALID);
        module.define((GlobalFunction) global, body, parser.traits());
        module.facts((GlobalFunction) global, parsers.facts.facts(scope.layout, nullIsValid));
      }
    }
  }

  private @Nullable FunctionBody readBody(Declaration function, BodyParser body) {
    in.seek(function.rest());
    parsers.facts.clear();
    HeaderParser.FunctionHeader header = headers.readFunction(body);
    Type result = ((FunctionType) function.attributes().valueType()).resultType();
    FunctionBody read = hasBody(function) ? body.readBlocks(result, header.modes()) : null;
    if (read != null) {
      parsers.facts.use(read.result(), header.ofResult());
      parsers.facts.endFunction(header.ofFunction());
    }
    return read;
  }

  private static boolean hasBody(Declaration global) {
    return global.kind() == ConstantKind.FUNCTION && global.attributes().has(Trait.DEFINITION);
  }

  /** Few functions have a block's address taken, so they are read again to get their labels. */
  private void checkAddressedBlocks(List<GlobalValue> globals) {
    Map<String, Map<String, String>> labels = new HashMap<>();
    scope.addressedBlocks.keySet().forEach(block -> labels.put(block.function(), Map.of()));
    for (int i = 0; i < globals.size() && !labels.isEmpty(); i++) {
      if (labels.containsKey(globals.get(i).name())) {
        BodyParser body = new BodyParser(parsers);
        readBody(declarations.get(i), body);
        labels.put(globals.get(i).name(), body.labels());
      }
    }
    scope.addressedBlocks.forEach(
        (block, offset) -> {
          String label = requireNonNull(labels.get(block.function())).get(block.label());
          if (label == null) {
            throw in.errorAboutName(offset, "is not a block of that function");
          } else if (!label.equals(block.label())) {
            changedLabels.put(block, label);
          }
        });
  }

  /**
   * All that a module can still be refused for is a cycle, and the message starts with its alias.
   */
  private IrModule build(IrModule.Builder module, List<GlobalValue> globals) {
    try {
      return module.build();
    } catch (IllegalArgumentException e) {
      String message = String.valueOf(e.getMessage());
      int culprit =
          Iterables.indexOf(
              globals, global -> message.startsWith(ConstantPrinter.printValue(global) + " "));
      throw in.error(culprit < 0 ? 0 : declarations.get(culprit).nameOffset(), message);
    }
  }
}
