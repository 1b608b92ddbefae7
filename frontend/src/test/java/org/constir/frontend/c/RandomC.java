package org.constir.frontend.c;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Writes random lines of C for {@link Snippets}: operators, declarators, enums and records. */
final class RandomC {
  private static final List<String> INTEGERS =
      words(
          "bool,char,signed char,char unsigned,short,unsigned short int,int,unsigned,long,"
              + "long unsigned,long long,unsigned long long");
  private static final List<String> OTHERS =
      words("float,double,long double,_BitInt(7),unsigned _BitInt(70)");
  private static final List<String> LITERALS =
      words(
          "0,1,2,5,13u,077,0b110,200L,0xffff,70000,0x7fffffff,0xdeadbeef,3000000000,9ull,"
              + "0x8000000000000000,'c','\\377',L'w',u8'x',true,3wb,100uwb,sizeof(int),sizeof 1L");
  private static final List<String> REALS = words("0.5,2.f,1e3,.1L,0x1.4p2,3.75f");
  private static final List<String> OPERATORS = words("+,-,*,&,|,^,<,>,<=,>=,==,!=,&&,||");
  private static final List<String> ENUMERATORS =
      words("0,1,-1,200,-200,70000,0x7ffffff0,0x80000000,-3000000000,1ull << 40,5u,'a'");

  /** A type's declaration around {@code %s}, with the designators and the number of its scalars. */
  private record Shape(String declaration, List<String> designators, int scalars) {}

  private final Random random;
  private int names;

  private RandomC(long seed) {
    this.random = new Random(seed);
  }

  static List<String> lines(long seed, int count) {
    RandomC c = new RandomC(seed);
    List<Supplier<String>> kinds =
        List.of(c::arithmetic, c::arithmetic, c::declarator, c::enumeration, c::record, c::record);
    return Stream.generate(() -> c.pick(kinds).get()).distinct().limit(count).toList();
  }

  private String arithmetic() {
    String e = random.nextInt(3) == 0 ? real(3) : integer(4);
    return "auto a$ = %s; int b$ = (typeof(a$))-1 < 0;".formatted(e);
  }

  /** Few parentheses are written, so that precedence decides. */
  private String integer(int depth) {
    if (depth == 0) {
      return pick(LITERALS);
    }
    String a = integer(random.nextInt(depth));
    String b = integer(random.nextInt(depth));
    return switch (random.nextInt(10)) {
      case 0 -> pick(words("-,~,!,+")) + " " + a;
      case 1 -> "(" + pick(INTEGERS) + ")" + a;
      case 2 -> "(" + a + ")";
      case 3 -> a + " ? " + b + " : " + integer(depth - 1);
      case 4 -> "(" + a + pick(words(" << , >> ")) + random.nextInt(2) + ")";
      case 5 -> a + pick(words(" / , % ")) + (1 + random.nextInt(9));
      default -> a + " " + pick(OPERATORS) + " " + b;
    };
  }

  private String real(int depth) {
    if (depth == 0) {
      return pick(REALS);
    }
    String a = real(random.nextInt(depth));
    return switch (random.nextInt(4)) {
      case 0 -> "(" + pick(OTHERS.subList(0, 3)) + ")" + a;
      case 1 -> a + " / " + pick(REALS);
      case 2 -> a + pick(words(" + , - , * ")) + "(" + integer(1) + ")";
      default -> a + pick(words(" + , - , * ")) + real(depth - 1);
    };
  }

  /** Declares a type, and measures it at each step from the name outwards. */
  private String declarator() {
    String declarator = "%s";
    String access = "v$";
    StringJoiner sizes = new StringJoiner(", ");
    boolean afterPointer = false;
    boolean afterCall = false;
    for (int steps = random.nextInt(6); steps > 0; steps--) {
      int step = afterCall ? 0 : random.nextInt(afterPointer ? 3 : 2);
      String inner = afterPointer ? "(" + declarator + ")" : declarator;
      if (step == 0) {
        declarator = "*" + pick(words(",const ,volatile ")) + declarator;
        access = "(*" + access + ")";
      } else if (step == 1) {
        declarator = inner + "[" + (1 + random.nextInt(4)) + "]";
        access += "[0]";
      } else {
        declarator = inner + pick(words("(int),(char *x),(void (*)(int)),(int [3])"));
        access += "(0)";
      }
      afterPointer = step == 0;
      afterCall = step == 2;
      sizes.add("sizeof " + access);
    }
    String base = pick(random.nextBoolean() ? INTEGERS : OTHERS);
    return "extern %s %s; int a$[] = {sizeof(%s %s), %s};"
        .formatted(base, declarator.formatted("v$"), base, declarator.formatted(""), sizes);
  }

