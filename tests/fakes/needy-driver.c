/* A driver that never gets as far as being asked anything: a test takes its runtime away. */

extern const int fake_runtime;
const int *const needed = &fake_runtime;
