kernel void
rotate_left (global float *data, global float *out)
{
  int i = get_global_id (0);
  float next = data[(i + 1) % 16];
  out[i] = next;
}
