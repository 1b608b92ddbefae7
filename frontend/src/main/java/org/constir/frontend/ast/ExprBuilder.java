package org.constir.frontend.ast;

import java.math.BigInteger;
import java.util.List;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVector;
import org.constir.frontend.type.CVoid;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.constir.ir.Constant;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.number.FloatFormat;
import org.jspecify.annotations.Nullable;

/**
 * The half of an {@link AstBuilder} that makes expressions. Each method takes its operands as
 * written, and inserts the reads, decays, promotions and conversions that the language implies. It
 * throws {@link AstException} for operands that the language refuses. No method's cost or stack
 * grows with the depth of its operands, but for the test for a null pointer constant.
 */
public abstract sealed class ExprBuilder permits AstBuilder {
  final Site site;

  ExprBuilder(Site site) {
    this.site = site;
  }

  /** Returns the target that all types must belong to. */
  public final Target target() {
    return site.target();
  }

  /** Returns the language whose rules apply. */
  public final Language language() {
    return site.language();
  }

  /** Returns an {@code int}, converted as a cast would if the target's has 16 bits. */
  public final Expr integer(int value) {
    return integer(target().intType(), value);
  }

  /** Returns an integer, character or enumerator of a type, converted as a cast would. */
  public final Expr integer(CIntegral type, long value) {
    return site.integer(type, value);
  }

  /** Returns an integer, character or enumerator of a type, converted as a cast would. */
  public final Expr integer(CIntegral type, BigInteger value) {
    return site.integer(type, value);
  }

  /**
   * Returns an integer literal, of the first type that holds it among those its form allows.
   *
   * @param value the digits' value
   * @param decimal whether it is written in decimal
   * @param unsigned whether it has the suffix U
   * @param longs how many Ls its suffix has
   */
  public final Expr integerLiteral(BigInteger value, boolean decimal, boolean unsigned, int longs) {
    return Literals.integer(site, value, decimal, unsigned, longs);
  }

  /**
   * Returns a literal with the suffix {@code wb}: of the narrowest {@code _BitInt} that holds it.
   */
  public final Expr bitPreciseLiteral(BigInteger value, boolean unsigned) {
    return Literals.bitPrecise(site, value, unsigned);
  }

  /** Returns {@code true} or {@code false}, which is also how a concept's outcome is given. */
  public final Expr bool(boolean value) {
    return integer(target().boolType(), value ? 1 : 0);
  }

  /** Returns a {@code double}. */
  public final Expr floating(double value) {
    return floating(target().doubleType(), ApFloat.of(value));
  }

  /** Returns the float of a type that is nearest to {@code value}. */
  public final Expr floating(CFloat type, ApFloat value) {
    FloatFormat format = site.own(type).format();
    return new Expr.FloatLiteral(
        site.position(),
        type.unqualified(),
        value.format() == format ? value : value.convert(format));
  }

  /** Returns the fixed-point number that is {@code units} times the type's least step. */
  public final Expr fixedPoint(CFixedPoint type, long units) {
    return new Expr.IntegerLiteral(
        site.position(), site.own(type).unqualified(), ApInt.of(type.width(), units));
  }

  /** Returns the imaginary number of a magnitude, as the suffix of {@code 2.0i} does. */
  public final Expr imaginary(Expr magnitude) {
    return Literals.imaginary(site, magnitude);
  }

  /** Returns a string literal of {@code char}, in UTF-8. */
  public final Expr string(String text) {
    return Literals.string(site, text);
  }

  /**
   * Returns a string literal of any character type, from unsigned code units, without the final
   * zero.
   */
  public final Expr string(CInteger unit, int[] units) {
    return Literals.string(site, unit, units);
  }

  /** Returns {@code __func__}, or {@code __PRETTY_FUNCTION__}, in a function or outside any. */
  public final Expr functionName(@Nullable Function function, boolean pretty) {
    return Literals.functionName(site, function, pretty);
  }

  /** Returns {@code nullptr}. */
  public final Expr nullptr() {
    return zero(target().nullptrType());
  }

  /** Returns GNU's {@code __null}: a zero as wide as a pointer. */
  public final Expr gnuNull() {
    return integer(target().ptrdiffType(), 0);
  }

  /** Returns {@code T()} or {@code (T){}}: zero, null, or an aggregate of those. */
  public final Expr zero(CType type) {
    return type instanceof CVoid
        ? new Expr.Zero(site.position(), site.own(type).unqualified())
        : initializer(site.complete(type)).build();
  }

  /**
   * Returns a constant of the host's as a value of a type. It must have the type's IR or memory
   * type; for an aggregate, structs of the same size may stand in. Addresses must be a global plus
   * an offset.
   */
  public final Expr precomputed(CType type, Constant value) {
    return Literals.precomputed(site, type, value);
  }

  /** Returns the expression that names a variable or a function. */
  public final Expr name(Declaration declaration) {
    if (declaration instanceof Function function && function.self().isPresent()) {
      throw site.error("the member function '" + function.name() + "' needs an object");
    }
    return new Expr.Name(
        site.position(), Conversions.withoutReference(site.own(declaration.type())), declaration);
  }

