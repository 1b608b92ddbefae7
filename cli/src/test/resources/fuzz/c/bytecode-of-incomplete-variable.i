struct x y;
