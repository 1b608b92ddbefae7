package org.constir.frontend.cast;

/** One elementary conversion. These are the cast kinds of Clang 22. */
public enum CastKind {
  /** A conversion in a template, not yet resolved. */
  DEPENDENT("Dependent"),
  /** A change of qualifiers only. */
  NO_OP("NoOp"),
  /** From {@code _Atomic(T)} to {@code T}. */
  ATOMIC_TO_NON_ATOMIC("AtomicToNonAtomic"),
  /** From {@code T} to {@code _Atomic(T)}. */
  NON_ATOMIC_TO_ATOMIC("NonAtomicToAtomic"),
  /** The result of a conversion function, which the operand has already called. */
  USER_DEFINED_CONVERSION("UserDefinedConversion"),
  /** The result of a constructor, which the operand has already called. */
  CONSTRUCTOR_CONVERSION("ConstructorConversion"),
  /** Reads the object that an lvalue designates. */
  LVALUE_TO_RVALUE("LValueToRValue"),
  /** Views an lvalue as one of another type. */
  LVALUE_BIT_CAST("LValueBitCast"),
  /** {@code bit_cast}: reads a value's bytes as another type. */
  LVALUE_TO_RVALUE_BIT_CAST("LValueToRValueBitCast"),
  /** The same bits: between pointers, or between vectors and integers of one size. */
  BIT_CAST("BitCast"),
  /** Between pointers into different address spaces. */
  ADDRESS_SPACE_CONVERSION("AddressSpaceConversion"),
  /** From an array to its first element's address. */
  ARRAY_TO_POINTER_DECAY("ArrayToPointerDecay"),
  /** From a function to its address. */
  FUNCTION_TO_POINTER_DECAY("FunctionToPointerDecay"),
  /** A builtin function as a callee. */
  BUILTIN_FN_TO_FN_PTR("BuiltinFnToFnPtr"),
  /** From a null pointer constant to a pointer. */
  NULL_TO_POINTER("NullToPointer"),
  /** From an integer to a pointer, extended by the integer's signedness. */
  INTEGRAL_TO_POINTER("IntegralToPointer"),
  /** From a pointer to an integer, extended with zeros. */
  POINTER_TO_INTEGRAL("PointerToIntegral"),
  /** Whether a pointer is not null. */
  POINTER_TO_BOOLEAN("PointerToBoolean"),
  /** From a class, or a pointer or reference to it, to its base. Null stays null. */
  DERIVED_TO_BASE("DerivedToBase"),
  /** Like {@link #DERIVED_TO_BASE}, for a pointer that cannot be null. */
  UNCHECKED_DERIVED_TO_BASE("UncheckedDerivedToBase"),
  /** From a pointer or reference to a base to the derived class. Null stays null. */
  BASE_TO_DERIVED("BaseToDerived"),
  /** {@code dynamic_cast}. */
  DYNAMIC("Dynamic"),
  /** GNU's cast from a member's type to the union. */
  TO_UNION("ToUnion"),
  /** Discards a value. */
  TO_VOID("ToVoid"),
  /** From a null pointer constant to a member pointer. */
  NULL_TO_MEMBER_POINTER("NullToMemberPointer"),
  /** From a pointer to a member of a base to one of the derived class. */
  BASE_TO_DERIVED_MEMBER_POINTER("BaseToDerivedMemberPointer"),
  /** From a pointer to a member of a derived class to one of its base. */
  DERIVED_TO_BASE_MEMBER_POINTER("DerivedToBaseMemberPointer"),
  /** Between unrelated member pointers. */
  REINTERPRET_MEMBER_POINTER("ReinterpretMemberPointer"),
  /** Whether a member pointer is not null. */
  MEMBER_POINTER_TO_BOOLEAN("MemberPointerToBoolean"),
  /** Between integers, extended by the source's signedness. */
  INTEGRAL_CAST("IntegralCast"),
  /** Whether an integer is not zero. */
  INTEGRAL_TO_BOOLEAN("IntegralToBoolean"),
  /** From {@code true} to -1, as a vector's lane has it. */
  BOOLEAN_TO_SIGNED_INTEGRAL("BooleanToSignedIntegral"),
  /** From an integer to the nearest float. */
  INTEGRAL_TO_FLOATING("IntegralToFloating"),
  /** From a float to an integer, toward zero. */
  FLOATING_TO_INTEGRAL("FloatingToIntegral"),
  /** Whether a float is not zero; true of a NaN. */
  FLOATING_TO_BOOLEAN("FloatingToBoolean"),
  /** Between floating types. */
  FLOATING_CAST("FloatingCast"),
  /** From a scalar of the element type to a vector with it in each lane. */
  VECTOR_SPLAT("VectorSplat"),
  /** Between matrices of one shape, element by element. */
  MATRIX_CAST("MatrixCast"),
  /** Between fixed-point types, rounding down. */
  FIXED_POINT_CAST("FixedPointCast"),
  /** From an integer to a fixed-point type. */
  INTEGRAL_TO_FIXED_POINT("IntegralToFixedPoint"),
  /** From a fixed-point type to an integer, toward zero. */
  FIXED_POINT_TO_INTEGRAL("FixedPointToIntegral"),
  /** Whether a fixed-point value is not zero. */
  FIXED_POINT_TO_BOOLEAN("FixedPointToBoolean"),
  /** From a fixed-point type to a float. */
  FIXED_POINT_TO_FLOATING("FixedPointToFloating"),
  /** From a float to a fixed-point type, toward zero. */
  FLOATING_TO_FIXED_POINT("FloatingToFixedPoint"),
  /** From an integer to the complex type over it. */
  INTEGRAL_REAL_TO_COMPLEX("IntegralRealToComplex"),
  /** From a float to the complex type over it. */
  FLOATING_REAL_TO_COMPLEX("FloatingRealToComplex"),
  /** The real part of a complex integer. */
  INTEGRAL_COMPLEX_TO_REAL("IntegralComplexToReal"),
  /** The real part of a complex float. */
  FLOATING_COMPLEX_TO_REAL("FloatingComplexToReal"),
  /** Whether either part of a complex integer is not zero. */
  INTEGRAL_COMPLEX_TO_BOOLEAN("IntegralComplexToBoolean"),
  /** Whether either part of a complex float is not zero. */
  FLOATING_COMPLEX_TO_BOOLEAN("FloatingComplexToBoolean"),
  /** Between complex integers. */
  INTEGRAL_COMPLEX_CAST("IntegralComplexCast"),
  /** Between complex floats. */
  FLOATING_COMPLEX_CAST("FloatingComplexCast"),
  /** From a complex integer to a complex float. */
  INTEGRAL_COMPLEX_TO_FLOATING_COMPLEX("IntegralComplexToFloatingComplex"),
  /** From a complex float to a complex integer. */
  FLOATING_COMPLEX_TO_INTEGRAL_COMPLEX("FloatingComplexToIntegralComplex"),
  /** From the constant 0 to an OpenCL event or queue. */
  ZERO_TO_OCL_OPAQUE_TYPE("ZeroToOCLOpaqueType"),
  /** From an integer to an OpenCL sampler. */
  INT_TO_OCL_SAMPLER("IntToOCLSampler"),
  /** From a C pointer to an Objective-C object pointer. */
  C_POINTER_TO_OBJC_POINTER_CAST("CPointerToObjCPointerCast"),
  /** From a block pointer to an Objective-C object pointer. */
  BLOCK_POINTER_TO_OBJC_POINTER_CAST("BlockPointerToObjCPointerCast"),
  /** From any pointer to a block pointer. */
  ANY_POINTER_TO_BLOCK_POINTER_CAST("AnyPointerToBlockPointerCast"),
  /** Views an lvalue of one Objective-C object type as another. */
  OBJC_OBJECT_LVALUE_CAST("ObjCObjectLValueCast"),
  /** Retains an object under ARC. */
  ARC_PRODUCE_OBJECT("ARCProduceObject"),
  /** Takes over a retained object under ARC. */
  ARC_CONSUME_OBJECT("ARCConsumeObject"),
  /** Retains an autoreleased result under ARC. */
  ARC_RECLAIM_RETURNED_OBJECT("ARCReclaimReturnedObject"),
  /** Copies a block to the heap under ARC. */
  ARC_EXTEND_BLOCK_OBJECT("ARCExtendBlockObject"),
  /** Copies and autoreleases a block. */
  COPY_AND_AUTORELEASE_BLOCK_OBJECT("CopyAndAutoreleaseBlockObject"),
  /** Keeps a vector's leading lanes, or just the first as a scalar. */
  HLSL_VECTOR_TRUNCATION("HLSLVectorTruncation"),
  /** Passes an array by value. */
  HLSL_ARRAY_RVALUE("HLSLArrayRValue"),
  /** Keeps a matrix's leading rows and columns, or its first element as a scalar. */
  HLSL_MATRIX_TRUNCATION("HLSLMatrixTruncation"),
  /** Converts the leading scalars of one aggregate to those of another. */
  HLSL_ELEMENTWISE_CAST("HLSLElementwiseCast"),
  /** Converts one scalar to every scalar of an aggregate. */
  HLSL_AGGREGATE_SPLAT_CAST("HLSLAggregateSplatCast");

  private final String clangName;

  CastKind(String clangName) {
    this.clangName = clangName;
  }

  /** Returns the name in Clang's AST dumps, such as {@code IntegralCast}. */
  public String clangName() {
    return clangName;
  }

  /** Returns whether the kind has a meaning on values alone, and needs no language run time. */
  public boolean canBeLowered() {
    return switch (this) {
      case DEPENDENT,
          BUILTIN_FN_TO_FN_PTR,
          DYNAMIC,
          INT_TO_OCL_SAMPLER,
          ARC_PRODUCE_OBJECT,
          ARC_CONSUME_OBJECT,
          ARC_RECLAIM_RETURNED_OBJECT,
          ARC_EXTEND_BLOCK_OBJECT,
          COPY_AND_AUTORELEASE_BLOCK_OBJECT ->
          false;
      default -> true;
    };
  }
}
