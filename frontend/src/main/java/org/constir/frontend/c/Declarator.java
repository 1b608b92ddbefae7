package org.constir.frontend.c;

import java.util.ArrayList;
import java.util.List;
import org.constir.frontend.ast.Variable;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/** A name, perhaps absent, with the steps that lead from the specifiers' type to its own. */
final class Declarator {
  sealed interface Step {
    CType apply(CType type);
  }

  /** {@code *}, with the qualifiers and attributes after it. */
  record Pointer(Specifiers modifiers) implements Step {
    @Override
    public CType apply(CType type) {
      return modifiers.attributes.change(modifiers.qualify(type.pointer()));
    }
  }

  /** {@code [length]}. */
  record Array(long length) implements Step {
    static final long UNSIZED = -1;

    @Override
    public CType apply(CType type) {
      return length == UNSIZED ? type.unsizedArray() : type.array(length);
    }
  }

  /**
   * {@code [n]} or {@code [*]} in a prototype. No type has a variable size, so this is an array of
   * unknown length, to which a pointer cannot be moved.
   */
  record VariableArray() implements Step {
    @Override
    public CType apply(CType type) {
      return type.unsizedArray();
    }
  }

  /**
   * {@code (parameters)}.
   *
   * @param names the identifiers of an old-style definition, which has no prototype
   * @param scope what the parameters declare, which a body sees
   */
  record Parameters(
      List<Variable> variables, boolean variadic, boolean prototype, List<Token> names, Scope scope)
      implements Step {
    @Override
    public CType apply(CType type) {
      List<CType> types = new ArrayList<>();
      for (Variable variable : variables) {
        types.add(variable.type());
      }
      return prototype ? type.function(types, variadic) : type.functionWithoutPrototype();
    }
  }

  final Specifiers specifiers;
  final Attributes attributes = new Attributes();

  /** From the name outwards. */
  final List<Step> steps = new ArrayList<>();

  /** The name, or else the token at which it would stand. */
  Token place;

  boolean named;

  /** Whether the type lacks a dimension, because arrays of variable length were nested. */
  boolean inexact;

  Declarator(Specifiers specifiers, Token place) {
    this.specifiers = specifiers;
    this.place = place;
    attributes.addAll(specifiers.attributes);
  }

  String name() {
    return named ? place.text() : "";
  }

  /** Returns the parameters, if this is written as a function. */
  @Nullable Parameters parameters() {
    return !steps.isEmpty() && steps.get(0) instanceof Parameters parameters ? parameters : null;
  }

  /** Returns the declared type. Call it once, after the last attribute has been read. */
  CType type() {
    return typeFrom(specifiers.named);
  }

  CType typeFrom(CType named) {
    try {
      Token mode = attributes.mode;
      CType type = mode == null || !steps.isEmpty() ? named : Modes.apply(mode, named);
      type = specifiers.qualify(attributes.change(type));
      boolean variable = false;
      for (int i = steps.size() - 1; i >= 0; i--) {
        Step step = steps.get(i);
        if (variable && (step instanceof Array || step instanceof VariableArray)) {
          type = i == 0 ? type.pointer() : type;
          inexact |= i > 0;
        } else {
          type = step.apply(type);
          variable = step instanceof VariableArray;
        }
      }
      return mode == null || steps.isEmpty() ? type : Modes.apply(mode, type);
    } catch (IllegalArgumentException e) {
      throw Parser.placed(e, place);
    }
  }
}
