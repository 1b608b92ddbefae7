package org.constir.frontend.eval;

import static org.constir.frontend.ast.UnaryOperator.COMPLEMENT;
import static org.constir.frontend.ast.UnaryOperator.IMAGINARY;
import static org.constir.frontend.ast.UnaryOperator.NEGATE;
import static org.constir.frontend.ast.UnaryOperator.NOT;
import static org.constir.frontend.ast.UnaryOperator.PRE_INCREMENT;
import static org.constir.frontend.ast.UnaryOperator.REAL;

import java.util.List;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Designator;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.SourcePosition;
import org.constir.frontend.ast.Stmt;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CRecord;
import org.constir.type.IntegerType;

/** Each construct that has a constant value in C++. */
final class ConstructsTest extends CxxCases {
  ConstructsTest() {
    operators();
    complexAndVectors();
    objects();
    calls();
    statements();
    builtins();
  }

  private void operators() {
    row("(char)300", 44, () -> cast(charType, 300));
    row("(int)-2.9", -2, () -> cast(intType, -2.9));
    row("!5", 0, () -> unary(NOT, 5));
    row("-~7", 8, () -> unary(NEGATE, unary(COMPLEMENT, 7)));
    row("-1 < 1u", 0, () -> op(-1, "<", cast(unsignedType, 1)));
    row("-1 << 31", Integer.MIN_VALUE, () -> op(-1, "<<", 31));
    row("0 && 1 / 0", 0, () -> op(0, "&&", op(1, "/", 0)));
    row("2 || 1 / 0", 1, () -> op(2, "||", op(1, "/", 0)));
    row("0 ? 1 / 0 : 2.5", 2, () -> b.conditional(e(0), op(1, "/", 0), e(2.5)));
    row("7 ?: 1", 7, () -> b.elvis(e(7), e(1)));
    row("1 ? 4 : throw 0", 4, () -> b.conditional(e(1), e(4), b.nonConstant(voidType, "throw")));
    row("1e308 * 10 > 1", 1, () -> op(op(1e308, "*", 10), ">", 1));
    row(
        "(__int128)1 << 100 >> 98",
        4,
        () -> op(op(cast(target.integer(CInteger.Kind.INT128), 1), "<<", 100), ">>", 98));
    row("sizeof(int)", 4, () -> b.sizeOf(intType));
    row("int()", 0, () -> b.zero(intType));
    row(
        "(int *)__null == nullptr",
        1,
        () -> op(cast(intType.pointer(), b.gnuNull()), "==", b.nullptr()));
    row("requires { 1 + 1; }", 1, () -> b.bool(true));
    row("template <class> concept C = false;", "C<int>", 0, () -> b.bool(false));
    row(
        "__builtin_offsetof(S, b)",
        4,
        () -> b.offsetOf(structS, List.of(new Designator.Field("b"))));
    row(
        "__builtin_LINE() - __LINE__",
        0,
        () -> op(b.at(new SourcePosition("f", 7, 1)).builtin("__builtin_LINE"), "-", 7));
    body(
        "float f = 1; f *= 2.5; return f * 2;",
        5,
        () -> {
          Variable f = let(floatType, 1);
          return after(List.of(f, op(f, "*=", 2.5)), op(f, "*", 2));
        });
    body(
        "int i = 7; i *= 0.5; char c = 127; c++; return i + c;",
        -125,
        () -> {
          Variable i = let(intType, 7);
          Variable c = let(charType, 127);
          return after(List.of(i, op(i, "*=", 0.5), c, increment(c)), op(i, "+", c));
        });
    body(
        "int i = 1; ++i += i; (i = 9) -= 2; return i;",
        7,
        () -> {
          Variable i = let(intType, 1);
          return after(
              List.of(i, op(unary(PRE_INCREMENT, i), "+=", i), op(op(i, "=", 9), "-=", 2)), i);
        });
    body(
        "int i = 1; i += (i = 5); return i;",
        10,
        () -> {
          Variable i = let(intType, 1);
          return after(List.of(i, op(i, "+=", op(i, "=", 5))), i);
        });
  }

