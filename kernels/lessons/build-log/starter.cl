kernel void
convert (float celsius, float *fahrenheit)
{
  float factor = 9 / 5;
  float scaled = celsius * factor
  fahrenheit[0] = scald + 32;
}
