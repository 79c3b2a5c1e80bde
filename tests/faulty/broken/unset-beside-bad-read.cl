// An unset value and a bad read have nothing to do with each other.
kernel void
both (global const int *in, global int *copy, global int *out)
{
  int i = get_global_id (0);
  int bias;
  out[i] = i + bias; // fault: uninitialized
  copy[i] = in[i + 1]; // fault: out-of-bounds of in
}
