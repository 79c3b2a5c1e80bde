#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/paths.h"
#include "cli/commands.h"
#include "cli/compare-output.h"
#include "cli/flags.h"
#include "cli/result-text.h"

typedef struct
{
  Invocation *invocation;
  const Flags *flags;
  GStrv devices, steps; /* either may be NULL */
  GPtrArray *variants;  /* of Experiment: each is run on each device */
} Choice;

static gboolean
check_steps (const Choice *self, const Experiment *experiment, GError **error)
{
  g_auto (GStrv) known = experiment_list_names (experiment, GROUP_STEP);
  for (char **step = self->steps; step && *step; step++)
    if (!g_strv_contains ((const char *const *) known, g_strstrip (*step)))
      {
        g_autofree char *list = known[0] ? g_strjoinv (", ", known) : g_strdup (PLAN_DEFAULT_STEP);
        return refuse (error, _ ("There is no step \"%s\" to compare. The steps are: %s."), *step, list);
      }
  return TRUE;
}

static void
remove_other_steps (const Choice *self, guint kept, Experiment *experiment)
{
  for (char **step = self->steps; step && *step; step++)
    if (!g_str_equal (*step, self->steps[kept]))
      experiment_remove (experiment, group_field (GROUP_STEP, *step));
}

static gboolean
add_variants (Choice *self, const Experiment *experiment, GError **error)
{
  guint n_kernels = flags_count_kernels (self->flags), n_steps = self->steps ? g_strv_length (self->steps) : 0;
  if (!check_steps (self, experiment, error))
    return FALSE;

  for (guint kernel = 0; kernel < MAX (n_kernels, 1); kernel++)
    for (guint step = 0; step < MAX (n_steps, 1); step++)
      {
        Experiment *variant = experiment_copy (experiment);
        g_ptr_array_add (self->variants, variant);
        if (n_kernels > 0 && !flags_choose_kernel (self->flags, kernel, variant, error))
          return FALSE;
        remove_other_steps (self, step, variant);
      }
  return TRUE;
}

/* A source with no experiment of its own takes the place of the source in @first, and so gets the same inputs. */
static gboolean
add_later_file (Choice *self, const Experiment *first, char *path, GError **error)
{
  g_autoptr (Experiment) own = experiment_open (path, !self->flags->no_experiment, error);
  if (own == NULL)
    return FALSE;

  if (experiment_get_path (own) == NULL && experiment_get_path (first))
    {
      g_autoptr (Experiment) borrowed = experiment_copy (first);
      g_autofree char *source = paths_make_absolute (path, NULL);
      return experiment_set_sources (borrowed, (const char *[]){ source, NULL }, error)
             && add_variants (self, borrowed, error);
    }

  g_autoptr (Request) request = flags_make_request (self->flags, GOAL_RUN, (char *[]){ path, NULL }, error);
  if (request)
    result_text_print_experiment (request->experiment, path);
  return request && add_variants (self, request->experiment, error);
}

/* Of this machine, and of the other if one was named. */
static GPtrArray *
list_real_devices (Engine *engine, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) machines = engine_list_machines (engine);
  g_autoptr (GPtrArray) drivers = g_ptr_array_new_with_free_func ((GDestroyNotify) driver_unref);
  for (guint i = 0; i < machines->len; i++)
    {
      if (!machine_wait (machines->pdata[i], cancellable, error))
        return NULL;
      g_ptr_array_extend_and_steal (drivers, machine_list_drivers (machines->pdata[i]));
    }

  GPtrArray *all = engine_ask_drivers (engine, drivers, cancellable, error) ? drivers_list_devices (drivers) : NULL;
  for (guint i = all ? all->len : 0; i-- > 0;)
    if (((const Device *) all->pdata[i])->is_simulator)
      g_ptr_array_remove_index (all, i);
  return all;
}

