package org.constir.folding;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.constir.ir.BinaryConstantExpr;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastConstantExpr;
import org.constir.ir.CastOpcode;
import org.constir.ir.CompareConstantExpr;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.ExtractElementConstantExpr;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.GlobalFunction;
import org.constir.ir.IrModule;
import org.constir.ir.Traversal;
import org.constir.layout.DataLayout;
import org.constir.testing.Llvm;
import org.constir.text.LlvmReader;
import org.constir.text.LlvmWriter;
import org.constir.type.FloatType;
import org.constir.type.PointerType;
import org.constir.type.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the folder against LLVM 22's, on random functions of a few instructions. */
class AgainstLlvmTest {
  private static final String RECORDING = "llvm-answers.tsv";
  private static final int CASES = Integer.getInteger("constir.cases", 4000);
  private static final long SEED = Long.getLong("constir.seed", 22);

  /** A function's instructions, each ended by a semicolon, and what LLVM says that it returns. */
  private record Case(String layout, String body, String answer) {
    String function(String name) {
      String last = body.substring(body.lastIndexOf("ret "));
      return "define " + typeOf(last) + " @" + name + "() {\n" + body.replace(';', '\n') + "}\n";
    }

    private static String typeOf(String ret) {
      return ret.substring("ret ".length(), ret.lastIndexOf(" %"));
    }

    @Override
    public String toString() {
      return layout + "\t" + body + "\t" + answer;
    }
  }

  @Test
  void agreesWithTheRecordedAnswers() throws IOException {
    List<Case> cases = new ArrayList<>();
    for (String line : Llvm.recorded(getClass(), RECORDING)) {
      List<String> fields = Splitter.on('\t').splitToList(line);
      cases.add(new Case(fields.get(0), fields.get(1), fields.get(2)));
    }
    assertThat(disagreements(cases)).isEmpty();
  }

  @Test
  void agreesWithLlvm(@TempDir Path directory) throws IOException, URISyntaxException {
    String oracle = buildOracle(directory);
    List<Case> answered = new ArrayList<>();
    for (String layout : World.LAYOUTS) {
      List<Case> cases = generate(layout);
      for (String line : Llvm.run(moduleText(layout, cases), oracle)) {
        int space = line.indexOf(' ');
        Case asked = cases.get(Integer.parseInt(line.substring(1, space)));
        answered.add(new Case(layout, asked.body, line.substring(space + 1)));
      }
    }
    assertThat(answered).hasSizeGreaterThan(CASES * World.LAYOUTS.size() / 2);
    Llvm.offerRecording(
        RECORDING,
        answered.stream()
            .map(Case::toString)
            .filter(line -> line.length() < 330 && line.hashCode() % 16 == 0)
            .toList());
    assertThat(disagreements(answered)).isEmpty();
  }

  private static String buildOracle(Path directory) throws IOException, URISyntaxException {
    return Llvm.buildProgram(
        Path.of(AgainstLlvmTest.class.getResource("oracle.cpp").toURI()), directory);
  }

  private static List<Case> generate(String layout) {
    IrModule module = World.module(layout);
    RandomExpressions random =
        new RandomExpressions(module, module.context(), SEED + layout.hashCode());
    List<Case> cases = new ArrayList<>();
    while (cases.size() < CASES) {
      random.addresses = random.pick(List.of(0.0, 0.3));
      Constant root = random.expression(1 + random.random.nextInt(3));
      if (root instanceof ConstantExpr && !hasListedDifference(Folder.of(module), root)) {
        cases.add(
            new Case(layout, random.chance(0.1) ? load(random) : instructions(root, random), ""));
      }
    }
    return cases;
  }

  /**
   * Returns whether the expression may be of a kind in docs/llvm.md, tested by
   * DifferencesFromLlvmTest.
   */
  private static boolean hasListedDifference(Folder folder, Constant root) {
    return Traversal.<Boolean>of(
            (node, operands) -> operands.contains(true) || isListed(folder, node))
        .apply(root);
  }

