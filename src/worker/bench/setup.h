/* What the benchmarks of one device share: the sizes that suit it, one program and the buffers. */

#pragma once

#include <gio/gio.h>
#include <opcl/opcl.h>

#define MIB ((gsize) 1 << 20)

typedef struct
{
  OpclDevice *device;
  OpclContext *context;
  gboolean is_cpu;
  gboolean is_serial; /* a CPU whose work-items run one by one, each using whole vector registers */
  gsize group_size;
  gsize items;      /* enough to keep every compute unit busy */
  gsize cache_size; /* as the driver reports it */
  gsize data_size;  /* of the large buffer */
  gsize transfer_size;

  /*< private >*/
  OpclProgram *program;
  OpclBuffer *data, *pinned;
  gpointer pageable, mapped;
} BenchSetup;

typedef struct
{
  double value; /* 0 if the device lacks what is measured */
  char *note;
} Reading;

/* Once in a worker's life: what @self comes to hold goes with the process. */
gboolean bench_setup_init (BenchSetup *self, OpclDevice *device, GError **error);

/* The large buffer, which stays owned by @self. */
OpclBuffer *bench_setup_get_data (BenchSetup *self, GError **error);

/* @self->transfer_size bytes, which stay owned by @self. */
gpointer bench_setup_get_host_memory (BenchSetup *self, gboolean pinned, GError **error);

/* The program is built on first use, since one build costs far less than one for each kernel. */
OpclKernel *bench_setup_new_kernel (BenchSetup *self, const char *name, GError **error);

/* Appends a file of kernels/bench. */
void bench_setup_append_file (GString *source, const char *name);

/* Sets the error for output that is not what it must be, and returns FALSE. */
gboolean fail_as_wrong (GError **error);
