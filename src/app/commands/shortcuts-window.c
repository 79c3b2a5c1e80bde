#include "app/commands/shortcuts-window.h"

#include <glib/gi18n.h>

#include "app/commands/commands.h"

#define N_COLUMNS 3

/* A menu item's text, without its mnemonic and its ellipsis. */
static char *
make_plain_title (const Command *command)
{
  GString *title = g_string_new (_ (command->title));

  g_string_replace (title, "_", "", 0);
  g_string_replace (title, "…", "", 0);
  return g_string_free (title, FALSE);
}

static GtkWidget *
make_row (const Command *command)
{
  g_autofree char *title = make_plain_title (command);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  gtk_box_append (GTK_BOX (row),
                  g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE, NULL));
  for (const char *const *key = command->keys; *key; key++)
    {
      guint value;
      GdkModifierType modifiers;
      gtk_accelerator_parse (*key, &value, &modifiers);

      g_autofree char *text = gtk_accelerator_get_label (value, modifiers);
      GtkWidget *cap = g_object_new (GTK_TYPE_LABEL, "label", text, "valign", GTK_ALIGN_CENTER, NULL);
      gtk_widget_add_css_class (cap, "key");
      gtk_box_append (GTK_BOX (row), cap);
    }
  return row;
}

/* The keys of all groups that have @title. */
static GtkWidget *
make_section (const char *title)
{
  GtkWidget *section = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *heading = g_object_new (GTK_TYPE_LABEL, "label", _ (title), "xalign", 0.0, NULL);

  gtk_widget_add_css_class (heading, "heading");
  gtk_box_append (GTK_BOX (section), heading);
  for (const CommandGroup *const *group = command_groups; *group; group++)
    for (const Command *command = (*group)->commands; command->title; command++)
      if (command->keys[0] && g_str_equal ((*group)->title, title))
        gtk_box_append (GTK_BOX (section), make_row (command));
  return section;
}

static GtkBox *
find_shortest_column (GtkWidget *columns)
{
  GtkWidget *shortest = NULL;
  int least = G_MAXINT;

  for (GtkWidget *column = gtk_widget_get_first_child (columns); column; column = gtk_widget_get_next_sibling (column))
    {
      int height;
      gtk_widget_measure (column, GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL, NULL);
      if (height < least)
        {
          least = height;
          shortest = column;
        }
    }
  return GTK_BOX (shortest);
}

void
shortcuts_window_show (GtkWindow *parent)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource ("/org/opcl/Studio/commands/shortcuts-window.ui");
  g_autoptr (GHashTable) shown = g_hash_table_new (g_str_hash, g_str_equal);
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "window"));
  GtkWidget *columns = GTK_WIDGET (gtk_builder_get_object (builder, "columns"));

  for (int i = 0; i < N_COLUMNS; i++)
    gtk_box_append (GTK_BOX (columns), gtk_box_new (GTK_ORIENTATION_VERTICAL, 20));
  for (const CommandGroup *const *group = command_groups; *group; group++)
    if (g_hash_table_add (shown, (gpointer) (*group)->title))
      gtk_box_append (find_shortest_column (columns), make_section ((*group)->title));
  gtk_window_set_transient_for (window, parent);
  gtk_window_present (window);
}
