package org.constir.text.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Context;
import org.constir.ir.Flags;
import org.constir.ir.Intrinsic;
import org.constir.text.syntax.Spellings;
import org.constir.type.FloatType;
import org.constir.type.FunctionType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.Type;

/** Reads what {@code call}, {@code invoke} and {@code callbr} have in common. */
final class CallParser {
  private static final Set<String> ASM_OPTIONS =
      Set.of("sideeffect", "alignstack", "inteldialect", "unwind");

  /** The float intrinsics that LLVM folds even when the call is marked {@code strictfp}. */
  private static final Set<Intrinsic> FOLD_WHEN_STRICT =
      Set.of(
          Intrinsic.FABS,
          Intrinsic.COPYSIGN,
          Intrinsic.IS_FPCLASS,
          Intrinsic.FLOOR,
          Intrinsic.CEIL,
          Intrinsic.TRUNC,
          Intrinsic.ROUND,
          Intrinsic.ROUNDEVEN,
          Intrinsic.RINT,
          Intrinsic.NEARBYINT);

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
    parsers.attributes.skipConvention();
    parsers.attributes.read();
    int space = parsers.types.readAddressSpace(parsers.scope.programAddressSpace());
    Type written = parsers.types.read();
    Type result = written instanceof FunctionType signature ? signature.resultType() : written;
    int start = in.offset();
    String callee = readCallee(PointerType.of(space));
    List<Constant> arguments = new ArrayList<>();
    parsers.types.readParameters(
        () -> {
          Constant argument = operands.readArgument();
          if (argument != null) {
            arguments.add(argument);
          }
        });
    int attributes = parsers.attributes.read();
    boolean hasBundles = in.at(Token.LEFT_BRACKET);
    if (hasBundles) {
      in.list(Token.LEFT_BRACKET, this::readBundle, Token.RIGHT_BRACKET);
    }
    if (callee.equals(Spellings.PTR_AUTH)) {
      return new Instruction.Known(
          in.checked(start, () -> ConstantParser.ptrAuth(parsers.scope.context, arguments)));
    }
    Intrinsic intrinsic = Intrinsic.forFunction(callee).orElse(null);
    if (intrinsic == null) {
      return new Instruction.Unknown(result, !callee.startsWith("llvm.dbg."));
    }
    // These two once had no flag.
    if ((intrinsic == Intrinsic.CTLZ || intrinsic == Intrinsic.CTTZ) && arguments.size() == 1) {
      arguments.add(parsers.scope.context.bool(false));
    }
    Type literal = result instanceof StructType struct ? StructType.of(struct.fields()) : result;
    ConstantExprKeyType key =
        in.checked(
            start, () -> ConstantExprKeyType.call(intrinsic, literal, arguments).withFlags(flags));
    // Repacking would hide a float operation from a function whose mode makes those unknown.
    if (hasBundles
        || forbidsFolding(attributes, key)
        || (literal != result && intrinsic == Intrinsic.FREXP)) {
      return Instruction.Unknown.effect(result);
    }
    return new Instruction.Pure(literal == result ? key : repack(key, result));
  }

  /** An intrinsic could once return its pair as a named struct. */
  private ConstantExprKeyType repack(ConstantExprKeyType call, Type named) {
    Context context = parsers.scope.context;
    Constant pair = context.build(call);
    Constant half = context.insertValue(context.poison(named), context.extractValue(pair, 0), 0);
    return ConstantExprKeyType.insertValue(half, context.extractValue(pair, 1), List.of(1));
  }

  /** Returns the callee's name if it is a global, and otherwise the empty string. */
  private String readCallee(PointerType type) {
    int start = in.offset();
    if (in.at(Token.GLOBAL)) {
      String name = in.readName(Token.GLOBAL);
      if (!needsNoDeclaration(name) && parsers.scope.findGlobal(name) == null) {
        throw in.errorAboutName(start, "is not defined");
      }
      return name.replace("llvm.experimental.vector.reduce.", "llvm.vector.reduce.");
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

  private void readBundle() {
    in.expect(Token.STRING);
    in.list(Token.LEFT_PAREN, operands::readArgument, Token.RIGHT_PAREN);
  }

  private static boolean forbidsFolding(int attributes, ConstantExprKeyType call) {
    int builtin = attributes & (AttributeParser.NO_BUILTIN | AttributeParser.BUILTIN);
    return builtin == AttributeParser.NO_BUILTIN
        || ((attributes & AttributeParser.STRICT_FP) != 0
            && call.operand(0).type().scalarType() instanceof FloatType
            && !FOLD_WHEN_STRICT.contains(call.opcode()));
  }
}
