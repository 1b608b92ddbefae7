package org.constir.type;

import static com.google.common.base.Preconditions.checkArgument;
import static org.constir.type.IntegerType.I1;
import static org.constir.type.IntegerType.I32;
import static org.constir.type.IntegerType.I8;
import static org.constir.type.PointerType.PTR;

import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A type that only one target understands, such as {@code target("spirv.Event")}. */
public final class TargetExtensionType extends Type {
  private final String name;
  private final List<Integer> integerParameters;
  private final @Nullable Type layoutType;

  private TargetExtensionType(String name, List<? extends Type> types, List<Integer> integers) {
    super(List.of(name, integers), types);
    this.name = name;
    this.integerParameters = integers;
    this.layoutType = findLayoutType();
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

  /** Returns the type that has this one's size and alignment, if LLVM 22 knows of one. */
  public Optional<Type> layoutType() {
    return Optional.ofNullable(layoutType);
  }

  @Override
  public boolean isSized() {
    return layoutType != null;
  }

  @Override
  public boolean isScalable() {
    return layoutType != null && layoutType.isScalable();
  }

  private @Nullable Type findLayoutType() {
    return switch (name) {
      case "spirv.IntegralConstant", "spirv.Literal" -> null;
      case "spirv.Padding", "dx.Padding" -> ArrayType.of(I8, parameter(0));
      case "spirv.Type" -> {
        long size = parameter(1);
        long unit = parameter(2);
        yield size == 0 || unit == 0
            ? I32
            : ArrayType.of(IntegerType.of((int) unit), size * Byte.SIZE / unit);
      }
      case "aarch64.svcount" -> VectorType.scalable(I1, 16);
      case "amdgcn.named.barrier" -> VectorType.of(I32, 4);
      case "riscv.vector.tuple" ->
          parts().size() == 1 && parts().get(0) instanceof VectorType member
              ? VectorType.scalable(
                  I8, Ints.checkedCast(Math.max(member.length(), 8) * parameter(0)))
              : null;
      default -> name.startsWith("spirv.") || name.startsWith("dx.") ? PTR : null;
    };
  }

  private long parameter(int index) {
    checkArgument(index < integerParameters.size(), "%s needs more integer parameters", name);
    return Integer.toUnsignedLong(integerParameters.get(index));
  }
}
