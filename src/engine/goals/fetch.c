/* The goals that build a program, and fetch what the driver made of it. */

#include "engine/run/job.h"

static GBytes *
fetch (Job *job, char **language)
{
  if (!job_build (job))
    return NULL;
  Builder builder = job_get_builder (job);
  return builder_fetch (&builder, job->result->build, language, &job->result->error);
}

gboolean
goal_binary (Job *job)
{
  job->result->binary = fetch (job, NULL);
  return job->result->binary != NULL;
}

gboolean
goal_code (Job *job)
{
  g_autofree char *language = NULL;
  g_autoptr (GBytes) text = fetch (job, &language);
  job->result->code = text ? compiled_code_new (language, text) : NULL;
  return text != NULL;
}
