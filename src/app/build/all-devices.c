#include "app/build/all-devices.h"

#include <glib/gi18n.h>

#include "app/build/text-pane.h"
#include "app/widgets/connection.h"
#include "app/widgets/rows.h"
#include "engine/goals/build-all.h"

struct _StudioAllDevices
{
  StudioJobWindow parent_instance;

  GtkStack *stack;
  AdwStatusPage *failure;
  GtkListBox *list;
  StudioTextPane *log;

  GPtrArray *logs; /* of text, one for each row */
};

G_DEFINE_FINAL_TYPE (StudioAllDevices, studio_all_devices, STUDIO_TYPE_JOB_WINDOW)

typedef enum
{
  VERDICT_ACCEPTED,
  VERDICT_WARNED,
  VERDICT_REFUSED,
} Verdict;

static const struct
{
  RowMark mark;
  const char *label;
} verdicts[] = {
  [VERDICT_ACCEPTED] = { MARK_PASSED, N_ ("Builds") },
  [VERDICT_WARNED] = { MARK_DOUBTFUL, N_ ("Builds with warnings") },
  [VERDICT_REFUSED] = { MARK_FAILED, N_ ("Does not build") },
};

static void
add_row (StudioAllDevices *self, const char *name, Verdict verdict, const char *reason, const char *log)
{
  g_autofree char *lines = g_strjoin ("\n", _ (verdicts[verdict].label), reason, NULL);
  AdwActionRow *row = rows_new_marked (verdicts[verdict].mark, name, lines);

  adw_action_row_set_subtitle_lines (row, 4);
  g_ptr_array_add (self->logs, g_utf8_make_valid (log, -1));
  gtk_list_box_append (self->list, GTK_WIDGET (row));
}

/* Without the file's folder, which would crowd out the message. */
static char *
describe (const Diagnostic *diagnostic)
{
  g_autofree char *name = diagnostic->file ? g_filename_display_basename (diagnostic->file) : NULL;
  Diagnostic brief = *diagnostic;
  brief.file = name;
  return diagnostic_to_string (&brief);
}

static void
add_result (StudioAllDevices *self, const Result *result)
{
  const Build *build = result->build;
  const Diagnostic *first = NULL;

  for (guint i = 0; build && first == NULL && i < build->diagnostics->len; i++)
    if (((Diagnostic *) build->diagnostics->pdata[i])->severity == (build->ok ? SEVERITY_WARNING : SEVERITY_ERROR))
      first = build->diagnostics->pdata[i];

  g_autofree char *name = g_strdup_printf ("%s (%s)", result->device->title, result->device->driver);
  g_autofree char *reason = first ? describe (first) : g_strdup (result->error ? result->error->message : NULL);
  add_row (self, name,
           result->error ? VERDICT_REFUSED
           : first       ? VERDICT_WARNED
                         : VERDICT_ACCEPTED,
           reason, build ? build->log : reason);
}

static void
show_results (StudioAllDevices *self, Engine *engine, const GPtrArray *results)
{
  g_autoptr (GPtrArray) drivers = engine_list_drivers (engine);
  guint accepted = 0;
  int first_refusal = -1;

  for (guint i = 0; i < results->len; i++)
    {
      const Result *result = results->pdata[i];
      add_result (self, result);
      accepted += result->error == NULL;
      if (result->error && first_refusal < 0)
        first_refusal = (int) i;
    }
  for (guint i = 0; i < drivers->len; i++)
    if (driver_get_state (drivers->pdata[i]) == DRIVER_FAILED)
      {
        Driver *driver = drivers->pdata[i];
        g_autofree char *name = connection_qualify (driver_get_name (driver), driver_get_machine (driver));
        add_row (self, name, VERDICT_REFUSED, _ ("The driver could not be loaded."), driver_get_failure (driver));
      }

  g_autofree char *summary = g_strdup_printf (
      ngettext ("Builds on %u of %u device", "Builds on %u of %u devices", results->len), accepted, results->len);
  GtkListBoxRow *row = gtk_list_box_get_row_at_index (self->list, MAX (first_refusal, 0));
  studio_dialog_window_set_subtitle (self, summary);
  gtk_stack_set_visible_child_name (self->stack, "results");
  gtk_list_box_select_row (self->list, row);
  gtk_widget_grab_focus (GTK_WIDGET (row));
}

static void
on_built (GObject *engine, GAsyncResult *task, gpointer data)
{
  g_autoptr (StudioAllDevices) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) results = build_all_finish (task, &error);

  if (!studio_job_window_end (data))
    return;
  if (results)
    show_results (self, OPCL_ENGINE (engine), results);
  else
    rows_show_status (self->failure, NULL, error->message);
}

static void
on_row_selected (StudioAllDevices *self, GtkListBoxRow *row)
{
  if (row)
    studio_text_pane_show (self->log, self->logs->pdata[gtk_list_box_row_get_index (row)], NULL);
}

static void
studio_all_devices_finalize (GObject *object)
{
  StudioAllDevices *self = STUDIO_ALL_DEVICES (object);

  g_ptr_array_unref (self->logs);
  G_OBJECT_CLASS (studio_all_devices_parent_class)->finalize (object);
}

static void
studio_all_devices_class_init (StudioAllDevicesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_all_devices_finalize;
  g_type_ensure (STUDIO_TYPE_TEXT_PANE);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/build/all-devices.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioAllDevices, stack);
  gtk_widget_class_bind_template_child (widget_class, StudioAllDevices, failure);
  gtk_widget_class_bind_template_child (widget_class, StudioAllDevices, list);
  gtk_widget_class_bind_template_child (widget_class, StudioAllDevices, log);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
}

static void
studio_all_devices_init (StudioAllDevices *self)
{
  self->logs = g_ptr_array_new_with_free_func (g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
studio_all_devices_present (GtkWindow *parent, StudioProject *project)
{
  StudioAllDevices *self = g_object_new (STUDIO_TYPE_ALL_DEVICES, "transient-for", parent, NULL);

  build_all_async (studio_job_make_request (project->job, GOAL_BUILD), project->engine,
                   studio_job_window_begin (STUDIO_JOB_WINDOW (self)), on_built, g_object_ref (self));
  gtk_window_present (GTK_WINDOW (self));
}
