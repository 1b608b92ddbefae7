package org.constir.frontend.c.lex;

import static java.util.Objects.checkIndex;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.AbstractList;
import java.util.Map;
import java.util.RandomAccess;

/**
 * The tokens of a text, of which the last is the end. A table has millions, so this keeps only
 * where each page of them starts, and cuts a page from the text again when it is read.
 */
public final class TokenList extends AbstractList<Token> implements RandomAccess {
  private static final int PAGE_TOKENS = 64;

  private final Lines lines;
  private final Map<String, String> keywords;
  private final IntArrayList firstTokens = new IntArrayList();
  private final IntArrayList textIndices = new IntArrayList();
  private int count;
  private boolean adjoins;
  private Token end;

  /** The two pages that were read last, since a parser looks a little ahead and back. */
  private Page recent = new Page(0, new Token[0]);

  private Page previous = recent;

  @SuppressWarnings("ArrayRecordComponent") // Pages are never compared.
  private record Page(int first, Token[] tokens) {
    boolean holds(int index) {
      return index >= first && index - first < tokens.length;
    }
  }

  /** Takes the {@linkplain Keywords#of keywords of a target}, which the lexer does not know. */
  public TokenList(Lines lines, Map<String, String> keywords) {
    this.keywords = keywords;
    this.lines = lines;
    this.end = lines.token(Token.Kind.END, "", 0);
  }

  /** Adds the first token at or after an index of the text. */
  public void append(int textIndex) {
    if (!adjoins || count - firstTokens.topInt() == PAGE_TOKENS) {
      firstTokens.add(count);
      textIndices.add(textIndex);
    }
    adjoins = true;
    count++;
  }

  /** Notes that some tokens of the text are left out before the next one. */
  public void leaveGap() {
    adjoins = false;
  }

  public void endAt(int textIndex) {
    end = lines.token(Token.Kind.END, "", textIndex);
  }

  @Override
  public int size() {
    return count + 1;
  }

  @Override
  public Token get(int index) {
    if (!recent.holds(index)) {
      if (checkIndex(index, size()) == count) {
        return end;
      }
      Page wanted = previous.holds(index) ? previous : cut(Lines.lastAtMost(firstTokens, index));
      previous = recent;
      recent = wanted;
    }
    return recent.tokens[index - recent.first];
  }

  private Page cut(int page) {
    int first = firstTokens.getInt(page);
    int next = page + 1 < firstTokens.size() ? firstTokens.getInt(page + 1) : count;
    Token[] tokens = new Token[next - first];
    Lexer lexer = new Lexer(lines, textIndices.getInt(page));
    for (int i = 0; i < tokens.length; i++) {
      lexer.findLine();
      Token token = lexer.next();
      String keyword = token.isIdentifier() ? keywords.get(token.text()) : null;
      tokens[i] =
          keyword == null
              ? token
              : new Token(Token.Kind.KEYWORD, keyword, token.position(), token.offset());
    }
    return new Page(first, tokens);
  }
}
