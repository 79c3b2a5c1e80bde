/* The items of a completion list. */

#pragma once

#include "assist/unit.h"

typedef struct
{
  char *name, *detail;
  CompletionKind kind;
  guint priority; /* the lowest is the likeliest */
  gboolean is_overloaded;
} Suggestion;

/* Suggestions with one of each name: the likeliest first, then by name. @results may be NULL. */
GPtrArray *suggestions_read (const CXCodeCompleteResults *results);

/* Appends to the items of a CompleteReply. */
void suggestion_pack (const Suggestion *self, GString *packed);
