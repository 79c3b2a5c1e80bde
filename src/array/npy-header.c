/* The header is a Python dictionary: {'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }. For records, 'descr'
 * is a list of (name, descr) or (name, descr, shape). */

#include "array/npy-header.h"

#include <glib/gi18n.h>

#include "base/fault.h"

#define MAX_HEADER_SIZE (16UL << 20)
#define MAX_DEPTH 32
#define MAX_FIELDS (1U << 20)
#define MAX_ITEM_SIZE (1UL << 30)
#define MAX_NAME_SIZE 256

typedef struct
{
  const char *next;
  NpyHeader *header;
  char *foreign_type; /* the type that stopped the parser, where the header itself is sound */
  gboolean is_past_limit;
} Parser;

static gboolean parse_type (Parser *self, const char *name, guint depth);

char
npy_get_kind (Scalar scalar)
{
  return scalar_is_float (scalar) ? 'f' : scalar_is_signed (scalar) ? 'i' : 'u';
}

/* Gives @is_within, and notes where it does not hold. */
static gboolean
check_limit (Parser *self, gboolean is_within)
{
  self->is_past_limit |= !is_within;
  return is_within;
}

static char
peek (Parser *self)
{
  while (g_ascii_isspace (*self->next))
    self->next++;
  return *self->next;
}

static gboolean
take (Parser *self, const char *token)
{
  if (peek (self) == '\0' || strncmp (self->next, token, strlen (token)) != 0)
    return FALSE;
  self->next += strlen (token);
  return TRUE;
}

/* After an entry of a list comes a comma, or else the list's end. */
static gboolean
take_separator (Parser *self, char closing)
{
  return take (self, ",") || peek (self) == closing;
}

static char *
take_string (Parser *self)
{
  char quote = peek (self);
  if (quote != '\'' && quote != '"')
    return NULL;

  const char *start = self->next + 1, *end = start;
  for (; *end != quote; end++)
    if (*end == '\0' || (*end == '\\' && *++end == '\0'))
      return NULL;
  self->next = end + 1;
  return g_strndup (start, end - start);
}

