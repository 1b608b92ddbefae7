package org.constir.frontend.c.directive;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.c.lex.Reports;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.c.lex.Tokens;

/** {@code #pragma pack} and its kin, which say how the records after them are laid out. */
public final class LayoutPragmas {
  /** Stands for the packing after a pragma that was refused, when no layout can be known. */
  private static final int UNKNOWN = -1;

  public record Layout(int pack, boolean msStruct) {}

  private record Saved(String label, int pack) {}

  private final TreeMap<Integer, Layout> layoutFromOffset =
      new TreeMap<>(Map.of(0, new Layout(0, false)));
  private final Reports reports;
  private final List<Saved> stack = new ArrayList<>();
  private int pack;
  private boolean msStruct;
  private boolean byteOrderRefused;

  LayoutPragmas(Reports reports) {
    this.reports = reports;
  }

  /** Returns what is in force at the start of a record's definition. */
  public Layout at(Token start) {
    Layout layout = layoutFromOffset.floorEntry(start.offset()).getValue();
    if (layout.pack == UNKNOWN) {
      throw start.error("this layout depends on a #pragma that was refused");
    }
    return layout;
  }

  /** Reads what follows the pragma's name. */
  void read(Token name, Tokens in) {
    try {
      switch (name.text()) {
        case "ms_struct" ->
            msStruct = in.accept("on") || (msStruct && !in.accept("off") && !in.accept("reset"));
        case "scalar_storage_order" -> {
          byteOrderRefused = !in.accept("default");
          if (byteOrderRefused) {
            throw name.error("#pragma scalar_storage_order is not supported");
          }
        }
        default -> packing(name, in);
      }
    } finally {
      layoutFromOffset.put(name.offset(), new Layout(byteOrderRefused ? UNKNOWN : pack, msStruct));
    }
  }

  private void packing(Token name, Tokens in) {
    try {
      if (name.is("pack")) {
        pack(in);
      } else {
        alignmentOption(in);
      }
      if (!in.atEnd()) {
        throw in.expected("the end of the pragma");
      }
    } catch (AstException e) {
      pack = UNKNOWN;
      // Clang ignores a malformed pragma whole, so what a later pop restores is in doubt too.
      if (!in.peek().isIdentifier() && stack.size() > 1) {
        stack.replaceAll(saved -> new Saved(saved.label, UNKNOWN));
      }
      throw e;
    }
  }

  private void pack(Tokens in) {
    in.expect("(");
    if (in.at("push") || in.at("pop")) {
      boolean pushes = in.next().is("push");
      String label = in.peek(1).isIdentifier() && in.accept(",") ? in.next().text() : "";
      if (pushes) {
        stack.add(new Saved(label, pack));
        if (!label.isEmpty() && in.at(")")) {
          // Clang would expand a macro here, but a preprocessor leaves it.
          reports.warn(
              in.peek(-1).position(),
              in.peek(-1) + " is taken for a label, as in GCC, even if it is a macro");
        }
      } else {
        pop(label);
      }
      if (in.accept(",")) {
        pack = bytes(in);
      }
    } else if (!in.accept("show")) {
      pack = in.at(")") ? 0 : bytes(in);
    }
    in.expect(")");
  }

  /** Apple's {@code #pragma options align=packed}, which shares the stack of {@code pack}. */
  private void alignmentOption(Tokens in) {
    in.accept("align");
    in.expect("=");
    Token mode = in.peek();
    if (in.accept("reset")) {
      // With nothing to go back to, this does more than pack(pop).
      pack = 0;
      pop("");
      return;
    }
    stack.add(new Saved("", pack));
    if (!Set.of("packed", "natural", "native", "power").contains(mode.text())) {
      throw mode.error("the alignment mode " + mode + " is not supported");
    }
    pack = in.next().is("packed") ? 1 : 0;
  }

  private void pop(String label) {
    for (int i = stack.size() - 1; i >= 0; i--) {
      if (label.isEmpty() || stack.get(i).label.equals(label)) {
        pack = stack.get(i).pack;
        stack.subList(i, stack.size()).clear();
        return;
      }
    }
  }

  private static int bytes(Tokens in) {
    String digits = in.peek().text();
    Integer bytes =
        digits.startsWith("0x") ? Ints.tryParse(digits.substring(2), 16) : Ints.tryParse(digits);
    if (bytes == null || bytes > 16 || Integer.bitCount(bytes) > 1) {
      throw in.expected("1, 2, 4, 8 or 16 in #pragma pack");
    }
    in.next();
    return bytes;
  }
}
