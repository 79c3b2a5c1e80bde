#include "engine/doctor/exam.h"

#define PLAIN_IN_A_SHELL G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "/._-+:,"

static void
problem_free (gpointer data)
{
  SetupProblem *self = data;
  g_free (self->message);
  g_free (self->fix);
  g_free (self->command);
  g_free (self);
}

Checkup *
checkup_ref (Checkup *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
checkup_clear (gpointer data)
{
  Checkup *self = data;
  g_ptr_array_unref (self->problems);
  g_ptr_array_unref (self->passed);
  g_ptr_array_unref (self->notes);
}

void
checkup_unref (Checkup *self)
{
  g_atomic_rc_box_release_full (self, checkup_clear);
}

static void
trial_free (gpointer data)
{
  DriverTrial *self = data;
  g_ptr_array_unref (self->results);
  driver_unref (self->driver);
  g_clear_error (&self->failure);
  g_free (self->origin);
  g_free (self->library);
  g_free (self->linker_error);
  g_free (self->cxx_error);
  g_free (self->own_cxx_library);
  g_free (self);
}

gboolean
trial_is_registered (const DriverTrial *self)
{
  const char *origin = supervisor_get_facts (driver_get_supervisor (self->driver))->origin;
  return *origin && !g_str_equal (origin, "OPCL_SIMULATOR");
}

Exam *
exam_new (void)
{
  Exam *self = g_new0 (Exam, 1);
  self->trials = g_ptr_array_new_with_free_func (trial_free);
  self->checkup = g_atomic_rc_box_new0 (Checkup);
  self->checkup->problems = g_ptr_array_new_with_free_func (problem_free);
  self->checkup->passed = g_ptr_array_new_with_free_func (g_free);
  self->checkup->notes = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
exam_free (Exam *self)
{
  g_free (self->failure);
  g_clear_pointer (&self->facts, g_variant_unref);
  g_clear_pointer (&self->together, g_variant_unref);
  g_clear_error (&self->together_failure);
  g_ptr_array_unref (self->trials);
  checkup_unref (self->checkup);
  g_free (self);
}

DriverTrial *
exam_add_trial (Exam *self, Driver *driver)
{
  const DriverFacts *facts = supervisor_get_facts (driver_get_supervisor (driver));
  DriverTrial *trial = g_new0 (DriverTrial, 1);
  trial->driver = driver_ref (driver);
  trial->origin = g_utf8_make_valid (*facts->origin ? facts->origin : facts->name, -1);
  trial->library = g_utf8_make_valid (facts->library, -1);
  trial->linker_error = g_strdup ("");
  trial->results = g_ptr_array_new_with_free_func ((GDestroyNotify) result_unref);
  g_ptr_array_add (self->trials, trial);
  return trial;
}

const char *
exam_get_text (const Exam *self, const char *key)
{
  const char *text = "";
  g_variant_lookup (self->facts, key, "&s", &text);
  return text;
}

gboolean
exam_get_flag (const Exam *self, const char *key)
{
  gboolean flag = FALSE;
  g_variant_lookup (self->facts, key, "b", &flag);
  return flag;
}

const char *
exam_get_variable (const Exam *self, const char *name)
{
  const char *value = "";
  g_autoptr (GVariant) variables = g_variant_lookup_value (self->facts, "variables", G_VARIANT_TYPE ("a{ss}"));
  if (variables)
    g_variant_lookup (variables, name, "&s", &value);
  return value;
}

GVariantIter *
exam_iterate (const Exam *self, const char *key, const char *type)
{
  g_autoptr (GVariant) list = g_variant_lookup_value (self->facts, key, G_VARIANT_TYPE (type));
  if (list == NULL)
    list = g_variant_ref_sink (g_variant_new (type, NULL));
  return g_variant_iter_new (list);
}

gboolean
exam_has_device (const Exam *self)
{
  for (guint i = 0; i < self->trials->len; i++)
    {
      const DriverTrial *trial = self->trials->pdata[i];
      if (trial->results->len > 0 && trial_is_registered (trial))
        return TRUE;
    }
  return FALSE;
}

gboolean
exam_has_icd_loader (const Exam *self)
{
  return *exam_get_text (self, "loader-folder") != '\0';
}

gboolean
exam_is_for_conda (const Exam *self, const DriverTrial *trial)
{
  const char *conda = exam_get_variable (self, "CONDA_PREFIX");
  return *conda && g_str_has_prefix (trial->origin, conda)
         && !g_str_has_prefix (exam_get_text (self, "loader-folder"), conda)
         && *exam_get_variable (self, "OCL_ICD_VENDORS") == '\0'
         && *exam_get_variable (self, "OPENCL_VENDOR_PATH") == '\0';
}

gboolean
libraries_are_alike (const char *a, const char *b)
{
  const char *name = basename (a), *end = strstr (name, ".so");
  return end && strncmp (name, basename (b), end - name + strlen (".so")) == 0;
}

DriverTrial *
exam_find_trial (const Exam *self, const char *library)
{
  for (guint i = 0; i < self->trials->len; i++)
    if (libraries_are_alike (library, ((DriverTrial *) self->trials->pdata[i])->library))
      return self->trials->pdata[i];
  return NULL;
}

/* The format is the parameter "format" of the function that uses this. */
#define FORMATTED()                                                                                                    \
  ({                                                                                                                   \
    va_list arguments;                                                                                                 \
    va_start (arguments, format);                                                                                      \
    g_autofree char *bytes = g_strdup_vprintf (format, arguments);                                                     \
    va_end (arguments);                                                                                                \
    g_utf8_make_valid (bytes, -1);                                                                                     \
  })

SetupProblem *
exam_report (Exam *self, const char *kind, const char *format, ...)
{
  SetupProblem *problem = g_new0 (SetupProblem, 1);
  problem->kind = kind;
  problem->message = FORMATTED ();
  g_ptr_array_add (self->checkup->problems, problem);
  return problem;
}

void
problem_set_fix (SetupProblem *self, const char *format, ...)
{
  self->fix = FORMATTED ();
}

void
exam_pass (Exam *self, const char *format, ...)
{
  g_ptr_array_add (self->checkup->passed, FORMATTED ());
}

void
exam_note (Exam *self, const char *format, ...)
{
  g_ptr_array_add (self->checkup->notes, FORMATTED ());
}

static char *
quote (const char *word)
{
  return word == NULL || (*word && word[strspn (word, PLAIN_IN_A_SHELL)] == '\0') ? g_strdup (word)
                                                                                  : g_shell_quote (word);
}

void
problem_set_command (SetupProblem *self, const char *format, const char *first, const char *second)
{
  g_autofree char *quoted_first = quote (first);
  g_autofree char *quoted_second = quote (second);
  self->command = g_strdup_printf (format, quoted_first, quoted_second);
}

void
problem_offer_to_disable (SetupProblem *self, const DriverTrial *trial)
{
  g_autofree char *renamed = g_strconcat (trial->origin, ".disabled", NULL);
  if (g_str_has_suffix (trial->origin, ".icd"))
    problem_set_command (self, "sudo mv %s %s", trial->origin, renamed);
}
