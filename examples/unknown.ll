; Functions of unknown arguments, for `constir fold --simplify`.

define i32 @difference(i32 %x) {
  %r = sub i32 %x, %x
  ret i32 %r
}

define i32 @same(i32 %x, i32 %y) {
  %either = or i32 %x, %y
  %r = and i32 %either, %x
  ret i32 %r
}

define i1 @digit(i8 range(i8 0, 10) %d) {
  %r = icmp ult i8 %d, 16
  ret i1 %r
}

define i32 @sum(i32 %x) {
  %next = add i32 1, %x
  %r = add i32 %next, 2
  ret i32 %r
}
