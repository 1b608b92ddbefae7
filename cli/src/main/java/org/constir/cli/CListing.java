package org.constir.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.constir.frontend.c.CDeclaration;
import org.constir.frontend.c.CValue;
import org.constir.frontend.c.EnumeratorDecl;
import org.constir.frontend.c.FunctionDecl;
import org.constir.frontend.c.MacroDecl;
import org.constir.frontend.c.SymbolDecl;
import org.constir.frontend.c.TagDecl;
import org.constir.frontend.c.TypedefDecl;
import org.constir.frontend.c.VariableDecl;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CEnum;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;

/**
 * Prints declarations as C, with layouts and values in comments. A struct, union or enum without a
 * tag is printed within the declaration that uses it.
 */
final class CListing {
  private static final String INDENT = "  ";

  /**
   * A field, typedef, variable or function.
   *
   * @param storage what stands before the type, such as {@code static}
   * @param text the rest of its declaration, without a semicolon
   */
  private record Item(String storage, CType type, String text, String comment) {
    /** Returns whether this starts with a type that has no tag, for which a body can stand. */
    boolean definesType() {
      return Listings.untagged(type).isPresent() && text.startsWith(specifiers());
    }

    String specifiers() {
      return Listings.specified(type).declareAsWritten("");
    }

    String declarator() {
      return text.substring(specifiers().length());
    }

    boolean sharesTypeWith(Item other) {
      return definesType()
          && other.definesType()
          && Listings.specified(type).equals(Listings.specified(other.type))
          && storage.equals(other.storage);
    }
  }

  private final Terminal terminal;

  /** The structs, unions and enums that are listed, and whose bodies have not been printed. */
  private final Set<CType> unprinted = new HashSet<>();

  /** The records whose fields have been searched for definitions. */
  private final Set<CType> searched = new HashSet<>();

  /** The items of file scope that wait for others to share a declaration with. */
  private final List<Item> waiting = new ArrayList<>();

  CListing(Terminal terminal) {
    this.terminal = terminal;
  }

  void print(List<CDeclaration> declarations) {
    Set<CType> used = new HashSet<>();
    for (CDeclaration declaration : declarations) {
      if (declaration instanceof TagDecl tag && tag.state() == TagDecl.State.DEFINED) {
        unprinted.add(tag.type());
        if (tag.type() instanceof CRecord record) {
          record.fields().forEach(field -> Listings.untagged(field.type()).ifPresent(used::add));
        }
      } else if (declaration instanceof TypedefDecl || declaration instanceof SymbolDecl) {
        Listings.untagged(declaration.type()).ifPresent(used::add);
      }
    }
    String file = null;
    for (CDeclaration declaration : declarations) {
      if (declaration instanceof EnumeratorDecl
          || (declaration instanceof TagDecl && used.contains(declaration.type()))) {
        continue;
      }
      if (!declaration.file().equals(file)) {
        flush();
        file = declaration.file();
        line("", "", file);
      }
      print(declaration);
    }
    flush();
  }

  private void print(CDeclaration declaration) {
    List<VariableDecl> statics =
        declaration instanceof FunctionDecl function
            ? Listings.statics(function, terminal).orElse(List.of())
            : List.of();
    if (declaration instanceof TypedefDecl
        || (declaration instanceof SymbolDecl && statics.isEmpty())) {
      waiting.add(item(declaration));
      return;
    }
    flush();
    if (declaration instanceof MacroDecl macro) {
      line("", macro.toString(), macro.value().toString());
    } else if (declaration instanceof TagDecl tag && tag.state() == TagDecl.State.DEFINED) {
      define(tag.type());
    } else if (declaration instanceof TagDecl tag) {
      line(
          "", tag + ";", tag.failure().map(cause -> "failed: " + cause.message()).orElse("opaque"));
    } else {
      line("", declaration + " {", item(declaration).comment);
      print(INDENT, statics.stream().map(CListing::item).toList());
      line("", "}", "");
    }
  }

