package org.constir.frontend.eval;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Designator;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Function;
import org.constir.frontend.ast.UnaryOperator;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.Evaluator.Mode;
import org.constir.frontend.testing.Clang;
import org.constir.frontend.testing.Targets;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVector;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.RecordBuilder;
import org.constir.frontend.type.Target;
import org.constir.ir.IrModule;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Initializer mode gives the bytes and relocations that Clang emits, on every target. */
final class StaticInitializersTest {
  static List<Target> targets() {
    return Targets.MAIN;
  }

  @ParameterizedTest
  @MethodSource("targets")
  void areConstantAndFitAModule(Target target) {
    Unit unit = new Unit(target);
    IrModule module = unit.evaluator.module(unit.variables);
    for (Variable variable : unit.variables) {
      Evaluation value = unit.evaluator.evaluate(variable);
      assertThat(value.failure()).as(variable.toString()).isEmpty();
      assertThat(module.definition(unit.context.global(variable.name()).orElseThrow()))
          .contains(value.constant());
    }
  }

  @Tag("exhaustive")
  @ParameterizedTest
  @FieldSource("org.constir.frontend.testing.Targets#OTHERS")
  void matchClangOnOtherTargets(Target target) {
    matchClang(target);
  }

  @ParameterizedTest
  @MethodSource("targets")
  void matchClang(Target target) {
    Clang.require();
    Unit unit = new Unit(target);
    CompiledBytes.assertSameAsClang(unit, unit.variables, unit.source.toString());
  }

  /** One translation unit, both as text and as trees. */
  private static final class Unit extends Shorthand {
    final List<Variable> variables = new ArrayList<>();
    final StringBuilder source = new StringBuilder();

    Unit(Target target) {
      super(target, Language.C, Mode.INITIALIZER, Limits.DEFAULT);
      numbers();
      addresses();
      aggregates();
      unionsAndBitFields();
    }

    Variable add(CType type, String text, Object initializer) {
      String name = "v" + variables.size();
      source.append(type.declare(name)).append(" = ").append(text).append(";\n");
      variables.add(global(name, type, initializer));
      return variables.get(variables.size() - 1);
    }

    CRecord define(String text, RecordBuilder body) {
      source.append(text).append(";\n");
      return body.define();
    }

    RecordBuilder struct(String tag) {
      return target.declareStruct(tag).body();
    }

    void numbers() {
      CFloat longDouble = target.floating(CFloat.Kind.LONG_DOUBLE);
      Expr nan = op(0.0, "/", 0.0);
      add(doubleType, "0.0 / 0.0", nan);
      add(floatType, "-(0.0 / 0.0)", unary(UnaryOperator.NEGATE, nan));
      add(
          doubleType,
          "1.0 - -__builtin_nan(\"3\")",
          op(1.0, "-", unary(UnaryOperator.NEGATE, builtin("nan", "3"))));
      add(floatType, "__builtin_nans(\"\")", builtin("nans", ""));
      add(longDouble, "__builtin_nansl(\"017\")", builtin("nansl", "017"));
      add(longDouble, "-1.0 / 0.0", op(-1.0, "/", 0.0));
      add(intType, "1e30", 1e30);
      add(unsignedType, "-1.5", -1.5);
      add(intType, "0.0 / 0.0", nan);
      add(intType, "1 << 31", op(1, "<<", 31));
      add(intType, "1 << 32", op(1, "<<", 32));
      add(intType, "8 << -1", op(8, "<<", -1));
      add(intType, "(-2147483647 - 1) / -1", op(Integer.MIN_VALUE, "/", -1));
      add(target.bitInt(17), "-2", -2);
      add(target.unsignedBitInt(100), "-2", -2);
      add(target.boolType(), "0.5", 0.5);
      add(intType.atomic(), "3", 3);
      add(doubleType.complex(), "1.0 - (2.0 + 0.0i)", op(1.0, "-", op(2.0, "+", imaginary(0.0))));
      add(
          doubleType.complex(),
          "2 * (__builtin_inf() + 1.0i)",
          op(2, "*", op(builtin("inf"), "+", imaginary(1.0))));
      add(
          doubleType.complex(),
          "(1 + 2.0i) / (0 + 0.0i)",
          op(op(1, "+", imaginary(2.0)), "/", op(0, "+", imaginary(0.0))));
      add(
          longDouble.complex(),
          "(1 + 2.0i) / (1e300 + 3e299i)",
          op(op(1, "+", imaginary(2.0)), "/", op(1e300, "+", imaginary(3e299))));
      add(
          intType.complex(),
          "(7 + 3i) / (2 + 1i)",
          op(op(7, "+", imaginary(3)), "/", op(2, "+", imaginary(1))));
      add(floatType.complex(), "{1, 2}", list(floatType.complex(), 1, 2));
      Variable known = add(constant(doubleType), "2.5", 2.5);
      add(intType, known.name() + " * 2 + \"abc\"[1]", op(op(known, "*", 2), "+", at("abc", 1)));
    }

