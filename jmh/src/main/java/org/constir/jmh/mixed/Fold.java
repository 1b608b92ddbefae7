package org.constir.jmh.mixed;

import com.google.common.primitives.Ints;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.constir.folding.Folder;
import org.constir.ir.BinaryOpcode;
import org.constir.ir.CastOpcode;
import org.constir.ir.ComparePredicate;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Flags;
import org.constir.ir.FunctionBody;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.Intrinsic;
import org.constir.ir.IrModule;
import org.constir.ir.OtherOpcode;
import org.constir.text.LlvmReader;
import org.constir.type.Type;

/**
 * One case, as the call of a {@link Folder} that a compiler would make, on folded operands.
 *
 * @param name the family, a dot and a number
 * @param call folds the case anew each time
 * @param answer what the first call gave
 */
public record Fold(String name, Supplier<Constant> call, Constant answer) {
  /** Reads a module whose functions have one instruction each, and folds each once. */
  public static List<Fold> readAll(Path file) throws IOException {
    IrModule module = new LlvmReader().readModule(file);
    Folder folder = Folder.of(module);
    List<Fold> folds = new ArrayList<>();
    for (GlobalValue global : module.globals()) {
      if (global instanceof GlobalFunction function && module.body(function).isPresent()) {
        Supplier<Constant> call = call(folder, module.body(function).orElseThrow());
        folds.add(new Fold(function.name(), call, call.get()));
      }
    }
    return folds;
  }

  /** A load or a freeze that does not fold gives its placeholder. */
  private static Supplier<Constant> call(Folder folder, FunctionBody body) {
    Constant result = body.result();
    if (result instanceof ConstantExpr node) {
      return call(
          folder,
          ConstantExprKeyType.of(node),
          node.operands().stream().map(folder::fold).toArray(Constant[]::new));
    } else if (body.steps().get(0) instanceof FunctionBody.Load load) {
      Type type = result.type();
      Constant pointer = folder.fold(load.pointer());
      return () -> folder.load(type, pointer).orElse(result);
    }
    Constant value = folder.fold(((FunctionBody.Freeze) body.steps().get(0)).operand());
    return () -> folder.freeze(value).orElse(result);
  }

  static Supplier<Constant> call(Folder folder, ConstantExprKeyType key, Constant[] operands) {
    Type type = key.type();
    Flags flags = key.flags();
    Constant first = operands[0];
    Constant last = operands[operands.length - 1];
    if (key.opcode() instanceof BinaryOpcode opcode) {
      return () -> folder.binary(opcode, flags, first, last);
    } else if (key.opcode() instanceof CastOpcode opcode) {
      return () -> folder.cast(opcode, flags, first, type);
    } else if (key.opcode() instanceof ComparePredicate predicate) {
      return () -> folder.compare(predicate, flags, first, last);
    } else if (key.opcode() instanceof Intrinsic intrinsic) {
      return () -> folder.call(intrinsic, type, operands);
    }
    int[] indices = Ints.toArray(key.indices());
    return switch ((OtherOpcode) key.opcode()) {
      case FNEG -> () -> folder.fneg(first);
      case SELECT -> () -> folder.select(first, operands[1], last);
      case EXTRACT_ELEMENT -> () -> folder.extractElement(first, last);
      case INSERT_ELEMENT -> () -> folder.insertElement(first, operands[1], last);
      case SHUFFLE_VECTOR -> () -> folder.shuffleVector(first, last, indices);
      case EXTRACT_VALUE -> () -> folder.extractValue(first, indices);
      case INSERT_VALUE -> () -> folder.insertValue(first, last, indices);
      case GET_ELEMENT_PTR -> {
        Type source = key.sourceElementType();
        Constant[] path = Arrays.copyOfRange(operands, 1, operands.length);
        yield () -> folder.getElementPtr(source, flags, first, path);
      }
    };
  }
}
