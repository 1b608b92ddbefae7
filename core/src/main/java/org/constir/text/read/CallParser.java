package org.constir.text.read;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.constir.ir.Constant;
import org.constir.ir.Flags;
import org.constir.ir.GlobalValue;
import org.constir.text.syntax.Spellings;
import org.constir.type.FunctionType;
import org.constir.type.PointerType;
import org.constir.type.Type;

/** Reads what {@code call}, {@code invoke} and {@code callbr} have in common. */
final class CallParser {
  private static final Set<String> ASM_OPTIONS =
      Set.of("sideeffect", "alignstack", "inteldialect", "unwind");

  private final Parsers parsers;
  private final Tokens in;
  private final OperandParser operands;

  CallParser(Parsers parsers, OperandParser operands) {
    this.parsers = parsers;
    this.in = parsers.in;
    this.operands = operands;
  }

  /** Reads from after the opcode to the end of the operand bundles. */
  Instruction read() {
    Flags flags = Operation.readFastMath(in);
    String convention = parsers.attributes.readConvention();
    parsers.attributes.read();
    CallPromises site = new CallPromises(parsers.attributes.promises(), new ArrayList<>());
    int space = parsers.types.readAddressSpace(parsers.scope.programAddressSpace());
    Type written = parsers.types.read();
    Type result = written instanceof FunctionType signature ? signature.resultType() : written;
    int start = in.offset();
    String callee = readCallee(PointerType.of(space));
    List<Constant> arguments = new ArrayList<>();
    List<String> metadata = new ArrayList<>();
    parsers.types.readParameters(
        () -> {
          Constant argument = operands.readArgument(metadata::add);
          if (argument != null) {
            arguments.add(argument);
            site.arguments().add(parsers.attributes.promises());
          }
        });
    int attributes = parsers.attributes.read();
    boolean hasBundles = in.at(Token.LEFT_BRACKET);
    if (hasBundles) {
      in.list(Token.LEFT_BRACKET, () -> readBundle(callee), Token.RIGHT_BRACKET);
    }
    CallPromises promises = withThoseOfCallee(site, callee, written, arguments);
    parsers.facts.call(callee, arguments, promises);
    if (callee.equals(Spellings.PTR_AUTH)) {
      return new Instruction.Known(
          in.checked(start, () -> ConstantParser.ptrAuth(parsers.scope.context, arguments)));
    }
    CallSite call =
        new CallSite(
            callee, convention, flags, result, arguments, metadata, attributes, hasBundles);
    Instruction known =
        in.checked(start, () -> call.ofIntrinsic(parsers.scope.context)).orElse(null);
    if (known != null) {
      return known;
    }
    Constant returned = promises.returned(arguments, result);
    known =
        returned != null ? null : in.checked(start, () -> call.ofFunction(parsers)).orElse(null);
    if (known != null) {
      return known;
    }
    parsers.facts.promiseValue(Promise.ofFlags(flags));
    return returned != null
        ? new Instruction.Forwarded(returned)
        : new Instruction.Unknown(
            result, !callee.startsWith("llvm.dbg.") && !callee.equals(FactCollector.ASSUME));
  }

  private CallPromises withThoseOfCallee(
      CallPromises site, String callee, Type written, List<Constant> arguments) {
    CallPromises declared =
        callee.isEmpty() || !parsers.facts.isWanted() ? null : parsers.scope.callees.get(callee);
    GlobalValue function = declared == null ? null : parsers.scope.findGlobal(callee);
    return declared != null
            && function != null
            && CallPromises.fits(function.attributes().valueType(), written, arguments)
        ? site.and(declared)
        : site;
  }

  /** Returns the callee's name if it is a global, and otherwise the empty string. */
  private String readCallee(PointerType type) {
    int start = in.offset();
    if (in.at(Token.GLOBAL)) {
      String name = in.readName(Token.GLOBAL);
      if (!needsNoDeclaration(name) && parsers.scope.findGlobal(name) == null) {
        throw in.errorAboutName(start, "is not defined");
      }
      return name;
    } else if (in.accept("asm")) {
      while (in.acceptAny(ASM_OPTIONS)) {}
      in.expect(Token.STRING);
      in.expect(Token.COMMA);
      in.expect(Token.STRING);
    } else {
      operands.read(type);
    }
    return "";
  }

  static boolean needsNoDeclaration(String callee) {
    return callee.startsWith("llvm.") || callee.equals(Spellings.PTR_AUTH);
  }

  private void readBundle(String callee) {
    String tag = in.readString();
    List<Constant> values = new ArrayList<>();
    in.list(
        Token.LEFT_PAREN,
        () -> Optional.ofNullable(operands.readArgument()).ifPresent(values::add),
        Token.RIGHT_PAREN);
    if (callee.equals(FactCollector.ASSUME)) {
      parsers.facts.assume(tag, values);
    }
  }
}
