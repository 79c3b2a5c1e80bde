#include "app/learn/lesson-page.h"

#include <glib/gi18n.h>

#include "app/editor/saving.h"
#include "app/learn/range-panel.h"
#include "app/learn/submitter.h"
#include "app/learn/teach-window.h"
#include "app/widgets/dialogs.h"
#include "app/widgets/markdown.h"
#include "engine/experiment/lesson-folders.h"

struct _StudioLessonPage
{
  AdwBin parent_instance;

  GtkLabel *place, *title, *verdict, *message;
  GtkScrolledWindow *scroller;
  GtkWidget *passed, *text, *help, *feedback, *next, *submit, *stop, *reopen;
  StudioRangePanel *range;

  StudioCourse *course;
  StudioWorkspace *workspace; /* NULL once disposed */
  Lesson *lesson;
  StudioSubmitter *submitter; /* for the lesson */
  GSignalGroup *answer_signals;
  gboolean is_edited; /* since the last submission */
  gboolean shows_solution, follows_help;
};

G_DEFINE_FINAL_TYPE (StudioLessonPage, studio_lesson_page, ADW_TYPE_BIN)

static guint lesson_wanted_signal, grading_changed_signal;

/* The open document with the student's code, or NULL. */
static StudioDocument *
find_answer (StudioLessonPage *self)
{
  StudioEditor *editor = self->workspace ? self->workspace->editor : NULL;
  if (editor == NULL || self->lesson == NULL)
    return NULL;

  g_autofree char *path = course_get_answer_path (self->lesson);
  return studio_editor_find (editor, NULL, path);
}

gboolean
studio_lesson_page_is_grading (StudioLessonPage *self)
{
  return self->submitter && studio_submitter_is_awaited (self->submitter);
}

static void
update (StudioLessonPage *self)
{
  if (self->lesson == NULL)
    return;

  StudioDocument *answer = find_answer (self);
  gboolean is_passed = studio_course_is_passed (self->course, self->lesson);
  gboolean is_grading = studio_lesson_page_is_grading (self);

  g_signal_group_set_target (self->answer_signals, answer);
  studio_range_panel_show (self->range, answer ? answer->project : NULL);
  gtk_widget_set_visible (self->passed, is_passed);
  gtk_widget_set_visible (self->submit, answer && !is_grading);
  gtk_widget_set_visible (self->reopen, !answer && !is_grading);
  gtk_widget_set_visible (self->stop, is_grading);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "lesson.start-over", answer != NULL);
  gtk_widget_remove_css_class (is_passed ? self->submit : self->next, "suggested-action");
  gtk_widget_add_css_class (is_passed ? self->next : self->submit, "suggested-action");
}

static void
show_feedback (StudioLessonPage *self, const char *style, const char *verdict, const char *message)
{
  gtk_widget_set_css_classes (self->feedback, (const char *[]){ "feedback", style, NULL });
  gtk_label_set_text (self->verdict, verdict);
  gtk_label_set_text (self->message, message);
  gtk_widget_set_visible (self->feedback, TRUE);

  /* A scrolled window takes no account of the lines that wrapping adds. */
  GtkScrolledWindow *frame = GTK_SCROLLED_WINDOW (self->feedback);
  GtkWidget *content = gtk_scrolled_window_get_child (frame);
  int least_width, height;
  gtk_widget_measure (content, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
  gtk_widget_measure (gtk_viewport_get_child (GTK_VIEWPORT (content)), GTK_ORIENTATION_VERTICAL,
                      MAX (gtk_widget_get_width (GTK_WIDGET (self->range)), least_width), NULL, &height, NULL, NULL);
  gtk_scrolled_window_set_min_content_height (frame, MIN (height, gtk_scrolled_window_get_max_content_height (frame)));
}

static void
append_solution (GString *markdown, const char *solution)
{
  g_autofree char *fence = g_strdup ("```");

  /* Code can hold a fence of its own. */
  for (gsize length = 6; strstr (solution, fence); length *= 2)
    {
      g_free (fence);
      fence = g_strnfill (length, '`');
    }
  g_string_append_printf (markdown, "### %s\n\n%s\n%s\n%s\n", _ ("Solution"), fence, solution, fence);
}

static void
show_help (StudioLessonPage *self)
{
  guint shown = studio_course_count_hints (self->course, self->lesson), count = g_strv_length (self->lesson->hints);
  g_autoptr (GString) markdown = g_string_new (NULL);

  for (guint i = 0; i < shown; i++)
    {
      g_autofree char *heading = g_strdup_printf (_ ("Hint %u of %u"), i + 1, count);
      g_string_append_printf (markdown, "### %s\n\n%s\n\n", heading, self->lesson->hints[i]);
    }
  if (self->shows_solution)
    append_solution (markdown, self->lesson->solution);
  studio_markdown_set_text (self->help, markdown->str);
  gtk_widget_set_visible (self->help, markdown->len > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "lesson.hint", shown < count);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "lesson.solution", !self->shows_solution);
}

