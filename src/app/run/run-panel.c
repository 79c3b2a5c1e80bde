#include "app/run/run-panel.h"

#include <glib/gi18n.h>

#include "app/project/typed-values.h"
#include "app/run/edits.h"
#include "app/run/form.h"
#include "app/run/menus.h"
#include "app/run/name-prompt.h"
#include "app/run/step-cards.h"
#include "app/widgets/rows.h"
#include "app/widgets/wrap-box.h"
#include "engine/experiment/pipeline.h"

#define PARAM_COLUMNS 3
#define LOOP_COLUMNS 2

struct _StudioRunPanel
{
  GtkBox parent_instance;

  GtkWidget *step_box, *params_box, *loop_box;
  GtkWidget *form;
  StudioStepCards *steps;
  GtkDropDown *kernels;
  GtkWidget *range, *inputs, *outputs, *buffers, *expected, *loop, *params, *options;
  GtkSizeGroup *labels, *details, *option_labels;
  GtkSizeGroup *param_labels[PARAM_COLUMNS];
  GtkSizeGroup *loop_labels;
  GtkLabel *origin;
  GtkToggleButton *until;
  GtkMenuButton *menu;
  StudioNamePrompt *prompt;

  StudioProject *project;
  GPtrArray *fields[N_SECTIONS]; /* of StudioField, which their containers own */
  gboolean updating;
  char *step;
  GVariant *edit; /* the target of the edit that waits for its turn, or for a name */
  guint edit_source;
};

G_DEFINE_FINAL_TYPE (StudioRunPanel, studio_run_panel, GTK_TYPE_BOX)

static const char *
get_choice (GtkDropDown *chooser)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (chooser);
  return item ? gtk_string_object_get_string (item) : NULL;
}

static void
set_choices (GtkDropDown *chooser, GStrv names, const char *chosen)
{
  guint position = 0;

  for (guint i = 0; names[i]; i++)
    if (g_strcmp0 (names[i], chosen) == 0)
      position = i;
  rows_fill_choices (GTK_STRING_LIST (gtk_drop_down_get_model (chooser)), names);
  gtk_drop_down_set_selected (chooser, position);
}

static void
update_kernels (StudioRunPanel *self, const char *step)
{
  const Experiment *experiment = self->project->doc->experiment;
  const Build *build = self->project->results->good_build;
  const Kernel *kernel = step_find_kernel (experiment, step, build);
  const char *chosen = kernel ? kernel->name : experiment_get (experiment, step_field (step, STEP_KERNEL));
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  /* A kernel that has gone stays in the list until another is picked. */
  if (kernel == NULL && chosen)
    g_strv_builder_add (builder, chosen);
  for (guint i = 0; build && i < build->kernels->len; i++)
    g_strv_builder_add (builder, g_array_index (build->kernels, Kernel, i).name);

  g_auto (GStrv) names = g_strv_builder_end (builder);
  set_choices (self->kernels, names, chosen);
  gtk_widget_set_sensitive (GTK_WIDGET (self->kernels), names[0] != NULL);
}

static GtkWidget *
get_container (StudioRunPanel *self, Section section)
{
  GtkWidget *const containers[N_SECTIONS] = { self->range,    self->inputs, self->outputs, self->buffers,
                                              self->expected, self->loop,   self->params,  self->options };
  return containers[section];
}

static void
drop_fields (StudioRunPanel *self, Section section, guint from)
{
  GtkWidget *container = get_container (self, section);
  while (self->fields[section]->len > from)
    {
      GtkWidget *field = g_ptr_array_steal_index (self->fields[section], self->fields[section]->len - 1);
      if (GTK_IS_GRID (container))
        gtk_grid_remove (GTK_GRID (container), field);
      else
        gtk_box_remove (GTK_BOX (container), field);
    }
}

