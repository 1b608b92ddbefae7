package org.constir.frontend.cast;

import java.util.ArrayList;
import java.util.List;
import org.constir.folding.Folder;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Qualifiers;
import org.constir.frontend.type.Target;
import org.constir.ir.Constant;
import org.constir.ir.IrModule;
import org.constir.text.LlvmReader;
import org.constir.type.PointerType;

/**
 * An example of each cast kind on x86-64, with its result worked out from the ABI and the language.
 */
final class KindExamples {
  record Example(Folder folder, CastStep step, Constant operand, Constant expected) {
    @Override
    public String toString() {
      return step.toString();
    }
  }

  /** A memory in which every bit is set. */
  static final CastLowering.Memory MEMORY = (address, type) -> address.context().allOnes(type);

  private static final Target TARGET = Target.X86_64_LINUX;

  private final List<Example> examples = new ArrayList<>();
  private final IrModule module =
      new LlvmReader()
          .withLayout(TARGET.layout())
          .readModule("@g = global [64 x i8] zeroinitializer");
  private final Folder folder = Folder.of(module.context(), TARGET.layout());
  private final CType bool = TARGET.boolType();
  private final CType small = TARGET.charType();
  private final CType integer = TARGET.intType();
  private final CType real = TARGET.floatType();
  private final CType pointer = integer.pointer();

  private KindExamples() {}

  static List<Example> all() {
    KindExamples all = new KindExamples();
    all.addUnchanged();
    all.addNumbers();
    all.addPointers();
    all.addClasses();
    all.addAggregates();
    return all.examples;
  }

  private void addUnchanged() {
    for (CastKind kind :
        List.of(
            CastKind.NO_OP, CastKind.USER_DEFINED_CONVERSION, CastKind.CONSTRUCTOR_CONVERSION)) {
      add(kind, integer, integer, "i32 7", "i32 7");
    }
    for (CastKind kind :
        List.of(
            CastKind.BIT_CAST,
            CastKind.C_POINTER_TO_OBJC_POINTER_CAST,
            CastKind.BLOCK_POINTER_TO_OBJC_POINTER_CAST,
            CastKind.ANY_POINTER_TO_BLOCK_POINTER_CAST)) {
      add(kind, pointer, real.pointer(), "ptr @g", "ptr @g");
    }
    add(CastKind.LVALUE_BIT_CAST, integer.reference(), real.reference(), "ptr @g", "ptr @g");
    add(
        CastKind.OBJC_OBJECT_LVALUE_CAST,
        integer.reference(),
        real.reference(),
        "ptr @g",
        "ptr @g");
    add(CastKind.ATOMIC_TO_NON_ATOMIC, bool.atomic(), bool, "i1 true", "i1 true");
    add(CastKind.NON_ATOMIC_TO_ATOMIC, bool, bool.atomic(), "i1 true", "i1 true");
    add(CastKind.ARRAY_TO_POINTER_DECAY, integer.array(3), pointer, "ptr @g", "ptr @g");
    add(
        CastKind.FUNCTION_TO_POINTER_DECAY,
        integer.function(),
        integer.function().pointer(),
        "ptr @g",
        "ptr @g");
    add(
        CastKind.HLSL_ARRAY_RVALUE,
        integer.array(1),
        integer.array(1),
        "[1 x i32] [i32 1]",
        "[1 x i32] [i32 1]");
    add(CastKind.TO_VOID, integer, TARGET.voidType(), "i32 7", "{} zeroinitializer");
  }

