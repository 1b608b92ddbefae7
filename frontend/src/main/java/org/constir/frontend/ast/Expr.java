package org.constir.frontend.ast;

import java.util.List;
import java.util.Optional;
import org.constir.frontend.cast.CastKind;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;
import org.constir.ir.Constant;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;

/**
 * A typed expression in which every conversion is explicit. Only an {@link AstBuilder} makes one.
 * Each subclass says what its {@linkplain #operand operands} are.
 */
public abstract sealed class Expr extends AstNode {
  /** Whether an expression is a value or designates an object. */
  public enum Category {
    /** A value. */
    RVALUE,
    /** An object or a function. */
    LVALUE,
    /** A temporary or otherwise expiring object, which has no address to take. */
    XVALUE
  }

  private final CType type;
  private final Category category;

  private Expr(SourcePosition at, CType type, Category category, List<? extends AstNode> operands) {
    super(at, operands);
    this.type = type;
    this.category = category;
  }

  private Expr(SourcePosition at, CType type, AstNode... operands) {
    this(at, type, Category.RVALUE, List.of(operands));
  }

  /** Returns the type, as {@code typeof} gives it. Only a {@link Binding} has a reference type. */
  public final CType type() {
    return type;
  }

  /** Returns the value category. */
  public final Category category() {
    return category;
  }

  /** Returns whether this designates an object or a function, rather than being a value. */
  public final boolean isObject() {
    return category != Category.RVALUE;
  }

  /** Returns the bit-field that this designates or has just read, whose width decides promotion. */
  public Optional<CField> bitField() {
    return Optional.empty();
  }

  /** Returns the node's class and type. */
  @Override
  public final String toString() {
    return getClass().getSimpleName() + " '" + type + "'";
  }

  /** A number of an integer, enum or fixed-point type. */
  public static final class IntegerLiteral extends Expr {
    private final ApInt value;

    IntegerLiteral(SourcePosition at, CType type, ApInt value) {
      super(at, type);
      this.value = value;
    }

    /** Returns the bits, as wide as the type. */
    public ApInt value() {
      return value;
    }
  }

  /** A number of a real floating type. */
  public static final class FloatLiteral extends Expr {
    private final ApFloat value;

    FloatLiteral(SourcePosition at, CType type, ApFloat value) {
      super(at, type);
      this.value = value;
    }

    /** Returns the value, in the type's format. */
    public ApFloat value() {
      return value;
    }
  }

  /** A string literal: an array with static storage. */
  public static final class StringLiteral extends Expr {
    private final int[] units;

    StringLiteral(SourcePosition at, CArray type, int[] units) {
      super(at, type, Category.LVALUE, List.of());
      this.units = units.clone();
    }

    /** Returns a copy of the code units, without the final zero. */
    public int[] units() {
      return units.clone();
    }
  }

  /** The value-initialized value of any type: zero, null, or an aggregate of those. */
  public static final class Zero extends Expr {
    Zero(SourcePosition at, CType type) {
      super(at, type);
    }
  }

  /** A value that the host compiler has already computed. */
  public static final class Precomputed extends Expr {
    private final Constant value;

    Precomputed(SourcePosition at, CType type, Constant value) {
      super(at, type);
      this.value = value;
    }

    /** Returns the value, laid out for the target. */
    public Constant value() {
      return value;
    }
  }

  /** A variable or function. A reference's name designates what it refers to. */
  public static final class Name extends Expr {
    private final Declaration declaration;

    Name(SourcePosition at, CType type, Declaration declaration) {
      super(at, type, Category.LVALUE, List.of());
      this.declaration = declaration;
    }

    /** Returns what is named. */
    public Declaration declaration() {
      return declaration;
    }
  }

  /** One elementary conversion of operand 0. */
  public static final class Cast extends Expr {
    private final CastKind kind;
    private final boolean implicit;

    Cast(
        SourcePosition at,
        CType type,
        Category category,
        CastKind kind,
        Expr from,
        boolean implicit) {
      super(at, type, category, List.of(from));
      this.kind = kind;
      this.implicit = implicit;
    }

    /** Returns what the conversion does. */
    public CastKind kind() {
      return kind;
    }

    /** Returns whether the builder inserted the conversion. */
    public boolean isImplicit() {
      return implicit;
    }

    @Override
    public Optional<CField> bitField() {
      return kind == CastKind.LVALUE_TO_RVALUE ? operand(0).bitField() : Optional.empty();
    }
  }

  /** Negation, complement, {@code !} of a bool, {@code &} or {@code *}, of operand 0. */
  public static final class Unary extends Expr {
    private final UnaryOperator operator;

    Unary(SourcePosition at, CType type, Category category, UnaryOperator operator, Expr operand) {
      super(at, type, category, List.of(operand));
      this.operator = operator;
    }

