#include "app/check/checking.h"

#include <glib/gi18n.h>

#define KEY "checking"

typedef struct
{
  guint id;
  gboolean full;
  char *progress;
} Checking;

typedef struct
{
  gpointer id;
  char *sentence;
} News;

/* A request can outlive its project, so its progress finds the way back by an id. For the main thread only. */
static GHashTable *projects_by_id;

static Checking *
find (StudioProject *project)
{
  return g_object_get_data (G_OBJECT (project), KEY);
}

static void
checking_free (gpointer data)
{
  Checking *self = data;

  g_hash_table_remove (projects_by_id, GUINT_TO_POINTER (self->id));
  g_free (self->progress);
  g_free (self);
}

static void
news_free (gpointer data)
{
  g_free (((News *) data)->sentence);
  g_free (data);
}

static gboolean
deliver (gpointer data)
{
  News *news = data;
  StudioProject *project = g_hash_table_lookup (projects_by_id, news->id);

  if (project)
    {
      g_free (find (project)->progress);
      find (project)->progress = g_steal_pointer (&news->sentence);
      g_object_notify (G_OBJECT (project), "busy");
    }
  return G_SOURCE_REMOVE;
}

static void
on_progress (const char *sentence, gpointer id)
{
  News news = { id, g_strdup (sentence) };
  g_idle_add_full (G_PRIORITY_DEFAULT, deliver, g_memdup2 (&news, sizeof news), news_free);
}

static void
on_prepare (Checking *self, Request *request)
{
  if (request->goal != GOAL_CHECK)
    return;

  request->run.may_skip_groups = !self->full;
  request->progress = (RequestProgress){ on_progress, GUINT_TO_POINTER (self->id) };
  g_clear_pointer (&self->progress, g_free);
}

static Checking *
attach (StudioProject *project)
{
  static guint last_id;
  Checking *self = g_new0 (Checking, 1);

  if (projects_by_id == NULL)
    projects_by_id = g_hash_table_new (NULL, NULL);
  self->id = ++last_id;
  g_hash_table_insert (projects_by_id, GUINT_TO_POINTER (self->id), project);
  g_object_set_data_full (G_OBJECT (project), KEY, self, checking_free);
  g_signal_connect_swapped (project, "prepare", G_CALLBACK (on_prepare), self);
  return self;
}

void
checking_start (StudioProject *project, gboolean full)
{
  Checking *self = find (project) ? find (project) : attach (project);

  self->full = full;
  studio_project_submit (project, GOAL_CHECK);
}

const char *
checking_get_progress (StudioProject *project)
{
  const Checking *self = find (project);
  return self && self->progress ? self->progress : _ ("Checking on the simulator…");
}

const char *
checking_describe_clean (const Result *result)
{
  if (result->partial)
    return _ ("The check found nothing in the work-groups that it ran.");
  if (result->plan->ends_early)
    return _ ("The check found nothing up to the end of this step. Later steps were not run.");
  return _ ("The check found nothing wrong.");
}
