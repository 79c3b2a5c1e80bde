/* Attributes as rows for people, and searching them. */

#pragma once

#include "engine/devices/platform-report.h"
#include "opcl/attributes/attributes.h"

typedef struct
{
  const Attribute *attribute; /* NULL where a saved report has one that the table lacks */
  char *cl_name;
  const char *name, *group; /* translated */
  const char *meaning;      /* translated; "" where @attribute is NULL */
  char *text;               /* one readable line; where the query failed, its error */
  GVariant *value;          /* NULL where the query failed */
  char *raw;                /* the value as a script wants it; NULL where the query failed */
} ReportRow;

/* The ReportRows of a platform, a context or a device: in the table's order, and then those that it lacks. */
GPtrArray *properties_list_rows (const Properties *self);

/* A device's image formats, a row each. Like the next, these rows have no attribute. */
GPtrArray *properties_list_image_rows (const Properties *self);

/* Rows for the driver's library and the loader. */
GPtrArray *platform_report_list_library_rows (const PlatformReport *self);

/* A string attribute such as CL_DEVICE_NAME, as one line; or "(no name)". */
char *properties_dup_name (const Properties *self, const char *cl_name);

/* Whether each word of @query is in the row's name, CL_ name, readable value or raw value, in any letter case. A NULL
 * or empty query matches every row. */
gboolean report_row_matches (const ReportRow *self, const char *query);

/* The same test for any one text. */
gboolean report_text_matches (const char *text, const char *query);
