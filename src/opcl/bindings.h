/* Forms of other calls for languages that cannot pass bare memory or lists of structs. C has no need of them. */

#pragma once

#include "opcl/image.h"
#include "opcl/program.h"
#include "opcl/vector.h"

G_BEGIN_DECLS

OpclBuffer *opcl_buffer_new_from_data (OpclContext *context, cl_mem_flags flags, gconstpointer data, gsize size,
                                       GError **error);
guint8 *opcl_buffer_dup_data (OpclBuffer *self, gsize offset, gsize size, gsize *size_out, GError **error);
OpclVector *opcl_vector_new_from_data (OpclContext *context, OpclElementType type, gconstpointer data, gsize size,
                                       GError **error);

OpclImage *opcl_image_new_with_format_name (OpclContext *context, cl_mem_flags flags, const char *format, gsize width,
                                            gsize height, gsize depth, GError **error);
guint8 *opcl_image_dup_data (OpclImage *self, gsize *size_out, GError **error);

gboolean opcl_program_compile_with_table (OpclProgram *self, OpclDevice *device, const char *options,
                                          GHashTable *headers, GError **error);
OpclProgram *opcl_program_new_cached_with_table (OpclContext *context, OpclDevice *device, const char *source,
                                                 const char *options, GHashTable *headers, const char *folder,
                                                 GError **error);

G_END_DECLS
