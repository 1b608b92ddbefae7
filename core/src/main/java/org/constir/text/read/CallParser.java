package org.constir.text.read;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Context;
import org.constir.ir.Flags;
import org.constir.ir.FloatEnvironment;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.Intrinsic;
import org.constir.ir.LibraryFunction;
import org.constir.text.syntax.Spellings;
import org.constir.type.FloatType;
import org.constir.type.FunctionType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Reads what {@code call}, {@code invoke} and {@code callbr} have in common. */
final class CallParser {
  private static final Set<String> ASM_OPTIONS =
      Set.of("sideeffect", "alignstack", "inteldialect", "unwind");

  /** The float intrinsics that LLVM folds even when the call is marked {@code strictfp}. */
  private static final Set<Intrinsic> FOLD_WHEN_STRICT =
      Set.of(
          Intrinsic.FLOOR,
          Intrinsic.CEIL,
          Intrinsic.TRUNC,
          Intrinsic.ROUND,
          Intrinsic.ROUNDEVEN,
          Intrinsic.RINT,
          Intrinsic.NEARBYINT,
          Intrinsic.CANONICALIZE);

  private final Parsers parsers;
  private final Tokens in;
  private final OperandParser operands;

  CallParser(Parsers parsers, OperandParser operands) {
    this.parsers = parsers;
    this.in = parsers.in;
    this.operands = operands;
  }

  /** Reads from after the opcode to the end of the operand bundles. */
  Instruction read() {
    Flags flags = Operation.readFastMath(in);
    String convention = parsers.attributes.readConvention();
    parsers.attributes.read();
    CallPromises site = new CallPromises(parsers.attributes.promises(), new ArrayList<>());
    int space = parsers.types.readAddressSpace(parsers.scope.programAddressSpace());
    Type written = parsers.types.read();
    Type result = written instanceof FunctionType signature ? signature.resultType() : written;
    int start = in.offset();
    String callee = readCallee(PointerType.of(space));
    List<Constant> arguments = new ArrayList<>();
    List<String> metadata = new ArrayList<>();
    parsers.types.readParameters(
        () -> {
          Constant argument = operands.readArgument(metadata::add);
          if (argument != null) {
            arguments.add(argument);
            site.arguments().add(parsers.attributes.promises());
          }
        });
    int attributes = parsers.attributes.read();
    boolean hasBundles = in.at(Token.LEFT_BRACKET);
    if (hasBundles) {
      in.list(Token.LEFT_BRACKET, () -> readBundle(callee), Token.RIGHT_BRACKET);
    }
    CallPromises promises = withThoseOfCallee(site, callee, written, arguments);
    parsers.facts.call(callee, arguments, promises);
    if (callee.equals(Spellings.PTR_AUTH)) {
      return new Instruction.Known(
          in.checked(start, () -> ConstantParser.ptrAuth(parsers.scope.context, arguments)));
    }
    Type literal = result instanceof StructType struct ? StructType.of(struct.fields()) : result;
    ConstantExprKeyType key =
        in.checked(
                start,
                () ->
                    Optional.ofNullable(
                            IntrinsicCall.key(
                                parsers.scope.context, callee, literal, arguments, metadata))
                        .map(call -> call.withFlags(flags)))
            .orElse(null);
    if (key == null && !hasBundles && promises.returned(arguments, result) == null) {
      ConstantExprKeyType call = functionCall(callee, convention, result, arguments);
      if (call != null && !forbidsFolding(attributes, call)) {
        return new Instruction.Pure(
            in.checked(start, () -> call.withFlags(flags)), call.mayHaveEffects());
      }
    }
    if (key == null) {
      parsers.facts.promiseValue(Promise.ofFlags(flags));
      Constant returned = promises.returned(arguments, result);
      return returned != null
          ? new Instruction.Forwarded(returned)
          : new Instruction.Unknown(
              result, !callee.startsWith("llvm.dbg.") && !callee.equals(FactCollector.ASSUME));
    }
    // Repacking would hide a float operation from a function whose mode makes those unknown.
    if (hasBundles
        || forbidsFolding(attributes, key)
        || !hasOneValue(key)
        || (literal != result && key.operand(0).type().scalarType() instanceof FloatType)) {
      return Instruction.Unknown.effect(result);
    }
    return new Instruction.Pure(
        literal == result ? key : repack(key, result), key.mayHaveEffects());
  }