  private void addNumbers() {
    add(CastKind.INTEGRAL_CAST, small, TARGET.sizeType(), "i8 -2", "i64 -2");
    add(CastKind.INTEGRAL_CAST, bool, integer, "i1 true", "i32 1");
    add(CastKind.INTEGRAL_TO_BOOLEAN, integer, bool, "i32 256", "i1 true");
    add(CastKind.BOOLEAN_TO_SIGNED_INTEGRAL, bool, integer, "i1 true", "i32 -1");
    add(
        CastKind.INTEGRAL_TO_FLOATING,
        TARGET.intType().toUnsigned(),
        real,
        "i32 -1",
        "float 4294967296.0");
    add(CastKind.FLOATING_TO_INTEGRAL, real, integer, "float -1.75", "i32 -1");
    add(CastKind.FLOATING_TO_INTEGRAL, real, small, "float 128.0", "i8 poison");
    add(CastKind.FLOATING_TO_BOOLEAN, real, bool, "float 0x7FF8000000000000", "i1 true");
    add(CastKind.FLOATING_TO_BOOLEAN, real, bool, "float -0.0", "i1 false");
    add(CastKind.FLOATING_CAST, real, TARGET.doubleType(), "float 0.5", "double 0.5");

    CFixedPoint accum = TARGET.fixedPoint(CFixedPoint.Kind.ACCUM);
    CFixedPoint fract = TARGET.fixedPoint(CFixedPoint.Kind.SHORT_FRACT);
    add(CastKind.FIXED_POINT_CAST, accum, fract, "i32 -1", "i8 -1");
    add(CastKind.INTEGRAL_TO_FIXED_POINT, integer, fract.toSaturating(), "i32 1", "i8 127");
    add(CastKind.FIXED_POINT_TO_INTEGRAL, accum, integer, "i32 -49152", "i32 -1");
    add(CastKind.FIXED_POINT_TO_BOOLEAN, accum, bool, "i32 1", "i1 true");
    add(CastKind.FIXED_POINT_TO_FLOATING, fract, real, "i8 -32", "float -0.25");
    add(CastKind.FLOATING_TO_FIXED_POINT, real, fract.toSaturating(), "float -3.0", "i8 -128");

    String integers = "{ i32, i32 } { i32 0, i32 258 }";
    String reals = "{ float, float } { float 0.0, float 258.0 }";
    add(
        CastKind.INTEGRAL_REAL_TO_COMPLEX,
        integer,
        integer.complex(),
        "i32 3",
        "{ i32, i32 } { i32 3, i32 0 }");
    add(
        CastKind.FLOATING_REAL_TO_COMPLEX,
        real,
        real.complex(),
        "float 3.0",
        "{ float, float } { float 3.0, float 0.0 }");
    add(CastKind.INTEGRAL_COMPLEX_TO_REAL, integer.complex(), integer, integers, "i32 0");
    add(CastKind.FLOATING_COMPLEX_TO_REAL, real.complex(), real, reals, "float 0.0");
    add(CastKind.INTEGRAL_COMPLEX_TO_BOOLEAN, integer.complex(), bool, integers, "i1 true");
    add(CastKind.FLOATING_COMPLEX_TO_BOOLEAN, real.complex(), bool, reals, "i1 true");
    add(
        CastKind.INTEGRAL_COMPLEX_CAST,
        integer.complex(),
        small.complex(),
        integers,
        "{ i8, i8 } { i8 0, i8 2 }");
    add(
        CastKind.FLOATING_COMPLEX_CAST,
        real.complex(),
        TARGET.doubleType().complex(),
        reals,
        "{ double, double } { double 0.0, double 258.0 }");
    add(
        CastKind.INTEGRAL_COMPLEX_TO_FLOATING_COMPLEX,
        integer.complex(),
        real.complex(),
        integers,
        reals);
    add(
        CastKind.FLOATING_COMPLEX_TO_INTEGRAL_COMPLEX,
        real.complex(),
        integer.complex(),
        reals,
        integers);
  }

  private void addPointers() {
    add(CastKind.NULL_TO_POINTER, integer, pointer, "i32 0", "ptr null");
    add(CastKind.INTEGRAL_TO_POINTER, integer, pointer, "i32 -1", "ptr inttoptr (i64 -1 to ptr)");
    add(
        CastKind.INTEGRAL_TO_POINTER,
        TARGET.intType().toUnsigned(),
        pointer,
        "i32 -1",
        "ptr inttoptr (i64 4294967295 to ptr)");
    add(
        CastKind.POINTER_TO_INTEGRAL,
        pointer,
        TARGET.longType(),
        "ptr @g",
        "i64 ptrtoint (ptr @g to i64)");
    add(CastKind.POINTER_TO_BOOLEAN, pointer, bool, "ptr @g", "i1 true");
    add(
        CastKind.ADDRESS_SPACE_CONVERSION,
        pointer,
        integer.qualified(Qualifiers.inAddressSpace(1)).pointer(),
        "ptr @g",
        "ptr addrspace(1) addrspacecast (ptr @g to ptr addrspace(1))");
    add(
        CastKind.LVALUE_TO_RVALUE,
        TARGET.bitInt(17).reference(),
        TARGET.bitInt(17),
        "ptr @g",
        "i17 -1");
    add(CastKind.LVALUE_TO_RVALUE_BIT_CAST, real.reference(), integer, "ptr @g", "i32 -1");
    add(CastKind.LVALUE_TO_RVALUE_BIT_CAST, TARGET.bitInt(17), integer, "i17 -2", "i32 -2");
    add(
        CastKind.ZERO_TO_OCL_OPAQUE_TYPE,
        integer,
        TARGET.opaque("event_t", PointerType.PTR),
        "i32 0",
        "ptr null");
  }

