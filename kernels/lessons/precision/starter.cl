kernel void
add_up (global const float *readings, global float *totals, int sensors, int n)
{
  int sensor = get_global_id (0);
  if (sensor >= sensors)
    return;

  float sum = 0;
  // TODO: Keep what each addition drops, and add it to the next value.
  for (int row = 0; row < n; row++)
    {
      float value = readings[row * sensors + sensor];
      sum += value;
    }
  totals[sensor] = sum;
}