static gboolean
scroll_to_end (gpointer adjustment)
{
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_upper (adjustment));
  return G_SOURCE_REMOVE;
}

/* New help has no height until it has been laid out, and that layout must end before the text scrolls. */
static void
on_height_changed (StudioLessonPage *self, GParamSpec *unused, GtkAdjustment *adjustment)
{
  if (self->follows_help)
    g_idle_add_full (G_PRIORITY_HIGH_IDLE, scroll_to_end, g_object_ref (adjustment), g_object_unref);
  self->follows_help = FALSE;
}

static void
give_hint (GtkWidget *widget, const char *action, GVariant *parameter)
{
  StudioLessonPage *self = STUDIO_LESSON_PAGE (widget);

  studio_course_set_hints (self->course, self->lesson, studio_course_count_hints (self->course, self->lesson) + 1);
  self->follows_help = TRUE;
  show_help (self);
}

static void
give_solution (GtkWidget *widget, const char *action, GVariant *parameter)
{
  StudioLessonPage *self = STUDIO_LESSON_PAGE (widget);

  self->shows_solution = self->follows_help = TRUE;
  show_help (self);
}

static void
on_start_over_answered (GObject *unused, GAsyncResult *result, gpointer data)
{
  g_autoptr (StudioLessonPage) self = data;
  StudioDocument *answer = find_answer (self);
  GtkTextIter start, end;

  if (dialog_ask_finish (result) != ANSWER_DESTROY || answer == NULL)
    return;

  /* A document adds the last line end itself. */
  g_autofree char *starter = g_strchomp (g_strdup (self->lesson->starter));
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (answer);
  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_get_bounds (buffer, &start, &end);
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert (buffer, &start, starter, -1);
  gtk_text_buffer_end_user_action (buffer);
  studio_editor_show_place (self->workspace->editor, answer, 1, 1);

  studio_course_set_hints (self->course, self->lesson, 0);
  self->shows_solution = FALSE;
  show_help (self);
  gtk_widget_set_visible (self->feedback, FALSE);
}

static void
start_over (GtkWidget *widget, const char *action, GVariant *parameter)
{
  dialog_ask_async (widget, _ ("Start This Lesson Over?"),
                    _ ("The starter replaces your code. Undo in the editor brings your code back."), _ ("_Start Over"),
                    NULL, on_start_over_answered, g_object_ref (widget));
}

static void
go (GtkWidget *widget, const char *action, GVariant *unused)
{
  StudioLessonPage *self = STUDIO_LESSON_PAGE (widget);
  guint place = studio_course_get_place (self->course, self->lesson);

  if (g_str_equal (action, "lesson.next"))
    place++;
  else if (g_str_equal (action, "lesson.list"))
    place = G_MAXUINT;
  g_signal_emit (self, lesson_wanted_signal, 0, place);
}

static void
teach (GtkWidget *widget, const char *action, GVariant *unused)
{
  StudioLessonPage *self = STUDIO_LESSON_PAGE (widget);
  studio_teach_window_present (GTK_WINDOW (gtk_widget_get_root (widget)), self->lesson,
                               studio_course_get_engine (self->course), self->workspace);
}

