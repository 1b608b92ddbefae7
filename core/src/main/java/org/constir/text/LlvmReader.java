package org.constir.text;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.constir.ir.Constant;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.Context;
import org.constir.ir.FunctionBody;
import org.constir.ir.IrModule;
import org.constir.layout.DataLayout;
import org.constir.text.read.Reading;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads LLVM's text: whole modules, and single types, constants and instructions. It makes exactly
 * the nodes that are written, and never folds.
 *
 * <p>It takes what LLVM 22 takes, and also typed pointers and the constant expressions that earlier
 * versions had. Every method throws {@link SourceException} for bad text. A reader is immutable,
 * and as thread-safe as its consumer of warnings. Reading takes time linear in the text. The
 * initializers of a module with thousands of globals are read in the common fork-join pool.
 */
public final class LlvmReader {
  private static final String NAMELESS = "<string>";

  private final @Nullable DataLayout layout;
  private final Consumer<Diagnostic> warnings;

  /** Makes a reader that uses each module's own layout, and drops warnings. */
  public LlvmReader() {
    this(null, warning -> {});
  }

  private LlvmReader(@Nullable DataLayout layout, Consumer<Diagnostic> warnings) {
    this.layout = layout;
    this.warnings = warnings;
  }

  /**
   * Returns a reader that uses this layout whatever a module says. Without one, a module that names
   * no layout gets {@link DataLayout#DEFAULT}, and text that is read into a bare context gets
   * {@link DataLayout#X86_64_LINUX}.
   */
  public LlvmReader withLayout(DataLayout override) {
    return new LlvmReader(override, warnings);
  }

  /** Returns a reader that passes its warnings to a consumer, as it meets them. */
  public LlvmReader withWarnings(Consumer<Diagnostic> consumer) {
    return new LlvmReader(layout, consumer);
  }

  /** Reads a module from a file, into a new context. */
  public IrModule readModule(Path file) throws IOException {
    return readModule(SourceText.read(file));
  }

  /** Reads a module into a new context. */
  public IrModule readModule(String text) {
    return readModule(SourceText.of(NAMELESS, text));
  }

  /**
   * Reads a module into a new context. Unnamed globals, types and blocks get the numbers that LLVM
   * would print them with.
   */
  public IrModule readModule(SourceText text) {
    return reading(text).module(layout);
  }

  /** Reads a type that mentions no named struct. */
  public Type readType(String text) {
    return readType(emptyModule(new Context()), text);
  }

  /** Reads a type that may mention a module's named structs. */
  public Type readType(IrModule scope, String text) {
    return reading(SourceText.of(NAMELESS, text)).type(scope);
  }

  /**
   * Reads a type and a value, such as {@code i32 5}: anything that {@link ConstantPrinter} prints.
   * It may mention the context's globals, and each {@code %name} is a placeholder.
   */
  public Constant readConstant(Context context, String text) {
    return readConstant(emptyModule(context), text);
  }

  /** Like {@link #readConstant(Context, String)}, with a module's globals and named structs. */
  public Constant readConstant(IrModule scope, String text) {
    return reading(SourceText.of(NAMELESS, text)).constant(scope);
  }

  /**
   * Reads an instruction, such as {@code add i32 2, 3} or {@code load i8, ptr @g}, or else a typed
   * constant. It may mention the context's globals, and each {@code %name} is a parameter.
   */
  public FunctionBody readExpression(Context context, String text) {
    return readExpression(emptyModule(context), text);
  }

  /** Like {@link #readExpression(Context, String)}, with a module's globals and named structs. */
  public FunctionBody readExpression(IrModule scope, String text) {
    return readExpression(scope, SourceText.of(NAMELESS, text));
  }

  /** Like {@link #readExpression(IrModule, String)}, for a text that has a name. */
  public FunctionBody readExpression(IrModule scope, SourceText text) {
    return reading(text).expression(scope);
  }

  /**
   * Reads the last function of a module into a context, as the inverse of {@link
   * LlvmWriter#toFunctionModule}. The function must be one block that returns a value. Any other
   * global that the text declares is the context's global of that name, if it has one.
   */
  public FunctionBody readFunction(Context context, String text) {
    return reading(SourceText.of(NAMELESS, text)).lastFunction(context, layout);
  }

  private IrModule emptyModule(Context context) {
    return IrModule.builder(context, layout != null ? layout : DataLayout.X86_64_LINUX).build();
  }

  private Reading reading(SourceText text) {
    if (SourceText.startsWith(text.bytes, 'B', 'C', 0xC0, 0xDE)
        || SourceText.startsWith(text.bytes, 0xDE, 0xC0, 0x17, 0x0B)) {
      throw text.error(0, "this is LLVM bitcode; turn it into text with llvm-dis");
    }
    return new Reading(text, text.bytes, warnings);
  }
}
