package org.constir.frontend.eval;

import java.util.List;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Qualifiers;

/** Cases where a memory of plain bytes would give a value, and C++ gives none or another. */
final class ObjectModelTest extends CxxCases {
  ObjectModelTest() {
    objectsThatAreNotThere();
    valuesThatAreNotThere();
    qualifiers();
    sharedBytes();
  }

  private Expr nullPointer(CType pointee) {
    return cast(pointee.pointer(), b.nullptr());
  }

  private void objectsThatAreNotThere() {
    row("&*(int *)nullptr", Kind.NULL_POINTER, () -> address(star(nullPointer(intType))));
    row(
        "((void)*(int *)nullptr, 0)",
        Kind.NULL_POINTER,
        () -> op(cast(voidType, star(nullPointer(intType))), ",", 0));
    row(
        "!&((int *)nullptr)[0]",
        1,
        () -> op(address(at(nullPointer(intType), 0)), "==", b.nullptr()));
    row("&a[3] - a", 3, () -> op(address(at(a, 3)), "-", a));
    body(
        "const int &r = a[3]; return 0;",
        Kind.OUT_OF_BOUNDS,
        () -> after(List.of(let(constant(intType).reference(), at(a, 3))), 0));
    row(
        "constexpr int *f(S p) { return &p.a; }",
        "*f(s)",
        Kind.DEAD_OBJECT,
        () -> {
          Variable p = b.parameter("p", structS);
          Function f = function("f", intType.pointer(), p);
          b.define(f, List.of(p), b.returning(f, address(dot(p, "a"))));
          return star(call(f, s));
        });
    CRecord empty = struct("E").define();
    Function one = b.method(empty, "one", intType.function());
    one.add(Declaration.Trait.CONSTEXPR);
    b.define(one, List.of(), b.returning(one, e(1)));
    String declaration = "struct E { constexpr int one() { return 1; } };";
    row(declaration + " E g;", "g.one()", 1, () -> b.callMember(e(b.global("g", empty)), one));
    row(
        declaration,
        "[] { E *p; { E x; p = &x; } return p->one(); }()",
        Kind.DEAD_OBJECT,
        () -> {
          Variable p = b.local("p", empty.pointer());
          Variable x = b.local("x", empty);
          return after(List.of(p, block(x, op(p, "=", address(x)))), b.callMember(star(p), one));
        });
    row(
        declaration + " union W { int i; E e; };",
        "W{1}.e.one()",
        Kind.INACTIVE_MEMBER,
        () -> {
          CRecord union =
              target
                  .declareUnion("W", Language.CXX)
                  .body()
                  .field("i", intType)
                  .field("e", empty)
                  .define();
          return b.callMember(dot(list(union, 1), "e"), one);
        });
    body(
        "U u; return *&u.i = 1;",
        Kind.INACTIVE_MEMBER,
        () -> {
          Variable u = b.local("u", unionU);
          return after(List.of(u), op(star(address(dot(u, "i"))), "=", 1));
        });
    body(
        "U u; U w = u; w.i = 4; return w.i;",
        4,
        () -> {
          Variable u = b.local("u", unionU);
          Variable w = let(unionU, u);
          return after(List.of(u, w, op(dot(w, "i"), "=", 4)), dot(w, "i"));
        });
  }