  private void complexAndVectors() {
    row("__imag__ 2.0i", 2, () -> unary(IMAGINARY, imaginary(2.0)));
    row(
        "__real__((1 + 2i) * 3i)",
        -6,
        () -> unary(REAL, op(op(1, "+", imaginary(2)), "*", imaginary(3))));
    row(
        "__imag__((4.0 + 2.0i) / 2.0i)",
        -2,
        () -> unary(IMAGINARY, op(op(4.0, "+", imaginary(2.0)), "/", imaginary(2.0))));
    row(
        "__imag__ ~(1 + 2i)",
        -2,
        () -> unary(IMAGINARY, unary(COMPLEMENT, op(1, "+", imaginary(2)))));
    row("2i == 2", 0, () -> op(imaginary(2), "==", 2));
    row("2i * 2i == -4", 1, () -> op(op(imaginary(2), "*", imaginary(2)), "==", -4));
    row("I4{1, 2, 3, 4}[3]", 4, () -> at(list(int4, 1, 2, 3, 4), 3));
    row("v.z", 3, () -> dot(v, "z"));
    row("(v * 3 - v)[1]", 4, () -> at(op(op(v, "*", 3), "-", v), 1));
    row("(v > 2)[2]", -1, () -> at(op(v, ">", 2), 2));
    row(
        "(__builtin_convertvector(v, F4) / 2)[2] * 4",
        6,
        () -> op(at(op(b.convertVector(floatType.extVector(4), e(v)), "/", 2), 2), "*", 4));
    row(
        "__builtin_shufflevector(v, v, 0, 7)[1]",
        4,
        () -> at(builtin("shufflevector", v, v, 0, 7), 1));
    row(
        "(long)(1.5k * 3 / 2.0k * 4)",
        9,
        () -> {
          CFixedPoint accum = target.fixedPoint(CFixedPoint.Kind.ACCUM);
          return op(op(op(b.fixedPoint(accum, 3 << 14), "*", 3), "/", cast(accum, 2.0)), "*", 4);
        });
  }

  private void objects() {
    row("s.b", 2, () -> dot(s, "b"));
    row("(const float &)s.b", 2, () -> cast(constant(floatType).reference(), dot(s, "b")));
    row("a[1]", 20, () -> at(a, 1));
    row("1[a]", 20, () -> at(1, a));
    row("a + 2 - a", 2, () -> op(op(a, "+", 2), "-", a));
    row("a + 3 > a", 1, () -> op(op(a, "+", 3), ">", a));
    row(
        "(int *)nullptr + 0 == nullptr",
        1,
        () -> op(op(cast(intType.pointer(), b.nullptr()), "+", 0), "==", b.nullptr()));
    row("&s.a == a", 0, () -> op(address(dot(s, "a")), "==", a));
    row("s.*&S::b", 2, () -> b.indirectMember(e(s), b.memberPointer(structS.field("b"))));
    row(
        "d.*(int D::*)&B::x",
        3,
        () ->
            b.indirectMember(
                e(d), cast(intType.memberPointer(structD), b.memberPointer(structB.field("x")))));
    row(
        "&S::a == &S::b",
        0,
        () -> op(b.memberPointer(structS.field("a")), "==", b.memberPointer(structS.field("b"))));
    row(
        "((const D *)(const B *)&d)->y",
        4,
        () ->
            b.arrow(
                cast(constant(structD).pointer(), cast(constant(structB).pointer(), address(d))),
                "y"));
    row("B(d).x", 3, () -> dot(cast(structB, d), "x"));
    row("S{1}.b", 0, () -> dot(list(structS, 1), "b"));
    row("S().a", 0, () -> dot(b.zero(structS), "a"));
    row(
        "constexpr int w[2]{5, w[0] + 1};",
        "w[1]",
        6,
        () -> {
          Variable w = b.global("w", constant(intType).array(2));
          w.add(Declaration.Trait.CONSTEXPR);
          b.define(w, list(w.type(), 5, op(at(w, 0), "+", 1)));
          return at(w, 1);
        });
    row(
        "template <S p> constexpr int t = p.b;",
        "t<S{1, 2}>",
        2,
        () ->
            dot(
                b.precomputed(
                    structS,
                    context.struct(
                        context.integer(IntegerType.I32, 1), context.integer(IntegerType.I32, 2))),
                "b"));
    row(
        "constexpr const int &r = 5;",
        "r",
        5,
        () -> b.constant("r", constant(intType).reference(), e(5)));
    body(
        "std::initializer_list<int> l{7, 8}; return l.p[1] + l.n;",
        10,
        () -> {
          CRecord type =
              struct("initializer_list")
                  .field("p", constant(intType).pointer())
                  .field("n", target.sizeType())
                  .define();
          Variable l = let(type, b.initializerList(type, all(7, 8)));
          return after(List.of(l), op(at(dot(l, "p"), 1), "+", dot(l, "n")));
        });
    body(
        "int *p = new int[3]{1}; p[2] = 5; int r = p[0] + p[1] + p[2]; delete[] p; return r;",
        6,
        () -> {
          Variable p =
              let(intType.pointer(), b.newArray(intType, e(3), list(intType.unsizedArray(), 1)));
          Variable r = let(intType, op(op(at(p, 0), "+", at(p, 1)), "+", at(p, 2)));
          return after(List.of(p, op(at(p, 2), "=", 5), r, b.deleteArray(e(p))), r);
        });
    body(
        "U u{1}; u.f = 2; U w = u; return w.f;",
        2,
        () -> {
          Variable u = let(unionU, list(unionU, 1));
          Variable w = let(unionU, u);
          return after(List.of(u, op(dot(u, "f"), "=", 2), w), dot(w, "f"));
        });
    body(
        "S x{1, 2}, y; y = x; x = S{x.b, x.a}; return x.a * 10 + y.a;",
        21,
        () -> {
          Variable x = let(structS, list(structS, 1, 2));
          Variable y = b.local("y", structS);
          return after(
              List.of(x, y, op(y, "=", x), op(x, "=", list(structS, dot(x, "b"), dot(x, "a")))),
              op(op(dot(x, "a"), "*", 10), "+", dot(y, "a")));
        });
    body(
        "struct { int p : 3; unsigned q : 2; } x{}; x.p = 5; x.q += 7; return x.p * 10 + (x.q - 4 < 0);",
        -29,
        () -> {
          CRecord type =
              struct("").bitField("p", intType, 3).bitField("q", unsignedType, 2).define();
          Variable x = let(type, b.zero(type));
          return after(
              List.of(x, op(dot(x, "p"), "=", 5), op(dot(x, "q"), "+=", 7)),
              op(op(dot(x, "p"), "*", 10), "+", op(op(dot(x, "q"), "-", 4), "<", 0)));
        });
    body(
        "int x = 1, y = 2; int &r = y > x ? y : x; r += 5; const int &t = y + 1; return t;",
        8,
        () -> {
          Variable x = let(intType, 1);
          Variable y = let(intType, 2);
          Variable r = let(intType.reference(), b.conditional(op(y, ">", x), e(y), e(x)));
          Variable t = let(constant(intType).reference(), op(y, "+", 1));
          return after(List.of(x, y, r, op(r, "+=", 5), t), t);
        });
  }

