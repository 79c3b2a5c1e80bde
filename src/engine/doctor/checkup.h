/* What the Doctor has found on a machine: problems with their fixes, and what is in order. */

#pragma once

#include <glib.h>

typedef struct
{
  const char *kind; /* for scripts and tests: "driver-crashes"; docs/troubleshooting.md lists them */
  char *message;    /* names the file or variable; plain text, perhaps of several lines */
  char *fix;
  char *command; /* one line for a shell that carries out the fix, or NULL */
} SetupProblem;

/* Immutable and shared. All its text is valid UTF-8. */
typedef struct
{
  GPtrArray *problems; /* of SetupProblem; empty on a healthy machine */
  GPtrArray *passed;   /* of sentences: what was checked and found in order */
  GPtrArray *notes;    /* of sentences: neither good nor bad, such as an idle driver */
} Checkup;

Checkup *checkup_ref (Checkup *self);
void checkup_unref (Checkup *self);

/* @activity is a sentence on what is being waited for; @fraction goes from 0 to 1. */
typedef void (*DoctorProgress) (const char *activity, double fraction, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Checkup, checkup_unref)
