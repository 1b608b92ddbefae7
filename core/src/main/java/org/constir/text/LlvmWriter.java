package org.constir.text;

import java.util.function.Consumer;
import org.constir.ir.Constant;
import org.constir.ir.IrModule;
import org.constir.layout.DataLayout;
import org.constir.text.syntax.LlvmConstants;
import org.constir.text.write.FunctionWriter;
import org.constir.text.write.LineSize;
import org.constir.text.write.ModuleWriter;

/**
 * Writes modules and constants as text that LLVM 22 reads. The text is ASCII. No method recurses
 * over a constant, and all are thread-safe. For one constant on one line, see {@link
 * org.constir.ir.ConstantPrinter}.
 */
public final class LlvmWriter {
  private LlvmWriter() {}

  /**
   * Returns a module's layout, types and globals. Functions become declarations. One that must be
   * defined gets a body that is {@code unreachable}: a local one whose address is taken, or one
   * that an alias, an ifunc or a {@code blockaddress} names.
   *
   * @throws IllegalArgumentException naming the global and the operation, if a definition is not
   *     {@linkplain #isValidInitializer valid} or does not {@linkplain #fitsOneLine fit one line}
   */
  public static String toText(IrModule module) {
    return toText(module, warning -> {});
  }

  /**
   * Like {@link #toText(IrModule)}, with warnings of what the text lacks: the code of functions,
   * and the module's {@linkplain IrModule#omissions omissions}.
   */
  public static String toText(IrModule module, Consumer<String> warnings) {
    return ModuleWriter.write(module, /* withBodies= */ false, warnings);
  }

  /**
   * Like {@link #toText(IrModule, Consumer)}, but defines each function whose {@linkplain
   * IrModule#body body} is all that it does: one without effects, whose result needs only its
   * parameters, plain loads, freezes and static allocas. Its {@linkplain IrModule#facts facts}
   * become attributes, attachments and calls of {@code llvm.assume}, where LLVM has one that says
   * the same. A division is written as the instruction, which may trap where the node is poison.
   */
  public static String toTextWithBodies(IrModule module, Consumer<String> warnings) {
    return ModuleWriter.write(module, /* withBodies= */ true, warnings);
  }

  /**
   * Returns whether LLVM 22 accepts a constant as the initializer of a global. Of the operations,
   * it accepts only add, sub, xor, trunc, the pointer casts, bitcast, getelementptr and the three
   * on vectors. It takes time linear in the number of distinct nodes.
   */
  public static boolean isValidInitializer(Constant constant, DataLayout layout) {
    return LlvmConstants.obstacle(constant, layout) == null;
  }

  /**
   * Returns whether one line is a reasonable way to write a constant. It is not if that would nest
   * more than 5,000 deep, or spell more than 2<sup>16</sup> nodes within one operation, or
   * 2<sup>26</sup> in all. It takes time linear in the number of distinct nodes.
   */
  public static boolean fitsOneLine(Constant constant) {
    return LineSize.fits(constant);
  }

  /**
   * Returns the definition of a function that returns a constant, with one instruction for each
   * distinct operation and a parameter for each placeholder.
   *
   * @param name the function's name, without its {@code @}
   * @throws IllegalArgumentException if two of the placeholders have the same name
   */
  public static String toFunction(String name, Constant constant) {
    return FunctionWriter.write(name, constant);
  }

  /**
   * Returns {@link #toFunction} after declarations of the types and globals that the constant
   * mentions. LLVM 22 accepts that, whatever the constant's operations, and {@link
   * LlvmReader#readFunction} gives back the same node.
   *
   * @throws IllegalArgumentException if the name is a number or that of a mentioned global, or if
   *     two of the placeholders have the same name
   */
  public static String toFunctionModule(String name, Constant constant, DataLayout layout) {
    return ModuleWriter.writeFunction(name, constant, layout);
  }
}
