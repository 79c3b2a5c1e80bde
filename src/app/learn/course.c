#include "app/learn/course.h"

#include "base/tasks.h"
#include "engine/experiment/lesson-folders.h"
#include "engine/lesson/starter.h"

struct _StudioCourse
{
  GObject parent_instance;

  GSettings *settings;
  Engine *engine;
  GPtrArray *lessons, *problems;
  gboolean is_asked_for;
};

G_DEFINE_FINAL_TYPE (StudioCourse, studio_course, G_TYPE_OBJECT)

static guint changed_signal;

static void
studio_course_finalize (GObject *object)
{
  StudioCourse *self = STUDIO_COURSE (object);

  g_object_unref (self->settings);
  g_object_unref (self->engine);
  g_clear_pointer (&self->lessons, g_ptr_array_unref);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  G_OBJECT_CLASS (studio_course_parent_class)->finalize (object);
}

static void
studio_course_class_init (StudioCourseClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = studio_course_finalize;
  changed_signal = g_signal_new ("changed", STUDIO_TYPE_COURSE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
studio_course_init (StudioCourse *self)
{
}

StudioCourse *
studio_course_new (Engine *engine, GSettings *settings)
{
  StudioCourse *self = g_object_new (STUDIO_TYPE_COURSE, NULL);

  self->settings = g_object_ref (settings);
  self->engine = g_object_ref (engine);
  return self;
}

Engine *
studio_course_get_engine (StudioCourse *self)
{
  return self->engine;
}

static void
load_in_thread (GTask *task, gpointer self, gpointer problems, GCancellable *cancellable)
{
  g_task_return_pointer (task, lesson_list (problems), (GDestroyNotify) g_ptr_array_unref);
}

static void
on_loaded (GObject *object, GAsyncResult *result, gpointer data)
{
  StudioCourse *self = STUDIO_COURSE (object);
  g_autoptr (GTask) change = data;

  g_clear_pointer (&self->lessons, g_ptr_array_unref);
  g_clear_pointer (&self->problems, g_ptr_array_unref);
  self->lessons = g_task_propagate_pointer (G_TASK (result), NULL);
  self->problems = g_ptr_array_ref (g_task_get_task_data (G_TASK (result)));
  g_signal_emit (self, changed_signal, 0);
  if (change)
    g_task_return_boolean (change, TRUE);
}

/* Takes @change, which may be NULL, and ends it once the lessons have been read. */
static void
load (StudioCourse *self, GTask *change)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_loaded, change);
  self->is_asked_for = TRUE;
  g_task_set_task_data (task, g_ptr_array_new_with_free_func (g_free), (GDestroyNotify) g_ptr_array_unref);
  task_run_in_thread (task, load_in_thread);
}

void
studio_course_load (StudioCourse *self)
{
  if (!self->is_asked_for)
    load (self, NULL);
}

static void
add_in_thread (GTask *task, gpointer self, gpointer folder, GCancellable *cancellable)
{
  GError *error = NULL;
  GStrv ids = lesson_folders_add (folder, &error);

  task_return_or_fail (task, ids, (GDestroyNotify) g_strfreev, error);
}

static void
remove_in_thread (GTask *task, gpointer self, gpointer id, GCancellable *cancellable)
{
  GError *error = NULL;

  if (lesson_folders_remove (id, &error))
    g_task_return_pointer (task, NULL, NULL);
  else
    g_task_return_error (task, error);
}

static void
on_changed_on_disk (GObject *self, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) change = data;
  GError *error = NULL;

  g_task_set_task_data (change, g_task_propagate_pointer (G_TASK (result), &error), (GDestroyNotify) g_strfreev);
  if (error)
    g_task_return_error (change, error);
  else
    load (STUDIO_COURSE (self), g_steal_pointer (&change));
}

static void
start_change (StudioCourse *self, GTaskThreadFunc work, const char *subject, GAsyncReadyCallback callback,
              gpointer data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, on_changed_on_disk, g_task_new (self, NULL, callback, data));
  g_task_set_task_data (task, g_strdup (subject), g_free);
  task_run_in_thread (task, work);
}

