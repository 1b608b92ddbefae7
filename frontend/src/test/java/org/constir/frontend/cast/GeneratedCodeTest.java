package org.constir.frontend.cast;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.constir.frontend.testing.EachTargetTest;
import org.constir.frontend.testing.SampleTypes;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CMemberPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.RecordBuilder;
import org.constir.frontend.type.Target;
import org.constir.ir.Constant;
import org.constir.number.ApInt;

/**
 * Holds casts of vectors, matrices, classes and member pointers, and bit casts, against the code
 * that Clang generates for an operand that it does not know.
 */
class GeneratedCodeTest extends EachTargetTest {
  private static final CastContext CAST = CastContext.explicit(Language.CXX);

  @Override
  protected Stream<Casts> experimentsOn(Target target) {
    return Stream.of(new Casts(target));
  }

  static final class Casts extends Initializers {
    private record Operand(CType type, String text, Constant value) {}

    Casts(Target target) {
      super("generated", target, Language.CXX, 40);
    }

    @Override
    void addCases() {
      prelude.append("template <class T> inline const T &id(const T &x) { return x; } ");
      addSaturation();
      addVectors();
      addBitCasts();
      if (target.abi() != Target.Abi.MICROSOFT) {
        addClasses();
      }
    }

    private void addSaturation() {
      List<CType> sources =
          new ArrayList<>(
              SampleTypes.integers(target, Language.CXX).stream()
                  .filter(type -> !type.isSigned())
                  .toList());
      SampleTypes.fixedPoints(target).stream()
          .filter(type -> !type.isSigned())
          .forEach(sources::add);
      for (CType from : sources) {
        String text = from instanceof CFixedPoint ? viewAs(from, "-1ll") : "(" + from + ") -1";
        Operand largest = new Operand(from, text, context.allOnes(from.irType()));
        SampleTypes.fixedPoints(target).stream()
            .filter(CFixedPoint::isSaturating)
            .forEach(to -> addCast(largest, to));
      }
    }

    private void addVectors() {
      List<CType> elements =
          List.of(
              target.integer(CInteger.Kind.SIGNED_CHAR),
              target.integer(CInteger.Kind.UNSIGNED_SHORT),
              target.intType(),
              target.integer(CInteger.Kind.UNSIGNED_LONG_LONG),
              target.floatType(),
              target.doubleType());
      for (CType from : elements) {
        for (CType to : elements) {
          // No negative float may reach an unsigned type.
          int last =
              from instanceof CFloat && to instanceof CInteger integer && !integer.isSigned()
                  ? 9
                  : -3;
          Operand lanes = lanes(from.vector(4), from, 1, 100, 7, last);
          CastStep perLane =
              new CastStep(ArithmeticRules.betweenReals(from, to), from.vector(4), to.vector(4));
          add(
              perLane.to(),
              "__builtin_convertvector(id(" + lanes.text + "), " + perLane.to() + ")",
              () -> lowering.lower(lanes.value, perLane));
          addCast(number(from, last), to.extVector(4));
          addCast(lanes, to.vector((int) Math.max(1, 4 * from.size() / to.size())));
          // The optimizer stores no vector into the array that a matrix is in memory.
          add(
              to.vector(4),
              viewAs(
                  to.vector(4),
                  "(" + to.matrix(2, 2) + ") " + viewAs(from.matrix(2, 2), lanes.text)),
              () -> lowering.convert(lanes.value, from.matrix(2, 2), to.matrix(2, 2), CAST));
        }
        addCast(new Operand(target.boolType(), "true", context.bool(true)), from.extVector(2));
      }
      CType pair = target.intType().vector(2);
      addCast(lanes(pair, target.intType(), 1, -2), elements.get(3));
      addCast(number(elements.get(3), -2), pair);
    }

    private void addBitCasts() {
      prelude.append("struct P { short a; signed char b[2]; float c; }; ");
      CType small = target.integer(CInteger.Kind.SHORT);
      CType tiny = target.integer(CInteger.Kind.SIGNED_CHAR);
      CRecord record =
          target
              .declareStruct("P", Language.CXX)
              .body()
              .field("a", small)
              .field("b", tiny.array(2))
              .field("c", target.floatType())
              .define();
      Constant fields =
          context.struct(
              number(small, -2).value,
              context.bytes(new byte[] {3, 4}),
              number(target.floatType(), 5).value);
      List<Operand> operands =
          List.of(
              new Operand(record, "P{-2, {3, 4}, 5}", fields),
              number(target.doubleType(), -1234567),
              number(target.integer(CInteger.Kind.LONG_LONG), 0x12345678),
              lanes(small.vector(4), small, 1, -2, 3, 4));
      List<CType> goals =
          List.of(
              target.doubleType(),
              target.integer(CInteger.Kind.LONG_LONG),
              tiny.vector(8),
              target.intType().complex());
      for (Operand operand : operands) {
        for (CType to : goals) {
          // The optimizer does not merge the stores of a record's fields, so its evaluator answers.
          String text = operand.type.equals(record) ? operand.text : "id(" + operand.text + ")";
          add(
              to,
              "__builtin_bit_cast(" + to + ", " + text + ")",
              () ->
                  lowering.convert(
                      operand.value, operand.type, to, CastContext.bitCast(Language.CXX)));
        }
      }
    }

