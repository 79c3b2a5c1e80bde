#include "engine/check/instrumented.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/resources.h"
#include "engine-resources.h"
#include "engine/assist/assistant.h"
#include "engine/check/rewrite-cache.h"
#include "engine/explain/requirements.h"
#include "engine/run/macro-probe.h"
#include "engine/source/outline.h"

#define MAX_LOGGED 65536
#define MAX_REMEMBERED 16

/* A work-group on NVIDIA's devices has so many registers, and a work-item at most so many. */
#define GROUP_REGISTERS 65536
#define ITEM_REGISTERS 255

static const struct
{
  const char *name;
  gboolean is_for_bounds;
} probes[] = {
  { "probe-layout.h", TRUE }, { "core.cl", TRUE },        { "bounds.cl", TRUE },
  { "unset.cl", FALSE },      { "races.cl", FALSE },      { "barriers.cl", TRUE },
  { "copies.cl", TRUE },      { "arithmetic.cl", FALSE }, { "counts.cl", FALSE },
};

static gboolean
check_is_opencl_c (const Sources *sources, const Device *device, GError **error)
{
  for (guint i = 0; i < sources->n_units; i++)
    {
      const SourceFile *file = sources->files->pdata[i];

      if (file->form != SOURCE_TEXT)
        return refuse (error, _ ("%s is compiled code, and a check needs the source."), file->name);
    }
  return !requirements_get_language (sources, device)->is_cxx
         || refuse (error, _ ("A check knows OpenCL C, but not C++ for OpenCL."));
}

static GStrv
list_kernels (const Plan *plan)
{
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < plan->steps->len; i++)
    {
      const char *name = kernel_get_source_name (g_array_index (plan->steps, PlanStep, i).kernel);

      if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
        g_ptr_array_add (names, g_strdup (name));
    }
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

/* The source may use one of the driver's macros without testing it, and Clang then quotes that name. */
static gboolean
ask_for_quoted_name (const Job *job, const GError *failure)
{
  g_autoptr (GRegex) quoted = g_regex_new ("'([A-Za-z_]\\w*)'", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *name = g_regex_match (quoted, failure->message, 0, &match) ? g_match_info_fetch (match, 1) : NULL;

  return name
         && job->services->ask_macros (job->result->device, job->result->plan->build->sources,
                                       (const char *[]){ name, NULL }, FALSE, job->cancellable);
}

static Rewritten *
ask_rewriter (const Job *job, const RewriteOptions *options, GError **error)
{
  Sources *sources = job->result->plan->build->sources;
  Device *device = job->result->device;
  g_autofree char *path = rewrite_cache_find (job->result->plan->build, device, options);
  Rewritten *saved = rewrite_cache_load (path);

  if (saved)
    return saved;

  g_autoptr (Outline) outline = outline_new (sources);
  const char *const *tested = (const char *const *) outline->all_tested;
  job->services->ask_macros (device, sources, tested, TRUE, job->cancellable);
  for (;;)
    {
      g_autoptr (GError) failure = NULL;
      Rewritten *rewritten = assistant_rewrite (sources, device, options, job->cancellable, &failure);

      if (rewritten && macro_probe_knows (device, sources, tested))
        rewrite_cache_save (path, rewritten);
      if (rewritten)
        return rewritten;
      if (!ask_for_quoted_name (job, failure))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }
    }
}

Rewritten *
instrumented_rewrite (const Job *job, gboolean all, GError **error)
{
  const Plan *plan = job->result->plan;
  const Sources *sources = plan->build->sources;
  g_auto (GStrv) kernels = list_kernels (plan);
  RewriteOptions options = { kernels, all, all && job->request->check.counts };

  if (!check_is_opencl_c (sources, job->result->device, error))
    return NULL;

  g_autofree char *names = g_strjoinv (" ", kernels);
  g_autofree char *key =
      g_strdup_printf ("%u %s %d %d %s", job->result->device->number, sources->hash, all, options.counts, names);
  GHashTable *known = job->caches->rewritten;
  Rewritten *rewritten = g_hash_table_lookup (known, key);
  if (rewritten)
    return message_ref (rewritten);

  if ((rewritten = ask_rewriter (job, &options, error)) == NULL)
    return NULL;
  if (g_hash_table_size (known) == MAX_REMEMBERED)
    g_hash_table_remove_all (known);
  g_hash_table_insert (known, g_steal_pointer (&key), message_ref (rewritten));
  return rewritten;
}

guint
instrumented_get_log_length (const Rewritten *rewritten)
{
  return MIN (rewritten->sites.len * OPCL_EVENTS, MAX_LOGGED) + OPCL_MAX_IMPROVED;
}

Place
instrumented_locate (const Sources *sources, SitePlace place)
{
  const SourceFile *file = sources->files->pdata[place.file < sources->files->len ? place.file : 0];

  return (Place){ g_strdup (file->path), g_strdup (file->name), place.line, place.column };
}

