#include "engine/experiment/spec.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/parallel.h"
#include "engine/experiment/expression.h"
#include "engine/experiment/lesson-folders.h"

/* Elements made at a time. */
#define BLOCK 1024

#define RANDOM_INTEGER_LIMIT 100

#define MAX_NAMED_COMPONENTS 16

/* The specs that are a word, a shape and perhaps a detail. */
typedef struct
{
  const char *word;
  SpecKind kind;
  const char *usage, *example;
  gboolean takes_detail, needs_detail;
} Form;

static const Form forms[] = {
  { "zeros", SPEC_ZEROS, "zeros:SHAPE", "zeros:480x640" },
  { "fill", SPEC_FILL, "fill:SHAPE:VALUE", "fill:1024:2.5", TRUE, TRUE },
  { "iota", SPEC_IOTA, "iota:SHAPE[:START]", "iota:1024", TRUE },
  { "random", SPEC_RANDOM, "random:SHAPE[:SEED]", "random:1024:7", TRUE },
  { "expr", SPEC_EXPRESSION, "expr:SHAPE:EXPRESSION", "expr:1024:sin(i*0.1f)", TRUE, TRUE },
  { "local", SPEC_LOCAL, "local:N", "local:64" },
};

/* Makes data in which each value follows from its position alone, so that any core can make any part. */
typedef struct
{
  SpecKind kind;
  const ElementType *type;
  guint8 *data;
  guint64 origin; /* the first value of an iota, or the state that a random sequence starts from */
} Generator;

/* What people write who are used to C, Python or another tool. The first that matches counts. */
static const struct
{
  const char *pattern, *message;
} slips[] = {
  { "^[^:,]*[.](?i)(npy|csv|tsv|txt|png|jpe?g|bin|raw)$",
    N_ ("\"%s\" is not a number or a spec. To read a file, put @ before its name: @FILE.") },
  { "^[[(][^:]*$", N_ ("\"%s\" is not a list of numbers. Leave out the brackets, as in 1,2,3.") },
  { "^[.]?[A-Za-z_]\\w*\\s*=",
    N_ ("\"%s\" is not a list of numbers. Leave out the names, and give all values in their order, as in 1,2,3.") },
  { "^[-+.\\d]+[\\s;]+[-+.\\d]", N_ ("\"%s\" is not a list of numbers. Put commas between them, as in 1,2,3.") },
  { "^[-+.,\\deE\\s]*[.\\d][fFuUlL]+\\s*(,|$)",
    N_ ("\"%s\" has a suffix from C. Leave it out: the parameter gives the type.") },
  { "^\\w+:([^:]*[*/+]|[A-Za-wyz_]\\w*(:|$))",
    N_ ("The size in \"%s\" is not a shape. Write N, HxW or DxHxW, with any param or formula in braces, as in zeros:{2*n}.") },
};

/* Replaces the message about @text, which has been refused, where it is a known slip. */
static void
explain_slip (const char *text, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (slips); i++)
    if (g_regex_match_simple (slips[i].pattern, text, G_REGEX_RAW, 0))
      {
        g_clear_error (error);
        refuse (error, _ (slips[i].message), text);
        return;
      }
}

static gboolean
check_values (const char *list, GError **error)
{
  g_auto (GStrv) values = g_strsplit (list, ",", -1);

  for (guint i = 0; values[i]; i++)
    {
      guint64 unused;
      if (*g_strstrip (values[i]) == '\0')
        return refuse (error,
                       _ ("Value %u of the list is missing. Put one comma between two numbers, and none at the end."),
                       i + 1);
      if (!scalar_is_number (values[i]))
        return scalar_parse (SCALAR_DOUBLE, values[i], &unused, error);
    }
  return TRUE;
}

static gboolean
parse_origin (const Spec *self, guint64 *origin, GError **error)
{
  if (scalar_parse (self->kind == SPEC_IOTA ? SCALAR_LONG : SCALAR_ULONG, self->detail, origin, NULL))
    return TRUE;
  if (self->kind == SPEC_IOTA)
    return refuse (error, _ ("An iota cannot start at \"%s\". Give a whole number, such as 100."), self->detail);
  return refuse (error, _ ("\"%s\" is not a seed. Give a whole number of 0 or more, such as 7."), self->detail);
}

