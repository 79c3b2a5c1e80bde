kernel void scale (global float *values, float factor)
{
  values[get_global_id (0)] *= factor;
}

kernel void is_null (global const int *pointer, global int *answer)
{
  *answer = pointer ? 1 : 2;
}

kernel __attribute__ ((reqd_work_group_size (4, 1, 1)))
void reverse_groups (global volatile int *restrict values, local int *scratch)
{
  scratch[get_local_id (0)] = values[get_global_id (0)];
  barrier (CLK_LOCAL_MEM_FENCE);
  values[get_global_id (0)] = scratch[3 - get_local_id (0)];
}

kernel void pack_colors (constant uchar3 *lut, global int *packed)
{
  uchar3 color = lut[get_global_id (0)];
  packed[get_global_id (0)] = color.x << 16 | color.y << 8 | color.z;
}

kernel void wait_for_host (global volatile int *flags)
{
  flags[0] = 1;
  while (!flags[1])
    ;
}
