package org.constir.ir;

import java.util.List;
import java.util.Optional;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/** Address arithmetic: {@code getelementptr}. Its operands are the base and then the indices. */
public final class GetElementPtrConstantExpr extends NaryNode implements ConstantExpr {
  private final Type sourceElementType;
  final @Nullable InRange inRange;

  GetElementPtrConstantExpr(
      TypeInContext owner,
      int hash,
      Constant[] operands,
      Type sourceElementType,
      Flags flags,
      @Nullable InRange inRange) {
    super(owner, hash, Head.of(OtherOpcode.GET_ELEMENT_PTR, flags), operands);
    this.sourceElementType = sourceElementType;
    this.inRange = inRange;
  }

  /** Returns the pointer, or vector of pointers, that the indices start from. */
  public Constant base() {
    return operands[0];
  }

  /** Returns the indices. The first steps over whole values of the source element type. */
  public List<Constant> indices() {
    return operands().subList(1, operands.length);
  }

  /** Returns the type that the base is taken to point to. */
  public Type sourceElementType() {
    return sourceElementType;
  }

  /** Returns the type of the element that the indices select. */
  public Type resultElementType() {
    return TypeChecks.indexedType(sourceElementType, operands);
  }

  /** Returns the bytes that may be accessed through the result, if that is stated. */
  public Optional<InRange> inRange() {
    return Optional.ofNullable(inRange);
  }

  @Override
  public Flags flags() {
    return Head.flags(head);
  }

  @Override
  public OtherOpcode opcode() {
    return OtherOpcode.GET_ELEMENT_PTR;
  }

  @Override
  public <R> R accept(ConstantVisitor<R> visitor) {
    return visitor.visitGetElementPtr(this);
  }
}
