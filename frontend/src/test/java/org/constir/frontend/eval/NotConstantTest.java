package org.constir.frontend.eval;

import java.math.BigInteger;
import java.util.List;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.UnaryOperator;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.Member;
import org.constir.frontend.type.Qualifiers;

/** Each cause for which C++ has no constant. */
final class NotConstantTest extends CxxCases {
  NotConstantTest() {
    arithmetic();
    reads();
    writes();
    pointers();
    casts();
    calls();
    heap();
  }

  private void arithmetic() {
    row("2147483647 + 1", Kind.OVERFLOW, () -> op(Integer.MAX_VALUE, "+", 1));
    row("4000000000LL * 4000000000LL", Kind.OVERFLOW, () -> op(4000000000L, "*", 4000000000L));
    row("-(-2147483647 - 1)", Kind.OVERFLOW, () -> unary(UnaryOperator.NEGATE, Integer.MIN_VALUE));
    row("(-2147483647 - 1) % -1", Kind.OVERFLOW, () -> op(Integer.MIN_VALUE, "%", -1));
    row("1 / 0", Kind.DIVISION_BY_ZERO, () -> op(1, "/", 0));
    row("1.0 / 0.0", Kind.DIVISION_BY_ZERO, () -> op(1.0, "/", 0.0));
    row(
        "__builtin_inf() - __builtin_inf()",
        Kind.NAN_RESULT,
        () -> op(builtin("inf"), "-", builtin("inf")));
    row("1 << -1", Kind.INVALID_SHIFT, () -> op(1, "<<", -1));
    row("1 >> 32", Kind.INVALID_SHIFT, () -> op(1, ">>", 32));
    row("(int)1e10", Kind.OUT_OF_RANGE, () -> cast(intType, 1e10));
    row("(unsigned)-1.0", Kind.OUT_OF_RANGE, () -> cast(unsignedType, -1.0));
    row(
        "enum E { three = 3 };",
        "(E)4",
        Kind.OUT_OF_RANGE,
        () ->
            cast(
                target
                    .declareEnum("E")
                    .define(List.of(new CEnum.Enumerator("three", BigInteger.valueOf(3)))),
                4));
    row("__builtin_clz(0)", Kind.INVALID_ARGUMENT, () -> builtin("clz", 0));
  }

  private void reads() {
    body(
        "int x; return x;",
        Kind.UNINITIALIZED,
        () -> {
          Variable x = b.local("x", intType);
          return after(List.of(x), x);
        });
    body(
        "int x[2]; x[0] = 1; return x[1];",
        Kind.UNINITIALIZED,
        () -> {
          Variable x = b.local("x", intType.array(2));
          return after(List.of(x, op(at(x, 0), "=", 1)), at(x, 1));
        });
    body(
        "struct { int p : 3, q : 3; } x; x.p = 1; return +x.q;",
        Kind.UNINITIALIZED,
        () -> {
          Variable x =
              b.local("x", struct("").bitField("p", intType, 3).bitField("q", intType, 3).define());
          return after(List.of(x, op(dot(x, "p"), "=", 1)), dot(x, "q"));
        });
    body(
        "int r = 0; for (int i = 0; i < 2; i++) switch (i) { case 0: int x; x = 1; break; case 1: r = x; } return r;",
        Kind.UNINITIALIZED,
        () -> {
          Variable r = let(intType, 0);
          Variable i = let(intType, 0);
          Variable x = b.local("x", intType);
          return after(
              List.of(
                  r,
                  upTo(
                      i,
                      2,
                      b.switchOn(
                          e(i),
                          block(
                              b.caseLabel(e(0)),
                              x,
                              op(x, "=", 1),
                              b.breakOut(),
                              b.caseLabel(e(1)),
                              op(r, "=", x))))),
              r);
        });
    body(
        "S x; x.a = 1; return x;",
        Kind.UNINITIALIZED,
        () -> {
          Variable x = b.local("x", structS);
          return after(List.of(x, op(dot(x, "a"), "=", 1)), x);
        });
    body(
        "int *p; while (1) { int x = 1; p = &x; break; } return *p;",
        Kind.DEAD_OBJECT,
        () -> {
          Variable p = b.local("p", intType.pointer());
          Variable x = let(intType, 1);
          return after(
              List.of(p, b.whileLoop(e(1), block(x, op(p, "=", address(x)), b.breakOut()))),
              star(p));
        });
    row(
        "constexpr const int *id(const int &x) { return &x; }",
        "[] { const int *p = id(1); return *p; }()",
        Kind.DEAD_OBJECT,
        () -> {
          Variable x = b.parameter("x", constant(intType).reference());
          Function id = function("id", constant(intType).pointer(), x);
          b.define(id, List.of(x), b.returning(id, address(x)));
          Variable p = let(constant(intType).pointer(), call(id, 1));
          return after(List.of(p), star(p));
        });
    row("*(int *)nullptr", Kind.NULL_POINTER, () -> star(cast(intType.pointer(), b.nullptr())));
    row("a[3]", Kind.OUT_OF_BOUNDS, () -> at(a, 3));
    row("(&s.a)[1]", Kind.OUT_OF_BOUNDS, () -> at(address(dot(s, "a")), 1));
    row(
        "constexpr int m[2][2]{};",
        "m[0][2]",
        Kind.OUT_OF_BOUNDS,
        () ->
            at(
                at(
                    b.constant("m", intType.array(2).array(2), b.zero(intType.array(2).array(2))),
                    0),
                2));
    row("v[4]", Kind.OUT_OF_BOUNDS, () -> at(v, 4));
    body(
        "volatile int x = 1; return +x;",
        Kind.VOLATILE_READ,
        () -> {
          Variable x = let(intType.qualified(Qualifiers.VOLATILE), 1);
          return after(List.of(x), x);
        });
    row(
        "struct M { mutable int m; }; constexpr M x{1};",
        "x.m",
        Kind.MUTABLE_READ,
        () -> {
          CRecord type = struct("M").member(Member.of("m", intType).mutable()).define();
          return dot(b.constant("x", type, list(type, 1)), "m");
        });
    row("U{1}.f", Kind.INACTIVE_MEMBER, () -> dot(list(unionU, 1), "f"));
    body(
        "U u{1}; int *p = &u.i; u.f = 2; return *p;",
        Kind.INACTIVE_MEMBER,
        () -> {
          Variable u = let(unionU, list(unionU, 1));
          Variable p = let(intType.pointer(), address(dot(u, "i")));
          return after(List.of(u, p, op(dot(u, "f"), "=", 2)), star(p));
        });
    row("int g = 1;", "g", Kind.NON_CONST_READ, () -> global("g", intType, 1));
    row(
        "const double g = 1;",
        "g",
        Kind.NON_CONST_READ,
        () -> global("g", constant(doubleType), 1));
    row(
        "extern const int g;",
        "g",
        Kind.UNDEFINED_VARIABLE,
        () -> b.global("g", constant(intType)));
    row(
        "int h; const int g = h;",
        "g",
        Kind.FAILED_INITIALIZER,
        () -> global("g", constant(intType), b.global("h", intType)));
  }

