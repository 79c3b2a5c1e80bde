#include "app/build/list-group.h"

#include <glib/gi18n.h>

#include "base/paths.h"
#include "engine/experiment/formula.h"

struct _StudioListGroup
{
  AdwPreferencesGroup parent_instance;

  GtkWidget *add;
  GPtrArray *rows; /* of AdwEntryRow, which the group owns */
  char *row_title;
  ChooseKind kind;
  char *folder;
  gboolean takes_formulas;
};

G_DEFINE_FINAL_TYPE (StudioListGroup, studio_list_group, ADW_TYPE_PREFERENCES_GROUP)

enum
{
  PROP_ROW_TITLE = 1,
  PROP_ADD_LABEL,
};

static guint changed_signal;

static void
announce (StudioListGroup *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static StudioListGroup *
get_group (GtkWidget *row)
{
  return STUDIO_LIST_GROUP (gtk_widget_get_ancestor (row, STUDIO_TYPE_LIST_GROUP));
}

static void
on_remove (GtkWidget *row)
{
  StudioListGroup *self = get_group (row);

  gtk_widget_grab_focus (self->add);
  g_ptr_array_remove (self->rows, row);
  adw_preferences_group_remove (ADW_PREFERENCES_GROUP (self), row);
  announce (self);
}

static void
on_path_chosen (GObject *row, GAsyncResult *result, gpointer unused)
{
  g_autoptr (GFile) file = dialog_choose_file_finish (result);
  StudioListGroup *self = get_group (GTK_WIDGET (row));
  if (self == NULL || file == NULL || g_file_peek_path (file) == NULL)
    return;

  g_autofree char *relative = paths_make_relative (g_file_peek_path (file), self->folder);
  g_autofree char *path = g_filename_display_name (relative);
  g_autofree char *value = formula_escape (path);
  gtk_editable_set_text (GTK_EDITABLE (row), self->takes_formulas ? value : path);
}

static void
on_browse (GtkWidget *row)
{
  dialog_choose_file_async (row, get_group (row)->kind, NULL, on_path_chosen, NULL);
}

static void
name_button (GtkWidget *button, const char *label)
{
  gtk_widget_set_tooltip_text (button, label);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
}

static GtkWidget *
make_button (const char *icon_name, GCallback callback, gpointer data)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", icon_name, "valign", GTK_ALIGN_CENTER, "has-frame", FALSE, NULL);
  g_signal_connect_swapped (button, "clicked", callback, data);
  return button;
}

static void
add_row_button (GtkWidget *row, const char *icon_name, const char *label, void (*callback) (GtkWidget *))
{
  GtkWidget *button = make_button (icon_name, G_CALLBACK (callback), row);
  name_button (button, label);
  adw_entry_row_add_suffix (ADW_ENTRY_ROW (row), button);
}

static GtkWidget *
add_row (StudioListGroup *self, const char *value)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ENTRY_ROW, "title", self->row_title, "text", value, NULL);

  if (self->folder)
    add_row_button (row, "document-open-symbolic", _ ("Browse"), on_browse);
  add_row_button (row, "list-remove-symbolic", _ ("Remove"), on_remove);
  g_signal_connect_swapped (row, "changed", G_CALLBACK (announce), self);
  g_ptr_array_add (self->rows, row);
  adw_preferences_group_add (ADW_PREFERENCES_GROUP (self), row);
  return row;
}

static void
on_add (StudioListGroup *self)
{
  gtk_widget_grab_focus (add_row (self, ""));
}

static void
studio_list_group_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  StudioListGroup *self = STUDIO_LIST_GROUP (object);

  if (id == PROP_ADD_LABEL)
    name_button (self->add, g_value_get_string (value));
  else
    self->row_title = g_value_dup_string (value);
}

static void
studio_list_group_finalize (GObject *object)
{
  StudioListGroup *self = STUDIO_LIST_GROUP (object);

  g_ptr_array_unref (self->rows);
  g_free (self->row_title);
  g_free (self->folder);
  G_OBJECT_CLASS (studio_list_group_parent_class)->finalize (object);
}

static void
studio_list_group_class_init (StudioListGroupClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS;

  object_class->set_property = studio_list_group_set_property;
  object_class->finalize = studio_list_group_finalize;
  g_object_class_install_property (object_class, PROP_ROW_TITLE,
                                   g_param_spec_string ("row-title", NULL, NULL, "", flags));
  g_object_class_install_property (object_class, PROP_ADD_LABEL,
                                   g_param_spec_string ("add-label", NULL, NULL, "", flags));
  changed_signal =
      g_signal_new ("changed", STUDIO_TYPE_LIST_GROUP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
studio_list_group_init (StudioListGroup *self)
{
  self->rows = g_ptr_array_new ();
  self->add = make_button ("list-add-symbolic", G_CALLBACK (on_add), self);
  adw_preferences_group_set_header_suffix (ADW_PREFERENCES_GROUP (self), self->add);
}

void
studio_list_group_hold_paths (StudioListGroup *self, ChooseKind kind, const char *folder, gboolean takes_formulas)
{
  self->kind = kind;
  self->folder = g_strdup (folder);
  self->takes_formulas = takes_formulas;
}

void
studio_list_group_fill (StudioListGroup *self, GStrv values)
{
  for (; *values; values++)
    add_row (self, *values);
}

GStrv
studio_list_group_get_values (StudioListGroup *self)
{
  g_autoptr (GStrvBuilder) values = g_strv_builder_new ();

  for (guint i = 0; i < self->rows->len; i++)
    {
      g_autofree char *value = g_strstrip (g_strdup (gtk_editable_get_text (self->rows->pdata[i])));
      if (*value != '\0')
        g_strv_builder_add (values, value);
    }
  return g_strv_builder_end (values);
}
