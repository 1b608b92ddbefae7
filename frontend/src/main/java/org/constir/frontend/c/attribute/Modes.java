package org.constir.frontend.c.attribute;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVector;
import org.constir.frontend.type.Target;

/** GCC's machine modes, by which the {@code mode} attribute names a type. */
public final class Modes {
  private static final Pattern VECTOR = Pattern.compile("V([0-9]{1,4})([A-Z]{2})");

  private Modes() {}

  public static CType apply(Token mode, CType type) {
    String name = KnownAttributes.plain(mode);
    Matcher vector = VECTOR.matcher(name);
    Optional<? extends CType> changed;
    if (vector.matches()) {
      changed =
          scalar(vector.group(2), type).map(lane -> lane.vector(Integer.parseInt(vector.group(1))));
    } else if (type instanceof CVector lanes) {
      changed =
          scalar(name, lanes.elementType())
              .map(lane -> lane.vector((int) (lanes.size() / lane.size())));
    } else if (type instanceof CComplex complex && name.endsWith("C")) {
      changed = scalar(name.replace('C', 'F'), complex.elementType()).map(CType::complex);
    } else {
      changed = scalar(name, type);
    }
    return changed
        .orElseThrow(
            () -> mode.error("'" + type + "' has no mode " + mode + " on " + type.target()))
        .qualified(type.qualifiers());
  }

  private static Optional<? extends CType> scalar(String name, CType type) {
    Target target = type.target();
    if (type instanceof CFloat) {
      int index = List.of("HF", "BF", "SF", "DF", "XF", "TF").indexOf(name);
      return index < 0
          ? Optional.empty()
          : target.floatingWithSuffix(List.of("f16", "bf16", "f", "", "w", "f128").get(index));
    }
    int width =
        switch (name) {
          case "QI", "byte" -> 8;
          case "HI" -> 16;
          case "SI" -> 32;
          case "DI" -> 64;
          case "TI" -> 128;
          case "word", "pointer", "unwind_word" -> target.sizeType().width();
          default -> 0;
        };
    return type instanceof CIntegral integer
        ? target.integerOfWidth(width, integer.isComplete() && integer.isSigned())
        : Optional.empty();
  }
}
