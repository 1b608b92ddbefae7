package org.constir.folding.analysis;

import java.math.BigInteger;
import org.constir.folding.address.Address;
import org.constir.folding.address.GepCursor;
import org.constir.folding.address.Globals;
import org.constir.folding.engine.Rules;
import org.constir.ir.Constant;
import org.constir.ir.ConstantExprKeyType;
import org.constir.ir.ConstantInt;
import org.constir.ir.Flags;
import org.constir.ir.GlobalValue;
import org.constir.ir.GlobalVariable;
import org.constir.layout.DataLayout;
import org.constir.number.ApInt;
import org.constir.type.PointerType;

/**
 * Decides whether a GEP is certain to break its flags. The promises cover each index in turn, not
 * just the total, so this follows the pointer step by step in unbounded arithmetic.
 */
public final class GepBounds {
  private final DataLayout layout;
  private final Flags flags;
  private final Address start;
  private final int width;
  private final boolean nullIsValid;
  private BigInteger signedSum = BigInteger.ZERO;
  private BigInteger unsignedSum = BigInteger.ZERO;

  private GepBounds(Rules rules, Flags flags, Address start) {
    this.layout = rules.layout();
    this.nullIsValid = rules.settings().nullIsValid() || start.base().type() != PointerType.PTR;
    this.flags = flags;
    this.start = start;
    this.width = start.offset().width();
  }

  public static boolean isBroken(Rules rules, ConstantExprKeyType gep) {
    DataLayout layout = rules.layout();
    if (Address.ofStep(layout, gep) == null) {
      return false;
    }
    GepBounds bounds = new GepBounds(rules, gep.flags(), rules.module().contentsAt(gep.operand(0)));
    for (GepCursor step = new GepCursor(gep); step.next(); ) {
      boolean broken =
          step.isField()
              ? bounds.breaks(ApInt.one(2), step.fieldOffset(layout))
              : bounds.breaks(((ConstantInt) step.index()).value(), step.stride(layout));
      if (broken) {
        return true;
      }
    }
    return false;
  }

  /** Takes one step, and returns whether it breaks a promise. */
  private boolean breaks(ApInt index, long stride) {
    ApInt extended = index.signExtend(Math.max(width, index.width()));
    BigInteger signedStep = extended.toBigInteger().multiply(BigInteger.valueOf(stride));
    signedSum = signedSum.add(signedStep);
    unsignedSum =
        unsignedSum.add(extended.toUnsignedBigInteger().multiply(BigInteger.valueOf(stride)));
    boolean wrapsSigned =
        !extended.fitsSigned(width)
            || signedStep.bitLength() >= width
            || signedSum.bitLength() >= width
            || wrapsAddress(signedSum);
    boolean wrapsUnsigned = !extended.fitsUnsigned(width) || wrapsAddress(unsignedSum);
    return (flags.contains(Flags.NUSW) && wrapsSigned)
        || (flags.contains(Flags.NUW) && wrapsUnsigned)
        || (flags.contains(Flags.INBOUNDS) && signedStep.signum() != 0 && leavesObject());
  }

  private boolean wrapsAddress(BigInteger sum) {
    ApInt number = start.number(layout);
    BigInteger least =
        number != null ? number.truncate(width).toUnsignedBigInteger() : leastAddress();
    BigInteger end = least.add(sum);
    return end.signum() < 0 ? number != null : end.bitLength() > width;
  }

  /** Where no object is at null, a variable is at its alignment or above. */
  private BigInteger leastAddress() {
    if (!start.isWithinOrPastEnd(layout)) {
      return BigInteger.ZERO;
    }
    GlobalValue variable = (GlobalValue) start.base();
    long least = nullIsValid ? 0 : Globals.alignment(layout, variable);
    return start.offset().toBigInteger().add(BigInteger.valueOf(least));
  }

  private boolean leavesObject() {
    Constant base = start.base();
    if (base instanceof GlobalVariable variable && Globals.hasExactSize(layout, variable)) {
      BigInteger size = BigInteger.valueOf(layout.allocSize(variable.attributes().valueType()));
      BigInteger from = start.offset().toBigInteger();
      BigInteger to = from.add(signedSum);
      return from.min(to).signum() < 0 || from.max(to).compareTo(size) > 0;
    }
    return base.isZero() && !nullIsValid;
  }
}
