package org.constir.frontend.ast;

import com.google.common.collect.Maps;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/** A local variable, a parameter, or a variable with static storage. */
public final class Variable extends Declaration {
  /** What an object file tells its data apart by. Later releases may add constants at the end. */
  public enum Content {
    /** Writable, and all zero at first: {@code .bss}. */
    ZERO,
    /** Writable: {@code .data}. */
    DATA,
    /** Constant, without addresses: {@code .rodata}. */
    READ_ONLY,
    /** Constant once its addresses are relocated: {@code .data.rel.ro}. */
    RELOCATED
  }

  private final boolean local;
  private Map<Content, String> sections = Map.of();
  private CType type;
  private boolean tentative;
  private @Nullable Expr initializer;

  Variable(String name, CType type, boolean local, SourcePosition position) {
    super(name, position);
    this.type = type;
    this.local = local;
  }

  @Override
  public CType type() {
    return type;
  }

  /** Returns whether this is an automatic variable or a parameter. */
  public boolean isLocal() {
    return local;
  }

  /** Returns whether there is an initializer or a tentative definition. */
  @Override
  public boolean isDefined() {
    return tentative || initializer != null;
  }

  /** Returns the initializer, converted to the variable's type. */
  public Optional<Expr> initializer() {
    return Optional.ofNullable(initializer);
  }

  /** Returns the type of the object: a tentative {@code T[]} that stays incomplete is a T[1]. */
  public CType objectType() {
    return tentative && type instanceof CArray array && array.length().isEmpty()
        ? array.elementType().array(1)
        : type;
  }

  /** Returns the section that was named for this variable, if it has this content. */
  public Optional<String> section(Content content) {
    return Optional.ofNullable(sections.get(content));
  }

  /** Puts this in a section of the object file. */
  public void setSection(String name) {
    setSections(Maps.toMap(EnumSet.allOf(Content.class), content -> name));
  }

  /** Lets the value choose the section, as {@code #pragma clang section} does. */
  public void setSections(Map<Content, String> byContent) {
    sections = Map.copyOf(byContent);
  }

  void setType(CType type) {
    this.type = type;
  }

  void setTentative() {
    tentative = true;
  }

  void setInitializer(Expr initializer) {
    this.initializer = initializer;
  }
}
