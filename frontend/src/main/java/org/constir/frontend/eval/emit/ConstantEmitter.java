package org.constir.frontend.eval.emit;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.primitives.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.constir.folding.Folder;
import org.constir.frontend.cast.CastKind;
import org.constir.frontend.cast.CastLowering;
import org.constir.frontend.cast.CastStep;
import org.constir.frontend.cast.Representations;
import org.constir.frontend.eval.base.Types;
import org.constir.frontend.eval.memory.Block;
import org.constir.frontend.eval.memory.Contents;
import org.constir.frontend.eval.memory.Initialization;
import org.constir.frontend.eval.memory.MemberPointer;
import org.constir.frontend.eval.memory.Page.Link;
import org.constir.frontend.eval.memory.Pointer;
import org.constir.frontend.eval.memory.Scalars;
import org.constir.frontend.eval.memory.StaticObjects;
import org.constir.frontend.eval.memory.Value;
import org.constir.frontend.type.CArray;
import org.constir.frontend.type.CField;
import org.constir.frontend.type.CFloat;
import org.constir.frontend.type.CMemberPointer;
import org.constir.frontend.type.CRecord;
import org.constir.frontend.type.CType;
import org.constir.frontend.type.CVoid;
import org.constir.frontend.type.Target;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.ConstantStruct;
import org.constir.ir.Context;
import org.constir.layout.DataLayout;
import org.constir.number.ApFloat;
import org.constir.number.ApInt;
import org.constir.type.ArrayType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * Turns a block into an IR constant with exactly its bytes and relocations. The constant has the
 * memory type of the block's type where that can hold it, and is otherwise a packed struct.
 */
final class ConstantEmitter {
  private record Piece(long offset, Constant value) {}

  /** A larger array spells its long runs of zeros as such, at the cost of its plain type. */
  private static final int LARGE_ARRAY = 1 << 16;

  private static final int LONG_RUN = 1 << 12;

  /** For text, a larger array of rows is bytes: a node and a spelled type for each row are vast. */
  private static final int VAST_ARRAY = 1 << 20;

  private final @Nullable NamedTypes namedTypes;
  private final StaticObjects statics;
  private final Target target;
  private final Context context;
  private final DataLayout layout;
  private final Function<Block, Constant> addressOf;
  private final Block block;
  private final Contents contents;
  private final boolean zeroIsNull;

  ConstantEmitter(
      Context context,
      @Nullable NamedTypes namedTypes,
      StaticObjects statics,
      Function<Block, Constant> addressOf,
      Block block) {
    this.namedTypes = namedTypes;
    this.statics = statics;
    this.target = block.type().target();
    this.context = context;
    this.layout = target.layout();
    this.addressOf = addressOf;
    this.block = block;
    this.contents = block.contents();
    this.zeroIsNull = !Types.contains(block.type(), CMemberPointer.class::isInstance);
  }

  Constant emit() {
    if (block.type() instanceof CRecord record && block.size() > record.size()) {
      List<Piece> pieces = new ArrayList<>();
      addMembers(pieces, record, 0, block.size());
      return packed(pieces, 0, block.size());
    }
    return block.type() instanceof CVoid ? context.struct() : object(0, block.type());
  }

  private Constant object(long offset, CType declared) {
    CType type = Types.plain(declared);
    long end = offset + declared.size();
    if (zeroIsNull && isZero(offset, end)) {
      return context.zero(irType(declared));
    } else if (type instanceof CArray array) {
      return array(offset, array.elementType(), array.length().orElseThrow());
    } else if (type.size() != declared.size()) {
      return struct(
          (StructType) irType(declared),
          List.of(new Piece(offset, object(offset, type))),
          offset,
          end);
    } else if (type instanceof CRecord record) {
      List<Piece> pieces = new ArrayList<>();
      addMembers(pieces, record, offset, end);
      return struct((StructType) irType(record), pieces, offset, end);
    }
    int lanes = Types.laneCount(type);
    if (lanes == 0) {
      return scalar(offset, type);
    }
    CType lane = Types.lane(type);
    List<Constant> values =
        IntStream.range(0, lanes).mapToObj(i -> object(offset + i * lane.size(), lane)).toList();
    return isZero(offset + lanes * lane.size(), end)
            && values.stream().allMatch(value -> value.type() == lane.irType())
        ? context.aggregate(type.memoryType(), values)
        : packed(List.of(), offset, end);
  }

