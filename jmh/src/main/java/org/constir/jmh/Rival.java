package org.constir.jmh;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import it.unimi.dsi.fastutil.Hash;
import it.unimi.dsi.fastutil.objects.ObjectOpenCustomHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.jspecify.annotations.Nullable;

/** Ways to intern a sum: constir's, and what a Java programmer would otherwise write. */
public enum Rival {
  CONSTIR,
  GUAVA,
  CONCURRENT_HASH_MAP,
  /** Not thread-safe. */
  FASTUTIL;

  /** A node with a stored hash, whose operands are compared by identity. */
  private record Sum(BinaryOpcode opcode, Constant left, Constant right, int hash) {
    Sum(Constant left, Constant right) {
      this(BinaryOpcode.ADD, left, right, 31 * left.hashCode() + right.hashCode());
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Sum sum
          && opcode == sum.opcode
          && left == sum.left
          && right == sum.right;
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  private static final class SumStrategy implements Hash.Strategy<Sum> {
    @Override
    public int hashCode(Sum sum) {
      return sum.hash;
    }

    @Override
    public boolean equals(@Nullable Sum a, @Nullable Sum b) {
      return Objects.equals(a, b);
    }
  }

  /** Returns an empty table, as the function that interns in it. */
  BiFunction<Constant, Constant, Object> newTable(Context context) {
    return switch (this) {
      case CONSTIR -> context::add;
      case GUAVA -> {
        Interner<Sum> interner = Interners.newStrongInterner();
        yield (left, right) -> interner.intern(new Sum(left, right));
      }
      case CONCURRENT_HASH_MAP -> {
        Map<Sum, Sum> map = new ConcurrentHashMap<>();
        yield (left, right) -> {
          Sum sum = new Sum(left, right);
          Sum found = map.get(sum);
          return found != null ? found : Objects.requireNonNullElse(map.putIfAbsent(sum, sum), sum);
        };
      }
      case FASTUTIL -> {
        ObjectOpenCustomHashSet<Sum> set = new ObjectOpenCustomHashSet<>(new SumStrategy());
        yield (left, right) -> set.addOrGet(new Sum(left, right));
      }
    };
  }
}
