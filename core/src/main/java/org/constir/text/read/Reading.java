package org.constir.text.read;

import java.util.List;
import java.util.function.Consumer;
import org.constir.ir.Constant;
import org.constir.ir.Context;
import org.constir.ir.FunctionBody;
import org.constir.ir.IrModule;
import org.constir.layout.DataLayout;
import org.constir.text.Diagnostic;
import org.constir.text.SourceText;
import org.constir.text.syntax.Spellings;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** One reading of one text, as a module or as a fragment that may use a module's names. */
public final class Reading {
  private final Tokens in;

  /** The bytes are those of the text, and are not changed. */
  public Reading(SourceText text, byte[] bytes, Consumer<Diagnostic> warnings) {
    in = new Tokens(text, bytes, warnings);
  }

  /** A given layout overrides the module's. */
  public IrModule module(@Nullable DataLayout layout) {
    return ModuleParser.readModule(in, layout);
  }

  public FunctionBody lastFunction(Context context, @Nullable DataLayout layout) {
    return ModuleParser.readFunction(in, context, layout);
  }

  public Type type(IrModule scope) {
    return whole(Parsers.ofFragment(in, scope).types.read());
  }

  public Constant constant(IrModule scope) {
    return whole(Parsers.ofFragment(in, scope).constants.readTyped());
  }

  /** Reads an instruction or a typed constant. */
  public FunctionBody expression(IrModule scope) {
    Parsers parsers = Parsers.ofFragment(in, scope);
    // An instruction that is copied from a function starts with its name.
    if (!(in.accept(Token.LOCAL) && in.accept(Token.EQUALS))) {
      in.seek(0);
    }
    if (!parsers.types.atType()) {
      return whole(new BodyParser(parsers).readInstruction());
    }
    Constant constant = whole(parsers.constants.readTyped());
    return new FunctionBody(Spellings.placeholdersIn(constant), List.of(), constant);
  }

  private <T> T whole(T result) {
    in.require(Token.END);
    return result;
  }
}
