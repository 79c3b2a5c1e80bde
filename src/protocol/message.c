#include "protocol/message.h"

#include <glib/gi18n.h>

#include "base/fault.h"

#define MAX_TEXT (1UL << 20)
#define MAX_BYTES (8UL << 20)
#define MAX_ITEMS 65536
#define MAX_FIGURE 1e18

/* The kinds of field whose letters are also their GVariant types. */
#define NUMBER_KINDS "iuxtd"

#define AT(Type, place) (*(Type *) (place))

/* What every LIST_OF() looks like. */
typedef struct __attribute__ ((may_alias))
{
  char *items;
  guint len;
} AnyList;

/* A message lies just after its Header. */
typedef union
{
  const MessageType *type;
  guint64 alignment;
} Header;

gpointer
message_list_add (gpointer list, gsize item_size)
{
  AnyList *self = list;
  self->items = g_realloc_n (self->items, ++self->len, item_size);
  return memset (self->items + (self->len - 1) * item_size, 0, item_size);
}

gpointer
message_new_of_type (const MessageType *type)
{
  Header *header = g_atomic_rc_box_alloc0 (sizeof *header + type->size);
  header->type = type;
  return header + 1;
}

gpointer
message_ref (gpointer message)
{
  return g_atomic_rc_box_acquire ((Header *) message - 1) + 1;
}

static void clear_struct (const MessageType *type, char *data);

static void
clear_value (const MessageField *field, gpointer place)
{
  if (field->kind == 'r')
    clear_struct (field->get_struct_type (), place);
  else if (field->kind == 's')
    g_free (AT (char *, place));
  else if (field->kind == 'S')
    g_strfreev (AT (GStrv, place));
  else if (field->kind == 'B')
    g_bytes_unref (AT (GBytes *, place));
  else if (field->kind == 'v' && AT (GVariant *, place))
    g_variant_unref (AT (GVariant *, place));
}

static void
clear_struct (const MessageType *type, char *data)
{
  for (const MessageField *field = type->fields; field->name; field++)
    if (field->is_list)
      {
        const AnyList *list = (gpointer) (data + field->offset);
        for (guint i = 0; i < list->len; i++)
          clear_value (field, list->items + i * field->size);
        g_free (list->items);
      }
    else
      clear_value (field, data + field->offset);
}

static void
clear_message (gpointer data)
{
  Header *header = data;
  clear_struct (header->type, (char *) (header + 1));
}

void
message_unref (gpointer message)
{
  g_atomic_rc_box_release_full ((Header *) message - 1, clear_message);
}

GVariant *
variant_from_text (const char *text)
{
  return g_variant_new_take_string (g_utf8_make_valid (text ?: "", -1));
}

static GVariant *
pack_value (const MessageField *field, gconstpointer place)
{
  const char *const no_strings[] = { NULL };
  const guint64 *three = place;
  switch (field->kind)
    {
    case 'r':
      return message_pack (field->get_struct_type (), place);
    case 'b':
      return g_variant_new_boolean (AT (gboolean, place) != FALSE);
    case '3':
      return g_variant_new ("(ttt)", three[0], three[1], three[2]);
    case 's':
      return (field->is_raw ? g_variant_new_bytestring : variant_from_text) (AT (char *, place) ?: "");
    case 'S':
      return g_variant_new_bytestring_array (AT (const char *const *, place) ?: no_strings, -1);
    case 'B':
      return AT (GBytes *, place) ? g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, AT (GBytes *, place), TRUE)
                                  : g_variant_new ("ay", NULL);
    case 'v':
      if (g_strcmp0 (field->variant_type, "v") == 0)
        return g_variant_new_variant (AT (GVariant *, place) ?: g_variant_new_boolean (FALSE));
      return AT (GVariant *, place) ?: g_variant_new (field->variant_type ?: "a{sv}", NULL);
    default:
      {
        g_autoptr (GBytes) number = g_bytes_new (place, field->size);
        return g_variant_new_from_bytes (G_VARIANT_TYPE (((char[]){ field->kind, 0 })), number, TRUE);
      }
    }
}

static GVariant *
pack_list (const MessageField *field, const AnyList *list)
{
  if (strchr (NUMBER_KINDS, field->kind))
    return g_variant_new_fixed_array (G_VARIANT_TYPE (((char[]){ field->kind, 0 })), list->items, list->len,
                                      field->size);
  if (list->len == 0)
    {
      g_autofree char *zeros = g_malloc0 (field->size);
      g_autoptr (GVariant) sample = g_variant_ref_sink (pack_value (field, zeros));
      return g_variant_new_array (g_variant_get_type (sample), NULL, 0);
    }

  GVariantBuilder items = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_ARRAY);
  for (guint i = 0; i < list->len; i++)
    g_variant_builder_add_value (&items, pack_value (field, list->items + i * field->size));
  return g_variant_builder_end (&items);
}

GVariant *
message_pack (const MessageType *type, gconstpointer message)
{
  GVariantBuilder tuple = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_TUPLE);
  for (const MessageField *field = type->fields; field->name; field++)
    {
      gconstpointer place = (const char *) message + field->offset;
      g_variant_builder_add_value (&tuple, field->is_list ? pack_list (field, place) : pack_value (field, place));
    }
  return g_variant_builder_end (&tuple);
}

