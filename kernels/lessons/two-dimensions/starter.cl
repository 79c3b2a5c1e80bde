kernel void
mirror (global const int *in, global int *out, int width, int height)
{
  // TODO: Get this work-item's column and row, and stop if it has no pixel.

  // TODO: Fill its pixel of out from the other side of the same row of in.
}