    /** Returns the operator. */
    public UnaryOperator operator() {
      return operator;
    }
  }

  /**
   * An operator on operands 0 and 1. They have one type, except in shifts, pointer arithmetic (the
   * pointer is first), fixed-point arithmetic, and between a complex and a real float.
   */
  public static final class Binary extends Expr {
    private final BinaryOperator operator;
    private final Optional<CField> bitField;

    Binary(SourcePosition at, CType type, BinaryOperator operator, Expr left, Expr right) {
      super(at, type, right.category(), List.of(left, right));
      this.operator = operator;
      this.bitField = operator == BinaryOperator.COMMA ? right.bitField() : Optional.empty();
    }

    /** Returns the operator. */
    public BinaryOperator operator() {
      return operator;
    }

    @Override
    public Optional<CField> bitField() {
      return bitField;
    }
  }

  /** Operand 1 if operand 0, a bool, is true, and else operand 2. */
  public static final class Conditional extends Expr {
    Conditional(SourcePosition at, CType type, Expr condition, Expr ifTrue, Expr ifFalse) {
      super(at, type, ifTrue.category(), List.of(condition, ifTrue, ifFalse));
    }
  }

  /** A value that an enclosing {@link Let} or {@link Assignment} has computed once. */
  public static final class Saved extends Expr {
    private final Optional<CField> bitField;

    Saved(Expr value) {
      super(value.position(), value.type());
      this.bitField = value.bitField();
    }

    @Override
    public Optional<CField> bitField() {
      return bitField;
    }
  }

  /** Saves the value of operand 1 as operand 0, a {@link Saved}, and gives operand 2. */
  public static final class Let extends Expr {
    Let(SourcePosition at, Saved name, Expr value, Expr body) {
      super(at, body.type(), body.category(), List.of(name, value, body));
    }
  }

  /**
   * Stores operand 1 in operand 0. In a compound assignment or an increment, operand 1 has no
   * effects, and computes the new value from operand 2: the old one, {@link Saved}.
   */
  public static final class Assignment extends Expr {
    /** What an assignment gives. */
    public enum Result {
      /** The value stored. */
      NEW_VALUE,
      /** The value replaced, as {@code a++} does. */
      OLD_VALUE,
      /** The object, as in C++. */
      TARGET
    }

    private final Result result;

    Assignment(SourcePosition at, CType type, Result result, List<? extends AstNode> operands) {
      super(at, type, result == Result.TARGET ? Category.LVALUE : Category.RVALUE, operands);
      this.result = result;
    }

    /** Returns what the assignment gives. */
    public Result result() {
      return result;
    }

    @Override
    public Optional<CField> bitField() {
      return result == Result.OLD_VALUE ? Optional.empty() : operand(0).bitField();
    }
  }

  /** A field of the object that operand 0 designates. A reference field gives its referent. */
  public static final class Member extends Expr {
    private final CField field;

    Member(SourcePosition at, CType type, Category category, Expr object, CField field) {
      super(at, type, category, List.of(object));
      this.field = field;
    }

    /** Returns the field. */
    public CField field() {
      return field;
    }

    @Override
    public Optional<CField> bitField() {
      return field.isBitField() ? Optional.of(field) : Optional.empty();
    }
  }

  /** The lane or part, numbered by operand 1, of the vector or complex object in operand 0. */
  public static final class Lane extends Expr {
    Lane(SourcePosition at, CType type, Expr object, Expr index) {
      super(at, type, object.category(), List.of(object, index));
    }
  }

  /** A vector of lanes picked from those of the one or two operands, numbered in a row. */
  public static final class Shuffle extends Expr {
    private final List<Integer> lanes;

    Shuffle(SourcePosition at, CType type, List<Expr> vectors, List<Integer> lanes) {
      super(at, type, Category.RVALUE, vectors);
      this.lanes = List.copyOf(lanes);
    }

    /** Returns the source of each lane, or -1 where it is undefined. */
    public List<Integer> lanes() {
      return lanes;
    }
  }

  /** {@code &S::field}. */
  public static final class FieldPointer extends Expr {
    private final CField field;

    FieldPointer(SourcePosition at, CField field) {
      super(at, field.type().memberPointer(field.owner()));
      this.field = field;
    }

    /** Returns the field. */
    public CField field() {
      return field;
    }
  }

  /** {@code &S::method}. */
  public static final class MethodPointer extends Expr {
    private final Function method;

    MethodPointer(SourcePosition at, CType type, Function method) {
      super(at, type);
      this.method = method;
    }

    /** Returns the member function. */
    public Function method() {
      return method;
    }
  }

  /** The field of the object in operand 0 that the member pointer in operand 1 selects. */
  public static final class IndirectMember extends Expr {
    IndirectMember(SourcePosition at, CType type, Expr object, Expr pointer) {
      super(at, type, object.category(), List.of(object, pointer));
    }
  }

