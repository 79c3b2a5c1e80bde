/* How close a step comes to what its device can do: a point under a roofline. */

#pragma once

#include "engine/run/result.h"

/* What the benchmark measured of a device; 0 for what it has not. */
typedef struct
{
  double memory_gbps;
  double fp32_gflops, fp64_gflops, int32_giops;
} Peak;

/* What is not known is 0: all about operations unless the step states them, and all about the peak without one. */
typedef struct
{
  double bytes, operations; /* over all passes */
  gboolean bytes_stated;    /* otherwise they are the sizes of the step's buffers */
  double gbps, gflops;
  double intensity; /* operations a byte: the roofline's x, where @gflops is its y */

  double peak_gbps, peak_gflops;         /* the roof's slope and height, in the arithmetic of the step's buffers */
  double bandwidth_share, compute_share; /* 1 is the peak. Data that fits a cache can pass it. */
  gboolean memory_bound;                 /* the point lies left of the ridge */
} Throughput;

/* Reads a small file. FALSE, with zeros, if the device has not been benchmarked. */
gboolean peak_load (const Device *device, Peak *peak);

/* For a step that has a time in @result. @peak may be NULL. */
Throughput throughput_compute (const Result *result, guint step, const Peak *peak);

/* "812 GB/s (27% of the peak), 203 GFLOPS (0.4% of the peak)"; NULL where the step has neither. */
char *throughput_describe (const Throughput *self);
