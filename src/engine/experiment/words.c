#include "engine/experiment/words.h"

#include <glib/gi18n-lib.h>

#define MAX_COMPARED 64
#define MAX_LISTED 20

gsize
word_get_length (const char *text)
{
  gsize length = 0;
  if (g_ascii_isdigit (text[0]))
    return 0;
  while (g_ascii_isalnum (text[length]) || text[length] == '_')
    length++;
  return length;
}

gboolean
word_is_identifier (const char *text)
{
  return text[0] != '\0' && text[word_get_length (text)] == '\0';
}

static gboolean
same_letter (char a, char b)
{
  return g_ascii_tolower (a) == g_ascii_tolower (b);
}

/* How many letters must be added, dropped, changed or swapped with their neighbour. */
static guint
count_edits (const char *a, const char *b)
{
  gsize m = strlen (a), n = strlen (b);
  guint edits[MAX_COMPARED + 1][MAX_COMPARED + 1];

  if (m > MAX_COMPARED || n > MAX_COMPARED)
    return G_MAXUINT;

  for (gsize i = 0; i <= m; i++)
    for (gsize j = 0; j <= n; j++)
      {
        if (i == 0 || j == 0)
          {
            edits[i][j] = i + j;
            continue;
          }
        guint best = edits[i - 1][j - 1] + !same_letter (a[i - 1], b[j - 1]);
        best = MIN (best, MIN (edits[i - 1][j], edits[i][j - 1]) + 1);
        if (i > 1 && j > 1 && same_letter (a[i - 1], b[j - 2]) && same_letter (a[i - 2], b[j - 1]))
          best = MIN (best, edits[i - 2][j - 2] + 1);
        edits[i][j] = best;
      }
  return edits[m][n];
}

const char *
word_find_nearest (const char *word, const char *const *known)
{
  const char *nearest = NULL;
  gsize limit = (strlen (word) + 1) / 3 + 1;

  for (; *known != NULL; known++)
    {
      guint edits = count_edits (word, *known);
      if (edits < limit)
        {
          nearest = *known;
          limit = edits;
        }
    }
  return nearest;
}

char *
word_suggest (const char *word, const char *const *known)
{
  const char *nearest = word_find_nearest (word, known);
  if (nearest != NULL)
    return g_strdup_printf (_ ("Did you mean \"%s\"?"), nearest);
  if (known[0] == NULL)
    return g_strdup (_ ("There are none to choose from."));

  g_autoptr (GString) list = g_string_new (known[0]);
  for (guint i = 1; known[i] != NULL && i <= MAX_LISTED; i++)
    g_string_append_printf (list, ", %s", i < MAX_LISTED ? known[i] : "…");
  return g_strdup_printf (_ ("Use one of these: %s."), list->str);
}
