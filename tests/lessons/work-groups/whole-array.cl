// fails with: was expected
kernel void
reverse_slices (global const int *in, global int *out)
{
  int item = get_local_id (0);
  int size = get_local_size (0);
  int start = get_group_id (0) * size;

  out[start + item] = in[get_global_size (0) - 1 - (start + item)];
}
