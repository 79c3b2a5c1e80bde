kernel void
convert (float celsius, global float *fahrenheit)
{
  float factor = 9.0f / 5.0f;
  float scaled = celsius * factor;
  fahrenheit[0] = scaled + 32;
}
