#include "app/run/spec-words.h"

#include <glib/gi18n.h>

#include "app/widgets/size-text.h"
#include "engine/experiment/spec.h"

static char *
describe_random (const char *size, gsize count, const ElementType *type)
{
  if (type == NULL || type->n_components > 1)
    return g_strdup_printf (ngettext ("%s random value", "%s random values", count), size);
  return scalar_is_float (type->components[0].scalar)
             ? g_strdup_printf (ngettext ("%s random float", "%s random floats", count), size)
             : g_strdup_printf (ngettext ("%s random integer", "%s random integers", count), size);
}

char *
spec_words_describe (const char *text, const ElementType *type)
{
  if (g_ascii_strcasecmp (text, "reference") == 0)
    return g_strdup (_ ("What the reference gives"));

  /* An image's format comes before its data. */
  const char *format_end = g_str_has_prefix (text, "image:") ? strchr (text + strlen ("image:"), ':') : NULL;
  g_autoptr (Spec) spec = spec_parse (format_end ? format_end + 1 : text, NULL);
  if (spec == NULL)
    return NULL;

  g_autofree char *size = size_text_describe (&spec->shape);
  g_autofree char *name = spec->kind == SPEC_FILE ? g_filename_display_basename (spec->detail) : NULL;
  gsize count = 1;
  for (guint axis = 0; axis < spec->shape.rank; axis++)
    count *= spec->shape.sizes[axis];

  switch (spec->kind)
    {
    case SPEC_ZEROS:
      /* Translators: here and below, the first %s is a size, such as "1,024" or "640 × 480". */
      return g_strdup_printf (ngettext ("%s zero", "%s zeros", count), size);
    case SPEC_FILL:
      return g_strdup_printf (_ ("%s times the value %s"), size, spec->detail);
    case SPEC_IOTA:
      return g_strdup_printf (ngettext ("%s value, counting from %s", "%s values, counting from %s", count), size,
                              spec->detail ?: "0");
    case SPEC_RANDOM:
      return describe_random (size, count, type);
    case SPEC_EXPRESSION:
      return g_strdup_printf (ngettext ("%s value from a formula", "%s values from a formula", count), size);
    case SPEC_FILE:
      return g_strdup_printf (_ ("The file %s"), name);
    default:
      return NULL;
    }
}
