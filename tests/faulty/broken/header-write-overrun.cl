// A function in a header writes a pair where one element is left.
#include "header-write-overrun.h"

kernel void
pairs (global int *out)
{
  int i = get_global_id (0);
  if (i % 2 == 0)
    put_pair (out, i, i);
}
