package org.constir.folding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.constir.ir.BinaryOpcode.ADD;
import static org.constir.ir.BinaryOpcode.MUL;
import static org.constir.ir.BinaryOpcode.SHL;
import static org.constir.ir.BinaryOpcode.SUB;
import static org.constir.ir.BinaryOpcode.XOR;
import static org.constir.ir.Flags.NSW;
import static org.constir.ir.Flags.NUW;
import static org.constir.ir.IntPredicate.EQ;
import static org.constir.ir.IntPredicate.NE;
import static org.constir.ir.IntPredicate.SGT;
import static org.constir.ir.IntPredicate.SLT;
import static org.constir.ir.IntPredicate.ULT;
import static org.constir.ir.Intrinsic.CTLZ;
import static org.constir.type.IntegerType.I1;
import static org.constir.type.IntegerType.I32;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.Fact;
import org.constir.ir.FunctionBody;
import org.constir.ir.GlobalFunction;
import org.constir.ir.IntPredicate;
import org.constir.ir.Intrinsic;
import org.constir.ir.IrModule;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.text.LlvmReader;
import org.constir.type.ArrayType;
import org.constir.type.FloatType;
import org.constir.type.FunctionType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.Type;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The simplifying folder as its user sees it. The laws themselves are in {@code LawsTest}. */
class SimplifyingTest {
  private final Context context = new Context();
  private final Folder plain = Folder.of(context, DataLayout.X86_64_LINUX);
  private final Folder folder = plain.simplifying();
  private final Constant x = context.placeholder("x", I32);
  private final Constant y = context.placeholder("y", I32);

  private Constant number(long value) {
    return context.integer(I32, value);
  }

  @Test
  void leavesTheDefaultFolderAsItIs() {
    assertThat(folder.sub(x, x)).isSameAs(number(0));
    assertThat(plain.sub(x, x)).isSameAs(context.sub(x, x));
    assertThat(plain.assuming(x, IntRange.of(ApInt.one(32))).add(x, y)).isSameAs(context.add(x, y));
  }

  @Test
  void simplifiesWhatASubstitutionBrings() {
    assertThat(folder.substitute(context.sub(context.add(x, y), number(7)), Map.of(y, number(7))))
        .isSameAs(x);
  }

  @Test
  void spellsAlikeWhicheverNodeWasMadeFirst() {
    List<String> spellings = new ArrayList<>();
    for (List<Integer> order : List.of(List.of(3, 5, 7), List.of(7, 3, 5), List.of(5, 7, 3))) {
      Context own = new Context();
      Folder simplifier = Folder.of(own, DataLayout.DEFAULT).simplifying();
      Map<Integer, Constant> terms = new HashMap<>();
      order.forEach(
          n -> terms.put(n, own.udiv(own.placeholder("v" + n, I32), own.integer(I32, n))));
      Constant product = simplifier.mul(terms.get(5), terms.get(3));
      spellings.add(simplifier.compare(SLT, terms.get(7), product).toString());
      spellings.add(simplifier.compare(SGT, product, terms.get(7)).toString());
    }
    assertThat(Set.copyOf(spellings)).hasSize(1);
  }

  @Test
  void givesEachBranchItsOwnFacts() {
    Constant small = folder.compare(ULT, x, number(8));
    Constant high = context.lshr(x, number(3));
    Folder ifSmall = folder.assuming(new Fact.Holds(small));
    Folder otherwise = folder.assuming(new Fact.Holds(folder.not(small)));

    assertThat(ifSmall.fold(high)).isSameAs(number(0));
    assertThat(otherwise.isNonZero(high)).isTrue();
    assertThat(folder.fold(high)).isSameAs(high);
    assertThat(ifSmall.select(small, y, x)).isSameAs(y);
    assertThat(otherwise.select(small, y, x)).isSameAs(x);
  }

  @Test
  void usesAConditionOnAValueThatOnlyAFactRelatesToIt() {
    Constant z = context.placeholder("z", I32);
    Constant w = context.placeholder("w", I32);
    Constant first = folder.compare(IntPredicate.ULT, x, y);
    Constant second = folder.compare(IntPredicate.ULT, w, z);
    Folder chained =
        folder.assuming(
            new Fact.Holds(folder.compare(IntPredicate.ULT, w, x)),
            new Fact.Holds(folder.compare(IntPredicate.ULT, y, z)));
    assertThat(chained.and(first, second)).isSameAs(first);
    assertThat(folder.and(first, second).operands()).containsExactlyInAnyOrder(first, second);
  }

  @Test
  void findsAFactUnderTheSimplifiersSpelling() {
    Fact fact = new Fact.Range(context.mul(y, x), ApInt.of(32, 6), ApInt.of(32, 7));
    assertThat(plain.assuming(fact).simplifying().mul(x, y)).isSameAs(number(6));
  }

