#include "assist/rewrite/preprocessor.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/fault.h"

#define CLANG CLANG_PREFIX "/bin/clang"

/* The descriptors of files in memory, which leave nothing behind if this process is killed. */
typedef GArray MemoryFiles;

static void
close_file (gpointer fd)
{
  close (*(int *) fd);
}

/* Gives a path under which a child can open it. */
static char *
add_file (MemoryFiles *files, gconstpointer data, gsize size, GError **error)
{
  int fd = memfd_create ("source", MFD_CLOEXEC);

  if (fd >= 0)
    g_array_append_val (files, fd);
  if (fd >= 0 && write (fd, data, size) == (gssize) size)
    return g_strdup_printf ("/proc/%d/fd/%d", getpid (), fd);
  refuse (error, _ ("The sources cannot be handed to Clang: %s."), g_strerror (errno));
  return NULL;
}

static char *
add_bytes (MemoryFiles *files, GBytes *bytes, GError **error)
{
  return add_file (files, g_bytes_get_data (bytes, NULL) ?: "", g_bytes_get_size (bytes), error);
}

/* An overlay tells Clang where to find what stands for each path. */
static char *
add_overlay (MemoryFiles *files, const AssistRequest *request, GError **error)
{
  g_autoptr (GString) overlay = g_string_new ("{ 'version': 0, 'use-external-names': false, 'roots': [");

  for (guint i = 0; i < request->files.len; i++)
    {
      g_autofree char *copy = add_bytes (files, request->files.items[i].contents, error);
      g_autoptr (GString) path = g_string_new (request->files.items[i].path);

      if (copy == NULL)
        return NULL;
      g_string_replace (path, "'", "''", 0);
      g_string_append_printf (overlay, "%s{ 'type': 'file', 'name': '%s', 'external-contents': '%s' }",
                              i > 0 ? ", " : "", path->str, copy);
    }
  g_string_append (overlay, "] }");
  return add_file (files, overlay->str, overlay->len, error);
}

/* libclang cannot tell where the argument of a macro ends if that is a macro too. So the built-in ones that take
 * arguments are expanded here. */
static char *
add_macros (MemoryFiles *files, GError **error)
{
  static const char *const scalars[] = { "char", "uchar", "short", "ushort", "int",   "uint",
                                         "long", "ulong", "half",  "float",  "double" };
  static const char *const widths[] = { "", "2", "3", "4", "8", "16" };
  static const char *const others[] = { "size_t", "ptrdiff_t", "intptr_t", "uintptr_t" };
  g_autoptr (GString) text = g_string_new ("#define ATOMIC_VAR_INIT(x) (x)\n");

  for (gsize i = 0; i < G_N_ELEMENTS (scalars); i++)
    for (gsize k = 0; k < G_N_ELEMENTS (widths); k++)
      g_string_append_printf (text, "#define as_%s%s(x) __builtin_astype ((x), %s%s)\n", scalars[i], widths[k],
                              scalars[i], widths[k]);
  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    g_string_append_printf (text, "#define as_%s(x) __builtin_astype ((x), %s)\n", others[i], others[i]);
  return add_file (files, text->str, text->len, error);
}

static void
end_with_parent (gpointer unused)
{
  prctl (PR_SET_PDEATHSIG, SIGKILL);
}

static char *
read_output (GSubprocess *clang, gsize limit, GError **error)
{
  g_autofree char *output = g_malloc (limit + 1);
  gsize size;

  if (!g_input_stream_read_all (g_subprocess_get_stdout_pipe (clang), output, limit + 1, &size, NULL, error))
    return NULL;
  if (size > limit)
    {
      g_subprocess_force_exit (clang);
      refuse (error, _ ("With its macros expanded, the source is over %zu MiB."), limit >> 20);
      return NULL;
    }
  return g_strndup (output, size);
}

char *
preprocessor_run (const AssistRequest *request, guint unit, gsize limit, GError **error)
{
  g_autoptr (GArray) files = g_array_new (FALSE, FALSE, sizeof (int));
  g_autofree char *source = NULL, *overlay = NULL, *macros = NULL, *log = NULL;

  g_array_set_clear_func (files, close_file);
  if (!g_file_test (CLANG, G_FILE_TEST_IS_EXECUTABLE))
    {
      refuse (error, _ ("%s is missing. Install the package clang."), CLANG);
      return NULL;
    }
  if (!(source = add_bytes (files, request->files.items[unit].contents, error))
      || !(overlay = add_overlay (files, request, error)) || !(macros = add_macros (files, error))
      || !(log = add_file (files, "", 0, error)))
    return NULL;

  g_autofree char *folder = g_path_get_dirname (request->files.items[unit].path);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_strv_builder_add_many (builder, CLANG, "-E", "-xcl", "-nostdinc", "-cl-no-stdinc", "-w", "-ferror-limit=1",
                           "-fno-caret-diagnostics", "-ivfsoverlay", overlay, "-iquote", folder, "-include", macros,
                           NULL);
  g_strv_builder_addv (builder, (const char **) request->dialect);
  g_strv_builder_addv (builder, (const char **) request->options);
  g_strv_builder_add (builder, "-");
  g_auto (GStrv) command = g_strv_builder_end (builder);

  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_subprocess_launcher_set_environ (launcher, (char *[]){ NULL });
  g_subprocess_launcher_set_cwd (launcher, "/proc/self/fdinfo"); /* where no header can be found by chance */
  g_subprocess_launcher_set_stdin_file_path (launcher, source);
  g_subprocess_launcher_set_stderr_file_path (launcher, log);
  g_subprocess_launcher_set_child_setup (launcher, end_with_parent, NULL, NULL);

  g_autoptr (GSubprocess) clang = g_subprocess_launcher_spawnv (launcher, (const char *const *) command, error);
  g_autofree char *output = clang ? read_output (clang, limit, error) : NULL;
  if (output == NULL || g_subprocess_wait_check (clang, NULL, NULL))
    return g_steal_pointer (&output);

  g_autofree char *said = NULL;
  g_file_get_contents (log, &said, NULL, NULL);
  const char *start = said ? strstr (said, "error: ") ?: said : "";
  g_autofree char *message = g_utf8_make_valid (start, (gssize) strcspn (start, "\n"));
  refuse (error, _ ("Clang cannot read the source: %s."), message);
  return NULL;
}
