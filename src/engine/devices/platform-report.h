/* Everything that one platform says about itself, its context and its devices. Immutable and shared. */

#pragma once

#include <glib.h>

/* The attributes of one object, keyed by CL_ name in the table's order. */
typedef struct
{
  GVariant *values; /* a{sv}, in the raw forms of the attribute table */
  GVariant *errors; /* a{ss}: the status of each query that failed */

  /* a{sa{ss}}: format, image type, and the kinds of access between spaces, as in
   * {"CL_RGBA CL_FLOAT": {"image2d_t": "read write read_write"}}. Empty for all but a device with images. */
  GVariant *image_formats;
} Properties;

typedef struct
{
  char *label; /* the buffer's name in the last run */
  char *kind;
  guint64 size;
} MemoryObject;

/* The ICD loader. Each is "" where it is not known. */
typedef struct
{
  char *file, *name, *version;
} LoaderFacts;

typedef struct
{
  char *driver, *library;
  char *library_file; /* where the library really is, with links followed; "" if that is not known */
  LoaderFacts loader;
  Properties platform;
  Properties context;     /* empty where the platform has no device, or the context could not be made */
  char *context_error;    /* why it could not, or NULL */
  GArray *memory_objects; /* of MemoryObject: what the context holds now */
  GArray *devices;        /* of Properties, in the order of the platform's Devices */
} PlatformReport;

/* From one platform in a DescribeReply: protocol/worker-calls.h lists the keys, any of which may be
 * missing. */
PlatformReport *platform_report_new (const char *driver, const char *library, GVariant *description);
PlatformReport *platform_report_ref (PlatformReport *self);
void platform_report_unref (PlatformReport *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlatformReport, platform_report_unref)
