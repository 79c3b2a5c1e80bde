// fails with: was expected
kernel void
add_up (global const float *readings, global float *totals, int sensors, int n)
{
  int sensor = get_global_id (0);
  if (sensor >= sensors)
    return;

  float sum = 0;
  float lost = 0;
  for (int row = 0; row < n; row++)
    {
      float value = readings[row * sensors + sensor] - lost;
      float next = sum + value;
      lost = value - (next - sum);
      sum = next;
    }
  totals[sensor] = sum;
}
