target datalayout = "E-m:e-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"
target triple = "s390x-unknown-linux-gnu"

%row = type <{ float, x86_fp80, ppc_fp128, i200, i64, ptr, ptr, <2 x i32>, i8 }>

@"caf\C3\A9 \221\22" = private unnamed_addr constant [4 x i8] c"\22\\\FF\00"
@table = weak_odr hidden thread_local global %row <{ float 0xFFF00000A0000000, x86_fp80 0xK3FFBCCCCCCCCCCCCD000, ppc_fp128 0xMC0000000000000000000000000000000, i200 -803469022129495137770981046170581301261101496891396417650688, i64 sub (i64 ptrtoint (ptr getelementptr (i8, ptr @"caf\C3\A9 \221\22", i64 2) to i64), i64 ptrtoint (ptr @code to i64)), ptr addrspacecast (ptr addrspace(3) @weak to ptr), ptr blockaddress(@code, %next), <2 x i32> <i32 1, i32 -2>, i8 poison }>, section ".rows", align 32

@tail = alias i8, ptr getelementptr (i8, ptr @"caf\C3\A9 \221\22", i64 1)

@weak = extern_weak addrspace(3) global i8

define i8 @code(ptr %stub0) {
stub:
  unreachable
next:
  unreachable
}
