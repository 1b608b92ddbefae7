package org.constir.text.read;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import org.constir.ir.Constant;
import org.constir.type.FunctionType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** What a call, or the header of a function, promises of the result and of each argument. */
record CallPromises(List<Promise> result, List<List<Promise>> arguments) {
  /** Returns whether a call has the type that its callee's promises are made for. */
  static boolean fits(Type declared, Type written, List<Constant> arguments) {
    return declared instanceof FunctionType signature
        && (written == signature
            || (written == signature.resultType()
                && !signature.isVariadic()
                && signature.parameterTypes().equals(Lists.transform(arguments, Constant::type))));
  }

  /** Adds the promises of the callee to those of a call. */
  CallPromises and(CallPromises callee) {
    List<List<Promise>> both = new ArrayList<>(arguments);
    for (int i = 0; i < Math.min(both.size(), callee.arguments.size()); i++) {
      both.set(i, concat(both.get(i), callee.arguments.get(i)));
    }
    return new CallPromises(concat(result, callee.result), both);
  }

  private static List<Promise> concat(List<Promise> first, List<Promise> second) {
    return ImmutableList.<Promise>builder().addAll(first).addAll(second).build();
  }

  /** Returns the argument that the call is certain to return, if there is one. */
  @Nullable Constant returned(List<Constant> values, Type type) {
    for (int i = 0; i < values.size(); i++) {
      List<Promise> promises = arguments.get(i);
      if (promises.contains(Promise.Simple.RETURNED)
          && !FactCollector.makesObject(promises)
          && values.get(i).type() == type) {
        return values.get(i);
      }
    }
    return null;
  }
}
