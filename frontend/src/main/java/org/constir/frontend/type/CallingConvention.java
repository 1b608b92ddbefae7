package org.constir.frontend.type;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static org.constir.frontend.type.InvalidTypeException.checkType;

import com.google.common.base.Ascii;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** How a function is called, which is part of its type. Immutable. */
public final class CallingConvention {
  /** A convention, named as its attribute is. Later releases may add constants at the end. */
  public enum Kind {
    /** The target's own convention, by whatever name it was asked for. */
    CDECL,
    /** On i386, the callee pops the arguments. */
    STDCALL,
    /** On i386, two arguments go in registers. */
    FASTCALL,
    /** On i386, the first argument goes in a register. */
    THISCALL,
    /** Borland's convention on i386. */
    PASCAL,
    /** Microsoft's convention for vectors on x86. */
    VECTORCALL,
    /** Intel's convention on x86, which uses all the registers that it can. */
    REGCALL,
    /** The convention of Intel's OpenCL builtins. */
    INTEL_OCL_BICC,
    /** The convention of 64-bit Windows, on another system. */
    MS_ABI,
    /** The x86-64 System V convention, on Windows. */
    SYSV_ABI,
    /** ARM's {@code pcs("aapcs")}. */
    AAPCS,
    /** ARM's {@code pcs("aapcs-vfp")}. */
    AAPCS_VFP,
    /** AArch64's convention for vector functions. */
    AARCH64_VECTOR_PCS,
    /** AArch64's convention for scalable vectors. */
    AARCH64_SVE_PCS,
    /** RISC-V's convention for vector functions. */
    RISCV_VECTOR_CC,
    /** Swift's convention. */
    SWIFTCALL,
    /** Swift's convention for asynchronous functions. */
    SWIFTASYNCCALL,
    /** The callee saves most general registers. */
    PRESERVE_MOST,
    /** The callee saves the vector registers too. */
    PRESERVE_ALL,
    /** The callee saves as few registers as it can. */
    PRESERVE_NONE
  }

  /** The convention of a function without attributes. */
  public static final CallingConvention DEFAULT =
      new CallingConvention(Kind.CDECL, OptionalInt.empty(), false);

  private final Kind kind;
  private final OptionalInt registerParameters;
  private final boolean savesAllRegisters;

  private CallingConvention(Kind kind, OptionalInt registerParameters, boolean savesAllRegisters) {
    this.kind = kind;
    this.registerParameters = registerParameters;
    this.savesAllRegisters = savesAllRegisters;
  }

  /** Returns a convention of this kind. See {@link Target#supports(CallingConvention)}. */
  public static CallingConvention of(Kind kind) {
    return new CallingConvention(requireNonNull(kind), OptionalInt.empty(), false);
  }

  /** Returns what x86's {@code regparm(count)} asks for. */
  public static CallingConvention regparm(int count) {
    checkArgument(count >= 0, "regparm(%s) is negative", count);
    return new CallingConvention(Kind.CDECL, OptionalInt.of(count), false);
  }

  /** Returns what x86's {@code no_caller_saved_registers} asks for. */
  public static CallingConvention noCallerSavedRegisters() {
    return new CallingConvention(Kind.CDECL, OptionalInt.empty(), true);
  }

  /**
   * Returns what this and another ask for together.
   *
   * @throws InvalidTypeException if they contradict each other
   */
  public CallingConvention with(CallingConvention other) {
    checkType(
        kind == Kind.CDECL || other.kind == Kind.CDECL || kind == other.kind,
        "a function cannot be both %s and %s",
        this,
        other);
    return new CallingConvention(
        kind == Kind.CDECL ? other.kind : kind,
        other.registerParameters.isPresent() ? other.registerParameters : registerParameters,
        savesAllRegisters || other.savesAllRegisters);
  }

  /** Returns the kind. */
  public Kind kind() {
    return kind;
  }

  /** Returns the argument of {@code regparm}, if there is one. */
  public OptionalInt registerParameters() {
    return registerParameters;
  }

  /** Returns whether the function has {@code no_caller_saved_registers}. */
  public boolean savesAllRegisters() {
    return savesAllRegisters;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CallingConvention that
        && kind == that.kind
        && registerParameters.equals(that.registerParameters)
        && savesAllRegisters == that.savesAllRegisters;
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind.name(), registerParameters, savesAllRegisters);
  }

  /** Returns the spelling, such as {@code __attribute__((stdcall))}. The default's is empty. */
  @Override
  public String toString() {
    StringJoiner words = new StringJoiner(", ", "__attribute__((", "))").setEmptyValue("");
    String name = Ascii.toLowerCase(kind.name());
    if (kind == Kind.AAPCS || kind == Kind.AAPCS_VFP) {
      words.add("pcs(\"" + name.replace('_', '-') + "\")");
    } else if (kind != Kind.CDECL) {
      words.add(name);
    }
    registerParameters.ifPresent(count -> words.add("regparm(" + count + ")"));
    return (savesAllRegisters ? words.add("no_caller_saved_registers") : words).toString();
  }
}
