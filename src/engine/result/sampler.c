#include "engine/result/sampler.h"

#include <CL/cl.h>
#include <glib/gi18n.h>

#include "base/fault.h"

#define PREFIX "sampler:"

typedef enum
{
  FILTER,
  ADDRESSING,
  COORDINATES,
  N_CHOICES
} Choice;

typedef struct
{
  const char *name;
  Choice choice;
  guint value;
  const char *constant;
} Word;

#define NAMED(constant) constant, #constant

static const Word words[] = {
  { "nearest", FILTER, NAMED (CL_FILTER_NEAREST) },
  { "linear", FILTER, NAMED (CL_FILTER_LINEAR) },
  { "clamp-to-edge", ADDRESSING, NAMED (CL_ADDRESS_CLAMP_TO_EDGE) },
  { "clamp", ADDRESSING, NAMED (CL_ADDRESS_CLAMP) },
  { "repeat", ADDRESSING, NAMED (CL_ADDRESS_REPEAT) },
  { "mirrored-repeat", ADDRESSING, NAMED (CL_ADDRESS_MIRRORED_REPEAT) },
  { "none", ADDRESSING, NAMED (CL_ADDRESS_NONE) },
  { "pixels", COORDINATES, CL_FALSE },
  { "normalized", COORDINATES, CL_TRUE },
};

static gboolean
choose (const Word *chosen[N_CHOICES], const char *name, GError **error)
{
  for (const Word *word = words; word < words + G_N_ELEMENTS (words); word++)
    if (g_ascii_strcasecmp (name, word->name) == 0)
      {
        if (chosen[word->choice] && chosen[word->choice] != word)
          return refuse (error, _ ("A sampler cannot be both %s and %s. Leave one out."), chosen[word->choice]->name,
                         word->name);
        chosen[word->choice] = word;
        return TRUE;
      }
  return refuse (
      error,
      _ ("\"%s\" does not describe a sampler. Give a filter (nearest, linear), what lies outside (clamp-to-edge, clamp, repeat, mirrored-repeat, none) or the coordinates (pixels, normalized), as in sampler:linear,clamp."),
      name);
}

gboolean
sampler_parse (const char *text, Sampler *sampler, GError **error)
{
  gboolean has_prefix = g_ascii_strncasecmp (text, PREFIX, strlen (PREFIX)) == 0;
  g_auto (GStrv) names = g_strsplit_set (has_prefix ? text + strlen (PREFIX) : text, ", \t", -1);
  const Word *chosen[N_CHOICES] = { NULL };
  for (char **name = names; *name; name++)
    if (**name && !choose (chosen, g_strdelimit (*name, "_", '-'), error))
      return FALSE;

  sampler->filter = chosen[FILTER] ? chosen[FILTER]->value : CL_FILTER_NEAREST;
  sampler->addressing = chosen[ADDRESSING] ? chosen[ADDRESSING]->value : CL_ADDRESS_CLAMP_TO_EDGE;
  gboolean repeats = sampler->addressing == CL_ADDRESS_REPEAT || sampler->addressing == CL_ADDRESS_MIRRORED_REPEAT;
  sampler->normalized = chosen[COORDINATES] ? chosen[COORDINATES]->value : (guint) repeats;
  return sampler->normalized || !repeats
         || refuse (error, _ ("A sampler that repeats needs normalized coordinates. Leave out \"pixels\"."));
}

const char *
sampler_get_name (guint value)
{
  const Word *word = words;
  while (word->value != value)
    word++;
  return word->constant;
}
