/* The results of a device's benchmark, such as its peak GFLOPS and bandwidth, and their cache on disk. */

#pragma once

#include "engine/devices/device.h"

/* In the order in which they are measured and shown. */
typedef enum
{
  PEAK_FP32,
  PEAK_FP64,
  PEAK_FP16,
  PEAK_INT32,
  PEAK_MEMORY,
  PEAK_LOCAL_MEMORY,
  PEAK_TO_DEVICE,
  PEAK_FROM_DEVICE,
  PEAK_TO_DEVICE_PINNED,
  PEAK_FROM_DEVICE_PINNED,
  PEAK_LAUNCH,
  N_PEAKS,
} PeakKind;

typedef enum
{
  PEAK_GROUP_COMPUTE,
  PEAK_GROUP_MEMORY,
  PEAK_GROUP_TRANSFER,
  PEAK_GROUP_LATENCY, /* the one in which less is better */
  N_PEAK_GROUPS,
} PeakGroup;

typedef struct
{
  const char *key;   /* in JSON and on disk: "fp32_gflops" */
  const char *title; /* to be translated: "Single precision" */
  const char *unit;  /* "GFLOPS", "GIOPS", "GB/s" or "µs" */
  PeakGroup group;
} PeakInfo;

const PeakInfo *peak_get_info (PeakKind kind);

/* Translated. */
const char *peak_group_get_title (PeakGroup group);

typedef enum
{
  PEAK_PENDING, /* not measured yet */
  PEAK_MEASURED,
  PEAK_UNSUPPORTED, /* the device has no such type or memory */
  PEAK_FAILED,
} PeakState;

typedef struct
{
  PeakState state;
  double value;         /* in the kind's unit; 0 unless measured */
  char *note;           /* for people: the variant that won, or why there is no figure; may be NULL */
  gboolean lost_worker; /* it failed by a crash or a hang */
} Peak;

typedef struct
{
  Peak figures[N_PEAKS];
  gint64 measured_at; /* seconds since 1970 */
  double seconds;     /* how long measuring took */
} Peaks;

Peaks *peaks_new (void);
Peaks *peaks_copy (const Peaks *self);
void peaks_free (Peaks *self);

/* The last figures of @device with its present driver version; NULL if there are none. Reads one small file. */
Peaks *peaks_load (const Device *device);
gboolean peaks_save (const Peaks *self, const Device *device, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Peaks, peaks_free)
