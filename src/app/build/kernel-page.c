/* The Kernels page: a table of the last build's kernels, with what each needs and allows on the device. */

#include <glib/gi18n.h>

#include "app/widgets/project-view.h"

G_DECLARE_FINAL_TYPE (StudioKernelPage, studio_kernel_page, STUDIO, KERNEL_PAGE, StudioProjectView)

struct _StudioKernelPage
{
  StudioProjectView parent_instance;

  GtkWidget *empty;
  GtkColumnView *table;
  GtkStringList *rows; /* each is its cells, joined by tabs */
};

G_DEFINE_FINAL_TYPE (StudioKernelPage, studio_kernel_page, STUDIO_TYPE_PROJECT_VIEW)

static const struct
{
  const char *title, *meaning;
} columns[] = {
  { N_ ("Kernel"), N_ ("The kernel’s name.") },
  { N_ ("Work-Group Limit"), N_ ("The most work-items that one work-group can have.") },
  { N_ ("Preferred Multiple"), N_ ("A work-group runs best when its size is a multiple of this.") },
  { N_ ("Local Memory"), N_ ("What one work-group uses, without its local arguments.") },
  { N_ ("Private Memory"), N_ ("What one work-item uses.") },
};

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item, gpointer column)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "tooltip-text",
                                               _ (columns[GPOINTER_TO_UINT (column)].meaning), NULL));
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item, gpointer column)
{
  g_auto (GStrv) cells = g_strsplit (gtk_string_object_get_string (gtk_list_item_get_item (item)), "\t", -1);

  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)), cells[GPOINTER_TO_UINT (column)]);
}

static char *
format_row (const Kernel *kernel)
{
  const gsize *size = kernel->required_group;
  g_autofree char *name = g_utf8_make_valid (kernel->name, -1);
  g_autofree char *limit = size[0] > 0 ? g_strdup_printf (_ ("exactly %zu × %zu × %zu"), size[0], size[1], size[2])
                                       : g_strdup_printf ("%zu", kernel->max_group_size);
  g_autofree char *local = g_format_size_full (kernel->local_memory, G_FORMAT_SIZE_IEC_UNITS);
  g_autofree char *private = g_format_size_full (kernel->private_memory, G_FORMAT_SIZE_IEC_UNITS);

  return g_strdup_printf ("%s\t%s\t%zu\t%s\t%s", g_strdelimit (name, "\t", ' '), limit, kernel->preferred_multiple,
                          local, private);
}

static void
update (StudioProjectView *view, StudioProject *project)
{
  StudioKernelPage *self = STUDIO_KERNEL_PAGE (view);
  Build *build = project ? project->results->build : NULL;

  gtk_string_list_splice (self->rows, 0, g_list_model_get_n_items (G_LIST_MODEL (self->rows)), NULL);
  for (guint i = 0; build && i < build->kernels->len; i++)
    gtk_string_list_take (self->rows, format_row (&g_array_index (build->kernels, Kernel, i)));
  gtk_widget_set_visible (self->empty, build == NULL || build->kernels->len == 0);
}

static void
studio_kernel_page_class_init (StudioKernelPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  studio_project_view_class_watch (klass, "build", update);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/build/kernel-page.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioKernelPage, empty);
  gtk_widget_class_bind_template_child (widget_class, StudioKernelPage, table);
  gtk_widget_class_bind_template_child (widget_class, StudioKernelPage, rows);
}

static void
studio_kernel_page_init (StudioKernelPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    {
      GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
      g_signal_connect (factory, "setup", G_CALLBACK (on_setup), GUINT_TO_POINTER (i));
      g_signal_connect (factory, "bind", G_CALLBACK (on_bind), GUINT_TO_POINTER (i));

      g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (_ (columns[i].title), factory);
      gtk_column_view_column_set_expand (column, TRUE);
      gtk_column_view_append_column (self->table, column);
    }
}
