package org.constir.folding.rules;

import static org.constir.ir.Nodes.typeOf;
import static org.constir.type.IntegerType.I8;

import java.util.ArrayList;
import java.util.List;
import org.constir.folding.address.Address;
import org.constir.folding.address.GepCursor;
import org.constir.folding.engine.Rules;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.ir.Context;
import org.constir.ir.Flags;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.PoisonValue;
import org.constir.ir.UndefValue;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** {@code getelementptr}. One with a known offset becomes a single step over {@code i8}. */
final class GepRules {
  private GepRules() {}

  @DontInline
  static @Nullable Constant fold(Rules rules, ConstantExprKeyType key) {
    Constant base = key.operand(0);
    if (base instanceof PoisonValue || base instanceof UndefValue) {
      return base instanceof PoisonValue
          ? rules.context().poison(key.type())
          : rules.context().undef(key.type());
    } else if (goesNowhere(key)) {
      return inEveryLane(key.type(), base);
    } else if (!rules.usesLayout() && key.type() instanceof PointerType) {
      return null;
    }
    Address step =
        rules.usesLayout() && hasNumbersForIndices(key)
            ? Address.ofStep(rules.layout(), key)
            : null;
    if (step != null) {
      return pointerTo(rules, step.throughGeps(rules.layout(), Flags.NONE));
    } else if (isNormal(rules.layout(), key)) {
      return null;
    }
    List<Constant> operands = normalized(rules, key);
    return operands.equals(key.operands()) ? null : rules.build(key.withOperands(operands));
  }

  private static boolean hasNumbersForIndices(ConstantExprKeyType key) {
    boolean numbers = true;
    for (int i = 1; numbers && i < key.operandCount(); i++) {
      numbers = key.operand(i) instanceof ConstantInt;
    }
    return numbers;
  }

  /** Returns whether a scalar GEP already has the form that {@link #normalized} would give it. */
  private static boolean isNormal(DataLayout layout, ConstantExprKeyType key) {
    if (!(key.type() instanceof PointerType pointer)) {
      return false;
    }
    IntegerType indexType = layout.indexType(pointer);
    for (GepCursor step = new GepCursor(key); step.next(); ) {
      if (!step.isField() && typeOf(step.index()) != indexType) {
        return false;
      }
    }
    return true;
  }

  private static boolean goesNowhere(ConstantExprKeyType key) {
    for (int i = key.operandCount() - 1; i > 0; i--) {
      if (!Literals.isZero(key.operand(i)) && !Shapes.isUndefOrPoison(key.operand(i))) {
        return false;
      }
    }
    return key.inRange().isEmpty() || key.operandCount() == 1;
  }

  private static Constant pointerTo(Rules rules, Address address) {
    Context context = rules.context();
    DataLayout layout = rules.layout();
    Constant base = address.base();
    ApInt number = address.number(layout);
    if (number != null && !layout.isNonIntegral((PointerType) base.type())) {
      return rules.intToPtr(context.integer(number), base.type());
    } else if (address.offset().isZero() && address.inRange() == null) {
      return base;
    }
    Flags flags = provenFlags(layout, address);
    return address.inRange() == null
        ? context.offset(flags, base, address.offset())
        : context.build(
            ConstantExprKeyType.getElementPtr(
                    I8, flags, base, List.of(context.integer(address.offset())))
                .withInRange(address.inRange()));
  }

  /** Staying within a variable is inbounds, and going forward without signed wrap is nuw. */
  private static Flags provenFlags(DataLayout layout, Address address) {
    Flags flags = address.flags();
    if (address.base() instanceof GetElementPtrConstantExpr inner) {
      flags = flags.intersect(inner.flags()); // LLVM does so even when it cannot merge the two.
    }
    if (address.isWithinOrPastEnd(layout)) {
      flags = flags.with(Flags.INBOUNDS);
    }
    return flags.contains(Flags.NUSW) && !address.offset().isNegative()
        ? flags.with(Flags.NUW)
        : flags;
  }

  /**
   * Gives the operands LLVM's form: a field's index is a scalar, and any other index has the lanes
   * of the result and the layout's index width.
   */
  private static List<Constant> normalized(Rules rules, ConstantExprKeyType key) {
    IntegerType indexType = rules.layout().indexType((PointerType) key.type().scalarType());
    List<Constant> shaped = new ArrayList<>(List.of(key.operand(0)));
    List<Constant> resized = new ArrayList<>(shaped);
    boolean canResize = rules.usesLayout() && !key.sourceElementType().isScalable();
    for (GepCursor step = new GepCursor(key); step.next(); ) {
      Constant index = step.isField() ? step.field() : inEveryLane(key.type(), step.index());
      shaped.add(index);
      canResize &= !(Literals.isSymbolic(index) && isNarrower(index, indexType));
      resized.add(
          canResize && !step.isField()
              ? rules.sextOrTrunc(index, index.type().withScalarType(indexType))
              : index);
    }
    return canResize ? resized : shaped;
  }

  private static Constant inEveryLane(Type shape, Constant value) {
    return value.type() instanceof VectorType
        ? value
        : Literals.shaped(shape.withScalarType(value.type()), value);
  }

  private static boolean isNarrower(Constant index, IntegerType type) {
    return ((IntegerType) index.type().scalarType()).width() < type.width();
  }
}
