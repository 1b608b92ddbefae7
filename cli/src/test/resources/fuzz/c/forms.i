typedef struct { int a : 3; union { char c[4]; float f; }; long tail[]; } S;
enum E : short { A = -1, B = sizeof(S) };
typedef int V __attribute__((vector_size(8)));
static int f(int n) { int s = 0; for (int i = 0; i < n; i++) switch (i) { case 1 ... 2: s += i; break; default: goto out; } out: return s; }
constexpr _Complex double z = 1.0 + 2.0i;
S s = {.a = 1, .c = "abc"}; V v = (V){1, 2} << 1; char *p = &s.c[1]; long q = (long)&s + 4;
int x[] = {[2] = f(3), _Generic(z, int: 1, default: 2), __builtin_offsetof(S, c[1]), ({ 1; })};
typeof(x[0]) *y = (int[]){1, 'a', U'\u00e9'}; _Alignas(16) _BitInt(70) w = 1wb << 0; _Static_assert(B, "");
