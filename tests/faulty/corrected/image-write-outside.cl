kernel void
paint (write_only image2d_t picture)
{
  int2 at = (int2) (get_global_id (0), get_global_id (1));
  write_imagef (picture, at, (float4) (1));
}
