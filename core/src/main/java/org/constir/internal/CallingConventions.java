package org.constir.internal;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.Set;
import java.util.regex.Pattern;

/** How LLVM spells calling conventions. */
public final class CallingConventions {
  private static final Set<String> IRREGULAR =
      Set.copyOf(
          Splitter.on(CharMatcher.whitespace())
              .omitEmptyStrings()
              .splitToList(
                  """
                  aarch64_sme_preservemost_from_x0 aarch64_sme_preservemost_from_x1
                  aarch64_sme_preservemost_from_x2 aarch64_sve_vector_pcs aarch64_vector_pcs
                  amdgpu_cs amdgpu_cs_chain amdgpu_cs_chain_preserve amdgpu_es amdgpu_gfx
                  amdgpu_gfx_whole_wave amdgpu_gs amdgpu_hs amdgpu_kernel amdgpu_ls amdgpu_ps
                  amdgpu_vs ptx_device ptx_kernel spir_func spir_kernel
                  """));
  private static final Pattern WHOLE = Pattern.compile("(\\w+)(\\(\\d+\\))?");

  private CallingConventions() {}

  /** Returns whether a word starts a convention, as {@code fastcc} and {@code cc10} do. */
  public static boolean isKeyword(String word) {
    return word.endsWith("cc")
        || IRREGULAR.contains(word)
        || (word.startsWith("cc") && Names.isNumber(word.substring(2)));
  }

  /** Returns whether the text is one convention, with any argument: {@code riscv_vls_cc(32)}. */
  public static boolean isConvention(String text) {
    var matcher = WHOLE.matcher(text);
    return matcher.matches() && isKeyword(matcher.group(1)) && !matcher.group(1).equals("cc");
  }
}
