#include "app/build/kernel-page.h"

#include <glib/gi18n.h>

struct _StudioKernelPage
{
  AdwBin parent_instance;

  GtkWidget *empty;
  GtkColumnView *table;
  GtkStringList *names;
  Build *build;
};

G_DEFINE_FINAL_TYPE (StudioKernelPage, studio_kernel_page, ADW_TYPE_BIN)

static char *
format_name (const Kernel *kernel)
{
  return g_utf8_make_valid (kernel->name, -1);
}

static char *
format_limit (const Kernel *kernel)
{
  const gsize *size = kernel->required_group;
  return size[0] > 0 ? g_strdup_printf (_ ("exactly %zu × %zu × %zu"), size[0], size[1], size[2])
                     : g_strdup_printf ("%zu", kernel->max_group_size);
}

static char *
format_multiple (const Kernel *kernel)
{
  return g_strdup_printf ("%zu", kernel->preferred_multiple);
}

static char *
format_local (const Kernel *kernel)
{
  return g_format_size_full (kernel->local_memory, G_FORMAT_SIZE_IEC_UNITS);
}

static char *
format_private (const Kernel *kernel)
{
  return g_format_size_full (kernel->private_memory, G_FORMAT_SIZE_IEC_UNITS);
}

static const struct
{
  const char *title, *meaning;
  char *(*format) (const Kernel *kernel);
} columns[] = {
  { N_ ("Kernel"), N_ ("The kernel’s name."), format_name },
  { N_ ("Work-Group Limit"), N_ ("The most work-items that one work-group can have."), format_limit },
  { N_ ("Preferred Multiple"), N_ ("A work-group runs best when its size is a multiple of this."), format_multiple },
  { N_ ("Local Memory"), N_ ("What one work-group uses, without its local arguments."), format_local },
  { N_ ("Private Memory"), N_ ("What one work-item uses."), format_private },
};

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item, gpointer column)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "tooltip-text",
                                               _ (columns[GPOINTER_TO_UINT (column)].meaning), NULL));
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item, StudioKernelPage *self)
{
  guint column = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (factory), "column"));
  g_autofree char *text =
      columns[column].format (&g_array_index (self->build->kernels, Kernel, gtk_list_item_get_position (item)));
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)), text);
}

static void
studio_kernel_page_finalize (GObject *object)
{
  g_clear_pointer (&STUDIO_KERNEL_PAGE (object)->build, build_unref);
  G_OBJECT_CLASS (studio_kernel_page_parent_class)->finalize (object);
}

static void
studio_kernel_page_class_init (StudioKernelPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = studio_kernel_page_finalize;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/build/kernel-page.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioKernelPage, empty);
  gtk_widget_class_bind_template_child (widget_class, StudioKernelPage, table);
  gtk_widget_class_bind_template_child (widget_class, StudioKernelPage, names);
}

static void
studio_kernel_page_init (StudioKernelPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    {
      GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
      g_object_set_data (G_OBJECT (factory), "column", GUINT_TO_POINTER (i));
      g_signal_connect (factory, "setup", G_CALLBACK (on_setup), GUINT_TO_POINTER (i));
      g_signal_connect (factory, "bind", G_CALLBACK (on_bind), self);

      g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (_ (columns[i].title), factory);
      gtk_column_view_column_set_expand (column, TRUE);
      gtk_column_view_append_column (self->table, column);
    }
}

void
studio_kernel_page_show (StudioKernelPage *self, Build *build)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  for (guint i = 0; build && i < build->kernels->len; i++)
    g_ptr_array_add (names, g_array_index (build->kernels, Kernel, i).name);
  gtk_widget_set_visible (self->empty, names->len == 0);
  g_ptr_array_add (names, NULL);

  g_clear_pointer (&self->build, build_unref);
  self->build = build ? build_ref (build) : NULL;
  gtk_string_list_splice (self->names, 0, g_list_model_get_n_items (G_LIST_MODEL (self->names)),
                          (const char *const *) names->pdata);
}
