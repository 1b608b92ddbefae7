package org.constir.frontend.type;

import static org.constir.frontend.type.InvalidTypeException.checkType;

import java.util.List;
import org.constir.type.StructType;
import org.constir.type.Type;

/**
 * A C++ pointer to a member, in the Itanium ABI: a byte offset for data, and {@code { pointer,
 * adjustment }} for a function. Targets with Microsoft's ABI refuse it.
 */
public final class CMemberPointer extends CType {
  private final CType member;
  private final CRecord owner;

  CMemberPointer(CType member, CRecord owner) {
    super(member.target(), List.of(member, owner.unqualified()));
    target().requireClasses("member pointers");
    checkType(
        !(member instanceof CReference || member instanceof CVoid),
        "cannot point to a member of type '%s'",
        member);
    this.member = member;
    this.owner = (CRecord) owner.unqualified();
  }

  private CMemberPointer(CMemberPointer original, Qualifiers qualifiers, Sugar sugar) {
    super(original, qualifiers, sugar);
    this.member = original.member;
    this.owner = original.owner;
  }

  /** Returns the member's type, with its qualifiers. */
  public CType member() {
    return member;
  }

  /** Returns the class whose member it is. */
  public CRecord owner() {
    return owner;
  }

  /** Returns whether the member is a function. */
  public boolean isFunction() {
    return member instanceof CFunction;
  }

  @Override
  public long size() {
    return target().ptrdiffType().size() * (isFunction() ? 2 : 1);
  }

  @Override
  public Type irType() {
    Type word = target().ptrdiffType().irType();
    return isFunction() ? StructType.of(word, word) : word;
  }

  @Override
  int naturalAlignment() {
    return target().ptrdiffType().alignment();
  }

  @Override
  CType variant(Qualifiers qualifiers, Sugar sugar) {
    return new CMemberPointer(this, qualifiers, sugar);
  }
}
