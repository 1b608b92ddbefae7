package org.constir.jmh;

import java.util.SplittableRandom;
import org.constir.layout.DataLayout;

/** A module like a compiler's tables: structs that point into each other, and GEPs into them. */
public final class SampleModule {
  private SampleModule() {}

  /** Returns the text of such a module, about 150 bytes for each global. */
  public static String text(int globals) {
    SplittableRandom random = new SplittableRandom(1);
    StringBuilder text = new StringBuilder();
    text.append("target datalayout = \"" + DataLayout.X86_64_LINUX + "\"\n");
    text.append("%entry = type { i32, i64, double, ptr, [4 x i16] }\n");
    for (int i = 0; i < globals / 2; i++) {
      text.append(
          String.format(
              "@entry%s = global %%entry { i32 %s, i64 %s, double %s.5, ptr %s,"
                  + " [4 x i16] [i16 1, i16 2, i16 3, i16 %s] }\n",
              i,
              i,
              random.nextLong(),
              random.nextInt(1000),
              field(random, globals / 2),
              random.nextInt(1000)));
      text.append(String.format("@field%s = global ptr %s\n", i, field(random, globals / 2)));
    }
    return text.toString();
  }

  private static String field(SplittableRandom random, int entries) {
    return String.format(
        "getelementptr inbounds (%%entry, ptr @entry%s, i64 0, i32 %s)",
        random.nextInt(entries), 1 + random.nextInt(4));
  }
}
