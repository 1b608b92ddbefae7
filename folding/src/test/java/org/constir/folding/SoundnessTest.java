package org.constir.folding;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import org.constir.folding.address.Globals;
import org.constir.folding.value.Literals;
import org.constir.ir.Constant;
import org.constir.ir.ConstantInt;
import org.constir.ir.GlobalValue;
import org.constir.ir.GlobalVariable;
import org.constir.ir.IrModule;
import org.constir.ir.Linkage;
import org.constir.ir.Placeholder;
import org.constir.ir.PoisonValue;
import org.constir.ir.Traversal;
import org.constir.number.ApInt;
import org.constir.type.IntegerType;

/** Laws of the folder that need no LLVM to check. Each seed tries a batch of expressions. */
@PropertyDefaults(tries = 100, shrinking = ShrinkingMode.OFF)
class SoundnessTest {
  private static final int BATCH = 100;

  @Property(seed = "1")
  void foldingIsIdempotent(@ForAll long seed, @ForAll boolean strict) {
    IrModule module = World.forSeed(seed);
    Folder folder = strict ? Folder.of(module).strict() : Folder.of(module);
    RandomExpressions random = new RandomExpressions(module, module.context(), seed);
    random.placeholders = 0.1;
    for (int i = 0; i < BATCH; i++) {
      Constant raw = random.expression(3);
      Constant folded = folder.fold(raw);
      assertThat(folded.type()).isSameAs(raw.type());
      assertThat(folder.fold(folded)).as("%s", raw).isSameAs(folded);
    }
  }

  @Property(seed = "2")
  void foldingARawTreeEqualsBuildingItThroughTheFolder(@ForAll long seed) {
    IrModule module = World.forSeed(seed);
    Folder folder = Folder.of(module);
    RandomExpressions raw = new RandomExpressions(module, module.context(), seed);
    RandomExpressions built = new RandomExpressions(module, folder, seed);
    raw.placeholders = built.placeholders = 0.1;
    for (int i = 0; i < BATCH; i++) {
      Constant tree = raw.expression(3);
      assertThat(folder.fold(tree)).as("%s", tree).isSameAs(built.expression(3));
    }
  }

  /** An explaining folder makes a key for each operation, and a whole pass for each constant. */
  @Property(seed = "3")
  void explainingChangesNoAnswer(@ForAll long seed) {
    IrModule module = World.forSeed(seed);
    RandomExpressions fast = new RandomExpressions(module, Folder.of(module), seed);
    Folder explaining = Folder.of(module).explaining(step -> {});
    RandomExpressions general = new RandomExpressions(module, explaining, seed);
    RandomExpressions raw = integersAndPointers(module, seed);
    fast.addresses = general.addresses = 0;
    for (int i = 0; i < BATCH; i++) {
      assertThat(fast.expression(2)).isSameAs(general.expression(2));
      Constant lone = raw.expression(1);
      assertThat(Folder.of(module).fold(lone)).as("%s", lone).isSameAs(explaining.fold(lone));
    }
  }

  @Property(seed = "4", tries = 400)
  void aFoldedExpressionHasTheOriginalsValueWhereverGlobalsArePlaced(
      @ForAll long seed, @ForAll boolean strict) {
    IrModule module = World.forSeed(seed);
    Folder folder = strict ? Folder.of(module).strict() : Folder.of(module);
    RandomExpressions random = integersAndPointers(module, seed);
    random.placeholders = 0.1;
    Machine machine = new Machine(module);
    place(module, random.random).forEach((global, at) -> machine.values.put(global, unsigned(at)));
    for (int i = 0; i < BATCH; i++) {
      Constant raw = random.expression(3);
      for (Placeholder unknown : placeholders(raw)) {
        int width = (int) module.layout().sizeInBits(unknown.type());
        machine.values.put(unknown, random.bits(width).toUnsignedBigInteger());
      }
      BigInteger expected = machine.run(raw);
      if (expected != null) {
        Constant folded = folder.fold(raw);
        assertThat(machine.run(folded))
            .as("%s => %s on %s", raw, folded, module.layout())
            .isEqualTo(expected);
        KnownBits known = folder.knownBits(raw);
        ApInt bits = ApInt.of(known.width(), expected);
        assertThat(bits.and(known.zeros()).or(bits.not().and(known.ones())).isZero())
            .as("%s of %s", known, raw)
            .isTrue();
      } else {
        assertThat(folder.mayBeUndefOrPoison(raw)).as("%s", raw).isTrue();
      }
    }
  }

