#include "app/learn/learn-view.h"

#include <glib/gi18n.h>

#include "app/widgets/dialogs.h"
#include "app/widgets/rows.h"
#include "app/workspace/opening.h"

struct _StudioLearnView
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkWidget *overview;
  GtkListBox *list;
  GtkLabel *count, *problems;
  GtkProgressBar *progress;
  StudioLessonPage *page;

  StudioCourse *course;
  StudioWorkspace *workspace; /* NULL once disposed */
  GSettings *settings;
  StudioDocument *followed; /* weak */
  gboolean is_listed;
};

G_DEFINE_FINAL_TYPE (StudioLearnView, studio_learn_view, ADW_TYPE_BIN)

static guint changed_signal;

static void
emit_changed (StudioLearnView *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
show_lesson (StudioLearnView *self, Lesson *lesson)
{
  studio_lesson_page_show (self->page, lesson);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->page));
  g_settings_set_boolean (self->settings, "course-begun", TRUE);
  emit_changed (self);
}

static void
on_started (GObject *course, GAsyncResult *result, gpointer data)
{
  g_autoptr (StudioLearnView) self = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = studio_course_start_finish (result, &error);

  if (self->workspace == NULL || self->workspace->editor == NULL)
    return;
  if (path == NULL)
    {
      dialog_show_error (GTK_WIDGET (self), _ ("Could Not Start the Lesson"), error);
      return;
    }

  g_autoptr (GFile) file = g_file_new_for_path (path);
  opening_open_file (self->workspace, file);
}

static void
open_lesson (StudioLearnView *self, guint place)
{
  Lesson *lesson = studio_course_get_lesson (self->course, place);

  if (lesson)
    {
      show_lesson (self, lesson);
      studio_course_start_async (self->course, lesson, on_started, g_object_ref (self));
      return;
    }
  gtk_stack_set_visible_child (self->stack, self->overview);
  gtk_widget_child_focus (GTK_WIDGET (self->list), GTK_DIR_TAB_FORWARD);
  emit_changed (self);
}

static void
on_row_activated (StudioLearnView *self, GtkListBoxRow *row)
{
  open_lesson (self, gtk_list_box_row_get_index (row));
}

static void
on_added (GObject *course, GAsyncResult *result, gpointer data)
{
  g_autoptr (StudioLearnView) self = data;
  g_autoptr (GError) error = NULL;
  guint place;

  if (self->workspace == NULL)
    return;
  if (studio_course_change_finish (STUDIO_COURSE (course), result, &place, &error))
    open_lesson (self, place);
  else
    dialog_show_error (GTK_WIDGET (self), _ ("Could Not Add Lessons"), error);
}

static void
on_folder_chosen (GObject *view, GAsyncResult *result, gpointer unused)
{
  StudioLearnView *self = STUDIO_LEARN_VIEW (view);
  g_autoptr (GFile) folder = dialog_choose_file_finish (result);

  if (folder && g_file_peek_path (folder) && self->course)
    studio_course_add_async (self->course, g_file_peek_path (folder), on_added, g_object_ref (self));
}

static void
add_lessons (GtkWidget *self)
{
  dialog_choose_file_async (self, CHOOSE_FOLDER, NULL, on_folder_chosen, NULL);
}

/* Shows the lesson whose code has come to the front. */
static void
follow_editor (StudioLearnView *self)
{
  StudioDocument *source = self->is_listed && self->workspace ? self->workspace->source : NULL;
  Lesson *lesson;

  if (!g_set_weak_pointer (&self->followed, source) || source == NULL)
    return;
  for (guint i = 0; (lesson = studio_course_get_lesson (self->course, i)); i++)
    {
      g_autofree char *path = course_get_answer_path (lesson);
      if (!g_str_equal (path, source->path))
        continue;
      show_lesson (self, lesson);

      /* The editor is narrow here, and a starter's instructions must not run out of sight. */
      StudioEditor *editor = self->workspace->editor;
      if (studio_editor_get_document (editor) == source)
        gtk_text_view_set_wrap_mode (GTK_TEXT_VIEW (studio_editor_get_view (editor)), GTK_WRAP_WORD_CHAR);
    }
}

static GtkWidget *
make_row (const Lesson *lesson, guint place, gboolean is_passed)
{
  g_autofree char *number = g_strdup_printf ("%u", place + 1);
  g_autofree char *name =
      g_strdup_printf (is_passed ? _ ("Lesson %u: %s, passed") : _ ("Lesson %u: %s"), place + 1, lesson->title);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 10));
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);

  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", number, "width-chars", 2, "xalign", 1.0f, "css-classes",
                                     (const char *[]){ "dim-label", "numeric", NULL }, NULL));
  gtk_box_append (
      box, g_object_new (GTK_TYPE_LABEL, "label", lesson->title, "xalign", 0.0f, "hexpand", TRUE, "wrap", TRUE, NULL));
  if (is_passed)
    gtk_box_append (box, g_object_new (GTK_TYPE_IMAGE, "icon-name", "object-select-symbolic", "css-classes",
                                       (const char *[]){ "success", NULL }, NULL));
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  return row;
}

