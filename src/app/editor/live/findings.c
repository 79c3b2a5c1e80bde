#include "app/editor/live/findings.h"

#include <glib/gi18n.h>
#include <stdint.h>

#include "app/editor/live/diagnostics.h"

typedef struct
{
  FindingsForm form;
  GPtrArray *diagnostics;
  GHashTable *told;    /* a key for each finding and each unchecked place so far */
  GHashTable *advised; /* the explanations and cures so far */
} Listing;

static void
append_sentence (GString *text, char *sentence)
{
  g_autofree char *owned = sentence;
  if (sentence)
    g_string_append_printf (text, " %s", sentence);
}

/* What happened, where in the buffer, in which launch and how often. */
static GString *
describe (const Finding *finding, const Plan *plan)
{
  GString *text = g_string_new (finding->message);

  append_sentence (text, finding_describe_position (finding));
  append_sentence (text, finding_describe_launch (finding, plan));
  if (finding->count > 1)
    {
      g_autofree char *count = g_strdup_printf ("%ju", (uintmax_t) finding->count);
      append_sentence (
          text, g_strdup_printf (ngettext ("It happened %s time.", "It happened %s times.", finding->count), count));
    }
  return text;
}

/* A list gives each advice once, so that more findings are on view. */
static void
append_advice (Listing *self, GString *text, char *advice)
{
  if (advice && (self->form == FINDINGS_AS_MARKS || g_hash_table_add (self->advised, advice)))
    g_string_append_printf (text, "\n%s", advice);
}

static void
add_other_place (Listing *self, const Finding *finding, const char *whole_text)
{
  const Place *place = &finding->place, *other = &finding->other;
  if (other->path == NULL || (other->line == place->line && g_strcmp0 (other->path, place->path) == 0))
    return;

  if (self->form == FINDINGS_AS_MARKS)
    diagnostics_add (self->diagnostics, SEVERITY_ERROR, other, whole_text);
  else
    diagnostics_add (self->diagnostics, SEVERITY_NOTE, other,
                     finding->kind == FINDING_DATA_RACE ? _ ("The other access of this race is here.")
                                                        : _ ("The other work-items were here."));
}

static void
add_echoes (Listing *self, const GArray *echoes, const Plan *plan)
{
  g_autofree char *title = g_strdup_printf (
      ngettext ("It also leads to %u other finding.", "It also leads to %u other findings.", echoes->len), echoes->len);
  Diagnostic *fold = diagnostics_add (self->diagnostics, SEVERITY_NOTE, &(Place){ 0 }, title);

  fold->folded = g_ptr_array_new_with_free_func ((GDestroyNotify) diagnostic_free);
  for (guint i = 0; i < echoes->len; i++)
    {
      const Finding *echo = &g_array_index (echoes, Finding, i);
      g_autoptr (GString) text = describe (echo, plan);
      diagnostics_add (fold->folded, SEVERITY_NOTE, &echo->place, text->str);
    }
}

static gboolean
is_new (Listing *self, const Place *place, const char *what)
{
  return g_hash_table_add (self->told,
                           g_strdup_printf ("%s:%u:%u:%s", place->path ?: "", place->line, place->column, what));
}

/* The status line has those without a place. */
static void
add_findings (Listing *self, const Result *result)
{
  for (guint i = 0; result && i < result->findings->len; i++)
    {
      const Finding *finding = &g_array_index (result->findings, Finding, i);
      if (finding->place.path == NULL
          || (!is_new (self, &finding->place, finding_kind_get_name (finding->kind)) && result->goal == GOAL_RUN))
        continue;

      g_autoptr (GString) text = describe (finding, result->plan);
      append_advice (self, text, finding->explanation);
      append_advice (self, text, finding->cure);
      diagnostics_add (self->diagnostics, SEVERITY_ERROR, &finding->place, text->str);
      add_other_place (self, finding, text->str);
      if (self->form == FINDINGS_AS_LIST && finding->echoes && finding->echoes->len > 0)
        add_echoes (self, finding->echoes, result->plan);
    }
}

/* Why a whole run went unchecked is for the status line alone. */
static void
add_unchecked (Listing *self, const Result *result)
{
  for (guint i = 0; result && i < result->unchecked->len; i++)
    {
      const Unchecked *unchecked = &g_array_index (result->unchecked, Unchecked, i);
      g_autofree char *text = g_strdup_printf (_ ("Unchecked: %s"), unchecked->reason);

      if ((result->goal == GOAL_CHECK || unchecked->place.line > 0) && is_new (self, &unchecked->place, text))
        diagnostics_add (self->diagnostics, SEVERITY_WARNING, &unchecked->place, text);
    }
}

GPtrArray *
findings_to_diagnostics (const Result *check, const Result *verdict, FindingsForm form, GPtrArray *compiled)
{
  if (check == NULL && verdict == NULL)
    return g_ptr_array_ref (compiled);

  g_autoptr (GHashTable) told = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) advised = g_hash_table_new (g_str_hash, g_str_equal);
  Listing self = { form, g_ptr_array_new_with_free_func ((GDestroyNotify) diagnostic_free), told, advised };

  add_findings (&self, check);
  add_findings (&self, verdict);
  add_unchecked (&self, check);
  add_unchecked (&self, verdict);
  for (guint i = 0; i < compiled->len; i++)
    diagnostics_add_copy (self.diagnostics, compiled->pdata[i]);
  return self.diagnostics;
}
