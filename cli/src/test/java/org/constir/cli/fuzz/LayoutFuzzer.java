package org.constir.cli.fuzz;

import static com.google.common.base.Verify.verify;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import org.constir.folding.Folder;
import org.constir.folding.MemoryImage;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.GlobalAttributes;
import org.constir.layout.DataLayout;
import org.constir.text.LlvmReader;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.Type;

/** Any string is refused by name, or is a layout under which types have sound measures. */
public final class LayoutFuzzer {
  private static final List<Type> TYPES =
      new LlvmReader()
          .readType("{ i1, i65, x86_fp80, ptr, <3 x ptr addrspace(1)>, [3 x { i8, <{ half }> }] }")
          .parts();

  private LayoutFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    DataLayout layout;
    try {
      layout = DataLayout.parse(new String(input, ISO_8859_1));
    } catch (IllegalArgumentException refused) {
      verify(refused.getMessage().startsWith("bad data layout at "), "%s", refused);
      return;
    }
    for (Type type : TYPES) {
      long alignment = layout.abiAlignment(type);
      verify(Long.bitCount(alignment) == 1 && layout.preferredAlignment(type) >= alignment);
      verify(layout.allocSize(type) % alignment == 0);
      verify(layout.allocSize(type) >= layout.storeSize(type));
      checkDistance(layout, type);
    }
  }

  /** The second element of an array is one allocation past the first. */
  private static void checkDistance(DataLayout layout, Type type) {
    Context context = new Context();
    Folder folder = Folder.of(context, layout);
    IntegerType index = layout.indexType(PointerType.PTR);
    Constant first = context.variable("g", GlobalAttributes.definition(type));
    Constant second = folder.getElementPtr(type, first, context.integer(IntegerType.I8, 1));
    Constant distance = folder.sub(folder.ptrToInt(second, index), folder.ptrToInt(first, index));
    // On one bit a difference is an xor, which stays as it does in LLVM.
    verify(index.width() == 1 || distance == context.integer(index, layout.allocSize(type)));
    MemoryImage.of(second, layout);
  }
}
