package org.constir.folding;

import java.util.List;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.constir.text.LlvmReader;

/** Globals of every sort, on layouts that differ in byte order, pointer width and index width. */
final class World {
  static final List<String> LAYOUTS =
      List.of(
          "e-i64:64-i128:128-f80:128",
          "e-p:32:32-f64:32:64-f80:32",
          "E-i64:64-p1:16:16",
          "E-p:32:32-p1:64:64-i64:64",
          "e-p:64:64:64:32-p1:32:32-i64:64");

  private static final String GLOBALS =
      """
      @grid = global [4 x { i8, i32, [3 x i16] }] zeroinitializer, align 32
      @cell = internal global { i64, i8 } zeroinitializer
      @outside = external global [6 x i32]
      @optional = extern_weak global [2 x i64]
      @merged = linkonce_odr unnamed_addr global i32 0
      @empty = global [0 x i8] zeroinitializer
      @near = addrspace(1) global [40 x i8] zeroinitializer, align 4
      @second = alias i8, ptr getelementptr (i8, ptr @grid, i32 16)
      @text = constant [9 x i8] c"folded\\00\\FF\\00"
      @mixed = constant { i16, ptr, [2 x float], <2 x i16>, i8 } { i16 -2, ptr @cell, [2 x float] [float 1.5, float undef], <2 x i16> <i16 7, i16 8>, i8 9 }
      @nothing = constant [3 x i32] zeroinitializer
      """;

  private World() {}

  static String text(String layout) {
    return "target datalayout = \"" + layout + "\"\n" + GLOBALS;
  }

  static IrModule module(String layout) {
    return new LlvmReader().readModule(text(layout));
  }

  static IrModule forSeed(long seed) {
    return module(LAYOUTS.get(Math.floorMod(seed, LAYOUTS.size())));
  }

  static GlobalValue global(IrModule module, String name) {
    return module.context().global(name).orElseThrow();
  }
}
