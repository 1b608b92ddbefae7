package org.constir.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.testing.Refusals.assertRefused;
import static org.constir.type.IntegerType.I8;
import static org.constir.type.PointerType.PTR;
import static org.constir.type.SpecialType.VOID;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.constir.layout.DataLayout;
import org.constir.number.FloatFormat;
import org.junit.jupiter.api.Test;

class TypeTest {
  private static Map<String, Type> spellings() {
    Map<String, Type> types = new HashMap<>();
    types.put("i129", IntegerType.of(129));
    types.put("x86_fp80", FloatType.of(FloatFormat.X86_FP80));
    types.put("ptr", PointerType.of(0));
    types.put("ptr addrspace(129)", PointerType.of(129));
    types.put("[2 x i8]", ArrayType.of(I8, 2));
    types.put("[8589934592 x i8]", ArrayType.of(I8, 2L << 32));
    types.put("<2 x i8>", VectorType.of(I8, 2));
    types.put("<vscale x 2 x i8>", VectorType.scalable(I8, 2));
    types.put("{}", StructType.of());
    types.put("<{}>", StructType.packed(List.of()));
    types.put("{ i8, ptr }", StructType.of(I8, PTR));
    types.put("<{ i8, ptr }>", StructType.packed(List.of(I8, PTR)));
    types.put("%Aa", StructType.of(I8, PTR).named("Aa"));
    types.put("%BB", StructType.of(I8, PTR).named("BB"));
    types.put("%\"a::b\"", StructType.opaque("a::b"));
    types.put("i8 (ptr)", FunctionType.of(I8, List.of(PTR)));
    types.put("i8 (ptr, ...)", FunctionType.variadic(I8, List.of(PTR)));
    types.put("void (...)", FunctionType.variadic(VOID, List.of()));
    types.put(
        "target(\"t\", i8, 4294967295)", TargetExtensionType.of("t", List.of(I8), List.of(-1)));
    return types;
  }

  @Test
  void equalTypesAreOneObjectAndSpelledAsInLlvm() {
    Map<String, Type> again = spellings();
    spellings()
        .forEach((text, type) -> assertThat(type).isSameAs(again.get(text)).hasToString(text));
    assertThat(again.values()).doesNotHaveDuplicates();
  }

  @Test
  void aNamedStructIsItsNameAndItsBody() {
    StructType named = StructType.packed(List.of(I8)).named("T");
    assertThat(named).isNotSameAs(StructType.of(I8).named("T"));
    assertThat(named.body()).isSameAs(StructType.packed(List.of(I8)));
    assertThat(StructType.opaque("T")).isNotSameAs(StructType.of().named("T"));
  }

  @Test
  void sizednessAndScalabilityComeFromTheParts() {
    assertThat(ArrayType.of(StructType.of(I8, StructType.opaque("T")), 0).isSized()).isFalse();
    assertThat(ArrayType.of(StructType.of(VectorType.scalable(I8, 1)), 1).isScalable()).isTrue();
    assertThat(VectorType.scalable(I8, 2).withScalarType(PTR))
        .isSameAs(VectorType.scalable(PTR, 2));
    assertThat(I8.withScalarType(PTR)).isSameAs(PTR);
  }

  @Test
  void illFormedTypesAreRefused() {
    FunctionType function = FunctionType.of(VOID, List.of());
    assertRefused(() -> IntegerType.of(0), "integer width 0 is not from 1 to 8388608");
    assertRefused(() -> IntegerType.of(8388609), "integer width 8388609 is not from 1 to 8388608");
    assertRefused(
        () -> PointerType.of(1 << 24), "address space 16777216 is not from 0 to 16777215");
    assertRefused(() -> ArrayType.of(I8, -1), "array length -1 is negative");
    assertRefused(() -> ArrayType.of(VOID, 1), "an array cannot hold void");
    assertRefused(() -> VectorType.of(I8, 0), "a vector needs at least one lane, not 0");
    assertRefused(() -> VectorType.of(StructType.of(), 1), "a vector cannot hold {}");
    assertRefused(() -> StructType.of(function), "a struct cannot hold void ()");
    assertRefused(() -> StructType.opaque(""), "a struct's name cannot be empty");
    assertRefused(() -> FunctionType.of(function, List.of()), "a function cannot return void ()");
    assertRefused(() -> FunctionType.of(I8, List.of(VOID)), "a parameter cannot have type void");
  }

  @Test
  void nestingIsBoundedAndSharingCostsNothing() {
    Type deepest =
        Stream.<Type>iterate(I8, type -> StructType.of(type, type))
            .skip(Type.MAX_DEPTH - 1L)
            .findFirst()
            .orElseThrow();
    assertThat(deepest.toString()).hasSize(1003);
    assertRefused(deepest::toLlvm, "the type's text is longer than 16777216 characters");
    assertThat(DataLayout.DEFAULT.hasFixedSize(deepest)).isFalse();
    assertRefused(() -> ArrayType.of(deepest, 1), "types nest more than 256 deep");
  }
}
