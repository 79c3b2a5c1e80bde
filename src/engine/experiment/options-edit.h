/* Reads and changes one option in the text of an experiment's options, as it is written: the rest of the text stays as
 * it is, formulas such as {n} included. A value is given and returned without quotes, but with its formulas. */

#pragma once

#include <glib.h>

typedef enum
{
  OPTION_DEFINE,   /* -D: "NAME" or "NAME=VALUE" */
  OPTION_FOLDER,   /* -I: a path */
  OPTION_LANGUAGE, /* -cl-std=: "CL1.2" */
  OPTION_FLAG,     /* any other word, whole: "-cl-fast-relaxed-math" */
} OptionKind;

/* The values of all the options of a kind, in order. @text may be NULL. */
GStrv options_list (const char *text, OptionKind kind);
gboolean options_have (const char *text, OptionKind kind, const char *value);

/* The text with this option, which takes the place of the same macro's definition, the same folder, the same flag or
 * any language version; else it comes last. */
char *options_set (const char *text, OptionKind kind, const char *value);

/* The text without what options_set() would replace. For OPTION_LANGUAGE, @value may be NULL. */
char *options_unset (const char *text, OptionKind kind, const char *value);
