package org.constir.text.read;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.constir.ir.BodyTrait;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.Constraint;
import org.constir.ir.Context;
import org.constir.ir.FloatEnvironment;
import org.constir.ir.FunctionBody;
import org.constir.ir.Placeholder;
import org.constir.number.Rounding;
import org.constir.text.syntax.Spellings;
import org.constir.type.SpecialType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Reads and checks the blocks of one function. It makes nodes only while the function may still
 * turn out to be one block that returns a value; after that, poison stands in for each value.
 */
final class BodyParser {
  private final Parsers parsers;
  private final Tokens in;
  private final Context context;
  private final Locals locals;
  private final List<Placeholder> parameters = new ArrayList<>();
  private final List<FunctionBody.Step> steps = new ArrayList<>();
  private final Set<BodyTrait> traits = EnumSet.noneOf(BodyTrait.class);
  private boolean makesNodes = true;
  private FloatEnvironment environment = FloatEnvironment.DEFAULT;
  private boolean keepsTraits = true;
  private boolean readsRoundingMode;
  private boolean roundingModeMayHaveChanged;

  BodyParser(Parsers parsers) {
    this.parsers = parsers;
    in = parsers.in;
    context = parsers.scope.context;
    locals = new Locals(in, context);
  }

  /** Reads a body that no module will hold, so that none of its nodes may depend on its traits. */
  BodyParser withoutTraits() {
    keepsTraits = false;
    return this;
  }

  /** Reads a lone instruction, whose {@code %names} are its parameters. */
  FunctionBody readInstruction() {
    int start = in.offset();
    Instruction instruction = new InstructionParser(parsers, null).read();
    if (instruction instanceof Instruction.Terminator || instruction.type() == SpecialType.VOID) {
      throw in.error(start, "this instruction has no value");
    }
    List<Constant> inputs =
        instruction instanceof Instruction.Load load
            ? List.of(load.pointer())
            : instruction instanceof Instruction.Freeze freeze
                ? List.of(freeze.operand())
                : instruction instanceof Instruction.Unknown
                    ? List.of()
                    : List.of(value(instruction, ""));
    inputs.forEach(input -> parameters.addAll(Spellings.placeholdersIn(input)));
    String name = Spellings.unusedPrefix("result", Lists.transform(parameters, Placeholder::name));
    Constant result = in.checked(start, () -> value(instruction, name));
    return new FunctionBody(parameters, steps, result);
  }

  void addParameter(String written, Type type, int offset) {
    String name = locals.claim(written, offset);
    Placeholder value = null;
    if (type != SpecialType.LABEL && type != SpecialType.METADATA) {
      value = in.checked(offset, () -> context.placeholder(name, type));
      parameters.add(value);
      parsers.facts.parameter(value, parsers.attributes.promises());
    }
    locals.define(name, type, value, offset);
  }

  /** Reads from brace to brace, and returns the body if it is one block that returns a value. */
  @Nullable FunctionBody readBlocks(Type resultType, FunctionModes modes) {
    if (resultType == SpecialType.VOID) {
      onlyCheck();
    }
    parsers.modes = modes;
    environment = modes.environment();
    traits.addAll(environment.traits());
    if ((modes.bits() & AttributeParser.NULL_IS_VALID) != 0) {
      traits.add(BodyTrait.NULL_POINTER_IS_VALID);
    }
    InstructionParser instructions = new InstructionParser(parsers, locals);
    in.expect(Token.LEFT_BRACE);
    Constant result = readBlock(instructions, resultType);
    onlyCheck();
    while (!in.at(Token.RIGHT_BRACE) && !in.at("uselistorder")) {
      readBlock(instructions, resultType);
      result = null;
    }
    while (in.at("uselistorder")) {
      skipUseListOrder(in);
    }
    in.expect(Token.RIGHT_BRACE);
    locals.checkAllDefined();
    if (result != null && locals.firstEarlyUse() >= 0) {
      throw in.errorAboutName(locals.firstEarlyUse(), "is used before it is defined");
    }
    return result == null ? null : new FunctionBody(parameters, steps, result);
  }

  private void onlyCheck() {
    makesNodes = false;
    parsers.facts.abandon();
  }

  Set<BodyTrait> traits() {
    return traits;
  }

