/* Reads what the probes have recorded. A kernel can overwrite its own records, so nothing in them is trusted. */
#pragma once

#include "engine/run/execution.h"

/* The first time that something happened at a site, to the lowest work-item. */
typedef struct Event
{
  guint site, kind; /* OPCL_OUTSIDE and so on */
  guint launch, pass, step;
  guint id[3], item; /* the global id, and its place in the range */
  guint object;
  gint64 details[2]; /* see protocol/probe-layout.h */
  guint64 count;
  gboolean is_watched; /* a race whose partner has been looked for */
} Event;

/* Borrows both. */
typedef struct
{
  const Rewritten *rewritten;
  guint n_steps;
  const guint32 *words; /* of records_get_size() bytes */
} Records;

gsize records_get_size (const Rewritten *rewritten, guint n_steps);

guint records_get_step_word (const Records *self, guint step, guint place);

/* Events by site and kind, from one or more runs. */
GHashTable *events_new (void);
Event *events_find (GHashTable *events, guint site, guint kind);

/* Adds the events of one @kind to @events, or all with OPCL_EVENTS. Of two for one site, the earlier stays. Gives FALSE
 * if the log had no room for all, or has entries that make no sense. */
gboolean records_collect (const Records *self, guint kind, GHashTable *events);

Counts *records_read_counts (const Records *self);
