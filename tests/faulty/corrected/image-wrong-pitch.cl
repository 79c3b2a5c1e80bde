kernel void
flatten (read_only image2d_t picture, global float *out)
{
  int x = get_global_id (0), y = get_global_id (1);
  out[y * 4 + x] = read_imagef (picture, (int2) (x, y)).x;
}