  Map<String, String> labels() {
    return locals.labels();
  }

  /** Passes over a directive, which ends in a comma and a list in braces. */
  static void skipUseListOrder(Tokens in) {
    while (!(in.accept(Token.COMMA) && in.at(Token.LEFT_BRACE))) {
      if (in.token().opens()) {
        in.skipGroup();
      } else if (in.at(Token.END) || in.token().closes()) {
        throw in.expected("a list of indices");
      } else {
        in.advance();
      }
    }
    in.skipGroup();
  }

  /** Returns the value that the block returns, if it does. */
  private @Nullable Constant readBlock(InstructionParser instructions, Type resultType) {
    int start = in.offset();
    locals.defineBlock(in.at(Token.LABEL) ? in.readName(Token.LABEL) : "", start);
    while (true) {
      skipDebugRecords();
      start = in.offset();
      String written = "";
      if (in.at(Token.LOCAL)) {
        written = in.readName(Token.LOCAL);
        in.expect(Token.EQUALS);
      }
      boolean returns = in.at("ret");
      Instruction instruction = instructions.read();
      bind(written, instruction, start);
      if (instruction.hasEffects()) {
        traits.add(BodyTrait.EFFECTS);
        roundingModeMayHaveChanged |=
            readsRoundingMode && !(instruction instanceof Instruction.Pure);
      }
      if (instruction instanceof Instruction.Terminator last) {
        Constant returned = last.returned();
        Type type = returned == null ? SpecialType.VOID : returned.type();
        if (returns && type != resultType) {
          throw in.error(start, "this function returns " + resultType + ", not " + type);
        }
        return returned;
      }
    }
  }

  private void skipDebugRecords() {
    while (in.accept(Token.HASH)) {
      if (!in.word().startsWith("dbg_")) {
        throw in.expected("a debug record");
      }
      in.advance();
      parsers.metadata.skipOperands(Token.LEFT_PAREN);
    }
  }

  private void bind(String written, Instruction instruction, int offset) {
    Type type = instruction.type();
    if (type != SpecialType.VOID) {
      String name = locals.claim(written, offset);
      int earlierSteps = steps.size();
      Constant value =
          in.checked(offset, () -> makesNodes ? value(instruction, name) : context.poison(type));
      boolean isOwn =
          steps.size() > earlierSteps && !(instruction instanceof Instruction.Forwarded);
      parsers.facts.endInstruction(value, isOwn);
      locals.define(name, type, value, offset);
    } else if (!written.isEmpty()) {
      throw in.errorAboutName(offset, "names an instruction that has no value");
    } else {
      parsers.facts.endInstruction(null, false);
    }
  }

  private Constant value(Instruction instruction, String name) {
    if (instruction instanceof Instruction.Known known) {
      return known.value();
    } else if (instruction instanceof Instruction.Pure pure && hasNode(pure.key())) {
      return context.build(pure.key());
    }
    Placeholder result = context.placeholder(name, instruction.type());
    if (instruction instanceof Instruction.Load load) {
      steps.add(new FunctionBody.Load(result, load.pointer()));
      if (load.isAtomic() && !load.hasEffects()) {
        traits.add(BodyTrait.UNORDERED_LOADS);
      }
    } else if (instruction instanceof Instruction.Freeze freeze) {
      steps.add(new FunctionBody.Freeze(result, freeze.operand()));
    } else {
      steps.add(new FunctionBody.Unknown(result));
    }
    return instruction instanceof Instruction.Forwarded call ? call.argument() : result;
  }

  /** All the nodes of a body that round in the current mode must see the same one. */
  private boolean hasNode(ConstantExprKeyType key) {
    Constraint constraint = key.constraint().orElse(null);
    if ((constraint == null && environment.isDefault()) || !FloatEnvironment.affects(key)) {
      return true;
    }
    // A constraint states its own rounding.
    FloatEnvironment relevant =
        constraint == null ? environment : environment.withRounding(Rounding.NEAREST_EVEN);
    boolean dynamic =
        constraint == null
            ? environment.rounding().isEmpty()
            : constraint.rounds() && constraint.rounding().isEmpty();
    readsRoundingMode |= dynamic;
    return (keepsTraits || relevant.isDefault()) && !(dynamic && roundingModeMayHaveChanged);
  }
}
