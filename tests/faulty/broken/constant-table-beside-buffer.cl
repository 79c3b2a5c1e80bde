// A table takes up an address of its own, next to the buffer that is overrun.
constant int steps[2] = { 0, 1 };

kernel void
stride (global const int *in, global int *out)
{
  int i = get_global_id (0);
  out[i] = in[i + steps[i % 2]]; // fault: out-of-bounds of in
}
