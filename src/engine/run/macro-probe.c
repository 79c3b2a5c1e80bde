#include "engine/run/macro-probe.h"

#include "base/resources.h"
#include "engine-resources.h"
#include "engine/experiment/formula.h"
#include "engine/run/job.h"
#include "engine/source/outline.h"

/* The files are handed over as unsaved text, so nothing is read from here. */
#define FOLDER "/opcl-macros"
#define KERNEL_PATH FOLDER "/macro-probe.cl"
#define NAMES_PATH FOLDER "/names.h"

#define MAX_NAMES 4096
#define MAX_ANSWER "60000"

/* What a preprocessor works out by itself, and the words that C++ allows in no #ifdef. */
#define NO_MACROS                                                                                                                 \
  "^(?:__(?:has|is|building)_\\w+|__(?:FILE|FILE_NAME|BASE_FILE|LINE|DATE|TIME|TIMESTAMP|COUNTER|INCLUDE_LEVEL|VA_ARGS|VA_OPT)__" \
  "|_Pragma|(?:and|or|xor|not)(?:_eq)?|bitand|bitor|compl|(?i:opcl_\\w*))$"

static GPtrArray *
list_unknown (const Device *device, const Sources *sources, const char *const *names)
{
  GPtrArray *unknown = g_ptr_array_new ();
  for (; *names && unknown->len < MAX_NAMES; names++)
    if (!device_has_extension (device, *names) && !known_macros_has (device, sources, *names)
        && !g_regex_match_simple (NO_MACROS, *names, G_REGEX_RAW, 0))
      g_ptr_array_add (unknown, (gpointer) *names);
  return unknown;
}

static Request *
make_request (Device *device, const Sources *sources, const GPtrArray *names)
{
  g_autofree char *options = known_macros_dup_options (sources);
  g_autofree char *escaped = formula_escape (options);
  g_autoptr (Experiment) experiment = experiment_new (KERNEL_PATH);
  experiment_set (experiment, experiment_field (EXPERIMENT_OPTIONS), g_strstrip (escaped), NULL);
  experiment_set (experiment, step_field ("opcl_macros", STEP_PARAMETERS), "global char *out, uint size", NULL);
  experiment_set (experiment, step_field ("opcl_macros", STEP_GLOBAL), "1", NULL);
  experiment_set (experiment, argument_field ("opcl_macros", "out"), "zeros:" MAX_ANSWER, NULL);
  experiment_set (experiment, argument_field ("opcl_macros", "size"), MAX_ANSWER, NULL);

  GString *header = g_string_new (NULL);
  for (guint i = 0; i < names->len; i++)
    g_string_append_printf (header, "#ifdef %s\nOPCL_TELL (%s)\n#endif\n", (char *) names->pdata[i],
                            (char *) names->pdata[i]);

  g_autoptr (GHashTable) unsaved = unsaved_new ();
  g_hash_table_insert (unsaved, g_strdup (NAMES_PATH), g_string_free_to_bytes (header));
  g_hash_table_insert (unsaved, g_strdup (KERNEL_PATH),
                       resources_read (engine_get_resource, "/org/opcl/run/macro-probe.cl"));
  return request_new (GOAL_RUN, &(Context){ device, .unsaved = unsaved, .timeout = REQUEST_DEFAULT_TIMEOUT },
                      experiment);
}

/* The kernel's lines, or NULL. */
static char *
run_probe (const Device *device, const Sources *sources, const GPtrArray *names, GCancellable *cancellable)
{
  g_autoptr (Device) own = device_new_sibling (device, NULL);
  g_autoptr (Request) request = make_request (own, sources, names);
  g_autoptr (Result) result = job_perform (job_run, request, NULL, &(Services){ 0 }, cancellable);
  supervisor_close (own->supervisor);
  if (result->error)
    return NULL;

  gsize size;
  const char *lines = g_bytes_get_data (g_array_index (result->buffers, ResultBuffer, 0).data->bytes, &size);
  return lines[0] == '\n' && lines[size - 1] == '\0' ? g_strdup (lines) : NULL;
}

static char *
make_directives (const char *lines, const char *name, gboolean is_tested)
{
  g_autofree char *start = g_strdup_printf ("\n%s (", name);
  const char *line = strstr (lines, start);
  if (line == NULL)
    return is_tested ? g_strdup_printf ("#undef %s\n", name) : g_strdup ("");

  const char *text = line + strlen (start);
  g_autofree char *value = g_strndup (text, MAX (strcspn (text, "\n"), 1) - 1);

  /* A macro with parameters does not expand here, and PoCL renames each built-in function with a macro. Both count as
   * defined, and mean what they did. */
  if (g_str_equal (value, name) || g_str_has_prefix (value, "_cl_"))
    return g_strdup_printf ("#ifndef %s\n#define %s %s\n#endif\n", name, name, name);
  return g_strdup_printf ("#undef %s\n#define %s %s\n", name, name, value);
}

gboolean
macro_probe_ask (const Device *device, const Sources *sources, const char *const *names, gboolean are_tested,
                 GCancellable *cancellable)
{
  g_autoptr (GPtrArray) unknown = list_unknown (device, sources, names);
  g_autofree char *lines = unknown->len > 0 ? run_probe (device, sources, unknown, cancellable) : NULL;
  gboolean learnt = FALSE;
  for (guint i = 0; lines && i < unknown->len; i++)
    {
      g_autofree char *directives = make_directives (lines, unknown->pdata[i], are_tested);
      known_macros_add (device, sources, unknown->pdata[i], directives);
      learnt |= *directives != '\0';
    }
  return learnt;
}

void
macro_probe_ask_tested (const Device *device, const Sources *sources, GCancellable *cancellable)
{
  g_autoptr (Outline) outline = outline_new (sources);
  macro_probe_ask (device, sources, (const char *const *) outline->all_tested, TRUE, cancellable);
}

gboolean
macro_probe_knows (const Device *device, const Sources *sources, const char *const *names)
{
  g_autoptr (GPtrArray) unknown = list_unknown (device, sources, names);
  return unknown->len == 0;
}
