#include "cli/outputs.h"

#include <glib/gi18n.h>

#include "array/array-file.h"
#include "base/fault.h"
#include "base/files.h"
#include "cli/flags.h"
#include "cli/terminal.h"
#include "engine/experiment/file-use.h"
#include "engine/result/pictures.h"

Outputs *
outputs_new (Invocation *invocation)
{
  Outputs *self = g_new0 (Outputs, 1);
  self->slices = g_array_new (FALSE, FALSE, sizeof (ValueRange));
  self->saves = g_array_new (FALSE, FALSE, sizeof (Save));

  const GOptionEntry entries[] = {
    { "print", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->print_flags,
      N_ ("Show a buffer, or with NAME[A:B] its elements A to B-1"), N_ ("NAME") },
    { "save", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->save_flags,
      N_ ("Write a buffer; the extension picks the format"), N_ ("NAME=FILE") },
    { "overwrite", 0, 0, G_OPTION_ARG_NONE, &self->overwrites, N_ ("Let --save replace an input") },
    { "scale", 0, 0, G_OPTION_ARG_NONE, &self->scales,
      N_ ("Scale a saved picture from its least value to its greatest") },
    { "clamp", 0, 0, G_OPTION_ARG_NONE, &self->clamps, N_ ("Clamp the floats of a saved picture to 0 to 1") },
    G_OPTION_ENTRY_NULL,
  };
  invocation_add_flags (invocation, entries, NULL);
  return self;
}

void
outputs_free (Outputs *self)
{
  g_array_unref (self->slices);
  g_array_unref (self->saves);
  g_strfreev (self->print_flags);
  g_strfreev (self->save_flags);
  g_free (self);
}

gboolean
outputs_are_wanted (const Outputs *self)
{
  return self->print_flags || self->save_flags;
}

/* Leaves @bound as it is where there are no digits. Too large a number becomes the largest. */
static const char *
read_bound (const char *text, gsize *bound)
{
  if (!g_ascii_isdigit (*text))
    return text;

  char *end;
  guint64 number = g_ascii_strtoull (text, &end, 10);
  *bound = MIN (number, G_MAXSIZE - 1);
  return end;
}

/* "[A:B]", where either bound may be left out, or "[A]". */
static gboolean
read_bounds (const char *text, ValueRange *slice)
{
  const char *rest = read_bound (text + 1, &slice->start);
  if (*rest == ':')
    rest = read_bound (rest + 1, &slice->end);
  else if (rest > text + 1)
    slice->end = slice->start + 1;
  return g_str_equal (rest, "]");
}

static gboolean
resolve_print (Outputs *self, const char *text, const Plan *plan, const char *step, GError **error)
{
  const char *bounds = text + strcspn (text, "[");
  g_autofree char *name = g_strndup (text, bounds - text);
  int place = plan_find_buffer (plan, step, name, error);
  if (place < 0)
    return FALSE;

  gsize count = g_array_index (plan->buffers, PlanBuffer, place).input->count;
  ValueRange slice = { place, 0, count };

  if (*bounds && !read_bounds (bounds, &slice))
    return refuse (error, _ ("--print takes a buffer or a part of one, such as \"%s[0:4]\"; not \"%s\"."), name, text);
  if (slice.start >= count || slice.end > count)
    return refuse (error, _ ("\"%s\" reaches past the end of the buffer. All of it is \"%s[0:%zu]\"."), text, name,
                   count);
  if (slice.start >= slice.end)
    return refuse (error, _ ("\"%s\" has no elements. [A:B] means A to B-1, so B must be greater than A."), text);

  g_array_append_val (self->slices, slice);
  return TRUE;
}

static gboolean
resolve_save (Outputs *self, const char *text, const Plan *plan, const char *step, GError **error)
{
  const char *path;
  g_autofree char *name = flags_split_pair ("--save", text, &path, error);
  if (name == NULL)
    return FALSE;

  int place = plan_find_buffer (plan, step, name, error);
  if (place < 0 || !array_file_check_writable (path, error)
      || !array_file_check_fits (g_array_index (plan->buffers, PlanBuffer, place).input, path, error))
    return FALSE;

  for (guint i = 0; i < self->saves->len; i++)
    if (files_are_same (g_array_index (self->saves, Save, i).path, path))
      return refuse (error, _ ("--save names \"%s\" twice. Give each buffer a file of its own."), path);

  Save save = { place, path };
  g_array_append_val (self->saves, save);
  return TRUE;
}

gboolean
outputs_resolve (Outputs *self, const Plan *plan, const char *step, GError **error)
{
  g_array_set_size (self->slices, 0);
  g_array_set_size (self->saves, 0);
  if (self->scales && self->clamps)
    return refuse (error, _ ("A picture is either scaled or clamped. Leave out --scale or --clamp."));

  for (char **text = self->print_flags; text && *text; text++)
    if (!resolve_print (self, *text, plan, step, error))
      return FALSE;
  for (char **text = self->save_flags; text && *text; text++)
    if (!resolve_save (self, *text, plan, step, error))
      return FALSE;
  return TRUE;
}

gboolean
outputs_check_saves (const Outputs *self, const Experiment *experiment, const Result *result, const char *opened,
                     GError **error)
{
  /* Flags can take a file out of this run, but the experiment on disk still needs it. */
  g_autoptr (Experiment) stored = self->saves->len > 0 ? experiment_open (opened, TRUE, NULL) : NULL;
  for (guint i = 0; i < self->saves->len; i++)
    {
      const char *path = g_array_index (self->saves, Save, i).path;
      FileUse in_run = file_use_find (experiment, result->watched, path);
      FileUse on_disk = stored ? file_use_find (stored, NULL, path) : FILE_UNUSED;
      if (!file_use_check (MAX (in_run, on_disk), path, self->overwrites,
                           _ ("Save to a different file, or add --overwrite."), error))
        return FALSE;
    }
  return TRUE;
}

gboolean
outputs_save (const Outputs *self, const Result *result, GError **error)
{
  PictureRange range = self->scales   ? PICTURE_SCALED
                       : self->clamps ? PICTURE_CLAMPED
                                      : result_get_picture_range (result);
  for (guint i = 0; i < self->saves->len; i++)
    {
      const Save *save = &g_array_index (self->saves, Save, i);
      g_autofree char *note = NULL;
      if (!array_file_write (g_array_index (result->buffers, ResultBuffer, save->buffer).data, save->path, range, &note,
                             error))
        return FALSE;
      if (note)
        terminal_line (stderr, STYLE_PLAIN, "%s: %s", save->path, note);
    }
  return TRUE;
}
