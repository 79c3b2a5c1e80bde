/* Tries each driver alone and all of them together, side by side, so that a hang is waited for once. */

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/resources.h"
#include "doctor-resources.h"
#include "engine/doctor/diagnosis.h"
#include "engine/goals/goals.h"
#include "engine/run/request.h"

/* The kernel is handed over as unsaved text, so nothing is read from here. */
#define PROBE_FOLDER "/opcl-doctor"

/* A driver has this many times its usual patience for all that it is asked, as a compiler may be slow to start. */
#define PATIENCES 3

typedef struct
{
  Diagnosis *diagnosis;
  Launcher *launcher;
  Engine *engine;
  GCancellable *cancellable;
  GAsyncQueue *finished; /* of TestThread */
} Gathering;

typedef struct
{
  const Gathering *gathering;
  DriverTest *test; /* NULL for all drivers together */
  GThread *thread;
} TestThread;

/* Makes a call that takes a PathList, in a worker of its own. */
static gpointer
ask_once (const Gathering *self, const HelperCall *call, const char *const *paths, GError **error)
{
  g_autoptr (Helper) worker = launcher_start_worker (self->launcher, self->cancellable, error);
  return worker ? helper_perform (worker, call, &(PathList){ (GStrv) paths }, supervisor_get_patience (),
                                  self->cancellable, error)
                : NULL;
}

static GVariant *
try_together (const Gathering *self, const char *const *libraries, GError **error)
{
  g_autoptr (PlatformNames) reply = ask_once (self, &call_try_together, libraries, error);
  return reply ? g_steal_pointer (&reply->platforms) : NULL;
}

/* Why the dynamic linker refuses the driver in a process that has loaded @first, which may be NULL. Gives "" if it does
 * not, and NULL without an answer. */
static char *
try_library (const Gathering *self, const char *first, Driver *driver)
{
  const char *const libraries[] = { first, driver_get_library (driver), NULL };
  g_autoptr (TextReply) reply = ask_once (self, &call_try_library, first ? libraries : libraries + 1, NULL);
  return reply ? g_steal_pointer (&reply->text) : NULL;
}

/* A worker has no libstdc++, so a driver gets the one that it brings. In a C++ program it gets the program's. */
static void
try_in_cxx_program (const Gathering *self, DriverTest *test)
{
  g_autofree char *words = try_library (self, diagnosis_get_text (self->diagnosis, "cxx-library"), test->driver);
  if (words == NULL || !strstr (words, "libstdc++") || !strstr (words, "version `"))
    return;

  test->cxx_error = g_steal_pointer (&words);
  static const char *const places[] = { "..", "../..", "../../../lib" };
  for (gsize i = 0; i < G_N_ELEMENTS (places) && test->own_cxx_library == NULL; i++)
    {
      g_autofree char *relative = g_build_filename (test->library, places[i], "libstdc++.so.6", NULL);
      g_autofree char *candidate = g_canonicalize_filename (relative, "/");
      g_autofree char *refusal = try_library (self, candidate, test->driver);
      if (g_strcmp0 (refusal, "") == 0)
        test->own_cxx_library = g_steal_pointer (&candidate);
    }
}

static Result *
run_probe (const Gathering *self, const Device *device)
{
  g_autoptr (GBytes) plan = resources_read (doctor_get_resource, "/org/opcl/doctor/probe.opcl");
  g_autoptr (GBytes) kernel = resources_read (doctor_get_resource, "/org/opcl/doctor/probe.cl");
  g_autoptr (Experiment) experiment = experiment_parse (plan, PROBE_FOLDER "/probe.opcl", NULL);
  g_autoptr (GHashTable) unsaved = unsaved_new ();

  /* A text that is new every time, since the driver's cache would hide a compiler that has broken. */
  char *text = g_strdup_printf ("%s// %u\n", (const char *) g_bytes_get_data (kernel, NULL), g_random_int ());
  g_hash_table_insert (unsaved, g_strdup (PROBE_FOLDER "/probe.cl"), g_bytes_new_take (text, strlen (text)));

  Context context = { (Device *) device, .unsaved = unsaved, .timeout = supervisor_get_patience () };
  g_autoptr (Request) request = request_new (GOAL_RUN, &context, experiment);
  return request_perform (request, self->engine, self->cancellable);
}

static void
try_alone (const Gathering *self, DriverTest *test)
{
  Driver *driver = test->driver;
  if (driver_get_failure (driver))
    {
      refuse (&test->failure, "%s", driver_get_failure (driver));
      return;
    }

  g_autoptr (Helper) worker =
      supervisor_get_worker (driver_get_supervisor (driver), NULL, self->cancellable, &test->failure);
  if (g_error_matches (test->failure, FAULT, FAULT_REQUEST))
    {
      g_free (test->linker_error);
      test->linker_error = try_library (self, NULL, driver) ?: g_strdup ("");
    }
  if (worker == NULL)
    return;

  engine_start_driver (self->engine, driver);
  engine_wait_for_driver (self->engine, driver, self->cancellable, NULL);
  g_autoptr (GPtrArray) devices = driver_list_devices (driver);
  for (guint i = 0; i < devices->len; i++)
    g_ptr_array_add (test->results, run_probe (self, devices->pdata[i]));
  if (devices->len > 0 && test_is_registered (test))
    try_in_cxx_program (self, test);
}

