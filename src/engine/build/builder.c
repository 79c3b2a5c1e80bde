#include "engine/build/builder.h"

#include <CL/cl.h>
#include <glib/gi18n.h>

#include "base/fault.h"
#include "engine/build/resolution.h"

#define WARM_PROGRAMS 16
#define MAX_FETCHED (512UL << 20)

/* A short timeout is meant for the kernel, not for the compiler. */
#define MIN_BUILD_TIMEOUT 120.0

/* A Build's paths belong to one copy of the sources, so the reply is kept too. */
typedef struct
{
  char *key;
  BuildReply *reply;
  Build *build; /* the last one made from it, if that is good and complete */
} CachedBuild;

static void
cached_build_free (gpointer data)
{
  CachedBuild *self = data;
  g_free (self->key);
  message_unref (self->reply);
  g_clear_pointer (&self->build, build_unref);
  g_free (self);
}

/* The latest first. */
GPtrArray *
builder_new_cache (void)
{
  return g_ptr_array_new_with_free_func (cached_build_free);
}

char *
builder_get_key (const Device *device, const Sources *sources, gboolean as_library)
{
  return g_strdup_printf ("%u-%s%s", device->number, sources->hash, as_library ? "-library" : "");
}

typedef struct
{
  const Builder *builder;
  Sources *sources;
  gboolean as_library;
} Job;

static GBytes *
dup_unit_with (const Sources *sources, guint place, const char *addition)
{
  GBytes *contents = sources_dup_unit (sources, place);
  if (addition == NULL)
    return contents;

  /* The text may end in a comment, or in a backslash. */
  GByteArray *text = g_bytes_unref_to_array (contents);
  g_byte_array_append (text, (const guint8 *) "\n\n", 2);
  return g_byte_array_free_to_bytes (g_byte_array_append (text, (const guint8 *) addition, strlen (addition)));
}

/* @additions is NULL but for a probe, whose warnings must not become errors. */
static BuildRequest *
describe_job (const Job *job, const char *key, const char *const *additions)
{
  const Device *device = job->builder->device;
  const Sources *sources = job->sources;
  const GPtrArray *cache = job->builder->cache;
  BuildRequest *request = message_new (BuildRequest);
  *request = (BuildRequest){
    .device = device->number,
    .key = g_strdup (key),
    .keep = g_new0 (char *, cache->len + 1),
    .folders = g_strdupv (sources->folders),
    .link_real_folders = sources->incomplete && device->machine == NULL,
    .as_library = job->as_library,
    .checks_bounds = job->builder->checks_bounds,
    .options = g_strconcat (sources->driver_options, additions ? " -w" : "", NULL),
  };
  for (guint i = 0; i < cache->len; i++)
    request->keep[i] = g_strdup (((CachedBuild *) cache->pdata[i])->key);
  for (guint i = 0; i < sources->files->len; i++)
    {
      const SourceFile *file = sources->files->pdata[i];
      *LIST_ADD (request->files) = (FileContents){ g_strdup (file->path), source_file_dup_copy (file) };
      if (i < sources->n_units)
        *LIST_ADD (request->units) = (BuildUnit){ file->form, g_strdup (file->name),
                                                  dup_unit_with (sources, i, additions ? additions[i] : NULL) };
    }
  for (guint i = 0; i < sources->traversed_folders->len; i++)
    LIST_ADD (request->files)->path = g_strconcat (sources->traversed_folders->pdata[i], "/", NULL);
  return request;
}

static void
explain_failure (Helper *worker, const Device *device, GError *failure, GError **error)
{
  if (g_error_matches (failure, FAULT, FAULT_CRASH))
    {
      g_set_error (error, FAULT, FAULT_CRASH,
                   _ ("The compiler of %s crashed on this source (%s). That is a fault in the driver: try another "
                      "device, or write the part that you last changed another way."),
                   device->title, failure->message);
      worker_add_last_words (worker, error);
    }
  else if (g_error_matches (failure, FAULT, FAULT_TIMEOUT))
    g_set_error (error, FAULT, FAULT_TIMEOUT,
                 _ ("The compiler of %s was stopped (%s). Unroll less, or raise the time limit (--timeout, or in "
                    "the app's main menu)."),
                 device->title, failure->message);
  else
    g_propagate_error (error, g_error_copy (failure));
}

/* Oclgrind ends the process when a function is defined twice, or not at all. That is a verdict on the sources. */
static Build *
explain_exit_in_link (const Job *job, const GError *failure)
{
  g_autofree char *words = helper_get_last_words (job->builder->worker);
  gboolean names_symbol = strstr (words, "multiply defined") || strstr (words, "Undefined external function");
  if (!g_error_matches (failure, FAULT, FAULT_CRASH) || !names_symbol)
    return NULL;

  return build_new (job->sources, job->builder->device, job->as_library,
                    &(BuildReply){ CL_LINK_PROGRAM_FAILURE, words });
}

