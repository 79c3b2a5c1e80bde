#include "app/tools/doctor-page.h"

#include <glib/gi18n.h>

#include "app/tools/problem-card.h"
#include "app/widgets/connection.h"
#include "app/widgets/frame-queue.h"
#include "app/widgets/rows.h"

#define CARDS_A_FRAME 1
#define SENTENCES_A_FRAME 4

struct _StudioDoctorPage
{
  AdwBin parent_instance;

  GtkImage *icon;
  GtkLabel *verdict, *advice;
  GtkProgressBar *progress;
  GtkWidget *findings, *checked_group;
  GtkBox *problems, *checked;
  GtkDropDown *machine_list;
  GtkStringList *machine_names;

  Engine *engine;
  GPtrArray *machines; /* those in the list */
  Machine *machine;    /* the one to examine */
  gboolean is_listing;
  GCancellable *examination; /* the latest; NULL before the first */
  Checkup *checkup;          /* its findings, which the items in @pending borrow */
  FrameQueue pending;
};

G_DEFINE_FINAL_TYPE (StudioDoctorPage, studio_doctor_page, ADW_TYPE_BIN)

static void
show_verdict (StudioDoctorPage *self, const char *icon_name, const char *css_class, const char *verdict,
              const char *advice)
{
  gtk_image_set_from_icon_name (self->icon, icon_name);
  gtk_widget_set_css_classes (GTK_WIDGET (self->icon), (const char *[]){ css_class, NULL });
  gtk_label_set_text (self->verdict, verdict);
  gtk_label_set_text (self->advice, advice);
}

static void
add_problem (GtkWidget *page, gpointer problem)
{
  gtk_box_append (STUDIO_DOCTOR_PAGE (page)->problems, studio_problem_card_new (problem));
}

static void
add_checked (StudioDoctorPage *self, const char *sentence, const char *icon_name, const char *css_class)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *icon = gtk_image_new_from_icon_name (icon_name);

  gtk_widget_add_css_class (icon, css_class);
  gtk_box_append (GTK_BOX (row), icon);
  gtk_box_append (GTK_BOX (row),
                  g_object_new (GTK_TYPE_LABEL, "label", sentence, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                PANGO_WRAP_WORD_CHAR, "width-chars", 20, "selectable", TRUE, NULL));
  gtk_box_append (self->checked, row);
  gtk_widget_set_visible (self->checked_group, TRUE);
}

static void
add_passed (GtkWidget *page, gpointer sentence)
{
  add_checked (STUDIO_DOCTOR_PAGE (page), sentence, "object-select-symbolic", "success");
}

static void
add_note (GtkWidget *page, gpointer sentence)
{
  add_checked (STUDIO_DOCTOR_PAGE (page), sentence, "dialog-information-symbolic", "dim-label");
}

static char *
advise (const char *machine, gboolean has_problems)
{
  if (machine == NULL)
    return g_strdup (has_problems ? _ ("The Doctor changes nothing itself. Apply a fix, then examine again.")
                                  : _ ("OpenCL works on this machine."));
  return g_strdup_printf (
      has_problems
          ? _ ("These fixes and their commands are for %s, not for this machine. Apply one there, then examine again.")
          : _ ("OpenCL works on %s."),
      machine);
}

static void
conclude (GtkWidget *page, gpointer unused)
{
  StudioDoctorPage *self = STUDIO_DOCTOR_PAGE (page);
  guint count = self->checkup->problems->len;
  g_autofree char *found = g_strdup_printf (ngettext ("%u Problem Found", "%u Problems Found", count), count);
  g_autofree char *advice = advise (machine_get_name (self->machine), count > 0);

  if (count > 0)
    show_verdict (self, "dialog-warning-symbolic", "warning", found, advice);
  else
    show_verdict (self, "object-select-symbolic", "success", _ ("No Problems Found"), advice);
}

static void
show_checkup (StudioDoctorPage *self)
{
  const Checkup *checkup = self->checkup;

  rows_clear_box (self->problems);
  rows_clear_box (self->checked);
  gtk_widget_set_visible (GTK_WIDGET (self->problems), checkup->problems->len > 0);
  for (guint i = 0; i < checkup->problems->len; i++)
    frame_queue_add (&self->pending, self, CARDS_A_FRAME, add_problem, checkup->problems->pdata[i], NULL);
  for (guint i = 0; i < checkup->passed->len; i++)
    frame_queue_add (&self->pending, self, SENTENCES_A_FRAME, add_passed, checkup->passed->pdata[i], NULL);
  for (guint i = 0; i < checkup->notes->len; i++)
    frame_queue_add (&self->pending, self, SENTENCES_A_FRAME, add_note, checkup->notes->pdata[i], NULL);
  frame_queue_add (&self->pending, self, SENTENCES_A_FRAME, conclude, NULL, NULL);
}

static void
on_progress (const char *activity, double fraction, gpointer data)
{
  StudioDoctorPage *self = data;

  gtk_label_set_text (self->advice, activity);
  gtk_progress_bar_set_fraction (self->progress, fraction);
}

static void
on_examined (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (Checkup) checkup = doctor_examine_finish (result, &error);
  if (g_cancellable_is_cancelled (g_task_get_cancellable (G_TASK (result)))) /* The page may be gone. */
    return;

  StudioDoctorPage *self = data;
  self->checkup = g_steal_pointer (&checkup);
  gtk_widget_set_visible (self->checked_group, FALSE);
  if (self->checkup)
    show_checkup (self);
  else
    {
      show_verdict (self, "dialog-error-symbolic", "error", _ ("Cannot Examine the Machine"), error->message);
      gtk_widget_set_visible (GTK_WIDGET (self->problems), FALSE);
    }
  gtk_widget_set_visible (self->findings, TRUE);
}

