// A small header for `constir list` and for the manual.
#include <stddef.h>

#define SHAPES_VERSION "1.2"
#define MAX_POINTS (1 << 4)
#define NO_CANVAS ((canvas *)-1)

typedef struct canvas canvas;

enum fill { HOLLOW, SOLID = 4 };

struct shape {
  char tag;
  size_t count;
  struct point { float x, y; } points[MAX_POINTS];
  enum fill fill;
};

size_t draw(canvas *on, const struct shape *shape);
