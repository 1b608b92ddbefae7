package org.constir.frontend.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CTypeTest {
  private static final Target X86 = Target.X86_64_LINUX;
  private static final CType INT = X86.intType();
  private static final CType CONST_CHAR = X86.charType().qualified(Qualifiers.CONST);

  @Test
  void isSpelledAsCDeclaresIt() {
    CType handler = X86.voidType().function(INT).pointer();
    assertThat(handler.function(INT, handler).declare("signal"))
        .isEqualTo("void (*signal(int, void (*)(int)))(int)");
    assertThat(CONST_CHAR.pointer().qualified(Qualifiers.CONST).array(2).declare("names"))
        .isEqualTo("const char *const names[2]");
    assertThat(INT.array(3).array(2).pointer()).hasToString("int (*)[2][3]");
    assertThat(INT.function(List.of(CONST_CHAR.unsizedArray()), true))
        .hasToString("int (const char *, ...)");
    assertThat(INT.rvalueReference().reference()).hasToString("int &");
  }

  @Test
  void anArraySharesItsElementsQualifiers() {
    CType array = X86.charType().array(2).array(3).qualified(Qualifiers.CONST);
    assertThat(array)
        .isEqualTo(CONST_CHAR.array(2).array(3))
        .hasSameHashCodeAs(CONST_CHAR.array(2).array(3));
    assertThat(array.unqualified()).isEqualTo(X86.charType().array(2).array(3));
  }

  @Test
  void aTypedefsAlignmentDoesNotMakeANewType() {
    CType aligned = INT.aligned(16).qualified(Qualifiers.CONST).unqualified();
    assertThat(aligned).isEqualTo(INT);
    assertThat(aligned.alignment()).isEqualTo(16);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> aligned.array(2))
        .withMessageContaining("not a multiple of its alignment");
  }

  @Test
  void compatibleTypesHaveAComposite() {
    CType open = INT.unsizedArray().pointer();
    CType three = INT.array(3).pointer();
    assertThat(open.function(three).composite(three.function(open)))
        .contains(three.function(three));
    assertThat(three.isCompatibleWith(INT.array(4).pointer())).isFalse();
    assertThat(CONST_CHAR.isCompatibleWith(X86.charType())).isFalse();
    assertThat(X86.charType().isCompatibleWith(X86.integer(CInteger.Kind.SIGNED_CHAR))).isFalse();
    assertThat(X86.declareEnum("e", X86.intType()).isCompatibleWith(INT)).isTrue();
    assertThat(X86.declareStruct("s").isCompatibleWith(X86.declareStruct("s"))).isFalse();
  }

  @Test
  void aRecordIsDeclaredFirstAndDefinedOnce() {
    CRecord node = X86.declareStruct("node");
    CType constant = node.qualified(Qualifiers.CONST);
    assertThatIllegalArgumentException()
        .isThrownBy(node::size)
        .withMessage("type 'struct node' is incomplete");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> node.body().field("self", node))
        .withMessageContaining("incomplete");
    node.body().field("next", constant.pointer()).field("value", INT).define();
    assertThat(constant.size()).isEqualTo(16);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> node.body().define())
        .withMessage("redefinition of 'struct node'");
  }

  @Test
  void anonymousMembersLendTheirNames() {
    CRecord inner = X86.declareUnion("").body().field("i", INT).define();
    CRecord outer = X86.declareStruct("s").body().field("c", CONST_CHAR).field("", inner).define();
    assertThat(outer.fieldPath("i")).containsExactly(outer.fields().get(1), inner.field("i"));
    assertThat(outer.fieldPath("missing")).isEmpty();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> X86.declareStruct("t").body().field("i", INT).field("", inner).define())
        .withMessage("duplicate member 'i' in 'struct t'");
  }

  /**
   * Clang gives {@code struct { int a : 3, b : 9; } = {0, -1}} the bytes f8 0f, and on s390x 1f f0.
   */
  @Test
  void aBitFieldsShiftFollowsTheByteOrder() {
    Map.of(X86, 3, Target.S390X_LINUX, 4)
        .forEach(
            (target, shift) -> {
              CField b =
                  target
                      .declareStruct("s")
                      .body()
                      .bitField("a", target.intType(), 3)
                      .bitField("b", target.intType(), 9)
                      .define()
                      .field("b");
              assertThat(List.of(b.offset(), b.size(), (long) b.shift()))
                  .containsExactly(0L, 2L, (long) shift);
            });
  }

  @Test
  void anEnumsRangeIsThatOfTheSmallestBitField() {
    CEnum signed = X86.declareEnum("e").define(List.of(enumerator(-1), enumerator(5)));
    assertThat(IntStream.rangeClosed(-20, 20).filter(n -> signed.isInRange(BigInteger.valueOf(n))))
        .isEqualTo(IntStream.range(-8, 8).boxed().toList());
    assertThatIllegalArgumentException()
        .isThrownBy(() -> X86.declareEnum("f", X86.charType()).define(List.of(enumerator(128))))
        .withMessageContaining("does not fit 'char'");
  }

  @Test
  void microsoftsEnumeratorsWrapToInt() {
    CEnum flags =
        Target.X86_64_WINDOWS
            .declareEnum("e")
            .define(List.of(enumerator(1L << 31), enumerator((1L << 40) + 3)));
    assertThat(flags.enumerators().stream().map(each -> each.value().longValueExact()))
        .containsExactly(-2147483648L, 3L);
  }

  @Test
  void microsoftsAbiRefusesBasesAndMemberPointersByName() {
    Target windows = Target.X86_64_WINDOWS;
    CRecord base = windows.declareStruct("B", Language.CXX).body().define();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> windows.declareStruct("D", Language.CXX).body().base(base))
        .withMessage(
            "base classes are not supported in the Microsoft C++ ABI of x86_64-pc-windows-msvc");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> windows.intType().memberPointer(base))
        .withMessageStartingWith("member pointers are not supported");
  }

  @Test
  void absurdTypesAreRefusedQuickly() {
    assertThat(X86.charType().array(1L << 40).size()).isEqualTo(1L << 40);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> INT.array(Long.MAX_VALUE))
        .withMessageContaining("too large");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Target.I386_LINUX.intType().array(1L << 30))
        .withMessageContaining("too large");
    assertGrowthIsRefused(CType::pointer, "nested");
    assertGrowthIsRefused(
        type -> X86.declareStruct("s").body().field("a", type).define(), "nested");
    assertGrowthIsRefused(
        type -> X86.declareStruct("s").body().field("a", type).field("b", type).define(),
        "too large");
    assertGrowthIsRefused(type -> INT.function(type, type).pointer(), "made of more than");
  }

  private static void assertGrowthIsRefused(UnaryOperator<CType> grow, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Stream.iterate(INT, grow).limit(100_000).toList())
        .withMessageContaining(reason);
  }

  private static CEnum.Enumerator enumerator(long value) {
    return new CEnum.Enumerator("E" + value, BigInteger.valueOf(value));
  }
}