static double
get_patience (double timeout)
{
  return timeout > 0 ? MAX (timeout, MIN_BUILD_TIMEOUT) : 0;
}

/* For sources of one hash. */
static gboolean
is_same_copy (const Sources *a, const Sources *b)
{
  gboolean same = a->files->len == b->files->len
                  && g_strv_equal ((const char *const *) a->watched, (const char *const *) b->watched);
  for (guint i = 0; same && i < a->files->len; i++)
    same = g_str_equal (((SourceFile *) a->files->pdata[i])->name, ((SourceFile *) b->files->pdata[i])->name);
  return same;
}

static BuildReply *
send_job (const Job *job, const char *key, const char *const *additions, GError **error)
{
  g_autoptr (BuildRequest) request = describe_job (job, key, additions);
  return helper_perform (job->builder->worker, &call_build, request, get_patience (job->builder->timeout),
                         job->builder->cancellable, error);
}

static BuildReply *
build_probe (gpointer data, const char *key, const char *const *additions, GError **error)
{
  const Job *job = data;
  g_autoptr (GError) failure = NULL;
  BuildReply *reply = send_job (job, key, additions, &failure);
  if (reply == NULL)
    explain_failure (job->builder->worker, job->builder->device, failure, error);
  return reply;
}

/* A failure with no place in the source, or about a file, may have a cause that passes, such as a full disk. */
static gboolean
blames_source (const Build *build)
{
  for (guint i = 0; i < build->diagnostics->len; i++)
    {
      const Diagnostic *diagnostic = build->diagnostics->pdata[i];
      if (diagnostic->severity == SEVERITY_ERROR && diagnostic->path && !strstr (diagnostic->message, "file"))
        return TRUE;
    }
  return FALSE;
}

/* Gives the Build of the cache's latest entry. The same Build again also tells the window that it has nothing new to
 * show. */
static Build *
recall (Job *job, GError **error)
{
  GPtrArray *cache = job->builder->cache;
  CachedBuild *known = cache->pdata[0];
  if (known->build && is_same_copy (known->build->sources, job->sources))
    return build_ref (known->build);

  gboolean lasts = TRUE;
  TypeProbe probe = { job->builder->device, job->sources, job->builder->ask_macros, build_probe, job };
  Build *build =
      job->builder->skips_types
          ? build_new (job->sources, job->builder->device, job->as_library, known->reply)
          : resolution_make_build (&probe, job->as_library, known->reply, &lasts, job->builder->cancellable, error);
  g_clear_pointer (&known->build, build_unref);
  if (build && build->ok && lasts)
    known->build = build_ref (build);
  else if (build && !build->ok && !blames_source (build))
    g_ptr_array_remove_index (cache, 0);
  return build;
}

Build *
builder_build (const Builder *self, Sources *sources, gboolean as_library, gboolean *built, GError **error)
{
  Job job = { self, sources, as_library };
  GPtrArray *cache = self->cache;
  g_autofree char *key = builder_get_key (self->device, sources, as_library);
  *built = FALSE;

  for (guint i = 0; i < cache->len; i++)
    if (g_str_equal (((CachedBuild *) cache->pdata[i])->key, key))
      {
        g_ptr_array_insert (cache, 0, g_ptr_array_steal_index (cache, i));
        return recall (&job, error);
      }

  if (cache->len == WARM_PROGRAMS)
    g_ptr_array_remove_index (cache, WARM_PROGRAMS - 1);

  g_autoptr (GError) failure = NULL;
  BuildReply *reply = send_job (&job, key, NULL, &failure);
  if (reply == NULL)
    {
      Build *refused = explain_exit_in_link (&job, failure);
      *built = refused != NULL;
      if (refused == NULL)
        explain_failure (self->worker, self->device, failure, error);
      return refused;
    }

  CachedBuild *made = g_new (CachedBuild, 1);
  *made = (CachedBuild){ g_steal_pointer (&key), reply };
  g_ptr_array_insert (cache, 0, made);
  *built = TRUE;
  return recall (&job, error);
}

GBytes *
builder_fetch (const Builder *self, const Build *build, char **language, GError **error)
{
  g_autofree char *key = builder_get_key (self->device, build->sources, build->is_library);
  g_autoptr (GError) failure = NULL;
  helper_expect_bytes (self->worker, key, MAX_FETCHED);
  g_autoptr (TextReply) reply = helper_perform (self->worker, &call_fetch, &(FetchRequest){ key, language != NULL },
                                                get_patience (self->timeout), self->cancellable, &failure);
  if (reply == NULL)
    {
      explain_failure (self->worker, self->device, failure, error);
      return NULL;
    }

  if (language)
    *language = g_steal_pointer (&reply->text);
  return helper_take_bytes (self->worker, key, error);
}
