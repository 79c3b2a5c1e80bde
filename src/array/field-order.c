#include "array/field-order.h"

#include <glib/gi18n.h>

#include "base/fault.h"

#define UNMATCHED G_MAXUINT

typedef gboolean (*Matcher) (const char *component, const char *field);

/* "items.x" for "items[2].x", since a record names an array once. */
static char *
drop_indices (const char *name)
{
  GString *plain = g_string_new (NULL);
  for (const char *c = name; *c != '\0'; c++)
    if (*c == '[' && strchr (c, ']'))
      c = strchr (c, ']');
    else
      g_string_append_c (plain, *c);
  return g_string_free (plain, FALSE);
}

static gboolean
is_equal (const char *component, const char *field)
{
  return strcmp (component, field) == 0;
}

static gboolean
is_equal_but_for_case (const char *component, const char *field)
{
  return g_ascii_strcasecmp (component, field) == 0;
}

/* "x [m]", "x (mm)" or "x/mm" */
static gboolean
is_equal_but_for_unit (const char *component, const char *field)
{
  gsize length = strlen (component);
  if (g_ascii_strncasecmp (component, field, length) != 0)
    return FALSE;

  const char *rest = field + length;
  return *rest == ' ' ? strchr ("[(/", rest[strspn (rest, " ")]) != NULL
                      : *rest == '(' || *rest == '/' || (*rest == '[' && !g_ascii_isdigit (rest[1]));
}

/* The parts of "position.x" may be in a file as the array "position", or as "position.s0". */
static gboolean
is_of_same_member (const char *component, const char *field)
{
  const char *dot = strrchr (component, '.');
  gsize length = dot ? (gsize) (dot - component) : 0;
  return dot && g_ascii_strncasecmp (component, field, length) == 0 && (field[length] == '\0' || field[length] == '.');
}

/* Gives @component the first field that matches and is free. */
static void
match (Matcher matches, const char *component, const char *const *names, guint count, gboolean *is_taken, guint *place)
{
  for (guint i = 0; *place == UNMATCHED && i < count; i++)
    if (!is_taken[i] && matches (component, names[i]))
      {
        is_taken[i] = TRUE;
        *place = i;
      }
}

guint *
field_order_find (const ElementType *type, const char *const *names, const char *file, GError **error)
{
  static const Matcher matchers[] = { is_equal, is_equal_but_for_case, is_equal_but_for_unit, is_of_same_member };
  guint count = type->n_components;
  g_autofree guint *order = g_new (guint, count);
  g_autofree gboolean *is_taken = g_new0 (gboolean, count);

  for (guint i = 0; i < count; i++)
    order[i] = UNMATCHED;
  for (gsize round = 0; round < G_N_ELEMENTS (matchers); round++)
    for (guint i = 0; i < count; i++)
      {
        g_autofree char *plain = drop_indices (type->components[i].name);
        match (matchers[round], type->components[i].name, names, count, is_taken, &order[i]);
        match (matchers[round], plain, names, count, is_taken, &order[i]);
      }

  guint n_matched = 0, missing = 0, moved = UNMATCHED;
  for (guint i = count; i-- > 0;)
    if (order[i] == UNMATCHED)
      missing = i;
    else
      {
        n_matched++;
        moved = order[i] != i ? i : moved;
      }
  if (n_matched == count)
    return g_steal_pointer (&order);

  /* A vector's names are not the user's, so one alone, as in "time,x", is chance. */
  if (moved != UNMATCHED && (type->is_struct || n_matched > 1))
    {
      refuse (
          error,
          _ ("\"%s\" cannot be read as type %s by name, since it has no \"%s\"; nor in order, since its \"%s\" is in another place. Give it the type's names."),
          file, type->name, type->components[missing].name, type->components[moved].name);
      return NULL;
    }
  for (guint i = 0; i < count; i++)
    order[i] = i;
  return g_steal_pointer (&order);
}
