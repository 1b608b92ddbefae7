package org.constir.type;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.List;

/** A pointer into an address space. Its width comes from the data layout. */
public final class PointerType extends Type {
  /** The greatest address space number. */
  public static final int MAX_ADDRESS_SPACE = (1 << 24) - 1;

  /** {@code ptr}, in address space 0. */
  public static final PointerType PTR = new PointerType(0);

  private final int addressSpace;

  private PointerType(int addressSpace) {
    super(addressSpace, List.of());
    this.addressSpace = addressSpace;
  }

  /** Returns {@code ptr addrspace(addressSpace)}. */
  public static PointerType of(int addressSpace) {
    checkArgument(
        addressSpace >= 0 && addressSpace <= MAX_ADDRESS_SPACE,
        "address space %s is not from 0 to %s",
        addressSpace,
        MAX_ADDRESS_SPACE);
    if (addressSpace == 0) {
      return PTR;
    }
    return RecentTypes.get(addressSpace) instanceof PointerType type
            && type.addressSpace == addressSpace
        ? type
        : RecentTypes.intern(addressSpace, new PointerType(addressSpace));
  }

  /** Returns the number of the address space. */
  public int addressSpace() {
    return addressSpace;
  }
}
