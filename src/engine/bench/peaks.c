#include "engine/bench/peaks.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/files.h"

#define HEAD "bench"

static const PeakInfo infos[N_PEAKS] = {
  [PEAK_FP32] = { "fp32_gflops", N_ ("Single precision"), "GFLOPS", PEAK_GROUP_COMPUTE },
  [PEAK_FP64] = { "fp64_gflops", N_ ("Double precision"), "GFLOPS", PEAK_GROUP_COMPUTE },
  [PEAK_FP16] = { "fp16_gflops", N_ ("Half precision"), "GFLOPS", PEAK_GROUP_COMPUTE },
  [PEAK_INT32] = { "int32_giops", N_ ("32-bit integers"), "GIOPS", PEAK_GROUP_COMPUTE },
  [PEAK_MEMORY] = { "memory_gbps", N_ ("Global memory"), "GB/s", PEAK_GROUP_MEMORY },
  [PEAK_LOCAL_MEMORY] = { "local_memory_gbps", N_ ("Local memory"), "GB/s", PEAK_GROUP_MEMORY },
  [PEAK_TO_DEVICE] = { "to_device_gbps", N_ ("To the device"), "GB/s", PEAK_GROUP_TRANSFER },
  [PEAK_FROM_DEVICE] = { "from_device_gbps", N_ ("From the device"), "GB/s", PEAK_GROUP_TRANSFER },
  [PEAK_TO_DEVICE_PINNED] = { "to_device_pinned_gbps", N_ ("To the device, pinned"), "GB/s", PEAK_GROUP_TRANSFER },
  [PEAK_FROM_DEVICE_PINNED] = { "from_device_pinned_gbps", N_ ("From the device, pinned"), "GB/s",
                                PEAK_GROUP_TRANSFER },
  [PEAK_LAUNCH] = { "launch_us", N_ ("Kernel launch"), "µs", PEAK_GROUP_LATENCY },
};

static const char *const group_titles[N_PEAK_GROUPS] = {
  [PEAK_GROUP_COMPUTE] = N_ ("Compute"),
  [PEAK_GROUP_MEMORY] = N_ ("Bandwidth"),
  [PEAK_GROUP_TRANSFER] = N_ ("Transfers"),
  [PEAK_GROUP_LATENCY] = N_ ("Latency"),
};

const PeakInfo *
peak_get_info (PeakKind kind)
{
  return &infos[kind];
}

const char *
peak_group_get_title (PeakGroup group)
{
  return _ (group_titles[group]);
}

Peaks *
peaks_new (void)
{
  return g_new0 (Peaks, 1);
}

Peaks *
peaks_copy (const Peaks *self)
{
  Peaks *copy = g_memdup2 (self, sizeof *self);
  for (PeakKind kind = 0; kind < N_PEAKS; kind++)
    copy->figures[kind].note = g_strdup (self->figures[kind].note);
  return copy;
}

void
peaks_free (Peaks *self)
{
  for (PeakKind kind = 0; kind < N_PEAKS; kind++)
    g_free (self->figures[kind].note);
  g_free (self);
}

/* The compute units tell apart machines that share a home folder, and a CPU device that was given fewer cores. */
static char *
get_path (const Device *device)
{
  g_autofree char *identity = g_strdup_printf ("%s\n%s\n%s\n%" G_GUINT64_FORMAT, device->id, device->name,
                                               device_get_string (device, "CL_DRIVER_VERSION"),
                                               device_get_number (device, "CL_DEVICE_MAX_COMPUTE_UNITS"));
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, identity, -1);
  return g_build_filename (g_get_user_cache_dir (), "opcl-studio", "peaks", name, NULL);
}

Peaks *
peaks_load (const Device *device)
{
  g_autofree char *path = get_path (device);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  if (!g_key_file_load_from_file (file, path, G_KEY_FILE_NONE, NULL) || !g_key_file_has_group (file, HEAD))
    return NULL;

  Peaks *self = peaks_new ();
  self->measured_at = g_key_file_get_int64 (file, HEAD, "measured-at", NULL);
  self->seconds = g_key_file_get_double (file, HEAD, "seconds", NULL);
  for (PeakKind kind = 0; kind < N_PEAKS; kind++)
    {
      const char *key = infos[kind].key;
      double value = g_key_file_get_double (file, key, "value", NULL);
      Peak *peak = &self->figures[kind];
      if (isfinite (value) && value > 0)
        *peak = (Peak){ PEAK_MEASURED, value };
      else if (g_key_file_has_key (file, key, "failed", NULL))
        peak->state = g_key_file_get_boolean (file, key, "failed", NULL) ? PEAK_FAILED : PEAK_UNSUPPORTED;
      peak->note = g_key_file_get_string (file, key, "note", NULL);
    }
  return self;
}

gboolean
peaks_save (const Peaks *self, const Device *device, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_key_file_set_string (file, HEAD, "device", device->name);
  g_key_file_set_int64 (file, HEAD, "measured-at", self->measured_at);
  g_key_file_set_double (file, HEAD, "seconds", self->seconds);
  for (PeakKind kind = 0; kind < N_PEAKS; kind++)
    {
      const Peak *peak = &self->figures[kind];
      if (peak->state == PEAK_MEASURED)
        g_key_file_set_double (file, infos[kind].key, "value", peak->value);
      else if (peak->state != PEAK_PENDING)
        g_key_file_set_boolean (file, infos[kind].key, "failed", peak->state == PEAK_FAILED);
      if (peak->note)
        g_key_file_set_string (file, infos[kind].key, "note", peak->note);
    }

  g_autofree char *path = get_path (device);
  g_autofree char *folder = g_path_get_dirname (path);
  return files_make_folder (folder, 0700, error) && g_key_file_save_to_file (file, path, error);
}
