kernel void
shrink (write_only image2d_t picture)
{
  int x = get_global_id (0), y = get_global_id (1);
  if (x % 2 == 0)
    write_imagef (picture, (int2) (x / 2, y), (float4) (x));
}
