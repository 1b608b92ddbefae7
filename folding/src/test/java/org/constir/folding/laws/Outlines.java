package org.constir.folding.laws;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.constir.folding.address.ModuleFacts;
import org.constir.folding.engine.Rules;
import org.constir.folding.engine.Settings;
import org.constir.folding.rules.RuleBook;
import org.constir.folding.value.Shapes;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.layout.DataLayout;

/** Checks that the index of laws hides no law from an operation that it applies to. */
final class Outlines {
  private static final Map<Law, LawIndex> ALONE = new LinkedHashMap<>();

  static {
    Iterables.concat(Laws.ALL, Spelling.ALL)
        .forEach(law -> ALONE.put(law, new LawIndex(List.of(law))));
  }

  private Outlines() {}

  static void check(Constant input, DataLayout layout) {
    ConstantExprKeyType operation = Shapes.operation(input);
    Rules rules =
        new Rules(RuleBook.INSTANCE, new Settings(input.context(), ModuleFacts.none(layout)));
    ALONE.forEach(
        (law, index) -> {
          if (operation != null
              && !law.outlines().contains(Outline.ANY)
              && law.opcodes().contains(operation.opcode())) {
            assertThat(index.apply(new Scope(rules), operation))
                .as("%s on %s", law.statement(), input)
                .isSameAs(law.body().apply(new Scope(rules), operation));
          }
        });
  }
}