static gboolean
parse_form (Spec *self, const Form *form, const char *text, char **parts, GError **error)
{
  const char *detail = parts[1] && parts[2] ? g_strstrip (parts[2]) : NULL;
  guint64 origin;

  if (parts[1] == NULL || (detail ? !form->takes_detail || *detail == '\0' : form->needs_detail))
    return refuse (error, _ ("\"%s\" does not have the form %s. An example is %s."), text, form->usage, form->example);

  self->kind = form->kind;
  self->detail = g_strdup (detail);
  if (!shape_parse (parts[1], &self->shape, error))
    return FALSE;
  if (detail == NULL)
    return TRUE;
  if (self->kind == SPEC_EXPRESSION)
    return expression_check (detail, error);
  return self->kind == SPEC_FILL ? check_values (detail, error) : parse_origin (self, &origin, error);
}

static gboolean
parse (Spec *self, const char *text, GError **error)
{
  if (*text == '\0')
    return refuse (error,
                   _ ("The value is missing. Give numbers such as 1,2,3, or a spec such as zeros:1024 or @data.npy."));
  if (*text == '@')
    {
      *self = (Spec){ SPEC_FILE, .detail = g_strdup (text + 1) };
      return text[1] != '\0' || refuse (error, _ ("A file's name must follow the @, as in @data.npy."));
    }
  if (g_ascii_strcasecmp (text, "null") == 0)
    {
      self->kind = SPEC_NULL;
      return TRUE;
    }

  g_auto (GStrv) parts = g_strsplit (text, ":", 3);
  const char *word = g_strstrip (parts[0]);
  for (gsize i = 0; i < G_N_ELEMENTS (forms); i++)
    if (g_ascii_strcasecmp (word, forms[i].word) == 0)
      return parse_form (self, &forms[i], text, parts, error);
  if (g_ascii_strcasecmp (word, "image") == 0 || g_ascii_strcasecmp (word, "sampler") == 0)
    return refuse (error, _ ("\"%s\" is for a parameter of another type. Give numbers, or a spec such as zeros:1024."),
                   text);

  if (parts[1] || (strchr (text, ',') == NULL && strspn (text, "0123456789+-") == 0 && !scalar_is_number (text)))
    return refuse (
        error,
        _ ("\"%s\" is not a number or a spec. Use numbers such as 1,2,3, zeros:SHAPE, fill:SHAPE:VALUE, iota:SHAPE, random:SHAPE, expr:SHAPE:EXPRESSION, local:N, null, or @FILE for a file."),
        text);
  *self = (Spec){ SPEC_VALUES, .detail = g_strdup (text) };
  return check_values (text, error);
}

Spec *
spec_parse (const char *text, GError **error)
{
  g_autoptr (Spec) self = g_new0 (Spec, 1);
  g_autofree char *trimmed = g_strstrip (g_strdup (text));
  if (parse (self, trimmed, error))
    return g_steal_pointer (&self);
  explain_slip (trimmed, error);
  return NULL;
}

void
spec_free (Spec *self)
{
  g_free (self->detail);
  g_free (self);
}

/* Fills @count elements from @values, which start over when they run out. */
static gboolean
store_values (const ElementType *type, char **values, guint8 *data, gsize count, GError **error)
{
  char **value = values;
  for (gsize i = 0; i < count; i++)
    for (const Component *component = type->components; component < type->components + type->n_components; component++)
      {
        if (!scalar_parse (component->scalar, g_strstrip (*value), data + i * type->size + component->offset, error))
          return FALSE;
        if (*++value == NULL)
          value = values;
      }
  return TRUE;
}

