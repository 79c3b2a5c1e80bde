#pragma once

/* What the modules of libopcl share with one another. None of it is exported. */

#include "opcl/attributes/attributes.h"
#include "opcl/opcl.h"

#include <glib/gi18n-lib.h>

#pragma GCC visibility push(hidden)

/* Sets an error with this status and returns FALSE. */
gboolean opcl_fail (GError **error, cl_int status, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* One of OpenCL's clGet…Info calls, with what it is asked about. */
typedef struct OpclInfo OpclInfo;
struct OpclInfo
{
  const char *call;
  cl_int (*get) (const OpclInfo *info, cl_uint id, gsize size, gpointer value, gsize *size_out);
  gpointer handle;
  cl_device_id device; /* for a build */
  guint index;         /* for a parameter */
};

OpclInfo opcl_platform_info (cl_platform_id handle);
OpclInfo opcl_device_info (cl_device_id handle);

/* Valid UTF-8, or NULL if the driver refuses. */
char *opcl_info_dup_string (OpclInfo info, cl_uint id);
/* The same string with no spaces at the ends, and "" if the driver refuses. */
char *opcl_info_dup_name (OpclInfo info, cl_uint id);
/* 120 from "OpenCL 1.2 …". */
guint opcl_info_get_version (OpclInfo info, cl_uint id);
GVariant *opcl_info_query (OpclInfo info, AttributeOwner owner, cl_uint id, GError **error);
GVariant *opcl_info_query_all (OpclInfo info, AttributeOwner owner, guint version, const char *extensions,
                               GVariant **failures);

OpclPlatform *opcl_platform_new (cl_platform_id handle);
gboolean opcl_platform_is_pocl (OpclPlatform *self);
OpclDevice *opcl_device_new (OpclPlatform *platform, cl_device_id handle);
/* A string attribute, as opcl_info_dup_name() gives it. */
char *opcl_device_dup_text (OpclDevice *self, cl_device_info id);
OpclEvent *opcl_event_new_take (cl_event handle);
gboolean opcl_event_wait_for_handle (cl_event handle, GError **error);

/* A memory object's entry in its context's list. The context's lock guards changes to it. */
typedef struct
{
  GList link;
  OpclContext *context;
  cl_mem handle; /* NULL once it is off the list */
  OpclMemObjectInfo info;
} OpclAllocation;

OpclContext *opcl_context_new (OpclPlatform *platform, GError **error);
gboolean opcl_context_check_open (OpclContext *self, GError **error);
gboolean opcl_context_check_same (OpclContext *self, OpclContext *other, GError **error);
/* @device if the context is open and has it; its first device for NULL. */
OpclDevice *opcl_context_choose_device (OpclContext *self, OpclDevice *device, GError **error);
/* For a device that opcl_context_choose_device() has given. */
cl_command_queue opcl_context_get_queue (OpclContext *self, OpclDevice *device, GError **error);
void opcl_context_track (OpclContext *self, OpclAllocation *allocation);
void opcl_context_relabel (OpclContext *self, OpclAllocation *allocation, const char *label);
void opcl_context_release (OpclContext *self, OpclAllocation *allocation);

/* NULL once the object is destroyed or its context closed. */
const OpclAllocation *opcl_mem_object_get_allocation (OpclMemObject *self, GError **error);
/* These two skip the checks of opcl_mem_object_set_device() and _get_queue(), for an object known to be alive. */
gboolean opcl_mem_object_move (OpclMemObject *self, OpclDevice *device, GError **error);
cl_command_queue opcl_mem_object_choose_queue (OpclMemObject *self, GError **error);
OpclDevice *opcl_mem_object_get_device (OpclMemObject *self);
OpclContext *opcl_sampler_get_context (OpclSampler *self);

/* From a name as opcl_device_query_image_formats() gives it. */
gboolean opcl_image_format_parse (const char *name, cl_image_format *format, GError **error);
/* Of all the pixels, with no padding. */
gboolean opcl_image_get_packed_size (OpclImage *self, gsize *size, GError **error);

gboolean opcl_range_check_dimensions (guint dimensions, GError **error);

gboolean opcl_elements_multiply (gsize count, gsize each, gsize *product, GError **error);
/* Checks @count elements from @first against @length, after working out OPCL_ALL. */
gboolean opcl_elements_check_range (gsize length, gsize first, gsize *count, GError **error);

gboolean opcl_program_check_built (OpclProgram *self, GError **error);
/* @device, or for NULL the one that the program was last built for. */
OpclDevice *opcl_program_choose_device (OpclProgram *self, OpclDevice *device, GError **error);
/* Fills in what the program's binary recorded of a kernel's parameter. FALSE if it has no such record. */
gboolean opcl_program_recall_parameter (OpclProgram *self, const char *kernel, guint index, OpclParameter *parameter);
/* Puts a compiler's messages after those of an error that is set. */
void opcl_append_log (GError **error, const char *log);
OpclKernel *opcl_kernel_new_take (OpclProgram *program, cl_kernel handle);

#pragma GCC visibility pop
