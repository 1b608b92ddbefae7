target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
declare ptr @constir.ptrauth(ptr, i32, i64, ptr, ptr)

define { ptr, ptr, <vscale x 4 x i32>, <2 x i32>, [353 x i8], [353 x i8] } @value(ptr %"a pointer", i32 %x) {
  %t0 = call ptr @constir.ptrauth(ptr %"a pointer", i32 1, i64 2, ptr %"a pointer", ptr %"a pointer")
  %t1 = getelementptr inbounds i8, ptr %"a pointer", i32 %x, !constir.inrange !{i64 -8, i64 8}
  %t2 = insertelement <vscale x 4 x i32> poison, i32 %x, i64 0
  %t3 = shufflevector <vscale x 4 x i32> %t2, <vscale x 4 x i32> poison, <vscale x 4 x i32> zeroinitializer, !constir.constant !{}
  %t4 = add i32 %x, %x
  %t5 = insertelement <2 x i32> poison, i32 %x, i32 0
  %t6 = insertelement <2 x i32> %t5, i32 %t4, i32 1, !constir.constant !{}
  %t7 = select i1 true, [353 x i8] c"a literal that is long enough to get a name a literal that is long enough to get a name a literal that is long enough to get a name a literal that is long enough to get a name a literal that is long enough to get a name a literal that is long enough to get a name a literal that is long enough to get a name a literal that is long enough to get a name \00", [353 x i8] poison, !constir.constant !{}
  %t8 = trunc i32 %x to i8
  %t9 = insertvalue [353 x i8] %t7, i8 %t8, 0
  %t10 = insertvalue [353 x i8] %t7, i8 %t8, 1
  %t11 = insertvalue { ptr, ptr, <vscale x 4 x i32>, <2 x i32>, [353 x i8], [353 x i8] } poison, ptr %t0, 0
  %t12 = insertvalue { ptr, ptr, <vscale x 4 x i32>, <2 x i32>, [353 x i8], [353 x i8] } %t11, ptr %t1, 1
  %t13 = insertvalue { ptr, ptr, <vscale x 4 x i32>, <2 x i32>, [353 x i8], [353 x i8] } %t12, <vscale x 4 x i32> %t3, 2
  %t14 = insertvalue { ptr, ptr, <vscale x 4 x i32>, <2 x i32>, [353 x i8], [353 x i8] } %t13, <2 x i32> %t6, 3
  %t15 = insertvalue { ptr, ptr, <vscale x 4 x i32>, <2 x i32>, [353 x i8], [353 x i8] } %t14, [353 x i8] %t9, 4
  %t16 = insertvalue { ptr, ptr, <vscale x 4 x i32>, <2 x i32>, [353 x i8], [353 x i8] } %t15, [353 x i8] %t10, 5, !constir.constant !{}
  ret { ptr, ptr, <vscale x 4 x i32>, <2 x i32>, [353 x i8], [353 x i8] } %t16
}
