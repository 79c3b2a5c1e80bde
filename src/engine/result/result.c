#include "engine/result/result.h"

#include <glib/gi18n.h>
#include <stdint.h>

#include "base/fault.h"

G_DEFINE_BOXED_TYPE (Result, result, result_ref, result_unref)

const char *
finding_kind_get_name (FindingKind kind)
{
  static const char *const names[] = { "out-of-bounds",      "mismatch",      "other",     "data-race",
                                       "barrier-divergence", "uninitialized", "arithmetic" };
  return names[kind];
}

static void
buffer_clear (gpointer data)
{
  ResultBuffer *self = data;
  g_free (self->name);
  array_unref (self->data);
}

void
place_clear (Place *self)
{
  g_free (self->path);
  g_free (self->file);
}

Place
place_copy (const Place *self)
{
  Place copy = *self;

  copy.path = g_strdup (self->path);
  copy.file = g_strdup (self->file);
  return copy;
}

char *
place_describe (const Place *self, const char *text)
{
  if (self->file == NULL)
    return g_strdup (text);
  return self->line > 0 ? g_strdup_printf ("%s:%u: %s", self->file, self->line, text)
                        : g_strdup_printf ("%s: %s", self->file, text);
}

static void
unchecked_clear (gpointer data)
{
  Unchecked *self = data;

  place_clear (&self->place);
  g_free (self->reason);
}

static GArray *
unchecked_new (void)
{
  GArray *unchecked = g_array_new (FALSE, TRUE, sizeof (Unchecked));

  g_array_set_clear_func (unchecked, unchecked_clear);
  return unchecked;
}

static void
finding_clear (gpointer data)
{
  Finding *self = data;
  g_free (self->buffer);
  g_free (self->message);
  g_free (self->kernel);
  place_clear (&self->place);
  place_clear (&self->other);
  g_free (self->explanation);
  g_free (self->cure);
  g_clear_pointer (&self->echoes, g_array_unref);
}

GArray *
findings_new (void)
{
  GArray *findings = g_array_new (FALSE, TRUE, sizeof (Finding));

  g_array_set_clear_func (findings, finding_clear);
  return findings;
}

void
findings_add_copy (GArray *findings, const Finding *finding)
{
  Finding copy = *finding;

  copy.buffer = g_strdup (finding->buffer);
  copy.message = g_strdup (finding->message);
  copy.step = g_intern_string (finding->step);
  copy.kernel = g_strdup (finding->kernel);
  copy.place = place_copy (&finding->place);
  copy.other = place_copy (&finding->other);
  copy.explanation = g_strdup (finding->explanation);
  copy.cure = g_strdup (finding->cure);
  copy.echoes = finding->echoes ? findings_new () : NULL;
  for (guint i = 0; finding->echoes && i < finding->echoes->len; i++)
    findings_add_copy (copy.echoes, &g_array_index (finding->echoes, Finding, i));
  g_array_append_val (findings, copy);
}

char *
finding_describe_position (const Finding *self)
{
  return self->has_row
             ? g_strdup_printf (_ ("That is row %jd, column %jd."), (intmax_t) self->row, (intmax_t) self->column)
             : NULL;
}

char *
finding_describe_launch (const Finding *self, const Plan *plan)
{
  for (guint i = 0; self->kernel && self->step && i < plan->steps->len; i++)
    {
      if (!g_str_equal (g_array_index (plan->steps, PlanStep, i).name, self->step))
        continue;
      if (plan_find_loop (plan, i))
        return g_strdup_printf (_ ("In step \"%s\", pass %ju."), self->step, (uintmax_t) self->pass);
      if (plan->steps->len > 1)
        return g_strdup_printf (_ ("In step \"%s\"."), self->step);
    }
  return NULL;
}

Result *
result_new (void)
{
  Result *self = g_atomic_rc_box_new0 (Result);
  self->step_ms = g_array_new (FALSE, TRUE, sizeof (double));
  self->passes = g_array_new (FALSE, TRUE, sizeof (guint64));
  self->buffers = g_array_new (FALSE, TRUE, sizeof (ResultBuffer));
  g_array_set_clear_func (self->buffers, buffer_clear);
  self->findings = findings_new ();
  self->unchecked = unchecked_new ();
  self->output = g_strdup ("");
  self->notes = g_ptr_array_new_with_free_func (g_free);
  self->watched = g_ptr_array_new_with_free_func (g_free);
  return self;
}

Result *
result_new_from_run (const Result *run)
{
  Result *self = g_atomic_rc_box_dup (sizeof *run, (Result *) run);

  g_assert (run->plan && run->binary == NULL && run->code == NULL && run->failed_field == NULL);
  device_ref (self->device);
  build_ref (self->build);
  plan_ref (self->plan);
  g_array_ref (self->step_ms);
  g_array_ref (self->passes);
  g_array_ref (self->buffers);
  g_ptr_array_ref (self->watched);
  if (self->measurement)
    measurement_ref (self->measurement);
  self->output = g_strdup (run->output);
  self->crash = g_strdup (run->crash);
  self->notes = g_ptr_array_copy (run->notes, (GCopyFunc) (void (*) (void)) g_strdup, NULL);
  self->error = NULL;
  self->findings = findings_new ();
  self->unchecked = unchecked_new ();
  return self;
}

