package org.constir.frontend.c.lex;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import java.util.List;
import org.constir.frontend.platform.Platform;
import org.constir.frontend.type.AbiOption;
import org.constir.frontend.type.Target;
import org.jspecify.annotations.Nullable;

/**
 * The reserved words. Those that older programs and headers declare for themselves, such as {@code
 * bool} and {@code _Float32}, are predeclared names instead.
 */
public final class Keywords {
  /** Each entry is a keyword, and then its other spellings. */
  private static final String TABLE =
      """
      auto; break; case; char __int8; continue; default; do; double; else; enum; extern; float; for;
      goto; if; int __int32; long; register; return; short __int16; sizeof; static; struct; switch;
      typedef; union; unsigned; void; while; constexpr; _Atomic; _Bool; _Generic; _Countof;
      _Noreturn; _BitInt _ExtInt; _Float16; __fp16; __bf16; __float128; __int64; __int128;
      _Imaginary; _Decimal32; _Decimal64; _Decimal128; _Accum; _Fract; _Sat; __ibm128;
      alignas _Alignas; alignof _Alignof; __alignof__ __alignof; asm __asm __asm__;
      const __const __const__; volatile __volatile __volatile__; restrict __restrict __restrict__;
      inline __inline __inline__ __forceinline; signed __signed __signed__;
      static_assert _Static_assert; thread_local _Thread_local __thread;
      typeof __typeof __typeof__; typeof_unqual __typeof_unqual __typeof_unqual__;
      _Complex __complex __complex__; __real__ __real; __imag__ __imag;
      __attribute__ __attribute; __declspec; __auto_type; __extension__; __label__;
      __cdecl; __stdcall; __fastcall; __thiscall; __vectorcall; __regcall; __pascal;
      __private_extern__;
      _Nullable _Nonnull _Null_unspecified _Nullable_result
      """;

  /** Clang's other keywords that may stand where a declarator's name could. */
  private static final ImmutableSet<String> UNSUPPORTED =
      ImmutableSet.of(
          "__ptrauth",
          "__funcref",
          "__module_private__",
          "__arm_agnostic",
          "__arm_in",
          "__arm_inout",
          "__arm_locally_streaming",
          "__arm_new",
          "__arm_out",
          "__arm_preserves",
          "__arm_streaming",
          "__arm_streaming_compatible");

  private static final ImmutableMap<String, String> BY_SPELLING = index(TABLE);

  private static final ImmutableMap<String, String> MS_EXTENSIONS =
      index(
          """
          __ptr32; __ptr64; __sptr; __uptr; __w64; __unaligned; __wchar_t; __cdecl _cdecl;
          __stdcall _stdcall; __fastcall _fastcall; __thiscall _thiscall; __vectorcall _vectorcall;
          __declspec _declspec; inline _inline; asm _asm; __alignof__ _alignof __builtin_alignof;
          char _int8; short _int16; int _int32; __int64 _int64
          """);

  private static final ImmutableMap<String, String> MS_COMPATIBILITY =
      index(
          """
          __ptr32 _ptr32; __ptr64 _ptr64; __uptr _uptr; __w64 _w64; __unaligned _unaligned;
          inline _forceinline; restrict _restrict
          """);

  private static final ImmutableMap<String, String> SEGMENTS = index("__seg_fs; __seg_gs");

  private Keywords() {}

  /** Returns the standard spelling of a keyword, or null for any other word. */
  static @Nullable String find(String word) {
    return BY_SPELLING.get(word);
  }

  /** Returns the standard spellings of the words that are keywords only on some targets. */
  public static ImmutableMap<String, String> of(Target target) {
    Platform platform = Platform.of(target);
    return ImmutableMap.<String, String>builder()
        .putAll(target.has(AbiOption.MS_EXTENSIONS) ? MS_EXTENSIONS : ImmutableMap.of())
        .putAll(platform.isMsCompatible() ? MS_COMPATIBILITY : ImmutableMap.of())
        .putAll(platform.hasSegments() ? SEGMENTS : ImmutableMap.of())
        .buildKeepingLast();
  }

  /** Returns whether Clang reserves an identifier, so that it must not be taken for a name. */
  public static boolean isUnsupported(String word) {
    return UNSUPPORTED.contains(word);
  }

  private static ImmutableMap<String, String> index(String table) {
    ImmutableMap.Builder<String, String> index = ImmutableMap.builder();
    for (String entry : Splitter.on(';').trimResults().split(table)) {
      List<String> spellings = Splitter.on(' ').splitToList(entry);
      for (String spelling : spellings) {
        index.put(spelling, spellings.get(0));
      }
    }
    return index.buildOrThrow();
  }
}
