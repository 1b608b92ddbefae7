package org.constir.folding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.constir.testing.Chains.DEPTH;
import static org.constir.type.FloatType.DOUBLE;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;
import static org.constir.type.IntegerType.I8;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.Context;
import org.constir.ir.Flags;
import org.constir.ir.IrModule;
import org.constir.layout.DataLayout;
import org.constir.type.ArrayType;
import org.constir.type.FunctionType;
import org.constir.type.PointerType;
import org.constir.type.VectorType;
import org.junit.jupiter.api.Test;

class FolderTest {
  private final Context context = new Context();
  private final Folder folder = Folder.of(context, DataLayout.X86_64_LINUX);
  private final Constant one = context.integer(I32, 1);
  private final Constant x = context.placeholder("x", I32);

  @Test
  void internsOnlyTheResult() {
    Constant two = context.integer(I32, 2);
    int before = context.size();
    assertThat(folder.add(one, two)).isSameAs(context.integer(I32, 3));
    assertThat(context.size()).isEqualTo(before + 1);
  }

  @Test
  void internsNoLaneOfAPackedResult() {
    Constant lanes = context.data(VectorType.of(I32, 4), 11, 22, 33, 44);
    int before = context.size();
    Constant product = folder.mul(lanes, lanes);
    Constant mixed = folder.shuffleVector(product, lanes, 0, 7);
    Constant real = folder.siToFp(mixed, VectorType.of(DOUBLE, 2));
    assertThat(context.size()).isEqualTo(before + 3);
    assertThat(real).hasToString("<2 x double> <double 1.210000e+02, double 4.400000e+01>");
  }