static void
append_field (StudioRunPanel *self, const FieldInfo *info)
{
  GtkWidget *container = get_container (self, info->section);
  StudioField *field = studio_field_new (self->project, self->step, info);
  guint position = self->fields[info->section]->len;

  g_ptr_array_add (self->fields[info->section], field);
  if (SECTION_HAS_ROWS (info->section))
    studio_field_align (field, self->labels, self->details);
  if (info->section == SECTION_OPTIONS)
    studio_field_align (field, self->option_labels, NULL);
  if (info->section == SECTION_PARAMS)
    {
      studio_field_align (field, self->param_labels[position % PARAM_COLUMNS], NULL);
      gtk_grid_attach (GTK_GRID (container), GTK_WIDGET (field), position % PARAM_COLUMNS, position / PARAM_COLUMNS, 1,
                       1);
    }
  else if (info->section == SECTION_LOOP)
    {
      studio_field_align (field, self->loop_labels, NULL);
      gtk_grid_attach (GTK_GRID (container), GTK_WIDGET (field), position % LOOP_COLUMNS, position / LOOP_COLUMNS, 1,
                       1);
    }
  else
    gtk_box_append (GTK_BOX (container), GTK_WIDGET (field));
}

/* A row may be there only for its key, which goes when the field is emptied. It stays for what is typed next. */
static gboolean
awaits_text (const GPtrArray *fields)
{
  for (guint i = 0; i < fields->len; i++)
    if (studio_field_awaits_text (fields->pdata[i]))
      return TRUE;
  return FALSE;
}

static StudioField *
dup_focused_field (StudioRunPanel *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root ? gtk_root_get_focus (root) : NULL;
  GtkWidget *field = focus ? gtk_widget_get_ancestor (focus, STUDIO_TYPE_FIELD) : NULL;
  return field ? g_object_ref (STUDIO_FIELD (field)) : NULL;
}

/* A build that brings the parameters' types replaces the fields, perhaps while one is being typed in. */
static void
hand_on_focus (StudioRunPanel *self, StudioField *removed)
{
  for (Section section = 0; section < N_SECTIONS; section++)
    for (guint i = 0; i < self->fields[section]->len; i++)
      studio_field_take_over (self->fields[section]->pdata[i], removed);
}

static void
update_fields (StudioRunPanel *self, const char *step)
{
  g_autoptr (GArray) infos = form_list_fields (self->project, step);
  guint counts[N_SECTIONS] = { 0 };
  g_autoptr (StudioField) focused = dup_focused_field (self);

  for (guint i = 0; i < infos->len; i++)
    {
      const FieldInfo *info = &g_array_index (infos, FieldInfo, i);
      GPtrArray *fields = self->fields[info->section];
      guint position = counts[info->section]++;

      if (position < fields->len && studio_field_matches (fields->pdata[position], info))
        studio_field_update (fields->pdata[position], step, info);
      else if (!awaits_text (fields))
        {
          drop_fields (self, info->section, position);
          append_field (self, info);
        }
    }
  for (Section section = 0; section < N_SECTIONS; section++)
    if (!awaits_text (self->fields[section]))
      drop_fields (self, section, counts[section]);
  for (Section section = SECTION_INPUTS; SECTION_HAS_ROWS (section); section++)
    gtk_widget_set_visible (get_container (self, section), self->fields[section]->len > 0);
  gtk_widget_set_visible (self->params_box, self->fields[SECTION_PARAMS]->len > 0);
  gtk_widget_set_visible (self->loop_box, self->fields[SECTION_LOOP]->len > 0);
  if (focused && gtk_widget_get_parent (GTK_WIDGET (focused)) == NULL)
    hand_on_focus (self, focused);
}

static void
set_step (StudioRunPanel *self, const char *step)
{
  g_autofree char *old = self->step;
  self->step = g_strdup (step);
}

