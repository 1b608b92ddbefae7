package org.constir.frontend.ast;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.constir.frontend.type.AbiOption;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.Target;
import org.jspecify.annotations.Nullable;

/** A function, or a non-virtual member function of a class. */
public final class Function extends Declaration {
  private final @Nullable Variable self;
  private CFunction type;
  private List<Variable> parameters = List.of();
  private @Nullable Supplier<Stmt> supplier;
  private @Nullable Stmt body;
  private @Nullable IllegalArgumentException fault;
  private boolean supplying;

  Function(String name, CFunction type, @Nullable Variable self, SourcePosition position) {
    super(name, position);
    this.type = type;
    this.self = self;
  }

  /** Returns the type, which does not mention {@code this}. */
  @Override
  public CFunction type() {
    return type;
  }

  @Override
  public boolean isDefined() {
    return supplier != null;
  }

  /** Returns the {@code this} pointer, if this is a member function. */
  public Optional<Variable> self() {
    return Optional.ofNullable(self);
  }

  /** Returns the parameters of the definition; none before there is one. */
  public List<Variable> parameters() {
    return parameters;
  }

  /**
   * Returns the body, asking a lazy definition for it on the first call. There is none without a
   * definition, nor while it is being supplied.
   *
   * @throws IllegalArgumentException whenever the supplier threw that
   */
  public Optional<Stmt> body() {
    if (body == null && fault == null && supplier != null && !supplying) {
      supplying = true;
      try {
        body = supplier.get();
      } catch (IllegalArgumentException e) {
        fault = e;
      } finally {
        supplying = false;
      }
    }
    if (fault != null) {
      throw fault;
    }
    return Optional.ofNullable(body);
  }

  /**
   * Returns the builtin that computes this function, if it is one of math.h. It must have that name
   * and type, external linkage and no definition, and {@code -fno-builtin} must not apply to it.
   */
  public Optional<Builtin> mathBuiltin() {
    return mayBeLibraryFunction() ? MathBuiltins.inLibrary(name(), type) : Optional.empty();
  }

  boolean mayBeLibraryFunction() {
    Target target = type.target();
    return !isDefined()
        && self == null
        && !is(Trait.INTERNAL)
        && !is(Trait.CONSTEXPR)
        && !target.has(AbiOption.NO_BUILTIN)
        && !target.options().contains(AbiOption.NO_BUILTIN.spelling() + "-" + name());
  }

  void setType(CFunction type) {
    this.type = type;
  }

  void define(List<Variable> parameters, Supplier<Stmt> supplier) {
    this.parameters = List.copyOf(parameters);
    this.supplier = supplier;
  }
}
