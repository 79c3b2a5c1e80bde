/* Input past each limit in docs/experiments.md is refused at once, in little memory, with a message that names the
 * limit. */

#include "cage.h"

#include <sys/stat.h>
#include <unistd.h>

#include "app/files/file-text.h"
#include "array/array-file.h"
#include "base/storage.h"
#include "engine/report/report-file.h"
#include "engine/source/sources.h"

/* With the sanitizers, which keep what is freed. */
#define MAX_MEMORY (320UL << 20)
#define MAX_SECONDS 5

/* The input is @head, @count copies of @pattern with their numbers for N, and @tail. */
typedef struct
{
  const char *name, *target;
  const char *head, *pattern;
  gsize count;
  const char *tail, *limit;
} Flood;

#define N "\x01"
#define TEN(text) text text text text text text text text text text
#define STEP "[step s]\nglobal="
#define BOMB(name, part) name "=" TEN (TEN ("{" part "}")) "\n"
#define PLATFORM "{\"platforms\":[{\"properties\":{"

static const Flood floods[] = {
  { "entries", "experiment", "[params]\n", "p" N "=1\n", 100000, "", "10000" },
  { "steps", "experiment", "", "[step s" N "]\n", 10001, "", "10000" },
  { "brackets", "experiment", STEP "{", "(", 1000000, "}", "256 deep" },
  { "signs", "experiment", STEP "{", "- ", 1000000, "1}", "256 deep" },
  { "expansion", "experiment", STEP "{d}\n[params]\n" BOMB ("d", "c") BOMB ("c", "b") BOMB ("b", "a") "a=", "x", 1000,
    "", "64 MiB" },
  { "slider", "experiment", "[params]\nn=1\n[sliders]\nn=1 to 1", "0", 16, "", "1e15" },
  { "expression", "spec", "int\fexpr:4:", "(", 1000000, "", "200 deep" },
  { "rank", "spec", "int\fzeros:1", "x1", 3, "", "three sizes" },
  { "buffer", "spec", "int\fiota:1", "0", 15, "", "limit for one buffer" },
  { "columns", "csv", "int\f\fsep=,\n", TEN (",,,,"), 110000, "1", "4194304" },
  { "titles", "csv", "int\f\f", "title\n", 100000, "1", "100 rows" },
  { "cells", "csv", "double16\f\f", TEN ("1,1,1,1,1,1,1,1,") "\n", 10000, "", "4.0*MiB" },
  { "folders", "sources", "\f\f", "-Ia" N " ", 257, "", "256 folders" },
  { "look-ups", "sources", "", "#include <" N ">\n", 70000, "", "65536 places" },
  { "cases", "lesson", "[params]\nn=1\n[lesson]\ntry=", "n=" N ";", 257, "\f# T", "256 cases" },
  { "answer", "lesson", "\f# T\f", " ", 262145, "", "256 KiB" },
  { "report-depth", "report", "", "[", 1000, "", "32 deep" },
  { "report-lists", "report", "[", "[],", 1000000, "[]]", "200000" },
  { "report-devices", "report", PLATFORM "},\"devices\":[", "{\"properties\":{}},", 128, "{\"properties\":{}}]}]}",
    "128 devices" },
  { "report-attributes", "report", PLATFORM, "\"CL_" N "\":1,", 512, "\"CL_0\":1},\"devices\":[]}]}", "512" },
  { "pieces", "pieces", "", N "/x 1000000000 0 60000\n", 1000, "1/out 1000000000 0 9", "1.0*MiB" },
};

static void
assert_refused (const Target *target, GBytes *input, const char *limit)
{
  Cost cost = cage_run (target, input, MAX_MEMORY, MAX_SECONDS);
  g_autofree char *pattern = g_strconcat ("*", limit, "*", NULL);
  g_test_message ("%.3f s, %zu MiB", cost.seconds, cost.memory >> 20);
  if (!cost.finished || !g_pattern_match_simple (pattern, cost.message))
    g_test_fail_printf ("Expected \"%s\", but got: %s", limit, cost.finished ? cost.message : "no end");
}

