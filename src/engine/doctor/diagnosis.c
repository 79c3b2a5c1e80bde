#include "engine/doctor/diagnosis.h"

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
test_free (gpointer data)
{
  DriverTest *self = data;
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
test_is_registered (const DriverTest *self)
{
  const char *origin = supervisor_get_facts (driver_get_supervisor (self->driver))->origin;
  return *origin && !g_str_equal (origin, "OPCL_SIMULATOR");
}

Diagnosis *
diagnosis_new (void)
{
  Diagnosis *self = g_new0 (Diagnosis, 1);
  self->tests = g_ptr_array_new_with_free_func (test_free);
  self->checkup = g_atomic_rc_box_new0 (Checkup);
  self->checkup->problems = g_ptr_array_new_with_free_func (problem_free);
  self->checkup->passed = g_ptr_array_new_with_free_func (g_free);
  self->checkup->notes = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
diagnosis_free (Diagnosis *self)
{
  g_free (self->failure);
  g_clear_pointer (&self->facts, g_variant_unref);
  g_clear_pointer (&self->together, g_variant_unref);
  g_clear_error (&self->together_failure);
  g_ptr_array_unref (self->tests);
  checkup_unref (self->checkup);
  g_free (self);
}

DriverTest *
diagnosis_add_test (Diagnosis *self, Driver *driver)
{
  const DriverFacts *facts = supervisor_get_facts (driver_get_supervisor (driver));
  DriverTest *test = g_new0 (DriverTest, 1);
  test->driver = driver_ref (driver);
  test->origin = g_utf8_make_valid (*facts->origin ? facts->origin : facts->name, -1);
  test->library = g_utf8_make_valid (facts->library, -1);
  test->linker_error = g_strdup ("");
  test->results = g_ptr_array_new_with_free_func ((GDestroyNotify) result_unref);
  g_ptr_array_add (self->tests, test);
  return test;
}

const char *
diagnosis_get_text (const Diagnosis *self, const char *key)
{
  const char *text = "";
  g_variant_lookup (self->facts, key, "&s", &text);
  return text;
}

gboolean
diagnosis_get_flag (const Diagnosis *self, const char *key)
{
  gboolean flag = FALSE;
  g_variant_lookup (self->facts, key, "b", &flag);
  return flag;
}

const char *
diagnosis_get_variable (const Diagnosis *self, const char *name)
{
  const char *value = "";
  g_autoptr (GVariant) variables = g_variant_lookup_value (self->facts, "variables", G_VARIANT_TYPE ("a{ss}"));
  if (variables)
    g_variant_lookup (variables, name, "&s", &value);
  return value;
}

GVariantIter *
diagnosis_iterate (const Diagnosis *self, const char *key, const char *type)
{
  g_autoptr (GVariant) list = g_variant_lookup_value (self->facts, key, G_VARIANT_TYPE (type));
  if (list == NULL)
    list = g_variant_ref_sink (g_variant_new (type, NULL));
  return g_variant_iter_new (list);
}

gboolean
diagnosis_has_device (const Diagnosis *self)
{
  for (guint i = 0; i < self->tests->len; i++)
    {
      const DriverTest *test = self->tests->pdata[i];
      if (test->results->len > 0 && test_is_registered (test))
        return TRUE;
    }
  return FALSE;
}

gboolean
diagnosis_has_icd_loader (const Diagnosis *self)
{
  return *diagnosis_get_text (self, "loader-folder") != '\0';
}

gboolean
diagnosis_is_for_conda (const Diagnosis *self, const DriverTest *test)
{
  const char *conda = diagnosis_get_variable (self, "CONDA_PREFIX");
  return *conda && g_str_has_prefix (test->origin, conda)
         && !g_str_has_prefix (diagnosis_get_text (self, "loader-folder"), conda)
         && *diagnosis_get_variable (self, "OCL_ICD_VENDORS") == '\0'
         && *diagnosis_get_variable (self, "OPENCL_VENDOR_PATH") == '\0';
}

gboolean
libraries_are_alike (const char *a, const char *b)
{
  const char *name = basename (a), *end = strstr (name, ".so");
  return end && strncmp (name, basename (b), end - name + strlen (".so")) == 0;
}

DriverTest *
diagnosis_find_test (const Diagnosis *self, const char *library)
{
  for (guint i = 0; i < self->tests->len; i++)
    if (libraries_are_alike (library, ((DriverTest *) self->tests->pdata[i])->library))
      return self->tests->pdata[i];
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
diagnosis_report (Diagnosis *self, const char *kind, const char *format, ...)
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
diagnosis_pass (Diagnosis *self, const char *format, ...)
{
  g_ptr_array_add (self->checkup->passed, FORMATTED ());
}

void
diagnosis_note (Diagnosis *self, const char *format, ...)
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
problem_offer_to_disable (SetupProblem *self, const DriverTest *test)
{
  g_autofree char *renamed = g_strconcat (test->origin, ".disabled", NULL);
  if (g_str_has_suffix (test->origin, ".icd"))
    problem_set_command (self, "sudo mv %s %s", test->origin, renamed);
}
