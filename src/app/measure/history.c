#include "app/measure/history.h"

#include <glib/gi18n.h>

#include "app/charts/bars.h"

#define MAX_RECORDS 20

typedef enum
{
  EDIT_FIRST, /* there is nothing to compare with */
  EDIT_NONE,
  EDIT_SETTINGS,
  EDIT_CODE,
} Edit;

typedef struct
{
  guint number, series;
  Device *device;
  char *code; /* a checksum of the sources' text, without the options */
  GBytes *settings;
  Edit edit;
  Spread time, before;
} Record;

static const struct
{
  const char *name, *sentence;
} edits[] = {
  [EDIT_FIRST] = { N_ ("First on this device"),
                   N_ ("Edit the kernel and measure again to see whether it got faster.") },
  [EDIT_NONE] = { N_ ("No edit"), N_ ("With nothing edited: %s.") },
  [EDIT_SETTINGS] = { N_ ("Settings edited"), N_ ("After the edit of the settings: %s.") },
  [EDIT_CODE] = { N_ ("Code edited"), N_ ("After the edit of the code: %s.") },
};

static void
record_clear (gpointer data)
{
  Record *self = data;

  device_unref (self->device);
  g_free (self->code);
  g_bytes_unref (self->settings);
}

/* The newest is first. */
static GArray *
get_records (StudioProject *project)
{
  if (project->history == NULL)
    {
      project->history = g_array_new (FALSE, FALSE, sizeof (Record));
      g_array_set_clear_func (project->history, record_clear);
    }
  return project->history;
}

static char *
sum_up_code (const Sources *sources)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA1);

  for (guint i = 0; i < sources->files->len; i++)
    {
      const SourceFile *file = sources->files->pdata[i];
      gsize size;
      const guchar *bytes = g_bytes_get_data (file->data ? file->data : file->text, &size);

      g_checksum_update (sum, bytes, (gssize) size);
    }
  return g_strdup (g_checksum_get_string (sum));
}

/* Each device has a colour of its own. */
static void
relate (Record *self, const GArray *earlier)
{
  for (guint i = 0; i < earlier->len; i++)
    {
      const Record *other = &g_array_index (earlier, Record, i);

      self->series = MAX (self->series, other->series + 1);
      if (!g_str_equal (other->device->id, self->device->id))
        continue;

      self->series = other->series;
      self->before = other->time;
      if (!g_str_equal (other->code, self->code))
        self->edit = EDIT_CODE;
      else
        self->edit = g_bytes_equal (other->settings, self->settings) ? EDIT_NONE : EDIT_SETTINGS;
      return;
    }
}

void
history_add (StudioProject *project, const Result *result, GBytes *settings)
{
  GArray *records = get_records (project);
  Record record = {
    .number = records->len > 0 ? g_array_index (records, Record, 0).number + 1 : 1,
    .device = device_ref (result->device),
    .code = sum_up_code (result->build->sources),
    .settings = g_bytes_ref (settings),
    .time = result->measurement->total,
  };

  relate (&record, records);
  g_array_prepend_val (records, record);
  g_array_set_size (records, MIN (records->len, MAX_RECORDS));
}

void
history_show (StudioProject *project, GtkGrid *grid)
{
  const GArray *records = get_records (project);
  double longest = G_MINDOUBLE;
  gboolean is_mixed = FALSE;

  for (guint i = 0; i < records->len; i++)
    {
      longest = MAX (longest, g_array_index (records, Record, i).time.high);
      is_mixed |= g_array_index (records, Record, i).series != g_array_index (records, Record, 0).series;
    }

  bars_clear (grid);
  for (guint i = 0; i < records->len; i++)
    {
      const Record *record = &g_array_index (records, Record, i);
      const Spread *time = &record->time;
      g_autofree char *device = g_utf8_make_valid (record->device->title, -1);
      g_autofree char *name = g_strdup_printf ("%u. %s", record->number, _ (edits[record->edit].name));
      g_autofree char *figure = measurement_format (time);
      g_autofree char *change = record->edit == EDIT_FIRST ? NULL : change_describe (&record->before, time);
      Bar bar = { 0, time->median / longest, time->low / longest, time->high / longest, record->series };

      if (is_mixed && (i == 0 || record[-1].series != record->series))
        bars_add_note (grid, device, "caption-heading");
      bars_add (grid, name, bar, figure, change);
    }
}

char *
history_describe_newest (StudioProject *project)
{
  const Record *record = &g_array_index (get_records (project), Record, 0);

  if (record->edit == EDIT_FIRST)
    return g_strdup (_ (edits[EDIT_FIRST].sentence));

  g_autofree char *change = change_describe (&record->before, &record->time);
  return g_strdup_printf (_ (edits[record->edit].sentence), change);
}