  /**
   * A call of operand 0 with the other operands. The callee is a pointer to a function, or a
   * pointer to a member function, in which case operand 1 designates the object.
   */
  public static final class Call extends Expr {
    private final CFunction signature;

    Call(
        SourcePosition at,
        CType type,
        Category category,
        CFunction signature,
        List<Expr> operands) {
      super(at, type, category, operands);
      this.signature = signature;
    }

    /** Returns the type that the callee is called as. */
    public CFunction signature() {
      return signature;
    }
  }

  /** A builtin function of the operands. */
  public static final class BuiltinCall extends Expr {
    private final Builtin builtin;

    BuiltinCall(SourcePosition at, CType type, Builtin builtin, List<Expr> arguments) {
      super(at, type, Category.RVALUE, arguments);
      this.builtin = builtin;
    }

    /** Returns which builtin is called. */
    public Builtin builtin() {
      return builtin;
    }
  }

  /** An aggregate that starts as zero, and has each operand stored in turn along its path. */
  public static final class InitList extends Expr {
    /**
     * One step from an object down to a part of it.
     *
     * @param type the part's type
     * @param offset where the part starts, in bytes
     * @param count how many array elements in a row get the value: 1 but for a range
     * @param field the field, unless the part is an element or a base
     */
    public record Step(CType type, long offset, long count, Optional<CField> field) {}

    private final InitRuns operands;
    private final long size;

    InitList(SourcePosition at, CType type, InitRuns operands, long size) {
      super(at, type, Category.RVALUE, operands);
      this.operands = operands;
      this.size = size;
    }

    /** Returns the path to the part that an operand initializes. */
    public List<Step> path(int operand) {
      return operands.entry(operand).path();
    }

    /** Returns the operands with their paths, in order. It is the quick way through a table. */
    public List<InitRun> runs() {
      return operands.runs;
    }

    /** Returns the size of the object, which a flexible array may take past its type's. */
    public long size() {
      return size;
    }
  }

  /** An unnamed object that operand 0 initializes. */
  public static final class Temporary extends Expr {
    /** Why the object exists, which decides how long it lives. */
    public enum Origin {
      /** It lives to the end of the full expression, or as long as a reference bound to it. */
      MATERIALIZED,
      /** It lives as long as its {@code initializer_list}. */
      BACKING_ARRAY,
      /** It lives to the end of its block, and outside any block for ever. */
      COMPOUND_LITERAL
    }

    private final Origin origin;

    Temporary(SourcePosition at, CType type, Origin origin, Expr value) {
      super(
          at,
          type,
          origin == Origin.COMPOUND_LITERAL ? Category.LVALUE : Category.XVALUE,
          List.of(value));
      this.origin = origin;
    }

    /** Returns why the object exists. */
    public Origin origin() {
      return origin;
    }
  }

  /** A reference to the object that operand 0 designates. */
  public static final class Binding extends Expr {
    Binding(SourcePosition at, CReference type, Expr object) {
      super(at, type, object);
    }
  }

  /** {@code new}: the operands are the length, for an array, and then the initializer, if any. */
  public static final class New extends Expr {
    private final boolean array;

    New(SourcePosition at, CPointer type, boolean array, List<Expr> operands) {
      super(at, type, Category.RVALUE, operands);
      this.array = array;
    }

    /** Returns whether this is {@code new T[n]}. */
    public boolean isArray() {
      return array;
    }

    /** Returns the initializer. That of an array covers its first elements; the rest are zero. */
    public Optional<Expr> initializer() {
      int index = array ? 1 : 0;
      return index < children().size() ? Optional.of(operand(index)) : Optional.empty();
    }
  }

  /** {@code delete} of the pointer in operand 0. */
  public static final class Delete extends Expr {
    private final boolean array;

    Delete(SourcePosition at, boolean array, Expr pointer) {
      super(at, pointer.type().target().voidType(), pointer);
      this.array = array;
    }

    /** Returns whether this is {@code delete[]}. */
    public boolean isArray() {
      return array;
    }
  }

  /** GNU's {@code ({ ... })}: the children are statements, and then the value. */
  public static final class Statements extends Expr {
    Statements(SourcePosition at, CType type, List<AstNode> children) {
      super(at, type, Category.RVALUE, children);
    }
  }

  /** Something that no constant evaluation gets past, such as {@code throw} or {@code asm}. */
  public static final class NonConstant extends Expr {
    private final String description;

    NonConstant(SourcePosition at, CType type, String description) {
      super(at, type);
      this.description = description;
    }

    /** Returns what it is, as a phrase for a diagnostic. */
    public String description() {
      return description;
    }
  }
}
