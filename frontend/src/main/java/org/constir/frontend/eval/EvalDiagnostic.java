package org.constir.frontend.eval;

import java.util.List;
import java.util.stream.Collectors;
import org.constir.frontend.ast.SourcePosition;

/**
 * Why an evaluation has no constant, or what it did that deserves a warning.
 *
 * @param kind the cause, for programs
 * @param position where it happened
 * @param message the cause, for people
 * @param values the values, objects and types that the message mentions, in order and in C's terms
 * @param callStack the calls in progress, innermost first
 */
public record EvalDiagnostic(
    Kind kind,
    SourcePosition position,
    String message,
    List<String> values,
    List<Frame> callStack) {
  /** Copies the lists. */
  public EvalDiagnostic {
    values = List.copyOf(values);
    callStack = List.copyOf(callStack);
  }

  /**
   * A call in progress.
   *
   * @param call the function with the current values of its parameters, such as {@code f(3)}
   * @param position where it was called
   */
  public record Frame(String call, SourcePosition position) {}

  /** A cause. Later releases may add constants at the end. */
  public enum Kind {
    /** A signed or fixed-point result does not fit its type. */
    OVERFLOW,
    /** A division or a remainder by zero. */
    DIVISION_BY_ZERO,
    /** Floating-point arithmetic gave a NaN. */
    NAN_RESULT,
    /** A shift by a negative count or by the width, or in C a left shift of a negative value. */
    INVALID_SHIFT,
    /** A value is outside the range of the integer, enum or bool that it is converted to. */
    OUT_OF_RANGE,
    /** A read of an object that has no value, or a result with such a part. */
    UNINITIALIZED,
    /** An access to an object after its lifetime. */
    DEAD_OBJECT,
    /** An access through, a member of, arithmetic on or a call of a null pointer. */
    NULL_POINTER,
    /** An access or pointer arithmetic outside an object or array. */
    OUT_OF_BOUNDS,
    /** A read of a volatile object, or in strict mode a write to one. */
    VOLATILE_READ,
    /** A read of a mutable member of an object from outside the evaluation. */
    MUTABLE_READ,
    /** An access to a union member that is not the active one. */
    INACTIVE_MEMBER,
    /** A read of a variable that is not const, or not constexpr where that is needed. */
    NON_CONST_READ,
    /** A read of a variable without an initializer here, or with one the linker may replace. */
    UNDEFINED_VARIABLE,
    /** A read of a variable whose own initializer is not constant. */
    FAILED_INITIALIZER,
    /** A write to a const object. */
    CONST_WRITE,
    /** A write to an object from outside the evaluation. */
    OUTSIDE_WRITE,
    /** A subtraction or an ordering of pointers into different objects. */
    UNRELATED_POINTERS,
    /** A result that depends on where objects are placed, or on whether a weak one exists. */
    UNKNOWN_ADDRESS,
    /** A conversion that reinterprets, or a cast to a class that the object does not have. */
    INVALID_CAST,
    /** A call of a function that is undefined, not constexpr, or of another type. */
    INVALID_CALL,
    /** A function ended without returning its value. */
    MISSING_RETURN,
    /** Evaluation reached {@code throw}, {@code asm}, {@code __builtin_unreachable} or the like. */
    NON_CONSTANT_CONSTRUCT,
    /** A builtin is undefined for its arguments. */
    INVALID_ARGUMENT,
    /** An allocation was never deleted. */
    LEAK,
    /** A second delete, one of the wrong form, or one of what {@code new} did not give. */
    INVALID_DELETE,
    /** {@code new} of a negative length, or of fewer elements than its initializer has. */
    INVALID_ARRAY_SIZE,
    /**
     * The result points to a local, a temporary, an allocation, or a thread-local or imported
     * variable.
     */
    ESCAPING_POINTER,
    /** A function's body breaks a rule of the language. */
    INVALID_PROGRAM,
    /** The value may be constant, but this evaluator cannot tell. */
    UNSUPPORTED,
    /** {@link Limits#steps} was reached. */
    STEP_LIMIT,
    /** {@link Limits#callDepth} was reached. */
    CALL_DEPTH_LIMIT,
    /** {@link Limits#memoryBytes}, or the greatest size of a function's bytecode, was reached. */
    MEMORY_LIMIT
  }

  /** Returns the position and the message, and then a line for each of the first ten calls. */
  @Override
  public String toString() {
    return position
        + ": "
        + message
        + callStack.stream()
            .limit(10)
            .map(frame -> "\n" + frame.position() + ": in the call " + frame.call())
            .collect(Collectors.joining());
  }
}
