package org.constir.frontend.type;

import static org.constir.frontend.type.InvalidTypeException.checkType;

import com.google.common.math.IntMath;
import java.util.ArrayList;
import java.util.List;

/**
 * Collects the members and attributes of a record, in any order but for the members' own, until
 * {@link #define} lays it out. Get one from {@link CRecord#body}. Not thread-safe.
 */
public final class RecordBuilder {
  final CRecord record;
  final List<CRecord> bases = new ArrayList<>();
  final List<Member> members = new ArrayList<>();
  boolean packed;
  boolean msStruct;
  boolean gccStruct;
  boolean polymorphic;
  boolean nonTrivial;

  /** The alignment that attributes ask for, or 0. */
  int alignment;

  /** The value of {@code #pragma pack}, or 0. */
  int pragmaPack;

  RecordBuilder(CRecord record) {
    this.record = record;
  }

  /** Adds {@link Member#of Member.of(name, type)}. */
  public RecordBuilder field(String name, CType type) {
    return member(Member.of(name, type));
  }

  /** Adds {@link Member#bitField Member.bitField(name, type, width)}. */
  public RecordBuilder bitField(String name, CType type, int width) {
    return member(Member.bitField(name, type, width));
  }

  /** Adds a member. In a struct, none may follow a flexible array. */
  public RecordBuilder member(Member member) {
    record.target().checkOwns(member.type);
    if (!record.isUnion() && !members.isEmpty()) {
      Member last = members.get(members.size() - 1);
      checkType(
          !last.isFlexibleArray(),
          "flexible array member '%s' is not at the end of '%s'",
          last.name,
          record);
    }
    members.add(member);
    return this;
  }

  /** Adds a public, non-virtual base to a C++ class. Targets with Microsoft's ABI refuse it. */
  public RecordBuilder base(CRecord base) {
    requireClass("base classes");
    record.target().checkOwns(base);
    CRecord plain = (CRecord) base.unqualified();
    checkType(
        plain.isComplete()
            && !plain.isUnion()
            && !plain.hasFlexibleArray()
            && plain.language() == Language.CXX,
        "base '%s' of '%s' is not a complete C++ class of fixed size",
        base,
        record);
    checkType(!bases.contains(plain), "'%s' is already a base of '%s'", base, record);
    bases.add(plain);
    return this;
  }

  /** Says that a C++ class declares virtual functions. Targets with Microsoft's ABI refuse it. */
  public RecordBuilder polymorphic() {
    requireClass("virtual functions");
    polymorphic = true;
    return this;
  }

  /**
   * Says that a C++ class has a user-provided default constructor, copy operation or destructor, so
   * that it is no POD and a derived class may reuse its tail padding.
   */
  public RecordBuilder nonTrivial() {
    checkType(record.language() == Language.CXX, "'%s' is not a C++ class", record);
    nonTrivial = true;
    return this;
  }

  /** Applies the {@code packed} attribute. */
  public RecordBuilder packed() {
    packed = true;
    return this;
  }

  /** Applies the {@code aligned} attribute. The largest given counts. */
  public RecordBuilder aligned(int bytes) {
    alignment = Math.max(alignment, Alignments.check(bytes));
    return this;
  }

  /** Applies {@code #pragma pack(bytes)}: 1, 2, 4, 8 or 16, or 0 for none. */
  public RecordBuilder pragmaPack(int bytes) {
    checkType(
        bytes == 0 || (IntMath.isPowerOfTwo(bytes) && bytes <= 16),
        "#pragma pack takes 1, 2, 4, 8 or 16, not %s",
        bytes);
    pragmaPack = bytes;
    return this;
  }

  /** Applies the {@code ms_struct} attribute: Microsoft's bit-field rules on another ABI. */
  public RecordBuilder msStruct() {
    msStruct = true;
    return this;
  }

  /**
   * Applies the {@code gcc_struct} attribute, which undoes {@link AbiOption#MS_BITFIELDS}. Targets
   * with Microsoft's ABI refuse it.
   */
  public RecordBuilder gccStruct() {
    checkType(
        !record.target().abi().has(AbiRule.MS_RECORD_LAYOUT),
        "'gcc_struct' cannot replace Microsoft's layout");
    gccStruct = true;
    return this;
  }

  /**
   * Lays the record out, completes it and returns it.
   *
   * @throws IllegalArgumentException if it is already defined, too large, or repeats a name
   */
  public CRecord define() {
    boolean microsoft = record.target().abi().has(AbiRule.MS_RECORD_LAYOUT);
    record.complete(
        new RecordBody(this, microsoft ? MicrosoftLayout.of(this) : SystemVLayout.of(this)));
    return record;
  }

  void checkSize(long bytes) {
    checkType(bytes <= record.target().maxObjectSize(), "'%s' is too large", record);
  }

  private void requireClass(String feature) {
    checkType(
        record.language() == Language.CXX && !record.isUnion(),
        "'%s' is not a C++ class, so it cannot have %s",
        record,
        feature);
    record.target().requireClasses(feature);
  }
}
