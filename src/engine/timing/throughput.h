/* How close a step comes to what its device can do: a point under a roofline. */

#pragma once

#include "engine/bench/peaks.h"
#include "engine/result/result.h"

/* What is not known is 0: all about operations unless the step states them, and all about the peak without one. */
typedef struct
{
  double bytes, operations; /* over all passes */
  gboolean bytes_stated;    /* otherwise they are the sizes of the step's buffers */
  double gbps, gflops;
  double intensity; /* operations a byte: the roofline's x, where @gflops is its y */

  PeakKind arithmetic;                   /* PEAK_FP32, PEAK_FP64 or PEAK_INT32, by the types of the step's buffers */
  double peak_gbps, peak_gflops;         /* the roof's slope and height, in that arithmetic */
  double bandwidth_share, compute_share; /* 1 is the peak. Data that fits a cache can pass it. */
  gboolean memory_bound;                 /* the point lies left of the ridge */
} Throughput;

/* For the step at @place, which has a time in @result. @peaks are from peaks_load(), and may be NULL. */
Throughput throughput_compute (const Result *result, guint place, const Peaks *peaks);

/* "812 GB/s (27% of the peak), 203 GFLOPS (0.4% of the peak)"; NULL where the step has neither. */
char *throughput_describe (const Throughput *self);
