#include <stdio.h>

struct Planet {
  const char *name;
  int days;
  const struct Planet *inner;
};

extern const struct Planet *const planets[];
extern const int *const year;
extern const int alignment;

int main(void) {
  for (int i = 0; planets[i]; i++) {
    const struct Planet *p = planets[i];
    printf("%s: %d days, outside %s\n", p->name, p->days, p->inner ? p->inner->name : "the Sun");
  }
  printf("They line up every %d days, or %d years.\n", alignment, alignment / *year);
}