    private void addClasses() {
      prelude
          .append(
              "struct A { long long a; }; struct B { char b; int m; void f() __asm__(\"method\"); virtual void v0(); virtual void v1(); }; ")
          .append(
              "struct V { virtual void w(); short s; }; struct C : A, V, B { int c; }; struct D : C { int d; }; extern D object; ");
      CType integer = target.intType();
      CRecord a = declare("A").field("a", target.integer(CInteger.Kind.LONG_LONG)).define();
      CRecord b =
          declare("B").polymorphic().field("b", target.charType()).field("m", integer).define();
      CRecord v =
          declare("V").polymorphic().field("s", target.integer(CInteger.Kind.SHORT)).define();
      CRecord c = declare("C").base(a).base(v).base(b).field("c", integer).define();
      CRecord d = declare("D").base(c).field("d", integer).define();
      Operand object =
          new Operand(d.pointer(), "&object", context.variable("object", d.memoryType()));
      for (CRecord base : List.of(a, b, v, c)) {
        addCast(addCast(object, base.pointer()), d.pointer());
        addCast(nullOf(d.pointer()), base.pointer());
        addCast(nullOf(base.pointer()), d.pointer());
      }

      CMemberPointer data = integer.memberPointer(b);
      CFunction signature = target.voidType().function();
      CMemberPointer method = signature.memberPointer(b);
      for (Operand member :
          List.of(
              nullOf(data),
              nullOf(method),
              new Operand(data, "&B::m", values.dataMemberPointer(b.field("m"))),
              new Operand(
                  method,
                  "&B::f",
                  values.memberFunctionPointer(
                      method, context.function("method", signature.irType()))),
              new Operand(method, "&B::v0", values.virtualMemberFunctionPointer(method, 0)),
              new Operand(method, "&B::v1", values.virtualMemberFunctionPointer(method, 1)))) {
        CType memberType = ((CMemberPointer) member.type).member();
        Operand derived = addCast(member, memberType.memberPointer(d));
        addCast(derived, member.type);
        addCast(derived, target.boolType());
        addCast(member, target.boolType());
        addCast(member, memberType.memberPointer(a));
      }
    }

    private static String viewAs(CType type, String operand) {
      return "*(" + type.pointer() + ") &id(" + operand + ")";
    }

    private RecordBuilder declare(String tag) {
      return target.declareStruct(tag, Language.CXX).body();
    }

    /** Adds a cast if C++ allows it, and returns its result. */
    private Operand addCast(Operand operand, CType to) {
      if (CAST.classify(operand.type, to) instanceof Conversion.Refused) {
        return operand;
      }
      Operand result =
          new Operand(
              to,
              "("
                  + to
                  + ") "
                  + (operand.type instanceof CFixedPoint
                      ? operand.text
                      : "id(" + operand.text + ")"),
              lowering.convert(operand.value, operand.type, to, CAST));
      add(to, result.text, result::value);
      return result;
    }

    private Operand nullOf(CType type) {
      return new Operand(type, "(" + type + ") nullptr", values.nullOf(type));
    }

    private Operand number(CType type, long n) {
      Constant value =
          type instanceof CInteger integer
              ? context.integer(ApInt.of(64, n).signExtendOrTruncate(integer.width()))
              : context.floating(((CFloat) type).irType(), (double) n);
      return new Operand(type, "(" + type + ") " + n, value);
    }

    private Operand lanes(CType vector, CType element, long... numbers) {
      List<Operand> lanes = LongStream.of(numbers).mapToObj(n -> number(element, n)).toList();
      return new Operand(
          vector,
          "(" + vector + ") {" + lanes.stream().map(Operand::text).collect(joining(", ")) + "}",
          context.aggregate(vector.irType(), lanes.stream().map(Operand::value).toList()));
    }
  }
}