  private void calls() {
    row("s.f()", 1, () -> b.callMember(e(s), method));
    row("(d.*&S::f)()", 1, () -> b.callMember(e(d), b.memberPointer(method)));
    row(
        "constexpr int twice(int n, ...) { int *p = &n; return *p * 2; }",
        "(*&twice)(4, 1.5f, s)",
        8,
        () -> {
          Variable n = b.parameter("n", intType);
          Variable p = let(intType.pointer(), address(n));
          Function twice = b.function("twice", intType.function(List.of(intType), true));
          twice.add(Declaration.Trait.CONSTEXPR);
          b.define(twice, List.of(n), s(p), b.returning(twice, op(star(p), "*", 2)));
          return call(star(address(twice)), 4, cast(floatType, 1.5), s);
        });
    row(
        "constexpr S flip(S x) { x.a += 5; return {x.b, x.a}; }",
        "flip(flip(s)).b + s.a",
        8,
        () -> {
          Variable x = b.parameter("x", structS);
          Function flip = function("flip", structS, x);
          b.define(
              flip,
              List.of(x),
              s(op(dot(x, "a"), "+=", 5)),
              b.returning(flip, list(structS, dot(x, "b"), dot(x, "a"))));
          return op(dot(call(flip, call(flip, s)), "b"), "+", dot(s, "a"));
        });
    row(
        "constexpr const int &id(const int &x) { return x; }",
        "id(4) + (&id(a[1]) - a)",
        5,
        () -> {
          Variable x = b.parameter("x", constant(intType).reference());
          Function id = function("id", x.type(), x);
          b.define(id, List.of(x), b.returning(id, e(x)));
          return op(call(id, 4), "+", op(address(call(id, at(a, 1))), "-", a));
        });
  }

  private void statements() {
    body(
        "int r = 0; for (int i = 0; i < 9; i++) switch (i) { case 1: r += 1; case 2: r += 10; break; case 4 ... 6: continue; default: r += 100; } return r;",
        421,
        () -> {
          Variable r = let(intType, 0);
          Variable i = let(intType, 0);
          Stmt cases =
              block(
                  b.caseLabel(e(1)),
                  op(r, "+=", 1),
                  b.caseLabel(e(2)),
                  op(r, "+=", 10),
                  b.breakOut(),
                  b.caseRange(e(4), e(6)),
                  b.continueLoop(),
                  b.defaultLabel(),
                  op(r, "+=", 100));
          return after(List.of(r, upTo(i, 9, b.switchOn(e(i), cases))), r);
        });
    body(
        "int n = 0; do n++; while (0); while (1) { int t[1]{n}; if (t[0] > 4) break; else n += 2; } return n;",
        5,
        () -> {
          Variable n = let(intType, 0);
          Variable t = let(intType.array(1), list(intType.array(1), n));
          return after(
              List.of(
                  n,
                  b.doWhile(s(increment(n)), e(0)),
                  b.whileLoop(
                      e(1),
                      block(t, b.ifElse(op(at(t, 0), ">", 4), b.breakOut(), s(op(n, "+=", 2)))))),
              n);
        });
    body(
        "return 1 + ({ int x = 2; x * 3; });",
        7,
        () -> {
          Variable x = let(intType, 2);
          return after(
              List.of(b.block()),
              op(1, "+", b.statementExpression(List.of(s(x), s(op(x, "*", 3))))));
        });
  }

