package org.constir.frontend.ast;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Sets;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.Target;

/** The names and types of the functions of math.h, which are also builtins. */
final class MathBuiltins {
  /** The builtins that GCC folds and Clang does not. */
  static final Set<Builtin> GCC_ONLY =
      Sets.immutableEnumSet(EnumSet.range(Builtin.SIN, Builtin.LRINT));

  /** By name, such as {@code sinf}. */
  private static final ImmutableMap<String, Entry> FUNCTIONS = table();

  private MathBuiltins() {}

  /** The type of a function, given the floating type that its suffix names. */
  private interface Shape {
    CFunction of(CFloat real, Target target);
  }

  private record Entry(Builtin builtin, String suffix, Shape shape) implements BuiltinRule {
    @Override
    public Expr apply(Site site, List<Expr> arguments) {
      CFloat real = FloatBuiltins.withSuffix(site.target(), suffix);
      return BuiltinRule.node(site, builtin, shape.of(real, site.target()), arguments);
    }
  }

  private static ImmutableMap<String, Entry> table() {
    ImmutableMap.Builder<String, Entry> table = ImmutableMap.builder();
    for (Builtin builtin :
        Sets.union(
            GCC_ONLY,
            EnumSet.of(Builtin.NAN, Builtin.FABS, Builtin.COPYSIGN, Builtin.FMIN, Builtin.FMAX))) {
      add(table, Ascii.toLowerCase(builtin.name()), builtin, shapeOf(builtin));
    }
    add(table, "nearbyint", Builtin.RINT, shapeOf(Builtin.RINT));
    add(table, "scalbn", Builtin.LDEXP, shapeOf(Builtin.LDEXP));
    add(table, "scalbln", Builtin.LDEXP, (real, target) -> real.function(real, target.longType()));
    add(
        table,
        "nexttoward",
        Builtin.NEXTAFTER,
        (real, target) -> real.function(real, FloatBuiltins.withSuffix(target, "l")));
    Shape toLongLong = (real, target) -> target.integer(CInteger.Kind.LONG_LONG).function(real);
    add(table, "llround", Builtin.LROUND, toLongLong);
    add(table, "llrint", Builtin.LRINT, toLongLong);
    return table.buildOrThrow();
  }

  private static Shape shapeOf(Builtin builtin) {
    return switch (builtin) {
      case ATAN2, POW, HYPOT, FMOD, REMAINDER, FDIM, NEXTAFTER, COPYSIGN, FMIN, FMAX ->
          (real, target) -> real.function(real, real);
      case FMA -> (real, target) -> real.function(real, real, real);
      case LDEXP -> (real, target) -> real.function(real, target.intType());
      case ILOGB -> (real, target) -> target.intType().function(real);
      case LROUND, LRINT -> (real, target) -> target.longType().function(real);
      case NAN -> (real, target) -> real.function(BuiltinRule.text(target));
      default -> (real, target) -> real.function(real);
    };
  }

  private static void add(
      ImmutableMap.Builder<String, Entry> table, String stem, Builtin builtin, Shape shape) {
    for (String suffix : FloatBuiltins.SUFFIXES) {
      table.put(stem + suffix, new Entry(builtin, suffix, shape));
    }
  }

  static void addRules(ImmutableMap.Builder<String, BuiltinRule> table) {
    table.putAll(FUNCTIONS);
  }

  /** Returns what the C library's function of this name computes, if it has this type. */
  static Optional<Builtin> inLibrary(String name, CFunction type) {
    Entry entry = FUNCTIONS.get(name);
    // The suffix q is GCC's own, and C does not reserve such names.
    if (entry == null || entry.suffix.equals("q") || !type.hasPrototype()) {
      return Optional.empty();
    }
    Target target = type.target();
    return target
        .floatingWithSuffix(entry.suffix)
        .filter(real -> entry.shape.of(real, target).isCompatibleWith(type))
        .map(real -> entry.builtin);
  }
}
