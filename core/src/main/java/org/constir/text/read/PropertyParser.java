package org.constir.text.read;

import com.google.common.collect.Maps;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.constir.internal.DontInline;
import org.constir.ir.Comdat;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.CodeModel;
import org.constir.ir.GlobalAttributes.ThreadLocalModel;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.Linkage;
import org.constir.ir.Omission;
import org.constir.text.syntax.Spellings;
import org.constir.type.PointerType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Gathers the keywords around a global's type into its attributes, one global at a time. */
final class PropertyParser {
  private static final GlobalAttributes PLAIN = GlobalAttributes.declaration(PointerType.PTR);
  private static final Map<String, Linkage> LINKAGES = index(Linkage.values(), Linkage::keyword);
  private static final Map<String, Comdat.Selection> SELECTIONS =
      index(Comdat.Selection.values(), Comdat.Selection::keyword);
  private static final Map<String, ThreadLocalModel> THREAD_LOCAL_MODELS =
      index(ThreadLocalModel.values(), ThreadLocalModel::keyword);
  private static final Map<String, CodeModel> CODE_MODELS =
      index(CodeModel.values(), CodeModel::keyword);
  private static final Map<String, Trait> PREFIXES =
      Maps.uniqueIndex(Spellings.SYMBOL_TRAITS, Spellings::keyword);
  private static final Map<String, Trait> SANITIZERS =
      Maps.uniqueIndex(Spellings.SANITIZER_TRAITS, Spellings::keyword);

  private final Parsers parsers;
  private final Tokens in;
  private final Map<String, Comdat> comdats = new HashMap<>();
  private final Map<String, Integer> comdatUses = new LinkedHashMap<>();
  // Where a variable's attributes are, by where its name is. Their groups are defined later.
  private final Int2IntMap attributeOffsets = new Int2IntOpenHashMap();
  // Many globals are declared alike, and can share one object.
  private final Map<GlobalAttributes, GlobalAttributes> distinct = new HashMap<>();
  private GlobalAttributes current = PLAIN;

  PropertyParser(Parsers parsers) {
    this.parsers = parsers;
    in = parsers.in;
  }

  private static <E> Map<String, E> index(E[] values, Function<E, String> keyword) {
    return Maps.uniqueIndex(Arrays.asList(values), keyword::apply);
  }

  /** Reads {@code $name = comdat any}. */
  void readComdat() {
    int start = in.offset();
    String name = in.readName(Token.COMDAT);
    in.expect(Token.EQUALS);
    in.expect("comdat");
    // LLVM 12 and earlier had another word for it.
    Comdat.Selection selection =
        in.accept("noduplicates")
            ? Comdat.Selection.NO_DEDUPLICATE
            : readKeyword(SELECTIONS, "a kind of comdat");
    Comdat comdat = in.checked(start, () -> new Comdat(name, selection));
    if (comdats.put(comdat.name(), comdat) != null) {
      throw in.errorAboutName(start, "is defined twice");
    }
  }

  void checkComdats() {
    comdatUses.forEach(
        (name, offset) -> {
          if (!comdats.containsKey(name)) {
            throw in.error(offset, "this comdat is not defined");
          }
        });
  }

  /** Starts a global with the keywords that come first. Returns its linkage, if it states one. */
  @DontInline
  @Nullable Linkage readPrefixes() {
    current = PLAIN;
    Linkage linkage = LINKAGES.get(in.word());
    if (linkage != null) {
      in.advance();
      current = current.withLinkage(linkage);
    }
    while (acceptTrait(PREFIXES)
        || acceptThreadLocal()
        || acceptUnnamedAddress()
        || in.accept("dso_preemptable")
        || in.accept("default")) {}
    return linkage;
  }

  private boolean acceptThreadLocal() {
    boolean local = accept("thread_local", Trait.THREAD_LOCAL);
    if (local && in.accept(Token.LEFT_PAREN)) {
      current = current.withThreadLocalModel(readKeyword(THREAD_LOCAL_MODELS, "a TLS model"));
      in.expect(Token.RIGHT_PAREN);
    }
    return local;
  }