  @Test
  void checksOperandsAsTheContextDoes() {
    Constant foreign = new Context().integer(I32, 1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> folder.add(one, foreign))
        .withMessageContaining("another context");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> folder.fold(foreign))
        .withMessageContaining("another context");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> folder.add(one, context.zero(I64)))
        .withMessage("add cannot take i32 and i64");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> folder.fadd(one, one))
        .withMessageContaining("fadd");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> folder.add(context.zero(DOUBLE), context.zero(DOUBLE)))
        .withMessageContaining("double");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> folder.binary(BinaryOpcode.AND, Flags.NSW, one, one))
        .withMessage("and cannot be nsw");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> folder.ptrToAddr(context.zero(PointerType.PTR), I32))
        .withMessage("ptrtoaddr must give i64, not i32");
  }

  @Test
  void runTimeValuesKeepTheirFlagsAndTheirVectors() {
    assertThat(folder.binary(BinaryOpcode.ADD, Flags.NSW, one, x))
        .hasToString("i32 add nsw (i32 %x, i32 1)");
    VectorType type = VectorType.of(I32, 2);
    assertThat(folder.mul(context.placeholder("v", type), context.data(type, 2, 3)))
        .hasToString("<2 x i32> mul (<2 x i32> %v, <2 x i32> <i32 2, i32 3>)");
  }

  @Test
  void membersAreFoldedUnlessTheirSpellingIsKept() {
    Example example = Example.of("@g = global [4 x i32] zeroinitializer");
    Constant raw =
        example.read("{ ptr, i8 } { ptr getelementptr (i32, ptr @g, i64 1), i8 add (i8 1, i8 2) }");
    assertThat(example.folder().fold(raw))
        .hasToString("{ ptr, i8 } { ptr getelementptr inbounds nuw (i8, ptr @g, i64 4), i8 3 }");
    assertThat(example.folder().keepingMemberSpelling().fold(raw))
        .hasToString("{ ptr, i8 } { ptr getelementptr (i32, ptr @g, i64 1), i8 3 }");
  }

  @Test
  void foldsEveryDefinitionOfAModule() {
    Example example =
        Example.of(
            """
            @self = global ptr getelementptr (i16, ptr @self, i64 2)
            @again = alias i8, ptr getelementptr (i8, ptr @self, i64 0)
            """);
    IrModule folded = example.folder().fold(example.module());
    assertThat(folded.definition(example.global("self")).orElseThrow())
        .hasToString("ptr getelementptr inbounds nuw (i8, ptr @self, i64 4)");
    assertThat(folded.definition(example.global("again"))).containsSame(example.global("self"));
  }

  @Test
  void mergingGepsCarriesTheInrangeAlong() {
    Example example = Example.of("@vtable = constant [6 x ptr] zeroinitializer");
    assertThat(
            example.fold(
                "getelementptr i8, ptr getelementptr inrange(-16, 32) (ptr, ptr @vtable, i64 2),"
                    + " i64 8"))
        .isEqualTo("ptr getelementptr inbounds nuw inrange(-24, 24) (i8, ptr @vtable, i64 24)");
  }

  @Test
  void substitutionIsSimultaneousAndChecksTypes() {
    Constant y = context.placeholder("y", I32);
    assertThat(folder.substitute(context.sub(x, y), Map.of(x, y, y, x)))
        .isSameAs(context.sub(y, x));
    Constant square = context.mul(x, x);
    assertThat(folder.substitute(context.add(square, one), Map.of(square, context.add(one, one))))
        .isSameAs(context.integer(I32, 3));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> folder.substitute(x, Map.of(x, context.zero(I8))))
        .withMessage("cannot replace i32 %x with i8 0");
  }

  @Test
  void aModuleRefusesAPlaceholderThatAFunctionCouldCapture() {
    Example example = Example.of("@g = global i8 0");
    Map<Constant, Constant> open = Map.of(example.global("g"), example.read("ptr %p"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> example.folder().substitute(example.module(), open))
        .withMessage("a function could capture a placeholder of ptr %p");
  }

  @Test
  void aMemberIsFoldedAndReportedWhenTakenOutOfALargeAggregate() {
    Example example = Example.of("");
    Constant extraction =
        example.read(
            "extractvalue [17 x <1 x i16>] insertvalue ([17 x <1 x i16>] poison,"
                + " <1 x i16> <i16 ptrtoint (ptr inttoptr (i64 7 to ptr) to i16)>, 2), 2");
    List<FoldStep> steps = new ArrayList<>();
    assertThat(example.folder().keepingMemberSpelling().explaining(steps::add).fold(extraction))
        .hasToString("<1 x i16> splat (i16 7)");
    assertThat(steps).anyMatch(step -> step.operation().contains("extractvalue"));
  }

  @Test
  void bindingReachesThroughAliasesStubsAndVectors() {
    Example example =
        Example.of(
            """
            @g = global [4 x i32] zeroinitializer
            @inner = alias i32, ptr getelementptr (i32, ptr @g, i64 1)
            @outer = alias i32, ptr getelementptr (i32, ptr @inner, i64 1)
            declare void @f()
            """);
    var addresses = Map.of(example.global("g"), 0x1000L, example.global("f"), 0x2000L);
    List<Constant> bound =
        List.of(
                "ptrtoint ptr @outer to i64",
                "ptrtoint ptr dso_local_equivalent @f to i32",
                "getelementptr i32, ptr @g, <2 x i64> <i64 1, i64 2>")
            .stream()
            .map(text -> example.folder().bindAddresses(example.read(text), addresses))
            .toList();
    assertThat(bound)
        .map(Constant::toString)
        .containsExactly(
            "i64 4104",
            "i32 8192",
            "<2 x ptr> <ptr inttoptr (i64 4100 to ptr), ptr inttoptr (i64 4104 to ptr)>");
  }

  @Test
  void anAddressMustFitItsPointer() {
    Example example = Example.of("e-p:32:32", "@g = global i8 0");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () ->
                example
                    .folder()
                    .bindAddresses(example.global("g"), Map.of(example.global("g"), 1L << 32)))
        .withMessage("address 4294967296 does not fit ptr @g");
  }

  @Test
  void aLongChainNeedsNoStack() {
    Constant chain = x;
    int expected = 7;
    for (int i = 0; i < DEPTH / 2; i++) {
      chain = context.mul(context.xor(chain, one), context.integer(I32, 3));
      expected = (expected ^ 1) * 3;
    }
    assertThat(folder.substitute(chain, Map.of(x, context.integer(I32, 7))))
        .isSameAs(context.integer(I32, expected));
    assertThat(folder.fold(chain)).isSameAs(chain);
    assertThat(folder.knownBits(chain).value()).isEmpty();
    assertThat(folder.globals(chain)).isEmpty();
    assertThat(folder.needsRelocation(chain)).isFalse();
    assertThat(MemoryImage.of(chain, folder.layout())).isEmpty();
  }

  @Test
  void rawOperandsOfAnyDepthNeedNoStack() {
    Constant chain = x;
    for (int i = 0; i < 100_000; i++) {
      chain = context.add(chain, one);
    }
    Constant sum = folder.add(chain, one);
    assertThat(folder.substitute(sum, Map.of(x, one))).isSameAs(context.integer(I32, 100_002));
  }

  @Test
  void aDagWithTwoToThe200PathsFoldsAtOnce() {
    Constant dag = x;
    int expected = 3;
    for (int i = 0; i < 200; i++) {
      dag = context.add(context.mul(dag, dag), one);
      expected = expected * expected + 1;
    }
    assertThat(folder.fold(dag)).isSameAs(dag);
    assertThat(folder.substitute(dag, Map.of(x, context.integer(I32, 3))))
        .isSameAs(context.integer(I32, expected));
  }

  @Test
  void hugeUniformValuesAreNeverSpelledOut() {
    VectorType wide = VectorType.of(I32, Integer.MAX_VALUE);
    assertThat(folder.add(context.splat(wide, one), context.splat(wide, one)))
        .isSameAs(context.splat(wide, context.integer(I32, 2)));
    Constant terabyte = context.zero(ArrayType.of(I32, 1L << 38));
    Constant changed = folder.insertValue(terabyte, one, 5);
    assertThat(changed).isInstanceOf(ConstantExpr.class);
    assertThat(folder.extractValue(changed, 5)).isSameAs(one);
    assertThat(folder.extractValue(changed, 6)).isSameAs(context.zero(I32));
  }

  /** The compiler casts to the common superclass of the nodes, so clients need access to it. */
  @Test
  void inferredTypesOfNodesAreUsableOutsideTheirPackage() {
    var globals =
        List.of(context.variable("v", I8), context.function("f", FunctionType.of(I8, List.of())));
    var leaves = List.of(context.integer(I8, 1), context.undef(I8));
    assertThat(globals.stream().map(global -> global.name())).containsExactly("v", "f");
    assertThat(leaves.stream().map(leaf -> leaf.isUndefOrPoison())).containsExactly(false, true);
  }

  /** Each expected text is what LLVM 22 prints. */
  @Test
  void rareFormsAreSpelledAsLlvmSpellsThem() {
    Example example = Example.of("@g = global i8 0 declare void @f()");
    assertThat(example.fold("ptr getelementptr inrange(-4, 8) (i8, ptr @g)")).isEqualTo("ptr @g");
    assertThat(
            example.fold(
                "sub i64 ptrtoint (ptr getelementptr (i8, ptr dso_local_equivalent @f, i64 4) to"
                    + " i64), ptrtoint (ptr dso_local_equivalent @f to i64)"))
        .isEqualTo("i64 4");
    Constant commuted = example.read("[1 x i8] [i8 add nsw (i8 1, i8 ptrtoint (ptr @g to i8))]");
    assertThat(example.folder().keepingMemberSpelling().fold(commuted))
        .hasToString("[1 x i8] [i8 add (i8 ptrtoint (ptr @g to i8), i8 1)]");
  }
}
