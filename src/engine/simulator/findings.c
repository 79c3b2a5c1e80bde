#include "engine/simulator/findings.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/simulator/clues.h"
#include "engine/simulator/wording.h"

static gboolean
is_same_line (const Place *a, const Place *b)
{
  return a->line == b->line && g_strcmp0 (a->path, b->path) == 0;
}

static gboolean
is_same_fault (const SimulatorReport *a, const SimulatorReport *b)
{
  if (a->kind != b->kind || !is_same_line (&a->place, &b->place) || !is_same_line (&a->other, &b->other))
    return FALSE;
  if (a->kind == FINDING_OUT_OF_BOUNDS)
    return a->place.column == b->place.column
           && (a->topic == TOPIC_INDEX || b->topic == TOPIC_INDEX || g_strcmp0 (a->array, b->array) == 0);
  if (a->kind == FINDING_DATA_RACE)
    return g_strcmp0 (a->array, b->array) == 0;
  return a->kind != FINDING_OTHER || a->topic == b->topic;
}

/* One access can give several reports: "x[i] += 1" both reads and writes, and may exceed a declared size too. */
static void
merge (SimulatorReport *kept, const SimulatorReport *report)
{
  kept->count = MAX (kept->count, report->count);
  if (kept->kind != FINDING_OUT_OF_BOUNDS)
    return;
  if (report->topic == TOPIC_WRITE || kept->topic == TOPIC_INDEX)
    kept->topic = report->topic;
  if (report->topic == TOPIC_INDEX && report->has_index && kept->array && kept->length == 0)
    {
      kept->has_index = TRUE;
      kept->index = report->index;
      kept->length = report->length;
    }
}

static gboolean
has_padding (const ElementType *type)
{
  gsize used = 0;
  for (guint i = 0; i < type->n_components; i++)
    used += scalar_get_size (type->components[i].scalar);
  return used < type->size;
}

/* On the line of @place, or anywhere if that is NULL. */
static gboolean
has_stray_read (const GArray *reports, const Place *place)
{
  for (guint i = 0; i < reports->len; i++)
    {
      const SimulatorReport *report = &g_array_index (reports, SimulatorReport, i);
      if (report->topic == TOPIC_READ && (place == NULL || is_same_line (place, &report->place)))
        return TRUE;
    }
  return FALSE;
}

/* A read that a missing barrier lets come first finds local memory unset. */
static gboolean
has_local_race (const GArray *reports, const Place *place)
{
  for (guint i = 0; i < reports->len; i++)
    {
      const SimulatorReport *report = &g_array_index (reports, SimulatorReport, i);
      if (report->topic == TOPIC_READ_WRITE_RACE && strstr (report->heading, "local memory")
          && !is_same_line (&report->place, &report->other) && is_same_line (place, &report->other))
        return TRUE;
    }
  return FALSE;
}

static void
add_note_once (Result *result, char *note)
{
  if (g_ptr_array_find_with_equal_func (result->notes, note, g_str_equal, NULL))
    g_free (note);
  else
    g_ptr_array_add (result->notes, note);
}

/* Buffers always start with values, so a report that nothing in the source can account for is the simulator's mistake,
 * or follows from a stray read that has its own finding. */
static gboolean
is_really_unset (Result *result, const GArray *reports, const SimulatorReport *report)
{
  UnsetClues clues = clues_on_unset_values (result->build->sources, report->kernel);
  if (!clues.may_leave_unset || has_stray_read (reports, &report->place) || has_local_race (reports, &report->place))
    return FALSE;

  if (clues.misleading_call)
    add_note_once (result, g_strdup_printf (_ ("Uninitialised values were not checked: the simulator takes what %s() "
                                               "gives for one."),
                                            clues.misleading_call));
  else if (report->topic == TOPIC_UNSET_VALUE && (report->type ? has_padding (report->type) : TRUE)
           && report->copies_struct)
    add_note_once (result, g_strdup (_ ("Copies of whole structs were not checked for uninitialised values: the "
                                        "simulator takes their padding for one.")));
  else
    return TRUE;
  return FALSE;
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  const Place *first = &(*(SimulatorReport *const *) a)->place, *second = &(*(SimulatorReport *const *) b)->place;
  int order = g_strcmp0 (first->path, second->path);
  if (order != 0)
    return order;
  if (first->line != second->line)
    return first->line < second->line ? -1 : 1;
  return (first->column > second->column) - (first->column < second->column);
}

static void
add_finding (Result *result, SimulatorReport *report, gboolean after_stray_read)
{
  Finding *finding = result_add_finding (result, report->kind, report->has_index ? report->array : NULL, report->index,
                                         wording_describe (report));
  const char *explanation, *cure;
  wording_advise (report, after_stray_read, &explanation, &cure);
  finding->explanation = g_strdup (explanation);
  finding->cure = g_strdup (cure);
  finding->kernel = g_strdup (report->kernel);
  finding->count = report->count;
  finding->place = report->place;
  finding->other = report->other;
  report->place = report->other = (Place){ 0 };
}

static gboolean
explain_failure (Result *result, const SimulatorReport *fatal, GError **error)
{
  result->simulator_failed = TRUE;
  g_autofree char *place = fatal->place.file ? g_strdup_printf ("%s:%u: ", fatal->place.file, fatal->place.line) : NULL;
  return refuse (error,
                 _ ("%sThe simulator cannot run kernel \"%s\" (%s). That is a limit of the simulator, not a finding. "
                    "Write that part another way to check the rest."),
                 place ? place : "", fatal->kernel, fatal->detail);
}

gboolean
findings_add_from_simulator (Result *result, GVariant *account, GError **error)
{
  g_autoptr (GArray) reports = reports_read (account, result->plan);
  if (reports->len == 0)
    return TRUE;

  g_autoptr (GPtrArray) faults = g_ptr_array_new ();
  const SimulatorReport *fatal = NULL;
  for (guint i = 0; fatal == NULL && i < reports->len; i++)
    {
      SimulatorReport *report = &g_array_index (reports, SimulatorReport, i);
      guint known;
      if (report->topic == TOPIC_FATAL)
        fatal = report;
      else if (g_ptr_array_find_with_equal_func (faults, report, (GEqualFunc) is_same_fault, &known))
        merge (faults->pdata[known], report);
      else if (report->kind != FINDING_UNINITIALIZED || is_really_unset (result, reports, report))
        g_ptr_array_add (faults, report);
    }

  gboolean after_stray_read = has_stray_read (reports, NULL), cut = FALSE;
  g_ptr_array_sort (faults, compare_places);
  for (guint i = 0; i < faults->len; i++)
    add_finding (result, faults->pdata[i], after_stray_read);
  if (g_variant_lookup (account, "cut", "b", &cut) && cut)
    add_note_once (result,
                   g_strdup (_ ("There are faults in more places than are listed. Fix these, and check again.")));
  return fatal == NULL || explain_failure (result, fatal, error);
}
