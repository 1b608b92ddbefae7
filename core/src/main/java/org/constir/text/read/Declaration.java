package org.constir.text.read;

import org.constir.ir.ConstantKind;
import org.constir.ir.GlobalAttributes;

/**
 * A global whose header has been read.
 *
 * @param kind a variable, function, alias or ifunc
 * @param name its name or number in the text
 * @param nameOffset where that name is
 * @param attributes what the header says
 * @param rest where to resume once every global is declared: at a variable's initializer, an
 *     aliasee, a resolver or a function's header; -1 if there is nothing more to read
 */
record Declaration(
    ConstantKind kind, String name, int nameOffset, GlobalAttributes attributes, int rest) {}
