package org.constir.frontend.c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.constir.frontend.c.Reading.READER;

import java.util.List;
import java.util.Optional;
import org.constir.frontend.ast.Declaration.Trait;
import org.constir.frontend.c.SymbolDecl.Linkage;
import org.constir.frontend.c.TagDecl.State;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CallingConvention;
import org.constir.frontend.type.Target;
import org.constir.text.SourceException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@link TranslationUnit#declarations} lists. */
class DeclarationsTest {
  private static final String TYPEDEFS =
      "typedef unsigned long size_t; typedef const char *text; typedef const int fixed;"
          + " typedef int row[3]; typedef void handler(int code);";

  private static <T extends CDeclaration> T find(TranslationUnit unit, Class<T> kind, String name) {
    return unit.find(kind, name).orElseThrow();
  }

  @Test
  void listsEachNameOnceInOrder() {
    TranslationUnit unit =
        READER
            .read(
                """
                # 7 "a.h"
                struct later; int f();
                typedef struct { int x; } point; typedef point point;
                enum colour { RED, GREEN = -2 };
                # 1 "b.h"
                struct later { union inner { int i; } u; };
                extern int table[]; int f(int n); int table[4];
                void g(struct hidden *); void h(void) { extern int local; }
                """)
            .read("static int more;");
    assertThat(
            unit.declarations().stream().map(each -> each.file() + ":" + each.line() + " " + each))
        .containsExactly(
            "a.h:7 int f(int n)",
            "a.h:8 point",
            "a.h:8 typedef point point",
            "a.h:9 enum colour",
            "a.h:9 RED = 0",
            "a.h:9 GREEN = -2",
            "b.h:1 struct later",
            "b.h:1 union inner",
            "b.h:2 int table[4]",
            "b.h:3 void g(struct hidden *)",
            "b.h:3 void h(void)",
            "<text>:1 static int more");
    assertThat(find(unit, EnumeratorDecl.class, "GREEN").owner())
        .isEqualTo(find(unit, EnumDecl.class, "colour").type());
  }

  @Test
  void aLaterTextAddsToTheList() {
    TranslationUnit unit = READER.read("struct s; int a;");
    assertThat(find(unit, RecordDecl.class, "s").state()).isEqualTo(State.OPAQUE);
    unit.read("struct s { int i; }; int s(void);");
    assertThat(find(unit, RecordDecl.class, "s").state()).isEqualTo(State.DEFINED);
    assertThat(unit.declarations(FunctionDecl.class)).hasToString("[int s(void)]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "size_t f(const size_t n, text s, ...)",
        "const text *f(row r, const row c, handler h, handler *p)",
        "void (*f(int signal, void (*action)(size_t n)))(text old)",
        "row *f(volatile fixed *p, _Atomic(size_t) *a, char name[16])",
        "handler f",
        "int f()"
      })
  void aSignatureKeepsItsSpelling(String declaration) {
    assertThat(find(READER.read(TYPEDEFS + declaration + ";"), FunctionDecl.class, "f"))
        .hasToString(declaration);
  }

  @Test
  void aTypedefIsRememberedAndChangesNothingElse() {
    TranslationUnit unit =
        READER.read(TYPEDEFS + "typedef size_t count; struct s { const count n; };");
    CType type = find(unit, RecordDecl.class, "s").type().field("n").type();
    assertThat(type).isEqualTo(unit.type("const unsigned long")).hasToString("const unsigned long");
    CType.Typedef count = type.typedef().orElseThrow();
    assertThat(count.name()).isEqualTo("count");
    assertThat(count.type().typedef().orElseThrow().name()).isEqualTo("size_t");
    assertThat(find(unit, TypedefDecl.class, "count")).hasToString("typedef size_t count");
  }

  @Test
  void aTypeLosesANameThatNoLongerSpellsIt() {
    TranslationUnit unit =
        READER.read(TYPEDEFS + "typedef fixed pair[2]; handler __attribute__((ms_abi)) f;");
    assertThat(unit.type("fixed").unqualified().declareAsWritten("")).isEqualTo("int");
    assertThat(unit.type("pair").unqualified().declareAsWritten("")).isEqualTo("int[2]");
    assertThat(find(unit, FunctionDecl.class, "f"))
        .hasToString("void f(int code) __attribute__((ms_abi))");
  }

  @Test
  void aResultKeepsTheTypedefBelowAQualifiedOne() {
    TranslationUnit unit = READER.read(TYPEDEFS + "typedef const size_t limit; limit most(void);");
    assertThat(find(unit, FunctionDecl.class, "most")).hasToString("size_t most(void)");
  }

  @Test
  void aFunctionMergesItsDeclarations() {
    TranslationUnit unit =
        CReader.of(Target.of("i686-windows"))
            .read(
                """
                int __stdcall f(int, int (*)[]); int f(int a, int (*b)[2]);
                static inline int g(x, y) char x; { return x; }
                __declspec(dllimport) int h(void) asm("other");
                """);
    FunctionDecl f = find(unit, FunctionDecl.class, "f");
    assertThat(f.parameters()).extracting(CFunction.Parameter::name).containsExactly("a", "b");
    assertThat(f.convention().kind()).isEqualTo(CallingConvention.Kind.STDCALL);
    assertThat(List.of(f.linkage(), f.isInline(), f.isDefined()))
        .containsExactly(Linkage.EXTERNAL, false, false);
    assertThat(find(unit, FunctionDecl.class, "g"))
        .hasToString("static inline int g(int x, int y)");
    assertThat(find(unit, FunctionDecl.class, "h").is(Trait.DLL_IMPORT)).isTrue();
  }

