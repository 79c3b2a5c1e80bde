/* Looks for input on which time or memory grows faster than the size, which libFuzzer's short inputs do not show. Each
 * stretch of each file in a target's corpus is repeated, and then ten times as often. A "9" in it counts the copies, so
 * that names differ. */

#include "cage.h"

#define SMALL_SIZE 20000
#define FEW_COPIES 300
#define MAX_LINES 3
#define MAX_SECONDS 2
#define MAX_MEMORY (512UL << 20)

/* Ten would be proportional, and a hundred quadratic. Below the floors, a ratio is noise. */
#define MAX_RATIO 25
#define FLOOR_SECONDS 0.25
#define FLOOR_MEMORY (64UL << 20)

typedef struct
{
  const Target *target;
  const char *path;
  GString *seed;
  guint n_tried, n_faults;
} Search;

static Cost
measure (const Search *self, gsize start, const char *stretch, gsize count)
{
  gsize end = start + strlen (stretch);
  GString *text = g_string_new_len (self->seed->str, (gssize) start);
  append_copies (text, stretch, '9', count);
  g_string_append_len (text, self->seed->str + end, (gssize) (self->seed->len - end));
  g_autoptr (GBytes) input = g_string_free_to_bytes (text);
  return cage_run (self->target, input, MAX_MEMORY, MAX_SECONDS);
}

static void
try_stretch (Search *self, gsize start, gsize length)
{
  g_autofree char *stretch = g_strndup (self->seed->str + start, length);
  if (*stretch == '\0' || strchr (stretch, '\f'))
    return;

  /* So many lines may be past a limit, below which they are slow. */
  gsize count = SMALL_SIZE / (strlen (stretch) + 3) + 1;
  Cost large = measure (self, start, stretch, 10 * count);
  if (*large.message != '\0' && count > FEW_COPIES && strchr (stretch, '\n'))
    large = measure (self, start, stretch, 10 * (count = FEW_COPIES));
  self->n_tried++;
  if (large.finished && large.seconds < FLOOR_SECONDS && large.memory < FLOOR_MEMORY)
    return;
  Cost small = measure (self, start, stretch, count);
  if (large.finished && large.seconds < MAX (FLOOR_SECONDS, MAX_RATIO * small.seconds)
      && large.memory < MAX (FLOOR_MEMORY, MAX_RATIO * small.memory))
    return;

  g_autofree char *shown = g_strescape (stretch, NULL);
  g_print ("%s, byte %zu, \"%.60s\": %.3f s and %zu MiB, then ", strrchr (self->path, '/') + 1, start, shown,
           small.seconds, small.memory >> 20);
  g_print (large.finished ? "%.3f s and %zu MiB\n" : "no end\n", large.seconds, large.memory >> 20);
  self->n_faults++;
}

/* A word and the character after it, or any other character. */
static void
try_words (Search *self)
{
  for (gsize at = 0, length; at < self->seed->len; at += MAX (length, 1))
    {
      for (length = 0; g_ascii_isalnum (self->seed->str[at + length]);)
        length++;
      try_stretch (self, at, MIN (length + 1, self->seed->len - at));
    }
}

static void
try_lines (Search *self)
{
  const char *text = self->seed->str;
  for (gsize at = 0; at < self->seed->len; at += strcspn (text + at, "\n\f") + 1)
    for (gsize end = at, count = 0; count < MAX_LINES && end < self->seed->len; count++)
      {
        end += strcspn (text + end, "\n\f") + 1;
        try_stretch (self, at, MIN (end, self->seed->len) - at);
      }
}

int
main (int argc, char **argv)
{
  Search self = { target_find (argv[1]) };
  if (self.target == NULL)
    g_error ("Name a folder of %s.", CORPUS_FOLDER);

  g_auto (GStrv) paths = target_list_corpus (self.target);
  for (char **path = paths; *path; path++)
    {
      g_autoptr (GMappedFile) file = g_mapped_file_new (*path, FALSE, NULL);
      g_autoptr (GString) seed =
          g_string_new_len (g_mapped_file_get_contents (file), (gssize) g_mapped_file_get_length (file));
      self.path = *path;
      self.seed = seed;
      try_words (&self);
      try_lines (&self);
    }
  g_print ("%s: %u of %u stretches grow too fast.\n", self.target->name, self.n_faults, self.n_tried);
  return self.n_faults > 0;
}
