package org.constir.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.constir.folding.Folder;
import org.constir.ir.Constant;
import org.constir.ir.ConstantLiteral;
import org.constir.ir.ConstantPrinter;
import org.constir.ir.FunctionBody;
import org.constir.ir.GlobalFunction;
import org.constir.ir.GlobalValue;
import org.constir.ir.GlobalVariable;
import org.constir.ir.IrModule;
import org.constir.text.LlvmReader;
import org.constir.text.SourceText;

/** Something that {@code fold} prints the value of. */
sealed interface Subject {
  /** Returns how messages and graphs refer to it. */
  String label();

  /** Returns the name of a function that stands for it. */
  String name();

  /** Returns its value, unless that is not known before run time. */
  Optional<Constant> fold(Folder folder);

  /** Returns a module's initializers, and then its functions of one block. */
  static List<Subject> allIn(IrModule module, boolean allowsArguments) {
    List<Subject> variables = new ArrayList<>();
    List<Subject> functions = new ArrayList<>();
    for (GlobalValue global : module.globals()) {
      if (global instanceof GlobalVariable variable) {
        Constant value = module.definition(global).orElse(null);
        if (value != null) {
          variables.add(new Variable(variable, value));
        }
      } else if (global instanceof GlobalFunction function) {
        module
            .body(function)
            .ifPresent(body -> functions.add(new OneBlock(function, body, allowsArguments)));
      }
    }
    variables.addAll(functions);
    return variables;
  }

  static List<Subject> read(LlvmReader reader, IrModule scope, List<String> texts) {
    List<Subject> expressions = new ArrayList<>();
    for (String text : texts) {
      String name = "expression." + (expressions.size() + 1);
      FunctionBody body = reader.readExpression(scope, SourceText.of("<expression>", text));
      expressions.add(new Expression(name, text, body));
    }
    return expressions;
  }

  record Variable(GlobalVariable global, Constant initializer) implements Subject {
    @Override
    public String label() {
      return ConstantPrinter.printValue(global);
    }

    @Override
    public String name() {
      return global.name();
    }

    @Override
    public Optional<Constant> fold(Folder folder) {
      return Optional.of(folder.fold(initializer));
    }
  }

  /** A function, whose value is a constant or, if that is allowed, one of its arguments. */
  record OneBlock(GlobalFunction global, FunctionBody body, boolean allowsArguments)
      implements Subject {
    @Override
    public String label() {
      return ConstantPrinter.printValue(global) + "()";
    }

    @Override
    public String name() {
      return global.name();
    }

    @Override
    public Optional<Constant> fold(Folder folder) {
      return Optional.of(folder.reduce(body).result())
          .filter(
              value ->
                  value.hasPlaceholder()
                      ? allowsArguments && body.parameters().contains(value)
                      : value instanceof ConstantLiteral
                          || !folder.within(global).dependsOnRunTime(value));
    }
  }

  /** An argument of {@code -e}, whose value may be in terms of its placeholders. */
  record Expression(String name, String label, FunctionBody body) implements Subject {
    @Override
    public Optional<Constant> fold(Folder folder) {
      FunctionBody reduced = folder.reduce(body);
      return reduced.steps().isEmpty() ? Optional.of(reduced.result()) : Optional.empty();
    }
  }
}
