package org.constir.frontend.c.attribute;

import com.google.common.base.Ascii;
import java.util.Optional;
import java.util.OptionalInt;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Function;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.platform.ObjectFormat.Feature;
import org.constir.frontend.platform.Platform;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CallingConvention;
import org.constir.frontend.type.CallingConvention.Kind;
import org.constir.frontend.type.Target;
import org.jspecify.annotations.Nullable;

/** Which calling conventions a target has, and what they do to types and symbols. */
public final class Conventions {
  private Conventions() {}

  /** Returns what an attribute or keyword asks for. Clang ignores another processor's. */
  public static CallingConvention named(Target target, Token at, String name) {
    if (!name.equals("cdecl") && !Platform.of(target).knowsConventions()) {
      throw at.error("the calling convention " + at + " is not supported on this target");
    }
    CallingConvention asked =
        name.equals("no_caller_saved_registers")
            ? CallingConvention.noCallerSavedRegisters()
            : CallingConvention.of(Kind.valueOf(Ascii.toUpperCase(name)));
    return target.supports(asked) ? asked : CallingConvention.DEFAULT;
  }

  public static CallingConvention regparm(Target target, Token at, int count) {
    CallingConvention asked = CallingConvention.regparm(count);
    if (!target.supports(asked)) {
      throw at.error("this target has no regparm(" + count + ")");
    }
    return asked;
  }

  /** Changes the function that a type is or leads to, and returns null if there is none. */
  public static @Nullable CType apply(CType type, CallingConvention wanted) {
    if (type instanceof CFunction function) {
      CallingConvention joined = function.convention().with(wanted);
      // The callee cannot pop arguments that it cannot count.
      boolean ignored =
          function.isVariadic()
              && (joined.kind() == Kind.STDCALL || joined.kind() == Kind.FASTCALL);
      return function.withConvention(ignored ? withoutKind(joined) : joined);
    } else if (type instanceof CPointer pointer) {
      CType pointee = apply(pointer.pointee(), wanted);
      return pointee == null
          ? null
          : alignedAs(type, pointer.withPointee(pointee).qualified(type.qualifiers()));
    } else if (type instanceof CArray array) {
      CType element = apply(array.elementType(), wanted);
      return element == null ? null : alignedAs(type, array.withElementType(element));
    }
    return null;
  }

  private static CallingConvention withoutKind(CallingConvention convention) {
    OptionalInt count = convention.registerParameters();
    return (count.isPresent()
            ? CallingConvention.regparm(count.getAsInt())
            : CallingConvention.DEFAULT)
        .with(
            convention.savesAllRegisters()
                ? CallingConvention.noCallerSavedRegisters()
                : CallingConvention.DEFAULT);
  }

  private static CType alignedAs(CType model, CType type) {
    return type.alignment() == model.alignment() ? type : type.aligned(model.alignment());
  }

  /** Returns the symbol of a function that has no asm label. */
  public static String symbol(Platform platform, Function function) {
    Kind kind = function.type().convention().kind();
    String name = function.name();
    if (kind == Kind.REGCALL || !platform.has(Feature.DECORATED_NAMES)) {
      return kind == Kind.REGCALL ? "__regcall3__" + name : name;
    }
    return switch (kind) {
      case STDCALL -> "\1_" + name + "@" + argumentBytes(function.type());
      case FASTCALL -> "\1@" + name + "@" + argumentBytes(function.type());
      case VECTORCALL -> "\1" + name + "@@" + argumentBytes(function.type());
      default -> name;
    };
  }

  /** Returns the symbol that an object file has for a declaration, if that is certain. */
  public static Optional<String> linkName(Declaration declaration) {
    Platform platform = Platform.of(declaration.type().target());
    return declaration instanceof Function function && isDecoratedByLlvm(platform, function)
        ? Optional.empty()
        : Optional.of(platform.objectSymbol(declaration.symbol()));
  }

  /** Returns whether the symbol gets its suffix only from the code generator. */
  public static boolean isDecoratedByLlvm(Platform platform, Function function) {
    return function.type().convention().kind() == Kind.VECTORCALL
        && !platform.has(Feature.DECORATED_NAMES);
  }

  private static long argumentBytes(CFunction function) {
    long word = function.target().sizeType().size();
    return function.parameterTypes().stream()
        .takeWhile(CType::isComplete)
        .mapToLong(type -> (type.size() + word - 1) / word * word)
        .sum();
  }
}