  private Constant scalar(long offset, CType type) {
    Link link = contents.link(offset);
    int size = Scalars.storeSize(type);
    if (link != null) {
      return link(link.value(), type);
    } else if (type instanceof CMemberPointer && isZero(offset, offset + size)) {
      return link(MemberPointer.NULL, type);
    } else if (!isZero(offset + size, offset + type.size()) || type instanceof CMemberPointer) {
      return packed(List.of(), offset, offset + type.size());
    }
    ApInt bits = Scalars.bitsAt(contents, offset, size, type);
    if (type instanceof CFloat real) {
      return context.floating(ApFloat.fromBits(real.format(), bits));
    } else if (type.memoryType() instanceof PointerType pointer) {
      return bits.isZero()
          ? context.nullPointer(pointer)
          : context.intToPtr(context.integer(bits), pointer);
    }
    return type.memoryType() instanceof ArrayType
        ? context.bytes(contents.read(offset, size))
        : context.integer(bits);
  }

  private Constant link(Value value, CType type) {
    return value instanceof Pointer pointer
        ? address(pointer, type)
        : memberPointer((MemberPointer) value, (CMemberPointer) type);
  }

  private Constant address(Pointer pointer, CType type) {
    Constant base = addressOf.apply(requireNonNull(pointer.block()));
    IntegerType index = layout.indexType((PointerType) base.type());
    Constant address =
        pointer.offset() == 0
            ? base
            : context.getElementPtr(IntegerType.I8, base, context.integer(index, pointer.offset()));
    if (!(type.memoryType() instanceof PointerType goal)) {
      return context.ptrToInt(address, type.memoryType());
    }
    return goal == base.type() ? address : context.addrSpaceCast(address, goal);
  }

  /** Takes the member's address in its own class, and converts that as a cast would. */
  private Constant memberPointer(MemberPointer member, CMemberPointer type) {
    Representations abi = Representations.of(context);
    if (member.isNull()) {
      return abi.nullOf(type);
    }
    Constant own =
        member.field() != null
            ? abi.dataMemberPointer(member.field())
            : abi.memberFunctionPointer(
                type, addressOf.apply(statics.block(requireNonNull(member.method()))));
    if (member.owner().equals(type.owner())) {
      return own;
    }
    CastKind kind =
        type.owner().pathsTo(member.owner()).isEmpty()
            ? CastKind.DERIVED_TO_BASE_MEMBER_POINTER
            : CastKind.BASE_TO_DERIVED_MEMBER_POINTER;
    return CastLowering.of(Folder.of(context, layout))
        .lower(own, new CastStep(kind, type.member().memberPointer(member.owner()), type));
  }

  /** Bit-fields need no pieces: like padding, they are the bytes in between. */
  private void addMembers(List<Piece> pieces, CRecord record, long offset, long end) {
    for (CRecord.Base base : record.bases()) {
      addMembers(pieces, base.type(), offset + base.offset(), end);
    }
    List<CField> fields = record.fields();
    if (record.isUnion()) {
      fields =
          contents
              .activeMember(offset, record)
              .filter(member -> isSoleContent(offset, member))
              .stream()
              .toList();
    }
    for (CField field : fields) {
      long start = offset + field.offset();
      if (field.isFlexibleArray()) {
        CType element = ((CArray) field.type()).elementType();
        boolean own = offset == 0 && end > record.size();
        pieces.add(
            new Piece(
                start,
                array(start, element, own ? (end - start) / Math.max(1, element.size()) : 0)));
      } else if (!field.isBitField()) {
        pieces.add(new Piece(start, object(start, field.type())));
      }
    }
    pieces.sort(Comparator.comparingLong(Piece::offset));
  }

  private boolean isSoleContent(long union, CField member) {
    return Initialization.isComplete(contents, union, member, true)
        && contents.linkAcross(union + member.size()) < 0;
  }

