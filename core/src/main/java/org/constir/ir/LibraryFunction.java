package org.constir.ir;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.constir.layout.Triple;
import org.constir.type.FloatType;
import org.constir.type.FunctionType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.Type;

/**
 * The functions of the C library that an {@link Intrinsic#CALL} may name. Each stands for its forms
 * on every float type: {@link #SIN} is {@code sin}, {@code sinf} and {@code sinl}.
 *
 * <p>Later releases may add functions at the end, so a {@code switch} needs a {@code default}.
 */
public enum LibraryFunction {
  /** {@code sin}. */
  SIN("F:F"),
  /** {@code cos}. */
  COS("F:F"),
  /** {@code tan}. */
  TAN("F:F"),
  /** {@code asin}. */
  ASIN("F:F"),
  /** {@code acos}. */
  ACOS("F:F"),
  /** {@code atan}. */
  ATAN("F:F"),
  /** {@code sinh}. */
  SINH("F:F"),
  /** {@code cosh}. */
  COSH("F:F"),
  /** {@code tanh}. */
  TANH("F:F"),
  /** {@code asinh}. */
  ASINH("F:F"),
  /** {@code acosh}. */
  ACOSH("F:F"),
  /** {@code atanh}. */
  ATANH("F:F"),
  /** {@code exp}. */
  EXP("F:F"),
  /** {@code exp2}. */
  EXP2("F:F"),
  /** {@code exp10}. */
  EXP10("F:F"),
  /** {@code expm1}. */
  EXPM1("F:F"),
  /** {@code log}. */
  LOG("F:F"),
  /** {@code log2}. */
  LOG2("F:F"),
  /** {@code log10}. */
  LOG10("F:F"),
  /** {@code log1p}. */
  LOG1P("F:F"),
  /** {@code cbrt}. */
  CBRT("F:F"),
  /** {@code erf}. */
  ERF("F:F"),
  /** {@code sqrt}. */
  SQRT("F:F"),
  /** {@code logb}. */
  LOGB("F:F"),
  /** {@code atan2}. */
  ATAN2("F:FF"),
  /** {@code pow}. */
  POW("F:FF"),
  /** {@code hypot}. */
  HYPOT("F:FF"),
  /** {@code fmod}. */
  FMOD("F:FF"),
  /** {@code remainder}. */
  REMAINDER("F:FF"),
  /** {@code fdim}. */
  FDIM("F:FF"),
  /** {@code nextafter}. */
  NEXTAFTER("F:FF"),
  /** {@code nexttoward}. */
  NEXTTOWARD("F:FL"),
  /** {@code fma}. */
  FMA("F:FFF"),
  /** {@code ldexp}. */
  LDEXP("F:FI"),
  /** {@code scalbn}. */
  SCALBN("F:FI"),
  /** {@code scalbln}. */
  SCALBLN("F:FI"),
  /** {@code ilogb}. */
  ILOGB("I:F"),
  /** {@code lrint}. */
  LRINT("I:F"),
  /** {@code llrint}. */
  LLRINT("I:F"),
  /** {@code lround}. */
  LROUND("I:F"),
  /** {@code llround}. */
  LLROUND("I:F"),
  /** {@code fabs}. */
  FABS("F:F"),
  /** {@code floor}. */
  FLOOR("F:F"),
  /** {@code ceil}. */
  CEIL("F:F"),
  /** {@code trunc}. */
  TRUNC("F:F"),
  /** {@code round}. */
  ROUND("F:F"),
  /** {@code roundeven}. */
  ROUNDEVEN("F:F"),
  /** {@code rint}. */
  RINT("F:F"),
  /** {@code nearbyint}. */
  NEARBYINT("F:F"),
  /** {@code copysign}. */
  COPYSIGN("F:FF"),
  /** {@code fmin}. */
  FMIN("F:FF"),
  /** {@code fmax}. */
  FMAX("F:FF"),
  /** {@code strlen}. */
  STRLEN("I:P"),
  /** {@code strcmp}. */
  STRCMP("I:PP"),
  /** {@code strncmp}. */
  STRNCMP("I:PPI"),
  /** {@code memcmp}. */
  MEMCMP("I:PPI"),
  /** {@code bcmp}. */
  BCMP("I:PPI");

  private static final Map<String, LibraryFunction> BY_NAME =
      Maps.uniqueIndex(Arrays.asList(values()), function -> Ascii.toLowerCase(function.name()));
  private static final Pattern FINITE = Pattern.compile("__(\\w+)_finite");
  private static final Pattern WITHOUT_LIBRARY = Pattern.compile("(amdgcn|r600|nvptx|dxil).*");
  private static final List<Triple> TARGETS =
      Stream.of("x86_64-linux", "x86_64-apple-macosx", "x86_64-pc-windows")
          .map(Triple::parse)
          .toList();
  private static final Set<String> APPLE = Set.of("macosx", "ios", "tvos", "watchos");
  private static final Set<String> MICROSOFT =
      Set.of(
          "_hypot",
          "_hypotf",
          "_copysign",
          "_copysignf",
          "_logb",
          "_logbf",
          "_nextafter",
          "_nextafterf");

