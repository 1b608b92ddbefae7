package org.constir.text.read;

/** The kinds of token in LLVM's syntax. */
enum Token {
  END("the end of the text"),
  WORD("a keyword"),
  INTEGER_TYPE("an integer type"),
  INTEGER("an integer"),
  /** {@code u0xFF} or {@code s0xFF}. */
  HEX_INTEGER("an integer"),
  FLOAT("a float"),
  HEX_FLOAT("a float"),
  STRING("a string"),
  LABEL("a label"),
  GLOBAL("a name that starts with '@'"),
  LOCAL("a name that starts with '%'"),
  COMDAT("a name that starts with '$'"),
  METADATA_NAME("a name that starts with '!'"),
  METADATA_ID("a metadata number"),
  ATTRIBUTE_GROUP("an attribute group"),
  SUMMARY_ID("a summary number"),
  EXCLAMATION("'!'"),
  HASH("'#'"),
  COMMA("','"),
  EQUALS("'='"),
  STAR("'*'"),
  BAR("'|'"),
  COLON("':'"),
  ELLIPSIS("'...'"),
  LEFT_PAREN("'('"),
  RIGHT_PAREN("')'"),
  LEFT_BRACKET("'['"),
  RIGHT_BRACKET("']'"),
  LEFT_BRACE("'{'"),
  RIGHT_BRACE("'}'"),
  LESS("'<'"),
  GREATER("'>'");

  final String description;

  Token(String description) {
    this.description = description;
  }

  boolean opens() {
    return this == LEFT_PAREN || this == LEFT_BRACKET || this == LEFT_BRACE || this == LESS;
  }

  boolean closes() {
    return this == RIGHT_PAREN || this == RIGHT_BRACKET || this == RIGHT_BRACE || this == GREATER;
  }
}
