#include "app/run/field.h"

#include <glib/gi18n.h>

#include "app/run/form.h"
#include "app/run/menus.h"
#include "app/run/spec-editor.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/labels.h"
#include "engine/experiment/pipeline.h"

struct _StudioField
{
  GtkBox parent_instance;

  GtkLabel *label, *detail, *words, *problem;
  GtkWidget *file_button, *editor; /* the last is made when it is first needed */
  GtkMenuButton *choices;
  GtkEntry *entry;

  StudioProject *project;
  Field *field;
  char *step;
  Section section;
  gboolean required;
  gboolean emptied; /* by the user */
  gboolean refused; /* the entry holds what the experiment would not take */
};

G_DEFINE_FINAL_TYPE (StudioField, studio_field, GTK_TYPE_BOX)

static char *
get_text (StudioField *self)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry))));
}

/* A field that shares its row has no room for the sentence, which the status line then gives. */
static void
show_problem (StudioField *self, const char *problem)
{
  g_autofree char *valid = g_utf8_make_valid (problem ? problem : "", -1);
  if (g_str_equal (valid, gtk_label_get_text (self->problem)))
    return;

  gtk_label_set_text (self->problem, valid);
  gtk_widget_set_visible (GTK_WIDGET (self->problem),
                          problem && (SECTION_HAS_ROWS (self->section) || self->section == SECTION_OPTIONS));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->entry), problem ? valid : NULL);
  (problem ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self->entry), "error");
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_STATE_INVALID,
                               problem ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
}

/* The style sheet shows them in place of the entry's text, until that gets the focus. */
static void
show_words (StudioField *self, const char *words)
{
  label_show_text (self->words, words);
  (words ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (gtk_widget_get_parent (GTK_WIDGET (self->words)),
                                                                    "worded");
}

static void
on_changed (StudioField *self)
{
  g_autofree char *text = get_text (self);
  g_autoptr (GError) error = NULL;

  show_words (self, NULL);
  self->refused = FALSE;
  self->emptied = *text == '\0';
  if (studio_experiment_doc_set (self->project->doc, *self->field, *text || self->required ? text : NULL, &error))
    return;
  self->refused = TRUE;
  show_problem (self, error->message);
}

static void
set_text (StudioField *self, const char *text)
{
  gtk_editable_set_text (GTK_EDITABLE (self->entry), text);
  gtk_entry_grab_focus_without_selecting (self->entry);
  gtk_editable_set_position (GTK_EDITABLE (self->entry), -1);
}

static void
on_spec_picked (GtkWidget *widget, const char *action, GVariant *spec)
{
  set_text (STUDIO_FIELD (widget), g_variant_get_string (spec, NULL));
}

static void
on_fill_picked (GtkWidget *widget, const char *action, GVariant *spec)
{
  StudioField *self = STUDIO_FIELD (widget);

  gtk_editable_set_text (GTK_EDITABLE (self->entry), g_variant_get_string (spec, NULL));
  if (self->editor == NULL)
    {
      self->editor = studio_spec_editor_new (self->entry);
      gtk_box_insert_child_after (GTK_BOX (self), self->editor, gtk_widget_get_first_child (widget));
    }
  gtk_widget_set_visible (self->editor, TRUE);
  gtk_widget_grab_focus (self->editor);
}

static gboolean
use_file (StudioField *self, GFile *file)
{
  const char *path = g_file_peek_path (file);
  if (path == NULL || !g_utf8_validate (path, -1, NULL))
    {
      show_problem (self, _ ("An experiment cannot name this file. Copy it to this computer, under a plain name."));
      return FALSE;
    }

  g_autofree char *spec = pipeline_make_file_spec (self->project->doc->experiment, path);
  gtk_editable_set_text (GTK_EDITABLE (self->entry), spec);
  gtk_widget_grab_focus (self->file_button);
  return TRUE;
}

static void
on_file_chosen (GObject *field, GAsyncResult *result, gpointer data)
{
  g_autoptr (GFile) file = dialog_choose_file_finish (result);
  if (file && gtk_widget_get_root (GTK_WIDGET (field)))
    use_file (STUDIO_FIELD (field), file);
}

static void
on_choose_file (GtkWidget *widget, const char *action, GVariant *unused)
{
  dialog_choose_file_async (widget, CHOOSE_INPUT, NULL, on_file_chosen, NULL);
}

static gboolean
on_drop (StudioField *self, const GValue *value)
{
  const GSList *files = g_value_get_boxed (value);
  return files && use_file (self, files->data);
}

static void
accept_files (StudioField *self)
{
  GtkEventController *target = GTK_EVENT_CONTROLLER (gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY));

  /* Ahead of the entry, which would insert the file's name as text. */
  gtk_event_controller_set_propagation_phase (target, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), target);
}

static void
make_menu (GtkMenuButton *button, gpointer data)
{
  StudioField *self = data;
  g_autoptr (GArray) infos = form_list_fields (self->project, self->step);

  for (guint i = 0; i < infos->len; i++)
    if (studio_field_matches (self, &g_array_index (infos, FieldInfo, i)))
      {
        g_autoptr (GMenuModel) menu =
            menu_new_for_field (self->project, self->step, &g_array_index (infos, FieldInfo, i));
        gtk_menu_button_set_menu_model (button, menu);
      }
}