  @Property(seed = "5")
  void bindingAddressesGivesTheLiteralThatTheMachineComputes(@ForAll long seed) {
    IrModule module = World.forSeed(seed);
    RandomExpressions random = integersAndPointers(module, seed);
    Map<GlobalValue, Long> addresses = place(module, random.random);
    Machine machine = new Machine(module);
    addresses.forEach((global, at) -> machine.values.put(global, unsigned(at)));
    for (int i = 0; i < BATCH; i++) {
      Constant raw = random.value(random.integerType(), 3);
      Constant bound = Folder.of(module).bindAddresses(raw, addresses);
      assertThat(bound).as("%s", raw).isInstanceOfAny(ConstantInt.class, PoisonValue.class);
      if (machine.run(raw) != null) {
        assertThat(machine.run(bound)).as("%s", raw).isEqualTo(machine.run(raw));
      }
    }
  }

  @Property(seed = "6")
  void strictModeGivesPoisonExactlyWhereTheMachineDoes(@ForAll long seed) {
    IrModule module = World.forSeed(seed);
    RandomExpressions random = integersAndPointers(module, seed);
    random.addresses = 0;
    Machine machine = new Machine(module);
    for (int i = 0; i < BATCH; i++) {
      Constant raw = random.value(IntegerType.of(2 + random.random.nextInt(70)), 1);
      assertThat(machine.run(Folder.of(module).strict().fold(raw)))
          .as("%s", raw)
          .isEqualTo(machine.run(raw));
    }
  }

  @Property(seed = "7", tries = 150)
  void foldingThenSubstitutingRefinesSubstitutingThenFolding(@ForAll long seed) {
    IrModule module = World.forSeed(seed);
    Folder folder = Folder.of(module).strict();
    RandomExpressions random = new RandomExpressions(module, module.context(), seed);
    random.placeholders = 0.3;
    random.undefined = 0;
    Map<GlobalValue, Long> addresses = place(module, random.random);
    for (int i = 0; i < BATCH; i++) {
      Constant raw = random.expression(2);
      Map<Constant, Constant> values = new HashMap<>();
      placeholders(raw).forEach(unknown -> values.put(unknown, random.leaf(unknown.type())));
      Constant early = folder.bindAddresses(folder.substitute(folder.fold(raw), values), addresses);
      Constant substituted = replaceWithoutFolding(raw, values);
      Constant late = folder.bindAddresses(substituted, addresses);
      if (!mayHidePoison(folder, substituted, addresses) && !Literals.isSymbolic(late)) {
        assertThat(early).as("%s with %s", raw, values).isSameAs(late);
      }
    }
  }

  /**
   * LLVM's rules may turn an undef or a poison into any value, which is then no yardstick. So may
   * binding, for a GEP that leaves its object, and so may inserting zero past the end of zeros.
   */
  private static boolean mayHidePoison(
      Folder folder, Constant root, Map<GlobalValue, Long> addresses) {
    List<Constant> parts = new ArrayList<>();
    Traversal.forEachNode(root, parts::add);
    return parts.stream()
        .anyMatch(
            part ->
                folder.mayBeUndefOrPoison(folder.bindAddresses(part, addresses))
                    || switch (part.kind()) {
                      case GET_ELEMENT_PTR -> folder.mayBeUndefOrPoison(folder.fold(part));
                      case INSERT_ELEMENT -> folder.mayBeUndefOrPoison(part);
                      default -> false;
                    });
  }

  private static Constant replaceWithoutFolding(Constant root, Map<Constant, Constant> values) {
    return Traversal.<Constant>withShortcut(values::get, root.context()::withOperands).apply(root);
  }

  private static RandomExpressions integersAndPointers(IrModule module, long seed) {
    RandomExpressions random = new RandomExpressions(module, module.context(), seed);
    random.integersOnly = true;
    random.undefined = 0;
    return random;
  }

  private static List<Placeholder> placeholders(Constant root) {
    List<Placeholder> found = new ArrayList<>();
    Traversal.forEachNode(root, node -> node.tryAs(Placeholder.class).ifPresent(found::add));
    return found;
  }

  /** Packs the variables tightly in any order, at the bottom, middle or top of memory. */
  private static Map<GlobalValue, Long> place(IrModule module, Random random) {
    List<GlobalValue> variables = new ArrayList<>(module.globals());
    variables.removeIf(global -> !(global instanceof GlobalVariable));
    Collections.shuffle(variables, random);
    int region = random.nextInt(3);
    Map<GlobalValue, Long> addresses = new HashMap<>();
    long next = 1;
    for (GlobalValue variable : variables) {
      int width = module.layout().indexWidth(variable.type());
      long start =
          region == 0 ? 0 : region == 1 ? (1L << (width - 1)) - 128 : (-1L >>> -width) - 511;
      long size = module.layout().allocSize(variable.attributes().valueType());
      long alignment = Globals.alignment(module.layout(), variable);
      next = (next + alignment - 1) & -alignment;
      boolean absent =
          variable.attributes().linkage() == Linkage.EXTERN_WEAK && random.nextBoolean();
      addresses.put(variable, absent ? 0 : start + next);
      next += size;
    }
    return addresses;
  }

  private static BigInteger unsigned(long bits) {
    return new BigInteger(Long.toUnsignedString(bits));
  }
}