  /** Returns the value of an operand, whose type is what {@code auto} and {@code _Generic} see. */
  public final Expr rvalue(Expr operand) {
    return Conversions.rvalue(site, operand);
  }

  /** Converts an operand as an assignment would. */
  public final Expr convert(CType type, Expr operand) {
    return Conversions.withoutReference(type) == type
        ? Conversions.initializer(site, operand, type)
        : Conversions.implicit(site, operand, type).operand(0);
  }

  /** Returns {@code (type) operand}. */
  public final Expr cast(CType type, Expr operand) {
    return Conversions.explicit(site, operand, type);
  }

  /** Returns {@code __builtin_bit_cast(type, operand)}. */
  public final Expr bitCast(CType type, Expr operand) {
    return Conversions.bitCast(site, operand, site.own(type));
  }

  /** Returns {@code __builtin_convertvector(operand, type)}. */
  public final Expr convertVector(CType type, Expr operand) {
    return Vectors.convert(site, operand, type);
  }

  /** Applies a unary operator. */
  public final Expr unary(UnaryOperator operator, Expr operand) {
    return Operators.unary(site, operator, operand);
  }

  /** Applies a binary operator. */
  public final Expr binary(BinaryOperator operator, Expr left, Expr right) {
    return Operators.binary(site, operator, left, right);
  }

  /** Returns {@code target = value}. */
  public final Expr assign(Expr target, Expr value) {
    return Assignments.assign(site, target, value);
  }

  /** Returns a compound assignment, such as {@code target += value}. */
  public final Expr assign(BinaryOperator operator, Expr target, Expr value) {
    return Assignments.compound(site, operator, target, value);
  }

  /** Returns {@code condition ? ifTrue : ifFalse}. */
  public final Expr conditional(Expr condition, Expr ifTrue, Expr ifFalse) {
    return Conditionals.conditional(site, condition, ifTrue, ifFalse);
  }

  /** Returns GNU's {@code first ?: otherwise}. */
  public final Expr elvis(Expr first, Expr otherwise) {
    return Conditionals.elvis(site, first, otherwise);
  }

  /** Returns {@code base[index]}, of an array, a pointer or a vector. */
  public final Expr subscript(Expr base, Expr index) {
    return Accesses.subscript(site, base, index);
  }

  /** Returns {@code object.name}: a member, perhaps anonymous or inherited, or a swizzle. */
  public final Expr member(Expr object, String name) {
    return Accesses.member(site, object, name);
  }

  /** Returns {@code pointer->name}. */
  public final Expr arrow(Expr pointer, String name) {
    return member(Accesses.dereference(site, pointer), name);
  }

  /** Returns {@code &S::field}. */
  public final Expr memberPointer(CField field) {
    if (field.isBitField() || site.own(field.type()) instanceof CReference) {
      throw site.error("there is no pointer to the member '" + field + "'");
    }
    return new Expr.FieldPointer(site.position(), field);
  }

  /** Returns {@code &S::method}. */
  public final Expr memberPointer(Function method) {
    return Calls.methodPointer(site, method);
  }

  /** Returns {@code object.*pointer}, for a pointer to a data member. */
  public final Expr indirectMember(Expr object, Expr pointer) {
    return Accesses.indirectMember(site, object, pointer);
  }

  /** Returns {@code callee(arguments)}. */
  public final Expr call(Expr callee, List<Expr> arguments) {
    return Calls.call(site, callee, arguments);
  }

  /** Returns {@code function(arguments)}. */
  public final Expr call(Function function, Expr... arguments) {
    return call(name(function), List.of(arguments));
  }

  /** Returns {@code object.method(arguments)}. */
  public final Expr callMember(Expr object, Function method, Expr... arguments) {
    return Calls.callMethod(site, object, method, List.of(arguments));
  }

  /** Returns {@code (object.*pointer)(arguments)}. */
  public final Expr callMember(Expr object, Expr pointer, Expr... arguments) {
    return Calls.callMember(site, object, pointer, List.of(arguments));
  }

  /** Returns whether {@link #builtin} knows a name, such as {@code __builtin_popcountll}. */
  public static boolean isBuiltin(String name) {
    return Builtins.exists(name);
  }

  /** Returns a call of a builtin whose arguments are all expressions, by its name in Clang. */
  public final Expr builtin(String name, List<Expr> arguments) {
    return Builtins.call(site, name, arguments);
  }

  /** Returns a call of a builtin whose arguments are all expressions, by its name in Clang. */
  public final Expr builtin(String name, Expr... arguments) {
    return builtin(name, List.of(arguments));
  }

  /** Returns {@code typeof(operand)}. */
  public final CType typeOf(Expr operand) {
    if (operand.isObject() && operand.bitField().isPresent()) {
      throw site.error("typeof cannot be applied to a bit-field");
    }
    return operand.type();
  }

  /** Returns whether a scalar constant is other than zero, as {@code static_assert} asks. */
  public final boolean isTrue(Expr operand) {
    return site.constant(Conversions.condition(site, operand)).signum() != 0;
  }

