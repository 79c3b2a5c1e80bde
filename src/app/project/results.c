#include "app/project/results.h"

G_DEFINE_FINAL_TYPE (StudioResults, studio_results, G_TYPE_OBJECT)

static const char *const property_names[] = { "last",  "good",       "check",    "verdict",
                                              "build", "good-build", "problems", "output" };

static void
studio_results_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  StudioResults *self = STUDIO_RESULTS (object);
  const gpointer fields[G_N_ELEMENTS (property_names)] = {
    self->last, self->good, self->check, self->verdict, self->build, self->good_build, self->problems, self->output,
  };

  g_value_set_pointer (value, fields[id - 1]);
}

static void
studio_results_finalize (GObject *object)
{
  StudioResults *self = STUDIO_RESULTS (object);

  g_clear_pointer (&self->last, result_unref);
  g_clear_pointer (&self->good, result_unref);
  g_clear_pointer (&self->check, result_unref);
  g_clear_pointer (&self->verdict, result_unref);
  g_clear_pointer (&self->build, build_unref);
  g_clear_pointer (&self->good_build, build_unref);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  g_free (self->output);
  g_free (self->last_text);
  G_OBJECT_CLASS (studio_results_parent_class)->finalize (object);
}

static void
studio_results_class_init (StudioResultsClass *klass)
{
  G_OBJECT_CLASS (klass)->get_property = studio_results_get_property;
  G_OBJECT_CLASS (klass)->finalize = studio_results_finalize;
  for (guint i = 0; i < G_N_ELEMENTS (property_names); i++)
    g_object_class_install_property (G_OBJECT_CLASS (klass), i + 1,
                                     g_param_spec_pointer (property_names[i], NULL, NULL, G_PARAM_READABLE));
}

static void
studio_results_init (StudioResults *self)
{
  self->output = g_strdup ("");
}

static void
set_build (StudioResults *self, const char *property, Build **field, Build *build)
{
  g_autoptr (Build) old = *field;
  *field = build_ref (build);
  if (build != old)
    g_object_notify (G_OBJECT (self), property);
}

static void
set_result (StudioResults *self, const char *property, Result **field, Result *result)
{
  g_autoptr (Result) old = *field;
  *field = result ? result_ref (result) : NULL;
  if (result != old)
    g_object_notify (G_OBJECT (self), property);
}

void
studio_results_add_build (StudioResults *self, Build *build)
{
  g_object_freeze_notify (G_OBJECT (self));
  if (build != self->build)
    studio_results_set_problems (self, build->diagnostics);
  set_build (self, "build", &self->build, build);
  if (build->ok)
    set_build (self, "good-build", &self->good_build, build);
  g_object_thaw_notify (G_OBJECT (self));
}

void
studio_results_add (StudioResults *self, Result *result, const Experiment *experiment)
{
  g_object_freeze_notify (G_OBJECT (self));
  g_free (self->last_text);
  self->last_text = experiment_to_text (experiment);
  set_result (self, "last", &self->last, result);
  if (result->build)
    studio_results_add_build (self, result->build);
  if (result_has_only_mismatches (result) && result->step_ms->len > 0)
    set_result (self, "good", &self->good, result);
  if (result->goal == GOAL_CHECK)
    set_result (self, "check", &self->check, result);
  if (result->goal == GOAL_CHECK && result->step_ms->len > 0 && !result->is_reduced)
    set_result (self, "verdict", &self->verdict, NULL);
  if ((result->goal == GOAL_RUN || result->goal == GOAL_CHECK) && g_strcmp0 (result->output, self->output) != 0)
    {
      g_free (self->output);
      self->output = g_strdup (result->output);
      g_object_notify (G_OBJECT (self), "output");
    }
  g_object_thaw_notify (G_OBJECT (self));
}

static gboolean
has_placed_finding (const Result *result)
{
  for (guint i = 0; result && i < result->findings->len; i++)
    if (g_array_index (result->findings, Finding, i).place.path)
      return TRUE;
  return FALSE;
}

static gboolean
has_placed_gap (const Result *result)
{
  for (guint i = 0; i < result->unchecked->len; i++)
    if (g_array_index (result->unchecked, Unchecked, i).place.line > 0)
      return TRUE;
  return FALSE;
}

/* After a field was mended, a stray access that the last check found would stay marked beside a green tick. */
static void
drop_strays_of_check (StudioResults *self)
{
  const Result *check = self->check;
  g_autoptr (Result) rest = result_new_from_run (check);

  for (guint i = 0; i < check->findings->len; i++)
    if (g_array_index (check->findings, Finding, i).kind != FINDING_OUT_OF_BOUNDS)
      findings_add_copy (rest->findings, &g_array_index (check->findings, Finding, i));
  g_array_unref (rest->unchecked);
  rest->unchecked = g_array_ref (check->unchecked);
  if (rest->findings->len < check->findings->len)
    set_result (self, "check", &self->check, rest);
}

void
studio_results_add_verdict (StudioResults *self, Result *checked)
{
  g_object_freeze_notify (G_OBJECT (self));
  if (self->good && self->good->buffers == checked->buffers)
    {
      result_unref (self->good);
      self->good = result_ref (checked);
    }
  if (self->last && self->last->buffers == checked->buffers)
    set_result (self, "last", &self->last, checked);
  set_result (self, "verdict", &self->verdict,
              has_placed_finding (checked) || has_placed_gap (checked) ? checked : NULL);
  if (checked->bounds == BOUNDS_CLEAN && !checked->plan->ends_early && has_placed_finding (self->check)
      && !self->check->is_reduced)
    drop_strays_of_check (self);
  g_object_thaw_notify (G_OBJECT (self));
}

gboolean
studio_results_have_findings (StudioResults *self)
{
  return has_placed_finding (self->check) || has_placed_finding (self->verdict);
}

void
studio_results_set_problems (StudioResults *self, GPtrArray *diagnostics)
{
  g_autoptr (GPtrArray) old = self->problems;
  self->problems = g_ptr_array_ref (diagnostics);
  if (diagnostics != old)
    g_object_notify (G_OBJECT (self), "problems");
}

Result *
studio_results_get_current (StudioResults *self, const Experiment *experiment)
{
  g_autofree char *text = self->last ? experiment_to_text (experiment) : NULL;
  return g_strcmp0 (text, self->last_text) == 0 ? self->last : NULL;
}
