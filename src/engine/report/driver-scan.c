#include "engine/report/driver-scan.h"

#include "base/fault.h"

typedef struct
{
  DriverScanAnswer answer;
  DriverScan *scan;
  GThread *thread;
  gboolean answered, taken;
} Question;

struct DriverScan
{
  Engine *engine;
  DriverScanDepth depth;
  GCancellable *cancellable;
  GPtrArray *drivers;
  Question *questions; /* one for each driver */

  GMutex lock;
  GCond changed;
  guint n_answered, n_taken;
};

static gpointer
ask (gpointer data)
{
  Question *question = data;
  DriverScan *self = question->scan;
  DriverScanAnswer *answer = &question->answer;

  if (engine_wait_for_driver (self->engine, answer->driver, self->cancellable, &answer->error))
    {
      if (driver_get_failure (answer->driver))
        refuse (&answer->error, "%s", driver_get_failure (answer->driver));
      else if (self->depth == DRIVER_SCAN_ATTRIBUTES)
        answer->platforms = driver_describe (answer->driver, self->cancellable, &answer->error);
    }

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  question->answered = TRUE;
  self->n_answered++;
  g_cond_signal (&self->changed);
  return NULL;
}

DriverScan *
driver_scan_start (Engine *engine, DriverScanDepth depth, GCancellable *cancellable, GError **error)
{
  engine_start (engine);
  if (!engine_discover (engine, cancellable, error))
    return NULL;

  DriverScan *self = g_new0 (DriverScan, 1);
  *self = (DriverScan){ engine, depth, cancellable, engine_list_drivers (engine) };
  self->questions = g_new0 (Question, self->drivers->len);
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);

  for (guint i = 0; i < self->drivers->len; i++)
    {
      self->questions[i] = (Question){ { self->drivers->pdata[i], i }, self };
      self->questions[i].thread = g_thread_new ("scan", ask, &self->questions[i]);
    }
  return self;
}

void
driver_scan_free (DriverScan *self)
{
  for (Question *question = self->questions; question < self->questions + self->drivers->len; question++)
    {
      g_thread_join (question->thread);
      g_clear_pointer (&question->answer.platforms, g_ptr_array_unref);
      g_clear_error (&question->answer.error);
    }
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->changed);
  g_ptr_array_unref (self->drivers);
  g_free (self->questions);
  g_free (self);
}

/* Returns FALSE once @deadline has passed. */
static gboolean
wait_for_answer (DriverScan *self, gint64 deadline)
{
  if (deadline != DRIVER_SCAN_IN_ORDER)
    return g_cond_wait_until (&self->changed, &self->lock, deadline);
  g_cond_wait (&self->changed, &self->lock);
  return TRUE;
}

gboolean
driver_scan_wait (DriverScan *self, gint64 deadline)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  while (self->n_answered < self->drivers->len)
    if (!wait_for_answer (self, deadline))
      return FALSE;
  return TRUE;
}

const DriverScanAnswer *
driver_scan_next (DriverScan *self, gint64 deadline)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  while (self->n_taken < self->drivers->len)
    {
      gboolean in_order = g_get_monotonic_time () < deadline;
      for (Question *question = self->questions; question < self->questions + self->drivers->len; question++)
        if (question->answered && !question->taken)
          {
            question->taken = TRUE;
            self->n_taken++;
            return &question->answer;
          }
        else if (!question->answered && in_order)
          break;
      wait_for_answer (self, in_order ? deadline : DRIVER_SCAN_IN_ORDER);
    }
  return NULL;
}

GPtrArray *
driver_scan_list_answers (DriverScan *self)
{
  driver_scan_wait (self, DRIVER_SCAN_IN_ORDER);

  GPtrArray *answers = g_ptr_array_new ();
  for (guint i = 0; i < self->drivers->len; i++)
    g_ptr_array_add (answers, &self->questions[i].answer);
  return answers;
}
