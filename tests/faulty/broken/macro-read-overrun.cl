// A macro lacks parentheses around its argument.
#define CELL(row, column) in[row * 4 + (column)]

kernel void
above (global const int *in, global int *out)
{
  int i = get_global_id (0);
  out[i] = CELL (4 - i / 4, i % 4); // fault: out-of-bounds of in
}
