package org.constir.frontend.type;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** C's rules for compatible types, and the composite of two that are. */
final class CompositeTypes {
  private record Pair(CRecord left, CRecord right) {}

  /** Records with one tag are taken to agree until they are checked, as they may be recursive. */
  private final Set<Pair> assumed = new HashSet<>();

  private final Deque<Pair> unchecked = new ArrayDeque<>();
  private final boolean seesThroughUnions;

  /** Whether members are being compared, which Clang wants alike and not just compatible. */
  private boolean inMembers;

  private CompositeTypes(boolean seesThroughUnions) {
    this.seesThroughUnions = seesThroughUnions;
  }

  static @Nullable CType of(CType left, CType right) {
    return left.equals(right) ? left : new CompositeTypes(true).checked(left, right);
  }

  private @Nullable CType checked(CType left, CType right) {
    CType composite = merge(left, right);
    return composite != null && assumptionsHold() ? composite : null;
  }

  private @Nullable CType merge(CType left, CType right) {
    if (left.equals(right)) {
      return left;
    }
    if (left instanceof CArray a && right instanceof CArray b) {
      return ofArrays(a, b);
    }
    if (left.target() != right.target() || !left.qualifiers().equals(right.qualifiers())) {
      return null;
    }
    CType composite = ofUnqualified(left.unqualified(), right.unqualified());
    return composite == null ? null : composite.qualified(left.qualifiers());
  }

  private @Nullable CType ofUnqualified(CType left, CType right) {
    if (left instanceof CPointer a && right instanceof CPointer b) {
      CType pointee = merge(a.pointee(), b.pointee());
      return pointee == null || a.isBlock() != b.isBlock() ? null : a.withPointee(pointee);
    }
    if (left instanceof CAtomic a && right instanceof CAtomic b) {
      CType value = merge(a.value(), b.value());
      return value == null ? null : value.atomic();
    }
    if (left instanceof CFunction a && right instanceof CFunction b) {
      return ofFunctions(a, b);
    }
    if (left instanceof CVector a && right instanceof CVector b) {
      return a.length() == b.length() && a.elementType().equals(b.elementType()) ? left : null;
    }
    if (left instanceof CRecord a && right instanceof CRecord b) {
      return mayAgree(a, b) ? left : null;
    }
    if (left instanceof CEnum a && right instanceof CEnum b) {
      return agree(a, b) ? left : null;
    }
    if (isEnumOver(left, right)) {
      return right;
    }
    return isEnumOver(right, left) ? left : null;
  }

  private static boolean isEnumOver(CType type, CType integer) {
    return type instanceof CEnum enumeration
        && enumeration.isComplete()
        && enumeration.underlying().equals(integer);
  }

  private @Nullable CType ofArrays(CArray left, CArray right) {
    CType element = merge(left.elementType(), right.elementType());
    boolean bothConstant = left.length().isPresent() && right.length().isPresent();
    if (element == null || ((bothConstant || inMembers) && !left.length().equals(right.length()))) {
      return null;
    }
    boolean leftSaysMore =
        left.length().isPresent() || (left.hasVariableLength() && right.length().isEmpty());
    return (leftSaysMore ? left : right).withElementType(element);
  }

  private @Nullable CType ofFunctions(CFunction left, CFunction right) {
    CType result = merge(left.resultType(), right.resultType());
    if (result == null
        || left.isVariadic() != right.isVariadic()
        || !left.convention().equals(right.convention())
        || left.parameterTypes().size() != right.parameterTypes().size()) {
      return null;
    }
    List<CType> parameters = new ArrayList<>();
    for (int i = 0; i < left.parameterTypes().size(); i++) {
      CType parameter = ofParameters(left.parameterTypes().get(i), right.parameterTypes().get(i));
      if (parameter == null) {
        return null;
      }
      parameters.add(parameter);
    }
    return CFunction.of(
            result, parameters, left.isVariadic(), left.hasPrototype() || right.hasPrototype())
        .withConvention(left.convention());
  }

  private @Nullable CType ofParameters(CType left, CType right) {
    CType member = ofTransparent(left, right);
    member = member == null ? ofTransparent(right, left) : member;
    return member == null ? merge(left, right) : member;
  }

  /** A member that does not fit must leave no assumption behind, so each starts afresh. */
  private @Nullable CType ofTransparent(CType union, CType other) {
    if (seesThroughUnions
        && union instanceof CRecord record
        && record.isTransparent()
        && !(other instanceof CRecord)) {
      for (CField field : record.fields()) {
        CType composite = new CompositeTypes(false).checked(field.type().unqualified(), other);
        if (composite != null) {
          return composite;
        }
      }
    }
    return null;
  }

  /** In C23, types with one tag and the same contents are compatible, whatever their scopes. */
  private boolean haveOneTag(String left, String right) {
    return left.equals(right) && (inMembers || !left.isEmpty());
  }

  private boolean agree(CEnum left, CEnum right) {
    return haveOneTag(left.tag(), right.tag())
        && left.isDefined()
        && right.isDefined()
        && !left.isScoped()
        && !right.isScoped()
        && left.hasFixedUnderlyingType() == right.hasFixedUnderlyingType()
        && left.underlying().equals(right.underlying())
        && Set.copyOf(left.enumerators()).equals(Set.copyOf(right.enumerators()));
  }

  private boolean mayAgree(CRecord left, CRecord right) {
    if (!haveOneTag(left.tag(), right.tag())
        || left.isUnion() != right.isUnion()
        || left.language() != Language.C
        || right.language() != Language.C
        || !left.isComplete()
        || !right.isComplete()) {
      return false;
    }
    Pair pair = new Pair(left, right);
    if (assumed.add(pair)) {
      unchecked.add(pair);
    }
    return true;
  }

  private boolean assumptionsHold() {
    inMembers = true;
    for (Pair pair = unchecked.poll(); pair != null; pair = unchecked.poll()) {
      List<CField> left = pair.left.fields();
      List<CField> right = pair.right.fields();
      if (pair.left.size() != pair.right.size()
          || pair.left.naturalAlignment() != pair.right.naturalAlignment()
          || left.size() != right.size()
          || !IntStream.range(0, left.size()).allMatch(i -> agree(left.get(i), right.get(i)))) {
        return false;
      }
    }
    return true;
  }

  private boolean agree(CField left, CField right) {
    return left.name().equals(right.name())
        && left.bitOffset() == right.bitOffset()
        && left.isBitField() == right.isBitField()
        && (!left.isBitField() || left.bitWidth() == right.bitWidth())
        && merge(left.type(), right.type()) != null;
  }
}
