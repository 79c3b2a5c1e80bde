/* Turns the raw value of an attribute into text for a person. */

#include "opcl/attributes/rows.h"

/* Adds the separator that goes before any item but the first. */
static GString *
next_item (GString *text, const char *separator)
{
  return text->len > 0 ? g_string_append (text, separator) : text;
}

static void
append_hex (GString *text, guint64 value)
{
  g_string_append_printf (text, "0x%" G_GINT64_MODIFIER "x", value);
}

static void
append_version (GString *text, cl_version version)
{
  g_string_append_printf (text, "%u.%u.%u", CL_VERSION_MAJOR (version), CL_VERSION_MINOR (version),
                          CL_VERSION_PATCH (version));
}

static void
append_constant (GString *text, const AttributeConstant *constants, guint64 value)
{
  while (constants->text != NULL && constants->value != value)
    constants++;

  if (constants->text != NULL)
    g_string_append (text, _ (constants->text));
  else
    append_hex (text, value);
}

static void
append_flags (GString *text, const AttributeConstant *constants, guint64 flags)
{
  for (; constants->text != NULL; constants++)
    if (flags & constants->value)
      {
        g_string_append (next_item (text, ", "), _ (constants->text));
        flags &= ~constants->value;
      }
  if (flags != 0)
    append_hex (next_item (text, ", "), flags);
}

static void
append_number (GString *text, const Attribute *row, guint64 value)
{
  g_autofree char *digits = g_strdup_printf ("%" G_GUINT64_FORMAT, value);
  g_autofree char *size = NULL;

  switch (row->kind)
    {
    case ATTRIBUTE_KIND_HEX:
      append_hex (text, value);
      break;
    case ATTRIBUTE_KIND_BYTES:
      size = g_format_size_full (value, G_FORMAT_SIZE_IEC_UNITS);
      g_string_append (text, size);
      break;
    case ATTRIBUTE_KIND_BITS:
      g_string_append_printf (text, g_dngettext (GETTEXT_PACKAGE, "%s bit", "%s bits", value), digits);
      break;
    case ATTRIBUTE_KIND_MEGAHERTZ:
      g_string_append_printf (text, _ ("%s MHz"), digits);
      break;
    case ATTRIBUTE_KIND_NANOSECONDS:
      g_string_append_printf (text, _ ("%s ns"), digits);
      break;
    case ATTRIBUTE_KIND_PIXELS:
      g_string_append_printf (text, g_dngettext (GETTEXT_PACKAGE, "%s pixel", "%s pixels", value), digits);
      break;
    case ATTRIBUTE_KIND_VERSION:
      append_version (text, value);
      break;
    case ATTRIBUTE_KIND_ENUM:
      append_constant (text, row->constants, value);
      break;
    case ATTRIBUTE_KIND_FLAGS:
    case ATTRIBUTE_KIND_BOOLEANS:
      append_flags (text, row->constants, value);
      break;
    default:
      g_string_append (text, digits);
    }
}

static void
append_words (GString *text, const char *list)
{
  g_auto (GStrv) words = g_strsplit_set (list, " ;", -1);

  for (char **word = words; *word != NULL; word++)
    if (**word != '\0')
      g_string_append (next_item (text, ", "), *word);
}

static void
append_item (GString *text, const Attribute *row, GVariant *item)
{
  const char *name;
  guint32 version;

  switch (row->kind)
    {
    case ATTRIBUTE_KIND_SIZES:
      append_number (next_item (text, " × "), row, g_variant_get_uint64 (item));
      break;
    case ATTRIBUTE_KIND_PROPERTIES:
    case ATTRIBUTE_KIND_CONSTANTS:
      append_constant (next_item (text, ", "), row->constants, g_variant_get_uint64 (item));
      break;
    case ATTRIBUTE_KIND_NAME_VERSIONS:
      g_variant_get (item, "(&su)", &name, &version);
      g_string_append_printf (next_item (text, ", "), "%s ", name);
      append_version (text, version);
      break;
    case ATTRIBUTE_KIND_ID:
      g_string_append_printf (text, "%02x", g_variant_get_byte (item));
      break;
    default:
      append_number (next_item (text, ", "), row, g_variant_get_uint64 (item));
    }
}

static void
append_untyped (GString *text, GVariant *value)
{
  if (g_variant_is_of_type (value, G_VARIANT_TYPE_STRING))
    g_string_append (text, g_variant_get_string (value, NULL));
  else if (g_variant_is_of_type (value, G_VARIANT_TYPE_BOOLEAN))
    g_string_append (text, g_variant_get_boolean (value) ? _ ("yes") : _ ("no"));
  else
    g_variant_print_string (value, text, FALSE);
}

static void
append_pci_address (GString *text, GVariant *value)
{
  gsize count;
  const guint64 *parts = g_variant_get_fixed_array (value, &count, sizeof *parts);

  if (count == 4)
    g_string_append_printf (text, "%04x:%02x:%02x.%x", (guint) parts[0], (guint) parts[1], (guint) parts[2],
                            (guint) parts[3]);
}

static void
append_typed (GString *text, const Attribute *row, GVariant *value)
{
  if (g_variant_is_of_type (value, G_VARIANT_TYPE_UINT64))
    append_number (text, row, g_variant_get_uint64 (value));
  else if (row->kind == ATTRIBUTE_KIND_WORDS)
    append_words (text, g_variant_get_string (value, NULL));
  else if (row->kind == ATTRIBUTE_KIND_PCI_ADDRESS || row->kind == ATTRIBUTE_KIND_AMD_TOPOLOGY)
    append_pci_address (text, value);
  else if (!g_variant_is_container (value))
    append_untyped (text, value);
  else
    for (gsize i = 0; i < g_variant_n_children (value); i++)
      {
        g_autoptr (GVariant) item = g_variant_get_child_value (value, i);
        append_item (text, row, item);
      }
}

char *
attribute_format (const Attribute *self, GVariant *value)
{
  g_return_val_if_fail (value != NULL, NULL);

  GString *text = g_string_new (NULL);

  if (self != NULL && g_variant_is_of_type (value, attribute_get_value_type (self)))
    append_typed (text, self, value);
  else
    append_untyped (text, value);

  if (text->len == 0)
    g_string_append (text, _ ("none"));

  /* A driver's text must not break the line, or steer a terminal. */
  for (char *c = text->str; *c != '\0'; c++)
    if (g_ascii_iscntrl (*c))
      *c = ' ';
  return g_string_free (text, FALSE);
}
