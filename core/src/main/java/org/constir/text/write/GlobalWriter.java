package org.constir.text.write;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.constir.internal.Names;
import org.constir.ir.Comdat;
import org.constir.ir.Constant;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.GlobalAlias;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.ThreadLocalModel;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalValue;
import org.constir.ir.GlobalVariable;
import org.constir.ir.Linkage;
import org.constir.layout.DataLayout;
import org.constir.text.syntax.Spellings;
import org.constir.type.FunctionType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Writes one global at a time, with its properties in LLVM's order. */
record GlobalWriter(StringBuilder out, DataLayout layout) {
  /** Up to here, filler blocks close the gaps between numbers, so LLVM does not change them. */
  private static final int FILLED_LABELS = 1 << 16;

  /** Writes a variable, an alias or an ifunc. Without a value, each is declared as a variable. */
  void data(GlobalValue global, @Nullable Constant value) {
    GlobalAttributes attributes = global.attributes();
    out.append(ConstantPrinter.printValue(global)).append(" = ");
    out.append(value == null && attributes.linkage() != Linkage.EXTERN_WEAK ? "external " : "");
    linkage(attributes, value != null);
    attributes.threadLocalModel().ifPresent(this::threadLocal);
    out.append(unnamedAddress(attributes, "", " "));
    if (value == null || global instanceof GlobalVariable) {
      variable(global, value);
    } else {
      out.append(global instanceof GlobalAlias ? "alias " : "ifunc ");
      out.append(attributes.valueType().toLlvm()).append(", ").append(ConstantPrinter.print(value));
      attributes.partition().ifPresent(name -> quoted(", partition ", name));
    }
    out.append('\n');
  }

  private void threadLocal(ThreadLocalModel model) {
    out.append("thread_local");
    out.append(model == ThreadLocalModel.GENERAL_DYNAMIC ? " " : "(" + model.keyword() + ") ");
  }

  private void variable(GlobalValue global, @Nullable Constant value) {
    GlobalAttributes attributes = global.attributes();
    if (attributes.addressSpace() != 0) {
      out.append("addrspace(").append(attributes.addressSpace()).append(") ");
    }
    keyword(attributes, Trait.EXTERNALLY_INITIALIZED, "", " ");
    out.append(attributes.has(Trait.CONSTANT) ? "constant " : "global ");
    out.append(value == null ? attributes.valueType().toLlvm() : ConstantPrinter.print(value));
    placement(global, value != null, ", ");
    attributes
        .stringAttributes()
        .forEach(
            (key, text) -> {
              quoted(" ", key);
              out.append(text.isEmpty() ? "" : "=" + Names.quote(text));
            });
  }

  private void placement(GlobalValue global, boolean defines, String separator) {
    GlobalAttributes attributes = global.attributes();
    attributes.section().ifPresent(name -> quoted(separator + "section ", name));
    attributes.partition().ifPresent(name -> quoted(separator + "partition ", name));
    attributes.codeModel().ifPresent(model -> quoted(separator + "code_model ", model.keyword()));
    Spellings.SANITIZER_TRAITS.forEach(trait -> keyword(attributes, trait, separator, ""));
    Comdat comdat = defines ? attributes.comdat().orElse(null) : null;
    if (comdat != null) {
      out.append(separator).append("comdat");
      out.append(
          comdat.name().equals(global.name()) ? "" : "(" + Names.spell('$', comdat.name()) + ")");
    }
    if (attributes.alignment() != 0) {
      out.append(separator).append("align ").append(attributes.alignment());
    }
  }

  /** Declares a function, or with labels defines it as blocks that are never reached. */
  void function(GlobalValue function, FunctionType signature, @Nullable Set<String> labels) {
    // Numbers belong to the blocks, so a stub's other names start with what no label does.
    String own = labels == null ? "" : Spellings.unusedPrefix("stub", labels);
    List<String> parameters = new ArrayList<>();
    for (Type type : signature.parameterTypes()) {
      parameters.add(type.toLlvm() + (labels == null ? "" : " %" + own + parameters.size()));
    }
    header(function, labels != null, "", parameters, "");
    if (labels != null) {
      out.append(" {\n");
      block(own);
      blocks(labels);
      out.append('}');
    }
    out.append('\n');
  }

