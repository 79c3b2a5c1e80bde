/* The histograms that --histogram asks for. */

#pragma once

#include "cli/invocation.h"
#include "engine/result/result.h"

typedef struct
{
  GStrv flags;
  GArray *wanted; /* filled by histograms_resolve() */
} Histograms;

/* Adds the flag to those that @invocation parses. */
Histograms *histograms_new (Invocation *invocation);
void histograms_free (Histograms *self);

/* Finds the buffers in @plan. A position is one in @step, or NULL. */
gboolean histograms_resolve (Histograms *self, const Plan *plan, const char *step, GError **error);

/* Adds them to the buffers of @document, or prints them where that is NULL. @result's plan was resolved last. */
void histograms_report (const Histograms *self, const Result *result, json_object *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Histograms, histograms_free)