  boolean acceptUnnamedAddress() {
    return accept("unnamed_addr", Trait.UNNAMED_ADDR)
        || accept("local_unnamed_addr", Trait.LOCAL_UNNAMED_ADDR);
  }

  /** Gives the global a trait if the keyword is next. */
  boolean accept(String keyword, Trait trait) {
    boolean present = in.accept(keyword);
    if (present) {
      add(trait);
    }
    return present;
  }

  private boolean acceptTrait(Map<String, Trait> traits) {
    Trait trait = traits.get(in.word());
    return trait != null && accept(in.word(), trait);
  }

  void add(Trait trait) {
    current = current.with(trait);
  }

  void align(long bytes) {
    current = current.withAlignment(bytes);
  }

  void readConvention() {
    int start = in.offset();
    String convention = parsers.attributes.readConvention();
    current = in.checked(start, () -> current.withCallingConvention(convention));
  }

  /** Reads all that follows an initializer, an aliasee or a resolver. */
  @DontInline
  void readSuffixes(String name, int nameOffset) {
    while (in.accept(Token.COMMA)) {
      if (in.at(Token.METADATA_NAME)) {
        skipAttachment();
      } else if (in.accept("code_model")) {
        int start = in.offset();
        CodeModel model = CODE_MODELS.get(in.readString());
        if (model == null) {
          throw in.error(start, "a code model is tiny, small, kernel, medium or large");
        }
        current = current.withCodeModel(model);
      } else if (!acceptPlacement(name) && !acceptTrait(SANITIZERS)) {
        throw in.expected("a property of a global");
      }
    }
    int start = in.offset();
    parsers.attributes.read();
    if (in.offset() != start) {
      attributeOffsets.put(nameOffset, start);
    }
  }

  void skipAttachment() {
    parsers.scope.omissions.add(Omission.METADATA);
    parsers.metadata.skipAttachment();
  }

  /** Reads one of the properties that both variables and functions have. */
  boolean acceptPlacement(String name) {
    int start = in.offset();
    if (in.at("align")) {
      align(parsers.attributes.readAlignment());
    } else if (in.accept("section")) {
      current = current.withSection(in.readString());
    } else if (in.accept("partition")) {
      current = current.withPartition(in.readString());
    } else if (in.accept("comdat")) {
      String group = readComdatName(name);
      Comdat comdat = in.checked(start, () -> new Comdat(group, Comdat.Selection.ANY));
      comdatUses.putIfAbsent(comdat.name(), start);
      current = current.withComdat(comdat);
    }
    return in.offset() != start;
  }

  private String readComdatName(String implied) {
    if (!in.accept(Token.LEFT_PAREN)) {
      return implied;
    }
    String name = in.readName(Token.COMDAT);
    in.expect(Token.RIGHT_PAREN);
    return name;
  }

  private <E> E readKeyword(Map<String, E> choices, String what) {
    E choice = choices.get(in.word());
    if (choice == null) {
      throw in.expected(what);
    }
    in.advance();
    return choice;
  }

  /** Ends a global. Its attributes are complete once they have been through {@link #resolve}. */
  @DontInline
  GlobalAttributes finish(Type type, int space) {
    return distinct.computeIfAbsent(
        current.withValueType(type).withAddressSpace(space), Function.identity());
  }

  /** Adds what comdats and attribute groups say, once the whole text has been seen. */
  @DontInline
  GlobalAttributes resolve(Declaration global) {
    GlobalAttributes attributes = global.attributes();
    Comdat comdat = attributes.comdat().orElse(null);
    if (comdat != null) {
      attributes = attributes.withComdat(comdats.getOrDefault(comdat.name(), comdat));
    }
    if (attributeOffsets.containsKey(global.nameOffset())) {
      in.seek(attributeOffsets.get(global.nameOffset()));
      Runnable omit = () -> parsers.scope.omissions.add(Omission.ATTRIBUTES);
      attributes = attributes.withStringAttributes(parsers.attributes.readStrings(omit));
    }
    return attributes;
  }
}
