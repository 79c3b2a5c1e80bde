#include "app/build/settings.h"

#include <glib/gi18n.h>

#include "app/build/list-group.h"
#include "app/run/status.h"
#include "app/widgets/dialogs.h"
#include "base/paths.h"
#include "engine/experiment/options-edit.h"

static const struct
{
  const char *option, *title;
} switches[] = {
  { "-cl-fast-relaxed-math", N_ ("Fast, less exact math") },
  { "-cl-mad-enable", N_ ("Allow a less exact multiply-add") },
  { "-cl-finite-math-only", N_ ("Assume no NaN or infinity") },
  { "-cl-no-signed-zeros", N_ ("Ignore the sign of zero") },
  { "-cl-denorms-are-zero", N_ ("Flush denormal numbers to zero") },
  { "-cl-single-precision-constant", N_ ("Read 1.0 as a float") },
};

static const char *const versions[] = { "CL1.1", "CL1.2", "CL2.0", "CL3.0", "CL3.1", "CLC++", "CLC++2021" };

struct _StudioBuildSettings
{
  StudioDialogWindow parent_instance;

  StudioListGroup *defines, *folders, *linked;
  AdwComboRow *language;
  GtkEditable *other;
  AdwPreferencesGroup *math, *built_ins;
  GtkSwitch *switches[G_N_ELEMENTS (switches)];
  GtkLabel *line;
  StudioStatus *status;

  StudioProject *project;
  char *original;    /* the options when the dialog opened; what the user leaves alone stays as it was written */
  char *main_source; /* NULL where the experiment's sources cannot be read */
};

G_DEFINE_FINAL_TYPE (StudioBuildSettings, studio_build_settings, STUDIO_TYPE_DIALOG_WINDOW)

static void
take (char **text, char *replacement)
{
  g_free (*text);
  *text = replacement;
}

static void
remove_all (char **text, OptionKind kind, GStrv values)
{
  for (; *values; values++)
    take (text, options_unset (*text, kind, *values));
}

/* The options that have no control of their own. */
static char *
find_others (const char *options)
{
  char *text = options_unset (options, OPTION_LANGUAGE, NULL);
  g_auto (GStrv) defines = options_list (options, OPTION_DEFINE);
  g_auto (GStrv) folders = options_list (options, OPTION_FOLDER);

  remove_all (&text, OPTION_DEFINE, defines);
  remove_all (&text, OPTION_FOLDER, folders);
  for (guint i = 0; i < G_N_ELEMENTS (switches); i++)
    take (&text, options_unset (text, OPTION_FLAG, switches[i].option));
  return text;
}

static void
apply_list (char **text, OptionKind kind, StudioListGroup *group)
{
  g_auto (GStrv) old = options_list (*text, kind);
  g_auto (GStrv) values = studio_list_group_get_values (group);
  if (g_strv_equal ((const char *const *) old, (const char *const *) values))
    return;

  remove_all (text, kind, old);
  for (guint i = 0; values[i]; i++)
    take (text, options_set (*text, kind, values[i]));
}

/* Last, since a quote that is still open would swallow what follows. */
static void
apply_others (StudioBuildSettings *self, char **text)
{
  g_autofree char *old = find_others (self->original);
  g_auto (GStrv) flags = options_list (old, OPTION_FLAG);
  if (g_str_equal (old, gtk_editable_get_text (self->other)))
    return;

  remove_all (text, OPTION_FLAG, flags);
  take (text, g_strstrip (g_strjoin (" ", *text, gtk_editable_get_text (self->other), NULL)));
}

static void
show_line (StudioBuildSettings *self, const GError *error)
{
  const char *options = experiment_get (self->project->doc->experiment, experiment_field (EXPERIMENT_OPTIONS));
  gtk_label_set_text (self->line, error ? error->message : options ? options : _ ("No build options"));
}