Result *
result_ref (Result *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
result_clear (gpointer data)
{
  Result *self = data;
  g_clear_error (&self->error);
  g_clear_pointer (&self->device, device_unref);
  g_clear_pointer (&self->build, build_unref);
  g_clear_pointer (&self->plan, plan_unref);
  g_clear_pointer (&self->binary, g_bytes_unref);
  g_clear_pointer (&self->code, compiled_code_free);
  g_array_unref (self->step_ms);
  g_array_unref (self->passes);
  g_clear_pointer (&self->measurement, measurement_unref);
  g_clear_pointer (&self->counts, counts_free);
  g_free (self->failed_field);
  g_array_unref (self->buffers);
  g_array_unref (self->findings);
  g_array_unref (self->unchecked);
  g_free (self->output);
  g_free (self->crash);
  g_ptr_array_unref (self->notes);
  g_ptr_array_unref (self->watched);
}

void
result_unref (Result *self)
{
  g_atomic_rc_box_release_full (self, result_clear);
}

guint64
result_count_passes (const Result *self, const PlanLoop *loop)
{
  gsize place = loop - (const PlanLoop *) self->plan->loops->data;
  return place < self->passes->len ? g_array_index (self->passes, guint64, place) : 0;
}

gboolean
result_has_only_mismatches (const Result *self)
{
  for (guint i = 0; i < self->findings->len; i++)
    if (g_array_index (self->findings, Finding, i).kind != FINDING_MISMATCH)
      return FALSE;
  return TRUE;
}

/* Races and barriers are a matter of one launch. Any other fault may come from a buffer that another step made. */
char *
result_describe_suspects (const Result *self)
{
  g_autoptr (GPtrArray) kernels = g_ptr_array_new ();
  for (guint i = 0; i < self->findings->len; i++)
    {
      const Finding *finding = &g_array_index (self->findings, Finding, i);
      if (finding->kernel == NULL
          || (finding->kind != FINDING_DATA_RACE && finding->kind != FINDING_BARRIER_DIVERGENCE))
        return plan_describe_guesses (self->plan);
      g_ptr_array_add (kernels, finding->kernel);
    }
  return plan_describe_guesses_for (self->plan, kernels->len > 0 ? kernels : NULL);
}

gboolean
result_calls_for_check (const Result *self)
{
  if (self->plan == NULL || self->device->is_simulator)
    return FALSE;
  for (guint i = 0; i < self->findings->len; i++)
    if (g_array_index (self->findings, Finding, i).kind == FINDING_OUT_OF_BOUNDS)
      return g_array_index (self->findings, Finding, i).place.line == 0;
  return self->check_may_tell;
}

Finding *
result_add_finding (Result *self, FindingKind kind, const char *buffer, gint64 index, char *message)
{
  g_array_append_vals (self->findings, &(Finding){ kind, g_strdup (buffer), index, message }, 1);
  return &g_array_index (self->findings, Finding, self->findings->len - 1);
}

void
result_add_unchecked (Result *self, const Place *place, char *reason)
{
  Unchecked entry = { place ? place_copy (place) : (Place){ 0 }, reason };

  entry.place.dimensions = 0;
  for (guint i = self->unchecked->len; i-- > 0;)
    {
      const Unchecked *known = &g_array_index (self->unchecked, Unchecked, i);

      if (known->place.line == entry.place.line && g_strcmp0 (known->place.path, entry.place.path) == 0
          && g_str_equal (known->reason, reason))
        {
          unchecked_clear (&entry);
          return;
        }
    }
  g_array_append_val (self->unchecked, entry);
}

guint
result_find_output (const Result *self)
{
  g_autofree guint *turns = g_new0 (guint, self->buffers->len); /* when each was last open to a write */
  guint turn = 0, best = 0;
  guint64 best_rank = 0;

  for (guint i = 0; self->plan && i < self->plan->n_run; i++)
    {
      const GArray *arguments = g_array_index (self->plan->steps, PlanStep, i).arguments;
      for (guint j = 0; j < arguments->len; j++)
        {
          const PlanArgument *argument = &g_array_index (arguments, PlanArgument, j);
          if (argument->kind == ARGUMENT_BUFFER && argument->buffer < self->buffers->len
              && !argument->parameter->is_const)
            turns[argument->buffer] = ++turn;
        }
    }
  for (guint i = 0; i < self->buffers->len; i++)
    {
      const ResultBuffer *buffer = &g_array_index (self->buffers, ResultBuffer, i);
      guint64 rank = buffer->changed ? (guint64) (buffer->expected ? 2 : 1) << 32 | turns[i] : 0;
      if (rank >= best_rank)
        {
          best = i;
          best_rank = rank;
        }
    }
  return best;
}
