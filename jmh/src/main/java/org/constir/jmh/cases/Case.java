package org.constir.jmh.cases;

import org.constir.ir.Constant;
import org.constir.ir.ConstantExpr;
import org.constir.ir.ConstantPrinter;
import org.constir.type.Type;

/** One instruction on constants, in LLVM's text, and the type of its result. */
record Case(Type type, String instruction) {
  static Case of(Constant operation) {
    return new Case(
        operation.type(),
        ConstantPrinter.printInstruction(
            operation.as(ConstantExpr.class), ConstantPrinter::printValue));
  }

  static Case load(Type type, Constant pointer) {
    return new Case(type, "load " + type.toLlvm() + ", " + ConstantPrinter.print(pointer));
  }

  static Case freeze(Constant value) {
    return new Case(value.type(), "freeze " + ConstantPrinter.print(value));
  }

  String toFunction(String name) {
    return "define %1$s @%2$s() {\n  %%r = %3$s\n  ret %1$s %%r\n}\n"
        .formatted(type.toLlvm(), name, instruction);
  }
}