static void
on_options_changed (StudioBuildSettings *self)
{
  if (self->project == NULL)
    return;

  g_autofree char *text = g_strdup (self->original ? self->original : "");
  const char *version = gtk_string_object_get_string (adw_combo_row_get_selected_item (self->language));
  g_autoptr (GError) error = NULL;

  apply_list (&text, OPTION_DEFINE, self->defines);
  apply_list (&text, OPTION_FOLDER, self->folders);
  take (&text, (adw_combo_row_get_selected (self->language) > 0 ? options_set : options_unset) (text, OPTION_LANGUAGE,
                                                                                                version));
  for (guint i = 0; i < G_N_ELEMENTS (switches); i++)
    take (&text, (gtk_switch_get_active (self->switches[i]) ? options_set : options_unset) (text, OPTION_FLAG,
                                                                                            switches[i].option));
  apply_others (self, &text);

  studio_experiment_doc_set (self->project->doc, experiment_field (EXPERIMENT_OPTIONS), *text ? text : NULL, &error);
  show_line (self, error);
}

static void
on_linked_changed (StudioBuildSettings *self)
{
  g_auto (GStrv) linked = studio_list_group_get_values (self->linked);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;

  g_strv_builder_add (builder, self->main_source);
  g_strv_builder_addv (builder, (const char **) linked);
  g_auto (GStrv) sources = g_strv_builder_end (builder);
  studio_experiment_doc_set_sources (self->project->doc, (const char *const *) sources, &error);
  show_line (self, error);
}

static void
on_built_in_activated (StudioBuildSettings *self, AdwPreferencesRow *row)
{
  g_autofree char *name = g_strconcat ("builtin:", adw_preferences_row_get_title (row), NULL);
  g_autofree char *path = experiment_resolve_path (self->project->doc->experiment, name);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  gtk_window_close (GTK_WINDOW (self));
  g_application_open (g_application_get_default (), &file, 1, "");
}

static void
show_status (StudioBuildSettings *self)
{
  if (self->project == NULL)
    return;
  studio_status_show (self->status, self->project, NULL);
  /* A check's findings say nothing of these settings. */
  gtk_widget_set_visible (GTK_WIDGET (self->status), studio_job_get_goal (self->project->job) != GOAL_CHECK);
}

static void
fill_language (StudioBuildSettings *self)
{
  GtkStringList *list = GTK_STRING_LIST (adw_combo_row_get_model (self->language));
  g_auto (GStrv) given = options_list (self->original, OPTION_LANGUAGE);
  const char *chosen = given[0] ? given[g_strv_length (given) - 1] : NULL;
  guint position = 0;

  for (guint i = 0; i < G_N_ELEMENTS (versions); i++)
    {
      gtk_string_list_append (list, versions[i]);
      if (g_strcmp0 (chosen, versions[i]) == 0)
        position = i + 1;
    }
  if (chosen && position == 0)
    {
      gtk_string_list_append (list, chosen);
      position = G_N_ELEMENTS (versions) + 1;
    }
  adw_combo_row_set_selected (self->language, position);
}

static void
fill_switches (StudioBuildSettings *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (switches); i++)
    {
      GtkWidget *control = g_object_new (GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, "active",
                                         options_have (self->original, OPTION_FLAG, switches[i].option), NULL);
      GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", _ (switches[i].title), "subtitle",
                                     switches[i].option, "activatable-widget", control, NULL);

      self->switches[i] = GTK_SWITCH (control);
      adw_action_row_add_suffix (ADW_ACTION_ROW (row), control);
      adw_preferences_group_add (self->math, row);
      g_signal_connect_swapped (control, "notify::active", G_CALLBACK (on_options_changed), self);
    }
}

