/* Linked around the real worker, to spoil its replies while keeping their D-Bus types.
 *
 * OPCL_TEST_GARBLE is "METHOD SEED" for changes by chance, or "METHOD KEY VALUE" to set one field of the reply. With
 * "nothing", every peak is 0. */

#include <math.h>
#include <signal.h>
#include <unistd.h>

#include "protocol/worker-calls.h"

#define PICK(choices) (choices)[pick (G_N_ELEMENTS (choices))]

/* Keys that a healthy reply may lack. */
static const char *const rare_keys[][2] = {
  { "context-error", "s" },
  { "cut", "b" },
  { "addresses", "at" },
  { "reports", "a(ssst(ayuuats)(ayuuats))" },
};

static const char *const types[] = {
  "b", "i", "u", "t", "d", "s", "ay", "as", "at", "au", "a{sv}", "(su)", "a(su)", "v"
};

static const char *const texts[] = {
  "",
  " ",
  "0",
  "7",
  "%s%n",
  "a\nb\r",
  "\033[2J\a",
  "<b>&",
  "]=[#;",
  "\"'\\",
  "../../up",
  "/",
  "*",
  "é\xe2\x80\xae",
  "a",
  "out",
  "float*",
  "void",
  "image2d_t",
  "image3d_t*",
  "sampler_t",
  "struct s*",
  "double16",
  "OpenCL 9.9",
  "x.icd",
  "libpocl.so",
  "opcl-include-0/../../up:4294967295:99: error: no",
  "opcl-real-0/../../up",
  "input.cl",
};

static const guint64 numbers[] = {
  0,     0,          1,         2,           3,         7,         0x119b,     0x119c, 0x119d, 0x119e,
  65537, G_MAXINT32, 1UL << 31, G_MAXUINT32, 1UL << 40, 1UL << 63, G_MAXINT64, -5,     -1,
};

static const double figures[] = { 0, 0, 5e-324, 1e-9, 1e17, 1e17, 1e300, -1, NAN, INFINITY };

static GRand *chance;
static GMutex lock;

static guint
pick (gsize count)
{
  return g_rand_int_range (chance, 0, (gint32) count);
}

static char *
invent_text (void)
{
  return pick (12) == 0 ? g_strnfill (100000, 'x') : g_strdup (PICK (texts));
}

static GVariant *
invent (const GVariantType *type, guint depth)
{
  switch (*g_variant_type_peek_string (type))
    {
    case 'b':
      return g_variant_new_boolean (pick (2));
    case 'y':
      return g_variant_new_byte (pick (256));
    case 'i':
      return g_variant_new_int32 ((gint32) PICK (numbers));
    case 'u':
      return g_variant_new_uint32 (PICK (numbers));
    case 'x':
      return g_variant_new_int64 ((gint64) PICK (numbers));
    case 't':
      return g_variant_new_uint64 (PICK (numbers));
    case 'd':
      return g_variant_new_double (PICK (figures));
    case 's':
      return g_variant_new_take_string (invent_text ());
    case 'v':
      return g_variant_new_variant (invent (G_VARIANT_TYPE (depth < 4 ? PICK (types) : "b"), depth + 1));
    default:
      break;
    }

  if (g_variant_type_equal (type, G_VARIANT_TYPE_BYTESTRING) && pick (4) > 0)
    {
      g_autofree char *text = invent_text ();
      return g_variant_new_bytestring (text);
    }

  GVariantBuilder builder;
  g_variant_builder_init (&builder, type);
  if (g_variant_type_is_array (type))
    for (guint count = pick (4); count > 0; count--)
      g_variant_builder_add_value (&builder, invent (g_variant_type_element (type), depth + 1));
  else
    for (const GVariantType *part = g_variant_type_first (type); part; part = g_variant_type_next (part))
      g_variant_builder_add_value (&builder, invent (part, depth + 1));
  return g_variant_builder_end (&builder);
}

