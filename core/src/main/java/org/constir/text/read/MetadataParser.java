package org.constir.text.read;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Collections;
import org.constir.text.syntax.Spellings;

/** Passes over metadata, checking that its names are defined. */
final class MetadataParser {

  private final Tokens in;
  private final Int2IntMap definitions = new Int2IntOpenHashMap();
  private final Int2IntMap firstUseOfUndefined = new Int2IntOpenHashMap();
  private final IntList globalUses = new IntArrayList();
  private boolean allowsInterposition;

  MetadataParser(Tokens in) {
    this.in = in;
  }

  /** Reads {@code !0 = ...} or {@code !name = ...}. */
  void skipDefinition() {
    if (in.at(Token.METADATA_ID)) {
      if (definitions.containsKey(in.suffixNumber())) {
        throw in.errorAboutName(in.offset(), "is defined twice");
      }
      definitions.put(in.suffixNumber(), in.offset());
      firstUseOfUndefined.remove(in.suffixNumber());
    }
    in.advance();
    in.expect(Token.EQUALS);
    skipNode();
  }

  /** Reads {@code !kind !node}. */
  void skipAttachment() {
    in.expect(Token.METADATA_NAME);
    skipNode();
  }

  /** Moves from a reference to the node that it names, if that is defined. */
  void followReference() {
    if (in.at(Token.METADATA_ID) && definitions.containsKey(in.suffixNumber())) {
      in.seek(definitions.get(in.suffixNumber()));
      in.advance();
      in.expect(Token.EQUALS);
    }
  }

  /** Reads a reference, a string, a tuple or a specialized node. */
  void skipNode() {
    in.accept("distinct");
    if (in.at(Token.METADATA_ID)) {
      skipToken();
    } else if (in.accept(Token.METADATA_NAME)) {
      skipOperands(Token.LEFT_PAREN);
    } else if (!in.accept(Token.EXCLAMATION)) {
      throw in.expected("metadata");
    } else if (!in.accept(Token.STRING)) {
      skipOperands(Token.LEFT_BRACE);
    }
  }

  void skipOperands(Token open) {
    in.require(open);
    int start = in.offset();
    int depth = 0;
    do {
      if (in.at(Token.END)) {
        throw in.error(start, "this " + open.description + " is never closed");
      }
      depth += in.token().opens() ? 1 : in.token().closes() ? -1 : 0;
      skipToken();
    } while (depth > 0);
  }

  private void skipToken() {
    if (in.at(Token.METADATA_ID) && !definitions.containsKey(in.suffixNumber())) {
      firstUseOfUndefined.putIfAbsent(in.suffixNumber(), in.offset());
    } else if (in.at(Token.GLOBAL)) {
      globalUses.add(in.offset());
    } else if (in.at(Token.STRING) && in.text().equals(Spellings.INTERPOSITION_FLAG)) {
      int flag = in.offset();
      in.advance();
      allowsInterposition |=
          in.accept(Token.COMMA) && in.accept(Token.INTEGER_TYPE) && !in.text().equals("0");
      in.seek(flag);
    }
    in.advance();
  }

  /** Returns whether a module flag lets shared libraries replace what is not {@code dso_local}. */
  boolean allowsInterposition() {
    return allowsInterposition;
  }

  /** Returns whether there is a node other than that flag, which the globals' traits keep. */
  boolean hasOtherNodes() {
    return definitions.size() > (allowsInterposition ? 1 : 0);
  }

  /** Refuses a module that lacks something that its metadata mentions, as one cut short does. */
  void checkUses(ConstantParser constants) {
    if (!firstUseOfUndefined.isEmpty()) {
      throw in.errorAboutName(Collections.min(firstUseOfUndefined.values()), "is not defined");
    }
    for (int i = 0; i < globalUses.size(); i++) {
      in.seek(globalUses.getInt(i));
      constants.readGlobal();
    }
  }
}