static void
fill_lists (StudioBuildSettings *self, const Experiment *experiment)
{
  g_auto (GStrv) defines = options_list (self->original, OPTION_DEFINE);
  g_auto (GStrv) folders = options_list (self->original, OPTION_FOLDER);
  g_auto (GStrv) sources = experiment_get_source_paths (experiment, NULL);
  const char *folder = experiment_get_folder (experiment);

  studio_list_group_hold_paths (self->folders, CHOOSE_FOLDER, folder, TRUE);
  studio_list_group_hold_paths (self->linked, CHOOSE_PROGRAM, folder, FALSE);
  studio_list_group_fill (self->defines, defines);
  studio_list_group_fill (self->folders, folders);
  gtk_widget_set_sensitive (GTK_WIDGET (self->linked), sources != NULL);
  if (sources == NULL)
    return;

  for (guint i = 0; sources[i]; i++)
    take (&sources[i], paths_shorten (sources[i], folder));
  self->main_source = g_strdup (sources[0]);
  studio_list_group_fill (self->linked, sources + 1);
}

static void
fill_built_ins (StudioBuildSettings *self, const Device *device)
{
  g_autofree char *list =
      g_utf8_make_valid (device ? device_get_string (device, "CL_DEVICE_BUILT_IN_KERNELS") : "", -1);
  g_auto (GStrv) names = g_strsplit (list, ";", -1);

  for (guint i = 0; names[i]; i++)
    if (*g_strstrip (names[i]) != '\0')
      {
        GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE, NULL);
        adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), names[i]);
        adw_action_row_add_suffix (ADW_ACTION_ROW (row), gtk_image_new_from_icon_name ("go-next-symbolic"));
        g_signal_connect_swapped (row, "activated", G_CALLBACK (on_built_in_activated), self);
        adw_preferences_group_add (self->built_ins, row);
        adw_preferences_group_set_description (
            self->built_ins, _ ("Kernels that come with the device. Each opens in a tab of its own."));
      }
}

static void
studio_build_settings_dispose (GObject *object)
{
  StudioBuildSettings *self = STUDIO_BUILD_SETTINGS (object);

  g_clear_object (&self->project);
  g_clear_pointer (&self->original, g_free);
  g_clear_pointer (&self->main_source, g_free);
  G_OBJECT_CLASS (studio_build_settings_parent_class)->dispose (object);
}

static void
studio_build_settings_class_init (StudioBuildSettingsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_build_settings_dispose;
  g_type_ensure (STUDIO_TYPE_LIST_GROUP);
  g_type_ensure (STUDIO_TYPE_STATUS);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/build/settings.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioBuildSettings, defines);
  gtk_widget_class_bind_template_child (widget_class, StudioBuildSettings, folders);
  gtk_widget_class_bind_template_child (widget_class, StudioBuildSettings, linked);
  gtk_widget_class_bind_template_child (widget_class, StudioBuildSettings, language);
  gtk_widget_class_bind_template_child (widget_class, StudioBuildSettings, other);
  gtk_widget_class_bind_template_child (widget_class, StudioBuildSettings, math);
  gtk_widget_class_bind_template_child (widget_class, StudioBuildSettings, built_ins);
  gtk_widget_class_bind_template_child (widget_class, StudioBuildSettings, line);
  gtk_widget_class_bind_template_child (widget_class, StudioBuildSettings, status);
  gtk_widget_class_bind_template_callback (widget_class, on_options_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_linked_changed);
}

static void
studio_build_settings_init (StudioBuildSettings *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
studio_build_settings_present (GtkWindow *parent, StudioProject *project, const Device *device)
{
  StudioBuildSettings *self = g_object_new (STUDIO_TYPE_BUILD_SETTINGS, "transient-for", parent, NULL);
  const Experiment *experiment = project->doc->experiment;

  self->original = g_strdup (experiment_get (experiment, experiment_field (EXPERIMENT_OPTIONS)));
  g_autofree char *others = find_others (self->original);
  gtk_editable_set_text (self->other, others);
  fill_language (self);
  fill_switches (self);
  fill_lists (self, experiment);
  fill_built_ins (self, device);

  /* Only now, so that filling in is no edit. */
  self->project = g_object_ref (project);
  g_signal_connect_object (project->job, "notify", G_CALLBACK (show_status), self, G_CONNECT_SWAPPED);
  show_status (self);
  show_line (self, NULL);
  gtk_window_present (GTK_WINDOW (self));
}