    void addresses() {
      CInteger word = target.ptrdiffType();
      CPointer bytes = charType.pointer();
      CRecord pair =
          define(
              "struct pair { int a; double f; }",
              struct("pair").field("a", intType).field("f", doubleType));
      source.append(
          "int cells[4]; struct pair p; extern int w __attribute__((weak)); void callback(void);\n");
      Variable cells = b.global("cells", intType.array(4));
      Variable p = b.global("p", pair);
      Variable w = b.global("w", intType);
      b.defineTentatively(cells);
      b.defineTentatively(p);
      w.add(Declaration.Trait.WEAK);
      Function callback = b.function("callback", voidType.function());
      add(word, "(" + word + ")&p + 4", op(cast(word, address(p)), "+", 4));
      add(
          word.toUnsigned(),
          "4 + (" + word + ")&p - 9",
          op(op(4, "+", cast(word, address(p))), "-", 9));
      add(bytes, "(char *)&p + 6", op(cast(bytes, address(p)), "+", 6));
      add(voidType.pointer(), "(void *)cells - 1", op(cast(voidType.pointer(), cells), "-", 1));
      add(
          doubleType.pointer(),
          "&((struct pair *)0)->f",
          address(b.arrow(cast(pair.pointer(), 0), "f")));
      add(
          intType,
          "(int)&((struct pair *)0)->f",
          cast(intType, address(b.arrow(cast(pair.pointer(), 0), "f"))));
      add(
          target.integer(CInteger.Kind.LONG_LONG),
          "(long long)(char *)-1",
          cast(target.integer(CInteger.Kind.LONG_LONG), cast(bytes, -1)));
      add(bytes, "(char *)-1u", cast(bytes, cast(unsignedType, -1)));
      add(intType.pointer(), "&cells[7]", address(at(cells, 7)));
      add(intType.pointer(), "&w", address(w));
      add(intType, "&cells[3] - cells", op(address(at(cells, 3)), "-", cells));
      add(target.boolType(), "&p", address(p));
      add(callback.type().pointer(), "callback", callback);
      add(bytes, "\"literal\" + 2", op("literal", "+", 2));
      add(target.wcharType().pointer(), "L\"z\"", b.string(target.wcharType(), new int[] {'z'}));
      CArray names = bytes.unsizedArray();
      add(
          bytes.pointer(),
          "(char *[]){\"a\", 0, \"b\"}",
          b.compoundLiteral(names, list(names, "a", 0, "b")));
      add(pair, "(struct pair){3, 4}", b.compoundLiteral(pair, list(pair, 3, 4)));
    }

