/* The languages that the build option -cl-std chooses among. */

#pragma once

#include <glib.h>

#define LANGUAGE_OPTION "-cl-std="

typedef struct
{
  const char *name; /* as the option has it: "CL3.0" */
  guint version;    /* of OpenCL C, as 300; for C++, of the OpenCL C that it builds on */
  gboolean is_cxx;
} Language;

/* The one that the last -cl-std among @options names. NULL if there is no such option, or no such language. */
const Language *language_find (const char *const *options);

/* The oldest OpenCL C that is at least @version. */
const Language *language_from_version (guint version);
