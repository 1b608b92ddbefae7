; A table of offsets from its own address. Draw it: bin/constir fold --dot examples/offsets.ll
declare void @open()
declare void @close()

@offsets = constant [2 x i64] [
  i64 sub (i64 ptrtoint (ptr @open to i64), i64 ptrtoint (ptr @offsets to i64)),
  i64 sub (i64 ptrtoint (ptr @close to i64), i64 ptrtoint (ptr @offsets to i64))]
