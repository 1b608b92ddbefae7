package org.constir.frontend.type;

import static org.constir.frontend.type.InvalidTypeException.checkType;

import com.google.common.collect.ImmutableBiMap;
import java.util.Optional;
import org.constir.frontend.type.CPointer.Width;

/** The address spaces that stand for {@code __ptr32} and {@code __ptr64}. */
final class MicrosoftPointers {
  private static final ImmutableBiMap<Width, Integer> SPACES =
      ImmutableBiMap.of(Width.SIGNED_32, 270, Width.UNSIGNED_32, 271, Width.FULL_64, 272);

  private MicrosoftPointers() {}

  static boolean isSpace(int space) {
    return SPACES.containsValue(space);
  }

  static CPointer apply(CPointer pointer, Width width) {
    Target target = pointer.target();
    Width own = target.pointerSize(0) == Long.BYTES ? Width.FULL_64 : Width.SIGNED_32;
    int space = width == own ? 0 : SPACES.getOrDefault(width, 0);
    checkType(
        !pointer.isBlock() && (pointer.addressSpace() == 0 || pointer.addressSpace() == space),
        "'%s' cannot be %s",
        pointer,
        keywords(width));
    checkType(
        target.pointerSize(space) == (width == Width.FULL_64 ? Long.BYTES : Integer.BYTES),
        "%s is not supported on %s",
        keywords(width),
        target);
    return space == 0
        ? pointer
        : (CPointer) inSpace(pointer.pointee(), space).pointer().qualified(pointer.qualifiers());
  }

  static Optional<Width> width(CPointer pointer) {
    return pointer.target().has(AbiOption.MS_EXTENSIONS)
        ? Optional.ofNullable(SPACES.inverse().get(pointer.addressSpace()))
        : Optional.empty();
  }

  static CType inSpace(CType type, int space) {
    Qualifiers present = type.qualifiers();
    return type.withQualifiers(
        present
            .without(Qualifiers.inAddressSpace(present.addressSpace()))
            .with(Qualifiers.inAddressSpace(space)));
  }

  static String keywords(Width width) {
    return switch (width) {
      case SIGNED_32 -> "__ptr32";
      case UNSIGNED_32 -> "__ptr32 __uptr";
      case FULL_64 -> "__ptr64";
    };
  }
}