  @Test
  void doesNotCarryAFactToAValueThatIsMoreDefined() {
    Constant back = context.lshr(context.binary(SHL, NUW, x, number(28)), number(28));
    Folder knowing = folder.assuming(back, IntRange.unsigned(ApInt.zero(32), ApInt.of(32, 15)));
    assertThat(knowing.range(x).isFull()).isTrue();
  }

  @Test
  void freezesOnlyWhatIsDefined() {
    Folder knowing = folder.assuming(new Fact.Defined(x));
    assertThat(folder.freeze(x)).isEmpty();
    assertThat(knowing.freeze(context.add(x, number(1)))).contains(context.add(x, number(1)));
    assertThat(knowing.freeze(context.binary(ADD, NSW, x, number(1)))).isEmpty();
    assertThat(knowing.freeze(context.add(x, y))).isEmpty();
    // One bit of y decides this, and the others may be undef.
    assertThat(folder.assuming(new Fact.Holds(context.trunc(y, I1))).freeze(y)).isEmpty();
  }

  @Test
  void takesTwoFreezesOfOneValueAsTwoValues() {
    String text =
        "define i8 @f(i8 %x) {\n%a = freeze i8 %x\n%b = freeze i8 OPERAND\n%r = sub i8 %a, %b\nret i8 %r\n}";
    LlvmReader reader = new LlvmReader();
    assertThat(folder.foldBody(reader.readFunction(context, text.replace("OPERAND", "%x"))))
        .isEmpty();
    assertThat(folder.foldBody(reader.readFunction(context, text.replace("OPERAND", "%a"))))
        .contains(context.zero(IntegerType.I8));
  }

  @Test
  void tellsStackObjectsApartUnlessOneMayEndWhereTheOtherBegins() {
    Constant a = context.placeholder("a", PointerType.PTR);
    Constant b = context.placeholder("b", PointerType.PTR);
    Folder knowing = folder.assuming(new Fact.StackObject(a, 4), new Fact.StackObject(b, 4));
    assertThat(knowing.compare(EQ, knowing.offset(a, 3), b)).isSameAs(context.bool(false));
    assertThat(knowing.compare(EQ, a, context.variable("g", I32))).isSameAs(context.bool(false));
    assertThat(knowing.compare(EQ, knowing.offset(a, 4), b).hasPlaceholder()).isTrue();
  }

