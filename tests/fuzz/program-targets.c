/* Readers of programs, and of what drivers say about them. */

#include "targets.h"

#include <CL/cl.h>

#include "base/fault.h"
#include "engine/build-log/symbols.h"
#include "engine/check/findings.h"
#include "engine/source/spirv.h"
#include "opcl/binary.h"
#include "protocol/channel.h"

#define BINARY_HEAD_SIZE 56
#define BINARY_SIZE_OFFSET 16
#define BINARY_CHECKSUM_OFFSET 24

static void
add_unsaved (GHashTable *unsaved, const char *name, const char *text)
{
  g_hash_table_insert (unsaved, (gpointer) scratch_get_path (name), g_bytes_new (text, strlen (text)));
}

static Sources *
collect (const char *source, const char *header, const char *options, GError **error)
{
  g_autoptr (Experiment) experiment = experiment_new (scratch_get_path ("main.cl"));
  g_autoptr (GHashTable) unsaved =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_bytes_unref);
  add_unsaved (unsaved, "main.cl", source);
  add_unsaved (unsaved, "a.h", header);
  return experiment_set (experiment, experiment_field (EXPERIMENT_OPTIONS), options, error)
             ? sources_collect (experiment, unsaved, FALSE, error)
             : NULL;
}

static void
assert_fit_to_show (GPtrArray *diagnostics)
{
  for (guint i = 0; i < diagnostics->len; i++)
    {
      const Diagnostic *diagnostic = diagnostics->pdata[i];
      g_autofree char *text = diagnostic_to_string (diagnostic);
      g_assert_true (g_utf8_validate (text, -1, NULL));
      g_assert_true (diagnostic->path == NULL || g_str_has_prefix (diagnostic->path, scratch_get_folder ()));
    }
}

/* main.cl, a.h, and the options. */
gboolean
fuzz_sources (GBytes *input, GError **error)
{
  g_auto (GStrv) parts = input_split (input, 3);
  g_autoptr (Sources) sources = collect (parts[0], parts[1], parts[2], error);
  if (sources == NULL)
    return FALSE;

  for (guint i = 0; i < sources->files->len; i++)
    {
      const SourceFile *file = sources->files->pdata[i];
      g_autoptr (GBytes) copy = source_file_dup_copy (file);
      g_assert_cmpuint (g_bytes_get_size (copy), >=, g_bytes_get_size (file->text));
    }

  Usage usage;
  usage_scan (sources, "k", &usage);
  g_assert_true (usage.dimensions >= 1 && usage.dimensions <= 3);
  g_assert_cmpint (usage_find_pixel_kind (sources, "k", "image"), <=, PIXEL_UNSIGNED);

  g_autoptr (GPtrArray) diagnostics = g_ptr_array_new_with_free_func ((GDestroyNotify) diagnostic_free);
  symbols_explain_link (sources, "Cannot find symbol f", FALSE, diagnostics);
  assert_fit_to_show (diagnostics);
  return TRUE;
}

gboolean
fuzz_spirv (GBytes *input, GError **error)
{
  if (!spirv_is_module (input))
    return TRUE;

  g_autoptr (GHashTable) signatures = spirv_read_signatures (input);
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, signatures);
  for (gpointer signature; g_hash_table_iter_next (&iter, NULL, &signature);)
    g_assert_true (g_utf8_validate (signature, -1, NULL));
  return TRUE;
}

/* A file as it is, and then with the size and checksum that would let it pass, since no fuzzer guesses those. */
gboolean
fuzz_binary (GBytes *input, GError **error)
{
  gsize size = g_bytes_get_size (input);
  g_autoptr (OpclBinaryInfo) plain = opcl_binary_info_new (input, size < BINARY_HEAD_SIZE ? error : NULL);
  if (size < BINARY_HEAD_SIZE)
    return FALSE;

  guint8 *file = g_memdup2 (g_bytes_get_data (input, NULL), size);
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_checksum_update (checksum, file + BINARY_HEAD_SIZE, (gssize) size - BINARY_HEAD_SIZE);
  g_checksum_get_digest (checksum, file + BINARY_CHECKSUM_OFFSET,
                         &(gsize){ BINARY_HEAD_SIZE - BINARY_CHECKSUM_OFFSET });
  memcpy (file + BINARY_SIZE_OFFSET, &(guint64){ GUINT64_TO_LE (size - BINARY_HEAD_SIZE) }, sizeof (guint64));

  g_autoptr (GBytes) mended = g_bytes_new_take (file, size);
  g_autoptr (OpclBinaryInfo) info = opcl_binary_info_new (mended, error);
  g_assert_true (plain == NULL || g_bytes_equal (mended, input));
  return info != NULL;
}

