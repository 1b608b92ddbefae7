package org.constir.folding.laws;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.Placeholder;
import org.constir.ir.Traversal;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.Type;
import org.constir.type.VectorType;

/** The values to try for some placeholders: all of them where there are few, poison included. */
final class Arguments {
  private static final int MOST = 1000;

  private Arguments() {}

  static List<Map<Constant, Constant>> of(Collection<Constant> roots, Random random) {
    Set<Constant> found = new LinkedHashSet<>();
    roots.forEach(root -> Traversal.forEachNode(root, found::add));
    List<Constant> placeholders = found.stream().filter(Placeholder.class::isInstance).toList();
    List<List<Constant>> values =
        placeholders.stream().map(p -> values(p.context(), p.type(), random)).toList();
    double count = values.stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b);
    Stream<List<Constant>> rows =
        count <= MOST
            ? Lists.cartesianProduct(values).stream()
            : Stream.generate(() -> sample(values, random)).limit(MOST);
    return rows.map(
            row ->
                IntStream.range(0, row.size())
                    .boxed()
                    .collect(Collectors.toMap(placeholders::get, row::get)))
        .toList();
  }

  private static List<Constant> sample(List<List<Constant>> values, Random random) {
    return values.stream().map(some -> some.get(random.nextInt(some.size()))).toList();
  }

  private static List<Constant> values(Context context, Type type, Random random) {
    List<Constant> values = new ArrayList<>(List.of(context.poison(type)));
    if (type instanceof IntegerType integer) {
      numbers(integer.width(), random).forEach(n -> values.add(context.integer(integer, n)));
    } else if (type instanceof PointerType) {
      for (long address : numbers(Byte.SIZE, random)) {
        // Null is no object. Other addresses may be in one object, and just past another.
        for (int object = address == 0 ? 0 : 1; object <= (address == 0 ? 0 : 2); object++) {
          values.add(
              context.struct(
                  context.integer(IntegerType.I8, address),
                  context.integer(IntegerType.I8, object)));
        }
      }
    } else {
      List<List<Constant>> members =
          type instanceof VectorType vector
              ? Collections.nCopies(vector.length(), values(context, vector.elementType(), random))
              : type.parts().stream().map(part -> values(context, part, random)).toList();
      Stream.generate(() -> context.aggregate(type, sample(members, random)))
          .limit(60)
          .distinct()
          .forEach(values::add);
    }
    return values;
  }

  private static List<Long> numbers(int width, Random random) {
    if (width <= 5) {
      return LongStream.range(0, 1 << width).boxed().toList();
    }
    long sign = 1L << (width - 1);
    return LongStream.concat(
            LongStream.of(0, 1, 2, 3, 4, 8, width - 1, sign - 1, sign, sign + 1, -2, -1),
            random.longs(4).map(n -> n | 16))
        .boxed()
        .toList();
  }
}
