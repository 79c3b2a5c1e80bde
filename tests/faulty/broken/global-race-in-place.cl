// A shift in place reads what a neighbour writes.
kernel void
rotate_left (global float *data)
{
  int i = get_global_id (0);
  float next = data[(i + 1) % 16]; // fault: data-race
  data[i] = next; // fault: data-race
}
