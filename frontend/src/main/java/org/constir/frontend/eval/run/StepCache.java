package org.constir.frontend.eval.run;

import java.util.HashMap;
import java.util.Map;
import org.constir.frontend.ast.Function;
import org.constir.frontend.eval.code.Chunk;
import org.constir.frontend.eval.compile.CodeCache;

/** Keeps each function's decoded steps, for one mode. */
final class StepCache {
  final boolean strict;
  private final boolean fastPaths;
  private final CodeCache code;
  private final Map<Function, StepDecoder> functions = new HashMap<>();

  StepCache(CodeCache code, boolean strict, boolean fastPaths) {
    this.code = code;
    this.strict = strict;
    this.fastPaths = fastPaths;
  }

  StepDecoder decode(Chunk chunk) {
    return new StepDecoder(chunk, strict, fastPaths);
  }

  StepDecoder of(Function function) {
    // Not computeIfAbsent, since building a lazy body may run other functions.
    StepDecoder steps = functions.get(function);
    if (steps == null) {
      steps = decode(code.function(function));
      functions.put(function, steps);
    }
    return steps;
  }
}