static gboolean
has_gap (const Rewritten *rewritten, GapKind kind)
{
  for (guint i = 0; i < rewritten->gaps.len; i++)
    if (rewritten->gaps.items[i].kind == kind)
      return TRUE;
  return FALSE;
}

static GString *
join_probes (const Job *job, const Rewritten *rewritten, const ProbeOptions *options)
{
  const struct
  {
    const char *name;
    guint value;
  } macros[] = {
    { "ALL", options->all },
    { "COUNTS", options->all && job->request->check.counts },
    { "GROUP_IS_LOCAL", options->group_is_local },
    { "IS_CPU", !g_str_equal (job->result->device->type, "gpu") },
    { "HAS_COPIES", rewritten->has_copies },
    { "BY_SUB_GROUP", has_gap (rewritten, GAP_SUB_GROUP) },
    { "N_KEPT", rewritten->n_kept },
    { "N_SITES", rewritten->sites.len },
    { "N_OBJECTS", rewritten->objects.len },
    { "LOG_LENGTH", instrumented_get_log_length (rewritten) },
  };
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (macros); i++)
    g_string_append_printf (text, "#define OPCL_%s %u\n", macros[i].name, macros[i].value);
  for (gsize i = 0; i < G_N_ELEMENTS (probes); i++)
    if (options->all || probes[i].is_for_bounds)
      {
        g_autofree char *path = g_strconcat ("/org/opcl/probes/", probes[i].name, NULL);
        g_autoptr (GBytes) probe = resources_read (engine_get_resource, path);

        g_string_append_len (text, g_bytes_get_data (probe, NULL), (gssize) g_bytes_get_size (probe));
      }
  return text;
}

/* Probes take registers, yet the user's local size still has to launch. */
static char *
limit_registers (const Plan *plan, const Device *device)
{
  gsize largest = 1;

  for (guint i = 0; i < plan->steps->len; i++)
    {
      const PlanStep *step = &g_array_index (plan->steps, PlanStep, i);
      gsize size = step->local.dimensions > 0 ? range_get_count (&step->local) : 1;

      largest = MAX (largest, step->ranges_vary ? device_get_number (device, "CL_DEVICE_MAX_WORK_GROUP_SIZE") : size);
    }

  /* They are handed out in eights, to four warps at a time. */
  gsize most = GROUP_REGISTERS / ((largest + 127) / 128 * 128) / 8 * 8;
  gboolean is_needed = most < ITEM_REGISTERS && device_has_extension (device, "cl_nv_compiler_options");
  return is_needed ? g_strdup_printf ("-cl-nv-maxrregcount=%zu", most) : NULL;
}

/* The text has been through the preprocessor, and the probes count on being optimised. */
static GStrv
choose_options (const Job *job)
{
  const Plan *plan = job->result->plan;
  g_autoptr (GStrvBuilder) options = g_strv_builder_new ();
  g_autofree char *registers = limit_registers (plan, job->result->device);

  for (char **option = plan->build->sources->options; *option; option++)
    if (g_str_has_prefix (*option, "-cl-") && !g_str_equal (*option, "-cl-opt-disable")
        && !g_str_has_prefix (*option, "-cl-nv-"))
      g_strv_builder_add (options, *option);
  g_strv_builder_add_many (options, "-w", registers, NULL);
  return g_strv_builder_end (options);
}

static const char *
find_first_error (const Build *build)
{
  for (guint i = 0; i < build->diagnostics->len; i++)
    if (((Diagnostic *) build->diagnostics->pdata[i])->severity == SEVERITY_ERROR)
      return ((Diagnostic *) build->diagnostics->pdata[i])->message;
  return "";
}

Build *
instrumented_build (const Job *job, const Rewritten *rewritten, const ProbeOptions *options, GError **error)
{
  g_autoptr (GString) start = join_probes (job, rewritten, options);
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_auto (GStrv) words = choose_options (job);

  for (guint i = 0; i < rewritten->units.len; i++)
    {
      gsize size;
      const char *unit = g_bytes_get_data (rewritten->units.items[i], &size);

      g_ptr_array_add (texts,
                       g_string_free_to_bytes (g_string_append_len (g_string_new (start->str), unit, (gssize) size)));
    }
  if (g_getenv ("OPCL_INSTRUMENTED"))
    g_file_set_contents (g_getenv ("OPCL_INSTRUMENTED"), g_bytes_get_data (texts->pdata[0], NULL),
                         (gssize) g_bytes_get_size (texts->pdata[0]), NULL);

  gboolean built;
  g_autoptr (Sources) sources = sources_new_generated (texts, (const char *const *) words);
  Builder builder = job_get_builder (job);
  builder.skips_types = TRUE;
  builder.checks_bounds = !options->all;
  g_autoptr (Build) build = builder_build (&builder, sources, FALSE, &built, error);
  if (build == NULL || build->ok)
    return g_steal_pointer (&build);
  refuse (error, _ ("The driver cannot build the program with the check's probes in it: %s"), find_first_error (build));
  return NULL;
}