  /** Returns {@code sizeof(type)}. In C, that of void and of a function is 1, as in GNU C. */
  public final Expr sizeOf(CType type) {
    boolean unit = !site.isCxx() && (type instanceof CVoid || type instanceof CFunction);
    return integer(
        target().sizeType(), unit ? 1 : site.complete(Conversions.withoutReference(type)).size());
  }

  /** Returns {@code sizeof operand}. */
  public final Expr sizeOf(Expr operand) {
    if (operand.isObject() && operand.bitField().isPresent()) {
      throw site.error("a bit-field has no size");
    }
    return sizeOf(operand.type());
  }

  /** Returns {@code _Countof(type)}, the length of an array. */
  public final Expr countOf(CType type) {
    if (!(site.complete(type) instanceof CArray array)) {
      throw site.error("'" + type + "' is not an array");
    }
    return integer(target().sizeType(), array.length().orElseThrow());
  }

  /** Returns {@code __builtin_vectorelements(type)}. */
  public final Expr laneCount(CType type) {
    if (!(site.own(type) instanceof CVector vector)) {
      throw site.error("'" + type + "' is not a vector");
    }
    return integer(target().sizeType(), vector.length());
  }

  /** Returns {@code alignof(type)}. */
  public final Expr alignOf(CType type) {
    return integer(target().sizeType(), Accesses.alignmentOf(alignable(type), false));
  }

  /** Returns GNU's {@code __alignof__(type)}, which on i386 may be more than {@code alignof}. */
  public final Expr preferredAlignOf(CType type) {
    return integer(target().sizeType(), Accesses.alignmentOf(alignable(type), true));
  }

  /** Returns GNU's {@code __alignof__ operand}, which heeds a variable's or field's attributes. */
  public final Expr alignOf(Expr operand) {
    alignable(operand.type());
    return integer(target().sizeType(), Accesses.alignmentOf(site, operand));
  }

  private CType alignable(CType written) {
    CType type = Conversions.withoutReference(written);
    return type instanceof CVoid || type instanceof CFunction || type instanceof CArray
        ? site.own(type)
        : site.complete(type);
  }

  /** Returns {@code offsetof(type, path)}. Indices need not be constant. */
  public final Expr offsetOf(CType type, List<Designator> path) {
    return Accesses.offsetOf(site, type, path);
  }

  /** Starts a braced initializer for an object of a type. */
  public final InitializerBuilder initializer(CType type) {
    return new InitializerBuilder(site, type);
  }

  /** Returns the value {@code {elements}} of a type. */
  public final Expr list(CType type, Expr... elements) {
    return list(type, List.of(elements));
  }

  /** Returns the value {@code {elements}} of a type. */
  public final Expr list(CType type, List<Expr> elements) {
    InitializerBuilder list = initializer(type);
    elements.forEach(list::add);
    return list.build();
  }

  /**
   * Returns the object {@code (type){...}}. Within a function's body it lives to the end of its
   * block, and in a static variable's initializer for ever.
   */
  public final Expr compoundLiteral(CType type, Expr initializer) {
    return Literals.compound(site, type, initializer);
  }

  /**
   * Returns a {@code std::initializer_list} over a new array. Its class has two fields: a pointer
   * to the first element, and the length or a pointer to the end.
   */
  public final Expr initializerList(CRecord list, Expr... elements) {
    return Literals.initializerList(site, list, List.of(elements));
  }

  /** Returns {@code new type}, which is left uninitialized if {@code initializer} is null. */
  public final Expr newObject(CType type, @Nullable Expr initializer) {
    return Calls.allocate(site, type, null, initializer);
  }

  /** Returns {@code new element[length]}, with null or an array value for its first elements. */
  public final Expr newArray(CType element, Expr length, @Nullable Expr initializer) {
    return Calls.allocate(site, element, length, initializer);
  }

  /** Returns {@code delete pointer}. */
  public final Expr delete(Expr pointer) {
    return Calls.delete(site, pointer, false);
  }

  /** Returns {@code delete[] pointer}. */
  public final Expr deleteArray(Expr pointer) {
    return Calls.delete(site, pointer, true);
  }

  /** Returns GNU's {@code ({ statements })}, whose value is that of a final expression. */
  public final Expr statementExpression(List<Stmt> statements) {
    return Statements.expression(site, statements);
  }

  /**
   * Returns a stand-in for {@code throw}, {@code asm}, {@code va_arg} or anything else that stops
   * an evaluation if it is reached. The description, such as "inline assembly", is for the
   * diagnostic.
   */
  public final Expr nonConstant(CType type, String description) {
    if (type instanceof CReference || type instanceof CFunction) {
      throw site.error("no value has the type '" + type + "'");
    }
    return new Expr.NonConstant(site.position(), site.own(type).unqualified(), description);
  }

  /**
   * Returns the value of an array size, an enumerator, a bit-field's width or the like.
   *
   * @throws AstException with the reason, unless the operand is a constant integer
   */
  public final BigInteger integerValue(Expr operand) {
    return site.constant(operand);
  }
}