/* While runs end early, they end after the step that is shown. */
static void
update_steps (StudioRunPanel *self)
{
  const Experiment *experiment = self->project->doc->experiment;
  g_auto (GStrv) steps = steps_list (experiment);

  if (self->step == NULL || !g_strv_contains ((const char *const *) steps, self->step))
    set_step (self, steps[0]);
  studio_step_cards_show (self->steps, self->project, self->step);
  if (self->project->job->until)
    studio_job_set_until (self->project->job, steps[1] ? self->step : NULL);
  gtk_toggle_button_set_active (self->until, self->project->job->until != NULL);
  gtk_widget_set_visible (self->step_box, steps[1] != NULL);
}

static void
update (StudioRunPanel *self)
{
  g_autofree char *file = studio_experiment_doc_dup_file_name (self->project->doc);
  g_autofree char *origin = file ? g_strdup_printf (_ ("Using %s"), file) : g_strdup ("");

  self->updating = TRUE;
  update_steps (self);
  gtk_widget_set_visible (self->form, !self->project->hides_fields);
  gtk_widget_set_visible (GTK_WIDGET (self->until), !self->project->hides_fields);
  if (!self->project->hides_fields)
    {
      update_kernels (self, self->step);
      update_fields (self, self->step);
    }
  gtk_label_set_text (self->origin, origin);
  gtk_widget_set_visible (GTK_WIDGET (self->origin), file != NULL);
  self->updating = FALSE;
}

static void
on_step_picked (StudioRunPanel *self, const char *step)
{
  if (self->updating || self->project == NULL)
    return;

  set_step (self, step);
  g_object_set (self->project, "hides-fields", FALSE, NULL);
  studio_name_prompt_dismiss (self->prompt);
  if (self->project->job->until)
    studio_auto_run_run_now (self->project->auto_run);
}

static void
on_until_toggled (StudioRunPanel *self)
{
  if (self->updating || self->project == NULL)
    return;

  studio_job_set_until (self->project->job, gtk_toggle_button_get_active (self->until) ? self->step : NULL);
  studio_auto_run_run_now (self->project->auto_run);
}

static Edit
read_edit (StudioRunPanel *self, const char *name)
{
  Edit edit = { .name = name };
  g_variant_get (self->edit, "(&s&s&s)", &edit.verb, &edit.kind, &edit.subject);
  return edit;
}

static void
perform_edit (StudioRunPanel *self, const char *name)
{
  Edit edit = read_edit (self, name);
  g_autoptr (GError) error = NULL;

  if (!edit_perform (&edit, self->project, &self->step, &error))
    {
      studio_name_prompt_refuse (self->prompt, error->message);
      return;
    }

  studio_name_prompt_dismiss (self->prompt);
  update (self);
  studio_job_preview (self->project->job);
  if (gtk_widget_get_focus_child (GTK_WIDGET (self)) == NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self->menu));
}

static void
start_edit (gpointer data)
{
  StudioRunPanel *self = data;
  Edit edit = read_edit (self, NULL);
  const char *question = edit_get_prompt (&edit);

  self->edit_source = 0;
  if (question)
    studio_name_prompt_ask (self->prompt, question, g_str_equal (edit.kind, "step") ? self->step : edit.subject);
  else
    perform_edit (self, NULL);
}

/* An edit may remove the row whose menu asked for it, so it waits until that menu has closed. */
static void
on_edit (GtkWidget *widget, const char *action, GVariant *target)
{
  StudioRunPanel *self = STUDIO_RUN_PANEL (widget);

  g_clear_pointer (&self->edit, g_variant_unref);
  self->edit = g_variant_ref (target);
  if (self->edit_source == 0)
    self->edit_source = g_timeout_add_once (0, start_edit, self);
}

static void
make_menu (GtkMenuButton *button, gpointer data)
{
  StudioRunPanel *self = data;
  g_autoptr (GMenuModel) menu = menu_new_for_pipeline (self->project, self->step);
  gtk_menu_button_set_menu_model (button, menu);
}

static void
on_kernel_picked (StudioRunPanel *self)
{
  if (self->updating || self->project == NULL)
    return;

  if (studio_experiment_doc_set (self->project->doc, step_field (self->step, STEP_KERNEL), get_choice (self->kernels),
                                 NULL))
    studio_job_preview (self->project->job);
}

