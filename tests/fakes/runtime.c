/* Stands in for a library that a driver needs, such as libstdc++. */

const int fake_runtime = 1;