  private void writes() {
    body(
        "const int x = 1; return *(int *)&x = 2;",
        Kind.CONST_WRITE,
        () -> {
          Variable x = let(constant(intType), 1);
          return after(List.of(x), op(star(cast(intType.pointer(), address(x))), "=", 2));
        });
    row("int g;", "g = 1", Kind.OUTSIDE_WRITE, () -> op(global("g", intType, 0), "=", 1));
  }

  private void pointers() {
    row("a + 4", Kind.OUT_OF_BOUNDS, () -> op(a, "+", 4));
    row("a - 1", Kind.OUT_OF_BOUNDS, () -> op(a, "-", 1));
    row(
        "a + 1 + -1ul",
        Kind.OUT_OF_BOUNDS,
        () -> op(op(a, "+", 1), "+", b.integer(target.sizeType(), -1)));
    row(
        "(int *)nullptr + 1",
        Kind.NULL_POINTER,
        () -> op(cast(intType.pointer(), b.nullptr()), "+", 1));
    row(
        "&((S *)nullptr)->b",
        Kind.NULL_POINTER,
        () -> address(b.arrow(cast(structS.pointer(), b.nullptr()), "b")));
    row(
        "((void)((S *)nullptr)->b, 0)",
        Kind.NULL_POINTER,
        () -> op(b.arrow(cast(structS.pointer(), b.nullptr()), "b"), ",", 0));
    row(
        "s.*(int S::*)nullptr",
        Kind.NULL_POINTER,
        () -> b.indirectMember(e(s), cast(intType.memberPointer(structS), b.nullptr())));
    row("&s.a - a", Kind.UNRELATED_POINTERS, () -> op(address(dot(s, "a")), "-", a));
    row(
        "&s.b - &s.a",
        Kind.UNRELATED_POINTERS,
        () -> op(address(dot(s, "b")), "-", address(dot(s, "a"))));
    row("&s.a < a", Kind.UNRELATED_POINTERS, () -> op(address(dot(s, "a")), "<", a));
    row("a + 3 == &s.a", Kind.UNKNOWN_ADDRESS, () -> op(op(a, "+", 3), "==", address(dot(s, "a"))));
    row("+\"ab\" + 1 == +\"b\"", Kind.UNKNOWN_ADDRESS, () -> op(op("ab", "+", 1), "==", "b"));
    row(
        "extern int w __attribute__((weak));",
        "&w == nullptr",
        Kind.UNKNOWN_ADDRESS,
        () -> {
          Variable w = b.global("w", intType);
          w.add(Declaration.Trait.WEAK);
          return op(address(w), "==", b.nullptr());
        });
    body(
        "int x = 1; return &x;",
        Kind.ESCAPING_POINTER,
        () -> {
          Variable x = let(intType, 1);
          return after(List.of(x), address(x));
        });
  }

