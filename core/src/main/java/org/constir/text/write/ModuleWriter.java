package org.constir.text.write;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.constir.internal.Names;
import org.constir.ir.BlockAddress;
import org.constir.ir.Comdat;
import org.constir.ir.Constant;
import org.constir.ir.ConstantKind;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.ConstantPtrAuth;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.GlobalVariable;
import org.constir.ir.Intrinsic;
import org.constir.ir.IntrinsicConstantExpr;
import org.constir.ir.IrModule;
import org.constir.ir.Traversal;
import org.constir.layout.DataLayout;
import org.constir.text.syntax.LlvmConstants;
import org.constir.text.syntax.Spellings;
import org.constir.type.FunctionType;
import org.constir.type.StructType;

/** Writes the types and globals of a module, or those that a constant mentions. */
public final class ModuleWriter {
  private final StringBuilder out = new StringBuilder();
  private final IrModule module;
  private final IrModule.Builder mentioned;
  private final Set<GlobalValue> globals;
  private final Set<GlobalValue> addressed = new HashSet<>();
  private final Map<String, String> callees = new LinkedHashMap<>();
  // The functions that cannot be mere declarations, with the labels that they need.
  private final Map<GlobalValue, Set<String>> stubs = new HashMap<>();
  private final Map<GlobalValue, BodyWriter> bodies = new HashMap<>();
  private final Traversal<Constant> survey = Traversal.of((node, operands) -> note(node));

  private ModuleWriter(IrModule module) {
    this.module = module;
    mentioned = IrModule.builder(module.context(), module.layout());
    module.types().forEach(mentioned::addType);
    globals = new LinkedHashSet<>(module.globals());
  }

  public static String write(IrModule module, boolean withBodies, Consumer<String> warnings) {
    ModuleWriter writer = new ModuleWriter(module);
    for (GlobalValue global : module.globals()) {
      module.definition(global).ifPresent(value -> writer.checkDefinition(global, value));
      if (withBodies && global instanceof GlobalFunction function) {
        writer.addBody(function);
      }
    }
    for (GlobalValue global : module.globals()) {
      // A declaration of a local function would name another module's function.
      if (global instanceof GlobalFunction
          && global.attributes().linkage().isLocal()
          && writer.addressed.contains(global)) {
        writer.stub(global);
      }
    }
    // A body has no labels, so a function whose blocks are named stays a stub.
    writer.bodies.keySet().removeIf(f -> !writer.stubs.getOrDefault(f, Set.of()).isEmpty());
    writer.stubs.keySet().removeAll(writer.bodies.keySet());
    Losses.report(module, writer.stubs.keySet(), writer.bodies.keySet(), warnings);
    String text = writer.text();
    String callees = withBodies ? writer.undeclaredCallees() : "";
    return text + (callees.isEmpty() ? "" : "\n") + callees;
  }

  private void addBody(GlobalFunction function) {
    BodyWriter body = BodyWriter.of(module, function);
    if (body != null) {
      bodies.put(function, body);
      body.roots().forEach(survey::apply);
    }
  }

  private String undeclaredCallees() {
    ordered().forEach(global -> callees.remove(global.name()));
    return String.join("", callees.values());
  }

  /** Writes a constant's function after declarations of all that it mentions. */
  public static String writeFunction(String name, Constant root, DataLayout layout) {
    ModuleWriter writer = new ModuleWriter(IrModule.builder(root.context(), layout).build());
    writer.survey.apply(root);
    checkArgument(
        !name.isEmpty()
            && !Names.isNumber(name)
            && writer.globals.stream().noneMatch(global -> global.name().equals(name)),
        "the function needs a name that the constant does not mention, not %s",
        Names.quote(name));
    String declarations = writer.text() + writer.undeclaredCallees();
    return declarations + (declarations.isEmpty() ? "" : "\n") + FunctionWriter.write(name, root);
  }

  private Constant note(Constant node) {
    mentioned.addType(node.type());
    if (node instanceof GlobalValue global) {
      mentioned.addType(global.attributes().valueType());
      globals.add(global);
      addressed.add(global);
    } else if (node instanceof GetElementPtrConstantExpr gep) {
      mentioned.addType(gep.sourceElementType());
    } else if (node instanceof BlockAddress block) {
      stub(block.function()).add(block.label());
    } else if (node instanceof ConstantPtrAuth) {
      callees.put(
          Spellings.PTR_AUTH, "declare ptr @" + Spellings.PTR_AUTH + "(ptr, i32, i64, ptr, ptr)\n");
    } else if (node instanceof IntrinsicConstantExpr call && call.opcode() != Intrinsic.CALL) {
      String types = call.operands().stream().map(o -> o.type().toLlvm()).collect(joining(", "));
      types += ", metadata".repeat(call.constraint().map(c -> c.metadata().size()).orElse(0));
      String name = Names.spell('@', call.functionName());
      callees.put(
          call.functionName(),
          "declare " + call.type().toLlvm() + " " + name + "(" + types + ")\n");
    }
    return node;
  }

