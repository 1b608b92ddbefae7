package org.constir.type;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import java.util.List;

/** The signature of a function, such as {@code i32 (ptr, ...)}. No constant has this type. */
public final class FunctionType extends Type {
  private final boolean variadic;

  private FunctionType(Type result, List<? extends Type> parameters, boolean variadic) {
    super(variadic, Lists.asList(result, parameters.toArray(Type[]::new)));
    checkArgument(!(result instanceof FunctionType), "a function cannot return %s", result);
    for (Type parameter : parameters) {
      checkArgument(
          !(parameter instanceof FunctionType) && parameter != SpecialType.VOID,
          "a parameter cannot have type %s",
          parameter);
    }
    this.variadic = variadic;
  }

  /** Returns the signature with exactly these parameters. */
  public static FunctionType of(Type result, List<? extends Type> parameters) {
    return intern(new FunctionType(result, parameters, false));
  }

  /** Returns the signature with these parameters and then {@code ...}. */
  public static FunctionType variadic(Type result, List<? extends Type> parameters) {
    return intern(new FunctionType(result, parameters, true));
  }

  /** Returns the type of the result, which may be {@link SpecialType#VOID}. */
  public Type resultType() {
    return parts().get(0);
  }

  /** Returns the types of the fixed parameters. */
  public List<Type> parameterTypes() {
    return parts().subList(1, parts().size());
  }

  /** Returns whether more arguments may follow the fixed ones. */
  public boolean isVariadic() {
    return variadic;
  }

  @Override
  public boolean isSized() {
    return false;
  }
}
