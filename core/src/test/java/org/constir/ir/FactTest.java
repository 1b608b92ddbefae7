package org.constir.ir;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.constir.type.IntegerType.I8;
import static org.constir.type.PointerType.PTR;

import java.util.List;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.FunctionType;
import org.junit.jupiter.api.Test;

class FactTest {
  private static final ApInt ONE = ApInt.ofUnsigned(8, 1);
  private static final ApInt THREE = ApInt.ofUnsigned(8, 3);

  private final Context context = new Context();
  private final Placeholder x = context.placeholder("x", I8);
  private final Placeholder p = context.placeholder("p", PTR);

  @Test
  void argumentsMustSuitTheFact() {
    for (ThrowingCallable wrong :
        List.<ThrowingCallable>of(
            () -> new Fact.Range(x, ONE, ONE),
            () -> new Fact.Range(x, ONE, ApInt.ofUnsigned(9, 3)),
            () -> new Fact.Range(x, ONE, THREE).about(p),
            () -> new Fact.Bits(x, ONE, THREE),
            () -> new Fact.NonNull(x),
            () -> new Fact.Aligned(p, 3),
            () -> new Fact.FloatClasses(x, Set.of()),
            () -> new Fact.Holds(x),
            () -> new Fact.StackObject(p, 0))) {
      assertThatIllegalArgumentException().isThrownBy(wrong);
    }
  }

  @Test
  void factsLastAsLongAsTheBodyThatTheyDescribe() {
    GlobalFunction f =
        context.function("f", GlobalAttributes.definition(FunctionType.of(I8, List.of(I8))));
    FunctionBody body = new FunctionBody(List.of(x), List.of(), x);
    List<Fact> facts = List.of(new Fact.Range(x, ONE, THREE));
    IrModule.Builder builder = IrModule.builder(context, DataLayout.X86_64_LINUX);
    assertThatIllegalArgumentException().isThrownBy(() -> builder.facts(f, facts));

    IrModule module = builder.define(f, body).facts(f, facts).build();
    assertThat(module.toBuilder().define(f, body).build().facts(f)).isEqualTo(facts);
    FunctionBody other = new FunctionBody(List.of(x), List.of(), context.not(x));
    assertThat(module.toBuilder().define(f, other).build().facts(f)).isEmpty();
  }
}