  private String enumeration() {
    StringJoiner list = new StringJoiner(", ");
    StringJoiner facts = new StringJoiner(", ");
    for (int i = 0, count = 1 + random.nextInt(4); i < count; i++) {
      String earlier = i == 0 ? "" : " = sizeof E" + (i - 1) + "$";
      list.add("E" + i + "$" + pick(List.of("", earlier, " = " + pick(ENUMERATORS))));
      facts.add("E%d$, sizeof E%d$, (typeof(E%d$))-1 < 0".formatted(i, i, i));
    }
    return "enum %s e$ { %s }; long long a$[] = {sizeof(enum e$), (enum e$)-1 < 0, %s};"
        .formatted(pick(words(",,__attribute__((packed))")), list, facts);
  }

  private String record() {
    names = 0;
    Shape shape = aggregate(3);
    StringJoiner values = new StringJoiner(", ");
    for (int i = random.nextInt(shape.scalars + 1); i > 0; i--) {
      values.add(Integer.toString(random.nextInt(300) - 40));
    }
    for (int i = random.nextInt(4); i > 0; i--) {
      values.add(pick(shape.designators) + " = " + (1 + random.nextInt(100)));
    }
    String line =
        "%s = {%s}; int b$ = __alignof__(a$);".formatted(shape.declaration.formatted("a$"), values);
    return random.nextInt(4) > 0
        ? line
        : "¶#pragma pack(push, %d)¶%s¶#pragma pack(pop)".formatted(1 << random.nextInt(4), line);
  }

  private Shape aggregate(int depth) {
    boolean union = random.nextInt(5) == 0;
    StringBuilder members = new StringBuilder();
    List<String> designators = new ArrayList<>();
    int scalars = 0;
    for (int i = 0, count = 1 + random.nextInt(4); i < count; i++) {
      Shape member = member(depth - 1);
      boolean anonymous = member.declaration.endsWith("} %s") && random.nextBoolean();
      String name = anonymous ? "" : "m" + names++;
      members.append(member.declaration.formatted(name)).append("; ");
      member.designators.forEach(path -> designators.add((anonymous ? "" : "." + name) + path));
      scalars += union && i > 0 ? 0 : member.scalars;
    }
    String attribute = pick(words(",,,,__attribute__((packed)) ,__attribute__((aligned(8))) "));
    return new Shape(
        (union ? "union " : "struct ") + attribute + "{ " + members + "} %s", designators, scalars);
  }

  private Shape member(int depth) {
    String type = pick(INTEGERS.subList(1, INTEGERS.size()));
    return switch (random.nextInt(depth > 0 ? 8 : 6)) {
      // On i386, Clang emits a struct that ends in a wide _BitInt larger than its own sizeof.
      case 0 -> scalar(pick(OTHERS.subList(0, 4)) + " %s");
      case 1 -> scalar(type + " %s : " + (1 + random.nextInt(8)));
      case 2 -> scalar(type + " %s" + pick(words(" __attribute__((packed)), [[gnu::aligned(4)]]")));
      case 3 -> array(scalar(type + " %s"));
      case 6 -> aggregate(depth);
      case 7 -> array(aggregate(depth));
      default -> scalar(type + " %s");
    };
  }

  private static Shape scalar(String declaration) {
    return new Shape(declaration, List.of(""), 1);
  }

  private Shape array(Shape element) {
    int length = 1 + random.nextInt(3);
    List<String> designators = new ArrayList<>();
    for (String path : element.designators) {
      int last = random.nextInt(length);
      designators.add((random.nextInt(4) == 0 ? "[0 ... " : "[") + last + "]" + path);
    }
    return new Shape(
        element.declaration + "[" + length + "]", designators, element.scalars * length);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> words(String list) {
    return List.of(list.split(",", -1));
  }
}