static void
abandon (StudioDoctorPage *self)
{
  g_cancellable_cancel (self->examination);
  g_clear_object (&self->examination);
  frame_queue_clear (&self->pending);
  g_clear_pointer (&self->checkup, checkup_unref);
}

static void
examine (StudioDoctorPage *self)
{
  abandon (self);
  self->examination = g_cancellable_new ();

  show_verdict (self, "system-search-symbolic", "dim-label", _ ("Examining…"), _ ("Looking for drivers."));
  gtk_progress_bar_set_fraction (self->progress, 0);
  gtk_widget_set_visible (self->findings, FALSE);
  doctor_examine_async (self->machine, on_progress, self->examination, on_examined, self);
}

static void
on_examine_again (StudioDoctorPage *self)
{
  engine_refresh (self->engine);
  examine (self);
}

static void
turn_to (StudioDoctorPage *self, Machine *machine)
{
  if (machine == self->machine)
    return;

  g_clear_pointer (&self->machine, machine_unref);
  self->machine = machine_ref (machine);
  abandon (self);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    examine (self);
}

static void
on_machine_picked (StudioDoctorPage *self)
{
  guint place = gtk_drop_down_get_selected (self->machine_list);

  if (!self->is_listing && self->machines && place < self->machines->len)
    turn_to (self, self->machines->pdata[place]);
}

/* Where @wanted has gone, this machine takes its place. */
static void
list_machines (StudioDoctorPage *self, Machine *wanted)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  guint place = 0;

  g_clear_pointer (&self->machines, g_ptr_array_unref);
  self->machines = engine_list_machines (self->engine);
  for (guint i = 0; i < self->machines->len; i++)
    g_strv_builder_add (builder, connection_get_title (self->machines->pdata[i]));
  g_ptr_array_find (self->machines, wanted, &place);

  g_auto (GStrv) names = g_strv_builder_end (builder);
  self->is_listing = TRUE;
  rows_fill_choices (self->machine_names, names);
  gtk_drop_down_set_selected (self->machine_list, place);
  self->is_listing = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self->machine_list), self->machines->len > 1);
  turn_to (self, self->machines->pdata[place]);
}

static void
on_engine_changed (StudioDoctorPage *self)
{
  list_machines (self, self->machine);
  if (self->examination && !gtk_widget_get_visible (self->findings)
      && machine_get_state (self->machine) == MACHINE_CONNECTING)
    {
      g_autofree char *wait = connection_describe (self->machine);
      gtk_label_set_text (self->advice, wait);
    }
}

void
studio_doctor_page_choose (StudioDoctorPage *self, const char *machine)
{
  g_autoptr (Machine) wanted = engine_get_machine (self->engine, machine);
  list_machines (self, wanted);
}

static void
studio_doctor_page_map (GtkWidget *widget)
{
  StudioDoctorPage *self = STUDIO_DOCTOR_PAGE (widget);

  GTK_WIDGET_CLASS (studio_doctor_page_parent_class)->map (widget);
  if (self->examination == NULL)
    examine (self);
}

static void
studio_doctor_page_dispose (GObject *object)
{
  StudioDoctorPage *self = STUDIO_DOCTOR_PAGE (object);

  abandon (self);
  g_clear_pointer (&self->machines, g_ptr_array_unref);
  g_clear_pointer (&self->machine, machine_unref);
  g_clear_object (&self->engine);
  G_OBJECT_CLASS (studio_doctor_page_parent_class)->dispose (object);
}

static void
studio_doctor_page_class_init (StudioDoctorPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_doctor_page_dispose;
  widget_class->map = studio_doctor_page_map;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/tools/doctor-page.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioDoctorPage, icon);
  gtk_widget_class_bind_template_child (widget_class, StudioDoctorPage, verdict);
  gtk_widget_class_bind_template_child (widget_class, StudioDoctorPage, advice);
  gtk_widget_class_bind_template_child (widget_class, StudioDoctorPage, progress);
  gtk_widget_class_bind_template_child (widget_class, StudioDoctorPage, findings);
  gtk_widget_class_bind_template_child (widget_class, StudioDoctorPage, problems);
  gtk_widget_class_bind_template_child (widget_class, StudioDoctorPage, checked_group);
  gtk_widget_class_bind_template_child (widget_class, StudioDoctorPage, checked);
  gtk_widget_class_bind_template_child (widget_class, StudioDoctorPage, machine_list);
  gtk_widget_class_bind_template_child (widget_class, StudioDoctorPage, machine_names);
  gtk_widget_class_bind_template_callback (widget_class, on_machine_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_examine_again);
}

static void
studio_doctor_page_init (StudioDoctorPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (self->machine_list), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

GtkWidget *
studio_doctor_page_new (Engine *engine)
{
  StudioDoctorPage *self = g_object_new (STUDIO_TYPE_DOCTOR_PAGE, NULL);
  self->engine = g_object_ref (engine);
  g_signal_connect_object (engine, "changed", G_CALLBACK (on_engine_changed), self, G_CONNECT_SWAPPED);
  list_machines (self, NULL);
  return GTK_WIDGET (self);
}
