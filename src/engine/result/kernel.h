/* A kernel and its parameters, as a driver or the user describes them. */

#pragma once

#include "protocol/assist-calls.h"

typedef struct
{
  char *name;
  char *type_name; /* as the driver spells it: "float4*" */
  Address address;
  gboolean is_pointer, is_const;
  const ElementType *type; /* of the value, or of what it points to; NULL where that is not known */
  ObjectKind object;       /* an image or a sampler has no @type, and is no pointer */
  ObjectAccess access;     /* of an image */
  char *obstacle;          /* sentences on why there is no @type, or NULL */
} Parameter;

typedef struct
{
  char *name;
  GArray *parameters; /* of Parameter */
  gsize max_group_size, preferred_multiple;
  gsize required_group[3]; /* zeros without reqd_work_group_size */
  guint64 local_memory, private_memory;
} Kernel;

/* "private", "global", "constant" or "local". */
const char *address_get_name (Address address);

/* From a worker's reply, with unfit names and sizes replaced by harmless ones. */
Kernel kernel_read (const KernelInfo *info);
void kernel_clear (Kernel *self);

/* A copy of @self whose parameters are as @signature declares them: "global float *data, int n". Names may be left out.
 */
Kernel *kernel_declare (const Kernel *self, const char *signature, GError **error);
void kernel_free (Kernel *self);

/* Its name as the user wrote it, where the driver has changed that. */
const char *kernel_get_source_name (const Kernel *self);

/* The position of the parameter that @name names or numbers, or -1. */
int kernel_find_parameter (const Kernel *self, const char *name);

/* Whether it is a pointer to global or constant memory, or an image. */
gboolean parameter_takes_buffer (const Parameter *self);

/* "global const float *a" */
char *parameter_to_string (const Parameter *self);