static void
studio_run_panel_dispose (GObject *object)
{
  g_clear_handle_id (&STUDIO_RUN_PANEL (object)->edit_source, g_source_remove);
  studio_project_switch (&STUDIO_RUN_PANEL (object)->project, NULL, object);
  G_OBJECT_CLASS (studio_run_panel_parent_class)->dispose (object);
}

static void
studio_run_panel_finalize (GObject *object)
{
  for (Section section = 0; section < N_SECTIONS; section++)
    g_ptr_array_unref (STUDIO_RUN_PANEL (object)->fields[section]);
  for (guint i = 0; i < PARAM_COLUMNS; i++)
    g_object_unref (STUDIO_RUN_PANEL (object)->param_labels[i]);
  g_clear_pointer (&STUDIO_RUN_PANEL (object)->edit, g_variant_unref);
  g_free (STUDIO_RUN_PANEL (object)->step);
  G_OBJECT_CLASS (studio_run_panel_parent_class)->finalize (object);
}

static void
studio_run_panel_class_init (StudioRunPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_run_panel_dispose;
  G_OBJECT_CLASS (klass)->finalize = studio_run_panel_finalize;
  gtk_widget_class_install_action (widget_class, EDIT_ACTION, "(sss)", on_edit);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, GDK_ALT_MASK, EDIT_ACTION, "(sss)", "move",
                                       "earlier", "");
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Right, GDK_ALT_MASK, EDIT_ACTION, "(sss)", "move", "later",
                                       "");
  g_type_ensure (STUDIO_TYPE_NAME_PROMPT);
  g_type_ensure (STUDIO_TYPE_STEP_CARDS);
  g_type_ensure (STUDIO_TYPE_WRAP_BOX);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/run/run-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, step_box);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, params_box);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, steps);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, kernels);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, form);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, range);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, inputs);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, outputs);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, buffers);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, expected);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, params);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, options);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, labels);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, details);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, option_labels);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, origin);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, loop);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, loop_box);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, loop_labels);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, until);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, menu);
  gtk_widget_class_bind_template_child (widget_class, StudioRunPanel, prompt);
  gtk_widget_class_bind_template_callback (widget_class, on_until_toggled);
  gtk_widget_class_bind_template_callback (widget_class, perform_edit);
  gtk_widget_class_bind_template_callback (widget_class, on_step_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_kernel_picked);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
studio_run_panel_init (StudioRunPanel *self)
{
  for (Section section = 0; section < N_SECTIONS; section++)
    self->fields[section] = g_ptr_array_new ();
  for (guint i = 0; i < PARAM_COLUMNS; i++)
    self->param_labels[i] = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->menu, make_menu, self, NULL);
  /* Newer GTK names a drop-down after its selected item, which hides what it is for. */
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (self->kernels), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
}

void
studio_run_panel_show (StudioRunPanel *self, StudioProject *project)
{
  gtk_widget_set_visible (GTK_WIDGET (self), project != NULL);
  if (!studio_project_switch (&self->project, project, self))
    return;

  for (Section section = 0; section < N_SECTIONS; section++)
    drop_fields (self, section, 0);
  g_clear_handle_id (&self->edit_source, g_source_remove);
  studio_name_prompt_dismiss (self->prompt);
  if (project == NULL)
    return;

  /* Edits show with the next request, so that fields are not rebuilt at each key. */
  g_signal_connect_swapped (project->job, "notify::goal", G_CALLBACK (update), self);
  g_signal_connect_swapped (project->results, "notify::last", G_CALLBACK (update), self);
  g_signal_connect_swapped (project->doc, "notify::file-name", G_CALLBACK (update), self);
  g_signal_connect_swapped (project, "notify::hides-fields", G_CALLBACK (update), self);
  set_step (self, project->job->until);
  update (self);
}
