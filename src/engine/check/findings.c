#include "engine/check/findings.h"

#include "engine/check/instrumented.h"
#include "engine/check/wording.h"

/* The events that make one finding. */
typedef struct Trouble
{
  Evidence evidence;
  guint64 count;
  const struct Trouble *cause; /* NULL unless it is an echo */
  guint place;                 /* among the result's findings */
} Trouble;

static const Site *
get_site (const Evidence *evidence)
{
  return &evidence->rewritten->sites.items[evidence->event->site];
}

static int
compare_events (gconstpointer a, gconstpointer b, gpointer rewritten)
{
  const Event *events[] = { a, b };
  guint keys[2][6];

  for (guint i = 0; i < 2; i++)
    {
      SitePlace place = ((const Rewritten *) rewritten)->sites.items[events[i]->site].place;
      guint key[] = { events[i]->launch, place.file, place.line, events[i]->item, events[i]->site, events[i]->kind };
      memcpy (keys[i], key, sizeof key);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (keys[0]); i++)
    if (keys[0][i] != keys[1][i])
      return keys[0][i] < keys[1][i] ? -1 : 1;
  return 0;
}

/* The same for all events of one trouble. "in[i] * in[i]" is one. A race is one between two lines, whichever of them
 * met the other. */
static char *
make_key (const Evidence *evidence)
{
  const Event *event = evidence->event;
  const Site *site = get_site (evidence);
  SitePlace one = site->place, other = one;

  if (evidence->partner)
    other = evidence->rewritten->sites.items[evidence->partner->details[0]].place;
  if (event->kind == OPCL_OUTSIDE || event->kind == OPCL_MISUSED)
    return g_strdup_printf ("%u %u %u:%u %u %" G_GINT64_FORMAT, event->kind, event->object, one.file, one.line,
                            site->kind, event->details[0]);

  gboolean is_first = one.file != other.file ? one.file < other.file : one.line < other.line;
  const SitePlace *low = is_first ? &one : &other, *high = is_first ? &other : &one;
  return g_strdup_printf ("%u %u %u:%u %u:%u", event->kind, event->object, low->file, low->line, high->file,
                          high->line);
}

static void
add_event (GPtrArray *troubles, GHashTable *by_key, Evidence evidence)
{
  char *key = make_key (&evidence);
  Trouble *trouble = g_hash_table_lookup (by_key, key);

  if (trouble == NULL)
    {
      trouble = g_memdup2 (&(Trouble){ evidence }, sizeof *trouble);
      g_ptr_array_add (troubles, trouble);
    }
  g_hash_table_insert (by_key, key, trouble);
  trouble->count = MAX (trouble->count, evidence.event->count);
  if (evidence.event->kind != OPCL_RACED)
    return;

  guint kinds[] = { evidence.event->details[1] & 15, evidence.partner ? evidence.partner->details[1] & 15 : 0 };
  trouble->evidence.kinds |= kinds[0] | kinds[1];
  trouble->evidence.both_write |= (kinds[0] & kinds[1] & OPCL_WRITE) != 0;
  if (trouble->evidence.partner == NULL && evidence.partner)
    {
      trouble->evidence.event = evidence.event;
      trouble->evidence.partner = evidence.partner;
    }
}

/* Troubles are looked up by their step, and by their object or OPCL_NULL_OBJECT for all of them. */
static gpointer
make_cause_key (const Event *event, guint object)
{
  return GSIZE_TO_POINTER ((gsize) event->step * OPCL_MAX_OBJECTS + object);
}

/* Local memory seems unset to a read that comes too early, or where a write was left out or a work-item has. And a race
 * whose other half was not found is told better by one on the same object whose half was. */
static void
find_echoes (GPtrArray *troubles)
{
  g_autoptr (GHashTable) causes = g_hash_table_new (NULL, NULL);

  for (guint i = troubles->len; i-- > 0;)
    {
      Trouble *trouble = troubles->pdata[i];
      const Event *event = trouble->evidence.event;
      SiteKind kind = get_site (&trouble->evidence)->kind;

      if (event->kind == OPCL_MISUSED && kind >= SITE_BARRIER && kind <= SITE_WAIT)
        g_hash_table_insert (causes, make_cause_key (event, OPCL_NULL_OBJECT), trouble);
      else if (trouble->evidence.partner || (event->kind == OPCL_OUTSIDE && kind != SITE_READ && event->object > 0))
        g_hash_table_insert (causes, make_cause_key (event, event->object), trouble);
    }

  for (guint i = 0; i < troubles->len; i++)
    {
      Trouble *trouble = troubles->pdata[i];
      const Event *event = trouble->evidence.event;
      const Trouble *cause = g_hash_table_lookup (causes, make_cause_key (event, event->object));

      if (event->kind == OPCL_UNSET && trouble->evidence.rewritten->objects.items[event->object].space == OPCL_LOCAL)
        trouble->cause = cause ?: g_hash_table_lookup (causes, make_cause_key (event, OPCL_NULL_OBJECT));
      else if (event->kind == OPCL_RACED && event->details[1] != 0 && !trouble->evidence.partner && cause
               && cause->evidence.partner)
        trouble->cause = cause;
    }
}

static Finding
make_finding (const Trouble *trouble)
{
  Finding finding = wording_make_finding (&trouble->evidence);

  finding.count = trouble->count;
  return finding;
}

static void
add_findings (Result *result, GPtrArray *troubles)
{
  g_autoptr (GArray) made = g_array_new (FALSE, FALSE, sizeof (Finding));

  for (guint i = 0; i < troubles->len; i++)
    {
      Trouble *trouble = troubles->pdata[i];

      trouble->place = made->len;
      if (trouble->cause == NULL)
        g_array_append_vals (made, (Finding[]){ make_finding (trouble) }, 1);
    }
  for (guint i = 0; i < troubles->len; i++)
    {
      const Trouble *trouble = troubles->pdata[i];
      Finding *cause = trouble->cause ? &g_array_index (made, Finding, trouble->cause->place) : NULL;

      if (cause && cause->echoes == NULL)
        cause->echoes = findings_new ();
      if (cause)
        g_array_append_vals (cause->echoes, (Finding[]){ make_finding (trouble) }, 1);
    }
  g_array_prepend_vals (result->findings, made->data, made->len);
}

void
findings_add_from_events (Result *result, const Rewritten *rewritten, GHashTable *events)
{
  g_autoptr (GList) sorted =
      g_list_sort_with_data (g_hash_table_get_values (events), compare_events, (gpointer) rewritten);
  g_autoptr (GPtrArray) troubles = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (GList *link = sorted; link; link = link->next)
    {
      const Event *event = link->data;
      Evidence evidence = { result->plan, rewritten, event,
                            event->kind == OPCL_RACED ? events_find (events, event->site, OPCL_PARTNER) : NULL };

      if (event->kind == OPCL_UNCHECKED)
        {
          Place place = instrumented_locate (result->plan->build->sources, get_site (&evidence)->place);

          result_add_unchecked (result, &place, wording_describe_unchecked (get_site (&evidence)));
          place_clear (&place);
        }
      else if (event->kind != OPCL_PARTNER)
        add_event (troubles, by_key, evidence);
    }
  find_echoes (troubles);
  add_findings (result, troubles);
}