static void unpack_struct (const MessageType *type, GVariant *tuple, char *data);

static void
unpack_value (const MessageField *field, GVariant *value, gpointer place)
{
  guint64 *three = place;
  if (field->kind == 'r')
    unpack_struct (field->get_struct_type (), value, place);
  else if (field->kind == '3')
    g_variant_get (value, "(ttt)", &three[0], &three[1], &three[2]);
  else if (field->kind == 'S')
    AT (GStrv, place) = g_variant_dup_bytestring_array (value, NULL);
  else if (field->kind == 'B')
    AT (GBytes *, place) = g_variant_get_data_as_bytes (value);
  else if (field->kind == 'v')
    AT (GVariant *, place) = (g_strcmp0 (field->variant_type, "v") ? g_variant_ref : g_variant_get_variant) (value);
  else if (field->is_raw)
    AT (char *, place) = g_variant_dup_bytestring (value, NULL);
  else
    g_variant_get (value, (char[]){ field->kind, 0 }, place);

  if (field->is_optional && *AT (char *, place) == '\0')
    g_free (g_steal_pointer ((char **) place));
}

static void
unpack_list (const MessageField *field, GVariant *array, AnyList *list)
{
  list->len = g_variant_n_children (array);
  if (strchr (NUMBER_KINDS, field->kind))
    {
      list->items = g_memdup2 (g_variant_get_data (array), list->len * field->size);
      return;
    }

  list->items = g_malloc0_n (list->len, field->size);
  for (guint i = 0; i < list->len; i++)
    {
      g_autoptr (GVariant) item = g_variant_get_child_value (array, i);
      unpack_value (field, item, list->items + i * field->size);
    }
}

static void
unpack_struct (const MessageType *type, GVariant *tuple, char *data)
{
  for (const MessageField *field = type->fields; field->name; field++)
    {
      g_autoptr (GVariant) value = g_variant_get_child_value (tuple, field - type->fields);
      if (field->is_list)
        unpack_list (field, value, (gpointer) (data + field->offset));
      else
        unpack_value (field, value, data + field->offset);
    }
}

static const char *
check_figures (const double *figures, gsize count)
{
  for (gsize i = 0; i < count; i++)
    if (!(figures[i] >= 0 && figures[i] <= MAX_FIGURE))
      return _ ("It has an impossible time or rate.");
  return NULL;
}

/* A sentence, or NULL. @value is the value of @field, or a part of it. D-Bus limits the nesting. */
static const char *
find_flaw (const MessageField *field, GVariant *value, gboolean is_whole)
{
  if (g_variant_is_of_type (value, G_VARIANT_TYPE_DOUBLE))
    return check_figures (&(double){ g_variant_get_double (value) }, 1);
  if (!g_variant_is_container (value))
    return g_variant_get_size (value) > MAX_TEXT ? _ ("It has a text of more than 1 MiB.") : NULL;

  gsize count = g_variant_n_children (value);
  gboolean is_bytes = g_variant_is_of_type (value, G_VARIANT_TYPE_BYTESTRING);
  gboolean is_limited = field->is_list ? is_whole : g_variant_is_of_type (value, G_VARIANT_TYPE ("ar"));
  if (count > (is_bytes ? MAX_BYTES : is_limited && field->limit ? field->limit : MAX_ITEMS))
    return _ ("It has a list that is far too long.");
  if (g_variant_is_of_type (value, G_VARIANT_TYPE ("ad")))
    return check_figures (g_variant_get_fixed_array (value, &(gsize){ 0 }, sizeof (double)), count);

  gboolean is_struct = field->kind == 'r' && g_variant_is_of_type (value, G_VARIANT_TYPE_TUPLE);
  const char *flaw = NULL;
  for (gsize i = 0; !is_bytes && flaw == NULL && i < count; i++)
    {
      g_autoptr (GVariant) child = g_variant_get_child_value (value, i);
      flaw = find_flaw (is_struct ? &field->get_struct_type ()->fields[i] : field, child, is_struct);
    }
  return flaw;
}

gboolean
message_refuse (const char *flaw, GError **error)
{
  return refuse (error,
                 _ ("The worker's answer makes no sense. %s Try again, or reinstall the driver and OPCL Studio on the "
                    "device's machine."),
                 flaw);
}

gpointer
message_unpack (const MessageType *type, GVariant *value, gboolean is_untrusted, GError **error)
{
  gpointer message = message_new_of_type (type);
  g_autoptr (GVariant) sample = g_variant_ref_sink (message_pack (type, message));
  const char *flaw = g_variant_is_of_type (value, g_variant_get_type (sample)) ? NULL : "";
  for (gsize i = 0; is_untrusted && flaw == NULL && type->fields[i].name; i++)
    {
      g_autoptr (GVariant) child = g_variant_get_child_value (value, i);
      flaw = find_flaw (&type->fields[i], child, TRUE);
    }

  if (flaw)
    {
      message_refuse (flaw, error);
      message_unref (message);
      return NULL;
    }
  unpack_struct (type, value, message);
  return message;
}
