package org.constir.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.constir.testing.Refusals.assertRefused;
import static org.constir.type.IntegerType.I16;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.IntegerType.I8;

import com.google.common.collect.Lists;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.constir.number.ApInt;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.junit.jupiter.api.Test;

class UniquingTest {
  private final Context context = new Context();
  private final List<Constant> nodes = EveryKind.in(context);

  @Test
  void everyFieldTellsNodesApartAndBuildingAgainAddsNothing() {
    assertThat(nodes.stream().map(Constant::kind)).contains(ConstantKind.values());
    assertThat(nodes).doesNotHaveDuplicates();
    assertThat(nodes.stream().map(Constant::toString)).doesNotHaveDuplicates();
    int size = context.size();
    assertThat(EveryKind.in(context)).isEqualTo(nodes);
    assertThat(context.size()).isEqualTo(size);
  }

  @Test
  void aKeyIsTheSameFromFieldsFromANodeAndFromNewOperands() {
    Constant x = context.placeholder("x", I32);
    Constant y = context.placeholder("y", I64);
    ConstantExprKeyType fromFields = ConstantExprKeyType.binary(BinaryOpcode.SHL, Flags.NUW, y, y);
    var other = (ConstantExpr) context.binary(BinaryOpcode.SHL, Flags.NUW, x, x);
    var node = (ConstantExpr) context.build(fromFields);
    assertThat(fromFields)
        .isEqualTo(ConstantExprKeyType.of(node))
        .isEqualTo(ConstantExprKeyType.withOperands(other, List.of(y, y)))
        .isNotEqualTo(ConstantExprKeyType.of(other));
    assertThat(node).isSameAs(context.binary(BinaryOpcode.SHL, Flags.NUW, y, y));
    assertRefused(() -> fromFields.withOperands(List.of(x, y)), "shl cannot take i32 and i64");
    assertRefused(() -> fromFields.withOperands(List.of(x)), node + " cannot have 1 operands");
    assertThatIllegalStateException().isThrownBy(() -> fromFields.withInRange(new InRange(0, 1)));
  }

  @Test
  void anOffsetIsTheGepOfItsNumber() {
    Constant base = context.variable("base", I8);
    for (int width : new int[] {16, 64, 128}) {
      for (Flags flags : List.of(Flags.NONE, Flags.INBOUNDS)) {
        for (long bytes : new long[] {0, 5, -5}) {
          ApInt number = ApInt.of(width, bytes);
          assertThat(context.offset(flags, base, number))
              .isSameAs(context.getElementPtr(I8, flags, base, context.integer(number)))
              .isSameAs(context.offset(flags, base, number));
        }
      }
    }
    assertRefused(
        () -> context.offset(Flags.NONE, context.zero(I8), ApInt.one(64)),
        "getelementptr cannot start from i8");
    assertRefused(
        () -> new Context().offset(Flags.NONE, base, ApInt.one(64)),
        "ptr @base belongs to another context");
  }

  @Test
  void aKeyHashesPrintsAndMatchesAsItsNodeAlone() {
    for (Constant node : nodes) {
      assertThat(context.withOperands(node, node.operands())).isSameAs(node);
      if (node instanceof ConstantExpr expression) {
        ConstantExprKeyType key = ConstantExprKeyType.of(expression);
        assertThat(key).hasSameHashCodeAs(node).hasToString(node.toString());
        assertThat(key.kind()).isEqualTo(node.kind());
        assertThat(nodes.stream().filter(key::matches)).containsExactly(node);
      }
    }
  }

  @Test
  void aCopyIsWhatBuildingInTheOtherContextGivesAndHashesAlike() {
    Context other = new Context();
    List<Constant> copies = Lists.reverse(Lists.reverse(nodes).stream().map(other::copy).toList());
    assertThat(copies).isEqualTo(EveryKind.in(other)).doesNotContainAnyElementsOf(nodes);
    assertThat(copies.stream().map(Constant::hashCode))
        .isEqualTo(nodes.stream().map(Constant::hashCode).toList());
    assertThat(copies.stream().map(context::copy)).isEqualTo(nodes);
  }

  @Test
  void everyOperandFromAnotherContextIsRefused() {
    Context other = new Context();
    for (Constant node : nodes) {
      for (int i = 0; i < node.operandCount(); i++) {
        List<Constant> operands = new ArrayList<>(node.operands());
        operands.set(i, other.copy(operands.get(i)));
        assertRefused(
            () -> context.withOperands(node, operands),
            node.operand(i) + " belongs to another context");
      }
    }
  }

