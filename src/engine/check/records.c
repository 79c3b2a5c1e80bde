#include "engine/check/records.h"

#include "engine/check/instrumented.h"

static gsize
find_log (const Rewritten *rewritten)
{
  return OPCL_RECORDS_HEADER + (gsize) rewritten->sites.len * OPCL_EVENTS * OPCL_TALLY_WORDS;
}

static gsize
find_step_row (const Rewritten *rewritten, guint step)
{
  return find_log (rewritten) + (gsize) instrumented_get_log_length (rewritten) * OPCL_LOG_WORDS
         + (gsize) step * (OPCL_STEP_NEEDS + rewritten->objects.len);
}

gsize
records_get_size (const Rewritten *rewritten, guint n_steps)
{
  return find_step_row (rewritten, n_steps) * sizeof (guint32);
}

guint
records_get_step_word (const Records *self, guint step, guint place)
{
  return self->words[find_step_row (self->rewritten, step) + place];
}

static guint
get_count (const Records *self, guint tally)
{
  return self->words[OPCL_RECORDS_HEADER + (gsize) tally * OPCL_TALLY_WORDS + OPCL_TALLY_COUNT];
}

GHashTable *
events_new (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, g_free);
}

Event *
events_find (GHashTable *events, guint site, guint kind)
{
  return g_hash_table_lookup (events, GUINT_TO_POINTER (site * OPCL_EVENTS + kind));
}

static gboolean
read_event (const Records *self, const guint32 *entry, Event *event)
{
  guint tally = entry[OPCL_LOG_TALLY];

  *event = (Event){ tally / OPCL_EVENTS,  tally % OPCL_EVENTS,          entry[OPCL_LOG_LAUNCH], entry[OPCL_LOG_PASS],
                    entry[OPCL_LOG_STEP], .item = entry[OPCL_LOG_ITEM], entry[OPCL_LOG_OBJECT] };
  memcpy (event->id, entry + OPCL_LOG_X, sizeof event->id);
  memcpy (event->details, entry + OPCL_LOG_DETAILS, sizeof event->details);
  if (event->site >= self->rewritten->sites.len || event->step >= self->n_steps
      || event->object >= self->rewritten->objects.len || event->kind == OPCL_COUNTED
      || (event->kind == OPCL_PARTNER && (guint64) event->details[0] >= self->rewritten->sites.len))
    return FALSE;
  event->count = MIN (get_count (self, tally), OPCL_MAX_COUNT);
  return TRUE;
}

gboolean
records_collect (const Records *self, guint kind, GHashTable *events)
{
  guint length = instrumented_get_log_length (self->rewritten);
  gboolean is_whole = self->words[OPCL_LOGGED] <= length;
  Event event;

  for (guint i = 0; i < MIN (self->words[OPCL_LOGGED], length); i++)
    if (!read_event (self, self->words + find_log (self->rewritten) + (gsize) i * OPCL_LOG_WORDS, &event))
      is_whole = FALSE;
    else if (kind == OPCL_EVENTS || kind == event.kind)
      {
        Event *known = events_find (events, event.site, event.kind);

        if (known == NULL)
          g_hash_table_insert (events, GUINT_TO_POINTER (event.site * OPCL_EVENTS + event.kind),
                               g_memdup2 (&event, sizeof event));
        else if (event.launch != known->launch ? event.launch < known->launch : event.item < known->item)
          *known = event;
      }
  return is_whole;
}

Counts *
records_read_counts (const Records *self)
{
  Counts *counts = counts_new ((Rewritten *) self->rewritten);

  for (guint i = 0; i < self->rewritten->sites.len; i++)
    {
      SiteCount site = { &self->rewritten->sites.items[i], get_count (self, i * OPCL_EVENTS + OPCL_COUNTED) };

      if (site.count > 0)
        g_array_append_val (counts->sites, site);
    }
  for (guint i = 0; i < self->n_steps; i++)
    {
      StepCount step = { records_get_step_word (self, i, OPCL_STEP_PASSES),
                         records_get_step_word (self, i, OPCL_STEP_BUSIEST) };
      g_array_append_val (counts->steps, step);
    }
  return counts;
}
