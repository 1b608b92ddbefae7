package org.constir.text.read;

import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** What an instruction contributes to the value of its function. */
sealed interface Instruction {
  /** Returns the type of the instruction's own value, which may be {@code void}. */
  Type type();

  /** Returns whether the instruction may do more than give its value. */
  default boolean hasEffects() {
    return false;
  }

  /** An operation whose value has a node. It may raise an exception or set errno besides. */
  record Pure(ConstantExprKeyType key, boolean hasEffects) implements Instruction {
    Pure(ConstantExprKeyType key) {
      this(key, false);
    }

    @Override
    public Type type() {
      return key.type();
    }
  }

  /** An instruction that stands for a constant. */
  record Known(Constant value) implements Instruction {
    @Override
    public Type type() {
      return value.type();
    }
  }

  /** A load that is not volatile. One that synchronises with other threads has effects. */
  record Load(Type type, Constant pointer, boolean isAtomic, boolean hasEffects)
      implements Instruction {}

  /** A call of unknown code that returns one of its arguments. */
  record Forwarded(Constant argument) implements Instruction {
    @Override
    public Type type() {
      return argument.type();
    }

    @Override
    public boolean hasEffects() {
      return true;
    }
  }

  record Freeze(Constant operand) implements Instruction {
    @Override
    public Type type() {
      return operand.type();
    }
  }

  /** An instruction whose value, if it has one, is known only at run time. */
  record Unknown(Type type, boolean hasEffects) implements Instruction {
    static Unknown effect(Type type) {
      return new Unknown(type, true);
    }

    static Unknown value(Type type) {
      return new Unknown(type, false);
    }
  }

  /** The last instruction of a block, with the value if it is a {@code ret} of one. */
  record Terminator(Type type, @Nullable Constant returned) implements Instruction {}
}
