/* Holds together everything that belongs to one source file's experiment. Views are given a project, and connect to the
 * properties of its parts.
 *
 * Signals: "closed" is emitted by the project's owner once no tab shows it, so that further edits would be lost.
 * "mismatch-wanted" (const Mismatch *) asks the Results page to show one. */

#pragma once

#include "app/project/auto-run.h"

#define STUDIO_TYPE_PROJECT (studio_project_get_type ())
G_DECLARE_FINAL_TYPE (StudioProject, studio_project, STUDIO, PROJECT, GObject)

/* An element in which two results differ. All of it is borrowed. */
typedef struct
{
  Result *result;
  const Result *other;
  const char *other_name;  /* for the middle of a sentence */
  const char *captions[2]; /* of the two */
  const char *buffer;
  gsize index;
} Mismatch;

/* The project owns its parts, and never replaces them. */
struct _StudioProject
{
  GObject parent_instance;

  Engine *engine;
  StudioExperimentDoc *doc;
  StudioResults *results;
  StudioJob *job;
  StudioAutoRun *auto_run;
  GArray *history;       /* the records of measure/history.c, which makes it at the first need */
  gboolean hides_fields; /* a property: the run panel shows only its steps */
};

/* Takes @doc. */
StudioProject *studio_project_new (Engine *engine, StudioExperimentDoc *doc);

/* Disconnects the handlers that have @data from the project and from all its parts. */
void studio_project_disconnect (StudioProject *self, gpointer data);

/* For a @view that keeps a reference to its project in @field: disconnects the view from the old project, and stores
 * @project, which may be NULL. Returns FALSE if that was there already. */
gboolean studio_project_switch (StudioProject **field, StudioProject *project, gpointer view);
