package org.constir.folding.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.constir.folding.link.Modules.read;

import java.util.List;
import java.util.Map;
import org.constir.ir.GlobalValue;
import org.constir.ir.IrModule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReachabilityTest {
  private static List<GlobalValue> root(IrModule module) {
    return List.of(module.global("root").orElseThrow());
  }

  @Test
  void keepsWhatDataAndKnownCodeReach() {
    IrModule module =
        read(
            """
            $group = comdat any
            @root = global [3 x ptr] [ptr @known, ptr @declared, ptr @member]
            @loaded = global ptr @root
            @member = global i8 0, comdat($group)
            @partner = global i8 0, comdat($group)
            @second.name = alias i8, ptr @partner
            @llvm.used = appending global [1 x ptr] [ptr @marked], section "llvm.metadata"
            @marked = internal global i8 0
            @cycle = global ptr @cycle
            declare void @declared()
            define ptr @known() {
              %x = load ptr, ptr @loaded
              ret ptr %x
            }
            define void @unknown() { ret void }
            """);
    IrModule kept = Reachability.keep(module, root(module));
    assertThat(module.globals())
        .filteredOn(global -> !kept.globals().contains(global))
        .map(GlobalValue::name)
        .containsExactly("cycle", "unknown");
    assertThat(kept.function("known").flatMap(kept::body))
        .isEqualTo(module.function("known").flatMap(module::body));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{ br label %next next: ret i8 0 }",
        "{ store i8 1, ptr @g ret i8 0 }",
        "{ %x = load volatile i8, ptr @g ret i8 %x }",
        "personality ptr @g { ret i8 0 }"
      })
  void codeThatIsNotKnownKeepsEverythingUnlessItsUsesAreGiven(String code) {
    IrModule module =
        read("@g = internal global i8 0 @h = internal global i8 0 define i8 @root() " + code);
    assertThat(Reachability.keep(module, root(module)).globals()).isEqualTo(module.globals());
    var uses =
        Map.of(module.function("root").orElseThrow(), List.of(module.global("g").orElseThrow()));
    assertThat(Reachability.keep(module, root(module), uses).globals())
        .map(GlobalValue::name)
        .containsExactly("g", "root");
  }
}