static void
on_removed (GObject *course, GAsyncResult *result, gpointer data)
{
  g_autoptr (StudioLessonPage) self = data;
  g_autoptr (GError) error = NULL;
  guint place;

  if (self->workspace == NULL)
    return;
  if (studio_course_change_finish (STUDIO_COURSE (course), result, &place, &error))
    g_signal_emit (self, lesson_wanted_signal, 0, place);
  else
    dialog_show_error (GTK_WIDGET (self), _ ("Could Not Remove the Lesson"), error);
}

static void
remove_lesson (GtkWidget *widget, const char *action, GVariant *unused)
{
  StudioLessonPage *self = STUDIO_LESSON_PAGE (widget);
  studio_course_remove_async (self->course, self->lesson, on_removed, g_object_ref (self));
}

static void
show_grade (StudioLessonPage *self, const Grade *grade, const GError *error)
{
  StudioDocument *answer = find_answer (self);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    show_feedback (self, "neutral", _ ("Stopped"), _ ("Your answer was not graded."));
  else if (grade == NULL)
    show_feedback (self, "neutral", _ ("Could Not Grade"), error->message);
  else if (grade->passed)
    show_feedback (self, "passed", _ ("Passed"), grade->message);
  else
    show_feedback (self, "failed", _ ("Not Yet"), grade->message);

  /* The cursor stays where the student has gone on typing, or is in that line already. */
  if (grade && grade->line > 0 && answer && answer == self->workspace->source && !self->is_edited
      && studio_document_locate_cursor (answer, NULL) != (int) grade->line)
    studio_editor_show_place (self->workspace->editor, answer, grade->line, 0);
}

static void
on_graded (GObject *submitter, GAsyncResult *result, gpointer data)
{
  g_autoptr (StudioLessonPage) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (Grade) grade = studio_submitter_submit_finish (result, &error);

  if (self->workspace == NULL)
    return;
  if (STUDIO_SUBMITTER (submitter) == self->submitter)
    {
      if (grade && grade->passed)
        studio_course_note_pass (self->course, self->lesson);
      show_grade (self, grade, error);
    }
  update (self);
  g_signal_emit (self, grading_changed_signal, 0);
}

static void
on_answer_changed (StudioLessonPage *self, StudioDocument *answer)
{
  self->is_edited = TRUE;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    studio_submitter_note_edit (self->submitter, answer);
}

gboolean
studio_lesson_page_can_submit (StudioLessonPage *self)
{
  return !studio_lesson_page_is_grading (self) && find_answer (self) != NULL;
}

void
studio_lesson_page_submit (StudioLessonPage *self)
{
  if (!studio_lesson_page_can_submit (self))
    return;

  StudioDocument *answer = find_answer (self);
  g_autoptr (GBytes) text = studio_document_get_bytes (answer);

  if (studio_document_is_modified (answer))
    saving_save_async (GTK_WIDGET (self), answer, FALSE, NULL, NULL);
  self->is_edited = FALSE;
  studio_submitter_submit_async (self->submitter, text, on_graded, g_object_ref (self));
  show_feedback (self, "neutral", _ ("Grading…"), _ ("Your kernel is checked with several sizes."));
  update (self);
  g_signal_emit (self, grading_changed_signal, 0);
}

void
studio_lesson_page_stop (StudioLessonPage *self)
{
  if (self->submitter)
    studio_submitter_stop (self->submitter);
}

void
studio_lesson_page_show (StudioLessonPage *self, Lesson *lesson)
{
  if (lesson == self->lesson)
    return;

  g_autofree char *place = g_strdup_printf (_ ("Lesson %u of %u"), studio_course_get_place (self->course, lesson) + 1,
                                            studio_course_get_lessons (self->course)->len);
  studio_lesson_page_stop (self);
  g_clear_pointer (&self->lesson, lesson_unref);
  self->lesson = lesson_ref (lesson);
  g_clear_object (&self->submitter);
  self->submitter = studio_submitter_new (studio_course_get_engine (self->course), lesson);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "lesson.remove", lesson_folders_is_added (lesson->folder));
  self->shows_solution = self->follows_help = FALSE;
  gtk_label_set_text (self->place, place);
  gtk_label_set_text (self->title, lesson->title);
  studio_markdown_set_text (self->text, lesson->text);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  gtk_widget_set_visible (self->feedback, FALSE);
  show_help (self);
  update (self);
}

