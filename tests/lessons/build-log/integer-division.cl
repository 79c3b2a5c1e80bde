// fails with: was expected
kernel void
convert (float celsius, global float *fahrenheit)
{
  float factor = 9 / 5;
  float scaled = celsius * factor;
  fahrenheit[0] = scaled + 32;
}
