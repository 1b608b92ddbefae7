package org.constir.text.read;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.constir.ir.GlobalAttributes;
import org.constir.number.ApInt;
import org.constir.number.FloatClass;
import org.constir.text.syntax.FloatClassNames;
import org.constir.type.IntegerType;

/** Reads the attributes and the attachments that promise something of a value. */
final class PromiseParser {
  private static final int ALL_CLASSES = (1 << FloatClass.values().length) - 1;
  private static final long MOST_SCALE = 0xFFFF_FFFFL;

  private final Tokens in;
  private final TypeParser types;
  private final NumberParser numbers;

  PromiseParser(Tokens in, TypeParser types) {
    this.in = in;
    this.types = types;
    numbers = new NumberParser(in);
  }

  /** Reads an attribute into a list if it is a promise, and returns whether it was. */
  boolean acceptAttribute(List<Promise> into) {
    if (in.accept("noundef")) {
      into.add(Promise.Simple.NOUNDEF);
    } else if (in.accept("nonnull")) {
      into.add(Promise.Simple.NONNULL);
    } else if (in.accept("returned")) {
      into.add(Promise.Simple.RETURNED);
    } else if (in.accept("dereferenceable")) {
      in.skipGroup(Token.LEFT_PAREN);
      into.add(Promise.Simple.NOUNDEF);
      into.add(Promise.Simple.TO_OBJECT);
    } else if (in.accept("range")) {
      into.addAll(readRange());
    } else if (in.accept("nofpclass")) {
      into.add(readClasses());
    } else if (in.accept("vscale_range")) {
      into.addAll(readScale());
    } else {
      return false;
    }
    return true;
  }

  private List<Promise> readRange() {
    in.expect(Token.LEFT_PAREN);
    in.require(Token.INTEGER_TYPE);
    IntegerType type = (IntegerType) types.read();
    ApInt lower = numbers.readInteger(type);
    in.expect(Token.COMMA);
    ApInt upper = numbers.readInteger(type);
    in.expect(Token.RIGHT_PAREN);
    return ranges(List.of(lower, upper));
  }

  private List<Promise> readScale() {
    in.expect(Token.LEFT_PAREN);
    long least = in.readUnsigned("a scale", MOST_SCALE);
    long most = in.accept(Token.COMMA) ? in.readUnsigned("a scale", MOST_SCALE) : least;
    in.expect(Token.RIGHT_PAREN);
    return least > 0 && (most == 0 || most >= least)
        ? List.of(new Promise.Scale(least, most))
        : List.of();
  }

  private Promise readClasses() {
    in.expect(Token.LEFT_PAREN);
    Set<FloatClass> possible = EnumSet.allOf(FloatClass.class);
    if (in.at(Token.INTEGER)) {
      long mask = in.readUnsigned("a mask", ALL_CLASSES);
      possible.removeIf(floatClass -> (mask & floatClass.mask()) != 0);
    } else {
      do {
        Set<FloatClass> named = FloatClassNames.named(in.word());
        if (named.isEmpty()) {
          throw in.expected("a class of floats");
        }
        possible.removeAll(named);
        in.advance();
      } while (!in.at(Token.RIGHT_PAREN));
    }
    in.expect(Token.RIGHT_PAREN);
    return new Promise.Classes(possible);
  }

  /** Reads {@code !kind !node}, and returns what it promises of the instruction's value. */
  List<Promise> readAttachment(MetadataParser metadata) {
    in.require(Token.METADATA_NAME);
    String kind = in.text();
    in.advance();
    int node = in.offset();
    metadata.skipNode();
    return switch (kind) {
      case "!noundef" -> List.of(Promise.Simple.NOUNDEF);
      case "!nonnull" -> List.of(Promise.Simple.NONNULL);
      case "!dereferenceable" ->
          integersAt(node, metadata).stream().anyMatch(bytes -> !bytes.isZero())
              ? List.of(Promise.Simple.TO_OBJECT)
              : List.of();
      case "!align" ->
          integersAt(node, metadata).stream().flatMap(n -> alignment(n).stream()).toList();
      case "!range" -> ranges(integersAt(node, metadata));
      default -> List.of();
    };
  }

  /** Returns a tuple of integers of one type. Anything else gives none. */
  private List<ApInt> integersAt(int node, MetadataParser metadata) {
    int resume = in.offset();
    in.seek(node);
    metadata.followReference();
    List<ApInt> integers = new ArrayList<>();
    if (in.accept(Token.EXCLAMATION) && in.accept(Token.LEFT_BRACE)) {
      while (in.at(Token.INTEGER_TYPE)
          && types.read() instanceof IntegerType type
          && (integers.isEmpty() || integers.get(0).width() == type.width())
          && numbers.atNumberOf(type)) {
        integers.add(numbers.readInteger(type));
        if (!in.accept(Token.COMMA)) {
          break;
        }
      }
    }
    boolean whole = in.at(Token.RIGHT_BRACE);
    in.seek(resume);
    return whole ? integers : List.of();
  }

  /** Returns the promise of an alignment, if the number is one. */
  static List<Promise> alignment(ApInt bytes) {
    long value = bytes.fitsUnsigned(Long.SIZE - 1) ? bytes.word(0) : 0;
    return Long.bitCount(value) == 1 && value <= GlobalAttributes.MAX_ALIGNMENT
        ? List.of(new Promise.Align(value))
        : List.of();
  }

  /**
   * Being in one of several intervals is being outside each gap between them. Bounds that do not
   * rise, once around at most, promise nothing.
   */
  private static List<Promise> ranges(List<ApInt> bounds) {
    int count = bounds.size();
    boolean rising = count % 2 == 0;
    for (int i = 1; rising && i < count; i++) {
      ApInt first = bounds.get(0);
      rising = bounds.get(i - 1).subtract(first).compareUnsigned(bounds.get(i).subtract(first)) < 0;
    }
    List<Promise> ranges = new ArrayList<>();
    for (int i = 0; rising && i < count; i += 2) {
      ranges.add(new Promise.Range(bounds.get(i), bounds.get((i + count - 1) % count)));
    }
    return ranges;
  }
}
