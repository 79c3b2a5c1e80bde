/* An experiment as a stand-alone host program. Immutable and shared. */

#pragma once

#include "engine/run/request.h"

typedef struct
{
  const char *id;      /* for --to, and the template's name */
  const char *syntax;  /* GtkSourceView's id */
  const char *file;    /* the program's */
  const char *command; /* builds and runs it */
} HostLanguage;

#define N_HOST_LANGUAGES 4
extern const HostLanguage host_languages[N_HOST_LANGUAGES];

typedef struct
{
  char *name;                   /* that of the main source, reduced to plain characters */
  char *code[N_HOST_LANGUAGES]; /* in the order of host_languages */
  GHashTable *files;            /* the sources and inputs: relative path → GBytes */
  GPtrArray *originals;         /* of the paths that those were read from */
  char *note;                   /* a sentence on what the folder may lack, or NULL */
} Export;

/* Plans @request, whose goal it sets. Only a loop that ends by itself and needs a table of passes is run, to see how
 * long that must be. @result gets the request's result, with its diagnostics, also on failure. Blocks. */
Export *export_new (Request *request, Engine *engine, Result **result, GCancellable *cancellable, GError **error);
Export *export_ref (Export *self);
void export_unref (Export *self);

/* "blur-python": what to call the folder where the user does not say. */
char *export_suggest_folder (const Export *self, guint language);

/* Writes the program with its sources and inputs. It never replaces a file of the user's. */
gboolean export_write (const Export *self, guint language, const char *folder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Export, export_unref)
