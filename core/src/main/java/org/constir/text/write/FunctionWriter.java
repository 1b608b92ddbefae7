package org.constir.text.write;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.constir.internal.Names;
import org.constir.ir.Constant;
import org.constir.ir.Placeholder;
import org.constir.text.syntax.Spellings;

/** Writes a constant as a function of one block, with a line for each operation. */
public final class FunctionWriter {
  private FunctionWriter() {}

  public static String write(String name, Constant root) {
    List<Placeholder> parameters = Spellings.placeholdersIn(root);
    BlockWriter block = new BlockWriter(parameters, List.of(root), /* exact= */ true);
    String list = parameters.stream().map(block::emit).collect(joining(", ", "(", ") "));
    return "define "
        + root.type().toLlvm()
        + " "
        + Names.spell('@', name)
        + list
        + block.finish(root)
        + "\n";
  }
}
