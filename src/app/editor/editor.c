#include "app/editor/editor.h"

#include "app/editor/editor-tab.h"
#include "app/editor/line-bar.h"
#include "app/editor/saving.h"

struct _StudioEditor
{
  AdwBin parent_instance;

  GtkStack *stack;
  AdwTabView *tabs;
  StudioFindBar *find_bar;
  StudioLineBar *line_bar;
  guint reveal_source;
};

G_DEFINE_FINAL_TYPE (StudioEditor, studio_editor, ADW_TYPE_BIN)

static GParamSpec *document_property;
static guint closed_signal, view_added_signal;

static StudioEditorTab *
get_page (AdwTabPage *tab)
{
  return STUDIO_EDITOR_TAB (adw_tab_page_get_child (tab));
}

static StudioDocument *
get_document (AdwTabPage *tab)
{
  return tab ? get_page (tab)->document : NULL;
}

static void
on_tab_selected (StudioEditor *self)
{
  gtk_stack_set_visible_child_name (self->stack, studio_editor_get_document (self) ? "tabs" : "empty");
  /* The fields go with the last tab, and GTK 4.22 fails in passing their focus on to the status line. */
  if (studio_editor_get_document (self) == NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self)), NULL);
  studio_find_bar_set_view (self->find_bar, studio_editor_get_view (self));
  gtk_widget_set_visible (GTK_WIDGET (self->line_bar), FALSE);
  g_object_notify_by_pspec (G_OBJECT (self), document_property);
}

/* The tab bar scrolls to a tab as that is selected, and not when the bar is first laid out or gets narrower. */
static void
reveal_tab (gpointer data)
{
  StudioEditor *self = data;

  self->reveal_source = 0;
  g_signal_handlers_block_by_func (self->tabs, on_tab_selected, self);
  g_object_notify (G_OBJECT (self->tabs), "selected-page");
  g_signal_handlers_unblock_by_func (self->tabs, on_tab_selected, self);
}

static void
on_width_changed (StudioEditor *self)
{
  if (self->reveal_source == 0 && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->reveal_source = g_timeout_add_once (0, reveal_tab, self);
}

static void
on_close_confirmed (GObject *editor, GAsyncResult *result, gpointer data)
{
  g_autoptr (AdwTabPage) tab = data;
  g_autoptr (StudioDocument) document = g_object_ref (get_document (tab));
  gboolean confirmed = saving_finish (result);

  adw_tab_view_close_page_finish (STUDIO_EDITOR (editor)->tabs, tab, confirmed);
  if (confirmed)
    g_signal_emit (editor, closed_signal, 0, document);
}

static gboolean
on_close_tab (StudioEditor *self, AdwTabPage *tab)
{
  saving_confirm_close_async (GTK_WIDGET (self), get_document (tab), on_close_confirmed, g_object_ref (tab));
  return GDK_EVENT_STOP;
}

/* Escape in the text closes the search too. */
static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer unused)
{
  GtkWidget *find_bar = GTK_WIDGET (STUDIO_EDITOR (widget)->find_bar);
  return gtk_widget_get_visible (find_bar) && gtk_widget_activate_action (find_bar, "find.close", NULL);
}

static void
studio_editor_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_object (value, studio_editor_get_document (STUDIO_EDITOR (object)));
}

static void
studio_editor_dispose (GObject *object)
{
  StudioEditor *self = STUDIO_EDITOR (object);

  g_clear_handle_id (&self->reveal_source, g_source_remove);
  if (self->tabs)
    g_signal_handlers_disconnect_by_data (self->tabs, self);
  G_OBJECT_CLASS (studio_editor_parent_class)->dispose (object);
}

static void
studio_editor_class_init (StudioEditorClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->get_property = studio_editor_get_property;
  object_class->dispose = studio_editor_dispose;
  document_property =
      g_param_spec_object ("document", NULL, NULL, STUDIO_TYPE_DOCUMENT, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, document_property);
  closed_signal = g_signal_new ("closed", STUDIO_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                                STUDIO_TYPE_DOCUMENT);
  view_added_signal = g_signal_new ("view-added", STUDIO_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                    G_TYPE_NONE, 1, GTK_SOURCE_TYPE_VIEW);

  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
  g_type_ensure (STUDIO_TYPE_FIND_BAR);
  g_type_ensure (STUDIO_TYPE_LINE_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/editor/editor.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioEditor, stack);
  gtk_widget_class_bind_template_child (widget_class, StudioEditor, tabs);
  gtk_widget_class_bind_template_child (widget_class, StudioEditor, find_bar);
  gtk_widget_class_bind_template_child (widget_class, StudioEditor, line_bar);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_close_tab);
}

