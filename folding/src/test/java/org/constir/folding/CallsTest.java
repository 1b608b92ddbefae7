package org.constir.folding;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I64;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.constir.folding.link.Linker;
import org.constir.ir.CastConstantExpr;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantFP;
import org.constir.ir.ConstantLiteral;
import org.constir.ir.Context;
import org.constir.ir.FunctionBody;
import org.constir.ir.GlobalFunction;
import org.constir.ir.Intrinsic;
import org.constir.ir.IrModule;
import org.constir.ir.LibraryFunction;
import org.constir.layout.DataLayout;
import org.constir.layout.Triple;
import org.constir.number.ApInt;
import org.constir.testing.Llvm;
import org.constir.text.LlvmReader;
import org.constir.type.FloatType;
import org.constir.type.FunctionType;
import org.constir.type.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Calls of intrinsics and of the C library, from text to their values. */
class CallsTest {
  private static final String HEAD =
      """
      target triple = "x86_64-unknown-linux-gnu"
      @abc = constant [4 x i8] c"abc\\00"
      @high = constant [3 x i8] c"a\\FF\\00"
      @longer = constant [5 x i8] c"abc\\00x"
      @other = constant [5 x i8] c"abc\\00z"
      @unended = constant [2 x i8] c"ab"
      @writable = global [2 x i8] c"a\\00"
      @weak = weak constant [2 x i8] c"a\\00"
      @pointer = constant ptr @abc
      @table = constant [2 x i32] [
        i32 trunc (i64 sub (i64 ptrtoint (ptr @abc to i64), i64 ptrtoint (ptr @table to i64)) to i32),
        i32 trunc (i64 sub (i64 ptrtoint (ptr @abc to i64), i64 ptrtoint (ptr @high to i64)) to i32)]
      """;
  private static final Pattern CALL = Pattern.compile("call (.+?) @([\\w.]+)\\((.*)\\).*");

  /** LLVM's last digit for these is that of its host's library. */
  private static final Pattern FROM_THE_HOST =
      Pattern.compile("[.@_](a?sin|a?cos|a?tan|exp(?!er)|log|pow|erf)");

  private final LlvmReader reader = new LlvmReader();

  private record Row(String instruction, String value) {
    String type() {
      Matcher call = CALL.matcher(instruction);
      return call.matches() ? call.group(1) : "i1";
    }

    /** Returns the declaration that a function of the library needs. */
    String declaration() {
      Matcher call = CALL.matcher(instruction);
      if (!call.matches() || call.group(2).startsWith("llvm.")) {
        return "";
      }
      String types = call.group(3).replaceAll("\\(.*\\)", "").replaceAll("(?<=\\w) [^,]*", "");
      return "declare %s @%s(%s)\n".formatted(type(), call.group(2), types);
    }

    String function(String name) {
      return "define %s @%s() {\n%%r = %s\nret %1$s %%r\n}\n".formatted(type(), name, instruction);
    }
  }

  static List<Row> rows() throws IOException {
    return Llvm.recorded(CallsTest.class, "calls.txt").stream()
        .filter(line -> !line.startsWith("#"))
        .map(line -> Splitter.on(" | ").splitToList(line))
        .map(parts -> new Row(parts.get(0), parts.get(1)))
        .toList();
  }

  private static Optional<Constant> valueOf(IrModule module, String function) {
    return Folder.of(module)
        .foldBody(module.body(module.function(function).orElseThrow()).orElseThrow())
        .filter(value -> !(value instanceof ConstantExpr) || value instanceof CastConstantExpr);
  }

  private Optional<Constant> valueOf(String text) {
    return valueOf(reader.readModule(text), "f");
  }

  @ParameterizedTest
  @MethodSource("rows")
  void foldsToItsValue(Row row) {
    IrModule module = reader.readModule(HEAD + row.declaration() + row.function("f"));
    assertThat(valueOf(module, "f"))
        .isEqualTo(
            Optional.of(row.value)
                .filter(value -> !value.equals("-"))
                .map(value -> reader.readConstant(module, row.type() + " " + value)));
  }