  /** Defines a function with its code. */
  void function(GlobalValue function, BodyWriter body) {
    BlockWriter block = body.newBlock();
    header(
        function, true, body.resultAttributes(), body.parameters(block), body.functionAttributes());
    out.append(' ').append(body.fill(block)).append('\n');
  }

  private void header(
      GlobalValue function,
      boolean defines,
      String ofResult,
      List<String> parameters,
      String ofFunction) {
    GlobalAttributes attributes = function.attributes();
    FunctionType signature = (FunctionType) attributes.valueType();
    out.append(defines ? "define " : "declare ");
    linkage(attributes, defines);
    if (keepsConvention(function)) {
      attributes.callingConvention().ifPresent(convention -> out.append(convention).append(' '));
    }
    StringJoiner list = new StringJoiner(", ", "(", ")");
    parameters.forEach(list::add);
    if (signature.isVariadic()) {
      list.add("...");
    }
    out.append(ofResult).append(signature.resultType().toLlvm()).append(' ');
    out.append(ConstantPrinter.printValue(function)).append(list);
    out.append(unnamedAddress(attributes, " ", ""));
    if (attributes.addressSpace() != layout.addressSpaceNamed("P").orElse(0)) {
      out.append(" addrspace(").append(attributes.addressSpace()).append(')');
    }
    out.append(attributes.has(Trait.PURE) ? " nounwind willreturn memory(none)" : "");
    out.append(attributes.has(Trait.NO_BUILTIN) ? " nobuiltin" : "");
    out.append(ofFunction);
    placement(function, defines, " ");
  }

  /** LLVM refuses an x86 interrupt handler whose first parameter has lost its {@code byval}. */
  static boolean keepsConvention(GlobalValue function) {
    GlobalAttributes attributes = function.attributes();
    return attributes.callingConvention().filter("x86_intrcc"::equals).isEmpty()
        || ((FunctionType) attributes.valueType()).parameterTypes().isEmpty();
  }

  private void blocks(Set<String> labels) {
    int next = 0;
    for (String label : labels.stream().sorted(Spellings.NUMBERS_FIRST).toList()) {
      Integer number = Names.isNumber(label) ? Ints.tryParse(label) : null;
      if (number != null && number < FILLED_LABELS) {
        IntStream.range(next, number).forEach(filler -> block(Integer.toString(filler)));
        next = number + 1;
      }
      block(label);
    }
  }

  private void block(String label) {
    out.append(Names.spell(label)).append(":\n  unreachable\n");
  }

  /** What is only declared here must be found elsewhere, whatever its linkage was. */
  private void linkage(GlobalAttributes attributes, boolean defines) {
    Linkage linkage = attributes.linkage();
    if (defines != (linkage == Linkage.EXTERN_WEAK) && linkage != Linkage.EXTERNAL) {
      out.append(linkage.keyword()).append(' ');
    }
    Spellings.SYMBOL_TRAITS.forEach(trait -> keyword(attributes, trait, "", " "));
  }

  private static String unnamedAddress(GlobalAttributes attributes, String before, String after) {
    Trait trait =
        attributes.has(Trait.UNNAMED_ADDR) ? Trait.UNNAMED_ADDR : Trait.LOCAL_UNNAMED_ADDR;
    return attributes.has(trait) ? before + Spellings.keyword(trait) + after : "";
  }

  private void keyword(GlobalAttributes attributes, Trait trait, String before, String after) {
    if (attributes.has(trait)) {
      out.append(before).append(Spellings.keyword(trait)).append(after);
    }
  }

  private void quoted(String before, String text) {
    out.append(before).append(Names.quote(text));
  }
}
