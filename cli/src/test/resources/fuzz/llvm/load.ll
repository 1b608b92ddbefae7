@g = constant { i8, [2 x i16], ptr } { i8 1, [2 x i16] [i16 2, i16 3], ptr @g }
define <2 x i8> @f() {
  %p = getelementptr inbounds i8, ptr @g, i64 2
  %v = load <2 x i8>, ptr %p
  ret <2 x i8> %v
}
