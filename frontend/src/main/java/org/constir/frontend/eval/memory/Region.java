package org.constir.frontend.eval.memory;

import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CType;
import org.jspecify.annotations.Nullable;

/**
 * The object or array within a block that a pointer may reach. Strict mode narrows a pointer at
 * each member, base and array; initializer mode leaves it with the whole block.
 */
public final class Region {
  public final Block block;
  public final @Nullable Region parent;
  public final long start;

  /** The member that this is, unless it is a whole block, a base or the elements of an array. */
  final @Nullable CField field;

  public final boolean isBase;
  public final boolean readOnly;

  /** Whether an access must check the union, mutable and volatile members on the way here. */
  public final boolean guarded;

  /** The type of the object, or of each element. A later declaration may complete a variable's. */
  public CType type;

  public long end;

  Region(Block block, CType type, long size) {
    this.block = block;
    this.parent = null;
    this.start = 0;
    this.end = size;
    this.type = type;
    this.field = null;
    this.isBase = false;
    this.readOnly = type.qualifiers().isConst();
    this.guarded = type.qualifiers().isVolatile();
  }

  public Region(
      Region parent, CType type, long start, long end, @Nullable CField field, boolean isBase) {
    this.block = parent.block;
    this.parent = parent;
    this.start = start;
    this.end = end;
    this.type = type;
    this.field = field;
    this.isBase = isBase;
    this.readOnly =
        field == null
            ? parent.readOnly
            : (parent.readOnly && !field.isMutable()) || field.type().qualifiers().isConst();
    this.guarded =
        parent.guarded
            || type.qualifiers().isVolatile()
            || (field != null && (field.isMutable() || field.owner().isUnion()));
  }

  /** Returns whether some bytes are all within this. */
  public boolean holds(long offset, long size) {
    return offset >= start && offset <= end - size;
  }

  public boolean isSameArray(Region other) {
    return block == other.block && start == other.start && end == other.end;
  }

  /** Narrows this to a member of the record at an offset. */
  public Region member(long record, CField member) {
    long first = record + member.offset();
    long last = member.isFlexibleArray() ? block.size() : first + member.size();
    return new Region(this, member.type(), first, last, member, false);
  }

  /** Narrows this to the elements of the array at an offset. */
  public Region elements(long offset, CArray array) {
    long last = array.isComplete() ? offset + array.size() : end;
    return new Region(this, array.elementType(), offset, last, null, false);
  }
}
