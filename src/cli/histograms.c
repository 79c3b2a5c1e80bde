#include "cli/histograms.h"

#include <glib/gi18n.h>

#include "array/histogram.h"
#include "base/fault.h"
#include "cli/terminal.h"
#include "engine/report/json-value.h"

#define DEFAULT_BINS 16
#define BAR_WIDTH 40

typedef struct
{
  guint buffer, n_bins;
} Wanted;

Histograms *
histograms_new (Invocation *invocation)
{
  Histograms *self = g_new0 (Histograms, 1);
  const GOptionEntry entries[] = {
    { "histogram", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->flags,
      N_ ("Show how a buffer's values are spread over 16 bins, or with NAME=N over N"), N_ ("NAME") },
    G_OPTION_ENTRY_NULL,
  };

  self->wanted = g_array_new (FALSE, FALSE, sizeof (Wanted));
  invocation_add_flags (invocation, entries, NULL);
  return self;
}

void
histograms_free (Histograms *self)
{
  g_array_unref (self->wanted);
  g_strfreev (self->flags);
  g_free (self);
}

gboolean
histograms_resolve (Histograms *self, const Plan *plan, const char *step, GError **error)
{
  g_array_set_size (self->wanted, 0);
  for (char **text = self->flags; text && *text; text++)
    {
      const char *bins = *text + strcspn (*text, "=");
      g_autofree char *name = g_strndup (*text, bins - *text);
      int place = plan_find_buffer (plan, step, name, error);
      guint64 n_bins = DEFAULT_BINS;

      if (place < 0)
        return FALSE;
      if (*bins && !g_ascii_string_to_unsigned (bins + 1, 10, 1, HISTOGRAM_MAX_BINS, &n_bins, NULL))
        return refuse (error, _ ("--histogram takes 1 to %d bins, such as \"%s=32\"; not \"%s\"."), HISTOGRAM_MAX_BINS,
                       name, *text);
      g_array_append_vals (self->wanted, &(Wanted){ place, n_bins }, 1);
    }
  return TRUE;
}

static void
add_json (const Histogram *histogram, json_object *buffer)
{
  json_object *json = json_object_new_object ();
  json_object *edges = json_ensure_array (json, "edges"), *counts = json_ensure_array (json, "counts");

  for (guint bin = 0; bin < histogram->n_bins; bin++)
    {
      json_object_array_add (edges, json_from_double (histogram_get_edge (histogram, bin)));
      json_object_array_add (counts, json_object_new_uint64 (histogram->counts[bin]));
    }
  if (histogram->n_bins > 0)
    json_object_array_add (edges, json_from_double (histogram->high));
  json_object_object_add (buffer, "histogram", json);
}

static void
print_text (const Histogram *histogram, const char *name)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_free);
  gsize peak = histogram_get_peak (histogram);
  int label_width = 0, count_width = g_snprintf (NULL, 0, "%zu", peak);

  terminal_print (stdout, STYLE_PLAIN, "\n");
  terminal_line (stdout, STYLE_STRONG, peak > 0 ? _ ("Histogram of %s") : _ ("\"%s\" has no finite value to count."),
                 name);
  for (guint bin = 0; bin < histogram->n_bins; bin++)
    {
      g_ptr_array_add (labels, histogram_name_bin (histogram, bin));
      label_width = terminal_widen (label_width, labels->pdata[bin]);
    }
  for (guint bin = 0; bin < histogram->n_bins; bin++)
    {
      gsize count = histogram->counts[bin];
      g_autofree char *bar = g_strnfill ((count * BAR_WIDTH + peak - 1) / MAX (1, peak), '#');

      terminal_cell (stdout, STYLE_PLAIN, labels->pdata[bin], label_width);
      terminal_line (stdout, STYLE_PLAIN, "  %*zu%s%s", count_width, count, *bar ? "  " : "", bar);
    }
}

void
histograms_report (const Histograms *self, const Result *result, json_object *document)
{
  for (guint i = 0; i < self->wanted->len && result->buffers->len > 0; i++)
    {
      const Wanted *wanted = &g_array_index (self->wanted, Wanted, i);
      const ResultBuffer *buffer = &g_array_index (result->buffers, ResultBuffer, wanted->buffer);
      Histogram histogram;

      histogram_compute (buffer->data, &buffer->statistics, wanted->n_bins, &histogram);
      if (document)
        add_json (&histogram, json_ensure_object (json_ensure_object (document, "buffers"), buffer->name));
      else
        print_text (&histogram, buffer->name);
    }
}
