/* The groups and keys that an experiment can have. */

#pragma once

#include <glib.h>

#define SCHEMA_FORMAT 1
#define SCHEMA_ARGUMENT_PREFIX "arg."

/* Each gives the name as it is stored, with the fixed words in lower case and single spaces; or refuses it. */
char *schema_check_group (const char *group, GError **error);
char *schema_check_key (const char *checked_group, const char *key, GError **error);

/* Refuses a value of "format" in [experiment] that this version cannot read. */
gboolean schema_check_format (const char *value, GError **error);