void
studio_course_add_async (StudioCourse *self, const char *folder, GAsyncReadyCallback callback, gpointer data)
{
  start_change (self, add_in_thread, folder, callback, data);
}

void
studio_course_remove_async (StudioCourse *self, const Lesson *lesson, GAsyncReadyCallback callback, gpointer data)
{
  start_change (self, remove_in_thread, lesson->id, callback, data);
}

gboolean
studio_course_change_finish (StudioCourse *self, GAsyncResult *result, guint *place, GError **error)
{
  const char *const *added = g_task_get_task_data (G_TASK (result));
  const Lesson *lesson;

  for (*place = 0; (lesson = studio_course_get_lesson (self, *place)); ++*place)
    if (added && g_strv_contains (added, lesson->id))
      break;
  return g_task_propagate_boolean (G_TASK (result), error);
}

GPtrArray *
studio_course_get_lessons (StudioCourse *self)
{
  return self->lessons;
}

GPtrArray *
studio_course_get_problems (StudioCourse *self)
{
  return self->problems;
}

Lesson *
studio_course_get_lesson (StudioCourse *self, guint place)
{
  return self->lessons && place < self->lessons->len ? self->lessons->pdata[place] : NULL;
}

guint
studio_course_get_place (StudioCourse *self, const Lesson *lesson)
{
  guint place = 0;

  g_ptr_array_find (self->lessons, lesson, &place);
  return place;
}

gboolean
studio_course_is_passed (StudioCourse *self, const Lesson *lesson)
{
  g_auto (GStrv) passed = g_settings_get_strv (self->settings, "lessons-passed");
  return g_strv_contains ((const char *const *) passed, lesson->id);
}

void
studio_course_note_pass (StudioCourse *self, const Lesson *lesson)
{
  if (studio_course_is_passed (self, lesson))
    return;

  g_auto (GStrv) before = g_settings_get_strv (self->settings, "lessons-passed");
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_addv (builder, (const char **) before);
  g_strv_builder_add (builder, lesson->id);
  g_auto (GStrv) after = g_strv_builder_end (builder);
  g_settings_set_strv (self->settings, "lessons-passed", (const char *const *) after);
  g_signal_emit (self, changed_signal, 0);
}

guint
studio_course_count_hints (StudioCourse *self, const Lesson *lesson)
{
  g_autoptr (GVariant) counts = g_settings_get_value (self->settings, "lesson-hints");
  guint32 count = 0;

  g_variant_lookup (counts, lesson->id, "u", &count);
  return MIN (count, g_strv_length (lesson->hints));
}

void
studio_course_set_hints (StudioCourse *self, const Lesson *lesson, guint count)
{
  g_autoptr (GVariant) before = g_settings_get_value (self->settings, "lesson-hints");
  g_autoptr (GVariantDict) counts = g_variant_dict_new (before);

  g_variant_dict_insert (counts, lesson->id, "u", count);
  g_settings_set_value (self->settings, "lesson-hints", g_variant_dict_end (counts));
}

static char *
get_folder (const Lesson *lesson)
{
  g_autofree char *folder = g_build_filename (g_get_user_data_dir (), "opcl-studio", "lessons", lesson->id, NULL);
  return g_canonicalize_filename (folder, NULL);
}

char *
course_get_answer_path (const Lesson *lesson)
{
  g_autofree char *folder = get_folder (lesson);
  return g_strconcat (folder, G_DIR_SEPARATOR_S, lesson->id, ".cl", NULL);
}

static void
start_in_thread (GTask *task, gpointer self, gpointer lesson, GCancellable *cancellable)
{
  g_autofree char *folder = get_folder (lesson);
  GError *error = NULL;
  char *path = lesson_start (lesson, folder, NULL, &error);

  task_return_or_fail (task, path, g_free, error);
}

void
studio_course_start_async (StudioCourse *self, Lesson *lesson, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (self, NULL, callback, data);

  g_task_set_task_data (task, lesson_ref (lesson), (GDestroyNotify) lesson_unref);
  task_run_in_thread (task, start_in_thread);
}

char *
studio_course_start_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
