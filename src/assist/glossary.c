#include "assist/glossary.h"

#include <fnmatch.h>
#include <glib/gi18n.h>

/* The first row that matches is taken. */
static const Term terms[] = {
  /* Work-items */
  { "get_global_id", "dimension", N_("This work-item's index among all work-items, in dimension 0, 1 or 2.") },
    { "barrier work_group_barrier", "flags",
      N_("Waits until every work-item of the work-group gets here. All of them must reach it.") },
  };

static gpointer
split_names (gpointer unused)
{
  static GStrv patterns[G_N_ELEMENTS (terms)];
  for (guint i = 0; i < G_N_ELEMENTS (terms); i++)
    patterns[i] = g_strsplit (terms[i].names, " ", -1);
  return patterns;
}

const Term *
glossary_find (const char *name)
{
  static GOnce once = G_ONCE_INIT;
  const GStrv *patterns = g_once (&once, split_names, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (terms); i++)
    for (char **pattern = patterns[i]; *pattern; pattern++)
      if (**pattern == *name && fnmatch (*pattern, name, 0) == 0)
        return &terms[i];
  return NULL;
}