/* @count stops at G_MAXSIZE. */
static gboolean
parse_shape (Parser *self, gsize axes[NPY_MAX_AXES], guint *n_axes, gsize *count)
{
  if (!take (self, "("))
    return FALSE;

  for (*n_axes = 0, *count = 1; !take (self, ")");)
    {
      if (!check_limit (self, *n_axes < NPY_MAX_AXES) || !g_ascii_isdigit (peek (self)))
        return FALSE;
      gsize size = axes[(*n_axes)++] = g_ascii_strtoull (self->next, (char **) &self->next, 10);
      if (!g_size_checked_mul (count, *count, size))
        *count = G_MAXSIZE;

      take (self, "L"); /* from Python 2 */
      if (!take_separator (self, ')'))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_field (NpyHeader *header, char kind, gsize size, gboolean is_swapped)
{
  NpyField field = { .is_swapped = is_swapped && size > 1, .offset = header->item_size, .size = size };
  while (field.scalar < N_SCALARS && (npy_get_kind (field.scalar) != kind || scalar_get_size (field.scalar) != size))
    field.scalar++;
  field.is_long_double = field.scalar == N_SCALARS;
  if (field.is_long_double && (kind != 'f' || size != sizeof (long double)))
    return FALSE;

  g_array_append_val (header->fields, field);
  header->item_size += size;
  return TRUE;
}

/* Such as "<f4": the byte order, the kind and the size. In a record, bytes of no kind are padding. */
static gboolean
add_plain_type (NpyHeader *header, const char *text, gboolean may_be_padding)
{
  gboolean is_swapped = (*text == '<' || *text == '>') && *text != NPY_NATIVE_ORDER;
  guint64 size;

  text += strspn (text, "<>|=");
  if (*text == '\0' || !g_ascii_string_to_unsigned (text + 1, 10, 1, MAX_ITEM_SIZE, &size, NULL))
    return FALSE;

  if (*text == 'V' && may_be_padding)
    header->item_size += size;
  else if (*text == 'c' && size % 2 == 0)
    {
      for (int part = 0; part < 2; part++)
        if (!add_field (header, 'f', size / 2, is_swapped))
          return FALSE;
    }
  else
    return add_field (header, *text == 'b' && size == 1 ? 'u' : *text, size, is_swapped);
  return TRUE;
}

/* Makes an array of @count out of all that the item has from field @first and byte @start on. */
static gboolean
repeat_fields (NpyHeader *header, guint first, gsize start, gsize count)
{
  gsize n_fields = header->fields->len - first, size = header->item_size - start;
  if (count > MAX_FIELDS || first + n_fields * count > MAX_FIELDS || start + size * count > MAX_ITEM_SIZE)
    return FALSE;

  g_array_set_size (header->fields, first + n_fields * count);
  for (gsize i = first + n_fields; i < header->fields->len; i++)
    {
      NpyField *field = &g_array_index (header->fields, NpyField, i);
      *field = *(field - n_fields);
      field->offset += size;
    }
  header->item_size = start + size * count;
  return TRUE;
}

/* A string, or a title and a string. */
static char *
take_name (Parser *self)
{
  gboolean has_title = take (self, "(");
  g_autofree char *first = take_string (self);
  g_autofree char *second = first && has_title && take (self, ",") ? take_string (self) : NULL;
  return !has_title ? g_steal_pointer (&first) : second && take (self, ")") ? g_steal_pointer (&second) : NULL;
}

static gboolean
parse_member (Parser *self, const char *record, guint depth)
{
  guint first = self->header->fields->len, n_axes;
  gsize start = self->header->item_size, axes[NPY_MAX_AXES], count = 1;

  g_autofree char *own = take (self, "(") ? take_name (self) : NULL;
  if (own == NULL)
    return FALSE;

  char name[MAX_NAME_SIZE];
  g_snprintf (name, sizeof name, "%s%s%s", record, *record ? "." : "", own);
  if (!take (self, ",") || !parse_type (self, name, depth) || !take_separator (self, ')'))
    return FALSE;
  if (peek (self) == '(' && !(parse_shape (self, axes, &n_axes, &count) && count > 0 && take_separator (self, ')')))
    return FALSE;
  return take (self, ")") && check_limit (self, repeat_fields (self->header, first, start, count));
}

static gboolean
parse_type (Parser *self, const char *name, guint depth)
{
  if (take (self, "["))
    {
      self->header->is_record = TRUE;
      while (!take (self, "]"))
        if (!check_limit (self, depth < MAX_DEPTH) || !parse_member (self, name, depth + 1)
            || !take_separator (self, ']'))
          return FALSE;
      return TRUE;
    }

  g_autofree char *text = take_string (self);
  GArray *fields = self->header->fields;
  guint first = fields->len;
  if (text && add_plain_type (self->header, text, depth > 0))
    {
      for (guint i = first; i < fields->len; i++)
        g_array_index (fields, NpyField, i).name = g_string_chunk_insert_const (self->header->names, name);
      return TRUE;
    }
  self->foreign_type = text ? g_utf8_make_valid (text, (gssize) MIN (strlen (text), 32)) : NULL;
  return FALSE;
}

static gboolean
parse_dictionary (Parser *self)
{
  NpyHeader *header = self->header;
  gboolean has_type = FALSE, has_order = FALSE, has_shape = FALSE;

  if (!take (self, "{"))
    return FALSE;
  while (!take (self, "}"))
    {
      g_autofree char *key = take_string (self);
      gboolean is_sound = FALSE;
      if (key == NULL || !take (self, ":"))
        return FALSE;

      if (g_str_equal (key, "descr") && !has_type)
        is_sound = has_type = parse_type (self, "", 0);
      else if (g_str_equal (key, "shape") && !has_shape)
        is_sound = has_shape = parse_shape (self, header->axes, &header->n_axes, &header->n_items);
      else if (g_str_equal (key, "fortran_order") && !has_order)
        {
          header->is_fortran_order = take (self, "True");
          is_sound = has_order = header->is_fortran_order || take (self, "False");
        }
      if (!is_sound || !take_separator (self, '}'))
        return FALSE;
    }
  return has_type && has_order && has_shape && peek (self) == '\0';
}

static gboolean
refuse_cut_header (const Input *input, GError **error)
{
  return refuse (error, _ ("File \"%s\" is cut short inside its header. Save or copy it again."), input->name);
}

/* The file starts with the magic, two bytes of version and the length of the text. */
static gboolean
locate_text (const Input *input, gsize *start, gsize *length, GError **error)
{
  guint8 lead[NPY_MAGIC_SIZE + 6] = { 0 };
  if (!input_read (input, 0, lead, MIN (sizeof lead, input->size), error))
    return FALSE;

  if (memcmp (lead, "PK", 2) == 0)
    return refuse (error, _ ("File \"%s\" is an archive of arrays (.npz). Save one array with numpy.save()."),
                   input->name);
  if (memcmp (lead, NPY_MAGIC, MIN (NPY_MAGIC_SIZE, input->size)) != 0)
    return refuse (
        error, _ ("File \"%s\" is not a NumPy file. Save it with numpy.save(), or name it .bin if it holds raw bytes."),
        input->name);
  if (input->size < sizeof lead)
    return refuse_cut_header (input, error);

  guint version = lead[NPY_MAGIC_SIZE];
  if (version < 1 || version > 3)
    return refuse (error, _ ("File \"%s\" has version %u of NumPy's format. Save it in version 1, 2 or 3."),
                   input->name, version);

  *start = version == 1 ? sizeof lead - 2 : sizeof lead;
  *length = 0;
  for (gsize i = *start; i-- > NPY_MAGIC_SIZE + 2;)
    *length = *length << 8 | lead[i];
  if (*start + *length > input->size)
    return refuse_cut_header (input, error);
  if (*length > MAX_HEADER_SIZE)
    return refuse (error, _ ("File \"%s\" has a header of more than 16 MiB. Save it as a plain array of numbers."),
                   input->name);
  return TRUE;
}

static gboolean
parse (NpyHeader *self, const Input *input, GError **error)
{
  gsize start = 0, length = 0;
  if (!locate_text (input, &start, &length, error))
    return FALSE;
  self->data_offset = start + length;

  g_autofree char *text = g_malloc0 (length + 1);
  if (!input_read (input, start, text, length, error))
    return FALSE;

  Parser parser = { text, self };
  if (parse_dictionary (&parser))
    return TRUE;

  g_autofree char *foreign_type = parser.foreign_type;
  if (foreign_type)
    return refuse (
        error, _ ("File \"%s\" holds data of NumPy type \"%s\", not numbers. Convert it with astype() before saving."),
        input->name, foreign_type);
  if (parser.is_past_limit)
    return refuse (
        error,
        _ ("The array in \"%s\" is past a limit: %d axes, records within records %d deep, or %u numbers or 1 GiB in a record. Save a plainer array."),
        input->name, NPY_MAX_AXES, MAX_DEPTH, MAX_FIELDS);
  return refuse (error, _ ("The header of \"%s\" is damaged at byte %zu. Save the array again with numpy.save()."),
                 input->name, start + (parser.next - text));
}

static gboolean
check_size (const NpyHeader *self, const Input *input, GError **error)
{
  gsize present = input->size - self->data_offset, promised;

  if (self->n_items == 0 || self->fields->len == 0)
    return refuse (error, _ ("The array in \"%s\" is empty. A buffer needs at least one element."), input->name);
  if (!g_size_checked_mul (&promised, self->n_items, self->item_size))
    promised = G_MAXSIZE;
  if (promised > present)
    return refuse (
        error,
        _ ("File \"%s\" is cut short: its header promises %zu bytes of data, but it has %zu. Save or copy it again."),
        input->name, promised, present);
  if (promised < present)
    return refuse (
        error,
        _ ("File \"%s\" goes on after its array: its header promises %zu bytes of data, but it has %zu. Save one array to a file."),
        input->name, promised, present);
  return TRUE;
}

NpyHeader *
npy_header_read (const Input *input, GError **error)
{
  g_autoptr (NpyHeader) self = g_new0 (NpyHeader, 1);
  self->fields = g_array_new (FALSE, FALSE, sizeof (NpyField));
  self->names = g_string_chunk_new (MAX_NAME_SIZE);
  return parse (self, input, error) && check_size (self, input, error) ? g_steal_pointer (&self) : NULL;
}

void
npy_header_free (NpyHeader *self)
{
  g_array_unref (self->fields);
  g_string_chunk_free (self->names);
  g_free (self);
}
