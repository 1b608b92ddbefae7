package org.constir.frontend.eval;

import static java.util.Objects.requireNonNull;

import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.Block.Storage;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CMemberPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVoid;

/** Checks that what an evaluation leaves behind is a constant. */
final class Results {
  private Results() {}

  static void check(Machine machine) {
    for (Block block : machine.memory.statics()) {
      Contents contents = block.contents();
      for (long at = contents.firstLink(0, contents.size);
          at < contents.size;
          at = contents.firstLink(at + 1, contents.size)) {
        if (requireNonNull(contents.link(at)).value() instanceof Pointer pointer) {
          checkStatic(requireNonNull(pointer.block()));
        }
      }
      if (!(block.type() instanceof CVoid)
          && !isInitialized(contents, 0, block.type(), machine.strict)) {
        throw new Failure(
            Kind.UNINITIALIZED, "part of the resulting '%s' is uninitialized", block.type());
      }
      if (machine.program.needsHiddenValues(block.type()) && Types.isComposite(block.type())) {
        throw Program.hiddenValues(block.type());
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
        || (target.origin instanceof Variable variable
            && (variable.isLocal()
                || variable.is(Declaration.Trait.THREAD_LOCAL)
                || variable.is(Declaration.Trait.DLL_IMPORT)))) {
      throw new Failure(
          Kind.ESCAPING_POINTER, "the result points to '%s', which has no static address", target);
    }
  }

  /** Returns whether every scalar in an object has a value of its type. */
  static boolean isInitialized(Contents contents, long offset, CType declared, boolean strict) {
    CType type = Types.plain(declared);
    if (!type.isComplete()) {
      return true;
    }
    long end = offset + type.size();
    long unknown = contents.firstUnknown(offset, end);
    if (unknown == end) {
      return true;
    } else if (type instanceof CArray array) {
      long stride = array.elementType().size();
      while (unknown < end) {
        long element = unknown - (unknown - offset) % stride;
        if (!isInitialized(contents, element, array.elementType(), strict)) {
          return false;
        }
        unknown = contents.firstUnknown(element + stride, end);
      }
      return true;
    } else if (!(type instanceof CRecord record)) {
      return Scalars.read(contents, offset, type) != null;
    } else if (record.isUnion()) {
      // In C a union is its bytes, whichever member they were stored through.
      return contents
              .activeMember(offset, record)
              .map(member -> isInitialized(contents, offset, member, strict))
              .orElse(strict || record.fields().isEmpty())
          || (!strict && (contents.knownBits(offset) != 0 || contents.link(offset) != null));
    } else {
      return record.bases().stream()
              .allMatch(
                  base -> isInitialized(contents, offset + base.offset(), base.type(), strict))
          && record.fields().stream()
              .allMatch(
                  field ->
                      field.isUnnamedBitField() || isInitialized(contents, offset, field, strict));
    }
  }

  static boolean isInitialized(Contents contents, long record, CField field, boolean strict) {
    return field.isBitField()
        ? Scalars.readBits(contents, record, field) != null
        : isInitialized(contents, record + field.offset(), field.type(), strict);
  }
}
