/* All the text that a build sees: a file, the headers that it includes, and the options. Immutable and shared.
 *
 * The worker copies each file to its absolute path under a private root, and makes a link in its working folder for
 * each include folder: see SOURCES_FOLDER_LINK. So the driver sees no real path, and no path with a space. */

#pragma once

#include "engine/experiment/experiment.h"
#include "protocol/layout.h"
#include "protocol/source-form.h"

typedef struct
{
  char *path;   /* absolute and canonical in form, with links left as they are */
  char *name;   /* for messages: short, and relative where the user's paths were */
  GBytes *text; /* without a byte order mark; not always UTF-8 */
  SourceForm form;
  GBytes *data; /* for the forms other than text, whose @text is empty: the file's bytes, or the built-in's name */
  GPtrArray *includes; /* of the paths of the files that it includes */
  char *marked;        /* NULL, or @text with SOURCES_ROOT_MARK in its absolute includes */
} SourceFile;

typedef struct
{
  GPtrArray *files; /* of SourceFile; the main one first */
  guint n_units;    /* how many of the first files are sources, which are linked; the others are headers */
  GStrv folders;    /* absolute, in the order of search; the main file's first, and the other sources' last */
  GPtrArray *traversed_folders; /* absolute; the "a" of #include "a/../b.h", which the worker's copy needs too */

  /* An #include names a macro or leaves a link by "..", so a header may have been missed. A worker on this machine then
   * also links the real folders, and nothing is cached. */
  gboolean incomplete;

  gboolean lacks_options; /* some were left out, since the user did not ask for this build */

  GStrv options; /* the user's, one word each, with "-D X" joined into "-DX" and without the -I ones; and -cl-std for a
                    .clcpp */
  char *driver_options; /* the whole string for the driver: those, the -I of each link, and the hash as a -D */
  char *hash;           /* of all that affects the build; new every time where that is not known */
  GStrv watched;        /* absolute paths that were read, or looked for in vain */
} Sources;

/* @unsaved, which may be NULL, maps absolute paths to GBytes that stand in for the files, which need not exist.
 * For a build that is @unasked, only harmless options are kept. */
Sources *sources_collect (const Experiment *experiment, GHashTable *unsaved, gboolean unasked, GError **error);

/* Texts that we have made, as GBytes, and that include nothing. @options are words as a Sources has them. */
Sources *sources_new_generated (const GPtrArray *texts, const char *const *options);

Sources *sources_ref (Sources *self);
void sources_unref (Sources *self);

/* Reads a file to tell what kind of source it is. One that cannot be read counts as text. */
SourceForm sources_read_form (const char *path);

/* The text of the worker's copy. */
GBytes *source_file_dup_copy (const SourceFile *self);

/* What the driver is given for one of the sources. */
GBytes *sources_dup_unit (const Sources *self, guint place);

/* The first of the sources that has this form, or NULL. */
const SourceFile *sources_find_form (const Sources *self, SourceForm form);

/* The file that a driver means by @driver_path, such as "./opcl-include-0/helpers.h" or "<kernel>". NULL for one of the
 * driver's own headers. */
const SourceFile *sources_find_file (const Sources *self, const char *driver_path);

/* The absolute path that @driver_path leads to through one of the links, or NULL if it goes through none. */
char *sources_follow_link (const Sources *self, const char *driver_path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Sources, sources_unref)