/* Each part is replaced, dropped or repeated once in @rarity times. The result is floating. */
static GVariant *
garble (GVariant *value, guint rarity)
{
  const GVariantType *type = g_variant_get_type (value);
  gboolean is_bytes = g_variant_type_equal (type, G_VARIANT_TYPE_BYTESTRING);
  gboolean is_leaf = is_bytes || !g_variant_is_container (value);
  if (pick (is_leaf ? rarity : 4 * rarity) == 0)
    return invent (type, 0);
  if (is_leaf)
    {
      g_autoptr (GBytes) bytes = g_variant_get_data_as_bytes (value);
      return g_variant_new_from_bytes (type, bytes, TRUE);
    }

  GVariantBuilder builder;
  g_variant_builder_init (&builder, type);
  for (gsize i = 0; g_variant_type_equal (type, G_VARIANT_TYPE_VARDICT) && i < G_N_ELEMENTS (rare_keys); i++)
    if (pick (3 * rarity) == 0)
      g_variant_builder_add (&builder, "{sv}", rare_keys[i][0], invent (G_VARIANT_TYPE (rare_keys[i][1]), 0));

  for (gsize i = 0; i < g_variant_n_children (value); i++)
    {
      g_autoptr (GVariant) child = g_variant_get_child_value (value, i);
      guint copies = g_variant_type_is_array (type) && pick (2 * rarity) == 0 ? 2 * pick (2) : 1;
      for (; copies > 0; copies--)
        g_variant_builder_add_value (&builder, garble (child, rarity));
    }
  return g_variant_builder_end (&builder);
}

/* The call that @word names, such as "FindDrivers" for find_drivers; or NULL. */
static const HelperCall *
find_call (const char *word)
{
#define CALL_ROW(name, ...) &call_##name,
  static const HelperCall *const calls[] = { WORKER_CALLS (CALL_ROW) };
  for (gsize i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      g_autoptr (GString) name = g_string_new (calls[i]->name);
      g_string_replace (name, "_", "", 0);
      if (g_ascii_strcasecmp (name->str, word) == 0)
        return calls[i];
    }
  return NULL;
}

static GVariant *
set_field (const MessageType *type, GVariant *reply, const char *name, const char *text)
{
  GVariantBuilder changed = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE_TUPLE);
  for (gsize i = 0; type->fields[i].name; i++)
    {
      g_autoptr (GVariant) value = g_str_equal (type->fields[i].name, name)
                                       ? g_variant_parse (NULL, text, NULL, NULL, NULL)
                                       : g_variant_get_child_value (reply, i);
      g_variant_builder_add_value (&changed, value);
    }
  return g_variant_builder_end (&changed);
}

void __real_g_dbus_method_invocation_return_value (GDBusMethodInvocation *call, GVariant *reply);
/* "METHOD kill" or "METHOD kill-keeper" ends that process in place of a reply; with a file's name, only one that
 * deletes that file. */
static void
be_killed (const char *whom, const char *ticket)
{
  if (ticket && unlink (ticket) != 0)
    return;
  kill (g_str_equal (whom, "kill-keeper") ? getppid () : getpid (), SIGKILL);
  for (;;)
    pause ();
}

void __wrap_g_dbus_method_invocation_return_value (GDBusMethodInvocation *call, GVariant *reply);
__typeof__ (serve_measure) __wrap_serve_measure;

void
__wrap_g_dbus_method_invocation_return_value (GDBusMethodInvocation *call, GVariant *reply)
{
  static const guint rarities[] = { 3, 6, 12, 24 };
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  g_autoptr (GVariant) tuple = g_variant_ref_sink (reply);
  g_autoptr (GVariant) honest = NULL;
  g_variant_get (tuple, "(v)", &honest);
  g_auto (GStrv) words = g_strsplit (g_getenv ("OPCL_TEST_GARBLE"), " ", 3);
  const HelperCall *target = find_call (words[0]);
  const char *name;
  g_variant_get_child (g_dbus_method_invocation_get_parameters (call), 0, "&s", &name);

  if (target && g_str_equal (target->name, name))
    {
      if (g_str_has_prefix (words[1], "kill"))
        be_killed (words[1], words[2]);
      else
        {
          chance = chance ?: g_rand_new_with_seed (g_str_hash (words[1]));
          reply = g_variant_new ("(v)", words[2] ? set_field (target->get_reply_type (), honest, words[1], words[2])
                                                 : garble (honest, PICK (rarities)));
        }
    }
  __real_g_dbus_method_invocation_return_value (call, reply);
}

/* Real measurements would only take time. */
gboolean
__wrap_serve_measure (Channel *channel, MeasureRequest *request, MeasureReply *reply, GError **error)
{
  reply->value = g_strcmp0 (g_getenv ("OPCL_TEST_GARBLE"), "nothing") == 0 ? 0.0 : 1.0;
  return TRUE;
}
