package org.constir.frontend.eval.run;

import java.nio.ByteBuffer;
import java.util.BitSet;
import org.constir.folding.MemoryImage;
import org.constir.folding.Relocation;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Cost;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.memory.Contents;
import org.constir.frontend.eval.memory.Memory;
import org.constir.frontend.eval.memory.Page;
import org.constir.frontend.eval.memory.Pointer;
import org.constir.frontend.eval.memory.Scalars;
import org.constir.frontend.type.CType;
import org.constir.ir.Constant;
import org.constir.ir.ConstantStruct;
import org.constir.ir.GlobalValue;
import org.constir.layout.DataLayout;
import org.constir.type.StructType;

/** Writes a host compiler's constant into the evaluator's memory. */
final class HostConstants {
  private static final int WINDOW = 1 << 16;

  private HostConstants() {}

  static void write(Machine m, Expr.Precomputed e, Pointer place) {
    Contents contents = Memory.forInitializing(place);
    contents.reset(place.offset(), e.type().size(), e.type(), true);
    write(m, e.value(), contents, place.offset());
  }

  private static void write(Machine m, Constant value, Contents contents, long offset) {
    DataLayout layout = m.options.target.layout();
    long size = layout.allocSize(value.type());
    if (value.isZero()) {
      return;
    }
    if (size > WINDOW
        && value instanceof ConstantStruct
        && value.type() instanceof StructType struct) {
      // This is how a sparse array is spelled, and its zeros must stay free.
      for (int i = 0; i < value.operandCount(); i++) {
        write(m, value.operand(i), contents, offset + layout.fieldOffset(struct, i));
      }
      return;
    }
    for (long start = 0; start < size; start += WINDOW) {
      long length = Math.min(WINDOW, size - start);
      m.meter.work(Cost.hostConstant(length));
      MemoryImage image =
          MemoryImage.of(value, layout, start, length).orElseThrow(() -> unsupported(value));
      ByteBuffer bytes = image.bytes();
      BitSet defined = image.definedBytes();
      long at = offset + start;
      for (int i = 0; i < length; i++) {
        if (defined.get(i)) {
          contents.write(at + i, bytes.get(i), Page.KNOWN);
        } else {
          contents.fill(at + i, at + i + 1, (byte) 0, false);
        }
      }
      for (Relocation relocation : image.relocations()) {
        CType type = m.options.addressType;
        if (!(relocation.symbol() instanceof GlobalValue global)
            || relocation.subtracted().isPresent()
            || relocation.size() != type.size()) {
          throw unsupported(value);
        }
        Scalars.write(
            contents,
            at + relocation.offset(),
            type,
            m.statics.block(global).start().plus(relocation.addend()));
      }
    }
  }

  private static Failure unsupported(Constant value) {
    return new Failure(
        Kind.UNSUPPORTED, "%s is not made of numbers and of globals plus offsets", value);
  }
}
