package org.constir.frontend.eval.code;

import com.google.common.collect.Lists;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.constir.frontend.ast.Stmt;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.code.Chunk.Label;

/** Finds where a {@code switch} jumps to. */
public final class SwitchTable {
  private final List<Stmt.Switch.Arm> arms;
  private final Label[] targets;
  private final Label fallback;

  /** Added to an unsigned value, so that signed comparisons order it. */
  private final long bias;

  private final long[] lows;
  private final long[] highs;

  public SwitchTable(Stmt.Switch statement, List<Label> targets, Label fallback) {
    this.arms = statement.arms();
    this.targets = targets.toArray(new Label[0]);
    this.fallback = fallback;
    this.bias = Types.isSigned(statement.operand(0).type()) ? 0 : Long.MIN_VALUE;
    this.lows = arms.stream().mapToLong(arm -> arm.low().longValue() + bias).toArray();
    this.highs = arms.stream().mapToLong(arm -> arm.high().longValue() + bias).toArray();
  }

  public int target(long value) {
    int found = Arrays.binarySearch(lows, value + bias);
    int arm = found >= 0 ? found : -found - 2;
    return (arm >= 0 && value + bias <= highs[arm] ? targets[arm] : fallback).pc;
  }

  public int target(BigInteger value) {
    int found = Collections.binarySearch(Lists.transform(arms, Stmt.Switch.Arm::low), value);
    int arm = found >= 0 ? found : -found - 2;
    return (arm >= 0 && value.compareTo(arms.get(arm).high()) <= 0 ? targets[arm] : fallback).pc;
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(", ");
    for (int i = 0; i < targets.length; i++) {
      Stmt.Switch.Arm arm = arms.get(i);
      text.add(
          arm.low()
              + (arm.low().equals(arm.high()) ? "" : " ... " + arm.high())
              + " -> "
              + targets[i]);
    }
    return text.add("default -> " + fallback).toString();
  }
}
