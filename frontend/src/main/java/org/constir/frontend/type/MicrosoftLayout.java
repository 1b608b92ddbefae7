package org.constir.frontend.type;

import java.util.ArrayList;
import java.util.List;

/** Lays a record without bases out as Microsoft's compiler does. */
final class MicrosoftLayout {
  private static final int EMPTY_C_STRUCT_SIZE = 4;

  private final RecordBuilder source;
  private final boolean union;
  private final int packing;
  private final List<CField> fields = new ArrayList<>();
  private long size;
  private int alignment = 1;
  private int requiredAlignment;

  /** The size in bytes of the unit that bit-fields are filling, or 0. */
  private long openUnit;

  private long spareBits;

  private MicrosoftLayout(RecordBuilder source) {
    this.source = source;
    this.union = source.record.isUnion();
    this.requiredAlignment = Math.max(source.alignment, 1);
    // A pragma that asks for more than a pointer's size is ignored.
    long pointerSize = source.record.target().voidType().pointer().size();
    boolean byPragma = source.pragmaPack != 0 && source.pragmaPack <= pointerSize;
    int limit = byPragma ? source.pragmaPack : source.record.target().structPacking();
    this.packing = source.packed ? 1 : limit == 0 ? Alignments.MAX : limit;
  }

  static RecordLayout of(RecordBuilder source) {
    return new MicrosoftLayout(source).layOut();
  }

  private RecordLayout layOut() {
    for (Member member : source.members) {
      int required = requiredAlignmentOf(member);
      int natural = member.packed ? 1 : Math.min(member.type.naturalAlignment(), packing);
      int fieldAlignment = Math.max(natural, required);
      long bitOffset;
      if (member.isBitField()) {
        bitOffset = placeBitField(member, fieldAlignment);
      } else {
        requiredAlignment = Math.max(requiredAlignment, required);
        openUnit = 0;
        bitOffset = allocate(member.typeSize(), fieldAlignment);
      }
      fields.add(new CField(source.record, fields.size(), member, bitOffset, fieldAlignment));
    }
    alignment = Math.max(alignment, requiredAlignment);
    boolean c = source.record.language() == Language.C;
    size =
        Alignments.roundUp(
            size, c ? alignment : Math.max(Math.min(alignment, packing), requiredAlignment));
    if (size == 0) {
      size = c && requiredAlignment < EMPTY_C_STRUCT_SIZE ? EMPTY_C_STRUCT_SIZE : alignment;
    }
    source.checkSize(size);
    return new RecordLayout(
        List.of(), List.copyOf(fields), size, alignment, size, requiredAlignment);
  }

  /** Returns the alignment that attributes give a member, on it or anywhere within its type. */
  private static int requiredAlignmentOf(Member member) {
    int required =
        Math.max(
            member.alignment, member.type.hasExplicitAlignment() ? member.type.alignment() : 1);
    return member.type.innermostElement() instanceof CRecord record
        ? Math.max(required, record.definition().layout.requiredAlignment())
        : required;
  }

  private long placeBitField(Member member, int fieldAlignment) {
    int width = member.bitWidth;
    long unit = member.type.size();
    if (width == 0 && openUnit == 0) {
      return union ? 0 : size * 8;
    }
    if (!union && width != 0 && unit == openUnit && width <= spareBits) {
      long offset = size * 8 - spareBits;
      spareBits -= width;
      return offset;
    }
    openUnit = width == 0 ? 0 : unit;
    spareBits = unit * 8 - width;
    // In a union, a bit-field counts towards the size but not the alignment.
    return union ? allocate(unit, 1) : allocate(openUnit, fieldAlignment);
  }

  /** Takes the next aligned bytes and returns their offset in bits. */
  private long allocate(long bytes, int partAlignment) {
    long offset = union ? 0 : Alignments.roundUp(size, partAlignment);
    size = Math.max(size, offset + bytes);
    source.checkSize(size);
    alignment = Math.max(alignment, partAlignment);
    return offset * 8;
  }
}
