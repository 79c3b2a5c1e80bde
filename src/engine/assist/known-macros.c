#include "engine/assist/known-macros.h"

#include "engine/experiment/words.h"

typedef struct
{
  GVariant *properties; /* stands for the device: its siblings share it, and a machine that connects anew does not */
  char *options;
  GTree *directives; /* by name */
} Answers;

static GMutex lock;

char *
known_macros_dup_options (const Sources *sources)
{
  GString *line = g_string_new (NULL);
  for (char **option = sources->options; *option; option++)
    if (g_str_has_prefix (*option, "-cl-"))
      g_string_append_printf (line, "%s ", *option);
  return g_string_free (line, FALSE);
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer unused)
{
  return strcmp (a, b);
}

/* Call it with the lock held. */
static GTree *
get_directives (const Device *device, const Sources *sources)
{
  static GSList *all;
  g_autofree char *options = known_macros_dup_options (sources);
  for (const GSList *each = all; each; each = each->next)
    {
      const Answers *answers = each->data;
      if (answers->properties == device->properties && g_str_equal (answers->options, options))
        return answers->directives;
    }

  Answers answers = { g_variant_ref (device->properties), g_steal_pointer (&options),
                      g_tree_new_full (compare_names, NULL, g_free, g_free) };
  all = g_slist_prepend (all, g_memdup2 (&answers, sizeof answers));
  return answers.directives;
}

gboolean
known_macros_has (const Device *device, const Sources *sources, const char *name)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  return g_tree_lookup (get_directives (device, sources), name) != NULL;
}

void
known_macros_add (const Device *device, const Sources *sources, const char *name, const char *directives)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  g_tree_insert (get_directives (device, sources), g_strdup (name), g_strdup (directives));
}

static gboolean
is_set_by_option (const Sources *sources, const char *name)
{
  for (char **option = sources->options; *option; option++)
    if ((g_str_has_prefix (*option, "-D") || g_str_has_prefix (*option, "-U")) && g_str_has_prefix (*option + 2, name)
        && word_get_length (*option + 2) == strlen (name))
      return TRUE;
  return FALSE;
}

char *
known_macros_dup_header (const Device *device, const Sources *sources)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  g_autoptr (GString) text = g_string_new (NULL);
  for (GTreeNode *node = g_tree_node_first (get_directives (device, sources)); node; node = g_tree_node_next (node))
    if (!is_set_by_option (sources, g_tree_node_key (node)))
      g_string_append (text, g_tree_node_value (node));
  return text->len > 0 ? g_strconcat ("#pragma clang system_header\n", text->str, NULL) : NULL;
}
