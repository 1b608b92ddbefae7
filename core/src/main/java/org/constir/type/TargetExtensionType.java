package org.constir.type;

import java.util.List;

/** A type that only one target understands, such as {@code target("spirv.Event")}. */
public final class TargetExtensionType extends Type {
  private final String name;
  private final List<Integer> integerParameters;

  private TargetExtensionType(String name, List<? extends Type> types, List<Integer> integers) {
    super(List.of(name, integers), types);
    this.name = name;
    this.integerParameters = integers;
  }

  /** Returns {@code target("name", types..., integers...)}. The integers are unsigned. */
  public static TargetExtensionType of(
      String name, List<? extends Type> types, List<Integer> integers) {
    return intern(new TargetExtensionType(name, types, List.copyOf(integers)));
  }

  /** Returns the name. */
  public String name() {
    return name;
  }

  /** Returns the type parameters. */
  public List<Type> typeParameters() {
    return parts();
  }

  /** Returns the integer parameters, which are unsigned. */
  public List<Integer> integerParameters() {
    return integerParameters;
  }

  /** Returns false: only the target knows how such a value is stored. */
  @Override
  public boolean isSized() {
    return false;
  }
}
