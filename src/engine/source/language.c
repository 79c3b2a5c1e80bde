#include "engine/source/language.h"

static const Language languages[] = {
  { "CL1.0", 100 }, { "CL1.1", 110 },       { "CL1.2", 120 },          { "CL2.0", 200 },           { "CL3.0", 300 },
  { "CL3.1", 310 }, { "CLC++", 200, TRUE }, { "CLC++1.0", 200, TRUE }, { "CLC++2021", 300, TRUE },
};

const Language *
language_find (const char *const *options)
{
  const char *name = "";
  for (; *options; options++)
    if (g_str_has_prefix (*options, LANGUAGE_OPTION))
      name = *options + strlen (LANGUAGE_OPTION);

  for (guint i = 0; i < G_N_ELEMENTS (languages); i++)
    if (g_ascii_strcasecmp (name, languages[i].name) == 0)
      return &languages[i];
  return NULL;
}

const Language *
language_from_version (guint version)
{
  const Language *language = languages;
  while (language->version < version && !language[1].is_cxx)
    language++;
  return language;
}
