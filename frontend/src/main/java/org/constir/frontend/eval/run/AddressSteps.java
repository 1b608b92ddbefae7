package org.constir.frontend.eval.run;

import org.constir.frontend.ast.Expr;
import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.eval.base.Order;
import org.constir.frontend.eval.code.Opcode;
import org.constir.frontend.eval.memory.Block;
import org.constir.frontend.eval.memory.Region;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CField;
import org.jspecify.annotations.Nullable;

/** The steps on pointers, which a slot holds as a {@link Region} and an offset. */
final class AddressSteps {
  private AddressSteps() {}

  static Step of(Opcode opcode) {
    return switch (opcode) {
      case GLOBAL -> new Global();
      case INDEX -> new Index();
      case FIELD -> new Field();
      case DECAY -> new Decay();
      case PDIFF -> new Difference();
      case PCMP -> new Compare();
      case PTEST -> new Test();
      default -> throw new AssertionError(opcode);
    };
  }

  /** Returns whether this is the region of a pointer that no linker can make null. */
  private static boolean isNeverNull(@Nullable Object reference) {
    return reference instanceof Region region && !region.block.isWeak();
  }

  private static final class Global extends Step {
    @Override
    Step run(Machine m) {
      Block block = (Block) data();
      return block.contents == null ? decline() : give(m, 0, block.whole);
    }
  }

  private static final class Index extends Step {
    @Override
    Step run(Machine m) {
      long index = right(m);
      long offset = left(m) + index * operand();
      return leftReference(m) instanceof Region region
              && rightReference(m) == null
              && index == (int) index
              && (index >= 0 || isSigned())
              && region.holds(offset, 0)
          ? give(m, offset, region)
          : decline();
    }
  }

  private static final class Field extends Step {
    @Override
    Step run(Machine m) {
      long offset = left(m);
      if (!(leftReference(m) instanceof Region region)) {
        return decline();
      } else if (!m.strict) {
        long member = offset + operand();
        return operand() >= 0 && region.holds(member, 0) ? give(m, member, region) : decline();
      }
      CField field = (CField) data();
      m.meter.charge(Cost.FAST_SUBOBJECT);
      return region.holds(offset, field.owner().size())
          ? give(m, offset + field.offset(), region.member(offset, field))
          : decline();
    }
  }

  private static final class Decay extends Step {
    @Override
    Step run(Machine m) {
      long offset = left(m);
      if (!(leftReference(m) instanceof Region region)) {
        return decline();
      } else if (!m.strict) {
        return give(m, offset, region);
      }
      CArray type = (CArray) ((Expr) data()).operand(0).type();
      m.meter.charge(Cost.FAST_SUBOBJECT);
      return type.isComplete() && region.holds(offset, type.size())
          ? give(m, offset, region.elements(offset, type))
          : decline();
    }
  }

  private static final class Difference extends Step {
    @Override
    Step run(Machine m) {
      return leftReference(m) instanceof Region a
              && rightReference(m) instanceof Region b
              && a.isSameArray(b)
          ? give(m, wrap(left(m) - right(m)) / operand(), null)
          : decline();
    }
  }

  private static final class Compare extends Step {
    @Override
    Step run(Machine m) {
      Object x = leftReference(m);
      Object y = rightReference(m);
      if (x instanceof Region a && y instanceof Region b && a.block == b.block) {
        return give(m, holds(Long.compare(left(m), right(m))), null);
      } else if (Order.isEquality(operand()) && y == null && right(m) == 0 && isNeverNull(x)) {
        return give(m, holds(1), null);
      }
      return giveIf(true, m, holds(Long.compareUnsigned(left(m), right(m))));
    }
  }

  private static final class Test extends Step {
    @Override
    Step run(Machine m) {
      return isNeverNull(leftReference(m))
          ? give(m, 1, null)
          : giveIf(true, m, left(m) != 0 ? 1 : 0);
    }
  }
}
