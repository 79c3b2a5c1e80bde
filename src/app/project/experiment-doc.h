/* An experiment as the user edits it, and the .opcl file that it is saved in. (StudioDocument is the kernel's source.)
 *
 * Read the fields directly, and change them only through the functions.
 *
 * Properties: "experiment" is notified after any change of the experiment. "modified" and "file-name" have getters.
 * Signal: "edited" follows a change by the user, which makes the last result out of date. */

#pragma once

#include "app/files/disk-file.h"
#include "app/project/typed-values.h"

#define STUDIO_TYPE_EXPERIMENT_DOC (studio_experiment_doc_get_type ())
G_DECLARE_FINAL_TYPE (StudioExperimentDoc, studio_experiment_doc, STUDIO, EXPERIMENT_DOC, GObject)

struct _StudioExperimentDoc
{
  GObject parent_instance;

  Experiment *experiment;
  StudioDiskFile *file;
  GBytes *saved_text; /* the experiment as it was last read or written */
  gboolean has_edits; /* a field has changed since then */
  gboolean is_copy;   /* it belongs to no file yet, and is written at the first save */
  TypedValues *typed;
};

/* Takes @saved and, unless it is NULL, @edited: the same experiment with unsaved changes from an earlier session. */
StudioExperimentDoc *studio_experiment_doc_new (Experiment *saved, Experiment *edited, gboolean is_copy);

/* The experiment as it would be saved now. The caller owns it. */
GBytes *studio_experiment_doc_dup_text (StudioExperimentDoc *self);

/* The base name of the experiment's file, or NULL where it has none. The caller owns it. */
char *studio_experiment_doc_dup_file_name (StudioExperimentDoc *self);

/* Whether closing would lose anything: a field has changed, or the file has been deleted. */
gboolean studio_experiment_doc_is_modified (StudioExperimentDoc *self);

/* Whether a key is set, or was set and then cleared by the user. */
gboolean studio_experiment_doc_has_field (StudioExperimentDoc *self, Field field);

/* Like experiment_set() and experiment_set_sources(). */
gboolean studio_experiment_doc_set (StudioExperimentDoc *self, Field field, const char *value, GError **error);
gboolean studio_experiment_doc_set_sources (StudioExperimentDoc *self, const char *const *paths, GError **error);

/* Takes @edited in place of the experiment. If the edit renamed a @group, give its @new_name; if it removed one, give
 * NULL for that. */
void studio_experiment_doc_replace (StudioExperimentDoc *self, Experiment *edited, const Field *group,
                                    const char *new_name);

/* Applies typed_values_fit(), which does not count as an edit. Returns whether the experiment changed. */
gboolean studio_experiment_doc_fit (StudioExperimentDoc *self, const Build *build);

/* Watches the experiment's file or, where it has none, the place for one beside @source_path. */
void studio_experiment_doc_watch (StudioExperimentDoc *self, const char *source_path);

/* The experiment for @source_path that another program has written to the file. NULL without an error if none has. */
Experiment *studio_experiment_doc_read_external (StudioExperimentDoc *self, const char *source_path, GError **error);

/* Call it once the source has been saved as @source_path. It writes the experiment beside that, if there is anything to
 * keep. An unknown file in that place is kept as a backup. */
void studio_experiment_doc_save_async (StudioExperimentDoc *self, const char *source_path, GAsyncReadyCallback callback,
                                       gpointer data);
gboolean studio_experiment_doc_save_finish (GAsyncResult *result, GError **error);
