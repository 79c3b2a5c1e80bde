/* A compiler's message, placed in the user's own files. */

#pragma once

#include "engine/source/sources.h"

typedef enum
{
  SEVERITY_ERROR,
  SEVERITY_WARNING,
  SEVERITY_NOTE, /* belongs to the error or warning before it */
} Severity;

typedef struct
{
  Severity severity;
  char *path;         /* absolute; NULL where the message has no place in the user's files */
  char *file;         /* the same file's name for messages */
  guint line, column; /* from 1, the column in characters; 0 where unknown */
  char *message;      /* valid UTF-8 */
  char *excerpt;      /* the start of that line of the source, as valid UTF-8; or NULL */
  char *hint;         /* one that depends on the device, or NULL; hints_find() gives all kinds */
  GPtrArray *folded;  /* owned Diagnostics that a list shows under this one on request, or NULL */
} Diagnostic;

/* "error", "warning" or "note", untranslated. */
const char *severity_get_name (Severity severity);

Diagnostic *diagnostic_new (Severity severity, const SourceFile *file, guint line, guint column, const char *message);
void diagnostic_free (Diagnostic *self);

/* "file:line:column: severity: message", without the parts that are unknown. */
char *diagnostic_to_string (const Diagnostic *self);

/* The Diagnostics in any driver's build log, each once. The log of a build that @failed gives at least one error. */
GPtrArray *diagnostics_parse_log (const char *log, gboolean failed, const Sources *sources);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Diagnostic, diagnostic_free)
