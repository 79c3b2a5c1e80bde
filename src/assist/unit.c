#include "assist/unit.h"

#include <glib/gi18n.h>
#include <glob.h>

#include "assist/spelling.h"
#include "base/fault.h"
#include "engine/experiment/text-file.h"

static CXIndex clang_index;
static char *clang_headers;

static const char *const fixed_arguments[] = {
  "-xcl",
  "-nostdinc",
  "-ferror-limit=100",
  "-fparse-all-comments",
  "-fspell-checking",
  "-Wno-pragma-once-outside-header",
  NULL,
};

/* Distributions move libclang away from its headers, and it then looks for them in vain. */
static char *
find_headers (void)
{
  g_autofree char *version = spelling_take (clang_getClangVersion ());
  const char *number = strstr (version, "version ");
  g_autofree char *pattern = g_strdup_printf (CLANG_PREFIX "/lib*/clang/%" G_GUINT64_FORMAT "*/include/opencl-c-base.h",
                                              number ? g_ascii_strtoull (number + strlen ("version "), NULL, 10) : 0);
  glob_t found = { 0 };
  char *folder = glob (pattern, 0, NULL, &found) == 0 ? g_path_get_dirname (found.gl_pathv[0]) : NULL;
  globfree (&found);
  return folder;
}

gboolean
unit_set_up_clang (GError **error)
{
  clang_headers = find_headers ();
  if (clang_headers == NULL)
    return refuse (error, _ ("Clang's opencl-c-base.h is not under %s. Install libclang's headers again."),
                   CLANG_PREFIX);

  /* After a crash a new process is sounder than a recovered one. */
  g_setenv ("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", TRUE);
  clang_index = clang_createIndex (FALSE, FALSE);
  return TRUE;
}

static Unit *
unit_new (AssistRequest *request)
{
  Unit *self = g_new (Unit, 1);
  *self = (Unit){ message_ref (request), g_array_new (FALSE, FALSE, sizeof (File)) };
  for (guint i = 0; i < request->files.len; i++)
    {
      GBytes *text = request->files.items[i].contents;
      File file = { request->files.items[i].path, g_bytes_get_data (text, NULL) ?: "", g_bytes_get_size (text) };
      g_array_append_val (self->files, file);
    }
  return self;
}

void
unit_free (Unit *self)
{
  clang_disposeTranslationUnit (self->parsed);
  g_array_unref (self->files);
  message_unref (self->request);
  g_free (self);
}

/* Clang declares built-ins as they are used, but not Intel's for sub-groups; and Clang 14 declares the others for
 * those twice, and vload_half() and its kin only with cl_khr_fp16. The header that has them all is slow to read. */
static gboolean
needs_full_header (const Unit *self)
{
  static const char *const marks[] = { "sub_group_", "vload_half", "vloada_half", "vstore_half", "vstorea_half" };
  for (guint i = 0; i < self->files->len; i++)
    {
      const File *file = &g_array_index (self->files, File, i);
      for (guint k = 0; k < G_N_ELEMENTS (marks); k++)
        if (memmem (file->Contents, file->Length, marks[k], strlen (marks[k])))
          return TRUE;
    }
  return FALSE;
}

static gboolean
parse (Unit *self, const char *path, File *files, guint n_files, unsigned flags, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_strv_builder_addv (builder, (const char **) fixed_arguments);
  g_strv_builder_add_many (builder, "-isystem", clang_headers, NULL);
  g_strv_builder_addv (builder, (const char **) self->request->dialect);
  g_strv_builder_addv (builder, (const char **) self->request->options);
  if (needs_full_header (self))
    g_strv_builder_add_many (builder, "-cl-no-stdinc", "-include", "opencl-c.h", NULL);
  g_auto (GStrv) arguments = g_strv_builder_end (builder);

  if (clang_parseTranslationUnit2 (clang_index, path, (const char *const *) arguments, (int) g_strv_length (arguments),
                                   files, n_files, flags, &self->parsed)
      != CXError_Success)
    return refuse (error, _ ("Clang cannot read this program. Check its build options."));
  return TRUE;
}

