package org.constir.jmh.cases;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.constir.type.IntegerType.I1;

import com.google.common.collect.Iterators;
import com.google.common.io.Resources;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.constir.ir.Context;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalValue;
import org.constir.ir.GlobalVariable;
import org.constir.ir.IrModule;
import org.constir.text.LlvmReader;

/** Draws the cases of every family, each as a function of one instruction. */
public final class Generator {
  private final String globals;
  private final ArithmeticCases scalars;
  private final VectorCases vectors;
  private final AddressCases addresses;
  private final LoadCases loads;
  private final IntrinsicCases intrinsics;

  /** The same seed gives the same cases. */
  public Generator(long seed) throws IOException {
    globals = Resources.toString(Resources.getResource(Generator.class, "globals.ll"), UTF_8);
    IrModule module = new LlvmReader().readModule(globals);
    List<GlobalValue> variables =
        module.globals().stream().filter(GlobalVariable.class::isInstance).toList();
    List<GlobalValue> constants =
        variables.stream().filter(variable -> variable.attributes().has(Trait.CONSTANT)).toList();

    Dice dice = new Dice(seed);
    Context context = module.context();
    Literals literals = new Literals(dice, context);
    scalars = new ArithmeticCases(dice, context, literals, I1, dice::integerType);
    vectors = new VectorCases(dice, context, literals);
    addresses =
        new AddressCases(dice, context, literals, new Pointers(dice, context, literals, variables));
    loads = new LoadCases(dice, module, constants);
    intrinsics = new IntrinsicCases(dice, context, literals);
  }

  /**
   * Returns the text of new functions by their names, such as {@code int.7}. Families take turns.
   */
  public Map<String, String> draw(int count) {
    Map<String, String> functions = new LinkedHashMap<>();
    Iterator<Family> turns = Iterators.cycle(Family.values());
    for (int i = 0; i < count; i++) {
      Family family = turns.next();
      String name = family + "." + i;
      functions.put(name, next(family).toFunction(name));
    }
    return functions;
  }

  /** Returns the text of a module that holds these functions and the globals that they mention. */
  public String module(Iterable<String> functions) {
    return globals + String.join("", functions);
  }

  private Case next(Family family) {
    return switch (family) {
      case INT -> scalars.onIntegers();
      case FLOAT -> scalars.onFloats();
      case VECTOR -> vectors.next();
      case ADDRESS -> addresses.known();
      case LOAD -> loads.next();
      case INTRINSIC -> intrinsics.next();
      case UNKNOWN -> addresses.unknown();
    };
  }
}