static void
add_menu (StudioField *self, const char *label)
{
  g_autofree char *name = g_strdup_printf (_ ("Choices for %s"), label);

  gtk_widget_set_visible (GTK_WIDGET (self->choices), TRUE);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->choices), name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->choices), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_menu_button_set_create_popup_func (self->choices, make_menu, self, NULL);
}

static void
on_activate (StudioField *self)
{
  studio_auto_run_run_now (self->project->auto_run);
}

static void
studio_field_finalize (GObject *object)
{
  StudioField *self = STUDIO_FIELD (object);

  g_object_unref (self->project);
  g_free (self->step);
  g_free (self->field);
  G_OBJECT_CLASS (studio_field_parent_class)->finalize (object);
}

static void
studio_field_class_init (StudioFieldClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_field_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/run/field.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioField, label);
  gtk_widget_class_bind_template_child (widget_class, StudioField, detail);
  gtk_widget_class_bind_template_child (widget_class, StudioField, entry);
  gtk_widget_class_bind_template_child (widget_class, StudioField, problem);
  gtk_widget_class_bind_template_child (widget_class, StudioField, words);
  gtk_widget_class_bind_template_child (widget_class, StudioField, file_button);
  gtk_widget_class_bind_template_child (widget_class, StudioField, choices);
  gtk_widget_class_install_action (widget_class, "field.set", "s", on_spec_picked);
  gtk_widget_class_install_action (widget_class, "field.fill", "s", on_fill_picked);
  gtk_widget_class_install_action (widget_class, "field.choose-file", NULL, on_choose_file);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
studio_field_init (StudioField *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

StudioField *
studio_field_new (StudioProject *project, const char *step, const FieldInfo *info)
{
  StudioField *self = g_object_new (STUDIO_TYPE_FIELD, NULL);
  const char *value = experiment_get (project->doc->experiment, *info->field);

  self->project = g_object_ref (project);
  self->field = field_copy (*info->field);
  self->required = info->required;
  self->section = info->section;
  gtk_label_set_text (self->label, info->label);
  /* In a narrow panel, nothing but dots would be left of a short name. */
  if (g_utf8_strlen (info->label, -1) <= 8)
    gtk_label_set_ellipsize (self->label, PANGO_ELLIPSIZE_NONE);
  label_show_text (self->detail, info->detail);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, info->label,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, gtk_label_get_text (self->detail), -1);
  gtk_editable_set_max_width_chars (GTK_EDITABLE (self->entry), CLAMP (value ? strlen (value) : 0, 5, 20));
  if (SECTION_HAS_ROWS (info->section) || info->section == SECTION_PARAMS)
    add_menu (self, info->label);
  if (info->takes_file)
    accept_files (self);
  if (info->takes_file && info->section == SECTION_INPUTS)
    {
      g_autofree char *name = g_strdup_printf (_ ("Choose a File for %s"), info->label);

      gtk_widget_set_visible (self->file_button, TRUE);
      gtk_widget_set_tooltip_text (self->file_button, name);
      gtk_accessible_update_property (GTK_ACCESSIBLE (self->file_button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    }
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (on_changed), self);
  studio_field_update (self, step, info);
  return self;
}

gboolean
studio_field_matches (StudioField *self, const FieldInfo *info)
{
  return self->section == info->section && field_equal (*self->field, *info->field)
         && g_str_equal (gtk_label_get_text (self->detail), info->detail ? info->detail : "");
}

gboolean
studio_field_awaits_text (StudioField *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root ? gtk_root_get_focus (root) : NULL;
  return self->emptied && focus && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->entry));
}

static void
show_text (StudioField *self, const char *text)
{
  g_signal_handlers_block_by_func (self->entry, on_changed, self);
  gtk_editable_set_text (GTK_EDITABLE (self->entry), text);
  g_signal_handlers_unblock_by_func (self->entry, on_changed, self);
}

void
studio_field_take_over (StudioField *self, StudioField *old)
{
  if (!field_equal (*self->field, *old->field))
    return;

  int start, end;
  gtk_editable_get_selection_bounds (GTK_EDITABLE (old->entry), &start, &end);
  show_text (self, gtk_editable_get_text (GTK_EDITABLE (old->entry)));
  self->refused = old->refused;
  if (self->refused)
    show_problem (self, gtk_label_get_text (old->problem));
  gtk_entry_grab_focus_without_selecting (self->entry);
  gtk_editable_select_region (GTK_EDITABLE (self->entry), start, end);
}

void
studio_field_update (StudioField *self, const char *step, const FieldInfo *info)
{
  const char *value = experiment_get (self->project->doc->experiment, *self->field);
  g_autofree char *text = get_text (self);

  g_free (self->step);
  self->step = g_strdup (step);
  gtk_entry_set_placeholder_text (self->entry, info->placeholder ? info->placeholder : "");
  if (self->refused)
    return;

  show_problem (self, info->problem);
  if (!g_str_equal (text, value ? value : ""))
    show_text (self, value ? value : "");
  show_words (self, info->words);
}

void
studio_field_align (StudioField *self, GtkSizeGroup *labels, GtkSizeGroup *details)
{
  gtk_size_group_add_widget (labels, GTK_WIDGET (self->label));
  if (details)
    gtk_size_group_add_widget (details, GTK_WIDGET (self->detail));
}
