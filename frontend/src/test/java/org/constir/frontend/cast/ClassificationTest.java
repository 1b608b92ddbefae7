package org.constir.frontend.cast;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.constir.frontend.testing.Clang;
import org.constir.frontend.testing.DifferentialTest;
import org.constir.frontend.testing.Experiment;
import org.constir.frontend.testing.SampleTypes;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CFixedPoint;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CMatrix;
import org.constir.frontend.type.CNullptr;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVector;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Qualifiers;
import org.constir.frontend.type.Target;
import org.junit.jupiter.api.Test;

/** Holds the cast kinds between every pair of a wide set of types against Clang's AST. */
class ClassificationTest extends DifferentialTest {
  @Override
  protected Stream<Kinds> experiments() {
    return Stream.of(Target.X86_64_LINUX, Target.ARMV7_LINUX, Target.X86_64_WINDOWS)
        .flatMap(
            target -> Stream.of(Language.values()).map(language -> new Kinds(target, language)));
  }

  @Test
  void doubtfulConversionsCarryAWarning() {
    Target target = Target.X86_64_LINUX;
    CType text = target.charType().pointer();
    CType constantText = target.charType().qualified(Qualifiers.CONST).pointer();
    CastContext assignment = CastContext.implicit(Language.C);
    assertThat(assignment.classify(text, constantText).orElseThrow().warning()).isEmpty();
    assertThat(assignment.classify(constantText, text).orElseThrow().warning())
        .contains("converting 'const char *' to 'char *' discards qualifiers");
    assertThat(
            assignment
                .classify(text, target.charType().toUnsigned().pointer())
                .orElseThrow()
                .warning()
                .orElseThrow())
        .contains("signedness");
    assertThat(
            CastContext.explicit(Language.C)
                .classify(text, target.intType())
                .orElseThrow()
                .warning()
                .orElseThrow())
        .contains("loses part of the address");
  }

  @Test
  void aBitCastNeedsEqualSizes() {
    Target target = Target.X86_64_LINUX;
    assertThat(CastContext.bitCast(Language.CXX).classify(target.floatType(), target.longType()))
        .isEqualTo(
            new Conversion.Refused(
                "cannot convert 'float' to 'long': their sizes, 4 and 8, differ"));
  }

  static final class Kinds extends Experiment {
    private static final String REFUSED = "refused";
    private static final Pattern NODE =
        Pattern.compile(
            "FunctionDecl .* f(\\d+) '|CastExpr .* <(\\w+)[^<]*>(?: part_of_explicit_cast)?$");

    private final Language language;
    private final StringBuilder prelude = SampleTypes.prelude();
    private final List<CType> types = new ArrayList<>();
    private final List<Case> cases = new ArrayList<>();
    private final List<String> statements = new ArrayList<>();

    Kinds(Target target, Language language) {
      super("kinds-" + language.name().toLowerCase(Locale.ROOT), target, 100);
      this.language = language;
      addArithmeticTypes();
      addDerivedTypes();
      if (language == Language.CXX && target.abi() != Target.Abi.MICROSOFT) {
        addClassTypes();
      }
      for (int i = 0; i < types.size(); i++) {
        CType type = types.get(i);
        prelude
            .append("typedef ")
            .append(type.declare("T" + i))
            .append("; extern T")
            .append(i)
            .append(" v")
            .append(i)
            .append("; ");
      }
      for (int to = 0; to < types.size(); to++) {
        CType goal = types.get(to);
        // In C++ a record is made by a constructor, which is no cast.
        if (!(goal instanceof CArray
            || goal instanceof CFunction
            || (goal instanceof CRecord && language == Language.CXX))) {
          addCasesInto(to);
        }
      }
    }

    private void addArithmeticTypes() {
      CFixedPoint accum = target.fixedPoint(CFixedPoint.Kind.ACCUM);
      types.addAll(
          List.of(
              target.boolType(),
              target.charType(),
              target.intType(),
              target.sizeType(),
              target.bitInt(17),
              accum,
              accum.toUnsigned().toSaturating(),
              target.intType().complex(),
              target.charType().complex(),
              target.floatType().complex(),
              target.doubleType().complex(),
              target.intType().atomic(),
              target.doubleType().atomic()));
      types.addAll(SampleTypes.floats(target));
      SampleTypes.enums(target, language, prelude).stream()
          .filter(type -> Set.of("small", "byte", "scoped", "truth").contains(type.tag()))
          .forEach(types::add);
    }