  /** Returns the node's key for a call of a pure operation or of the C library, if it has one. */
  private @Nullable ConstantExprKeyType functionCall(
      String name, String convention, Type result, List<Constant> arguments) {
    if (name.isEmpty()
        || !(parsers.scope.findGlobal(name) instanceof GlobalFunction callee)
        || !(callee.attributes().valueType() instanceof FunctionType type)
        || type.resultType() != result
        || !type.parameterTypes().equals(Lists.transform(arguments, Constant::type))
        || !callee.attributes().callingConvention().orElse("ccc").equals(convention)) {
      return null;
    }
    LibraryFunction library = LibraryFunction.of(callee, parsers.scope.triple).orElse(null);
    boolean hasOneValue =
        library == null
            ? callee.attributes().has(GlobalAttributes.Trait.PURE)
            : parsers.modes.allowsBuiltin(name)
                && (!library.readsMemory()
                    || arguments.stream()
                        .filter(argument -> argument.type() instanceof PointerType)
                        .allMatch(ConstantMemory::holds));
    return hasOneValue ? ConstantExprKeyType.call(callee, arguments) : null;
  }

  private CallPromises withThoseOfCallee(
      CallPromises site, String callee, Type written, List<Constant> arguments) {
    CallPromises declared =
        callee.isEmpty() || !parsers.facts.isWanted() ? null : parsers.scope.callees.get(callee);
    GlobalValue function = declared == null ? null : parsers.scope.findGlobal(callee);
    return declared != null
            && function != null
            && CallPromises.fits(function.attributes().valueType(), written, arguments)
        ? site.and(declared)
        : site;
  }

  /** Two calls with the same arguments are one node, so they must be one value. */
  private static boolean hasOneValue(ConstantExprKeyType call) {
    return switch ((Intrinsic) call.opcode()) {
      case MASKED_LOAD -> call.operand(1).isZero() || ConstantMemory.holds(call.operand(0));
      case LOAD_RELATIVE -> ConstantMemory.holds(call.operand(0));
      case LAUNDER_INVARIANT_GROUP -> call.operand(0).isZero() || call.operand(0).isUndefOrPoison();
      default -> true;
    };
  }

  /** An intrinsic could once return its results as a named struct. */
  private ConstantExprKeyType repack(ConstantExprKeyType call, Type named) {
    Context context = parsers.scope.context;
    Constant fields = context.build(call);
    Constant packed = context.poison(named);
    int last = named.parts().size() - 1;
    for (int i = 0; i < last; i++) {
      packed = context.insertValue(packed, context.extractValue(fields, i), i);
    }
    return ConstantExprKeyType.insertValue(
        packed, context.extractValue(fields, last), List.of(last));
  }

  /** Returns the callee's name if it is a global, and otherwise the empty string. */
  private String readCallee(PointerType type) {
    int start = in.offset();
    if (in.at(Token.GLOBAL)) {
      String name = in.readName(Token.GLOBAL);
      if (!needsNoDeclaration(name) && parsers.scope.findGlobal(name) == null) {
        throw in.errorAboutName(start, "is not defined");
      }
      return name;
    } else if (in.accept("asm")) {
      while (in.acceptAny(ASM_OPTIONS)) {}
      in.expect(Token.STRING);
      in.expect(Token.COMMA);
      in.expect(Token.STRING);
    } else {
      operands.read(type);
    }
    return "";
  }

  static boolean needsNoDeclaration(String callee) {
    return callee.startsWith("llvm.") || callee.equals(Spellings.PTR_AUTH);
  }

  private void readBundle(String callee) {
    String tag = in.readString();
    List<Constant> values = new ArrayList<>();
    in.list(
        Token.LEFT_PAREN,
        () -> Optional.ofNullable(operands.readArgument()).ifPresent(values::add),
        Token.RIGHT_PAREN);
    if (callee.equals(FactCollector.ASSUME)) {
      parsers.facts.assume(tag, values);
    }
  }

  private static boolean forbidsFolding(int attributes, ConstantExprKeyType call) {
    int builtin = attributes & (AttributeParser.NO_BUILTIN | AttributeParser.BUILTIN);
    return builtin == AttributeParser.NO_BUILTIN
        || ((attributes & AttributeParser.STRICT_FP) != 0
            && call.constraint().isEmpty()
            && FloatEnvironment.affects(call)
            && !FOLD_WHEN_STRICT.contains(call.opcode()));
  }
}
