package org.constir.ir;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.Optional;
import org.constir.internal.Names;
import org.constir.number.ApFloat;
import org.constir.number.FloatFormat;
import org.constir.number.Rounding;

/**
 * What float operations do with subnormal numbers: LLVM's {@code denormal-fp-math}.
 *
 * @param output what becomes of a subnormal result
 * @param input how a subnormal operand is read
 */
public record DenormalMode(Handling output, Handling input) {
  /** What becomes of one subnormal number. */
  public enum Handling {
    /** It keeps its value. */
    IEEE,
    /** It is a zero of the same sign. */
    PRESERVE_SIGN,
    /** It is positive zero. */
    POSITIVE_ZERO,
    /** Any of the others, as the processor is set at run time. */
    DYNAMIC;

    /**
     * Returns what a number becomes, unless that is known only at run time. So it is for a
     * ppc_fp128 that counts as subnormal only for its second double, and is nowhere near zero.
     */
    public Optional<ApFloat> apply(ApFloat number) {
      if (this == IEEE || !number.isSubnormal()) {
        return Optional.of(number);
      }
      return this == DYNAMIC || isLargePair(number)
          ? Optional.empty()
          : Optional.of(
              ApFloat.zero(number.format(), this == PRESERVE_SIGN && number.isNegative()));
    }

    private static boolean isLargePair(ApFloat number) {
      return number.format() == FloatFormat.PPC_FP128
          && !number.convert(FloatFormat.DOUBLE, Rounding.TOWARD_ZERO).value().isSubnormal();
    }

    /** Returns LLVM's word, such as {@code preserve-sign}. */
    public String keyword() {
      return Ascii.toLowerCase(name()).replace('_', '-');
    }
  }

  /** Subnormal numbers are numbers like any other. */
  public static final DenormalMode IEEE = of(Handling.IEEE);

  /** Checks that neither is null. */
  public DenormalMode {
    requireNonNull(output);
    requireNonNull(input);
  }

  /** Returns the mode that treats results and operands alike. */
  public static DenormalMode of(Handling both) {
    return new DenormalMode(both, both);
  }

  /**
   * Reads the value of LLVM's attribute, such as {@code preserve-sign,ieee}.
   *
   * @throws IllegalArgumentException if it is not one
   */
  public static DenormalMode parse(String text) {
    List<String> words = Splitter.on(',').limit(2).splitToList(text);
    Handling output = handling(words.get(0), Handling.IEEE);
    return new DenormalMode(output, words.size() == 1 ? output : handling(words.get(1), output));
  }

  private static Handling handling(String word, Handling ifEmpty) {
    for (Handling handling : Handling.values()) {
      if (handling.keyword().equals(word)) {
        return handling;
      }
    }
    checkArgument(word.isEmpty(), "%s is not a denormal mode", Names.quote(word));
    return ifEmpty;
  }

  /** Returns what {@link #parse} reads. */
  @Override
  public String toString() {
    return output.keyword() + "," + input.keyword();
  }
}
