package org.constir.folding.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantKind;
import org.constir.ir.ConstantLiteral;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.Opcode;
import org.constir.ir.OtherOpcode;
import org.junit.jupiter.api.Test;

/** The tests of a node's kind rely on the order of the enum, and must agree with the hierarchy. */
class LiteralsTest {
  @Test
  void expressionsAreTheKindsThatHaveOpcodes() {
    Stream<Opcode> opcodes =
        Stream.concat(
            Stream.of(BinaryOpcode.ADD, CastOpcode.TRUNC, IntPredicate.EQ, Intrinsic.ABS),
            Stream.of(OtherOpcode.values()));
    assertThat(ConstantKind.values())
        .filteredOn(Literals::isExpression)
        .hasSameSizeAs(ConstantExpr.class.getPermittedSubclasses())
        .hasSameElementsAs(opcodes.map(Opcode::kind).toList());
  }

  @Test
  void literalsAreTheKindsOfConstantLiteral() {
    assertThat(ConstantKind.values())
        .filteredOn(Literals::isLiteral)
        .hasSameSizeAs(ConstantLiteral.class.getPermittedSubclasses())
        .extracting(ConstantKind::name)
        .containsExactlyInAnyOrder(
            "INTEGER",
            "FLOAT",
            "NULL_POINTER",
            "AGGREGATE_ZERO",
            "UNDEF",
            "POISON",
            "DATA",
            "SPLAT",
            "TOKEN_NONE");
  }
}