static void
list_lessons (StudioLearnView *self)
{
  GPtrArray *lessons = studio_course_get_lessons (self->course), *problems = studio_course_get_problems (self->course);
  g_autoptr (GString) sentences = g_string_new (NULL);
  guint n_passed = 0;

  rows_clear (self->list);
  for (guint i = 0; i < lessons->len; i++)
    {
      gboolean is_passed = studio_course_is_passed (self->course, lessons->pdata[i]);
      gtk_list_box_append (self->list, make_row (lessons->pdata[i], i, is_passed));
      n_passed += is_passed;
    }

  g_autofree char *count = g_strdup_printf (_ ("%u of %u passed"), n_passed, lessons->len);
  gtk_label_set_text (self->count, count);
  gtk_progress_bar_set_fraction (self->progress, (double) n_passed / MAX (lessons->len, 1));

  for (guint i = 0; i < problems->len; i++)
    g_string_append_printf (sentences, "%s%s", i ? "\n\n" : "", (char *) problems->pdata[i]);
  gtk_label_set_text (self->problems, sentences->str);
  gtk_widget_set_visible (GTK_WIDGET (self->problems), problems->len > 0);
}

static void
on_course_changed (StudioLearnView *self)
{
  if (self->workspace == NULL)
    return;
  list_lessons (self);
  if (self->is_listed)
    return;

  self->is_listed = TRUE;
  if (g_settings_get_boolean (self->settings, "course-begun"))
    follow_editor (self);
  else
    open_lesson (self, 0);
}

static void
on_visible_changed (StudioLearnView *self)
{
  if (self->course && gtk_widget_get_visible (GTK_WIDGET (self)))
    studio_course_load (self->course);
  emit_changed (self);
}

void
studio_learn_view_set_up (StudioLearnView *self, StudioWorkspace *workspace, Engine *engine, GSettings *settings)
{
  self->course = studio_course_new (engine, settings);
  self->workspace = g_object_ref (workspace);
  self->settings = g_object_ref (settings);
  studio_lesson_page_set_up (self->page, self->course, workspace);
  g_signal_connect_object (self->course, "changed", G_CALLBACK (on_course_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (workspace, "notify::project", G_CALLBACK (follow_editor), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::visible", G_CALLBACK (on_visible_changed), NULL);
  g_settings_bind (settings, "learn", self, "visible", G_SETTINGS_BIND_GET);
}

gboolean
studio_learn_view_can_submit (StudioLearnView *self)
{
  return self->workspace && gtk_widget_get_visible (GTK_WIDGET (self))
         && gtk_stack_get_visible_child (self->stack) != self->overview && studio_lesson_page_can_submit (self->page);
}

StudioLessonPage *
studio_learn_view_get_page (StudioLearnView *self)
{
  return self->page;
}

static void
studio_learn_view_dispose (GObject *object)
{
  StudioLearnView *self = STUDIO_LEARN_VIEW (object);

  /* Grading that is under way holds the page, and must stop now. */
  if (self->workspace)
    studio_lesson_page_stop (self->page);
  g_clear_object (&self->workspace);
  g_clear_object (&self->course);
  g_clear_object (&self->settings);
  g_clear_weak_pointer (&self->followed);
  G_OBJECT_CLASS (studio_learn_view_parent_class)->dispose (object);
}

static void
studio_learn_view_class_init (StudioLearnViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_learn_view_dispose;
  changed_signal =
      g_signal_new ("changed", STUDIO_TYPE_LEARN_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_type_ensure (STUDIO_TYPE_LESSON_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/learn/learn-view.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioLearnView, stack);
  gtk_widget_class_bind_template_child (widget_class, StudioLearnView, overview);
  gtk_widget_class_bind_template_child (widget_class, StudioLearnView, list);
  gtk_widget_class_bind_template_child (widget_class, StudioLearnView, count);
  gtk_widget_class_bind_template_child (widget_class, StudioLearnView, problems);
  gtk_widget_class_bind_template_child (widget_class, StudioLearnView, progress);
  gtk_widget_class_bind_template_child (widget_class, StudioLearnView, page);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, open_lesson);
  gtk_widget_class_bind_template_callback (widget_class, add_lessons);
  gtk_widget_class_bind_template_callback (widget_class, emit_changed);
}

static void
studio_learn_view_init (StudioLearnView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rows_leave_on_tab (GTK_WIDGET (self->list));
}