static void
refuse_count (const ElementType *type, guint n_values, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; i < MIN (type->n_components, MAX_NAMED_COMPONENTS); i++)
    g_string_append_printf (names, "%s%s", i ? ", " : "", type->components[i].name);
  if (type->n_components > MAX_NAMED_COMPONENTS)
    g_string_append (names, ", …");

  /* Translators: the last %s lists the names of a struct's fields or a vector's components. */
  refuse (error,
          _ ("Type %s takes %u values for each element, but the list has %u. Give a value for every component: %s."),
          type->name, type->n_components, n_values, names->str);
}

static Array *
make_list (const Spec *self, const ElementType *type, const ReadOptions *options, GError **error)
{
  g_auto (GStrv) values = g_strsplit (self->detail, ",", -1);
  guint n_values = g_strv_length (values);
  Shape shape = { 1, { n_values / type->n_components } };
  gsize size;

  if (n_values % type->n_components != 0)
    {
      refuse_count (type, n_values, error);
      return NULL;
    }

  g_autoptr (Storage) storage =
      read_options_apply (options, type, &shape, &size, error) ? storage_new (size, error) : NULL;
  if (storage == NULL || !store_values (type, values, storage_get_data (storage), shape_get_count (&shape), error))
    return NULL;
  return array_new_from_storage (type, &shape, g_steal_pointer (&storage));
}

/* Copies the first element over the others, in runs that double while they are short. */
static void
repeat_part (guint part, gsize start, gsize end, gpointer data)
{
  const Generator *generator = data;
  gsize size = generator->type->size;
  guint8 *first = generator->data + start * size;

  if (start > 0)
    memcpy (first, generator->data, size);
  for (gsize done = 1, run; done < end - start; done += run)
    {
      run = MIN (MIN (done, BLOCK), end - start - done);
      memcpy (first + done * size, first, run * size);
    }
}

static gboolean
fill (const Spec *self, Generator *generator, gsize count, GError **error)
{
  const ElementType *type = generator->type;
  g_auto (GStrv) values = g_strsplit (self->detail, ",", -1);
  guint n_values = g_strv_length (values);

  if (n_values != 1 && n_values != type->n_components)
    return refuse (error, _ ("A fill has one value, or one for each component. Type %s has %u, but %u were given."),
                   type->name, type->n_components, n_values);
  if (!store_values (type, values, generator->data, 1, error))
    return FALSE;
  parallel_for (count, type->size, repeat_part, generator);
  return TRUE;
}

/* The output function of SplitMix64. Saved experiments rely on the sequence, so it must never change. */
static guint64
mix (guint64 state)
{
  state = (state ^ state >> 30) * 0xbf58476d1ce4e5b9;
  state = (state ^ state >> 27) * 0x94d049bb133111eb;
  return state ^ state >> 31;
}

/* FNV-1a. */
static guint64
make_seed (const char *name)
{
  guint64 hash = 0xcbf29ce484222325;
  for (const char *c = name ? name : ""; *c != '\0'; c++)
    hash = (hash ^ (guchar) *c) * 0x100000001b3;
  return hash;
}

static guint64
draw (const Generator *generator, guint64 position)
{
  return mix (generator->origin + (position + 1) * 0x9e3779b97f4a7c15);
}

/* Makes component @c of @count elements. */
static void
generate_block (const Generator *generator, gsize first, gsize count, guint c)
{
  const ElementType *type = generator->type;
  Scalar scalar = type->components[c].scalar;
  guint8 *to = generator->data + first * type->size + type->components[c].offset;
  guint64 position = first * type->n_components + c, step = type->n_components;

  if (generator->kind == SPEC_RANDOM && scalar_is_float (scalar))
    {
      /* No more bits than the type has, or some would round up to 1. */
      int bits = scalar == SCALAR_HALF ? 11 : scalar == SCALAR_FLOAT ? FLT_MANT_DIG : DBL_MANT_DIG;
      double unit = 1.0 / (double) (G_GINT64_CONSTANT (1) << bits), reals[BLOCK];
      for (gsize i = 0; i < count; i++)
        reals[i] = (double) (gint64) (draw (generator, position + i * step) >> (64 - bits)) * unit;
      scalar_convert (scalar, to, type->size, SCALAR_DOUBLE, reals, sizeof (double), count);
      return;
    }

  guint64 wholes[BLOCK];
  for (gsize i = 0; i < count; i++, position += step)
    wholes[i] = generator->kind == SPEC_IOTA ? generator->origin + position
                                             : (draw (generator, position) >> 32) * RANDOM_INTEGER_LIMIT >> 32;

  /* An integer type takes the low bytes alone, and so wraps. */
  Scalar source = scalar_is_float (scalar) ? SCALAR_LONG : scalar;
  gsize low_bytes = G_BYTE_ORDER == G_LITTLE_ENDIAN ? 0 : sizeof (guint64) - scalar_get_size (source);
  scalar_convert (scalar, to, type->size, source, (guint8 *) wholes + low_bytes, sizeof (guint64), count);
}