/* As from a worker, with the kernel k(global float *a, local int *tile). */
static Build *
make_build (const char *source, const char *log, int status, GError **error)
{
  g_autoptr (Sources) sources = collect (source, "float f (void);\n", "", error);
  if (sources == NULL)
    return NULL;

  ParameterInfo parameters[] = { { "a", "float*", CL_KERNEL_ARG_ADDRESS_GLOBAL },
                                 { "tile", "int*", CL_KERNEL_ARG_ADDRESS_LOCAL } };
  KernelInfo kernel = { "k", { parameters, 2 }, 64, 1 };
  return build_new (sources, NULL, FALSE, &(BuildReply){ status, (char *) log, 0, { &kernel, 1 } });
}

/* A log, and main.cl. */
gboolean
fuzz_build_log (GBytes *input, GError **error)
{
  g_auto (GStrv) parts = input_split (input, 2);
  g_autoptr (Build) build = make_build (parts[1], parts[0], CL_BUILD_PROGRAM_FAILURE, error);
  if (build == NULL)
    return FALSE;

  gboolean has_error = FALSE;
  for (guint i = 0; i < build->diagnostics->len; i++)
    has_error |= ((Diagnostic *) build->diagnostics->pdata[i])->severity == SEVERITY_ERROR;
  g_assert_true (has_error);
  assert_fit_to_show (build->diagnostics);
  return TRUE;
}

static Plan *
make_plan (Build *build)
{
  Plan *plan = plan_new (build);
  const Kernel *kernel = build_find_kernel (build, "k");
  g_autoptr (GBytes) bytes = g_bytes_new_take (g_new0 (float, 4), 4 * sizeof (float));
  plan_add_buffer (plan, "a")->input = array_new (element_type_get (SCALAR_FLOAT, 1), &(Shape){ 2, { 2, 2 } }, bytes);

  PlanStep *step = plan_add_step (plan, "main", kernel);
  const PlanArgument arguments[] = {
    { &g_array_index (kernel->parameters, Parameter, 0), ARGUMENT_BUFFER },
    { &g_array_index (kernel->parameters, Parameter, 1), ARGUMENT_LOCAL, .local_size = 64 },
  };
  step->global.dimensions = 2;
  g_array_set_size (step->arguments, 0);
  g_array_append_vals (step->arguments, arguments, G_N_ELEMENTS (arguments));
  return plan;
}

/* A site of each kind, and an object of each kind. */
static Rewritten *
make_rewritten (void)
{
  Rewritten *rewritten = message_new (Rewritten);
  const SiteObject objects[] = {
    { .position = -1 },
    { .position = -1 },
    { "a", .space = OPCL_GLOBAL, .element_size = 4, .is_array = TRUE, .kernel = "k", .position = 0 },
    { "tile", .space = OPCL_LOCAL, .element_size = 4, .is_array = TRUE, .kernel = "k", .position = 1 },
    { "own", .size = 24, .element_size = 4, .columns = 3, .is_array = TRUE, .position = -1 },
  };

  for (guint kind = 0; kind <= SITE_LOOP; kind++)
    *LIST_ADD (rewritten->sites) = (Site){ kind,
                                           { 0, kind + 1, 1 },
                                           g_strdup ("own[i]"),
                                           .is_image = kind == SITE_WRITE,
                                           .length = kind == SITE_UPDATE ? 3 : 0 };
  for (gsize i = 0; i < G_N_ELEMENTS (objects); i++)
    {
      SiteObject *object = LIST_ADD (rewritten->objects);

      *object = objects[i];
      object->name = g_strdup (objects[i].name ?: "");
      object->kernel = g_strdup (objects[i].kernel);
    }
  return rewritten;
}

/* The words of a log of the probes, as decimal numbers. */
gboolean
fuzz_records (GBytes *input, GError **error)
{
  g_autoptr (Build) build = make_build ("kernel void k (global float *a, local float *tile) {}", "", CL_SUCCESS, error);
  g_autoptr (Rewritten) rewritten = make_rewritten ();
  g_autofree guint32 *words = g_malloc0 (records_get_size (rewritten, 1));
  g_auto (GStrv) parts = input_split (input, 1);
  guint32 *log = words + OPCL_RECORDS_HEADER + (gsize) rewritten->sites.len * OPCL_EVENTS * OPCL_TALLY_WORDS;
  guint count = 0;

  for (char *at = parts[0], *next; count < OPCL_MAX_IMPROVED * OPCL_LOG_WORDS; at = next, count++)
    {
      log[count] = g_ascii_strtoll (at, &next, 10);
      if (next == at)
        break;
    }
  words[OPCL_LOGGED] = count / OPCL_LOG_WORDS;

  g_autoptr (Result) result = result_new ();
  g_autoptr (GHashTable) events = events_new ();
  gboolean is_whole = records_collect (&(Records){ rewritten, 1, words }, OPCL_EVENTS, events);
  result->plan = make_plan (build);
  findings_add_from_events (result, rewritten, events);

  g_assert_cmpuint (result->findings->len, <=, words[OPCL_LOGGED]);
  for (guint i = 0; i < result->findings->len; i++)
    g_assert_true (g_utf8_validate (g_array_index (result->findings, Finding, i).message, -1, NULL));
  return is_whole || refuse (error, "An entry makes no sense.");
}