    private void addDerivedTypes() {
      CType integer = target.intType();
      CType constant = integer.qualified(Qualifiers.CONST);
      CType real = target.floatType();
      Stream.of(
              target.voidType(),
              target.voidType().qualified(Qualifiers.CONST),
              integer,
              constant,
              target.intType().toUnsigned(),
              real,
              integer.pointer(),
              constant.pointer(),
              constant.pointer().qualified(Qualifiers.CONST),
              integer.array(3),
              integer.unsizedArray(),
              integer.function(),
              integer.function(real),
              integer.qualified(Qualifiers.inAddressSpace(1)))
          .map(CType::pointer)
          .forEach(types::add);
      types.addAll(
          List.of(
              target.nullptrType(),
              integer.array(3),
              integer.function(),
              integer.vector(2),
              real.vector(2),
              target.charType().vector(8),
              integer.vector(4),
              integer.vector(1),
              integer.extVector(2),
              real.extVector(2),
              target.charType().extVector(8),
              integer.matrix(2, 3),
              real.matrix(2, 3),
              real.matrix(3, 2)));
      prelude.append("union u { int i; float *p; }; struct s { int i; }; ");
      types.add(
          target
              .declareUnion("u", language)
              .body()
              .field("i", integer)
              .field("p", real.pointer())
              .define());
      types.add(target.declareStruct("s", language).body().field("i", integer).define());
    }

    private void addClassTypes() {
      prelude.append("struct A {}; struct B : A {}; struct C : A {}; struct D : B, C {}; ");
      CRecord a = target.declareStruct("A", language).body().define();
      CRecord b = target.declareStruct("B", language).body().base(a).define();
      CRecord c = target.declareStruct("C", language).body().base(a).define();
      CRecord d = target.declareStruct("D", language).body().base(b).base(c).define();
      CType integer = target.intType();
      for (CRecord type : List.of(a, c, d)) {
        types.addAll(
            List.of(
                type.pointer(),
                type.reference(),
                integer.memberPointer(type),
                integer.function().memberPointer(type)));
      }
      types.addAll(
          List.of(
              c.qualified(Qualifiers.CONST).pointer(),
              integer.qualified(Qualifiers.CONST).memberPointer(c),
              target.floatType().memberPointer(c),
              integer.reference()));
    }

    private void addCasesInto(int to) {
      CType goal = types.get(to);
      for (CastContext context :
          List.of(CastContext.implicit(language), CastContext.explicit(language))) {
        for (int from = 0; from < types.size(); from++) {
          if (types.get(from) instanceof CNullptr) {
            add(context, types.get(from), "nullptr", to);
          } else if (clangIsSound(types.get(from), goal)) {
            add(context, types.get(from).reference(), "v" + from, to);
          }
        }
        if (!(goal instanceof CReference)) {
          add(context.withNullPointerConstant(true), target.intType(), "0", to);
        }
      }
    }

    /** Leaves out the pairs for which Clang crashes, takes a wrong kind, or spells out a no-op. */
    private boolean clangIsSound(CType from, CType to) {
      if (from instanceof CFixedPoint || to instanceof CFixedPoint) {
        return Stream.of(from, to)
            .noneMatch(
                type ->
                    type instanceof CComplex
                        || (type instanceof CEnum && language == Language.CXX));
      }
      if (to instanceof CEnum enumeration && enumeration.underlying().isBool()) {
        return from instanceof CIntegral || from instanceof CPointer;
      }
      if (to instanceof CVector || to instanceof CMatrix) {
        return !from.equals(to) && !(from instanceof CMatrix && to instanceof CVector);
      }
      return !(from instanceof CFunction
          && to instanceof CPointer pointer
          && pointer.addressSpace() != 0);
    }

    private void add(CastContext context, CType from, String operand, int to) {
      boolean explicit = context.style() == CastContext.Style.EXPLICIT;
      statements.add(explicit ? "(T" + to + ") " + operand : "T" + to + " x = " + operand);
      String question =
          context.style()
              + " "
              + (context.nullPointerConstant() ? "0" : from)
              + " to "
              + types.get(to);
      cases.add(
          new Case(
              question,
              () ->
                  context.classify(from, types.get(to)) instanceof Conversion.Allowed allowed
                      ? describe(allowed.kinds().stream().map(CastKind::clangName).toList())
                      : REFUSED));
    }

    /** Where Clang puts a NoOp depends on the syntax, not on the types. */
    private static String describe(List<String> kinds) {
      return kinds.stream().filter(kind -> !kind.equals("NoOp")).collect(joining(" "));
    }

    @Override
    protected List<Case> cases() {
      return cases;
    }

    @Override
    protected List<String> askClang(List<Case> cases) {
      StringBuilder source = new StringBuilder(prelude);
      for (int i = 0; i < statements.size(); i++) {
        source
            .append("\nvoid f")
            .append(i)
            .append("(void) { ")
            .append(statements.get(i))
            .append("; } // ")
            .append(cases.get(i).question());
      }
      Clang.Output output =
          Clang.run(target, language, source.toString(), "-fsyntax-only", "-Xclang", "-ast-dump");
      List<List<String>> kinds = new ArrayList<>();
      for (String line : output.text().lines().toList()) {
        Matcher node = NODE.matcher(line);
        if (node.find()) {
          if (node.group(1) != null) {
            kinds.add(new ArrayList<>());
          } else if (!kinds.isEmpty()) {
            kinds.get(kinds.size() - 1).add(0, node.group(2));
          }
        }
      }
      Set<Integer> refused = output.refusedLines();
      assertThat(refused.contains(1)).as("the declarations are refused").isFalse();
      return IntStream.range(0, kinds.size())
          .mapToObj(i -> refused.contains(i + 2) ? REFUSED : describe(kinds.get(i)))
          .toList();
    }
  }
}
