package org.constir.frontend.type;

import static org.constir.frontend.type.InvalidTypeException.checkType;

import com.google.common.math.LongMath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lays a record out by the System V rules, and its bases by the Itanium C++ ABI. */
final class SystemVLayout {
  private final RecordBuilder source;
  private final Target target;
  private final boolean msStruct;
  private final boolean union;

  /** The limit on the alignment of members, or 0. */
  private final int packing;

  private final List<CField> fields = new ArrayList<>();
  private final EmptySubobjects emptySubobjects = new EmptySubobjects();
  private int alignment;

  /** The end of the bytes that hold data. */
  private long dataSize;

  /** The end of all that is placed, which an empty base can put beyond the data. */
  private long end;

  /** The bits before {@link #dataSize} that the next bit-field may take. */
  private long spareBits;

  /** Under {@code ms_struct}, the size in bits of the unit being filled, or 0. */
  private long openUnit;

  private SystemVLayout(RecordBuilder source) {
    this.source = source;
    this.target = source.record.target();
    this.msStruct = source.msStruct || (target.has(AbiOption.MS_BITFIELDS) && !source.gccStruct);
    this.packing = source.pragmaPack == 0 ? target.structPacking() : source.pragmaPack;
    this.union = source.record.isUnion();
    this.alignment = Math.max(source.alignment, 1);
  }

  static RecordLayout of(RecordBuilder source) {
    return new SystemVLayout(source).layOut();
  }

  private RecordLayout layOut() {
    List<CRecord.Base> bases = placeBases();
    for (Member member : source.members) {
      if (!member.isBitField()) {
        placeField(member);
      } else if (msStruct) {
        placeMicrosoftBitField(member);
      } else {
        placeBitField(member);
      }
    }
    ClassTraits traits = ClassTraits.of(source);

    boolean needsAddress = source.record.language() == Language.CXX && traits.empty();
    long size = Alignments.roundUp(needsAddress ? Math.max(end, 1) : end, alignment);
    source.checkSize(size);
    long sizeAsBase = traits.lendsTailPadding(target) ? end : size;
    return new RecordLayout(bases, List.copyOf(fields), size, alignment, sizeAsBase, 1);
  }

  /** The first polymorphic base goes first, and shares its virtual table pointer. */
  private List<CRecord.Base> placeBases() {
    Map<CRecord, CRecord.Base> placed = new HashMap<>();
    Optional<CRecord> primary = source.bases.stream().filter(CRecord::isPolymorphic).findFirst();
    if (primary.isPresent()) {
      placed.put(primary.get(), placeBase(primary.get()));
    } else if (source.polymorphic) {
      CPointer table = target.voidType().pointer();
      occupy(table.size(), source.packed ? 1 : capped(table.alignment()));
    }
    return source.bases.stream()
        .map(base -> placed.computeIfAbsent(base, this::placeBase))
        .toList();
  }

  private CRecord.Base placeBase(CRecord type) {
    RecordBody body = type.definition();
    boolean empty = body.traits.empty();
    boolean atStart = empty && emptySubobjects.allow(type, 0);
    int baseAlignment = atStart ? type.naturalAlignment() : capped(type.naturalAlignment());
    long offset = atStart ? 0 : nextFreeOffset(type, baseAlignment);
    if (empty) {
      end = Math.max(end, offset + type.size());
    }
    occupy(empty ? 0 : offset + body.layout.sizeAsBase(), baseAlignment);
    CRecord.Base base = new CRecord.Base(type, offset);
    emptySubobjects.add(base);
    return base;
  }

  private void placeField(Member member) {
    int natural = isPacked(member) ? 1 : typeAlignment(member.type);
    int fieldAlignment = capped(Math.max(natural, member.alignment));
    long offset = union ? 0 : nextFreeOffset(member.type, fieldAlignment);
    spareBits = 0;
    openUnit = 0;
    occupy(offset + member.typeSize(), fieldAlignment);
    add(member, offset * 8, fieldAlignment);
  }

