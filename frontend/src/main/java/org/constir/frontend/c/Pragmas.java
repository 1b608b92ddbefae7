package org.constir.frontend.c;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.type.RecordBuilder;

/**
 * The pragmas of one text that bear on a value. They are read with the tokens, because one in a
 * function's body counts even if that body is never parsed.
 */
final class Pragmas {
  /** Stands for the packing after a pragma that was refused, when no layout can be known. */
  private static final int UNKNOWN = -1;

  private record Layout(int pack, boolean msStruct) {}

  private record Saved(String label, int pack) {}

  final Set<String> weakNames = new HashSet<>();
  final Map<String, String> symbols = new HashMap<>();

  private final TreeMap<Integer, Layout> layoutFromOffset = new TreeMap<>();
  private final Reports reports;
  private final List<Saved> stack = new ArrayList<>();
  private int pack;
  private boolean msStruct;

  Pragmas(Reports reports) {
    this.reports = reports;
  }

  /** Reads what follows {@code #pragma}. */
  void read(Tokens in) {
    Token name = in.next();
    switch (name.text()) {
      case "pack", "ms_struct", "options", "align", "scalar_storage_order" -> layout(name, in);
      case "weak" -> weakNames.add(in.identifier().text());
      case "redefine_extname" -> symbols.put(in.identifier().text(), in.identifier().text());
      case "STDC" -> {
        if (in.accept("FENV_ROUND") && !in.at("FE_TONEAREST") && !in.at("FE_DYNAMIC")) {
          throw name.error("a rounding mode other than FE_TONEAREST is not supported");
        }
      }
      case "clang" -> {
        if (in.accept("fp") && in.accept("eval_method") && !in.peek(1).is("source")) {
          throw name.error("an evaluation method other than 'source' is not supported");
        }
      }
      default -> {}
    }
  }

  /** Applies the pragmas in force at the start of a record's definition. */
  void applyTo(RecordBuilder record, Token start) {
    Map.Entry<Integer, Layout> entry = layoutFromOffset.floorEntry(start.offset());
    if (entry == null) {
      return;
    } else if (entry.getValue().pack == UNKNOWN) {
      throw start.error("this layout depends on a #pragma that was refused");
    }
    record.pragmaPack(entry.getValue().pack);
    if (entry.getValue().msStruct) {
      record.msStruct();
    }
  }

  private void layout(Token name, Tokens in) {
    try {
      switch (name.text()) {
        case "pack" -> pack(in);
        case "ms_struct" -> msStruct = in.accept("on");
        case "scalar_storage_order" -> {
          if (!in.accept("default")) {
            throw name.error("#pragma scalar_storage_order is not supported");
          }
        }
        default -> alignmentOption(in);
      }
    } catch (AstException e) {
      pack = UNKNOWN;
      throw e;
    } finally {
      layoutFromOffset.put(name.offset(), new Layout(pack, msStruct));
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
        pack = packing(in);
      }
    } else if (!in.accept("show")) {
      pack = in.at(")") ? 0 : packing(in);
    }
    in.expect(")");
  }

  /** Apple's {@code #pragma options align=packed}, which shares the stack of {@code pack}. */
  private void alignmentOption(Tokens in) {
    in.accept("align");
    if (!in.accept("=")) {
      return;
    }
    Token mode = in.next();
    if (mode.is("reset")) {
      pop("");
    } else if (Set.of("packed", "natural", "native", "power").contains(mode.text())) {
      stack.add(new Saved("", pack));
      pack = mode.is("packed") ? 1 : 0;
    } else {
      throw mode.error("the alignment mode " + mode + " is not supported");
    }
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

  private static int packing(Tokens in) {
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