static gpointer
run_test_thread (gpointer data)
{
  TestThread *test_thread = data;
  const Gathering *self = test_thread->gathering;
  if (test_thread->test)
    try_alone (self, test_thread->test);
  else
    self->diagnosis->together = try_together (self, (const char *const[]){ NULL }, &self->diagnosis->together_failure);
  g_async_queue_push (self->finished, test_thread);
  return NULL;
}

static char *
describe_wait (const TestThread *test_thread)
{
  return test_thread->test
             ? g_strdup_printf (_ ("Trying the driver \"%s\"…"), driver_get_name (test_thread->test->driver))
             : g_strdup (_ ("Trying all drivers together…"));
}

/* When the time is up, ends the workers, and whatever they are still at fails as cancelled. */
static TestThread *
wait_for_test_thread (const Gathering *self)
{
  double seconds = MIN (PATIENCES * supervisor_get_patience (), G_MAXINT);
  TestThread *finished = g_async_queue_timeout_pop (self->finished, seconds * G_USEC_PER_SEC);
  for (guint i = 0; finished == NULL && i < self->diagnosis->tests->len; i++)
    supervisor_dismiss (driver_get_supervisor (((DriverTest *) self->diagnosis->tests->pdata[i])->driver));
  return finished ? finished : g_async_queue_pop (self->finished);
}

static void
run_test_threads (const Gathering *self, DoctorProgress progress, gpointer data)
{
  GPtrArray *tests = self->diagnosis->tests;
  guint count = tests->len + 1;
  g_autofree TestThread *test_threads = g_new0 (TestThread, count);
  for (guint i = 0; i < count; i++)
    {
      test_threads[i] = (TestThread){ self, i < tests->len ? tests->pdata[i] : NULL };
      test_threads[i].thread = g_thread_new ("doctor", run_test_thread, &test_threads[i]);
    }

  const TestThread *awaited = test_threads;
  for (guint done = 0; done < count; done++)
    {
      while (awaited->thread == NULL)
        awaited++;
      g_autofree char *activity = describe_wait (awaited);
      if (progress)
        progress (activity, (done + 1.0) / (count + 1), data);

      TestThread *finished = wait_for_test_thread (self);
      g_thread_join (g_steal_pointer (&finished->thread));
    }
}

/* Narrows a crash of all drivers, none of which crashes alone, down to two. */
static void
find_rivals (const Gathering *self)
{
  GPtrArray *tests = self->diagnosis->tests;
  for (guint i = 0; i < tests->len; i++)
    if (g_error_matches (((DriverTest *) tests->pdata[i])->failure, FAULT, FAULT_CRASH))
      return;

  for (guint i = 0; i < tests->len; i++)
    for (guint j = i + 1; j < tests->len; j++)
      {
        DriverTest *a = tests->pdata[i], *b = tests->pdata[j];
        if (a->failure || b->failure || !test_is_registered (a) || !test_is_registered (b))
          continue;

        const char *const pair[] = { driver_get_library (a->driver), driver_get_library (b->driver), NULL };
        g_autoptr (GError) error = NULL;
        g_autoptr (GVariant) platforms = try_together (self, pair, &error);
        if (g_error_matches (error, FAULT, FAULT_CRASH))
          {
            self->diagnosis->clashing[0] = a;
            self->diagnosis->clashing[1] = b;
          }
        if (error)
          return;
      }
}

static gboolean
survey (const Gathering *self, GError **error)
{
  if (!engine_discover (self->engine, self->cancellable, error))
    return FALSE;

  g_autoptr (GPtrArray) drivers = engine_list_drivers (self->engine);
  g_autofree const char **origins = g_new0 (const char *, drivers->len + 1);
  for (guint i = 0; i < drivers->len; i++)
    {
      diagnosis_add_test (self->diagnosis, drivers->pdata[i]);
      origins[i] = supervisor_get_facts (driver_get_supervisor (drivers->pdata[i]))->origin;
    }
  g_autoptr (SurveyReply) reply = ask_once (self, &call_survey, origins, error);
  self->diagnosis->facts = reply ? g_steal_pointer (&reply->facts) : NULL;
  return self->diagnosis->facts != NULL;
}

void
diagnosis_gather (Diagnosis *self, Launcher *launcher, DoctorProgress progress, gpointer data,
                  GCancellable *cancellable)
{
  /* Nobody listens to this engine, so its signal must not be emitted in a context that another thread runs. */
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_main_context_push_thread_default (context);
  g_autoptr (Engine) engine = engine_new_with_launcher (launcher);
  g_main_context_pop_thread_default (context);

  g_autoptr (GAsyncQueue) finished = g_async_queue_new ();
  Gathering gathering = { self, launcher, engine, cancellable, finished };
  if (progress)
    progress (_ ("Looking at the loader and the environment…"), 0, data);

  g_autoptr (GError) error = NULL;
  if (survey (&gathering, &error))
    run_test_threads (&gathering, progress, data);
  else
    self->failure = g_strdup (error->message);

  if (g_error_matches (self->together_failure, FAULT, FAULT_CRASH))
    find_rivals (&gathering);
  engine_shut_down (engine);
}
