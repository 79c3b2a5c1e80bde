/* The text that describes an argument: "2.5", "1,2,3", "iota:4x4", "@x.npy", "local:64", "null". */

#pragma once

#include "array/array-file.h"

typedef enum
{
  SPEC_VALUES,
  SPEC_ZEROS,
  SPEC_FILL,
  SPEC_IOTA,
  SPEC_RANDOM,
  SPEC_EXPRESSION,
  SPEC_FILE,
  SPEC_LOCAL,
  SPEC_NULL,
} SpecKind;

typedef struct
{
  SpecKind kind;
  Shape shape;  /* rank 0 for SPEC_VALUES, SPEC_FILE and SPEC_NULL */
  char *detail; /* the list of values, the fill value, the start of an iota, the seed, the expression or the path as it
                   was written; or NULL */
} Spec;

/* Checks the form alone, and touches no file. */
Spec *spec_parse (const char *text, GError **error);
void spec_free (Spec *self);

/* Makes the data of any spec but SPEC_LOCAL and SPEC_NULL; an expression takes a device, and is refused. @name is the
 * buffer's, for the default seed. A relative path starts at @folder. @options applies to every kind: too large an array
 * is refused before any of it is made. */
Array *spec_make_array (const Spec *self, const ElementType *type, const char *name, const char *folder,
                        const ReadOptions *options, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Spec, spec_free)