  private void builtins() {
    row("__builtin_popcount(7)", 3, () -> builtin("popcount", 7));
    row("__builtin_parityll(7)", 1, () -> builtin("parityll", 7));
    row("__builtin_clzl(1)", 63, () -> builtin("clzl", 1));
    row("__builtin_ctz(8)", 3, () -> builtin("ctz", 8));
    row("__builtin_clzg(0u, 9)", 9, () -> builtin("clzg", cast(unsignedType, 0), 9));
    row("__builtin_ffs(8)", 4, () -> builtin("ffs", 8));
    row("__builtin_clrsb(-2)", 30, () -> builtin("clrsb", -2));
    row("__builtin_bswap16(0x1234)", 0x3412, () -> builtin("bswap16", 0x1234));
    row("__builtin_bitreverse8(1)", 128, () -> builtin("bitreverse8", 1));
    row("__builtin_rotateleft8(0x81, 9)", 3, () -> builtin("rotateleft8", 0x81, 9));
    row("__builtin_rotateright32(1, 1)", 1L << 31, () -> builtin("rotateright32", 1, 1));
    row("__builtin_isinf(__builtin_inff())", 1, () -> builtin("isinf", builtin("inff")));
    row("__builtin_isnan(__builtin_nan(\"\"))", 1, () -> builtin("isnan", builtin("nan", "")));
    row("__builtin_isnormal(1e-310)", 0, () -> builtin("isnormal", 1e-310));
    row("__builtin_isfinite(1e-310)", 1, () -> builtin("isfinite", 1e-310));
    row(
        "__builtin_isunordered(1.0, __builtin_nan(\"\"))",
        1,
        () -> builtin("isunordered", 1.0, builtin("nan", "")));
    row(
        "__builtin_fpclassify(1, 2, 3, 4, 5, 1e-310)",
        4,
        () -> builtin("fpclassify", 1, 2, 3, 4, 5, 1e-310));
    row(
        "__builtin_copysign(__builtin_fabs(-3.0), -0.0)",
        -3,
        () -> builtin("copysign", builtin("fabs", -3.0), -0.0));
    row("__builtin_strlen(\"hello\" + 1)", 4, () -> builtin("strlen", op("hello", "+", 1)));
    row("__builtin_memcmp(\"abc\", \"abz\", 3)", -1, () -> builtin("memcmp", "abc", "abz", 3));
    row("__builtin_strcmp(\"ab\", \"a\")", 1, () -> builtin("strcmp", "ab", "a"));
    row(
        "__builtin_bit_cast(int, __builtin_nansf(\"0x5\"))",
        0x7f800005,
        () -> b.bitCast(intType, builtin("nansf", "0x5")));
    row(
        "__builtin_bit_cast(S, 0x700000001).b",
        7,
        () -> dot(b.bitCast(structS, e(0x700000001L)), "b"));
    row("__builtin_expect(3, 0)", 3, () -> builtin("expect", 3, 0));
    row("__builtin_constant_p(a[1] + 1)", 1, () -> builtin("constant_p", op(at(a, 1), "+", 1)));
    row(
        "int n;",
        "5 + __builtin_constant_p(1 + n)",
        5,
        () -> op(5, "+", builtin("constant_p", op(1, "+", b.global("n", intType)))));
    body(
        "char c; bool o = __builtin_mul_overflow(100, 3u, &c); return o * 1000 + c;",
        1044,
        () -> {
          Variable c = b.local("c", charType);
          Variable o =
              let(
                  target.boolType(),
                  builtin("mul_overflow", 100, cast(unsignedType, 3), address(c)));
          return after(List.of(c, o), op(op(o, "*", 1000), "+", c));
        });
    body(
        "int t[3]; __builtin_memcpy(t, a, 12); __builtin_memmove(t + 1, t, 8); return t[2];",
        20,
        () -> {
          Variable t = b.local("t", intType.array(3));
          return after(
              List.of(t, builtin("memcpy", t, a, 12), builtin("memmove", op(t, "+", 1), t, 8)),
              at(t, 2));
        });
  }
}
