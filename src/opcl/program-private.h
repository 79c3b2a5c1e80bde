#pragma once

/* What the ways to make a program share. */

#include "opcl/private.h"

#pragma GCC visibility push(hidden)

struct _OpclProgram
{
  GObject parent_instance;
  OpclContext *context;
  cl_program handle;
  OpclDevice *device; /* of the last build; NULL for all */
  char *options;
  OpclProgramKind kind;
  gboolean is_finished;         /* linked, loaded or built in: there is nothing left to build */
  GHashTable *saved_parameters; /* from a binary: a kernel's name to its SAVED_PARAMETERS */
};

/* Name, type, address space, access and qualifiers of each parameter of a kernel. */
#define SAVED_PARAMETERS "a(ssuut)"
#define SAVED_KERNELS "a(s" SAVED_PARAMETERS ")"

/* Embedded headers, as clCompileProgram takes them. */
typedef struct
{
  cl_uint count;
  const cl_program *handles;
  const char **names;
} OpclHeaderPrograms;

/* Wraps the outcome of any call that makes a program. */
OpclProgram *opcl_program_wrap (OpclContext *context, cl_program handle, cl_int status, const char *call,
                                GError **error);
void opcl_program_set_options (OpclProgram *self, const char *options);
gboolean opcl_program_check_needs_building (OpclProgram *self, GError **error);
/* Compiles to an object, or for NULL @headers builds an executable. */
gboolean opcl_program_translate (OpclProgram *self, OpclDevice *device, const char *options,
                                 const OpclHeaderPrograms *headers, GError **error);

/* The reverse of opcl_binary_info_new(). */
GBytes *opcl_binary_info_pack (const OpclBinaryInfo *self);

/* A hash of these and of every file that they could include, or NULL if those files cannot be known. */
char *opcl_hash_sources (const char *source, const char *options, const OpclHeader *headers);

#pragma GCC visibility pop
