package org.constir.frontend.eval.run;

import static java.util.Objects.requireNonNull;

import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.TypeCache;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.memory.Block;
import org.constir.frontend.eval.memory.Block.Storage;
import org.constir.frontend.eval.memory.Contents;
import org.constir.frontend.eval.memory.Initialization;
import org.constir.frontend.eval.memory.Pointer;
import org.constir.frontend.eval.memory.Value;
import org.constir.frontend.type.CMemberPointer;
import org.constir.frontend.type.CVoid;

/** Checks that what an evaluation leaves behind is a constant. */
final class Results {
  private Results() {}

  static void check(Machine machine) {
    for (Block block : machine.memory.statics) {
      Contents contents = block.contents();
      for (Value link : contents.links()) {
        if (link instanceof Pointer pointer) {
          checkStatic(requireNonNull(pointer.block()));
        }
      }
      if (!(block.type() instanceof CVoid)
          && !Initialization.isComplete(contents, 0, block.type(), machine.strict)) {
        throw new Failure(
            Kind.UNINITIALIZED, "part of the resulting '%s' is uninitialized", block.type());
      }
      if (machine.options.types.needsHiddenValues(block.type())
          && Types.isComposite(block.type())) {
        throw TypeCache.hiddenValues(block.type());
      }
      if (contents.dense == null
          && Types.contains(block.type(), CMemberPointer.class::isInstance)) {
        // Null member pointers are not zero bytes, so no run of them is free.
        machine.meter.allocate(contents.size);
      }
    }
    machine.memory.checkNoLeak();
  }

  private static void checkStatic(Block target) {
    if (target.storage != Storage.STATIC
        || (target.declaration() instanceof Variable variable
            && (variable.isLocal()
                || variable.is(Declaration.Trait.THREAD_LOCAL)
                || variable.is(Declaration.Trait.DLL_IMPORT)))) {
      throw new Failure(
          Kind.ESCAPING_POINTER, "the result points to '%s', which has no static address", target);
    }
  }
}
