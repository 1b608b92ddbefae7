package org.constir.frontend.ast;

import static org.constir.frontend.ast.BuiltinRule.fixed;
import static org.constir.frontend.ast.BuiltinRule.typeOf;
import static org.constir.frontend.ast.BuiltinRule.unary;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import org.constir.frontend.ast.BuiltinRule.TypeOn;
import org.constir.frontend.type.CComplex;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVector;
import org.constir.frontend.type.CVoid;
import org.constir.frontend.type.Target;

/** Types the builtins that ask the compiler about a type or a target, or give it a hint. */
final class QueryBuiltins {
  private QueryBuiltins() {}

  static void addRules(ImmutableMap.Builder<String, BuiltinRule> table) {
    table.put("classify_type", unary(QueryBuiltins::classify));
    table.put("addressof", unary(Accesses::addressOf));
    table.put(
        "assume", (site, arguments) -> new Expr.Zero(site.position(), site.target().voidType()));
    table.put(
        "prefetch",
        (site, arguments) -> {
          typeOf(site, arguments, 0);
          return Conversions.discard(arguments.get(0));
        });
    table.put("unpredictable", fixed(Builtin.EXPECT, Target::longType, Target::longType));
    for (String name : List.of("va_start", "c23_va_start", "va_end", "va_copy")) {
      table.put(name, stopsEvaluation(name, Target::voidType));
    }
    for (String name : List.of("alloca", "return_address", "frame_address", "assume_aligned")) {
      table.put(name, stopsEvaluation(name, target -> target.voidType().pointer()));
    }
    table.put("object_size", stopsEvaluation("object_size", Target::sizeType));
    table.put("dynamic_object_size", stopsEvaluation("dynamic_object_size", Target::sizeType));
  }

  /** A builtin without a constant value, which is harmless in a branch that is not taken. */
  private static BuiltinRule stopsEvaluation(String name, TypeOn result) {
    return (site, arguments) ->
        new Expr.NonConstant(site.position(), result.on(site.target()), "__builtin_" + name + "()");
  }

  private static Expr classify(Site site, Expr operand) {
    return site.integer(
        site.target().intType(), typeClass(Conversions.rvalue(site, operand).type()));
  }

  /** The numbers are those of GCC's {@code typeclass.h}. */
  private static int typeClass(CType type) {
    if (type instanceof CInteger integer) {
      return type.isBool() ? 4 : integer.isBitPrecise() ? 18 : 1;
    } else if (type instanceof CRecord record) {
      return record.isUnion() ? 13 : 12;
    } else if (type instanceof CEnum) {
      return 1;
    } else if (type instanceof CPointer) {
      return 5;
    } else if (type instanceof CFloat) {
      return 8;
    } else if (type instanceof CComplex) {
      return 9;
    } else if (type instanceof CVector) {
      return 19;
    }
    return type instanceof CVoid ? 0 : -1;
  }
}
