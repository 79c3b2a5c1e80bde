/* Readers of the files that describe work: experiments, lessons, sessions and reports. */

#include "targets.h"

#include <math.h>

#include "app/session/manifest.h"
#include "engine/experiment/formula.h"
#include "engine/experiment/options-edit.h"
#include "engine/experiment/pipeline.h"
#include "engine/experiment/slider.h"
#include "engine/lesson/lesson.h"
#include "engine/lesson/requirements.h"
#include "engine/report/device-table.h"
#include "engine/report/report-file.h"
#include "engine/report/summary.h"
#include "engine/source/options.h"

static void
assert_reads_back (const Experiment *experiment)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = experiment_to_text (experiment);
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (Experiment) copy = experiment_parse (bytes, "x.opcl", &error);
  g_assert_no_error (error);
  g_autofree char *again = experiment_to_text (copy);
  g_assert_cmpstr (again, ==, text);
}

static void
try_sliders (const Experiment *experiment)
{
  g_auto (GStrv) names = experiment_list_names (experiment, GROUP_SLIDERS);
  for (char **name = names; *name; name++)
    {
      Slider slider;
      const char *text = experiment_get (experiment, slider_field (*name));
      g_assert_true (slider_parse (text, &slider, NULL));
      double value = slider_advance (&slider, slider_get_value (&slider, 0.3), 1.5);
      double position = slider_get_position (&slider, value);
      g_autofree char *shown = slider_format (&slider, value);
      g_assert_true (position >= 0 && position <= 1);
      g_assert_true (isfinite (g_ascii_strtod (shown, NULL)));
    }
}

static void
try_options (const Experiment *experiment)
{
  const char *text = experiment_get (experiment, experiment_field (EXPERIMENT_OPTIONS));
  g_autofree char *changed = options_set (text, OPTION_DEFINE, "N=1");
  g_auto (GStrv) listed = options_list (changed, OPTION_DEFINE);
  g_auto (GStrv) words = NULL;
  g_auto (GStrv) folders = NULL;
  g_autoptr (GString) line = g_string_new (NULL);
  if (!options_split (changed, FALSE, &words, &folders, NULL))
    return;
  for (char **word = words; *word; word++)
    options_append_for_driver (line, *word, NULL);
}

/* Gives the first error. */
static gboolean
expand_values (const Experiment *experiment, GroupKind kind, GError **error)
{
  g_autofree Field *fields = experiment_list_fields (experiment, kind, NULL);
  for (const Field *field = fields; field->key; field++)
    {
      g_autofree char *value = NULL;
      if (!experiment_expand (experiment, *field, &value, error))
        return FALSE;
      g_autofree char *escaped = formula_escape (value ? value : "");
      g_autofree char *plain = formula_expand (escaped, NULL, NULL);
      g_assert_cmpstr (plain, ==, value ? value : "");
    }
  return TRUE;
}

static void
edit (Experiment *experiment)
{
  static const GroupKind kinds[] = { GROUP_PARAMS, GROUP_BUFFER, GROUP_LOOP, GROUP_STEP };
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_auto (GStrv) names = pipeline_list (experiment, kinds[i]);
      if (names[0] == NULL)
        continue;
      g_autofree char *name = pipeline_make_name (experiment, kinds[i], "renamed");
      g_assert_true (pipeline_rename (experiment, kinds[i], names[0], name, NULL));
      if (kinds[i] == GROUP_STEP)
        pipeline_move_step (experiment, name, TRUE);
      pipeline_remove (experiment, kinds[i], name);

      g_auto (GStrv) left = pipeline_list (experiment, kinds[i]);
      g_assert_cmpuint (g_strv_length (left), ==, g_strv_length (names) - 1);
    }
}