  private static boolean isListed(Folder folder, Constant node) {
    DataLayout layout = folder.layout();
    if (node instanceof GetElementPtrConstantExpr gep) {
      Constant base = folder.fold(gep.base());
      return gep.indices().stream()
              .map(folder::fold)
              .allMatch(i -> i.isZero() || i.isUndefOrPoison())
          || (base.type() instanceof PointerType && isZeroOnlyAfterWrapping(folder, gep, base));
    } else if (node instanceof CompareConstantExpr
        && node.operand(0).type().scalarType() instanceof PointerType type) {
      return layout.indexWidth(type) < layout.pointerWidth(type)
          && node.operands().stream().allMatch(side -> folder.globals(side).isEmpty());
    } else if (node instanceof ExtractElementConstantExpr extract) {
      return extract.vector().type().isScalable()
          && extract.vector() instanceof GetElementPtrConstantExpr;
    } else if (node instanceof BinaryConstantExpr and && and.opcode() == BinaryOpcode.AND) {
      return layout.sizeInBits(node.type().scalarType()) < Byte.SIZE
          && !folder.globals(node).isEmpty();
    } else if (node instanceof CastConstantExpr cast && cast.opcode() == CastOpcode.BITCAST) {
      Type from = cast.source().type().scalarType();
      Type to = cast.type().scalarType();
      long narrower = Math.min(layout.sizeInBits(from), layout.sizeInBits(to));
      return (from instanceof FloatType && to instanceof FloatType)
          || (layout.sizeInBits(from) + layout.sizeInBits(to)) % narrower != 0;
    }
    return false;
  }

  private static boolean isZeroOnlyAfterWrapping(
      Folder folder, GetElementPtrConstantExpr gep, Constant base) {
    Type address = folder.layout().intPtrType((PointerType) base.type());
    return (!base.isZero() && folder.ptrToInt(base, address).isZero())
        || (gep.type() == base.type()
            && folder
                .sub(folder.ptrToInt(folder.fold(gep), address), folder.ptrToInt(base, address))
                .isZero());
  }

  private static String load(RandomExpressions random) {
    Type scalar =
        random.pick(List.of(random.integerType(), random.floatType(), random.pointerType()));
    Type type = random.chance(0.2) ? random.vectorOf(scalar) : scalar;
    return String.format(
        "%%v = load %s, ptr getelementptr (i8, ptr @%s, i32 %s);ret %s %%v;",
        type,
        random.pick(List.of("text", "mixed", "mixed", "nothing", "cell")),
        random.random.nextInt(34) - 3,
        type);
  }

  /** Spells an operand as a constant expression, most of the time, where LLVM has one. */
  private static String instructions(Constant root, RandomExpressions random) {
    StringBuilder body = new StringBuilder();
    Map<Constant, String> names = new HashMap<>();
    Traversal.<Boolean>withShortcut(
            node ->
                (!(node instanceof ConstantExpr)
                        || (node != root
                            && LlvmWriter.isValidInitializer(node, random.module.layout())))
                    ? true
                    : null,
            (node, operands) -> {
              String instruction =
                  ConstantPrinter.printInstruction(
                      (ConstantExpr) node,
                      o -> names.getOrDefault(o, ConstantPrinter.printValue(o)));
              names.put(node, "%v" + names.size());
              body.append(names.get(node) + " = " + instruction + ";");
              return true;
            })
        .apply(root);
    return body + "ret " + root.type() + " " + names.get(root) + ";";
  }

  private static String moduleText(String layout, List<Case> cases) {
    StringBuilder text = new StringBuilder(World.text(layout));
    for (int i = 0; i < cases.size(); i++) {
      text.append(cases.get(i).function("f" + i));
    }
    return text.toString();
  }

  private static List<String> disagreements(List<Case> all) {
    List<String> found = new ArrayList<>();
    for (String layout : World.LAYOUTS) {
      List<Case> cases = all.stream().filter(c -> c.layout.equals(layout)).toList();
      IrModule module = new LlvmReader().readModule(moduleText(layout, cases));
      Folder folder = Folder.of(module).keepingMemberSpelling();
      for (int i = 0; i < cases.size(); i++) {
        GlobalFunction function = (GlobalFunction) World.global(module, "f" + i);
        String ours =
            module
                .body(function)
                .flatMap(folder::foldBody)
                .map(ConstantPrinter::print)
                .orElse("nothing");
        if (!ours.equals(cases.get(i).answer)) {
          found.add(cases.get(i) + "\t" + ours);
        }
      }
    }
    return found;
  }
}
