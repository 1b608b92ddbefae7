package org.constir.frontend.ast;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;
import org.constir.frontend.cast.CastContext;
import org.constir.frontend.cast.CastKind;
import org.constir.frontend.cast.Conversion;
import org.constir.frontend.cast.Promotions;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CMemberPointer;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CReference;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVoid;
import org.jspecify.annotations.Nullable;

/** Types calls, and {@code new} and {@code delete}. */
final class Calls {
  /** The C library functions that Clang folds as it does their builtins, with their arities. */
  private static final ImmutableMap<String, Integer> LIBRARY =
      ImmutableMap.<String, Integer>builder()
          .put("strlen", 1)
          .put("strcmp", 2)
          .put("strncmp", 3)
          .put("strchr", 2)
          .put("memchr", 3)
          .put("memcmp", 3)
          .put("memcpy", 3)
          .put("memmove", 3)
          .put("memset", 3)
          .put("abs", 1)
          .put("labs", 1)
          .put("llabs", 1)
          .buildOrThrow();

  private Calls() {}

  private static boolean standsIn(Function function, int arguments) {
    return LIBRARY.getOrDefault(function.name(), -1) == arguments
        && function.type().parameterTypes().size() == arguments
        && function.mayBeLibraryFunction();
  }

  static Expr call(Site site, Expr callee, List<Expr> arguments) {
    if (callee instanceof Expr.Name name
        && name.declaration() instanceof Function function
        && standsIn(function, arguments.size())) {
      Expr result = Builtins.call(site, "__builtin_" + function.name(), arguments);
      return Conversions.explicit(site, result, function.type().resultType());
    }
    Expr pointer = Conversions.rvalue(site, callee);
    if (!(pointer.type() instanceof CPointer type
        && type.pointee() instanceof CFunction signature)) {
      throw site.error("cannot call '" + callee.type() + "', which is not a function");
    }
    return signature.hasPrototype()
        ? node(site, signature, List.of(pointer), arguments)
        : withoutPrototype(site, pointer, signature, arguments);
  }

  /** The promoted arguments give the type, which the evaluator holds against the definition's. */
  private static Expr withoutPrototype(
      Site site, Expr pointer, CFunction declared, List<Expr> arguments) {
    CType result = declared.resultType();
    List<Expr> promoted = arguments(site, result.function(List.of(), true), arguments);
    CFunction signature =
        result
            .function(promoted.stream().map(Expr::type).toList(), false)
            .withConvention(declared.convention());
    Expr callee = Conversions.step(pointer, CastKind.BIT_CAST, signature.pointer(), pointer);
    return node(site, signature, List.of(callee), promoted);
  }

  static Expr methodPointer(Site site, Function method) {
    return new Expr.MethodPointer(
        site.position(),
        method.type().memberPointer((CRecord) selfType(site, method).unqualified()),
        method);
  }

  static Expr callMethod(Site site, Expr object, Function method, List<Expr> arguments) {
    if (!selfType(site, method).qualifiers().contains(object.type().qualifiers())) {
      throw site.error("cannot call '" + method.name() + "' on a '" + object.type() + "'");
    }
    return callMember(site, object, methodPointer(site, method), arguments);
  }

  private static CType selfType(Site site, Function method) {
    Variable self =
        method.self().orElseThrow(() -> site.error("'" + method + "' is not a member function"));
    return ((CPointer) self.type()).pointee();
  }

  static Expr callMember(Site site, Expr object, Expr pointer, List<Expr> arguments) {
    Expr selector = Conversions.rvalue(site, pointer);
    if (!(selector.type() instanceof CMemberPointer type
        && type.member() instanceof CFunction signature)) {
      throw site.error("'" + selector.type() + "' is not a pointer to a member function");
    }
    return node(
        site,
        signature,
        List.of(selector, Conversions.asBase(site, object, type.owner())),
        arguments);
  }

  private static Expr node(
      Site site, CFunction signature, List<Expr> callee, List<Expr> arguments) {
    CType result = signature.resultType();
    if (!(result instanceof CVoid)) {
      site.complete(result);
    }
    List<Expr> operands = new ArrayList<>(callee);
    operands.addAll(arguments(site, signature, arguments));
    return new Expr.Call(
        site.position(),
        Conversions.withoutReference(result),
        Conversions.categoryOf(result),
        signature,
        operands);
  }

  static List<Expr> arguments(Site site, CFunction signature, List<Expr> arguments) {
    List<CType> parameters = signature.parameterTypes();
    if (arguments.size() < parameters.size()
        || (arguments.size() > parameters.size() && !signature.isVariadic())) {
      throw site.error(
          "'%s' takes %s arguments, not %s"
              .formatted(signature, parameters.size(), arguments.size()));
    }
    List<Expr> converted = new ArrayList<>();
    for (Expr argument : arguments) {
      if (converted.size() < parameters.size()) {
        converted.add(argument(site, argument, parameters.get(converted.size())));
      } else {
        Expr value = Conversions.promote(site, argument);
        converted.add(
            Conversions.implicit(
                site,
                value,
                Promotions.promoteArgument(site.complete(value.type()), site.language())));
      }
    }
    return converted;
  }

  /** A transparent union takes an argument as the first member that it converts to cleanly. */
  private static Expr argument(Site site, Expr argument, CType parameter) {
    if (parameter instanceof CRecord union
        && union.isTransparent()
        && !(argument.type() instanceof CRecord)) {
      Expr value = Conversions.rvalue(site, argument);
      CastContext context =
          CastContext.implicit(site.language())
              .withNullPointerConstant(Conversions.isNullPointerConstant(site, value));
      for (CField member : union.fields()) {
        if (!member.name().isEmpty()
            && context.classify(value.type(), member.type()) instanceof Conversion.Allowed allowed
            && allowed.warning().isEmpty()) {
          return new InitializerBuilder(site, union).field(member.name()).add(value).build();
        }
      }
    }
    return Conversions.implicit(site, argument, parameter);
  }

  static Expr allocate(Site site, CType type, @Nullable Expr length, @Nullable Expr initializer) {
    if (site.complete(type) instanceof CReference || (length == null && type instanceof CArray)) {
      throw site.error("cannot allocate a single '" + type + "'");
    }
    List<Expr> operands = new ArrayList<>();
    if (length != null) {
      operands.add(Conversions.promote(site, length));
      if (!(operands.get(0).type() instanceof CInteger)) {
        throw site.error("an array's length cannot be a '" + length.type() + "'");
      }
    }
    if (initializer != null) {
      operands.add(
          Conversions.initializer(site, initializer, length == null ? type : type.unsizedArray()));
    }
    return new Expr.New(site.position(), type.pointer(), length != null, operands);
  }

  static Expr delete(Site site, Expr pointer, boolean array) {
    Expr value = Conversions.rvalue(site, pointer);
    if (!(value.type() instanceof CPointer type && type.pointee().isComplete())) {
      throw site.error("cannot delete a '" + value.type() + "'");
    }
    return new Expr.Delete(site.position(), array, value);
  }
}