  @Test
  void llvmAgreesWithTheTableWhereverItFolds() throws IOException {
    List<Row> rows = rows();
    StringBuilder text = new StringBuilder(HEAD);
    rows.stream().map(Row::declaration).distinct().forEach(text::append);
    for (int i = 0; i < rows.size(); i++) {
      text.append(rows.get(i).function("f" + i));
    }
    IrModule theirs =
        reader.readModule(
            String.join("\n", Llvm.run(text.toString(), "opt-22", "-S", "-passes=instsimplify")));
    int answered = 0;
    for (int i = 0; i < rows.size(); i++) {
      Row row = rows.get(i);
      Constant result = theirs.body(theirs.function("f" + i).orElseThrow()).orElseThrow().result();
      if (!result.hasPlaceholder() && !(result instanceof ConstantExpr)) {
        assertThat(row.value).as(row.instruction).isNotEqualTo("-");
        Constant expected = reader.readConstant(theirs, row.type() + " " + row.value);
        if (FROM_THE_HOST.matcher(row.instruction).find() && expected instanceof ConstantFP x) {
          assertThat(result.as(ConstantFP.class).lowBits())
              .as(row.instruction)
              .isBetween(x.lowBits() - 1, x.lowBits() + 1);
        } else {
          assertThat(result).as(row.instruction).isSameAs(expected);
        }
        answered++;
      }
    }
    assertThat(answered).isGreaterThan(rows.size() / 3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          x86_64-linux-gnu | exp10 | declare double @exp10(double) | | true
          x86_64-apple-macosx | exp10 | declare double @exp10(double) | | false
          x86_64-apple-macosx | __exp10 | declare double @__exp10(double) | | true
          x86_64-pc-windows-msvc | _logb | declare double @_logb(double) | | true
          x86_64-pc-windows-msvc | sinl | declare double @sinl(double) | | true
          nvptx64-nvidia-cuda | sin | declare double @sin(double) | | false
          x86_64-linux-gnu | sin | declare double @sin(double) #0 attributes #0 = { nobuiltin } | | false
          x86_64-linux-gnu | sin | define double @sin(double) { ret double %0 } | | false
          x86_64-linux-gnu | sin | declare fastcc double @sin(double) | | false
          x86_64-linux-gnu | sin | declare double @sin(double) | "no-builtins" | false
          x86_64-linux-gnu | sin | declare double @sin(double) | "no-builtin-sin" | false
          x86_64-linux-gnu | sin | declare double @sin(double) | "no-builtin-cos" | true
          x86_64-linux-gnu | atanh | declare double @atanh(double) | | false
          x86_64-linux-gnu | atanh | declare double @atanh(double) memory(none) nounwind willreturn | | true
          """)
  void aNameIsTheLibrarysOnlyWhereNothingSaysOtherwise(
      String triple, String name, String declaration, String attributes, boolean folds) {
    String text =
        "target triple = \"%s\" %s define double @f() %s { %%r = call double @%s(double 1.0) ret double %%r }"
            .formatted(triple, declaration, Objects.toString(attributes, ""), name);
    assertThat(valueOf(text).isPresent()).isEqualTo(folds);
  }

  @Test
  void aCallIsOneNodeOnlyIfItIsOneValueAndKeepsItsEffects() {
    IrModule module =
        reader.readModule(
            HEAD
                + """
                declare i64 @strlen(ptr)
                declare double @log(double)
                declare double @floor(double)
                define i1 @changing() {
                  %a = call i64 @strlen(ptr @writable)
                  store i8 0, ptr @writable
                  %b = call i64 @strlen(ptr @writable)
                  %r = icmp eq i64 %a, %b
                  ret i1 %r
                }
                define i64 @constant(i64 %i) {
                  %p = getelementptr i8, ptr @abc, i64 %i
                  %r = call i64 @strlen(ptr %p)
                  ret i64 %r
                }
                define double @errno(double %x) {
                  %r = call double @log(double %x)
                  ret double %r
                }
                define double @quiet(double %x) {
                  %r = call double @floor(double %x)
                  ret double %r
                }
                """);
    assertThat(valueOf(module, "changing")).isEmpty();
    assertThat(
            Stream.of("changing", "constant", "errno", "quiet")
                .map(name -> module.mayHaveEffects(module.function(name).orElseThrow())))
        .containsExactly(true, false, true, false);

    FunctionBody body = module.body(module.function("constant").orElseThrow()).orElseThrow();
    Context context = module.context();
    assertThat(
            Folder.of(module)
                .substitute(
                    body.result(), Map.of(body.parameters().get(0), context.integer(I64, 1))))
        .isSameAs(context.integer(I64, 2));

    GlobalFunction errno = module.function("errno").orElseThrow();
    IrModule rebuilt =
        IrModule.builder(context, module.layout())
            .define(errno, module.body(errno).orElseThrow())
            .build();
    assertThat(rebuilt.mayHaveEffects(errno)).isTrue();
  }

  @Test
  void aCallerMayHaveEffectsOnceTheProgramDefinesItsLibraryFunction() {
    LlvmReader reader = new LlvmReader();
    IrModule caller =
        reader.readModule(
            """
            declare double @floor(double)
            define double @f() { %r = call double @floor(double 1.5) ret double %r }
            """);
    IrModule own =
        reader.readModule(
            """
            @called = global i1 false
            define double @floor(double %x) { store i1 true, ptr @called ret double %x }
            """);
    IrModule linked = new Linker().add("caller", caller).add("own", own).link().module();
    assertThat(caller.function("f").map(caller::mayHaveEffects)).contains(false);
    assertThat(linked.function("f").map(linked::mayHaveEffects)).contains(true);
    assertThat(linked.function("f").flatMap(linked::body).flatMap(Folder.of(linked)::foldBody))
        .isEmpty();
  }

  @Test
  void integerIntrinsicsAreExactOnEveryInputOfFiveBits() {
    Context context = new Context();
    Folder folder = Folder.of(context, DataLayout.DEFAULT);
    Function<Integer, Constant> n = value -> context.integer(ApInt.of(5, value));
    for (int a = -16; a < 16; a++) {
      for (int b = -16; b < 16; b++) {
        int ua = a & 31;
        int ub = b & 31;
        int carryless = 0;
        for (int bit = 0; bit < 5; bit++) {
          carryless ^= ua * (ub & 1 << bit);
        }
        Constant x = n.apply(a);
        Constant y = n.apply(b);
        Constant two = context.integer(I32, 2);
        Constant poison = context.poison(x.type());
        assertThat(
                List.of(
                    folder.call(Intrinsic.CLMUL, x, y),
                    folder.call(Intrinsic.SSHL_SAT, x, y),
                    folder.call(Intrinsic.USHL_SAT, x, y),
                    folder.call(Intrinsic.SMUL_FIX, x, y, two),
                    folder.call(Intrinsic.UMUL_FIX, x, y, two),
                    folder.call(Intrinsic.SMUL_FIX_SAT, x, y, two),
                    folder.call(Intrinsic.UMUL_FIX_SAT, x, y, context.integer(I32, 5))))
            .containsExactly(
                n.apply(carryless),
                ub < 5 ? n.apply(Math.max(-16, Math.min(15, a << ub))) : poison,
                ub < 5 ? n.apply(Math.min(31, ua << ub)) : poison,
                n.apply(Math.floorDiv(a * b, 4)),
                n.apply(ua * ub / 4),
                n.apply(Math.max(-16, Math.min(15, Math.floorDiv(a * b, 4)))),
                n.apply(ua * ub / 32));
      }
    }
  }

  @Test
  void everyLibraryFunctionFolds() {
    Context context = new Context();
    Folder folder =
        Folder.of(IrModule.builder(context, DataLayout.DEFAULT).triple("x86_64-linux").build());
    Constant one = context.floating(FloatType.DOUBLE, 1);
    Constant half = context.floating(FloatType.DOUBLE, 0.5);
    List<List<Constant>> lists =
        List.of(
            List.of(half),
            List.of(one),
            List.of(one, half),
            List.of(one, context.integer(I32, 1)),
            List.of(one, one, one));
    Set<LibraryFunction> folded = EnumSet.noneOf(LibraryFunction.class);
    for (LibraryFunction function : LibraryFunction.values()) {
      for (List<Constant> arguments : lists) {
        for (Type result : List.of(FloatType.DOUBLE, I32)) {
          GlobalFunction callee =
              new Context()
                  .function(
                      Ascii.toLowerCase(function.name()),
                      FunctionType.of(result, Lists.transform(arguments, Constant::type)));
          if (LibraryFunction.of(callee, Triple.parse("x86_64-linux")).isPresent()) {
            GlobalFunction own = context.function(callee.name(), callee.attributes());
            if (folder.call(own, arguments.toArray(Constant[]::new)) instanceof ConstantLiteral) {
              folded.add(function);
            }
          }
        }
      }
    }
    assertThat(EnumSet.complementOf(EnumSet.copyOf(folded))).allMatch(LibraryFunction::readsMemory);
  }
}