void
studio_lesson_page_set_up (StudioLessonPage *self, StudioCourse *course, StudioWorkspace *workspace)
{
  self->course = g_object_ref (course);
  self->workspace = g_object_ref (workspace);
  g_signal_connect_object (workspace, "notify::project", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (workspace, "project-notify::last", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (workspace->editor, "closed", G_CALLBACK (update), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
studio_lesson_page_dispose (GObject *object)
{
  StudioLessonPage *self = STUDIO_LESSON_PAGE (object);

  studio_lesson_page_stop (self);
  g_clear_pointer (&self->lesson, lesson_unref);
  g_clear_object (&self->answer_signals);
  g_clear_object (&self->submitter);
  g_clear_object (&self->course);
  g_clear_object (&self->workspace);
  G_OBJECT_CLASS (studio_lesson_page_parent_class)->dispose (object);
}

static void
studio_lesson_page_class_init (StudioLessonPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = studio_lesson_page_dispose;
  lesson_wanted_signal = g_signal_new ("lesson-wanted", STUDIO_TYPE_LESSON_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                       G_TYPE_NONE, 1, G_TYPE_UINT);
  grading_changed_signal =
      g_signal_new ("grading-changed", STUDIO_TYPE_LESSON_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_install_action (widget_class, "lesson.hint", NULL, give_hint);
  gtk_widget_class_install_action (widget_class, "lesson.solution", NULL, give_solution);
  gtk_widget_class_install_action (widget_class, "lesson.start-over", NULL, start_over);
  gtk_widget_class_install_action (widget_class, "lesson.list", NULL, go);
  gtk_widget_class_install_action (widget_class, "lesson.reopen", NULL, go);
  gtk_widget_class_install_action (widget_class, "lesson.next", NULL, go);
  gtk_widget_class_install_action (widget_class, "lesson.teach", NULL, teach);
  gtk_widget_class_install_action (widget_class, "lesson.remove", NULL, remove_lesson);

  g_type_ensure (STUDIO_TYPE_MARKDOWN);
  g_type_ensure (STUDIO_TYPE_RANGE_PANEL);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/opcl/Studio/learn/lesson-page.ui");
  gtk_widget_class_bind_template_child (widget_class, StudioLessonPage, place);
  gtk_widget_class_bind_template_child (widget_class, StudioLessonPage, title);
  gtk_widget_class_bind_template_child (widget_class, StudioLessonPage, verdict);
  gtk_widget_class_bind_template_child (widget_class, StudioLessonPage, message);
  gtk_widget_class_bind_template_child (widget_class, StudioLessonPage, scroller);
  gtk_widget_class_bind_template_child (widget_class, StudioLessonPage, passed);
  gtk_widget_class_bind_template_child (widget_class, StudioLessonPage, text);
  gtk_widget_class_bind_template_child (widget_class, StudioLessonPage, help);
  gtk_widget_class_bind_template_child (widget_class, StudioLessonPage, feedback);
  gtk_widget_class_bind_template_child (widget_class, StudioLessonPage, next);
  gtk_widget_class_bind_template_child (widget_class, StudioLessonPage, submit);
  gtk_widget_class_bind_template_child (widget_class, StudioLessonPage, stop);
  gtk_widget_class_bind_template_child (widget_class, StudioLessonPage, reopen);
  gtk_widget_class_bind_template_child (widget_class, StudioLessonPage, range);
  gtk_widget_class_bind_template_callback (widget_class, studio_lesson_page_stop);
}

static void
studio_lesson_page_init (StudioLessonPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->answer_signals = g_signal_group_new (STUDIO_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->answer_signals, "changed", G_CALLBACK (on_answer_changed), self);
  g_signal_connect_object (gtk_scrolled_window_get_vadjustment (self->scroller), "notify::upper",
                           G_CALLBACK (on_height_changed), self, G_CONNECT_SWAPPED);
}
