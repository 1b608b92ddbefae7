package org.constir.text.read;

import com.google.common.collect.Lists;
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
import org.constir.ir.Intrinsic;
import org.constir.ir.LibraryFunction;
import org.constir.type.FunctionType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.Type;

/**
 * A call that has been read, and whether it has a node.
 *
 * @param callee the name of a global, or the empty string
 * @param convention {@code ccc} unless another is stated
 * @param flags the fast-math flags
 * @param result the type of the value
 * @param arguments those that are values
 * @param metadata those that are metadata strings
 * @param attributes the bits of {@link AttributeParser}
 * @param hasBundles whether there are operand bundles
 */
record CallSite(
    String callee,
    String convention,
    Flags flags,
    Type result,
    List<Constant> arguments,
    List<String> metadata,
    int attributes,
    boolean hasBundles) {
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

  /** Returns what the call is, if it names an {@link Intrinsic}. */
  Optional<Instruction> ofIntrinsic(Context context) {
    Type literal = result instanceof StructType struct ? StructType.of(struct.fields()) : result;
    ConstantExprKeyType plain = IntrinsicCall.key(context, callee, literal, arguments, metadata);
    if (plain == null) {
      return Optional.empty();
    }
    ConstantExprKeyType key = plain.withFlags(flags);
    // Repacking would hide a float operation from a function whose mode makes those unknown.
    if (forbidsFolding(key)
        || !hasOneValue(key)
        || (literal != result && FloatEnvironment.affects(key))) {
      return Optional.of(Instruction.Unknown.effect(result));
    }
    return Optional.of(
        new Instruction.Pure(
            literal == result ? key : repack(context, key, result), key.mayHaveEffects()));
  }

  /** Returns what the call is, if it is one of a pure operation or the C library and has a node. */
  Optional<Instruction> ofFunction(Parsers parsers) {
    if (callee.isEmpty()
        || !(parsers.scope.findGlobal(callee) instanceof GlobalFunction function)
        || !hasOneValue(parsers, function)
        || !fits(function.attributes())) {
      return Optional.empty();
    }
    ConstantExprKeyType key = ConstantExprKeyType.call(function, arguments).withFlags(flags);
    return forbidsFolding(key)
        ? Optional.empty()
        : Optional.of(new Instruction.Pure(key, key.mayHaveEffects()));
  }

  private boolean fits(GlobalAttributes function) {
    return function.valueType() instanceof FunctionType type
        && type.resultType() == result
        && type.parameterTypes().equals(Lists.transform(arguments, Constant::type))
        && function.callingConvention().orElse("ccc").equals(convention);
  }

  private boolean hasOneValue(Parsers parsers, GlobalFunction function) {
    LibraryFunction library = LibraryFunction.of(function, parsers.scope.triple).orElse(null);
    if (library == null) {
      return function.attributes().has(GlobalAttributes.Trait.PURE);
    }
    return parsers.modes.allowsBuiltin(callee)
        && arguments.stream()
            .filter(argument -> argument.type() instanceof PointerType)
            .allMatch(ConstantMemory::holds);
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
  private static ConstantExprKeyType repack(Context context, ConstantExprKeyType call, Type named) {
    Constant fields = context.build(call);
    Constant packed = context.poison(named);
    int last = named.parts().size() - 1;
    for (int i = 0; i < last; i++) {
      packed = context.insertValue(packed, context.extractValue(fields, i), i);
    }
    return ConstantExprKeyType.insertValue(
        packed, context.extractValue(fields, last), List.of(last));
  }

  private boolean forbidsFolding(ConstantExprKeyType call) {
    int builtin = attributes & (AttributeParser.NO_BUILTIN | AttributeParser.BUILTIN);
    return hasBundles
        || builtin == AttributeParser.NO_BUILTIN
        || ((attributes & AttributeParser.STRICT_FP) != 0
            && call.constraint().isEmpty()
            && FloatEnvironment.affects(call)
            && !FOLD_WHEN_STRICT.contains(call.opcode()));
  }
}
