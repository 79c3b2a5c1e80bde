/* Everything that one platform says about itself, its context and its devices. Immutable and shared. */

#pragma once

#include <glib.h>

/* The attributes of one object, keyed by CL_ name in the table's order. */
typedef struct
{
  GVariant *values; /* a{sv}, in the raw forms of the attribute table */
  GVariant *errors; /* a{ss}: the status of each query that failed */
} Properties;

typedef struct
{
  char *label; /* the buffer's name in the last run */
  char *kind;
  guint64 size;
} MemoryObject;

typedef struct
{
  char *driver, *library;
  Properties platform;
  Properties context;     /* empty where the platform has no device, or the context could not be made */
  char *context_error;    /* why it could not, or NULL */
  GArray *memory_objects; /* of MemoryObject: what the context holds now */
  GArray *devices;        /* of Properties, in the order of the platform's Devices */
} PlatformReport;

/* From one platform in the reply to the worker's Describe. */
PlatformReport *platform_report_new (const char *driver, const char *library, GVariant *description);
PlatformReport *platform_report_ref (PlatformReport *self);
void platform_report_unref (PlatformReport *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlatformReport, platform_report_unref)