    void aggregates() {
      CRecord inner =
          define(
              "struct inner { char c; short s[2]; }",
              struct("inner")
                  .field("c", charType)
                  .field("s", target.integer(CInteger.Kind.SHORT).array(2)));
      CRecord outer =
          define(
              "struct outer { struct inner i[2]; char t[4]; long l; }",
              struct("outer")
                  .field("i", inner.array(2))
                  .field("t", charType.array(4))
                  .field("l", longType));
      add(outer, "{1, 2, 3, 4, 5, 6, \"abcd\", 7}", list(outer, 1, 2, 3, 4, 5, 6, "abcd", 7));
      add(
          outer,
          "{.i[1].s[1] = 1, \"ab\", .t[1] = 'x', 'y'}",
          b.initializer(outer)
              .field("i")
              .index(1)
              .field("s")
              .index(1)
              .add(e(1))
              .add(e("ab"))
              .field("t")
              .index(1)
              .add(e(0x78))
              .add(e(0x79))
              .build());
      add(
          outer,
          "{1, 2, 3, .i[0] = {9}, 8}",
          b.initializer(outer)
              .add(e(1))
              .add(e(2))
              .add(e(3))
              .field("i")
              .index(0)
              .open()
              .add(e(9))
              .close()
              .add(e(8))
              .build());
      add(
          inner.unsizedArray(),
          "{[1 ... 3].c = 5, 6}",
          b.initializer(inner.unsizedArray())
              .designate(new Designator.Range(e(1), e(3)))
              .field("c")
              .add(e(5))
              .add(e(6))
              .build());
      add(
          intType.array(2),
          "{{1}, 2, 3, {4}}",
          b.initializer(intType.array(2))
              .open()
              .add(e(1))
              .close()
              .add(e(2))
              .add(e(3))
              .open()
              .add(e(4))
              .close()
              .build());
      add(charType.unsizedArray(), "{\"abc\"}", list(charType.unsizedArray(), "abc"));
      add(
          charType.array(3).unsizedArray(),
          "{\"a\", \"bcd\"}",
          list(charType.array(3).unsizedArray(), "a", "bcd"));
      add(
          intType.array(40_000),
          "{[5] = 1, [30000] = 2}",
          b.initializer(intType.array(40_000)).index(5).add(e(1)).index(30_000).add(e(2)).build());
      Variable table = add(constant(inner), "{1, {2, 3}}", list(inner, 1, 2, 3));
      add(inner, table.name(), table);
      CRecord flexible =
          define(
              "struct flexible { int n; char c; char t[]; }",
              struct("flexible")
                  .field("n", intType)
                  .field("c", charType)
                  .field("t", charType.unsizedArray()));
      add(flexible, "{1, 2, \"abcdef\"}", list(flexible, 1, 2, "abcdef"));
      add(
          flexible,
          "{1, 2, {3}}",
          b.initializer(flexible).add(e(1)).add(e(2)).open().add(e(3)).close().build());
      add(flexible, "{1}", list(flexible, 1));
      source.append("typedef int V __attribute__((vector_size(16)));\n");
      CVector vector = intType.vector(4);
      Expr lanes = b.compoundLiteral(vector, list(vector, 1, 2, 3));
      add(vector, "((V){1, 2, 3} + 1 < 4) * 5", op(op(op(lanes, "+", 1), "<", 4), "*", 5));
    }

    void unionsAndBitFields() {
      CRecord bits =
          define(
              "struct bits { int a : 3; int : 2; unsigned b : 13; _Bool c : 1; char d; long long e : 40; }",
              struct("bits")
                  .bitField("a", intType, 3)
                  .bitField("", intType, 2)
                  .bitField("b", unsignedType, 13)
                  .bitField("c", target.boolType(), 1)
                  .field("d", charType)
                  .bitField("e", target.integer(CInteger.Kind.LONG_LONG), 40));
      add(bits, "{-3, 70000, 2, 4, -5}", list(bits, -3, 70000, 2, 4, -5));
      CRecord either =
          define(
              "union either { char c; double d; const char *p; int b : 5; struct bits s; }",
              target
                  .declareUnion("either")
                  .body()
                  .field("c", charType)
                  .field("d", doubleType)
                  .field("p", constant(charType).pointer())
                  .bitField("b", intType, 5)
                  .field("s", bits));
      add(either, "{1}", list(either, 1));
      add(
          either,
          "{.d = 0.1, .c = 2}",
          b.initializer(either).field("d").add(e(0.1)).field("c").add(e(2)).build());
      add(
          either,
          "{.s.a = 1, .s.d = 2}",
          b.initializer(either)
              .field("s")
              .field("a")
              .add(e(1))
              .field("s")
              .field("d")
              .add(e(2))
              .build());
      // Clang's global for a cast to a packed union is larger than the union.
      if (target.structPacking() == 0) {
        add(either, "(union either)0.5", cast(either, 0.5));
      }
      add(
          either.unsizedArray(),
          "{{.p = \"x\"}, 3, [2].b = -1}",
          b.initializer(either.unsizedArray())
              .open()
              .field("p")
              .add(e("x"))
              .close()
              .add(e(3))
              .index(2)
              .field("b")
              .add(e(-1))
              .build());
      CRecord unnamed =
          target.declareUnion("").body().field("x", intType).field("y", floatType).define();
      CRecord holder =
          define(
              "struct __attribute__((packed)) holder { char c; union { int x; float y; }; void *self; }",
              struct("holder")
                  .packed()
                  .field("c", charType)
                  .field("", unnamed)
                  .field("self", voidType.pointer()));
      Variable self = b.global("self", holder);
      b.define(self, b.initializer(holder).field("y").add(e(1)).add(address(self)).build());
      source.append("struct holder self = {.y = 1, &self};\n");
      variables.add(self);
    }
  }
}
