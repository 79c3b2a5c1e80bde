/* Several devices side by side. */

#pragma once

#include "engine/report/rows.h"

typedef struct
{
  const char *cl_name, *name, *group, *meaning; /* as in ReportRow */
  const ReportRow **cells;                      /* one for each device; NULL where it lacks the attribute */
  char **distinct; /* for each device, its text; but of a list such as the extensions, only what another lacks */
  guint n_cells;
  gboolean differs; /* the order of a list of names is no difference */
} DeviceTableRow;

typedef struct
{
  GPtrArray
      *rows; /* of DeviceTableRow: each attribute that any device has, in the table's order; then the image formats */

  /*< private >*/
  GPtrArray *columns;
} DeviceTable;

/* Keeps no pointer to @devices. */
DeviceTable *device_table_new (const Properties *const *devices, guint n_devices);
void device_table_free (DeviceTable *self);

/* Whether any cell matches: see report_row_matches(). */
gboolean device_table_row_matches (const DeviceTableRow *self, const char *query);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DeviceTable, device_table_free)
