package org.constir.frontend.eval.memory;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import org.constir.frontend.ast.AstBuilder;
import org.constir.frontend.ast.Declaration;
import org.constir.frontend.ast.Expr;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.eval.EvalDiagnostic.Kind;
import org.constir.frontend.eval.Limits;
import org.constir.frontend.eval.base.Failure;
import org.constir.frontend.eval.base.Meter;
import org.constir.frontend.eval.base.Options;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.memory.Block.Storage;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.Language;
import org.constir.frontend.type.Qualifiers;
import org.constir.ir.Context;
import org.constir.ir.GlobalValue;
import org.constir.layout.DataLayout;
import org.constir.type.Type;

/** The blocks that all evaluations share: variables, functions, strings and the host's globals. */
public final class StaticObjects {
  private final Options options;
  private final Context context;
  private final Map<Declaration, Block> declared = new HashMap<>();
  private final Map<Expr.StringLiteral, Block> strings = new HashMap<>();
  private final Map<GlobalValue, Block> byGlobal = new HashMap<>();
  private long serial;

  public StaticObjects(Options options, Context context) {
    this.options = options;
    this.context = context;
  }

  public boolean isUnused() {
    return serial == 0 && declared.isEmpty() && strings.isEmpty();
  }

  /** Returns the next {@link Block#serial}. */
  public long nextSerial() {
    return serial++;
  }

  public Block block(Declaration declaration) {
    return refreshed(
        declared.computeIfAbsent(
            declaration,
            key -> new Block(new Origin.Declared(key), Storage.STATIC, declaration.type(), 1)));
  }

  /** Brings a variable's block up to date with the declarations made since it was first named. */
  public Block refreshed(Block block) {
    if (block.declaration() instanceof Variable variable && block.contents == null) {
      CType type = variable.objectType();
      block.whole.type = type;
      block.whole.end =
          type.isComplete()
              ? Math.max(type.size(), variable.initializer().map(Types::sizeOf).orElse(0L))
              : Block.UNKNOWN_SIZE;
    } else if (block.tentative
        && block.declaration() instanceof Variable variable
        && variable.initializer().isPresent()) {
      // The zero has been handed out, so neither it nor the new value can be right for everyone.
      Failure late =
          new Failure(
              Kind.INVALID_PROGRAM, "'%s' got an initializer after it was taken for zero", block);
      block.outcome = Outcome.refusal(block, late, variable.initializer().orElseThrow().position());
      block.tentative = false;
    }
    return block;
  }

  public Block block(Expr.StringLiteral literal) {
    return strings.computeIfAbsent(literal, this::stringBlock);
  }

  private Block stringBlock(Expr.StringLiteral literal) {
    CType type = literal.type().qualified(Qualifiers.CONST);
    Block block = new Block(Origin.of(literal), Storage.STATIC, type, type.size());
    Meter free = new Meter(new Limits(Long.MAX_VALUE, 0, Long.MAX_VALUE));
    block.contents = new Contents(type.size(), false, free);
    Page page = requireNonNull(block.contents.dense);
    int size = (int) Types.element(type).size();
    int[] units = literal.units();
    for (int i = 0; i <= units.length; i++) {
      page.write(i * size, size, i < units.length ? units[i] : 0, options.bigEndian);
    }
    block.openPage = page;
    return block;
  }

  /** Returns the block at a global's address: one that cannot be read, unless it is ours. */
  public Block block(GlobalValue global) {
    Block block = byGlobal.get(global);
    if (block == null) {
      DataLayout layout = options.target.layout();
      Type type = global.attributes().valueType();
      long size =
          layout.hasFixedSize(type) && layout.allocSize(type) > 0
              ? layout.allocSize(type)
              : Block.UNKNOWN_SIZE;
      Origin origin = new Origin.Host(context.copy(global).as(GlobalValue.class));
      block = new Block(origin, Storage.STATIC, options.target.voidType(), size);
      byGlobal.put(global, block);
    }
    return block;
  }

  /** Notes the IR global that was made for a block, which the host may pass back. */
  public void bind(GlobalValue global, Block block) {
    byGlobal.putIfAbsent(global, block);
  }

  /** Returns a variable's initializer, which for a tentative definition is zero. */
  public Expr initializer(Variable variable) {
    if (variable.initializer().isEmpty() && !variable.objectType().isComplete()) {
      throw new Failure(Kind.INVALID_PROGRAM, "'%s' has an incomplete type", variable);
    }
    return variable
        .initializer()
        .orElseGet(
            () ->
                AstBuilder.of(options.target, Language.C, unused -> BigInteger.ZERO)
                    .at(variable.position())
                    .zero(variable.objectType()));
  }
}