  @Test
  void eachOverloadIsListed() {
    TranslationUnit unit =
        READER.read(
            "int f(int); static int f(float) [[clang::overloadable]]; static int f(float);");
    assertThat(unit.declarations()).hasToString("[int f(int), static int f(float)]");
  }

  /** The names are those that {@code llvm-nm} shows in Clang's object file. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "x86_64-linux | int f(int) asm(\"g\") | g",
        "x86_64-linux | int __vectorcall f(int) |",
        "x86_64-linux | int f(int) __attribute__((overloadable)) |",
        "arm64-apple-macosx | int f(int) | _f",
        "arm64-apple-macosx | int f(int) asm(\"g\") | g",
        "x86_64-w64-mingw32 | int __stdcall f(int) | f",
        "i686-w64-mingw32 | int f(int) | _f",
        "i686-w64-mingw32 | int __stdcall f(char, double) | _f@12",
        "i686-windows | int __fastcall f(short) | @f@4",
        "i686-windows | int __vectorcall f(short) | f@@4"
      })
  void theLinkNameIsTheObjectFilesSymbol(String triple, String declaration, String symbol) {
    TranslationUnit unit = CReader.of(Target.of(triple)).read(declaration + ";");
    assertThat(find(unit, FunctionDecl.class, "f").linkName())
        .isEqualTo(Optional.ofNullable(symbol));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "struct s { unknown x; };",
        "struct s; typedef struct s { int i : 99; } t;",
        "struct __attribute__((scalar_storage_order(\"big-endian\"))) s { int i; };",
        "struct outer { unknown x; union s { int i; } u; };",
        "struct bad { unknown x; }; struct s { struct bad b; };",
        "int n = sizeof(struct s { unknown x; });",
        "enum s { A = unknown };",
        "enum s : unknown { A };"
      })
  void aRefusedDefinitionIsFailed(String text) {
    TranslationUnit unit = READER.read(text + " struct s2; struct s3 *p;");
    TagDecl failed = find(unit, TagDecl.class, "s");
    assertThat(failed.state()).isEqualTo(State.FAILED);
    assertThat(unit.diagnostics()).contains(failed.failure().orElseThrow());
    assertThat(find(unit, TagDecl.class, "s2").state()).isEqualTo(State.OPAQUE);
    assertThat(find(unit, TagDecl.class, "s3").state()).isEqualTo(State.OPAQUE);
    assertThat(unit.find(TagDecl.class, "s4")).isEmpty();
    assertThat(unit.declarations(EnumeratorDecl.class)).isEmpty();
  }

  @Test
  void anErrorFailsNoTagThatItWasNotToDefine() {
    TranslationUnit unit =
        READER.read(
            """
            struct good { int i; } a = unknown, b[-1];
            struct bad { unknown x; struct opaque *p; enum later : 3; };
            unknown f(void) { struct local { int i; }; }
            """);
    assertThat(unit.declarations(TagDecl.class).stream().map(tag -> tag.name() + " " + tag.state()))
        .containsExactly("good DEFINED", "bad FAILED");
  }

  @Test
  void aFunctionListsItsStaticVariables() {
    TranslationUnit unit =
        READER.read(
            """
            int f(int n) { static const short primes[] = {2, 3}; int local; { static int calls; } }
            int g(int n) { int unsupported[n]; }
            int h(int n) { int unsupported[n]; static int lost; }
            """);
    List<VariableDecl> statics = find(unit, FunctionDecl.class, "f").staticVariables();
    assertThat(statics.stream().map(each -> each.value().orElseThrow().toString()))
        .containsExactly("const short primes[2] = {2, 3}", "int calls = 0");
    assertThat(statics.get(1).linkage()).isEqualTo(Linkage.NONE);
    assertThat(statics.get(1).linkName()).contains("f.calls");
    assertThat(find(unit, FunctionDecl.class, "g").staticVariables()).isEmpty();
    assertThatExceptionOfType(SourceException.class)
        .isThrownBy(find(unit, FunctionDecl.class, "h")::staticVariables)
        .withMessageContaining("variable-length");
  }

  @Test
  void staticVariablesThatShareANameHaveNoKnownSymbol() {
    TranslationUnit unit = READER.read("void f() { static int a, b; { static int a; } }");
    assertThat(find(unit, FunctionDecl.class, "f").staticVariables())
        .map(each -> each.linkName().orElse(""))
        .containsExactly("", "f.b", "");
  }

  @Test
  void aValueIsAStringAFloatOrAnAddress() {
    TranslationUnit unit =
        CReader.of(Target.I386_LINUX)
            .read("char padded[8] = \"hi\"; const char *p = \"abc\" + 1; int x;");
    for (String prefix : List.of("", "u8", "u", "U", "L")) {
      assertThat(unit.evaluate(prefix + "\"\\uFEFFa\\U0001F600\\0\"").string())
          .contains("\uFEFFa\uD83D\uDE00\0");
    }
    assertThat(unit.evaluate("padded").string()).contains("hi");
    assertThat(unit.evaluate("p").string()).contains("bc");
    assertThat(unit.evaluate("(void *)-1").address()).hasValue(0xffffffffL);
    assertThat(unit.evaluate("nullptr").address()).hasValue(0);
    assertThat(unit.evaluate("0.5L").floating().orElseThrow()).hasToString("0.5");
    for (String text : List.of("\"\\xff\"", "u\"\\xd800\"", "&x", "1", "1 / 0", "(double[]){1}")) {
      CValue value = unit.evaluate(text);
      assertThat(value.string()).as(text).isEmpty();
      assertThat(value.address()).as(text).isEmpty();
      assertThat(value.floating()).as(text).isEmpty();
    }
    assertThat(CReader.of(Target.S390X_LINUX).read("int w[4] = L\"é\";").evaluate("w").string())
        .contains("é");
  }
}
