#include "app/check/findings.h"

#include <glib/gi18n.h>

static void
add (GPtrArray *diagnostics, Severity severity, const Place *place, const char *message)
{
  SourceFile file = { .path = place->path, .name = place->file };
  g_ptr_array_add (diagnostics,
                   diagnostic_new (severity, place->path ? &file : NULL, place->line, place->column, message));
}

static char *
describe (const Finding *finding, gboolean advises)
{
  GString *text = g_string_new (finding->message);

  if (finding->count > 1)
    {
      g_autofree char *count = g_strdup_printf ("%" G_GUINT64_FORMAT, finding->count);
      g_string_append_c (text, ' ');
      g_string_append_printf (text, ngettext ("It happened %s time.", "It happened %s times.", finding->count), count);
    }
  if (advises && finding->explanation)
    g_string_append_printf (text, "\n%s", finding->explanation);
  if (advises && finding->cure)
    g_string_append_printf (text, "\n%s", finding->cure);
  return g_string_free (text, FALSE);
}

static gboolean
repeats_advice (const Result *check, const Finding *finding)
{
  for (const Finding *earlier = &g_array_index (check->findings, Finding, 0); earlier < finding; earlier++)
    if (earlier->explanation == finding->explanation && earlier->cure == finding->cure)
      return TRUE;
  return FALSE;
}

static void
add_finding (GPtrArray *diagnostics, const Result *check, const Finding *finding, Severity of_other)
{
  const Place *place = &finding->place, *other = &finding->other;
  /* A list gives each advice once, so that more findings are on view. */
  g_autofree char *message = describe (finding, of_other != SEVERITY_NOTE || !repeats_advice (check, finding));

  add (diagnostics, SEVERITY_ERROR, place, message);
  if (other->path == NULL || (other->line == place->line && g_strcmp0 (other->path, place->path) == 0))
    return;

  /* A note stands under its finding; a mark in the text stands alone. */
  const char *note = finding->kind == FINDING_DATA_RACE ? _ ("The other access of this race is here.")
                                                        : _ ("The other work-items were here.");
  add (diagnostics, of_other, other, of_other == SEVERITY_NOTE ? note : message);
}

GPtrArray *
findings_join (const Result *check, Severity of_other, GPtrArray *diagnostics)
{
  if (check == NULL || check->findings->len == 0)
    return g_ptr_array_ref (diagnostics);

  GPtrArray *joined = g_ptr_array_new_with_free_func ((GDestroyNotify) diagnostic_free);
  for (guint i = 0; i < check->findings->len; i++)
    if (g_array_index (check->findings, Finding, i).kind != FINDING_MISMATCH)
      add_finding (joined, check, &g_array_index (check->findings, Finding, i), of_other);
  for (guint i = 0; i < diagnostics->len; i++)
    {
      const Diagnostic *original = diagnostics->pdata[i];
      Place place = { original->path, original->file, original->line, original->column };
      add (joined, original->severity, &place, original->message);
    }
  return joined;
}