static void
test_flood_is_refused (gconstpointer data)
{
  const Flood *flood = data;
  GString *text = g_string_new (flood->head);
  append_copies (text, flood->pattern, *N, flood->count);
  g_autoptr (GBytes) input = g_string_free_to_bytes (g_string_append (text, flood->tail));
  assert_refused (target_find (flood->target), input, flood->limit);
}

static void
assert_npy_refused (const char *head, const char *pattern, gsize count, const char *limit)
{
  GString *text = g_string_new_len ("\x93NUMPY\x02\0size", 12);
  append_copies (g_string_append (text, head), pattern, *N, count);
  memcpy (text->str + 8, &(guint32){ GUINT32_TO_LE (text->len - 12) }, sizeof (guint32));
  g_autoptr (GBytes) input = g_string_free_to_bytes (text);
  assert_refused (target_find ("npy"), input, limit);
}

static void
test_npy_header_is_refused (void)
{
  assert_npy_refused ("{'shape': (", "1,", 65, "64 axes");
  assert_npy_refused ("{'descr': ", "[('a',", 10000, "32 deep");
  assert_npy_refused ("{'descr': [('a', 'u1', (1000000, 1000000))]", "", 0, "1048576 numbers");
  assert_npy_refused ("{", TEN (TEN (" ")), 170000, "16 MiB");
}

/* These take the path of a file. */

static gboolean
open_data (GBytes *path, GError **error)
{
  g_autoptr (Array) array = array_file_read (g_bytes_get_data (path, NULL), element_type_get (SCALAR_UCHAR, 1),
                                             &(ReadOptions){ .max_size = 1 << 20 }, error);
  return array != NULL;
}

static gboolean
open_program (GBytes *path, GError **error)
{
  g_autoptr (Experiment) experiment = experiment_open (g_bytes_get_data (path, NULL), FALSE, error);
  g_autoptr (Sources) sources = experiment ? sources_collect (experiment, NULL, FALSE, error) : NULL;
  return sources != NULL;
}

static gboolean
open_report (GBytes *path, GError **error)
{
  g_autoptr (GPtrArray) platforms = report_load (g_bytes_get_data (path, NULL), error);
  return platforms != NULL;
}

static gboolean
open_in_editor (GBytes *path, GError **error)
{
  g_autoptr (FileText) text = file_text_read (g_bytes_get_data (path, NULL), error);
  return text != NULL;
}

static void
assert_file_refused (TargetFunc *open, const char *path, const char *limit)
{
  g_autoptr (GBytes) input = g_bytes_new (path, strlen (path) + 1);
  g_test_message ("%s", path);
  assert_refused (&(Target){ "", open }, input, limit);
}

static const struct
{
  const char *name;
  TargetFunc *open;
  const char *limit, *if_special;
} files[] = {
  { "huge.opcl", open_program, "32 MiB", "pipe or a device" },
  { "huge.cl", open_program, "32 MiB", "pipe or a device" },
  { "huge.clbin", open_program, "32 MiB", "pipe or a device" },
  { "huge.csv", open_data, "2 GiB", "pipe or a device" },
  { "huge.bin", open_data, "1.0*MiB", "pipe or a device" },
  { "huge.json", open_report, "16 MiB", "pipe or a device" },
  { "huge.h", open_in_editor, "16.0*MB", "not an ordinary file" },
};

static void
test_huge_or_endless_file_is_refused (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      const char *path = scratch_write_text (files[i].name, "");
      g_assert_no_errno (truncate (path, 8L << 30));
      assert_file_refused (files[i].open, path, files[i].limit);

      g_assert_no_errno (unlink (path));
      g_assert_no_errno (mkfifo (path, 0600));
      assert_file_refused (files[i].open, path, files[i].if_special);

      g_assert_no_errno (unlink (path));
      g_assert_no_errno (symlink ("/dev/zero", path));
      assert_file_refused (files[i].open, path, files[i].if_special);
    }
  assert_file_refused (open_program, scratch_write_text ("includes.cl", "#include \"huge.h\"\n"), "pipe or a device");
}

