/* A tour of `constir eval`. It needs no header. */

enum color { RED, GREEN = 5, BLUE };

/* Casts and sizes are those of the target. */
typedef void *HANDLE;
HANDLE invalid = (HANDLE)(long)-1;
unsigned char wrapped = (unsigned char)-1 << 4;
float third = 1.0f / 3;

/* So are records. */
struct __attribute__((packed)) header {
  unsigned version : 4, length : 12;
  long stamp;
};
int header_size = sizeof(struct header);

/* An address is a symbol and an offset. */
struct entry {
  const char *name;
  enum color color;
};
const struct entry table[] = {{"red", RED}, [2] = {.name = "blue", BLUE}};
const enum color *last = &table[2].color;

/* Beyond C, an initializer may call the file's functions. */
static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
int twentieth = fibonacci(20);

#define MASK(bits) ((1ull << (bits)) - 1)
