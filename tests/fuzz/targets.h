/* A target gives any bytes to one of our readers, and asserts what must hold of the outcome. It fails where the reader
 * refuses them. Where it takes several texts or files, form feeds separate them. */

#pragma once

#include <glib.h>

typedef gboolean TargetFunc (GBytes *input, GError **error);

typedef struct
{
  const char *name; /* also that of its folder in corpus/ */
  TargetFunc *func;
} Target;

/* It ends with an empty row. */
extern const Target targets[];

const Target *target_find (const char *name);

/* Also asserts that a refusal, and nothing else, has a message. */
gboolean target_run (const Target *self, GBytes *input, GError **error);

/* The paths of its corpus, sorted. */
GStrv target_list_corpus (const Target *self);

TargetFunc fuzz_spec, fuzz_npy, fuzz_csv;
TargetFunc fuzz_experiment, fuzz_lesson, fuzz_session, fuzz_report;
TargetFunc fuzz_sources, fuzz_spirv, fuzz_binary, fuzz_build_log, fuzz_records;
TargetFunc fuzz_pieces;

/* Exactly @count texts, without zero bytes. The last has all the rest. */
GStrv input_split (GBytes *input, guint count);

/* A folder that is removed when the program ends, and files in it. The paths are never freed. */
const char *scratch_get_folder (void);
const char *scratch_get_path (const char *name);
const char *scratch_write (const char *name, GBytes *contents);
const char *scratch_write_text (const char *name, const char *text);
