kernel void
multiply (global const float *a, global const float *b, global float *c, int rows, int inner, int columns)
{
  int column = get_global_id (0);
  int row = get_global_id (1);

  // TODO: Compute the element of c in this row and column.
}