  private static Item item(CDeclaration declaration) {
    String whole = declaration.toString();
    String text = declaration.type().declareAsWritten(declaration.name());
    String storage = whole.substring(0, whole.length() - text.length());
    if (declaration instanceof VariableDecl variable) {
      text +=
          variable
              .value()
              .filter(CValue::isConstant)
              .map(known -> " = " + known.evaluation())
              .orElse("");
    }
    String symbol =
        declaration instanceof SymbolDecl linked && linked.linkage() == SymbolDecl.Linkage.EXTERNAL
            ? linked.linkName().orElse("not known")
            : declaration.name();
    return new Item(
        storage,
        declaration.type(),
        text,
        symbol.equals(declaration.name()) ? "" : "symbol " + symbol);
  }

  private static Item item(CField field) {
    String text = field.type().declareAsWritten(field.name());
    String offset = "offset " + field.offset();
    return field.isBitField()
        ? new Item(
            "",
            field.type(),
            text + " : " + field.bitWidth(),
            offset + ", bit " + field.bitOffset() % Byte.SIZE)
        : new Item("", field.type(), text, offset);
  }

  private void flush() {
    print("", waiting);
    waiting.clear();
  }

  /** Items that share a type without a tag share a declaration, as they did in the source. */
  private void print(String indent, List<Item> items) {
    for (int start = 0, end; start < items.size(); start = end) {
      Item first = items.get(start);
      end = start + 1;
      while (end < items.size() && first.sharesTypeWith(items.get(end))) {
        end++;
      }
      List<Item> group = items.subList(start, end);
      String comment =
          group.stream().map(Item::comment).filter(text -> !text.isEmpty()).collect(joining("; "));
      CType specified = Listings.specified(first.type);
      if (first.definesType() && unprinted.remove(specified.unqualified())) {
        defineNested(specified);
        String qualifiers = specified.qualifiers().isEmpty() ? "" : specified.qualifiers() + " ";
        body(indent, first.storage + qualifiers, specified);
        line(indent, group.stream().map(Item::declarator).collect(joining(",", "}", ";")), comment);
      } else {
        group.forEach(item -> line(indent, item.storage + item.text + ";", item.comment));
      }
    }
  }

  /** Prints a definition by itself, after those of the tags that its fields need. */
  private void define(CType type) {
    if (unprinted.remove(type)) {
      defineNested(type);
      body("", "", type);
      line("", "};", "");
    }
  }

  private void defineNested(CType type) {
    if (type instanceof CRecord record && searched.add(record.unqualified())) {
      for (CField field : record.fields()) {
        CType inner = field.type();
        while (inner instanceof CArray array) {
          inner = array.elementType();
        }
        if (Listings.untagged(inner).isPresent()) {
          defineNested(inner);
        } else if (inner.typedef().isEmpty()) {
          define(inner.unqualified());
        }
      }
    }
  }

  /** Prints a definition up to its closing brace. */
  private void body(String indent, String start, CType type) {
    if (type instanceof CRecord record) {
      line(
          indent,
          start + opening(record.isUnion() ? "union" : "struct", record.tag()),
          "size " + type.size() + ", alignment " + type.alignment());
      print(indent + INDENT, record.fields().stream().map(CListing::item).toList());
    } else if (type instanceof CEnum enumeration) {
      line(indent, start + opening("enum", enumeration.tag()), enumeration.underlying().toString());
      for (CEnum.Enumerator each : enumeration.enumerators()) {
        line(indent + INDENT, each.name() + " = " + each.value() + ",", "");
      }
    }
  }

  private static String opening(String keyword, String tag) {
    return keyword + (tag.isEmpty() ? "" : " " + tag) + " {";
  }

  /** A comment must stay within its line, whatever a file is called. */
  private void line(String indent, String code, String comment) {
    String safe = CharMatcher.javaIsoControl().replaceFrom(comment, ' ');
    String separator = code.isEmpty() ? "// " : "  // ";
    terminal.out.print(indent + code + (comment.isEmpty() ? "" : separator + safe) + "\n");
  }
}
