package org.constir.frontend.ast;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import com.google.common.collect.Sets;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.constir.frontend.ast.Expr.InitList.Step;
import org.constir.frontend.cast.CastKind;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CIntegral;
import org.constir.frontend.type.CType;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;

/**
 * Entries of literals in about eight bytes each, where their nodes take two hundred.
 *
 * <p>The bytes are numbers of variable length. An entry is its steps and then its nodes, parents
 * first. Each of those is the index of its shape, which is all that it has in common with others,
 * followed by what is its own: an offset, or a position and a value. Offsets and columns are
 * differences from the last.
 */
final class PackedRun extends InitRun {
  private static final int DEEPEST = 64;

  private static final Set<CastKind> CASTS =
      Sets.immutableEnumSet(
          CastKind.NO_OP,
          CastKind.INTEGRAL_CAST,
          CastKind.INTEGRAL_TO_BOOLEAN,
          CastKind.INTEGRAL_TO_FLOATING,
          CastKind.FLOATING_CAST,
          CastKind.FLOATING_TO_BOOLEAN,
          CastKind.FLOATING_TO_INTEGRAL,
          CastKind.NULL_TO_POINTER);

  private record Literal(CType type, int width) {}

  private record Zero(CType type) {}

  private record Cast(CType type, CastKind kind, boolean implicit) {}

  private record Unary(CType type, UnaryOperator operator) {}

  private record Braces(CType type, int entries, long size) {}

  private final int size;
  private final byte[] bytes;

  /** The records above, and steps without their offsets. */
  private final List<Record> shapes;

  private final List<String> files;

  /** Packs entries whose values have {@linkplain #nodes some nodes}. */
  PackedRun(List<Entry> entries) {
    Writer writer = new Writer();
    entries.forEach(writer::entry);
    size = entries.size();
    bytes = Arrays.copyOf(writer.out, writer.length);
    shapes = List.copyOf(writer.shapes);
    files = List.copyOf(writer.files);
  }

  /** Returns how many nodes a value has, or 0 if it cannot be packed or has too many. */
  static int nodes(Expr value, int most) {
    return nodes(value, most, DEEPEST);
  }

  private static int nodes(Expr e, int most, int depth) {
    if (depth == 0 || !isPackable(e)) {
      return 0;
    }
    int total = 1;
    for (int i = 0; i < e.children().size(); i++) {
      int nodes = nodes(e.operand(i), most, depth - 1);
      total += nodes;
      if (nodes == 0 || total > most) {
        return 0;
      }
    }
    return total;
  }

  private static boolean isPackable(Expr e) {
    if (e instanceof Expr.Cast cast) {
      return CASTS.contains(cast.kind()) && isNumber(e.operand(0));
    } else if (e instanceof Expr.Unary unary) {
      return isNumber(e)
          && (unary.operator() == UnaryOperator.NEGATE
              || unary.operator() == UnaryOperator.COMPLEMENT);
    } else if (e instanceof Expr.InitList list) {
      return list.runs().size() == 1
          && !list.runs().get(0).isPacked()
          && InitializerBuilder.isAggregate(e.type());
    }
    return e instanceof Expr.IntegerLiteral
        || e instanceof Expr.FloatLiteral
        || (e instanceof Expr.Zero && (isNumber(e) || InitializerBuilder.isAggregate(e.type())));
  }

