#include "engine/plan/inputs.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdint.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/experiment/lesson-folders.h"

/* File times are coarse: a file this young could change again and keep its times. */
#define SETTLING_TIME (20 * G_TIME_SPAN_MILLISECOND)
#define SETTLING_TIME_IN_WHOLE_SECONDS (2 * G_TIME_SPAN_SECOND)

typedef struct
{
  Array *array;
  Statistics *statistics;
  gboolean wanted;
} Input;

struct Inputs
{
  GHashTable *by_key;
};

static void
input_free (gpointer data)
{
  Input *self = data;
  array_unref (self->array);
  g_free (self->statistics);
  g_free (self);
}

void
inputs_free (Inputs *self)
{
  g_hash_table_unref (self->by_key);
  g_free (self);
}

Inputs *
inputs_new (void)
{
  Inputs *self = g_new (Inputs, 1);
  self->by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, input_free);
  return self;
}

/* Writes through a memory map, as by numpy.memmap, leave a file's times as they are. The system grants a lease only if
 * no program can write to the file. Should one open it in that moment, the signal is one that is ignored. */
static gboolean
is_open_for_writing (int fd)
{
  if (fcntl (fd, F_SETSIG, SIGURG) == 0 && fcntl (fd, F_SETLEASE, F_RDLCK) != 0)
    return errno == EAGAIN;
  fcntl (fd, F_SETLEASE, F_UNLCK);
  return FALSE;
}

/* The file is opened, since a network's file system may otherwise answer from its cache. */
static gboolean
look_at_file (const char *path, struct stat *file)
{
  int fd = stat (path, file) == 0 && S_ISREG (file->st_mode) ? open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
  gboolean is_at_rest = fd >= 0 && !is_open_for_writing (fd) && fstat (fd, file) == 0;
  if (fd >= 0)
    close (fd);
  return is_at_rest;
}

static void
append_file_stamp (GString *identity, const char *path)
{
  struct stat file = { 0 };
  gboolean is_at_rest = look_at_file (path, &file);
  gint64 changed = file.st_ctim.tv_sec * G_TIME_SPAN_SECOND + file.st_ctim.tv_nsec / 1000;
  gint64 settling = file.st_ctim.tv_nsec ? SETTLING_TIME : SETTLING_TIME_IN_WHOLE_SECONDS;

  g_string_append_printf (identity, "%s %ju %ju %jd %jd.%ld %jd.%ld", path, (uintmax_t) file.st_dev,
                          (uintmax_t) file.st_ino, (intmax_t) file.st_size, (intmax_t) file.st_ctim.tv_sec,
                          file.st_ctim.tv_nsec, (intmax_t) file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
  if (!is_at_rest || ABS (g_get_real_time () - changed) < settling)
    g_string_append_printf (identity, " unsettled %jd", (intmax_t) g_get_monotonic_time ());
}

static char *
make_key (const Spec *spec, const ElementType *type, const char *name, const char *path, const ReadOptions *options)
{
  g_autofree char *shape = spec->shape.rank ? shape_to_string (&spec->shape) : NULL;
  g_autofree char *new_shape = options->shape.rank ? shape_to_string (&options->shape) : NULL;
  const char *const parts[] = { shape,     spec->detail,    spec->kind == SPEC_RANDOM ? name : NULL,
                                new_shape, options->format, options->columns };

  g_autoptr (GString) identity = g_string_new (NULL);
  g_string_printf (identity, "%d %p %zu\n", spec->kind, (gconstpointer) type, options->max_size);
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    g_string_append_printf (identity, "%s\n", parts[i] ? parts[i] : "");
  if (path)
    append_file_stamp (identity, path);
  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, identity->str, (gssize) identity->len);
}

Array *
inputs_get (const InputSource *source, const Spec *spec, const ElementType *type, const char *name, const char *folder,
            const ReadOptions *options, char **key, GError **error)
{
  Inputs *self = source->cache;
  g_autofree char *path = NULL;
  if (spec->kind == SPEC_FILE)
    {
      path = lesson_folders_resolve (spec->detail, folder, error);
      if (path == NULL)
        return NULL;

      /* It is not tidied, so that the links on the way are watched too. */
      g_autofree char *working = g_path_is_absolute (path) ? NULL : g_get_current_dir ();
      g_ptr_array_add (source->watched, g_build_filename (working ?: "/", path, NULL));
    }

  g_autofree char *made_key = make_key (spec, type, name, path, options);
  Input *input = g_hash_table_lookup (self->by_key, made_key);
  if (input == NULL && spec->kind == SPEC_EXPRESSION && !source->computes)
    {
      /* The zeros that stand in for its values must never be taken for them. */
      g_autofree char *real_key = made_key;
      made_key = g_strconcat (real_key, " unevaluated", NULL);
      input = g_hash_table_lookup (self->by_key, made_key);
    }
  if (input == NULL)
    {
      Array *array = spec->kind == SPEC_EXPRESSION ? source->evaluate (source->data, spec, type, options, error)
                                                   : spec_make_array (spec, type, name, folder, options, error);
      if (array == NULL)
        return NULL;
      input = g_new0 (Input, 1);
      input->array = array;
      g_hash_table_insert (self->by_key, g_strdup (made_key), input);
    }

  input->wanted = TRUE;
  if (key)
    *key = g_steal_pointer (&made_key);
  return array_ref (input->array);
}

void
inputs_get_statistics (Inputs *self, const char *key, const Array *array, Statistics *statistics)
{
  Input *input = g_hash_table_lookup (self->by_key, key);

  if (input && input->statistics)
    *statistics = *input->statistics;
  else
    statistics_compute (array, statistics);
  if (input && input->statistics == NULL)
    input->statistics = g_memdup2 (statistics, sizeof *statistics);
}

static gboolean
is_unwanted (gpointer key, gpointer value, gpointer unused)
{
  Input *input = value;
  gboolean wanted = input->wanted;
  input->wanted = FALSE;
  return !wanted;
}

void
inputs_sweep (Inputs *self)
{
  g_hash_table_foreach_remove (self->by_key, is_unwanted, NULL);
}