  private Set<String> stub(GlobalValue function) {
    return stubs.computeIfAbsent(function, key -> new LinkedHashSet<>());
  }

  private void checkDefinition(GlobalValue global, Constant value) {
    String name = ConstantPrinter.printValue(global);
    String obstacle = LlvmConstants.obstacle(value, module.layout());
    checkArgument(obstacle == null, "%s: LLVM 22 does not allow %s in a constant", name, obstacle);
    checkArgument(LineSize.fits(value), "%s is too deep or too large for an initializer", name);
    survey.apply(value);
    if (!(global instanceof GlobalVariable)) {
      Traversal.forEachNode(value, node -> requireDefined(name, node));
    }
  }

  private void requireDefined(String alias, Constant node) {
    if (node instanceof GlobalValue target) {
      checkArgument(
          target.attributes().has(Trait.DEFINITION),
          "%s stands for %s, which LLVM requires to be defined",
          alias,
          ConstantPrinter.printValue(target));
      if (target instanceof GlobalFunction) {
        stub(target);
      }
    }
  }

  private String text() {
    if (!module.layout().toString().isEmpty()) {
      out.append("target datalayout = " + Names.quote(module.layout().toString()) + "\n");
    }
    module.triple().ifPresent(t -> out.append("target triple = " + Names.quote(t) + "\n"));
    startParagraph();
    for (StructType type : mentioned.build().types()) {
      String body = type.isOpaque() ? "opaque" : type.body().toLlvm();
      out.append(type.toLlvm()).append(" = type ").append(body).append('\n');
    }
    List<GlobalValue> ordered = ordered();
    comdats(ordered);
    GlobalWriter lines = new GlobalWriter(out, module.layout());
    ConstantKind previous = null;
    boolean followsBody = false;
    for (GlobalValue global : ordered) {
      BodyWriter body = bodies.get(global);
      if (global.kind() != previous || body != null || followsBody) {
        startParagraph();
      }
      previous = global.kind();
      followsBody = body != null;
      if (body != null) {
        lines.function(global, body);
      } else if (global.attributes().valueType() instanceof FunctionType signature
          && module.definition(global).isEmpty()) {
        lines.function(global, signature, stubs.get(global));
      } else {
        lines.data(global, module.definition(global).orElse(null));
      }
    }
    if (globals.stream().anyMatch(global -> global.attributes().has(Trait.INTERPOSABLE))) {
      startParagraph();
      out.append("!llvm.module.flags = !{!0}\n");
      out.append("!0 = !{i32 1, !" + Spellings.INTERPOSITION_FLAG + ", i32 1}\n");
    }
    return out.toString().stripTrailing() + (out.isEmpty() ? "" : "\n");
  }

  private void comdats(List<GlobalValue> ordered) {
    Map<String, Comdat> comdats = new LinkedHashMap<>();
    for (GlobalValue global : ordered) {
      Comdat comdat = global.attributes().comdat().orElse(null);
      if (comdat != null
          && (module.definition(global).isPresent()
              || stubs.containsKey(global)
              || bodies.containsKey(global))) {
        Comdat first = comdats.computeIfAbsent(comdat.name(), name -> comdat);
        checkArgument(first.equals(comdat), "the module has both %s and %s", first, comdat);
      }
    }
    startParagraph();
    comdats.values().forEach(comdat -> out.append(comdat).append('\n'));
  }

  private void startParagraph() {
    if (!out.isEmpty() && out.charAt(out.length() - 2) != '\n') {
      out.append('\n');
    }
  }

  /** Functions come last, except that numbers must rise through the text. */
  private List<GlobalValue> ordered() {
    List<GlobalValue> ordered = new ArrayList<>(globals);
    // LLVM knows its intrinsics, and their declarations need attributes that are not kept.
    ordered.removeIf(
        g -> g instanceof GlobalFunction && g.name().startsWith("llvm.") && !addressed.contains(g));
    ordered.sort(Comparator.comparing(GlobalFunction.class::isInstance));
    Iterator<GlobalValue> numbered =
        ordered.stream()
            .filter(global -> Names.isNumber(global.name()))
            .sorted(Comparator.comparing(GlobalValue::name, Spellings.NUMBERS_FIRST))
            .toList()
            .iterator();
    ordered.replaceAll(global -> Names.isNumber(global.name()) ? numbered.next() : global);
    return ordered;
  }
}