static void
studio_editor_init (StudioEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  /* In a text these keys move the cursor, and Ctrl+Tab moves the focus out of it. */
  adw_tab_view_remove_shortcuts (
      self->tabs, ADW_TAB_VIEW_SHORTCUT_CONTROL_HOME | ADW_TAB_VIEW_SHORTCUT_CONTROL_END
                      | ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_HOME | ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_END
                      | ADW_TAB_VIEW_SHORTCUT_CONTROL_TAB | ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_TAB);
}

StudioDocument *
studio_editor_get_document (StudioEditor *self)
{
  return get_document (adw_tab_view_get_selected_page (self->tabs));
}

GtkSourceView *
studio_editor_get_view (StudioEditor *self)
{
  AdwTabPage *tab = adw_tab_view_get_selected_page (self->tabs);
  return tab ? GTK_SOURCE_VIEW (get_page (tab)->view) : NULL;
}

StudioFindBar *
studio_editor_get_find_bar (StudioEditor *self)
{
  return self->find_bar;
}

GPtrArray *
studio_editor_list_documents (StudioEditor *self)
{
  GPtrArray *documents = g_ptr_array_new_with_free_func (g_object_unref);
  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
    g_ptr_array_add (documents, g_object_ref (get_document (adw_tab_view_get_nth_page (self->tabs, i))));
  return documents;
}

StudioDocument *
studio_editor_find (StudioEditor *self, StudioDocument *source, const char *path)
{
  if (source && g_strcmp0 (source->path, path) == 0)
    return source;

  g_autoptr (GPtrArray) documents = studio_editor_list_documents (self);
  for (guint i = 0; i < documents->len; i++)
    if (!STUDIO_DOCUMENT (documents->pdata[i])->is_draft
        && g_strcmp0 (STUDIO_DOCUMENT (documents->pdata[i])->path, path) == 0)
      return documents->pdata[i];
  return NULL;
}

void
studio_editor_show (StudioEditor *self, StudioDocument *document)
{
  g_autoptr (GPtrArray) documents = studio_editor_list_documents (self);
  guint position;
  AdwTabPage *tab;

  if (g_ptr_array_find (documents, document, &position))
    tab = adw_tab_view_get_nth_page (self->tabs, position);
  else
    {
      tab = adw_tab_view_append (self->tabs, GTK_WIDGET (studio_editor_tab_new (document)));
      g_object_bind_property (document, "title", tab, "title", G_BINDING_SYNC_CREATE);
      GtkSourceView *view = GTK_SOURCE_VIEW (get_page (tab)->view);
      g_signal_connect_object (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (view)), "notify::page-size",
                               G_CALLBACK (on_width_changed), self, G_CONNECT_SWAPPED);
      g_signal_emit (self, view_added_signal, 0, view);
    }
  adw_tab_view_set_selected_page (self->tabs, tab);
  gtk_widget_grab_focus (adw_tab_page_get_child (tab));
}

void
studio_editor_show_place (StudioEditor *self, StudioDocument *document, guint line, guint column)
{
  studio_editor_show (self, document);
  studio_editor_tab_go_to (get_page (adw_tab_view_get_selected_page (self->tabs)), line, column);
}

void
studio_editor_collect_unsaved (StudioEditor *self, StudioDocument *source, GHashTable *unsaved)
{
  g_autoptr (GPtrArray) documents = studio_editor_list_documents (self);
  for (guint i = 0; i < documents->len; i++)
    {
      StudioDocument *document = documents->pdata[i];
      const char *path = document->path;
      if (!document->is_placeholder && studio_editor_find (self, source, path) == document)
        g_hash_table_insert (unsaved, g_strdup (path), studio_document_get_bytes (document));
    }
}

void
studio_editor_close (StudioEditor *self)
{
  adw_tab_view_close_page (self->tabs, adw_tab_view_get_selected_page (self->tabs));
}

void
studio_editor_ask_for_line (StudioEditor *self)
{
  studio_line_bar_open (self->line_bar, get_page (adw_tab_view_get_selected_page (self->tabs)));
}

/* Asks about the next of the task's documents, once the one before has been settled with @result. */
static void
confirm_next (GObject *editor, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  GPtrArray *documents = g_task_get_task_data (task);
  gboolean confirmed = result == NULL || saving_finish (result);

  if (!confirmed || documents->len == 0)
    {
      g_task_return_boolean (task, confirmed);
      return;
    }

  g_autoptr (StudioDocument) document = g_ptr_array_steal_index (documents, 0);
  if (studio_document_is_modified (document))
    studio_editor_show (STUDIO_EDITOR (editor), document);
  saving_confirm_close_async (GTK_WIDGET (editor), document, confirm_next, g_steal_pointer (&task));
}

void
studio_editor_confirm_quit_async (StudioEditor *self, GAsyncReadyCallback callback, gpointer data)
{
  GTask *task = g_task_new (self, NULL, callback, data);
  g_task_set_task_data (task, studio_editor_list_documents (self), (GDestroyNotify) g_ptr_array_unref);
  confirm_next (G_OBJECT (self), NULL, task);
}
