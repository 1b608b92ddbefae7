package org.constir.folding.memory;

import static com.google.common.base.Preconditions.checkArgument;
import static org.constir.ir.Nodes.typeOf;

import org.constir.folding.address.Address;
import org.constir.folding.engine.Rules;
import org.constir.folding.pass.FoldingPass;
import org.constir.folding.rules.BitcastRules;
import org.constir.folding.value.Literals;
import org.constir.folding.value.Members;
import org.constir.internal.DontInline;
import org.constir.ir.CastConstantExpr;
import org.constir.ir.CastOpcode;
import org.constir.ir.Constant;
import org.constir.ir.ConstantData;
import org.constir.ir.Context;
import org.constir.ir.Flags;
import org.constir.ir.GetElementPtrConstantExpr;
import org.constir.ir.GlobalAttributes;
import org.constir.ir.GlobalAttributes.Trait;
import org.constir.ir.GlobalVariable;
import org.constir.ir.Linkage;
import org.constir.ir.PoisonValue;
import org.constir.ir.UndefValue;
import org.constir.layout.DataLayout;
import org.constir.type.ArrayType;
import org.constir.type.FloatType;
import org.constir.type.IntegerType;
import org.constir.type.PointerType;
import org.constir.type.StructType;
import org.constir.type.Type;
import org.constir.type.VectorType;
import org.jspecify.annotations.Nullable;

/** Loads from constant variables. */
public final class Loads {
  /** How many unknown offsets a load looks under, so that a long chain of them stays linear. */
  private static final int MOST_UNKNOWN_OFFSETS = 16;

  private Loads() {}

  /** Like {@link #load}, for a pointer that may not be folded yet. */
  public static @Nullable Constant foldAndLoad(Rules rules, Type type, Constant pointer) {
    // Folding changes nothing that a load sees in a variable plus known offsets, unless it checks
    // flags.
    Address address =
        typeOf(pointer) instanceof PointerType && !rules.isStrict() && !rules.isExplained()
            ? objectAddress(rules, pointer)
            : null;
    return address != null && address.base() instanceof GlobalVariable
        ? from(rules.below(), type, address)
        : load(rules, type, FoldingPass.foldOne(rules, false, pointer));
  }

  /** Returns the value of a type at a folded pointer, as it is written in the initializer. */
  public static @Nullable Constant load(Rules rules, Type type, Constant pointer) {
    checkArgument(typeOf(pointer) instanceof PointerType, "cannot load from %s", typeOf(pointer));
    return rules.query(
        () -> "load " + type + ", " + pointer,
        () -> from(rules.below(), type, objectAddress(rules, pointer)));
  }

  static @Nullable Constant from(Rules rules, Type type, Address address) {
    Constant base = address.base();
    for (int i = 0;
        i < MOST_UNKNOWN_OFFSETS && base instanceof GetElementPtrConstantExpr gep;
        i++) {
      base = objectAddress(rules, gep.base()).base();
    }
    Constant contents = contents(rules, base);
    if (contents == null) {
      return null;
    } else if (base != address.base() || !rules.layout().hasFixedSize(typeOf(contents))) {
      Constant same = uniform(rules, contents, type);
      return same != null ? same : rules.decline("the offset into %s is not known", base);
    }
    long size = rules.layout().allocSize(typeOf(contents));
    if (!address.offset().fitsSigned(Long.SIZE - 2)) {
      return outside(rules, type, base);
    }
    long offset = address.offset().longValueExact();
    Constant value = offset >= 0 && offset <= size ? member(rules, contents, offset, type) : null;
    if (value != null) {
      return value;
    } else if (offset >= size) {
      return outside(rules, type, base);
    }
    value = uniform(rules, contents, type);
    if (value != null || !rules.layout().hasFixedSize(type)) {
      return value;
    }
    return offset < 0 && offset + rules.layout().storeSize(type) <= 0
        ? outside(rules, type, base)
        : fromBytes(rules, contents, offset, type);
  }

  private static Constant outside(Rules rules, Type type, Constant variable) {
    return rules.poison(type, "the load is outside %s", variable);
  }

  /** Also reads through a change of address space, which leaves a pointer at the same byte. */
  static Address objectAddress(Rules rules, Constant pointer) {
    Address address = rules.module().contentsAt(pointer);
    while (address.base() instanceof CastConstantExpr cast
        && cast.opcode() == CastOpcode.ADDR_SPACE_CAST) {
      Address inner = rules.module().contentsAt(cast.source());
      int width = Math.max(inner.offset().width(), address.offset().width());
      address =
          new Address(
              inner.base(),
              inner.offset().signExtend(width).add(address.offset().signExtend(width)),
              Flags.NONE,
              null);
    }
    return address;
  }