static void
generate_part (guint part, gsize start, gsize end, gpointer data)
{
  const Generator *generator = data;
  for (gsize first = start; first < end; first += BLOCK)
    for (guint c = 0; c < generator->type->n_components; c++)
      generate_block (generator, first, MIN (BLOCK, end - first), c);
}

/* A half cannot count far, and does not wrap. */
static gboolean
check_iota (const Generator *generator, gsize count, GError **error)
{
  const ElementType *type = generator->type;

  for (guint c = 0; c < type->n_components; c++)
    {
      Scalar scalar = type->components[c].scalar;
      guint64 ends[] = { generator->origin + c, generator->origin + (count - 1) * type->n_components + c }, unused;
      if (scalar_is_float (scalar) && scalar_convert (scalar, &unused, 0, SCALAR_LONG, ends, sizeof *ends, 2) < 2)
        {
          g_autofree char *range = scalar_describe_range (scalar);
          /* Translators: the last %s is a sentence such as "Type half holds magnitudes up to 65504." */
          return refuse (error, _ ("This iota counts too far for type %s. %s Use a smaller shape, or random:."),
                         scalar_get_name (scalar), range);
        }
    }
  return TRUE;
}

static gboolean
generate (const Spec *self, Generator *generator, gsize count, const char *name, GError **error)
{
  if (self->kind == SPEC_FILL)
    return fill (self, generator, count, error);

  generator->origin = self->kind == SPEC_RANDOM ? make_seed (name) : 0;
  if (self->detail && !parse_origin (self, &generator->origin, error))
    return FALSE;
  if (self->kind == SPEC_IOTA && !check_iota (generator, count, error))
    return FALSE;

  parallel_for (count, generator->type->size, generate_part, generator);
  return TRUE;
}

static Array *
make_shaped (const Spec *self, const ElementType *type, const char *name, const ReadOptions *options, GError **error)
{
  Shape shape = self->shape;
  gsize size;
  if (!read_options_apply (options, type, &shape, &size, error))
    return NULL;

  if (self->kind == SPEC_ZEROS)
    {
      g_autoptr (GBytes) zeros = storage_new_zeros (size, error);
      return zeros ? array_new (type, &shape, zeros) : NULL;
    }

  g_autoptr (Storage) storage = storage_new (size, error);
  if (storage == NULL)
    return NULL;
  Generator generator = { self->kind, type, storage_get_data (storage) };
  if (!generate (self, &generator, shape_get_count (&shape), name, error))
    return NULL;
  return array_new_from_storage (type, &shape, g_steal_pointer (&storage));
}

Array *
spec_make_array (const Spec *self, const ElementType *type, const char *name, const char *folder,
                 const ReadOptions *options, GError **error)
{
  g_return_val_if_fail (self->kind != SPEC_LOCAL && self->kind != SPEC_NULL, NULL);

  if (self->kind == SPEC_EXPRESSION)
    {
      refuse (error, _ ("An expression cannot be evaluated here. Give numbers, or a formula in braces."));
      return NULL;
    }
  if (self->kind == SPEC_VALUES)
    return make_list (self, type, options, error);
  if (self->kind != SPEC_FILE)
    return make_shaped (self, type, name, options, error);

  g_autofree char *path = lesson_folders_resolve (self->detail, folder, error);
  return path ? array_file_read (path, type, options, error) : NULL;
}
