; A tour of what constir folds. Run: bin/constir fold examples/tour.ll
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%entry = type { i32, ptr }

@name = private constant [4 x i8] c"one\00"
@table = constant [2 x %entry] [%entry { i32 1, ptr @name }, %entry { i32 2, ptr null }]

; An address becomes a symbol plus an offset, and gains the flags that can be proved.
@field = constant ptr getelementptr ([2 x %entry], ptr @table, i64 0, i64 1, i32 1)

; sizeof, written as an offset from null.
@size = constant i64 ptrtoint (ptr getelementptr (%entry, ptr null, i64 1) to i64)

; The distance within one global is a number. Between two, it is left to the linker.
@distance = constant i64 sub (
    i64 ptrtoint (ptr getelementptr (%entry, ptr @table, i64 1) to i64),
    i64 ptrtoint (ptr @table to i64))
@relative = constant i32 trunc (
    i64 sub (i64 ptrtoint (ptr @field to i64), i64 ptrtoint (ptr @relative to i64)) to i32)

; A function of one block folds too. Floats are exact in every format.
define float @third() {
  %x = fdiv float 1.0, 3.0
  ret float %x
}

define i128 @wide() {
  %x = mul i128 18446744073709551615, 4294967297
  ret i128 %x
}

define <4 x i8> @lanes() {
  %x = bitcast i32 16909060 to <4 x i8>
  ret <4 x i8> %x
}

; Loads see through constant globals.
define i8 @letter() {
  %slot = getelementptr %entry, ptr @table, i64 0, i32 1
  %text = load ptr, ptr %slot
  %x = load i8, ptr %text
  ret i8 %x
}

define { i8, i1 } @checked() {
  %x = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 100, i8 100)
  ret { i8, i1 } %x
}

; --explain says why this is poison.
define i32 @shifted() {
  %x = shl i32 1, 32
  ret i32 %x
}

; --strict makes this poison, because the sum breaks its promise.
define i8 @wrapped() {
  %x = add nsw i8 127, 1
  ret i8 %x
}

; This depends on its argument, so it is not printed.
define i32 @twice(i32 %n) {
  %x = add i32 %n, %n
  ret i32 %x
}
