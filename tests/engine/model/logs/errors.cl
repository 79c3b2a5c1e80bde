#include "helpers.clh"
kernel void k (global float *out)
{
  /* été → */ out[0] = unknown;
  out[1] = HALF (1);
  out[2] == 1;
  out[3] = sin (out, 1); // error: 1:2: error: not a message
}
