package org.constir.frontend.c.scope;

import com.google.common.base.Ascii;
import java.util.function.BiConsumer;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CInteger;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Target;

/** The types of NEON and SVE that compilers predeclare on AArch64, and glibc's math.h uses. */
record ArmVectors(Target target, BiConsumer<String, CType> names) {
  void declare() {
    for (int width = Byte.SIZE; width <= Long.SIZE; width *= 2) {
      CInteger signed = target.integerOfWidth(width, true).orElseThrow();
      vectors("Int" + width, signed);
      vectors("Uint" + width, signed.toUnsigned());
      if (width != Integer.SIZE) {
        neon("Poly" + width, signed.toUnsigned());
      }
    }
    vectors("Float16", target.floating(CFloat.Kind.FP16));
    vectors("Float32", target.floatType());
    vectors("Float64", target.doubleType());
    if (target.supports(CFloat.Kind.BFLOAT16)) {
      vectors("Bfloat16", target.floating(CFloat.Kind.BFLOAT16));
    }
    // It is a byte on which there is no arithmetic.
    CType mfp8 = target.integer(CInteger.Kind.UNSIGNED_CHAR);
    names.accept("__mfp8", mfp8);
    vectors("Mfloat8", mfp8);
    scalable("Bool");
    sizeless("__SVCount_t");
  }

  private void vectors(String stem, CType lane) {
    neon(stem, lane);
    scalable(stem);
  }

  private void neon(String stem, CType lane) {
    for (int bytes : new int[] {8, 16}) {
      int lanes = (int) (bytes / lane.size());
      if (lanes > 1) {
        names.accept("__" + stem + "x" + lanes + "_t", lane.vector(lanes));
      }
    }
  }

  private void scalable(String stem) {
    sizeless("__SV" + stem + "_t");
    for (int vectors = 2; vectors <= 4; vectors++) {
      sizeless("__clang_sv" + Ascii.toLowerCase(stem) + "x" + vectors + "_t");
    }
  }

  /** A scalable vector has no size, so a struct that is never defined stands for it. */
  private void sizeless(String name) {
    CRecord type = target.declareStruct("");
    type.nameByTypedef(name);
    names.accept(name, type);
  }
}