gboolean
fuzz_experiment (GBytes *input, GError **error)
{
  g_autoptr (Experiment) experiment = experiment_parse (input, "x.opcl", error);
  if (experiment == NULL)
    return FALSE;

  g_auto (GStrv) sources = experiment_get_source_paths (experiment, NULL);
  g_autoptr (Experiment) copy = experiment_copy (experiment);
  assert_reads_back (experiment);
  try_sliders (experiment);
  try_options (experiment);
  edit (copy);
  assert_reads_back (copy);
  return expand_values (experiment, GROUP_STEP, error);
}

/* lesson.opcl, lesson.md, and an answer. */
gboolean
fuzz_lesson (GBytes *input, GError **error)
{
  g_auto (GStrv) parts = input_split (input, 3);
  scratch_write_text ("lesson.opcl", parts[0]);
  scratch_write_text ("lesson.md", parts[1]);
  scratch_write_text (LESSON_STARTER, "");
  scratch_write_text (LESSON_SOLUTION, "");
  g_autoptr (Lesson) lesson = lesson_open (scratch_get_folder (), error);
  if (lesson == NULL)
    return FALSE;

  g_assert_nonnull (lesson->cases[0]);
  g_assert_true (g_utf8_validate (lesson->title, -1, NULL) && g_utf8_validate (lesson->text, -1, NULL));
  g_autoptr (GBytes) answer = g_bytes_new_static (parts[2], strlen (parts[2]));
  return requirements_check_text (answer, error);
}

/* session.ini, and a.txt, which is also opened as the editor would. */
gboolean
fuzz_session (GBytes *input, GError **error)
{
  g_auto (GStrv) parts = input_split (input, 2);
  gsize size = g_bytes_get_size (input), start = MIN (strlen (parts[0]) + 1, size);
  g_autoptr (GBytes) file = g_bytes_new_from_bytes (input, start, size - start);
  scratch_write_text (MANIFEST_NAME, parts[0]);

  g_autoptr (FileText) opened = file_text_read (scratch_write ("a.txt", file), error);
  if (opened == NULL)
    return FALSE;
  g_autoptr (GBytes) saved = file_text_encode (opened->text, opened->format, NULL);
  g_assert_true (g_bytes_equal (saved, file));

  g_autoptr (GPtrArray) tabs = manifest_read (scratch_get_folder (), error);
  for (guint i = 0; tabs && i < tabs->len; i++)
    {
      const Tab *tab = tabs->pdata[i];
      g_assert_true (g_path_is_absolute (tab->path));
      g_autoptr (GBytes) encoded = tab->text ? file_text_encode (tab->text->text, tab->text->format, NULL) : NULL;
    }
  return tabs != NULL;
}

gboolean
fuzz_report (GBytes *input, GError **error)
{
  g_autoptr (GPtrArray) platforms = report_parse (input, "x.json", error);
  if (platforms == NULL)
    return FALSE;

  g_autoptr (GPtrArray) devices = g_ptr_array_new ();
  for (guint i = 0; i < platforms->len; i++)
    for (guint j = 0; j < ((PlatformReport *) platforms->pdata[i])->devices->len; j++)
      {
        Properties *device = &g_array_index (((PlatformReport *) platforms->pdata[i])->devices, Properties, j);
        g_autoptr (GArray) summary = device_summarize (device);
        g_ptr_array_add (devices, device);
      }
  g_autoptr (DeviceTable) table = device_table_new ((const Properties *const *) devices->pdata, devices->len);
  g_autofree char *page = report_to_markdown (platforms, NULL);
  g_assert_true (g_utf8_validate (page, -1, NULL));

  g_autoptr (GError) failure = NULL;
  g_assert_true (report_save (platforms, NULL, scratch_get_path ("out.json"), NULL));
  g_autoptr (GPtrArray) copy = report_load (scratch_get_path ("out.json"), &failure);
  g_assert_no_error (failure);
  g_autofree char *again = report_to_markdown (copy, NULL);
  g_assert_cmpstr (again, ==, page);
  return TRUE;
}
