package org.constir.frontend.c.scope;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.c.attribute.Attributes;
import org.constir.frontend.c.attribute.Conventions;
import org.constir.frontend.c.attribute.KnownAttributes;
import org.constir.frontend.c.attribute.Modes;
import org.constir.frontend.c.lex.Token;
import org.constir.frontend.type.CFunction;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CallingConvention;
import org.constir.frontend.type.InvalidTypeException;
import org.jspecify.annotations.Nullable;

/** A name, perhaps absent, with the steps that lead from the specifiers' type to its own. */
public final class Declarator {
  public sealed interface Step {
    CType apply(CType type);
  }

  /** {@code *} or a block's {@code ^}, with the qualifiers and attributes after it. */
  public record Pointer(Specifiers modifiers) implements Step {
    @Override
    public CType apply(CType type) {
      CType pointer = type.pointer();
      if (modifiers.start.is("^")) {
        if (!(type instanceof CFunction function)) {
          throw modifiers.start.error(
              "a block pointer must point to a function, not to '" + type + "'");
        }
        pointer = function.blockPointer();
      }
      return modifiers.attributes.change(modifiers.qualify(pointer));
    }
  }

  /** {@code [length]}. */
  public record Array(long length) implements Step {
    public static final long UNSIZED = -1;

    @Override
    public CType apply(CType type) {
      return length == UNSIZED ? type.unsizedArray() : type.array(length);
    }
  }

  /** {@code [n]} or {@code [*]} in a prototype. It has no size, so a pointer to it cannot move. */
  public record VariableArray() implements Step {
    @Override
    public CType apply(CType type) {
      return type.variableArray();
    }
  }

  /**
   * {@code (parameters)}.
   *
   * @param written the parameters before they decay
   * @param names the identifiers of an old-style definition, which has no prototype
   * @param scope what the parameters declare, which a body sees
   */
  public record Parameters(
      List<Variable> variables,
      List<CFunction.Parameter> written,
      boolean variadic,
      boolean prototype,
      List<Token> names,
      Scope scope)
      implements Step {
    @Override
    public CType apply(CType type) {
      return prototype
          ? type.function(List.of(), variadic).withParameters(written)
          : type.functionWithoutPrototype();
    }
  }

  public final Specifiers specifiers;
  public final Attributes attributes = new Attributes();

  /** From the name outwards. */
  public final List<Step> steps = new ArrayList<>();

  /** The name, or else the token at which it would stand. */
  public Token place;

  public boolean named;

  /**
   * The calling conventions within the declarator, by how many steps lie between them and the name.
   */
  private final Map<Integer, CallingConvention> conventions = new HashMap<>();

  public Declarator(Specifiers specifiers, Token place) {
    this.specifiers = specifiers;
    this.place = place;
    attributes.addAll(specifiers.attributes);
  }

  public String name() {
    return named ? place.text() : "";
  }

  /** Returns the parameters, if this is written as a function. */
  public @Nullable Parameters parameters() {
    return !steps.isEmpty() && steps.get(0) instanceof Parameters parameters ? parameters : null;
  }

  /** Notes a calling convention that stands some steps from the name. */
  public void addConvention(int distance, CallingConvention convention) {
    if (!convention.equals(CallingConvention.DEFAULT)) {
      conventions.merge(distance, convention, CallingConvention::with);
    }
  }

  /** Returns the declared type. Call it once, after the last attribute has been read. */
  public CType type() {
    return typeFrom(specifiers.named);
  }

  public CType typeFrom(CType named) {
    try {
      Token mode = attributes.mode;
      CType type = mode == null || !steps.isEmpty() ? named : Modes.apply(mode, named);
      type = derive(specifiers.qualify(attributes.change(type)));
      if (attributes.unsupported != null
          && !(type instanceof CFunction && this.named && !specifiers.is("typedef"))) {
        throw KnownAttributes.unsupported(attributes.unsupported);
      }
      return mode == null || steps.isEmpty() ? type : Modes.apply(mode, type);
    } catch (InvalidTypeException e) {
      throw place.error(e);
    }
  }

  /**
   * Takes the steps. A convention belongs to the function that the type so far leads to, or else to
   * the next one. That of the whole declaration belongs to the function nearest the name.
   */
  private CType derive(CType base) {
    int nearest = Iterables.indexOf(steps, Parameters.class::isInstance);
    addConvention(nearest < 0 ? steps.size() : nearest, attributes.convention);
    CType type = base;
    CallingConvention waiting = null;
    for (int i = steps.size(); i >= 0; i--) {
      type = i == steps.size() ? type : steps.get(i).apply(type);
      CallingConvention here = conventions.get(i);
      if (here != null) {
        waiting = waiting == null ? here : waiting.with(here);
      }
      CType changed = waiting == null ? null : Conventions.apply(type, waiting);
      if (changed != null) {
        type = changed;
        waiting = null;
      }
    }
    return type;
  }
}