  @Test
  void aForeignOperandIsRefusedEvenWhereItsTwinWouldHit() {
    Context other = new Context();
    Constant x = other.placeholder("x", I32);
    String message = "i32 %x belongs to another context";
    assertRefused(() -> context.add(x, context.integer(I32, 1)), message);
    assertRefused(() -> context.zext(x, I64), message);
    assertRefused(() -> context.getElementPtr(I16, context.variable("g", I8), x), message);
  }

  @Test
  void nodesWithOneHashStayApart() {
    Map<Integer, Constant> byHash = new HashMap<>();
    Constant x = context.placeholder("x", I64);
    Set<ConstantKind> collided = EnumSet.noneOf(ConstantKind.class);
    Random random = new Random(5);
    while (collided.size() < 2) {
      long value = random.nextLong();
      ConstantInt n = context.integer(I64, value);
      Constant sum = context.add(x, n);
      assertThat(n.lowBits() == value && sum.operand(1) == n).isTrue();
      for (Constant node : List.of(n, sum)) {
        Constant earlier = byHash.put(node.hashCode(), node);
        if (earlier != null && earlier.kind() == node.kind()) {
          collided.add(node.kind());
          assertThat(context.copy(new Context().copy(node))).isSameAs(node);
        }
      }
    }
  }

  @Test
  void theVisitorCallsTheCaseForTheClass() {
    @SuppressWarnings("unchecked") // Every method returns a string.
    ConstantVisitor<String> parameterClass =
        (ConstantVisitor<String>)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ConstantVisitor.class},
                (proxy, method, arguments) -> method.getParameterTypes()[0].getName());
    for (Constant node : nodes) {
      assertThat(node.accept(parameterClass)).isEqualTo(node.getClass().getName());
      assertThat(node.accept(Constant::kind)).isEqualTo(node.kind());
    }
  }

  @Test
  void aNodeKnowsWhetherItHasAPlaceholderAtAnyDepth() {
    Traversal<Boolean> search =
        Traversal.of((node, below) -> node instanceof Placeholder || below.contains(true));
    assertThat(nodes).allMatch(node -> node.hasPlaceholder() == search.apply(node));

    Constant one = context.integer(I8, 1);
    Constant with = context.placeholder("x", I8);
    Constant without = one;
    // Far enough for the height, which shares a field with the answer, to wrap.
    for (int i = 0; i < 70_000; i++) {
      with = context.add(one, with);
      without = context.add(without, without);
      assertThat(with.hasPlaceholder() && !without.hasPlaceholder()).isTrue();
    }
  }

  @Test
  void castsBetweenClassesOfNode() {
    Constant one = context.integer(I8, 1);
    assertThat(one.is(ConstantLiteral.class)).isTrue();
    assertThat(one.tryAs(ConstantInt.class)).containsSame(one.as(ConstantInt.class));
    assertThat(one.tryAs(ConstantExpr.class)).isEmpty();
    assertRefused(() -> one.as(ConstantFP.class), "i8 1 is not a ConstantFP");
  }

  @Test
  void anOperandIsCheckedEvenIfNoNodeIsMadeFromIt() {
    Context other = new Context();
    VectorType type = VectorType.scalable(I8, 1);
    Constant first =
        context.insertElement(context.poison(type), context.allOnes(I8), context.zero(I8));
    assertRefused(
        () -> context.shuffleVector(first, other.poison(type), 0),
        "<vscale x 1 x i8> poison belongs to another context");
    assertRefused(() -> context.zextOrTrunc(other.zero(I8), I8), "i8 0 belongs to another context");
    assertRefused(
        () -> context.sextOrTrunc(context.undef(first.type()), I8),
        "cannot sext <vscale x 1 x i8> to i8");
    Type empty = context.struct().type();
    assertRefused(() -> context.sextOrTrunc(context.struct(), empty), "cannot sext {} to {}");
    assertThat(context.sextOrTrunc(first, type)).isSameAs(first);
  }

  @Test
  void aCallWithoutArgumentsIsCopiedAsACall() {
    Context target = new Context();
    assertThat(target.copy(new Context().call(Intrinsic.VSCALE, I32)))
        .isSameAs(target.call(Intrinsic.VSCALE, I32));
  }
}
