; Filters on one channel of a pixel. The settings are in another module.

@gain = external constant i32
@shift = external constant i32

declare i32 @saturate(i32) memory(none) nounwind willreturn

; The product may be out of range, so one saturation stays.
define i32 @brighten(i32 range(i32 0, 256) %pixel) {
  %gain = load i32, ptr @gain
  %product = mul i32 %pixel, %gain
  %once = call i32 @saturate(i32 %product)
  %twice = call i32 @saturate(i32 %once)
  ret i32 %twice
}

; The range of the argument shows that none is needed.
define i32 @dim(i32 range(i32 0, 256) %pixel) {
  %shift = load i32, ptr @shift
  %less = ashr i32 %pixel, %shift
  %result = call i32 @saturate(i32 %less)
  ret i32 %result
}

define i32 @white() {
  %result = call i32 @saturate(i32 1000)
  ret i32 %result
}

define i32 @black() {
  ret i32 0
}
