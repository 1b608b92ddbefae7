package org.constir.text.read;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.constir.internal.CallingConventions;
import org.constir.ir.GlobalAttributes;
import org.constir.type.Type;

/** Reads the attributes of functions, calls and parameters, and keeps those that affect folding. */
final class AttributeParser {
  /** The bit for {@code strictfp}. */
  static final int STRICT_FP = 1;

  /** The bit for a string attribute that {@link FunctionModes} reads. */
  static final int HAS_MODES = 2;

  /** The bit for {@code nobuiltin}. */
  static final int NO_BUILTIN = 4;

  /** The bit for {@code builtin}, which overrides {@code nobuiltin}. */
  static final int BUILTIN = 8;

  /** The bit for {@code null_pointer_is_valid}. */
  static final int NULL_IS_VALID = 16;

  /** The bit for what changes how a value is passed, or where a call may stand. */
  static final int SPECIAL_CALL = 32;

  private static final int NO_MEMORY = 64;
  private static final int NO_UNWIND = 128;
  private static final int WILL_RETURN = 256;

  /** The bits that a pure function has all of. */
  static final int PURE = NO_MEMORY | NO_UNWIND | WILL_RETURN;

  private static final Set<String> KEYWORDS =
      words(
          """
          alignstack allocalign allockind allocptr allocsize alwaysinline argmemonly builtin byref
          byval captures cold convergent coro_elide_safe coro_only_destroy_when_complete
          dead_on_return dead_on_unwind dereferenceable dereferenceable_or_null
          disable_sanitizer_instrumentation elementtype fn_ret_thunk_extern hot hybrid_patchable
          immarg inaccessiblemem_or_argmemonly inaccessiblememonly inalloca initializes inlinehint
          inreg jumptable memory minsize mustprogress naked nest noalias nobuiltin nocallback
          nocapture nocf_check nocreateundeforpoison nodivergencesource noduplicate noext
          nofpclass nofree noimplicitfloat noinline nomerge nonlazybind nonnull noprofile
          norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage nosync noundef
          nounwind null_pointer_is_valid optdebug optforfuzzing optnone optsize preallocated
          presplitcoroutine range readnone readonly returned returns_twice safestack
          sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memory sanitize_memtag
          sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking
          sanitize_thread sanitize_type shadowcallstack signext skipprofile speculatable
          speculative_load_hardening sret ssp sspreq sspstrong strictfp swiftasync swifterror
          swiftself uwtable vscale_range willreturn writable writeonly zeroext
          """);
  private static final Set<String> TAKE_A_TYPE =
      words("byref byval elementtype inalloca preallocated sret");

  private final Tokens in;
  private final TypeParser types;
  private final Int2IntMap groups = new Int2IntOpenHashMap();
  private final PromiseParser promiseParser;
  private final List<Promise> promises = new ArrayList<>();
  private final Int2IntMap groupOffsets = new Int2IntOpenHashMap();
  private final Int2ObjectMap<List<Promise>> groupPromises = new Int2ObjectOpenHashMap<>();
  private long alignment;
  private int count;

  AttributeParser(Tokens in, TypeParser types) {
    this.in = in;
    this.types = types;
    promiseParser = new PromiseParser(in, types);
  }

  private static Set<String> words(String text) {
    return ImmutableSet.copyOf(
        Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().split(text));
  }

  /** Reads {@code #0 = { ... }}. */
  void readGroup() {
    in.require(Token.ATTRIBUTE_GROUP);
    int id = in.suffixNumber();
    in.advance();
    in.expect(Token.EQUALS);
    in.expect(Token.LEFT_BRACE);
    groupOffsets.put(id, in.offset());
    groups.put(id, groups.get(id) | read());
    groupPromises.put(id, promises());
    in.expect(Token.RIGHT_BRACE);
  }

  /** Reads a calling convention, which is {@code ccc} if none is stated. */
  String readConvention() {
    String word = in.word();
    if (in.accept("cc")) {
      return word + in.readUnsigned("a calling convention", Integer.MAX_VALUE);
    } else if (!CallingConventions.isKeyword(word)) {
      return "ccc";
    }
    in.advance();
    if (in.accept(Token.LEFT_PAREN)) {
      word += "(" + in.readUnsigned("a length", Integer.MAX_VALUE) + ")";
      in.expect(Token.RIGHT_PAREN);
    }
    return word;
  }