  private Constant struct(StructType type, List<Piece> pieces, long start, long end) {
    List<Constant> fields = new ArrayList<>();
    int next = 0;
    long covered = start;
    for (Type field : type.fields()) {
      long offset = start + layout.fieldOffset(type, fields.size());
      long stop = offset + layout.allocSize(field);
      if (!isZero(covered, offset)) {
        return packed(pieces, start, end);
      } else if (next < pieces.size()
          && pieces.get(next).offset == offset
          && pieces.get(next).value.type() == field) {
        fields.add(pieces.get(next++).value);
      } else if (field instanceof ArrayType bytes
          && bytes.elementType() == IntegerType.I8
          && stop - offset <= LARGE_ARRAY
          && contents.firstLink(offset, stop) == stop) {
        fields.add(context.bytes(contents.read(offset, (int) (stop - offset))));
      } else {
        return packed(pieces, start, end);
      }
      covered = stop;
    }
    return next == pieces.size() && isZero(covered, end)
        ? context.aggregate(type, fields)
        : packed(pieces, start, end);
  }

  /** Returns the pieces in a row, with the links and bytes that lie between them. */
  private Constant packed(List<Piece> pieces, long start, long end) {
    List<Constant> fields = new ArrayList<>();
    long at = start;
    for (Piece piece : pieces) {
      if (piece.offset >= at) {
        addRaw(fields, at, piece.offset);
        fields.add(piece.value);
        at = piece.offset + layout.allocSize(piece.value.type());
      }
    }
    addRaw(fields, at, end);
    return packed(fields);
  }

  /** For text, stand-ins do not nest, since each level would spell the types within it again. */
  private Constant packed(List<Constant> parts) {
    List<Constant> fields = new ArrayList<>();
    for (Constant part : parts) {
      boolean splices =
          namedTypes != null
              && part instanceof ConstantStruct
              && part.type() instanceof StructType type
              && type.isPacked()
              && type.name().isEmpty();
      fields.addAll(splices ? part.operands() : List.of(part));
    }
    return context.aggregate(StructType.packed(Lists.transform(fields, Constant::type)), fields);
  }

  private void addRaw(List<Constant> fields, long start, long end) {
    long at = start;
    while (at < end) {
      long next = contents.firstLink(at, end);
      if (next > at) {
        fields.add(array(at, target.charType(), next - at));
        at = next;
      } else {
        Link link = requireNonNull(contents.link(at));
        fields.add(link(link.value(), link.type()));
        at += link.type().size();
      }
    }
  }

  private Constant array(long offset, CType element, long length) {
    long stride = element.size();
    long end = offset + stride * length;
    if (stride == 0 || (zeroIsNull && isZero(offset, end))) {
      return context.zero(ArrayType.of(irType(element), length));
    } else if (end - offset <= LARGE_ARRAY || !zeroIsNull) {
      return elements(offset, element, length);
    } else if (namedTypes != null
        && end - offset > VAST_ARRAY
        && !ConstantData.canHold(element.memoryType())
        && contents.firstLink(offset, end) == end) {
      return array(offset, target.charType(), end - offset);
    }
    List<Constant> runs = new ArrayList<>();
    long run = offset;
    for (long at = offset; at < end; ) {
      long zeros = (contents.firstNonZero(at, end) - at) / stride;
      if (zeros * stride >= LONG_RUN) {
        if (at > run) {
          runs.add(elements(run, element, (at - run) / stride));
        }
        runs.add(context.zero(ArrayType.of(irType(element), zeros)));
        run = at + zeros * stride;
      }
      at += (zeros + 1) * stride;
    }
    if (run < end) {
      runs.add(elements(run, element, (end - run) / stride));
    }
    return runs.size() == 1 ? runs.get(0) : packed(runs);
  }

  private Constant elements(long offset, CType element, long length) {
    Type type = irType(element);
    long stride = element.size();
    long end = offset + stride * length;
    if (ConstantData.canHold(type)
        && !(element instanceof CMemberPointer)
        && contents.firstLink(offset, end) == end) {
      byte[] bytes = contents.read(offset, Math.toIntExact(end - offset));
      for (int at = 0; layout.isBigEndian() && at < bytes.length; at += (int) stride) {
        Bytes.reverse(bytes, at, at + (int) stride);
      }
      return context.data(ArrayType.of(type, length), ByteBuffer.wrap(bytes));
    }
    List<Constant> values =
        IntStream.range(0, Math.toIntExact(length))
            .mapToObj(i -> object(offset + i * stride, element))
            .toList();
    Type first = values.isEmpty() ? type : values.get(0).type();
    return values.stream().allMatch(value -> value.type() == first)
        ? context.array(first, values)
        : packed(values);
  }

  private Type irType(CType type) {
    return NamedTypes.irType(namedTypes, type);
  }

  private boolean isZero(long start, long end) {
    return start >= end || contents.firstNonZero(start, end) == end;
  }
}
