#include "app/tools/entry-list.h"

#include <glib/gi18n.h>

#include "app/tools/entry-row.h"
#include "app/widgets/frame-queue.h"
#include "app/widgets/rows.h"

/* GtkListView makes widgets for 200 rows at once, whether they show or not, which takes half a second. So those are let
 * in a few to a frame. */
#define ROWS_WITH_WIDGETS 210
#define ENTRIES_A_FRAME 16

struct _StudioEntryList
{
  GtkBox parent_instance;

  GtkBox *toolbar;
  GtkEditable *search;
  GtkStack *stack;
  GtkWidget *table, *view, *header;
  AdwClampScrollable *clamp;
  AdwStatusPage *status;
  GListStore *store;
  GtkSliceListModel *slice;

  char *subject;
  FrameQueue pending;
};

G_DEFINE_FINAL_TYPE (StudioEntryList, studio_entry_list, GTK_TYPE_BOX)

static guint search_changed_signal;

void
studio_entry_list_add_control (StudioEntryList *self, GtkWidget *control)
{
  gtk_box_append (self->toolbar, control);
}

const char *
studio_entry_list_get_query (StudioEntryList *self)
{
  return gtk_editable_get_text (self->search);
}

void
studio_entry_list_begin_search (StudioEntryList *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
  gtk_editable_select_region (self->search, 0, -1);
}

static void
widen (GtkWidget *widget, gpointer unused)
{
  StudioEntryList *self = STUDIO_ENTRY_LIST (widget);
  guint size = gtk_slice_list_model_get_size (self->slice) + ENTRIES_A_FRAME;
  gboolean is_done = size >= MIN (ROWS_WITH_WIDGETS, g_list_model_get_n_items (G_LIST_MODEL (self->store)));

  gtk_slice_list_model_set_size (self->slice, is_done ? G_MAXINT : size);
  if (!is_done)
    frame_queue_add (&self->pending, self, 1, widen, NULL, NULL);
}

void
studio_entry_list_show_status (StudioEntryList *self, const char *icon_name, const char *title, const char *text,
                               GtkWidget *button)
{
  g_list_store_remove_all (self->store);
  adw_status_page_set_icon_name (self->status, icon_name);
  adw_status_page_set_child (self->status, button);
  rows_show_status (self->status, title, text);
}

void
studio_entry_list_show (StudioEntryList *self, const char *subject, StudioEntry *header, GPtrArray *entries)
{
  if (entries->len == 0)
    {
      studio_entry_list_show_status (self, "edit-find-symbolic", _ ("No Results"),
                                     _ ("Try fewer words, or part of a CL_ name."), NULL);
      return;
    }

  if (g_strcmp0 (subject, self->subject) != 0)
    g_list_store_remove_all (self->store);
  if (g_list_model_get_n_items (G_LIST_MODEL (self->store)) == 0)
    {
      gtk_slice_list_model_set_size (self->slice, 0);
      frame_queue_clear (&self->pending);
      frame_queue_add (&self->pending, self, 1, widen, NULL, NULL);
    }
  g_free (self->subject);
  self->subject = g_strdup (subject);

  /* Columns take all the width that there is. */
  if (header)
    {
      studio_entry_row_show (STUDIO_ENTRY_ROW (self->header), header);
      g_object_set (self->clamp, "maximum-size", G_MAXINT16, "tightening-threshold", G_MAXINT16, NULL);
    }
  gtk_widget_set_visible (self->header, header != NULL);
  studio_entry_update_store (self->store, entries);
  gtk_stack_set_visible_child (self->stack, self->table);
}

static void
copy_text (GtkWidget *widget, const char *text)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
  gtk_widget_activate_action (widget, "tools.toast", "s", _ ("Copied"));
}

static void
append_line (GString *text, const StudioEntry *entry)
{
  g_autofree char *line = studio_entry_to_text (entry);

  g_string_append_printf (text, "%s%s\n", entry->flags & ENTRY_HEADING && text->len ? "\n" : "", line);
}

void
studio_entry_list_copy (StudioEntryList *self)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (gtk_stack_get_visible_child (self->stack) != self->table)
    {
      g_autofree char *message = NULL;

      pango_parse_markup (adw_status_page_get_description (self->status), -1, 0, NULL, &message, NULL, NULL);
      g_string_printf (text, "%s\n%s\n", adw_status_page_get_title (self->status), message);
    }
  else if (gtk_widget_get_visible (self->header))
    append_line (text, studio_entry_row_get_entry (STUDIO_ENTRY_ROW (self->header)));
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->store)); i++)
    {
      g_autoptr (StudioEntry) entry = g_list_model_get_item (G_LIST_MODEL (self->store), i);

      append_line (text, entry);
    }
  copy_text (GTK_WIDGET (self), text->str);
}

static gboolean
copy_focused_row (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  GtkWidget *item = gtk_widget_get_focus_child (STUDIO_ENTRY_LIST (widget)->view);

  if (!item)
    return FALSE;

  g_autofree char *text =
      studio_entry_to_text (studio_entry_row_get_entry (STUDIO_ENTRY_ROW (gtk_widget_get_first_child (item))));
  copy_text (widget, text);
  return TRUE;
}

static void
on_search_changed (StudioEntryList *self)
{
  g_clear_pointer (&self->subject, g_free);
  g_signal_emit (self, search_changed_signal, 0);
}

static void
on_stop_search (StudioEntryList *self)
{
  if (*studio_entry_list_get_query (self))
    gtk_editable_set_text (self->search, "");
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "window.close", NULL);
}

static void
studio_entry_list_finalize (GObject *object)
{
  g_free (STUDIO_ENTRY_LIST (object)->subject);
  G_OBJECT_CLASS (studio_entry_list_parent_class)->finalize (object);
}

static void
studio_entry_list_class_init (StudioEntryListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = studio_entry_list_finalize;
  search_changed_signal =
      g_signal_new ("search-changed", STUDIO_TYPE_ENTRY_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);

  g_type_ensure (STUDIO_TYPE_ENTRY);
  g_type_ensure (STUDIO_TYPE_ENTRY_ROW);
  gtk_widget_class_set_css_name (widget_class, "entrylist");
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/tools/entry-list.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioEntryList, toolbar);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryList, search);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryList, stack);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryList, table);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryList, view);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryList, header);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryList, clamp);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryList, status);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryList, store);
  gtk_widget_class_bind_template_child (widget_class, StudioEntryList, slice);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, copy_focused_row, NULL);
}

static void
studio_entry_list_init (StudioEntryList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  studio_entry_row_use_in (GTK_LIST_VIEW (self->view));
}
