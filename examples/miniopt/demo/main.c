#include <stdio.h>

int brighten(int pixel);
int dim(int pixel);
int white(void);

int main(void) {
  printf("%d %d %d %d\n", brighten(50), brighten(200), dim(200), white());
}
