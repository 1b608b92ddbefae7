package org.constir.frontend.c.parse;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.OptionalLong;
import org.constir.frontend.ast.AstException;
import org.constir.frontend.c.scope.UnitState;
import org.constir.frontend.eval.Evaluator;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Target;
import org.constir.ir.Context;
import org.constir.text.SourceText;
import org.junit.jupiter.api.Test;

class ParserTest {
  @Test
  void aFaultOfTheReaderIsNoDiagnostic() {
    UnitState unit =
        new UnitState(
            Evaluator.of(new Context(), Target.X86_64_LINUX, Language.C, Evaluator.Mode.STRICT),
            OptionalLong.empty());
    Parser parser =
        new Parser(unit, unit.start(SourceText.of("a.c", "int")), 0, unit.fileScope, null);
    assertThatIllegalStateException().isThrownBy(() -> parser.guarded(() -> Integer.valueOf("x")));
    assertThatExceptionOfType(AstException.class)
        .isThrownBy(() -> parser.guarded(() -> parser.target.voidType().array(1)));
  }
}