CXTranslationUnit
unit_parse_alone (File *file, GStrv dialect, GError **error)
{
  g_autoptr (GArray) files = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (File)), file, 1);
  AssistRequest request = { .dialect = dialect, .options = (char *[]){ "-Wno-everything", NULL } };
  Unit unit = { &request, files };

  return parse (&unit, file->Filename, file, 1, 0, error) ? unit.parsed : NULL;
}

const GPtrArray *
units_get_parsed (AssistRequest *request, GError **error)
{
  static GPtrArray *kept;
  static GVariant *kept_program;

  /* Two packed requests that name no place are equal if their programs are. */
  AssistRequest whole = { request->files, request->n_sources, request->dialect, request->options };
  g_autoptr (GVariant) program = g_variant_ref_sink (message_pack (AssistRequest_message_type (), &whole));
  if (kept && g_variant_equal (kept_program, program))
    return kept;

  g_clear_pointer (&kept_program, g_variant_unref);
  kept_program = g_steal_pointer (&program);
  g_clear_pointer (&kept, g_ptr_array_unref);
  g_autoptr (GPtrArray) units = g_ptr_array_new_with_free_func ((GDestroyNotify) unit_free);
  for (guint i = 0; i < request->n_sources; i++)
    {
      Unit *unit = unit_new (request);
      g_ptr_array_add (units, unit);
      if (!parse (unit, g_array_index (unit->files, File, i).Filename, &g_array_index (unit->files, File, 0),
                  unit->files->len, CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_KeepGoing, error))
        return NULL;
    }
  return kept = g_steal_pointer (&units);
}

const Unit *
units_find_reader (const GPtrArray *units, const char *path)
{
  for (guint i = 0; i < units->len; i++)
    {
      CXTranslationUnit parsed = ((Unit *) units->pdata[i])->parsed;
      CXSourceLocation top = clang_getLocation (parsed, clang_getFile (parsed, path), 1, 1);
      if (!clang_equalLocations (top, clang_getNullLocation ()))
        return units->pdata[i];
    }
  return units->pdata[0];
}

/* Completion reads the text afresh and takes only the arguments from the unit, so an empty one will do. */
Unit *
unit_new_for_completion (AssistRequest *request, GError **error)
{
  g_autoptr (Unit) self = unit_new (request);
  const File *first = &g_array_index (self->files, File, 0), *file = unit_find_file (self, request->path, error);
  if (file == NULL)
    return NULL;

  /* A header may rely on what comes before it in a source, but of several sources any one may be that. */
  const char *main_path = request->n_sources > 1 ? file->Filename : first->Filename;
  g_autoptr (GArray) files = g_array_copy (self->files);
  for (guint i = 0; i < files->len; i++)
    g_array_index (files, File, i) = (File){ g_array_index (files, File, i).Filename, "", 0 };
  return parse (self, main_path, &g_array_index (files, File, 0), files->len, CXTranslationUnit_KeepGoing, error)
             ? g_steal_pointer (&self)
             : NULL;
}

File *
unit_find_file (const Unit *self, const char *path, GError **error)
{
  for (guint i = 0; i < self->files->len; i++)
    if (g_str_equal (g_array_index (self->files, File, i).Filename, path))
      return &g_array_index (self->files, File, i);

  g_autofree char *name = g_filename_display_name (path);
  refuse (error, _ ("%s is not a part of this program."), name);
  return NULL;
}

CXCodeCompleteResults *
unit_complete (const Unit *self, const File *file, gsize offset)
{
  const char *line = file->Contents, *place = line + offset;
  guint number = 1;
  for (const char *next; line < place && (next = text_skip_line (line, place), next[-1] == '\n' || next[-1] == '\r');
       number++)
    line = next;

  return clang_codeCompleteAt (self->parsed, file->Filename, number, place - line + 1,
                               &g_array_index (self->files, File, 0), self->files->len, CXCodeComplete_IncludeMacros);
}
