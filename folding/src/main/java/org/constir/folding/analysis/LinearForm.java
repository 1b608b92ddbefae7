package org.constir.folding.analysis;

import static java.util.Objects.requireNonNull;
import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.Flags.DISJOINT;
import static org.constir.ir.IntPredicate.NE;
import static org.constir.ir.OtherOpcode.GET_ELEMENT_PTR;

import java.util.ArrayList;
import java.util.List;
import org.constir.folding.address.GepCursor;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Shapes;
import org.constir.internal.DontInline;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * An integer or an address as a number plus multiples of other values, modulo a power of two. Each
 * {@link #expand} writes one term as its operands, so that what was added and taken away cancels.
 *
 * <p>Only operations that pass poison on are expanded, and no term is narrower than the form.
 */
public final class LinearForm {
  private static final int MOST_EXPANSIONS = 10;

  /** Terms are compared in pairs, so a GEP with more operands stays one term. */
  private static final int MOST_OPERANDS = 16;

  private final Analysis analysis;
  private final DataLayout layout;
  private final int width;
  private final List<Constant> terms = new ArrayList<>(4);
  private final List<ApInt> factors = new ArrayList<>(4);
  private ApInt offset;
  private int expansions;

  private LinearForm(Analysis analysis, Type type) {
    this.analysis = analysis;
    this.layout = analysis.layout();
    this.width = linearBits(type);
    this.offset = ApInt.zero(width);
  }

  /** Returns the form of an operation, unless it is not linear. */
  public static @Nullable LinearForm of(Analysis analysis, ConstantExprKeyType operation) {
    LinearForm form = new LinearForm(analysis, operation.type());
    if (!form.isLinear(operation)) {
      return null;
    }
    form.addOperands(operation, ApInt.one(form.width));
    return form;
  }

  public static LinearForm sum(Analysis analysis, Constant left, Constant right) {
    return combination(analysis, left, 1, right);
  }

  public static LinearForm difference(Analysis analysis, Constant left, Constant right) {
    return combination(analysis, left, -1, right);
  }

  private static LinearForm combination(Analysis analysis, Constant x, int sign, Constant y) {
    LinearForm form = new LinearForm(analysis, x.type());
    form.add(x, ApInt.one(form.width));
    form.add(y, ApInt.of(form.width, sign));
    return form;
  }

  /** Returns the number that the form is, if every term has cancelled. */
  public @Nullable ApInt number() {
    return terms.isEmpty() ? offset : null;
  }

  /** Expands the form as far as it takes to find that it is a number, and returns that. */
  public @Nullable ApInt reduceToNumber() {
    while (number() == null && expand()) {}
    return number();
  }

  /** Returns the one term that the form is, if nothing else is left. It may be wider. */
  public @Nullable Constant soleTerm() {
    return terms.size() == 1 && factors.get(0).isOne() && offset.isZero() ? terms.get(0) : null;
  }

  boolean isNeverZero() {
    int evenness = factors.stream().mapToInt(ApInt::trailingZeros).min().orElse(width);
    if (offset.trailingZeros() < evenness) {
      return true;
    } else if (evenness > 0
        || !offset.isZero()
        || terms.stream().anyMatch(term -> analysis.width(term.type()) != width)) {
      return false;
    } else if (terms.size() == 1) {
      return analysis.isNonZero(terms.get(0));
    }
    return terms.size() == 2
        && factors.get(0).add(factors.get(1)).isZero()
        && Comparison.noted(analysis, terms.get(0), terms.get(1)).imply(NE);
  }

  /** Writes one term as its operands, and returns whether there was one to write so. */
  @DontInline
  public boolean expand() {
    for (int i = 0; i < terms.size() && expansions < MOST_EXPANSIONS; i++) {
      ConstantExprKeyType operation = Shapes.operation(terms.get(i));
      if (operation != null && isLinear(operation) && !isNeededWhole(terms.get(i))) {
        expansions++;
        terms.remove(i);
        addOperands(operation, factors.remove(i));
        return true;
      }
    }
    return false;
  }

  /** A term that is an operand of another linear term waits, since the two may cancel. */
  private boolean isNeededWhole(Constant term) {
    for (Constant other : terms) {
      ConstantExprKeyType user = other == term ? null : Shapes.operation(other);
      if (user != null && user.operands().contains(term) && isLinear(user)) {
        return true;
      }
    }
    return false;
  }

  private int linearBits(Type type) {
    return type.scalarType() instanceof IntegerType integer
        ? integer.width()
        : layout.indexWidth((PointerType) type.scalarType());
  }

  @DontInline
  private boolean isLinear(ConstantExprKeyType operation) {
    if (operation.opcode() instanceof BinaryOpcode opcode) {
      ApInt right = opcode == ADD || opcode == SUB ? null : analysis.number(operation.operand(1));
      return switch (opcode) {
        case ADD, SUB -> true;
        case OR -> operation.flags().contains(DISJOINT);
        case MUL -> right != null;
        case SHL -> right != null && Literals.isBelow(right, right.width());
        case XOR ->
            right != null
                && (right.truncate(width).isAllOnes() || right.truncate(width).isSignedMin());
        default -> false;
      };
    } else if (operation.opcode() instanceof CastOpcode opcode) {
      return switch (opcode) {
        case TRUNC, ZEXT, SEXT, PTR_TO_INT, PTR_TO_ADDR, INT_TO_PTR ->
            linearBits(operation.operand(0).type()) >= width;
        default -> false;
      };
    }
    return operation.opcode() == GET_ELEMENT_PTR
        && operation.operandCount() <= MOST_OPERANDS
        && layout.hasFixedSize(operation.sourceElementType())
        && operation.operands().stream()
            .allMatch(index -> linearBits(index.type()) >= width || analysis.number(index) != null);
  }

  @DontInline
  private void addOperands(ConstantExprKeyType operation, ApInt factor) {
    Constant first = operation.operand(0);
    if (operation.opcode() instanceof BinaryOpcode opcode) {
      addBinary(opcode, first, operation.operand(1), factor);
      return;
    }
    add(first, factor);
    if (operation.opcode() == GET_ELEMENT_PTR) {
      for (GepCursor step = new GepCursor(operation); step.next(); ) {
        if (step.isField()) {
          offset = offset.add(factor.multiply(ApInt.of(width, step.fieldOffset(layout))));
        } else {
          add(step.index(), factor.multiply(ApInt.of(width, step.stride(layout))));
        }
      }
    }
  }

  private void addBinary(BinaryOpcode opcode, Constant left, Constant right, ApInt factor) {
    switch (opcode) {
      case MUL ->
          add(left, factor.multiply(requireNonNull(analysis.number(right)).truncate(width)));
      case SHL -> {
        long amount = requireNonNull(analysis.number(right)).word(0);
        add(left, amount < width ? factor.shiftLeft((int) amount) : ApInt.zero(width));
      }
      case XOR -> {
        // ~x is -1 - x, and flipping the sign bit adds it.
        boolean complements = requireNonNull(analysis.number(right)).truncate(width).isAllOnes();
        add(left, complements ? factor.negate() : factor);
        add(right, factor);
      }
      default -> {
        add(left, factor);
        add(right, opcode == SUB ? factor.negate() : factor);
      }
    }
  }

  @DontInline
  private void add(Constant value, ApInt factor) {
    ApInt number = analysis.number(value);
    if (number != null) {
      offset = offset.add(factor.multiply(number.signExtendOrTruncate(width)));
    } else if (!Literals.isZero(value)) {
      int index = terms.indexOf(value);
      ApInt total = factor;
      if (index >= 0) {
        terms.remove(index);
        total = factor.add(factors.remove(index));
      }
      if (!total.isZero()) {
        terms.add(value);
        factors.add(total);
      }
    }
  }
}
