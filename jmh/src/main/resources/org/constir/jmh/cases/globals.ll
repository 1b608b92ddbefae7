; What the mixed cases point to. Loads read the constants.
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"

%point = type { float, float }
%header = type <{ i16, i64, [6 x i8] }>
%shape = type { i8, ptr, [3 x %point], %header, i32 }
%scene = type { i64, [5 x %shape], [4 x [4 x double]] }

@count = global i32 0, align 4
@buffer = global [4096 x i8] zeroinitializer, align 64
@cursor = internal global %shape zeroinitializer, align 8
@scenes = global [3 x %scene] zeroinitializer, align 16
@imported = external global %scene, align 8
@optional = extern_weak global %shape
@device = addrspace(3) global [16 x %shape] zeroinitializer, align 8

@message = private constant [29 x i8] c"cannot open %s: error %d\0A\09\FF\80\00"
@primes = constant [12 x i32] [i32 2, i32 3, i32 5, i32 7, i32 251, i32 257, i32 8191, i32 65521, i32 65537, i32 524287, i32 16777213, i32 2147483647]
@weights = constant [2 x [3 x double]] [[3 x double] [double 0.1, double -2.5, double 1.0e100], [3 x double] [double -0.0, double 3.0, double 6.02e23]]
@masks = constant [2 x <8 x i16>] [<8 x i16> <i16 1, i16 -2, i16 4, i16 -8, i16 16, i16 -32, i16 64, i16 -128>, <8 x i16> splat (i16 255)]
@methods = constant { [4 x ptr] } { [4 x ptr] [ptr null, ptr @message, ptr @draw, ptr @erase] }
@triangle = constant %shape { i8 3, ptr getelementptr inbounds nuw (i8, ptr @message, i64 7), [3 x %point] [%point { float 0.5, float 1.0 }, %point zeroinitializer, %point { float -4.0, float 2.25 }], %header <{ i16 513, i64 -81985529216486896, [6 x i8] c"solid\00" }>, i32 -1 }
@blank = constant %shape zeroinitializer

declare void @draw(ptr)
declare void @erase(ptr)
