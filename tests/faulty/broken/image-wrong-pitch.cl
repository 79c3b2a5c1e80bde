// Pixels are copied to rows that are too long for the buffer.
kernel void
flatten (read_only image2d_t picture, global float *out)
{
  int x = get_global_id (0), y = get_global_id (1);
  out[y * 5 + x] = read_imagef (picture, (int2) (x, y)).x; // fault: out-of-bounds of out
}