  private static boolean isNumber(Expr e) {
    return !e.isObject() && (e.type() instanceof CIntegral || e.type() instanceof CFloat);
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public List<Entry> entries() {
    return new Reader().entries(size);
  }

  private static final class Writer {
    byte[] out = new byte[1 << 11];
    int length;
    final List<Record> shapes = new ArrayList<>();
    final List<String> files = new ArrayList<>();
    private final Object2IntOpenHashMap<Record> indices = new Object2IntOpenHashMap<>();
    private final LongArrayList lastOffsets = new LongArrayList();
    private SourcePosition last = SourcePosition.UNKNOWN;

    void entry(Entry entry) {
      for (Step step : entry.path()) {
        int shape = shape(new Step(step.type(), 0, step.count(), step.field()));
        signed(step.offset() - lastOffsets.set(shape, step.offset()));
      }
      node(entry.value());
    }

    private void node(Expr e) {
      if (e instanceof Expr.IntegerLiteral literal) {
        literal(e, literal.value());
      } else if (e instanceof Expr.FloatLiteral literal) {
        literal(e, literal.value().toBits());
      } else if (e instanceof Expr.Cast cast) {
        start(e, new Cast(e.type(), cast.kind(), cast.isImplicit()));
        node(e.operand(0));
      } else if (e instanceof Expr.Unary unary) {
        start(e, new Unary(e.type(), unary.operator()));
        node(e.operand(0));
      } else if (e instanceof Expr.InitList list) {
        start(e, new Braces(e.type(), e.children().size(), list.size()));
        list.runs().get(0).entries().forEach(this::entry);
      } else {
        start(e, new Zero(e.type()));
      }
    }

    private void literal(Expr e, ApInt bits) {
      start(e, new Literal(e.type(), bits.width()));
      if (bits.width() <= Long.SIZE) {
        unsigned(bits.word(0));
      } else {
        for (byte part : bits.toBytes(LITTLE_ENDIAN)) {
          write(part);
        }
      }
    }

    /** A file's name is compared by identity, by which a reader may tell its texts apart. */
    @SuppressWarnings({"ReferenceEquality", "StringEquality"})
    private void start(Expr e, Record shape) {
      shape(shape);
      SourcePosition at = e.position();
      boolean otherFile = at.file() != last.file();
      boolean otherLine = at.line() != last.line();
      signed(((long) at.column() - last.column()) << 2 | (otherFile ? 2 : 0) | (otherLine ? 1 : 0));
      if (otherFile) {
        files.add(at.file());
      }
      if (otherLine) {
        signed((long) at.line() - last.line());
      }
      last = at;
    }

    private int shape(Record shape) {
      int index = indices.getOrDefault(shape, shapes.size());
      if (index == shapes.size()) {
        indices.put(shape, index);
        shapes.add(shape);
        lastOffsets.add(0);
      }
      unsigned(index);
      return index;
    }

    private void signed(long number) {
      unsigned(number << 1 ^ number >> (Long.SIZE - 1));
    }

    private void unsigned(long number) {
      long rest = number;
      for (; rest >>> 7 != 0; rest >>>= 7) {
        write((byte) (rest | 0x80));
      }
      write((byte) rest);
    }

    private void write(byte part) {
      if (length == out.length) {
        out = Arrays.copyOf(out, 2 * length);
      }
      out[length++] = part;
    }
  }

  private final class Reader {
    private final long[] lastOffsets = new long[shapes.size()];
    private SourcePosition last = SourcePosition.UNKNOWN;
    private int nextFile;
    private int next;

    List<Entry> entries(int count) {
      Entry[] entries = new Entry[count];
      List<Step> path = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        int shape = (int) unsigned();
        for (; shapes.get(shape) instanceof Step step; shape = (int) unsigned()) {
          lastOffsets[shape] += signed();
          path.add(new Step(step.type(), lastOffsets[shape], step.count(), step.field()));
        }
        entries[i] = new Entry(List.copyOf(path), node(shapes.get(shape)));
        path.clear();
      }
      return List.of(entries);
    }

    private Expr operand() {
      return node(shapes.get((int) unsigned()));
    }

    private Expr node(Record shape) {
      SourcePosition at = position();
      if (shape instanceof Literal literal) {
        ApInt bits = bits(literal.width);
        return literal.type instanceof CFloat real
            ? new Expr.FloatLiteral(at, real, ApFloat.fromBits(real.format(), bits))
            : new Expr.IntegerLiteral(at, literal.type, bits);
      } else if (shape instanceof Cast cast) {
        return new Expr.Cast(
            at, cast.type, Expr.Category.RVALUE, cast.kind, operand(), cast.implicit);
      } else if (shape instanceof Unary unary) {
        return new Expr.Unary(at, unary.type, Expr.Category.RVALUE, unary.operator, operand());
      } else if (shape instanceof Braces braces) {
        InitRuns operands = new InitRuns(List.of(InitRun.of(entries(braces.entries))));
        return new Expr.InitList(at, braces.type, operands, braces.size);
      }
      return new Expr.Zero(at, ((Zero) shape).type);
    }

    private SourcePosition position() {
      long change = signed();
      if (change != 0) {
        last =
            new SourcePosition(
                (change & 2) == 0 ? last.file() : files.get(nextFile++),
                (int) (last.line() + ((change & 1) == 0 ? 0 : signed())),
                (int) (last.column() + (change >> 2)));
      }
      return last;
    }

    private ApInt bits(int width) {
      if (width <= Long.SIZE) {
        return ApInt.of(width, unsigned());
      }
      ApInt bits = ApInt.fromBytes(width, bytes, next, LITTLE_ENDIAN);
      next += (width + Byte.SIZE - 1) / Byte.SIZE;
      return bits;
    }

    private long signed() {
      long number = unsigned();
      return number >>> 1 ^ -(number & 1);
    }

    private long unsigned() {
      long number = 0;
      for (int shift = 0; ; shift += 7) {
        byte part = bytes[next++];
        number |= (part & 0x7fL) << shift;
        if (part >= 0) {
          return number;
        }
      }
    }
  }
}