  @Test
  void refusesQuestionsOfTheWrongType() {
    assertThatIllegalArgumentException().isThrownBy(() -> folder.implies(x, y));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> folder.range(context.placeholder("f", FloatType.DOUBLE)))
        .withMessageContaining("double");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> folder.assuming(new Fact.Defined(new Context().placeholder("x", I32))));
  }

  @Test
  void keepsTheFactsOfOneFunctionFromAnother() {
    String test = "(i8 %s %%x) {\n%%r = icmp ult i8 %%x, 10\nret i1 %%r\n}\n";
    IrModule module =
        new LlvmReader()
            .readModule(
                "define i1 @f"
                    + test.formatted("range(i8 0, 10)")
                    + "define i1 @g"
                    + test.formatted(""));
    GlobalFunction g = module.function("g").orElseThrow();
    FunctionBody body = module.body(g).orElseThrow();
    Folder inF = Folder.of(module).simplifying().within(module.function("f").orElseThrow());

    assertThat(inF.fold(body.result())).isSameAs(module.context().bool(true));
    assertThat(inF.within(g).fold(body.result())).isSameAs(body.result());
    assertThat(inF.foldBody(body)).isEmpty();
    assertThat(inF.reduce(module).body(g)).contains(body);
  }

  @Test
  void keepsAValuesFirstFactsHoweverManyFollow() {
    Folder knowing = folder.assuming(new Fact.Defined(x));
    for (int n = 0; n < 100; n++) {
      knowing = knowing.assuming(new Fact.Holds(folder.compare(NE, x, number(2L * n))));
    }
    assertThat(knowing.freeze(x)).contains(x);
    assertThat(knowing.compare(EQ, x, number(198))).isSameAs(context.bool(false));
  }

  @Test
  void trustsFlagsForKnownBitsOnlyWhereItsOwnAnswersDo() {
    Constant sum = context.binary(ADD, NUW, x, number(Integer.MIN_VALUE));
    assertThat(plain.knownBits(sum).isNegative()).isFalse();
    assertThat(plain.strict().knownBits(sum).isNegative()).isTrue();
  }

  @Test
  void takesVscaleFromAFact() {
    Constant vscale = context.call(Intrinsic.VSCALE, I32);
    assertThat(folder.assuming(vscale, IntRange.of(ApInt.of(32, 2))).fold(vscale))
        .isSameAs(number(2));
  }

  @Test
  void doesNotTakeVscaleAsDefinedInATypeThatItMayOverflow() {
    Constant b = context.placeholder("b", I1);
    Constant mixed = context.xor(b, context.call(Intrinsic.VSCALE, I1));
    assertThat(folder.assuming(new Fact.Defined(b)).freeze(mixed)).isEmpty();
  }

  @Test
  void doesNotTakeANullAddressAsANullPointerIfThatHasMoreBits() {
    Folder wide = Folder.of(context, DataLayout.parse("p:64:64:64:32")).simplifying();
    Constant p = context.placeholder("p", PointerType.PTR);
    Constant isNull = wide.compare(EQ, p, context.zero(PointerType.PTR));
    Constant bits = wide.ptrToInt(p, IntegerType.I64);
    assertThat(wide.select(isNull, bits, context.zero(IntegerType.I64)).hasPlaceholder()).isTrue();
  }

  @Test
  void neverReplacesAnOperandThatMustBeALiteral() {
    Constant set = context.compare(EQ, context.bool(true), context.placeholder("b", I1));
    Constant count = folder.call(CTLZ, x, context.bool(true));
    assertThat(folder.select(set, count, y)).isSameAs(context.select(set, count, y));
  }

  @Test
  void boundsItsWorkOnADagWithManyPaths() {
    Constant a = x;
    Constant b = y;
    for (int i = 0; i < 200; i++) {
      Constant larger = folder.select(folder.compare(ULT, a, b), b, a);
      b = folder.xor(folder.mul(larger, a), folder.or(a, folder.lshr(b, larger)));
      a = larger;
    }
    assertThat(folder.sub(folder.add(a, b), a)).isSameAs(b);
    assertThat(folder.fold(b)).isSameAs(b);
  }

  @Test
  void foldsAnOffsetWithFlags() {
    Constant g = context.variable("g", I32);
    Constant second = folder.offset(NUW, g, ApInt.of(64, 2));
    assertThat(folder.offset(NUW, second, ApInt.of(8, 1)))
        .isSameAs(plain.fold(context.offset(NUW, g, ApInt.of(64, 3))));
  }

  @Test
  void usesAConditionDeepInAnArm() {
    Constant atMost22 = folder.add(folder.mul(x, number(3)), number(1));
    Constant choice = folder.select(folder.compare(ULT, x, number(8)), atMost22, number(0));
    assertThat(folder.and(folder.add(choice, number(1)), number(256))).isSameAs(number(0));
  }

  /** Each call has 500^4 paths to its placeholder. */
  @Test
  void boundsItsWorkOnCallsWithManyArguments() {
    Constant condition = folder.compare(EQ, nestedCalls("g", x), number(0));
    Constant arm = nestedCalls("h", y);
    assertThat(folder.select(condition, arm, y)).isSameAs(context.select(condition, arm, y));
    Constant narrow = folder.compare(EQ, x, number(0));
    assertThat(folder.select(narrow, arm, y)).isSameAs(context.select(narrow, arm, y));
  }

  /** Only the last index can make the address odd, and a search may stop before it. */
  @Test
  void concludesNothingFromTheFirstIndicesOfALongGep() {
    Constant base = context.placeholder("base", PointerType.PTR);
    Folder aligned = folder.assuming(new Fact.Aligned(base, 8));
    for (int count : List.of(2, 250)) {
      Type source = ArrayType.of(IntegerType.I8, 8);
      for (int i = 2; i < count; i++) {
        source = ArrayType.of(source, 1);
      }
      Constant[] indices = new Constant[count];
      Arrays.setAll(indices, i -> context.placeholder("i" + i, IntegerType.I64));
      Constant address = aligned.getElementPtr(source, base, indices);
      assertThat(aligned.trunc(aligned.ptrToInt(address, I32), I1).hasPlaceholder()).isTrue();
    }
  }

  private Constant nestedCalls(String name, Constant innermost) {
    int arity = 500;
    GlobalFunction callee =
        context.operation(name, FunctionType.of(I32, Collections.nCopies(arity, I32)));
    Constant call = innermost;
    for (int i = 0; i < 4; i++) {
      call = context.call(callee, Collections.nCopies(arity, call).toArray(Constant[]::new));
    }
    return call;
  }

  @Test
  @Tag("exhaustive")
  void boundsItsWorkOnAChainAMillionDeep() {
    List<BinaryOpcode> opcodes = List.of(ADD, XOR, MUL, SUB);
    Constant chain = x;
    for (int i = 0; i < 1_000_000; i++) {
      chain = context.binary(opcodes.get(i % 4), chain, i % 3 == 0 ? y : number(2 * i + 3));
    }
    assertThat(folder.fold(context.sub(context.add(chain, y), chain))).isSameAs(y);
  }
}
