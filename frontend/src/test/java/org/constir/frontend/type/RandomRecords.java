package org.constir.frontend.type;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.constir.frontend.testing.SampleTypes;

/** Makes random records, each as a type and as the source text that defines it. */
final class RandomRecords {
  /** A record, and its definition on one line. */
  record Sample(CRecord type, String source) {}

  private record Named(CType type, String spelling) {}

  private final Target target;
  private final Language language;
  private final Random random;
  private final StringBuilder prelude = SampleTypes.prelude();
  private final List<Named> integers = new ArrayList<>();
  private final List<Named> others = new ArrayList<>();
  private final List<CRecord> reusable = new ArrayList<>();
  private int count;

  RandomRecords(Target target, Language language, long seed) {
    this.target = target;
    this.language = language;
    this.random = new Random(seed);
    SampleTypes.integers(target, language).forEach(type -> integers.add(named(type)));
    SampleTypes.enums(target, language, prelude).forEach(type -> integers.add(typedef(type, "")));
    integers.add(alignedTypedef(target.intType(), 2));
    integers.add(alignedTypedef(target.integer(CInteger.Kind.SHORT), 8));
    integers.add(alignedTypedef(target.integer(CInteger.Kind.LONG_LONG), 4));
    others.add(alignedTypedef(target.doubleType(), 32));
    SampleTypes.floats(target).forEach(type -> others.add(named(type)));
    Stream.of(
            target.voidType().pointer(),
            target.floatType().complex(),
            target.doubleType().complex(),
            target.fixedPoint(CFixedPoint.Kind.LONG_ACCUM),
            target.integer(CInteger.Kind.LONG_LONG).atomic(),
            target.floatType().extVector(3),
            target.charType().vector(32),
            target.floatType().matrix(2, 3))
        .forEach(type -> others.add(typedef(type, "")));
    others.add(new Named(target.vaListType(), "__builtin_va_list"));
  }

  String prelude() {
    return prelude.toString();
  }

  Sample next() {
    String tag = "r" + count++;
    boolean union = oneIn(6);
    CRecord type = union ? target.declareUnion(tag, language) : target.declareStruct(tag, language);
    RecordBuilder body = type.body();
    StringBuilder text = new StringBuilder(union ? "union " : "struct ");
    int pack = oneIn(5) ? 1 << random.nextInt(5) : 0;
    body.pragmaPack(pack);
    if (oneIn(6)) {
      body.packed();
      text.append("__attribute__((packed)) ");
    }
    if (oneIn(10)) {
      int alignment = 1 << random.nextInt(6);
      body.aligned(alignment);
      text.append("__attribute__((aligned(").append(alignment).append("))) ");
    }
    boolean isClass = language == Language.CXX && !union && target.abi() != Target.Abi.MICROSOFT;
    boolean msStruct = !isClass && oneIn(6);
    if (msStruct) {
      body.msStruct();
      text.append("__attribute__((ms_struct)) ");
    }
    text.append(tag).append(isClass ? inheritance(body, tag) : " {");
    int members = language == Language.CXX && oneIn(3) ? 0 : random.nextInt(7);
    for (int i = 0; i < members; i++) {
      text.append(' ').append(member(body, "f" + i, msStruct)).append(';');
    }
    boolean flexible = language == Language.C && !union && members > 0 && oneIn(12);
    if (flexible) {
      body.field("last", target.intType()).field("rest", target.doubleType().unsizedArray());
      text.append(" int last; double rest[];");
    }
    body.define();
    if (!flexible && type.size() <= 48) {
      reusable.add(type);
    }
    text.append(" };");
    return new Sample(
        type,
        pack == 0
            ? text.toString()
            : "_Pragma(\"pack(" + pack + ")\") " + text + " _Pragma(\"pack()\")");
  }

  private String inheritance(RecordBuilder body, String tag) {
    Set<CRecord> bases = new LinkedHashSet<>();
    for (int i = reusable.isEmpty() ? 0 : random.nextInt(4); i > 0; i--) {
      bases.add(recentRecord());
    }
    bases.removeIf(CRecord::isUnion);
    bases.forEach(body::base);
    String text =
        (bases.isEmpty() ? "" : " : ")
            + bases.stream().map(CRecord::tag).collect(joining(", "))
            + " {";
    if (oneIn(12)) {
      body.polymorphic();
      text += " virtual void v();";
    }
    if (oneIn(8)) {
      body.nonTrivial();
      text += " " + tag + "();";
    }
    return text;
  }

  private String member(RecordBuilder body, String name, boolean msStruct) {
    Member member;
    String text;
    Named integer = pick(integers);
    // ms_struct gives no rule for a unit whose size is not a power of two.
    if (oneIn(2)
        && (!(msStruct || target.has(AbiOption.MS_BITFIELDS))
            || Long.bitCount(integer.type.size()) == 1)) {
      int width = oneIn(8) ? 0 : 1 + random.nextInt(((CIntegral) integer.type).width());
      String fieldName = width == 0 || oneIn(6) ? "" : name;
      member = Member.bitField(fieldName, integer.type, width);
      text = integer.spelling + " " + fieldName + " : " + width;
    } else {
      Named type =
          oneIn(3) && !reusable.isEmpty()
              ? named(recentRecord())
              : oneIn(3) ? pick(others) : integer;
      if (reusable.contains(type.type) && language == Language.C && oneIn(6)) {
        type = named(type.type.atomic());
      }
      int length = random.nextInt(4);
      boolean array = oneIn(5) && type.type.size() % type.type.alignment() == 0;
      member = Member.of(name, array ? type.type.array(length) : type.type);
      text = type.spelling + " " + name + (array ? "[" + length + "]" : "");
    }
    if (oneIn(12)) {
      member = member.packed();
      text += " __attribute__((packed))";
    }
    if (oneIn(12)) {
      int alignment = 1 << random.nextInt(6);
      member = member.aligned(alignment);
      text += " __attribute__((aligned(" + alignment + ")))";
    }
    body.member(member);
    return text;
  }

  /** Choosing among the latest makes repeated bases, and so clashes of empty ones, common. */
  private CRecord recentRecord() {
    return pick(reusable.subList(Math.max(0, reusable.size() - 6), reusable.size()));
  }

  private Named alignedTypedef(CType type, int alignment) {
    return new Named(
        type.aligned(alignment),
        typedef(type, " __attribute__((aligned(" + alignment + ")))").spelling);
  }

  private Named typedef(CType type, String attribute) {
    String name = "t" + count++;
    prelude.append("typedef ").append(type.declare(name)).append(attribute).append("; ");
    return new Named(type, name);
  }

  private static Named named(CType type) {
    return new Named(type, type.toString());
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private boolean oneIn(int odds) {
    return random.nextInt(odds) == 0;
  }
}
