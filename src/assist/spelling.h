/* Clang's names and types as text for people. All results are valid UTF-8, and the caller's to free. */

#pragma once

#include <clang-c/Index.h>
#include <glib.h>

/* Disposes of @string. */
char *spelling_take (CXString string);

/* Takes @code, and writes its qualifiers as people do: "global" for "__global", and nothing for "__private". */
char *spelling_tidy (char *code);

char *spelling_of_type (CXType type);

/* "global float *name", "int name[4]". @name may be "". */
char *spelling_declare (CXType type, const char *name);

/* A declaration without its body or value. */
char *spelling_print (CXCursor declaration);

gboolean spelling_is_kernel (CXCursor function);