  /** Outside Apple's targets, packing a record does not pack its members that are no PODs. */
  private boolean isPacked(Member member) {
    boolean exempt =
        member.type instanceof CRecord record
            && record.language() == Language.CXX
            && !record.definition().traits.pod()
            && !record.definition().packed
            && !target.parsedTriple().isApple();
    return member.packed || (source.packed && !exempt);
  }

  /** Under {@code ms_struct}, a basic type is aligned to its size, even {@code double} on i386. */
  private int typeAlignment(CType type) {
    CType element = type.innermostElement();
    boolean basic =
        element instanceof CFloat
            || element instanceof CFixedPoint
            || (element instanceof CInteger integer && !integer.isBitPrecise());
    return msStruct && basic && type.isComplete() && LongMath.isPowerOfTwo(element.size())
        ? Math.max(type.alignment(), (int) element.size())
        : type.alignment();
  }

  /** A bit-field takes the next free bits, unless it would then straddle a unit of its type. */
  private void placeBitField(Member member) {
    int width = member.bitWidth;
    boolean packed = source.packed || member.packed;
    long requested = member.alignment * 8L;
    long offset = union ? 0 : dataSize * 8 - spareBits;
    long bitAlignment = Math.max(member.type.alignment() * 8L, requested);
    if (width == 0) {
      offset = Alignments.roundUp(offset, bitAlignment);
    } else if (packing != 0) {
      bitAlignment = Math.min(bitAlignment, packing * 8L);
      if (requested != 0 && member.alignment <= packing) {
        offset = Alignments.roundUp(offset, requested);
      }
    } else {
      bitAlignment = packed ? Math.max(requested, 1) : bitAlignment;
      boolean straddles = offset % bitAlignment + width > member.type.size() * 8;
      offset = Alignments.roundUp(offset, straddles ? bitAlignment : Math.max(requested, 1));
    }
    boolean alignsRecord = !member.name.isEmpty() || target.description.unnamedBitFieldsAlign;
    int fieldAlignment = alignsRecord ? (int) Math.max(bitAlignment / 8, 1) : 1;
    occupy((offset + width + 7) / 8, fieldAlignment);
    spareBits = dataSize * 8 - (offset + width);
    add(member, offset, fieldAlignment);
  }

  /** Bit-fields share a whole unit of their type for as long as their types have one size. */
  private void placeMicrosoftBitField(Member member) {
    int width = member.bitWidth;
    long unit = member.type.size() * 8;
    checkType(
        LongMath.isPowerOfTwo(unit),
        "Microsoft's bit-fields have no rule for '%s', whose size is not a power of two",
        member.type);
    if (union) {
      occupy(width == 0 ? 1 : unit / 8, 1);
      add(member, 0, 1);
      return;
    }
    boolean ignored = width == 0 && openUnit == 0;
    int wanted = Math.max(ignored ? 1 : (int) member.type.size(), member.alignment);
    int fieldAlignment = width == 0 ? wanted : capped(wanted);
    if (openUnit != unit || spareBits < width) {
      spareBits = 0;
    }
    long offset = dataSize * 8 - spareBits;
    if (width == 0 || spareBits == 0) {
      offset = Alignments.roundUp(offset, fieldAlignment * 8L);
      spareBits = width == 0 ? 0 : unit;
      dataSize = (offset + spareBits) / 8;
    }
    spareBits -= width;
    openUnit = width == 0 ? 0 : unit;
    occupy(dataSize, fieldAlignment);
    add(member, offset, fieldAlignment);
  }

  private long nextFreeOffset(CType type, int step) {
    long offset = Alignments.roundUp(dataSize, step);
    while (!emptySubobjects.allow(type, offset)) {
      offset += step;
    }
    return offset;
  }

  private int capped(int wanted) {
    return packing == 0 ? wanted : Math.min(wanted, packing);
  }

  private void occupy(long dataEnd, int partAlignment) {
    source.checkSize(dataEnd);
    dataSize = Math.max(dataSize, dataEnd);
    end = Math.max(end, dataEnd);
    alignment = Math.max(alignment, partAlignment);
  }

  private void add(Member member, long bitOffset, int fieldAlignment) {
    fields.add(new CField(source.record, fields.size(), member, bitOffset, fieldAlignment));
  }
}
