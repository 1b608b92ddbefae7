package org.constir.layout;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Range;
import com.google.common.primitives.Ints;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.constir.internal.Names;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;

/** What a layout string says, over LLVM's defaults. Only the constructor changes it. */
final class LayoutSpec {
  /** Alignments in bytes. */
  record Alignment(int abi, int preferred) {}

  /** Widths in bits. */
  record Pointer(int width, int indexWidth, Alignment alignment) {}

  private static final String DEFAULTS =
      "p:64:64-i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128";
  private static final Pattern POINTER_HEAD = Pattern.compile("p([ue]*)(\\d*)(?:\\(([^)]+)\\))?");

  final NavigableMap<Integer, Alignment> integers = new TreeMap<>();
  final Map<Long, Alignment> floats = new HashMap<>();
  final Map<Long, Alignment> vectors = new HashMap<>();
  final Map<String, Integer> addressSpaceNames = new HashMap<>(Map.of("A", 0, "G", 0, "P", 0));
  final IntSet nonIntegral = new IntOpenHashSet();
  private final Int2ObjectMap<Pointer> pointers = new Int2ObjectOpenHashMap<>();
  private final Pointer defaultPointer;
  ByteOrder byteOrder = ByteOrder.LITTLE_ENDIAN;
  Alignment aggregates = new Alignment(1, 8);
  int functionAlignment = 1;
  boolean functionPointersFollowFunctions;

  LayoutSpec(String text) {
    for (String part : Splitter.on('-').split(text.isEmpty() ? DEFAULTS : DEFAULTS + "-" + text)) {
      try {
        read(Splitter.on(':').splitToList(part));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "bad data layout at " + Names.quote(part) + ": " + e.getMessage(), e);
      }
    }
    defaultPointer = pointers.get(0);
  }

  Pointer pointer(int addressSpace) {
    return addressSpace == 0 ? defaultPointer : pointers.getOrDefault(addressSpace, defaultPointer);
  }

  private void read(List<String> fields) {
    String head = fields.get(0);
    checkArgument(!head.isEmpty(), "a specification is empty");
    String rest = head.substring(1);
    List<String> values = fields.subList(1, fields.size());
    switch (head.charAt(0)) {
      case 'e', 'E' -> {
        checkArgument(rest.isEmpty() && values.isEmpty(), "nothing may follow the byte order");
        byteOrder = head.equals("e") ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
      }
      case 'p' -> readPointer(head, values);
      case 'i' -> {
        Alignment alignment = alignment(values, false);
        checkArgument(width(rest) != 8 || alignment.abi == 1, "i8 must be aligned to 8 bits");
        integers.put(width(rest), alignment);
      }
      case 'f' -> floats.put((long) width(rest), alignment(values, false));
      case 'v' -> vectors.put((long) width(rest), alignment(values, false));
      case 'a' -> {
        checkArgument(rest.isEmpty() || rest.equals("0"), "aggregates take no size");
        aggregates = alignment(values, true);
      }
      case 'A', 'G', 'P' ->
          addressSpaceNames.put(head.substring(0, 1), addressSpace(alone(rest, values)));
      case 'F' -> {
        checkArgument(rest.startsWith("i") || rest.startsWith("n"), "expected Fi or Fn");
        functionPointersFollowFunctions = rest.startsWith("n");
        functionAlignment = bytes(alone(rest.substring(1), values), false);
      }
      case 'n' -> readNativeOrNonIntegral(rest, values);
      case 'S' -> bytes(alone(rest, values), false);
      case 'm' ->
          checkArgument(
              String.join(":", fields).matches("m:[elmoxwa]"), "unknown kind of mangling");
      case 's' -> {} // Stack objects: obsolete, and LLVM ignores it too.
      default -> throw new IllegalArgumentException("unknown specification");
    }
  }

  private void readPointer(String head, List<String> values) {
    Matcher matcher = POINTER_HEAD.matcher(head);
    checkArgument(
        matcher.matches() && Range.closed(2, 4).contains(values.size()),
        "expected p[<space>]:<size>:<abi>[:<preferred>[:<index>]]");
    int space = matcher.group(2).isEmpty() ? 0 : addressSpace(matcher.group(2));
    int width = width(values.get(0));
    int indexWidth = values.size() == 4 ? width(values.get(3)) : width;
    checkArgument(indexWidth <= width, "the index is wider than the pointer");
    Alignment alignment = alignment(values.subList(1, Math.min(3, values.size())), false);
    pointers.put(space, new Pointer(width, indexWidth, alignment));
    if (!matcher.group(1).isEmpty()) {
      markNonIntegral(space);
    }
    if (matcher.group(3) != null) {
      Integer earlier = addressSpaceNames.put(matcher.group(3), space);
      checkArgument(earlier == null, "the name of the address space is taken");
    }
  }

  private void readNativeOrNonIntegral(String rest, List<String> values) {
    if (rest.equals("i")) {
      checkArgument(!values.isEmpty(), "expected ni:<space>...");
      values.forEach(space -> markNonIntegral(addressSpace(space)));
    } else {
      width(rest);
      values.forEach(LayoutSpec::width);
    }
  }

  private void markNonIntegral(int addressSpace) {
    checkArgument(addressSpace != 0, "address space 0 cannot be non-integral");
    nonIntegral.add(addressSpace);
  }

  private static String alone(String value, List<String> others) {
    checkArgument(others.isEmpty(), "expected one number");
    return value;
  }

  private static Alignment alignment(List<String> values, boolean mayBeZero) {
    checkArgument(Range.closed(1, 2).contains(values.size()), "expected <abi>[:<preferred>]");
    int abi = bytes(values.get(0), mayBeZero);
    int preferred = values.size() == 2 ? bytes(values.get(1), false) : abi;
    checkArgument(preferred >= abi, "the preferred alignment is below the ABI alignment");
    return new Alignment(abi, preferred);
  }

  private static int bytes(String bits, boolean mayBeZero) {
    int value = number(bits, "an alignment", mayBeZero ? 0 : 1, 0xFFFF);
    checkArgument(
        value % 8 == 0 && Integer.bitCount(value) <= 1,
        "an alignment must be a power of two of at least 8 bits");
    return Math.max(1, value / 8);
  }

  private static int width(String text) {
    return number(text, "a size", 1, IntegerType.MAX_WIDTH);
  }

  private static int addressSpace(String text) {
    return number(text, "an address space", 0, PointerType.MAX_ADDRESS_SPACE);
  }

  private static int number(String text, String what, int least, int most) {
    Integer value = CharMatcher.inRange('0', '9').matchesAllOf(text) ? Ints.tryParse(text) : null;
    if (value == null || value < least || value > most) {
      throw new IllegalArgumentException(what + " must be a number from " + least + " to " + most);
    }
    return value;
  }
}