  /** Reads any number of attributes, and returns their bits and those of the groups seen so far. */
  int read() {
    int bits = 0;
    alignment = 0;
    promises.clear();
    while (true) {
      if (in.at(Token.ATTRIBUTE_GROUP)) {
        bits |= groups.get(in.suffixNumber());
        promises.addAll(groupPromises.getOrDefault(in.suffixNumber(), List.of()));
        in.advance();
      } else if (in.at(Token.STRING)) {
        bits |= readStringAttribute();
      } else if (in.at("align")) {
        alignment = readAlignment();
        promises.add(new Promise.Align(alignment));
      } else if (in.at(Token.WORD) && KEYWORDS.contains(in.word())) {
        bits |= promiseParser.acceptAttribute(promises) ? 0 : readKeywordAttribute();
      } else {
        return bits;
      }
      count++;
    }
  }

  /** Returns how many attributes and references to groups have been read in all. */
  int count() {
    return count;
  }

  /** Reads attributes again, once all groups are known, and keeps the strings. */
  Map<String, String> readStrings(Runnable onOther) {
    Map<String, String> strings = new HashMap<>();
    for (int group : readStrings(strings, onOther).toIntArray()) {
      if (groupOffsets.containsKey(group)) {
        in.seek(groupOffsets.get(group));
        readStrings(strings, onOther);
      }
    }
    return strings;
  }

  /** Returns the groups that are mentioned. */
  private IntList readStrings(Map<String, String> strings, Runnable onOther) {
    IntList mentioned = new IntArrayList();
    while (true) {
      if (in.at(Token.ATTRIBUTE_GROUP)) {
        mentioned.add(in.suffixNumber());
        in.advance();
      } else if (in.at(Token.STRING)) {
        strings.put(in.readString(), in.accept(Token.EQUALS) ? in.readString() : "");
      } else if (in.at("align")) {
        readAlignment();
        onOther.run();
      } else if (KEYWORDS.contains(in.word())) {
        readKeywordAttribute();
        onOther.run();
      } else {
        return mentioned;
      }
    }
  }

  /** Returns the alignment among the attributes that were read last, or 0. */
  long alignment() {
    return alignment;
  }

  /** Returns the promises among the attributes that were read last. */
  List<Promise> promises() {
    return List.copyOf(promises);
  }

  /** Reads {@code align 8}, {@code align(8)} or {@code align=8}. */
  long readAlignment() {
    in.expect("align");
    boolean parenthesized = !in.accept(Token.EQUALS) && in.accept(Token.LEFT_PAREN);
    int start = in.offset();
    long bytes = in.readUnsigned("an alignment", GlobalAttributes.MAX_ALIGNMENT);
    if (Long.bitCount(bytes) != 1) {
      throw in.error(start, "an alignment must be a power of two");
    } else if (parenthesized) {
      in.expect(Token.RIGHT_PAREN);
    }
    return bytes;
  }

  private int readStringAttribute() {
    String key = in.readString();
    if (in.accept(Token.EQUALS)) {
      in.expect(Token.STRING);
    }
    return FunctionModes.matters(key) ? HAS_MODES : 0;
  }

  private int readKeywordAttribute() {
    String keyword = in.word();
    in.advance();
    if (keyword.equals("memory") && acceptNone()) {
      return NO_MEMORY;
    } else if (in.at(Token.LEFT_PAREN) && TAKE_A_TYPE.contains(keyword)) {
      in.advance();
      Type type = types.read();
      in.expect(Token.RIGHT_PAREN);
      if (keyword.equals("byval")) {
        promises.addAll(Promise.ofNewObject(type, 1));
      }
    } else if (in.at(Token.LEFT_PAREN)) {
      in.skipGroup();
    } else if (in.accept(Token.EQUALS)) {
      in.expect(Token.INTEGER);
    }
    return switch (keyword) {
      case "strictfp" -> STRICT_FP;
      case "nobuiltin" -> NO_BUILTIN;
      case "builtin" -> BUILTIN;
      case "null_pointer_is_valid" -> NULL_IS_VALID;
      case "readnone" -> NO_MEMORY;
      case "nounwind" -> NO_UNWIND;
      case "willreturn" -> WILL_RETURN;
      case "convergent", "noduplicate", "signext", "zeroext", "inreg", "nest", "alignstack" ->
          SPECIAL_CALL;
      default -> TAKE_A_TYPE.contains(keyword) || keyword.startsWith("swift") ? SPECIAL_CALL : 0;
    };
  }

  private boolean acceptNone() {
    int start = in.offset();
    if (in.accept(Token.LEFT_PAREN) && in.accept("none") && in.accept(Token.RIGHT_PAREN)) {
      return true;
    }
    in.seek(start);
    return false;
  }
}