  /**
   * The result and the parameters: F is the float type, L long double, I an integer, P a pointer.
   */
  private final String signature;

  LibraryFunction(String signature) {
    this.signature = signature;
  }

  /**
   * Returns the function that a global is: a declaration with a name that the target's library has
   * for it, and with its signature. One that is {@code nobuiltin} is none.
   *
   * @param target an empty triple stands for any target with the library of ISO C
   */
  public static Optional<LibraryFunction> of(GlobalValue callee, Triple target) {
    return isProgramsOwn(callee) ? Optional.empty() : named(callee, target);
  }

  /** Returns whether a function may do anything, whatever its name. */
  static boolean isProgramsOwn(GlobalValue callee) {
    return callee.attributes().has(GlobalAttributes.Trait.DEFINITION)
        || callee.attributes().has(GlobalAttributes.Trait.NO_BUILTIN);
  }

  /** Returns the function that has a global's name and signature on some target. */
  static Optional<LibraryFunction> namedAnywhere(GlobalValue callee) {
    return TARGETS.stream().flatMap(target -> named(callee, target).stream()).findFirst();
  }

  private static Optional<LibraryFunction> named(GlobalValue callee, Triple target) {
    if (!(callee instanceof GlobalFunction
        && callee.attributes().valueType() instanceof FunctionType type)) {
      return Optional.empty();
    }
    String name = standardName(callee.name(), target);
    for (String suffix : suffixes(type, target)) {
      LibraryFunction found =
          name.endsWith(suffix)
              ? BY_NAME.get(name.substring(0, name.length() - suffix.length()))
              : null;
      if (found != null && found.has(type) && found.isOn(target, callee.name())) {
        return Optional.of(found);
      }
    }
    return Optional.empty();
  }

  private static String standardName(String name, Triple target) {
    if (!name.startsWith("_")) {
      return name;
    } else if (APPLE.contains(target.system()) && name.startsWith("__exp10")) {
      return name.substring(2);
    } else if (target.system().equals("windows") && MICROSOFT.contains(name)) {
      return name.substring(1);
    }
    Matcher finite = FINITE.matcher(name);
    return finite.matches() ? finite.group(1) : name;
  }

  /** Returns the endings of the names for a signature. A long double may be a double. */
  private static List<String> suffixes(FunctionType type, Triple target) {
    Type first = Iterables.getFirst(type.parameterTypes(), null);
    if (!(first instanceof FloatType real)) {
      return List.of("");
    } else if (real.width() < Double.SIZE) {
      return real == FloatType.FLOAT ? List.of("f") : List.of();
    } else if (real == FloatType.DOUBLE) {
      return List.of("", "l");
    }
    return real == FloatType.FP128 && target.system().equals("linux")
        ? List.of("l", "f128")
        : List.of("l");
  }

  private boolean has(FunctionType type) {
    List<Type> parameters = type.parameterTypes();
    boolean fits = !type.isVariadic() && parameters.size() == signature.length() - 2;
    for (int i = 0; fits && i < parameters.size(); i++) {
      fits = is(signature.charAt(i + 2), parameters.get(i), parameters.get(0));
    }
    return fits && is(signature.charAt(0), type.resultType(), parameters.get(0));
  }

  private static boolean is(char letter, Type type, Type first) {
    return switch (letter) {
      case 'F' -> type == first && type instanceof FloatType;
      case 'L' -> type instanceof FloatType real && real.width() >= Double.SIZE;
      case 'I' -> type instanceof IntegerType integer && integer.width() >= Short.SIZE;
      default -> type instanceof PointerType;
    };
  }

  /** Where ISO C did not reserve a name until lately, it may be the program's own. */
  private boolean isOn(Triple target, String name) {
    boolean reserved = name.startsWith("_") || (this != EXP10 && this != BCMP);
    return (reserved || target.system().equals("linux"))
        && !WITHOUT_LIBRARY.matcher(target.architecture()).matches();
  }

  /** Returns whether some arguments make the function set {@code errno}. */
  public boolean maySetErrno() {
    return switch (this) {
      case FABS, FLOOR, CEIL, TRUNC, ROUND, ROUNDEVEN, RINT, NEARBYINT, COPYSIGN, FMIN, FMAX ->
          false;
      default -> !readsMemory();
    };
  }

  /** Returns whether the function reads what its arguments point to. */
  public boolean readsMemory() {
    return signature.contains("P");
  }
}