  private void addClasses() {
    CRecord first = TARGET.declareStruct("First", Language.CXX).body().field("a", integer).define();
    CRecord base = TARGET.declareStruct("Base", Language.CXX).body().field("b", integer).define();
    CRecord derived =
        TARGET.declareStruct("Derived", Language.CXX).body().base(first).base(base).define();
    String inside = "ptr getelementptr inbounds nuw (i8, ptr @g, i64 4)";
    add(CastKind.DERIVED_TO_BASE, derived.pointer(), base.pointer(), "ptr @g", inside);
    add(CastKind.DERIVED_TO_BASE, derived.pointer(), base.pointer(), "ptr null", "ptr null");
    add(
        CastKind.DERIVED_TO_BASE,
        derived,
        base,
        "{ i32, i32 } { i32 1, i32 2 }",
        "{ i32 } { i32 2 }");
    add(CastKind.UNCHECKED_DERIVED_TO_BASE, derived.pointer(), base.pointer(), "ptr @g", inside);
    add(CastKind.BASE_TO_DERIVED, base.reference(), derived.reference(), inside, "ptr @g");
    add(CastKind.BASE_TO_DERIVED, base.pointer(), derived.pointer(), "ptr null", "ptr null");

    CType method = integer.function();
    add(
        CastKind.NULL_TO_MEMBER_POINTER,
        TARGET.nullptrType(),
        integer.memberPointer(base),
        "ptr null",
        "i64 -1");
    add(
        CastKind.BASE_TO_DERIVED_MEMBER_POINTER,
        integer.memberPointer(base),
        integer.memberPointer(derived),
        "i64 -1",
        "i64 -1");
    add(
        CastKind.BASE_TO_DERIVED_MEMBER_POINTER,
        method.memberPointer(base),
        method.memberPointer(derived),
        "{ i64, i64 } zeroinitializer",
        "{ i64, i64 } { i64 0, i64 4 }");
    add(
        CastKind.DERIVED_TO_BASE_MEMBER_POINTER,
        integer.memberPointer(derived),
        integer.memberPointer(base),
        "i64 4",
        "i64 0");
    add(
        CastKind.REINTERPRET_MEMBER_POINTER,
        integer.memberPointer(base),
        real.memberPointer(first),
        "i64 4",
        "i64 4");
    add(CastKind.MEMBER_POINTER_TO_BOOLEAN, integer.memberPointer(base), bool, "i64 0", "i1 true");
  }

  private void addAggregates() {
    CRecord union =
        TARGET
            .declareUnion("u")
            .body()
            .field("i", integer)
            .field("b", bool)
            .bitField("c", small, 3)
            .define();
    add(
        CastKind.TO_UNION,
        bool,
        union,
        "i1 true",
        "<{ i8, [3 x i8] }> <{ i8 1, [3 x i8] zeroinitializer }>");
    add(CastKind.TO_UNION, integer, union, "i32 9", "{ i32 } { i32 9 }");
    add(CastKind.TO_UNION, small, union, "i8 -1", "{ i32 } { i32 7 }");

    String four = "<4 x i32> <i32 1, i32 2, i32 3, i32 -4>";
    add(CastKind.VECTOR_SPLAT, integer, integer.extVector(2), "i32 5", "<2 x i32> <i32 5, i32 5>");
    add(
        CastKind.BIT_CAST,
        small.vector(2),
        TARGET.integer(CInteger.Kind.SHORT),
        "<2 x i8> <i8 1, i8 2>",
        "i16 513");
    add(
        CastKind.INTEGRAL_CAST,
        integer.vector(4),
        small.vector(4),
        four,
        "<4 x i8> <i8 1, i8 2, i8 3, i8 -4>");
    add(
        CastKind.MATRIX_CAST,
        integer.matrix(2, 2),
        real.matrix(2, 2),
        four,
        "<4 x float> <float 1.0, float 2.0, float 3.0, float -4.0>");
    add(
        CastKind.HLSL_VECTOR_TRUNCATION,
        integer.extVector(4),
        integer.extVector(2),
        four,
        "<2 x i32> <i32 1, i32 2>");
    add(CastKind.HLSL_VECTOR_TRUNCATION, integer.extVector(4), integer, four, "i32 1");
    add(
        CastKind.HLSL_MATRIX_TRUNCATION,
        integer.matrix(2, 2),
        integer.matrix(1, 2),
        four,
        "<2 x i32> <i32 1, i32 3>");

    add(
        CastKind.HLSL_ELEMENTWISE_CAST,
        integer.extVector(4),
        integer.matrix(2, 2),
        four,
        "<4 x i32> <i32 1, i32 3, i32 2, i32 -4>");

    CRecord mixed =
        TARGET
            .declareStruct("mixed")
            .body()
            .field("f", real)
            .bitField("x", integer, 4)
            .bitField("y", integer, 4)
            .define();
    String fields = "{ float, [1 x i8] } { float 1.0, [1 x i8] c\"\\32\" }";
    add(CastKind.HLSL_ELEMENTWISE_CAST, integer.extVector(4), mixed, four, fields);
    add(
        CastKind.HLSL_ELEMENTWISE_CAST,
        mixed,
        integer.array(3),
        fields,
        "[3 x i32] [i32 1, i32 2, i32 3]");
    add(
        CastKind.HLSL_AGGREGATE_SPLAT_CAST,
        integer,
        mixed,
        "i32 -1",
        "{ float, [1 x i8] } { float -1.0, [1 x i8] c\"\\FF\" }");
  }

  private void add(CastKind kind, CType from, CType to, String operand, String expected) {
    LlvmReader reader = new LlvmReader();
    examples.add(
        new Example(
            folder,
            new CastStep(kind, from, to),
            reader.readConstant(module, operand),
            reader.readConstant(module, expected)));
  }
}
