target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"

@g = external global i8

@alias = external global i8

declare void @ifunc()

define void @f() {
stub:
  unreachable
a:
  unreachable
b:
  unreachable
}
declare ptr @constir.ptrauth(ptr, i32, i64, ptr, ptr)
declare i32 @llvm.smin.i32(i32, i32)
declare i32 @llvm.smax.i32(i32, i32)
declare i8 @llvm.scmp.i8.i32(i32, i32)
declare i16 @llvm.scmp.i16.i32(i32, i32)

define { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } @value(i32 %x) {
  %t0 = insertelement <2 x i32> <i32 poison, i32 1>, i32 %x, i32 0, !constir.constant !{}
  %t1 = insertvalue { i32, i32 } { i32 poison, i32 1 }, i32 %x, 0, !constir.constant !{}
  %t2 = icmp eq i32 %x, 1
  %t3 = insertelement <2 x i32> poison, i32 %x, i64 0
  %t4 = shufflevector <2 x i32> %t3, <2 x i32> poison, <2 x i32> zeroinitializer, !constir.constant !{}
  %t5 = insertvalue [2 x i32] [i32 poison, i32 1], i32 %x, 0, !constir.constant !{}
  %t6 = zext i32 %x to i64
  %t7 = zext i32 %x to i128
  %t8 = sext i32 %x to i64
  %t9 = zext nneg i32 %x to i64
  %t10 = add i32 %x, 1
  %t11 = add i32 1, %x
  %t12 = sub i32 %x, 1
  %t13 = add nsw i32 %x, 1
  %t14 = getelementptr i8, ptr @g, i32 %x, !constir.inrange !{i64 0, i64 4}
  %t15 = getelementptr i8, ptr @g, i32 %x, !constir.inrange !{i64 0, i64 8}
  %t16 = getelementptr i8, ptr @g, i32 %x
  %t17 = getelementptr i16, ptr @g, i32 %x
  %t18 = getelementptr nuw i8, ptr @g, i32 %x
  %t19 = shufflevector <2 x i32> %t0, <2 x i32> %t0, <2 x i32> <i32 0, i32 1>
  %t20 = shufflevector <2 x i32> %t0, <2 x i32> %t0, <2 x i32> <i32 0, i32 poison>
  %t21 = extractelement <2 x i32> %t0, i32 %x
  %t22 = insertelement <2 x i32> %t0, i32 %x, i32 1
  %t23 = fneg fp128 0xL00000000000000003FFF800000000000
  %t24 = icmp ne i32 %x, 1
  %t25 = icmp samesign eq i32 %x, 1
  %t26 = select i1 %t2, i32 %x, i32 1
  %t27 = extractvalue { i32, i32 } %t1, 0
  %t28 = extractvalue { i32, i32 } %t1, 1
  %t29 = insertvalue { i32, i32 } %t1, i32 %x, 0
  %t30 = insertvalue { i32, i32 } %t1, i32 %x, 1
  %t31 = call i32 @llvm.smin.i32(i32 %x, i32 1)
  %t32 = call i32 @llvm.smax.i32(i32 %x, i32 1)
  %t33 = call i8 @llvm.scmp.i8.i32(i32 %x, i32 1)
  %t34 = call i16 @llvm.scmp.i16.i32(i32 %x, i32 1)
  %t35 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } { ptr @g, ptr @f, fp128 0xL00000000000000003FFF800000000000, i32 1, <2 x i32> poison, { i32, i32 } poison, i1 poison, i128 -1, half 0xH3C00, ptr null, { i32, i32 } zeroinitializer, i32 undef, i32 poison, [5 x i8] c"text\00", <2 x i32> poison, [2 x i32] poison, ptr @alias, ptr @ifunc, ptr blockaddress(@f, %a), ptr blockaddress(@f, %b), ptr dso_local_equivalent @f, ptr no_cfi @f, ptr ptrauth (ptr @f, i32 1, i64 2, ptr @g, ptr @g), i64 poison, i128 poison, i64 poison, i64 poison, i32 poison, i32 poison, i32 poison, i32 poison, ptr poison, ptr poison, ptr poison, ptr poison, ptr poison, <2 x i32> poison, <2 x i32> poison, i32 poison, <2 x i32> poison, fp128 poison, i1 poison, i1 poison, i32 poison, i32 poison, i32 poison, { i32, i32 } poison, { i32, i32 } poison, i32 poison, i32 poison, i8 poison, i16 poison }, <2 x i32> %t0, 4
  %t36 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t35, { i32, i32 } %t1, 5
  %t37 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t36, i1 %t2, 6
  %t38 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t37, <2 x i32> %t4, 14
  %t39 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t38, [2 x i32] %t5, 15
  %t40 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t39, i64 %t6, 23
  %t41 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t40, i128 %t7, 24
  %t42 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t41, i64 %t8, 25
  %t43 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t42, i64 %t9, 26
  %t44 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t43, i32 %t10, 27
  %t45 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t44, i32 %t11, 28
  %t46 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t45, i32 %t12, 29
  %t47 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t46, i32 %t13, 30
  %t48 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t47, ptr %t14, 31
  %t49 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t48, ptr %t15, 32
  %t50 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t49, ptr %t16, 33
  %t51 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t50, ptr %t17, 34
  %t52 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t51, ptr %t18, 35
  %t53 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t52, <2 x i32> %t19, 36
  %t54 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t53, <2 x i32> %t20, 37
  %t55 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t54, i32 %t21, 38
  %t56 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t55, <2 x i32> %t22, 39
  %t57 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t56, fp128 %t23, 40
  %t58 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t57, i1 %t24, 41
  %t59 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t58, i1 %t25, 42
  %t60 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t59, i32 %t26, 43
  %t61 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t60, i32 %t27, 44
  %t62 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t61, i32 %t28, 45
  %t63 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t62, { i32, i32 } %t29, 46
  %t64 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t63, { i32, i32 } %t30, 47
  %t65 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t64, i32 %t31, 48
  %t66 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t65, i32 %t32, 49
  %t67 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t66, i8 %t33, 50
  %t68 = insertvalue { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t67, i16 %t34, 51, !constir.constant !{}
  ret { ptr, ptr, fp128, i32, <2 x i32>, { i32, i32 }, i1, i128, half, ptr, { i32, i32 }, i32, i32, [5 x i8], <2 x i32>, [2 x i32], ptr, ptr, ptr, ptr, ptr, ptr, ptr, i64, i128, i64, i64, i32, i32, i32, i32, ptr, ptr, ptr, ptr, ptr, <2 x i32>, <2 x i32>, i32, <2 x i32>, fp128, i1, i1, i32, i32, i32, { i32, i32 }, { i32, i32 }, i32, i32, i8, i16 } %t68
}
