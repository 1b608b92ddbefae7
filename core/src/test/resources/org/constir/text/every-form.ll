; Every top-level form and every instruction of the language reference. llvm-as accepts this file.
source_filename = "every-form"
target datalayout = "e-p1:16:16-i64:64-A5"
target triple = "x86_64-unknown-linux-gnu"
module asm "nop"

/* A comment with a ( and a " in it. */
$any = comdat any
$"a group" = comdat largest
%early = type { %late, [2 x <4 x half>] }
%opaque = type opaque
%packed = type <{ i8, i32 }>
%alias = type i32

@any = linkonce_odr dso_local unnamed_addr constant %alias 1, section "data", comdat, align 16
@"a group" = weak hidden thread_local(initialexec) local_unnamed_addr global i8 2, comdat($"a group"), !note !0
@far = internal addrspace(1) externally_initialized global %packed <{ i8 1, i32 2 }>, partition "p"
@imported = external dllimport global %opaque, code_model "small", no_sanitize_address "key"="value" #0
@maybe = extern_weak protected global i8
@tentative = common global %early zeroinitializer
@self = private global ptr @self
@label = global ptr blockaddress(@branches, %"the end")
@special = global [3 x ptr] [ptr dso_local_equivalent @callee, ptr no_cfi @callee, ptr ptrauth (ptr @callee, i32 1, i64 2)]
@event = global target("spirv.Event") zeroinitializer
@plain = alias i32, ptr @self
@inner = weak_odr alias i8, getelementptr inbounds (i8, ptr addrspace(1) @far, i16 1), partition "p"
@near = alias i8, addrspacecast (ptr addrspace(1) @far to ptr)
@chosen = ifunc void (), ptr @resolver
%late = type { i8 }

declare !note !0 extern_weak cc 10 void @callee()
declare noundef align 8 dereferenceable(4) ptr @attributed(ptr byval(%late) align(4), i32 range(i32 0, 9) %named, float nofpclass(nan inf), ptr captures(address, ret: provenance) initializes((0, 4)), ...) nounwind memory(argmem: read) allocsize(1) uwtable(sync) "key" #0
declare riscv_vls_cc(128) void @convention() align 4 gc "shadow-stack"
declare i32 @personality(...)

define internal fastcc ptr @resolver() unnamed_addr #0 section "text" comdat($any) align 2 prefix i32 1 prologue i8 2 !note !0 {
  ret ptr @callee
}

define i32 @memory(ptr %p, i32, ...) !dbg !4 {
  %a = alloca inalloca i32, i32 %0, align 4, addrspace(5)
  %b = alloca [2 x target("spirv.Event")], addrspace(5), !note !0
  %c = getelementptr inbounds nuw [2 x target("spirv.Event")], ptr addrspace(5) %b, i32 0, i32 1, !note !0
    #dbg_value(i32 %0, !5, !DIExpression(DW_OP_plus_uconst, 1), !6)
  store atomic volatile i32 1, ptr addrspace(5) %a syncscope("agent") release, align 4
  fence syncscope("singlethread") seq_cst
  cmpxchg weak volatile ptr %p, i32 1, i32 2 acq_rel monotonic, align 4
  %old = extractvalue { i32, i1 } %2, 0, !note !{!"inline", ptr @any}
  %7 = atomicrmw volatile fmaximum ptr %p, float 1.0 acquire
  %next = va_arg ptr %p, i32
  %tile = bitcast <256 x i32> zeroinitializer to x86_amx
  %r = notail call ptr (ptr, i32, float, ptr, ...) @attributed(ptr byval(%late) %p, i32 1, float %7, ptr null, i8 signext 1) #0 [ "deopt"(i32 1), "empty"() ]
  call void asm sideeffect alignstack inteldialect "nop", ""()
  call addrspace(1) void @far()
  tail call void %p()
  call nnan float %p()
  %name = call i32 @llvm.read_register.i32(metadata !{!"sp"})
  ret i32 %old
}

define i32 @branches(i1 %c, i32 %n) {
  br i1 %c, label %1, label %loop
1:
  switch i32 %n, label %loop [ i32 0, label %jump
                               i32 1, label %"the end" ], !note !0
loop:
  %i = phi i32 [ 0, %0 ], [ 1, %1 ], [ %j, %loop ], !note !0
  %j = add nuw nsw i32 %i, %i
  br label %loop
jump:
  indirectbr ptr blockaddress(@branches, %"the end"), [label %"the end"]
"the end":
  callbr void asm "", "!i"() to label %done [label %never]
never:
  unreachable
done:
  ret i32 0
  uselistorder i32 %i, { 1, 0 }
}

define void @itanium() personality ptr @personality {
  invoke cc 10 void @callee() to label %done unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup catch ptr null filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %e
done:
  ret void
}

define void @funclets() personality ptr @personality {
  invoke cc 10 void @callee() to label %done unwind label %dispatch
dispatch:
  %s = catchswitch within none [label %handler] unwind label %cleanup
handler:
  %h = catchpad within %s [ptr null, i32 64]
  catchret from %h to label %done
cleanup:
  %c = cleanuppad within none []
  cleanupret from %c unwind to caller
done:
  ret void
}

define i1 @pure(float %x, <2 x i8> %v) {
  %a = fneg fast float %x
  %b = fptoui float %a to i16
  %c = trunc nuw nsw i16 %b to i8
  %d = insertelement <2 x i8> %v, i8 %c, i32 0
  %e = shufflevector <2 x i8> %d, <2 x i8> poison, <1 x i32> <i32 1>
  %f = extractelement <1 x i8> %e, i64 0
  %g = insertvalue %early poison, i8 %f, 0, 0
  %h = extractvalue %early %g, 0, 0
  %i = icmp samesign ult i8 %h, 3
  %j = select nsz i1 %i, float %x, float 0.0
  %k = fcmp ninf true float %j, %j
  ret i1 %k
}

attributes #0 = { nounwind alignstack=8 "no-value" "with"="value" }

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!3}
!odd\20name = !{}
!0 = distinct !{!0, null, i32 1, ptr @self}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a(.c", directory: "")
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = distinct !DISubprogram(name: "memory", unit: !1, spFlags: DISPFlagDefinition | DISPFlagOptimized)
!5 = !DILocalVariable(name: "n", scope: !4)
!6 = !DILocation(line: 1, scope: !4)

^0 = module: (path: "every-form.o", hash: (0, 0, 0, 0, 0))
^1 = flags: 8