  private void casts() {
    row("(long)&s", Kind.INVALID_CAST, () -> cast(longType, address(s)));
    row("(int *)8", Kind.INVALID_CAST, () -> cast(intType.pointer(), 8));
    row(
        "(const char *)&s",
        Kind.INVALID_CAST,
        () -> cast(constant(charType).pointer(), address(s)));
    row("(float &)s.a", Kind.INVALID_CAST, () -> cast(floatType.reference(), dot(s, "a")));
    row(
        "(const S *)(const void *)&s",
        Kind.INVALID_CAST,
        () -> cast(constant(structS).pointer(), cast(constant(voidType).pointer(), address(s))));
    row("(const D *)&s", Kind.INVALID_CAST, () -> cast(constant(structD).pointer(), address(s)));
    row("__builtin_bit_cast(long, &s)", Kind.INVALID_CAST, () -> b.bitCast(longType, address(s)));
    row(
        "__builtin_bit_cast(bool, (char)2)",
        Kind.OUT_OF_RANGE,
        () -> b.bitCast(target.boolType(), cast(charType, 2)));
    row("__builtin_memcmp(a, a, 4)", Kind.INVALID_ARGUMENT, () -> builtin("memcmp", a, a, 4));
  }

  private void calls() {
    row(
        "((int (*)())nullptr)()",
        Kind.NULL_POINTER,
        () -> call(cast(intType.function().pointer(), b.nullptr())));
    row("constexpr int f();", "f()", Kind.INVALID_CALL, () -> call(function("f", intType)));
    row(
        "int f() { return 1; }",
        "f()",
        Kind.INVALID_CALL,
        () -> {
          Function f = b.function("f", intType.function());
          b.define(f, List.of(), b.returning(f, e(1)));
          return call(f);
        });
    row(
        "constexpr int f() { if (0) return 1; }",
        "f()",
        Kind.MISSING_RETURN,
        () -> {
          Function f = function("f", intType);
          b.define(f, List.of(), b.ifThen(e(0), b.returning(f, e(1))));
          return call(f);
        });
    body(
        "throw 1; return 0;",
        Kind.NON_CONSTANT_CONSTRUCT,
        () -> after(List.of(b.nonConstant(voidType, "throw")), 0));
    body(
        "asm(\"\"); return 0;",
        Kind.NON_CONSTANT_CONSTRUCT,
        () -> after(List.of(b.nonConstant(voidType, "asm")), 0));
    body(
        "__builtin_unreachable(); return 0;",
        Kind.NON_CONSTANT_CONSTRUCT,
        () -> after(List.of(builtin("unreachable")), 0));
    body(
        "while (1) {} return 0;",
        Kind.STEP_LIMIT,
        () -> after(List.of(b.whileLoop(e(1), b.block())), 0));
    row(
        "constexpr int f(int n) { return n ? f(n - 1) : 0; }",
        "f(512)",
        Kind.CALL_DEPTH_LIMIT,
        () -> call(countdown(), 512));
    row(
        "constexpr int f(int n) { return n ? f(n - 1) : 0; }",
        "f(511)",
        0,
        () -> call(countdown(), 511));
  }

  private Function countdown() {
    Variable n = b.parameter("n", intType);
    Function f = function("f", intType, n);
    b.define(f, List.of(n), b.returning(f, b.conditional(e(n), call(f, op(n, "-", 1)), e(0))));
    return f;
  }

  private void heap() {
    row("*new int(1)", Kind.LEAK, () -> star(b.newObject(intType, e(1))));
    row("new int", Kind.ESCAPING_POINTER, () -> b.newObject(intType, null));
    row(
        "(delete new int[1], 0)",
        Kind.INVALID_DELETE,
        () -> op(b.delete(b.newArray(intType, e(1), null)), ",", 0));
    row("(delete &s, 0)", Kind.INVALID_DELETE, () -> op(b.delete(address(s)), ",", 0));
    body(
        "int *p = new int; delete p; delete p; return 0;",
        Kind.INVALID_DELETE,
        () -> {
          Variable p = let(intType.pointer(), b.newObject(intType, null));
          return after(List.of(p, b.delete(e(p)), b.delete(e(p))), 0);
        });
    body(
        "int *p = new int(1); delete p; return *p;",
        Kind.DEAD_OBJECT,
        () -> {
          Variable p = let(intType.pointer(), b.newObject(intType, e(1)));
          return after(List.of(p, b.delete(e(p))), star(p));
        });
    body(
        "int n = -1; delete[] new int[n]; return 0;",
        Kind.INVALID_ARRAY_SIZE,
        () -> {
          Variable n = let(intType, -1);
          return after(List.of(n, b.deleteArray(b.newArray(intType, e(n), null))), 0);
        });
  }
}