/* It calls itself an ordinary file of no size, and has hundreds of gigabytes. */
static void
test_file_that_hides_its_size_is_refused (void)
{
  assert_file_refused (open_program, "/proc/self/pagemap", "32 MiB");
  assert_file_refused (open_in_editor, "/proc/self/pagemap", "16.0*MB");
}

static void
test_too_many_sources_are_refused (void)
{
  for (int i = 1; i <= 4096; i++)
    {
      g_autofree char *name = g_strdup_printf ("%d.h", i);
      scratch_write_text (name, "");
    }

  g_autoptr (GString) text = g_string_new ("[experiment]\nsource=");
  append_copies (text, N ".h;", *N, 257);
  assert_file_refused (open_program, scratch_write_text ("many.opcl", text->str), "256 sources");
  append_copies (g_string_truncate (text, 0), "#include \"" N ".h\"\n", *N, 4096);
  assert_file_refused (open_program, scratch_write_text ("many.cl", text->str), "4096 files");
}

/* A few bytes that promise gigabytes of pixels. */
static void
test_picture_bombs_are_refused (void)
{
  static const struct
  {
    const char *name, *base64, *limit;
  } bombs[] = {
    { "60000x60000.png", "iVBORw0KGgoAAAANSUhEUgAA6mAAAOpgCAAAAACluSqeAAAACUlEQVR4nGMAAAABAAFe/335",
      "268435456 pixels" },
    { "2000000x1.png", "iVBORw0KGgoAAAANSUhEUgAehIAAAAABCAAAAAARqIGVAAAACUlEQVR4nGMAAAABAAFe/335", "1000000 a side" },
    { "16000x16000.png", "iVBORw0KGgoAAAANSUhEUgAAPoAAAD6ACAAAAABkFYACAAAACUlEQVR4nGMAAAABAAFe/335", "1.0*MiB" },
    { "60000x60000.jpg", "/9j/wgALCOpg6mABAREA/9oACAEBAAAAAA==", "268435456 pixels" },
    { "16000x16000.jpg", "/9j/wgALCD6APoABAREA/9oACAEBAAAAAA==", "1.0*MiB" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (bombs); i++)
    {
      gsize size;
      guchar *data = g_base64_decode (bombs[i].base64, &size);
      g_autoptr (GBytes) bytes = g_bytes_new_take (data, size);
      assert_file_refused (open_data, scratch_write (bombs[i].name, bytes), bombs[i].limit);
    }
}

static gboolean
hoard (GBytes *input, GError **error)
{
  static const char block[1 << 18];
  static GQueue kept;
  for (int i = 0; i < 1000; i++)
    if (g_bytes_get_size (input) > 0)
      storage_write (storage_new (sizeof block, NULL), 0, block, sizeof block);
    else
      g_queue_push_tail (&kept, g_strnfill (sizeof block, 'x'));
  return TRUE;
}

static void
test_cage_stops_heap_and_memfds (void)
{
  for (gsize size = 0; size < 2; size++)
    {
      g_autoptr (GBytes) input = g_bytes_new_static ("", size);
      Cost cost = cage_run (&(Target){ "", hoard }, input, 16 << 20, MAX_SECONDS);
      g_assert_false (cost.finished);
      g_assert_cmpuint (cost.memory, >, 16 << 20);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/limits/cage-stops-heap-and-memfds", test_cage_stops_heap_and_memfds);
  for (gsize i = 0; i < G_N_ELEMENTS (floods); i++)
    {
      g_autofree char *path = g_strconcat ("/limits/flood-is-refused/", floods[i].name, NULL);
      g_test_add_data_func (path, &floods[i], test_flood_is_refused);
    }
  g_test_add_func ("/limits/npy-header-is-refused", test_npy_header_is_refused);
  g_test_add_func ("/limits/huge-or-endless-file-is-refused", test_huge_or_endless_file_is_refused);
  g_test_add_func ("/limits/file-that-hides-its-size-is-refused", test_file_that_hides_its_size_is_refused);
  g_test_add_func ("/limits/too-many-sources-are-refused", test_too_many_sources_are_refused);
  g_test_add_func ("/limits/picture-bombs-are-refused", test_picture_bombs_are_refused);
  return g_test_run ();
}