  private void valuesThatAreNotThere() {
    body(
        "int x[3]{x[2]}; return x[0];",
        Kind.UNINITIALIZED,
        () -> {
          Variable x = b.local("x", intType.array(3));
          b.define(x, list(x.type(), at(x, 2)));
          return after(List.of(x), at(x, 0));
        });
    body(
        "S x[3]{{1}, {x[0].b + 5}}; return x[1].a + x[2].b;",
        5,
        () -> {
          Variable x = b.local("x", structS.array(3));
          b.define(
              x, list(x.type(), list(structS, 1), list(structS, op(dot(at(x, 0), "b"), "+", 5))));
          return after(List.of(x), op(dot(at(x, 1), "a"), "+", dot(at(x, 2), "b")));
        });
    body(
        "for (int i = 0; i < 2; i++) { int x = i ? x : 1; } return 0;",
        Kind.UNINITIALIZED,
        () -> {
          Variable i = let(intType, 0);
          Variable x = b.local("x", intType);
          b.define(x, b.conditional(e(i), e(x), e(1)));
          return after(List.of(upTo(i, 2, x)), 0);
        });
    body(
        "S x; x.a = 1; S y = x; return y.a;",
        Kind.UNINITIALIZED,
        () -> {
          Variable x = b.local("x", structS);
          Variable y = let(structS, x);
          return after(List.of(x, op(dot(x, "a"), "=", 1), y), dot(y, "a"));
        });
    body(
        "int x[2], y[2]; __builtin_memcpy(x, y, 8); return 0;",
        Kind.UNINITIALIZED,
        () -> {
          Variable x = b.local("x", intType.array(2));
          Variable y = b.local("y", intType.array(2));
          return after(List.of(x, y, builtin("memcpy", x, y, 8)), 0);
        });
    CRecord padded = struct("P").field("c", charType).field("i", intType).define();
    String declaration = "struct P { char c; int i; };";
    row(
        declaration,
        "__builtin_bit_cast(long, P())",
        Kind.UNINITIALIZED,
        () -> b.bitCast(longType, b.zero(padded)));
    row(
        declaration,
        "__builtin_bit_cast(P, P{1, 2}).i",
        2,
        () -> dot(b.bitCast(padded, list(padded, 1, 2)), "i"));
    row(
        "struct F { bool f; };",
        "__builtin_bit_cast(F, (char)2)",
        Kind.OUT_OF_RANGE,
        () -> b.bitCast(struct("F").field("f", target.boolType()).define(), cast(charType, 2)));
  }

  private void qualifiers() {
    CType volatileInt = intType.qualified(Qualifiers.VOLATILE);
    body(
        "volatile int x = 1; x = 2; return 0;",
        Kind.VOLATILE_READ,
        () -> {
          Variable x = let(volatileInt, 1);
          return after(List.of(x, op(x, "=", 2)), 0);
        });
    body(
        "volatile int x = 1; return *(int *)&x;",
        Kind.VOLATILE_READ,
        () -> {
          Variable x = let(volatileInt, 1);
          return after(List.of(x), star(cast(intType.pointer(), address(x))));
        });
    row(
        "constexpr int f(const S p) { return ((S &)p).a = 1; }",
        "f(s)",
        Kind.CONST_WRITE,
        () -> {
          Variable p = b.parameter("p", constant(structS));
          Function f = function("f", intType, p);
          b.define(
              f, List.of(p), b.returning(f, op(dot(cast(structS.reference(), p), "a"), "=", 1)));
          return call(f, s);
        });
  }

  private void sharedBytes() {
    CRecord empty = struct("E").define();
    CRecord both = struct("T").base(structB).base(empty).define();
    String declarations = "struct E {}; struct T : B, E {};";
    row(
        declarations,
        "T{{5}, {}}.x",
        5,
        () -> dot(list(both, list(structB, 5), b.zero(empty)), "x"));
    row(
        declarations,
        "[] { T t{{5}}; (E &)t = E(); return t.x; }()",
        5,
        () -> {
          Variable t = let(both, list(both, list(structB, 5)));
          return after(List.of(t, op(cast(empty.reference(), t), "=", b.zero(empty))), dot(t, "x"));
        });
    // A class with a base is no POD, so a class derived from it uses its tail padding.
    CRecord tail = struct("P").base(structB).field("c", charType).define();
    CRecord packed = struct("Q").base(tail).field("d", charType).define();
    row(
        "struct P : B { char c; }; struct Q : P { char d; };",
        "[] { Q q{{}, 7}; (P &)q = P(); return q.d; }()",
        7,
        () -> {
          Variable q = let(packed, list(packed, b.zero(tail), cast(charType, 7)));
          return after(List.of(q, op(cast(tail.reference(), q), "=", b.zero(tail))), dot(q, "d"));
        });
  }
}