  /** Returns what is at an address for the whole run of any program that this is linked into. */
  static @Nullable Constant contents(Rules rules, Constant base) {
    if (!(base instanceof GlobalVariable variable)) {
      return rules.decline("%s is not known to be a variable", base);
    }
    GlobalAttributes attributes = variable.attributes();
    if (!attributes.has(Trait.CONSTANT) || attributes.has(Trait.EXTERNALLY_INITIALIZED)) {
      return rules.decline("%s may change", variable);
    } else if (attributes.isInterposable() || attributes.linkage() == Linkage.APPENDING) {
      return rules.decline("%s may be replaced at link time", variable);
    }
    Constant initializer = rules.module().finalDefinition(variable);
    return initializer != null ? initializer : rules.decline("%s is defined elsewhere", variable);
  }

  /** Walks down to a member that starts at the offset and has the loaded type, or its size. */
  @DontInline
  private static @Nullable Constant member(Rules rules, Constant contents, long offset, Type type) {
    DataLayout layout = rules.layout();
    Constant value = contents;
    while (value != null) {
      if (offset == 0) {
        Constant whole = whole(rules, value, type);
        if (whole != null) {
          return whole;
        }
      } else if (value == contents && (Literals.isZero(value) || value.isUndefOrPoison())) {
        return null; // LLVM reads these as bytes, which turns undef into zeros.
      }
      long index;
      if (typeOf(value) instanceof StructType struct && !struct.fields().isEmpty()) {
        index = layout.fieldAt(struct, offset);
        offset -= layout.fieldOffset(struct, (int) index);
      } else if (typeOf(value) instanceof ArrayType array && layout.allocSize(array) > 0) {
        index = offset / layout.allocSize(array.elementType());
        offset %= layout.allocSize(array.elementType());
      } else if (offset == 0
          && typeOf(value) instanceof VectorType vector
          && ImageWriter.hasWholeByteLanes(layout, vector)) {
        index = 0;
      } else {
        return null;
      }
      if (value instanceof ConstantData data && (offset != 0 || data.elementType() != type)) {
        return null; // Its bytes give the same number, with no node for the element.
      }
      value = index < Members.count(typeOf(value)) ? Members.at(value, index) : null;
    }
    return null;
  }

  @DontInline
  private static @Nullable Constant whole(Rules rules, Constant value, Type type) {
    DataLayout layout = rules.layout();
    if (typeOf(value) == type) {
      return value;
    } else if (!layout.hasFixedSize(type)
        || layout.sizeInBits(typeOf(value)) < layout.sizeInBits(type)) {
      return null;
    }
    Constant same = uniform(rules, value, type);
    return same != null ? same : BitcastRules.reinterpret(rules, value, type);
  }

  /** A value whose bytes are all alike reads the same as any type, at any offset. */
  @DontInline
  private static @Nullable Constant uniform(Rules rules, Constant value, Type type) {
    Context context = rules.context();
    DataLayout layout = rules.layout();
    if (value instanceof PoisonValue) {
      return context.poison(type);
    } else if (value instanceof UndefValue) {
      return context.undef(type);
    } else if (!layout.hasFixedSize(typeOf(value))
        || layout.sizeInBits(typeOf(value)) % Byte.SIZE != 0) {
      return null;
    } else if (Literals.isZero(value)) {
      return type.isSized() ? context.zero(type) : null;
    }
    boolean numbers =
        type.scalarType() instanceof IntegerType || type.scalarType() instanceof FloatType;
    return numbers && Literals.isAllOnes(value) ? context.allOnes(type) : null;
  }

  @DontInline
  private static @Nullable Constant fromBytes(
      Rules rules, Constant contents, long offset, Type type) {
    long size = rules.layout().storeSize(type);
    if (size > Members.MAX_COUNT) {
      return rules.decline("%s is too large to spell out", type);
    }
    Image image = new Image(rules.layout(), (int) size, /* tracksDefinedBytes= */ false);
    Constant value =
        ImageWriter.write(rules, contents, offset, image)
            ? new ImageReader(rules, image).read(type, 0)
            : null;
    return value != null ? value : rules.decline("the load takes in part of an address");
  }
}
