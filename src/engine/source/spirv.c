#include "engine/source/spirv.h"

#include "engine/experiment/words.h"

#define MAGIC 0x07230203
#define HEADER_WORDS 5
#define TYPES_NOTE "kernel_arg_type."

enum
{
  OP_NAME = 5,
  OP_STRING = 7,
  OP_ENTRY_POINT = 15,
  OP_TYPE_INT = 21,
  OP_TYPE_FLOAT = 22,
  OP_TYPE_VECTOR = 23,
  OP_TYPE_POINTER = 32,
  OP_FUNCTION = 54,
  OP_FUNCTION_PARAMETER = 55,
};

typedef struct
{
  GHashTable *names, *entries, *types; /* id → text; a pointer's type is "global float *" */
  GHashTable *written_types;           /* kernel → its parameters' types in the source, which have their signs */
  GHashTable *signatures;
  const char *kernel; /* whose parameters are being read */
  GString *signature;
  guint position;
} Reader;

static guint32
get_word (GBytes *bytes, gsize place)
{
  guint32 word;
  memcpy (&word, (const char *) g_bytes_get_data (bytes, NULL) + place * sizeof word, sizeof word);
  return word;
}

gboolean
spirv_is_module (GBytes *bytes)
{
  return g_bytes_get_size (bytes) >= sizeof (guint32) && get_word (bytes, 0) == MAGIC;
}

static const char *
look_up (GHashTable *table, guint32 id, const char *otherwise)
{
  const char *text = g_hash_table_lookup (table, GUINT_TO_POINTER (id));
  return text ? text : otherwise;
}

static char *
make_type (const Reader *self, guint opcode, const guint32 *operands)
{
  static const char *const integers[] = { [1] = "char", [2] = "short", [4] = "int", [8] = "long" };
  static const char *const floats[] = { [2] = "half", [4] = "float", [8] = "double" };
  static const char *const spaces[] = { [0] = "constant", [4] = "local", [5] = "global" };

  if (opcode == OP_TYPE_INT || opcode == OP_TYPE_FLOAT)
    return operands[1] <= 64 ? g_strdup ((opcode == OP_TYPE_INT ? integers : floats)[operands[1] / 8]) : NULL;

  const char *element = look_up (self->types, operands[opcode == OP_TYPE_VECTOR ? 1 : 2], "opaque");
  if (strpbrk (element, opcode == OP_TYPE_VECTOR ? "*0123456789" : "*"))
    element = "opaque";
  if (opcode == OP_TYPE_VECTOR)
    return g_strdup_printf ("%s%u", element, operands[2]);
  if (operands[1] >= G_N_ELEMENTS (spaces) || spaces[operands[1]] == NULL)
    return NULL;
  return g_strdup_printf ("%s %s *", spaces[operands[1]], element);
}

static void
note_written_types (Reader *self, const char *text)
{
  const char *kernel = text + strlen (TYPES_NOTE), *dot = strchr (kernel, '.');
  if (dot)
    g_hash_table_insert (self->written_types, g_strndup (kernel, dot - kernel), g_strsplit (dot + 1, ",", -1));
}

/* SPIR-V's integers have no sign. */
static void
add_parameter (Reader *self, guint32 type_id, guint32 id)
{
  const char *type = look_up (self->types, type_id, "opaque"), *name = look_up (self->names, id, "");
  const char *element = strchr (type, ' ') ? strchr (type, ' ') + 1 : type;
  char **written = g_hash_table_lookup (self->written_types, self->kernel);
  if (written && written[self->position] == NULL)
    g_hash_table_remove (self->written_types, self->kernel);
  const char *own = written && g_hash_table_contains (self->written_types, self->kernel) ? written[self->position] : "";
  gboolean is_unsigned = own[0] == 'u' && strncmp (own + 1, element, strcspn (element, " ")) == 0;

  g_string_append_printf (self->signature, "%s%.*s%s%s %s", self->position++ > 0 ? ", " : "", (int) (element - type),
                          type, is_unsigned ? "u" : "", element, word_is_identifier (name) ? name : "");
}

static void
end_kernel (Reader *self)
{
  if (self->kernel)
    g_hash_table_insert (self->signatures, g_strdup (self->kernel), g_strdup (self->signature->str));
  self->kernel = NULL;
  self->position = 0;
  g_string_truncate (self->signature, 0);
}

/* @operands are followed by zeros, so a short instruction and an unfinished string are safe to read. */
static void
read_instruction (Reader *self, guint opcode, const guint32 *operands)
{
  if (opcode != OP_FUNCTION_PARAMETER)
    end_kernel (self);

  if (opcode == OP_NAME)
    g_hash_table_insert (self->names, GUINT_TO_POINTER (operands[0]), g_strdup ((const char *) &operands[1]));
  else if (opcode == OP_STRING && g_str_has_prefix ((const char *) &operands[1], TYPES_NOTE))
    note_written_types (self, (const char *) &operands[1]);
  else if (opcode == OP_ENTRY_POINT)
    g_hash_table_insert (self->entries, GUINT_TO_POINTER (operands[1]), g_strdup ((const char *) &operands[2]));
  else if ((opcode >= OP_TYPE_INT && opcode <= OP_TYPE_VECTOR) || opcode == OP_TYPE_POINTER)
    g_hash_table_insert (self->types, GUINT_TO_POINTER (operands[0]), make_type (self, opcode, operands));
  else if (opcode == OP_FUNCTION)
    self->kernel = look_up (self->entries, operands[1], NULL);
  else if (opcode == OP_FUNCTION_PARAMETER && self->kernel)
    add_parameter (self, operands[0], operands[1]);
}

GHashTable *
spirv_read_signatures (GBytes *module)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) entries = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) types = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_strfreev);
  g_autoptr (GString) signature = g_string_new (NULL);
  Reader reader = { names,
                    entries,
                    types,
                    written,
                    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                    .signature = signature };

  gsize n_words = g_bytes_get_size (module) / sizeof (guint32);
  for (gsize at = HEADER_WORDS, length; at < n_words; at += length)
    {
      length = get_word (module, at) >> 16;
      if (length == 0 || length > n_words - at)
        break;

      g_autofree guint32 *operands = g_new0 (guint32, length + 3);
      for (gsize i = 1; i < length; i++)
        operands[i - 1] = get_word (module, at + i);
      read_instruction (&reader, get_word (module, at) & 0xffff, operands);
    }
  return reader.signatures;
}
