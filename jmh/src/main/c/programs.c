/* Work for a constant evaluator: calls, array loops, pointer walks and float loops.
   It is both C, for constir, and C++, in which Clang runs the calls. */
#ifdef __cplusplus
#define FUNCTION constexpr
#define VALUE constinit
#else
#define FUNCTION static
#define VALUE
#endif

FUNCTION long binomial(int n, int k) {
  return k == 0 || k == n ? 1 : binomial(n - 1, k - 1) + binomial(n - 1, k);
}

FUNCTION int median_by_insertion_sort(int count) {
  int values[1500] = {};
  unsigned seed = 1;
  for (int i = 0; i < count; i++) {
    seed = seed * 1664525u + 1013904223u;
    int value = (int)(seed >> 12), place = i;
    for (; place > 0 && values[place - 1] > value; place--) values[place] = values[place - 1];
    values[place] = value;
  }
  return values[count / 2];
}

FUNCTION unsigned long long repeated_hash(const char *text, int times) {
  unsigned long long hash = 14695981039346656037ull;
  for (; times > 0; times--)
    for (const char *next = text; *next != 0; next++) hash = (hash ^ (unsigned char)*next) * 1099511628211ull;
  return hash;
}

FUNCTION double area_under_hyperbola(int strips) {
  double width = 1.0 / strips, area = 0;
  for (int strip = 0; strip < strips; strip++) area += width / (1 + (strip + 0.5) * width);
  return area;
}

VALUE long calls = binomial(21, 10);
VALUE int array_loops = median_by_insertion_sort(1500);
VALUE unsigned long long pointer_walks = repeated_hash("constants, folded and uniqued", 30000);
VALUE double float_loops = area_under_hyperbola(500000);