static GPtrArray *
find_devices (const Choice *self, GError **error)
{
  Engine *engine = self->invocation->engine;
  GCancellable *cancellable = self->invocation->cancellable;

  if (self->devices == NULL && self->variants->len == 1)
    return list_real_devices (engine, cancellable, error);

  g_autoptr (GPtrArray) devices = g_ptr_array_new_with_free_func ((GDestroyNotify) device_unref);
  for (guint i = 0; self->devices ? self->devices[i] != NULL : i == 0; i++)
    {
      Device *device = engine_find_device (engine, self->devices ? self->devices[i] : NULL, cancellable, error);
      if (device == NULL)
        return NULL;
      g_ptr_array_add (devices, device);
    }
  return g_steal_pointer (&devices);
}

static gboolean
add_requests (Choice *self, GPtrArray *requests, GError **error)
{
  char **paths = self->invocation->operands;
  g_autoptr (Request) first = flags_make_request (self->flags, GOAL_RUN, (char *[]){ paths[0], NULL }, error);
  if (first == NULL || !add_variants (self, first->experiment, error))
    return FALSE;
  result_text_print_experiment (first->experiment, paths[0]);
  for (char **path = paths + 1; *path; path++)
    if (!add_later_file (self, first->experiment, *path, error))
      return FALSE;

  g_autoptr (GPtrArray) devices = find_devices (self, error);
  if (devices == NULL)
    return FALSE;
  for (guint device = 0; device < devices->len; device++)
    for (guint variant = 0; variant < self->variants->len; variant++)
      {
        Request *request = request_new (GOAL_RUN, first->context, self->variants->pdata[variant]);
        request_set_device (request, devices->pdata[device]);
        request->plan.lacks_steps = self->steps != NULL;
        g_ptr_array_add (requests, request);
      }
  return requests->len > 1
         || refuse (error, _ ("There is nothing to compare with. Name two devices (-d A -d B; \"opcl devices\" lists "
                              "them), two kernels (-k A -k B), two steps (--steps A,B) or two files."));
}

int
command_compare (Invocation *invocation)
{
  g_autoptr (Flags) flags = flags_new (invocation, FLAGS_BUILD | FLAGS_LAUNCH);
  g_auto (GStrv) devices = NULL;
  g_autofree char *step_list = NULL;
  g_autofree char *mismatches = NULL;
  const GOptionEntry entries[] = {
    { "device", 'd', 0, G_OPTION_ARG_FILENAME_ARRAY, &devices,
      N_ ("A device to run on; repeat it, or -k. The first is the reference"), N_ ("DEV") },
    { "steps", 0, 0, G_OPTION_ARG_FILENAME, &step_list, N_ ("Compare these steps: each run has only one of them"),
      "A,B" },
    { "mismatches", 0, 0, G_OPTION_ARG_FILENAME, &mismatches,
      /* xgettext:no-c-format */
      N_ ("The share of elements that may lie outside the tolerance, such as 0.5%"), N_ ("SHARE") },
    G_OPTION_ENTRY_NULL,
  };
  if (!invocation_parse (invocation, entries))
    return invocation->status;

  /* Here the tolerance is the comparison's. Expectations keep their own. */
  g_autofree char *amount = g_steal_pointer (&flags->tolerance);
  g_auto (GStrv) steps = step_list ? g_strsplit (step_list, ",", -1) : NULL;
  g_autoptr (GPtrArray) variants = g_ptr_array_new_with_free_func ((GDestroyNotify) experiment_free);
  g_autoptr (GPtrArray) requests = g_ptr_array_new_with_free_func ((GDestroyNotify) request_free);
  g_autoptr (json_object) document = json_object_new_object ();
  g_autoptr (GError) error = NULL;
  json_object *rows = json_ensure_array (document, "rows");
  Tolerance tolerance = { TOLERANCE_DEFAULT };

  if ((amount && !tolerance_parse (amount, &tolerance, &error))
      || (mismatches && !tolerance_parse_mismatches (mismatches, &tolerance, &error))
      || !add_requests (&(Choice){ invocation, flags, devices, steps, variants }, requests, &error))
    return invocation_finish (invocation, document, error);

  g_autoptr (Compare) compare =
      compare_perform (requests, amount || mismatches ? &tolerance : NULL, invocation->engine, invocation->cancellable);
  if (invocation->json)
    compare_output_add_json (rows, compare);
  else if (!g_cancellable_is_cancelled (invocation->cancellable))
    compare_output_print (compare, flags->log);
  return invocation_finish (invocation, document, compare->error);
}
