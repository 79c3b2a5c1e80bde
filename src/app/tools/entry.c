#include "app/tools/entry.h"

#include "engine/report/summary.h"

G_DEFINE_FINAL_TYPE (StudioEntry, studio_entry, G_TYPE_OBJECT)

StudioEntry *
studio_entry_add (GPtrArray *entries, const char *title, const char *subtitle, EntryFlags flags)
{
  StudioEntry *self = g_object_new (STUDIO_TYPE_ENTRY, NULL);

  self->title = g_strdup (title);
  self->subtitle = g_strdup (subtitle);
  self->flags = flags;
  g_ptr_array_add (entries, self);
  return self;
}

StudioEntry *
studio_entry_add_to_group (GPtrArray *entries, const char *group, const char *title, const char *subtitle)
{
  StudioEntry *previous = entries->len ? entries->pdata[entries->len - 1] : NULL;
  gboolean is_first = !previous || g_strcmp0 (previous->group, group) != 0;

  if (is_first)
    studio_entry_add (entries, group, NULL, ENTRY_HEADING);
  else
    previous->flags &= ~ENTRY_LAST;

  StudioEntry *self =
      studio_entry_add (entries, title, subtitle, ENTRY_NESTED | ENTRY_LAST | (is_first ? ENTRY_FIRST : 0));
  self->group = group;
  return self;
}

char *
studio_entry_to_text (const StudioEntry *self)
{
  const char *columns[] = { self->subtitle, self->value, self->raw };
  GString *text = g_string_new (self->title);

  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    if (columns[i])
      g_string_append_printf (text, "\t%s", columns[i]);
  for (guint i = 0; self->cells && self->cells[i]; i++)
    g_string_append_printf (text, "\t%s", self->cells[i]);
  g_strdelimit (text->str, "\n", ' ');
  for (guint i = 0; self->summary && i < self->summary->len; i++)
    {
      const SummaryLine *line = &g_array_index (self->summary, SummaryLine, i);

      g_string_append_printf (text, "\n%s\t%s", line->label, line->text);
    }
  return g_string_free (text, FALSE);
}

static gboolean
is_stored_at (GListStore *store, guint position, const StudioEntry *entry)
{
  g_autoptr (StudioEntry) stored = g_list_model_get_item (G_LIST_MODEL (store), position);
  g_autofree char *old_text = studio_entry_to_text (stored), *new_text = studio_entry_to_text (entry);

  return g_strcmp0 (stored->key, entry->key) == 0 && g_str_equal (old_text, new_text)
         && g_strcmp0 (stored->tooltip, entry->tooltip) == 0 && stored->flags == entry->flags;
}

void
studio_entry_update_store (GListStore *store, GPtrArray *entries)
{
  guint start = 0, old_end = g_list_model_get_n_items (G_LIST_MODEL (store)), new_end = entries->len;

  while (start < MIN (old_end, new_end) && is_stored_at (store, start, entries->pdata[start]))
    start++;
  while (start < MIN (old_end, new_end) && is_stored_at (store, old_end - 1, entries->pdata[new_end - 1]))
    old_end--, new_end--;
  if (start < MAX (old_end, new_end))
    g_list_store_splice (store, start, old_end - start, entries->len ? entries->pdata + start : NULL, new_end - start);
}

static void
studio_entry_finalize (GObject *object)
{
  StudioEntry *self = STUDIO_ENTRY (object);

  g_free (self->key);
  g_free (self->title);
  g_free (self->subtitle);
  g_free (self->value);
  g_free (self->tooltip);
  g_free (self->raw);
  g_free (self->meaning);
  g_strfreev (self->cells);
  g_clear_pointer (&self->summary, g_array_unref);
  G_OBJECT_CLASS (studio_entry_parent_class)->finalize (object);
}

static void
studio_entry_class_init (StudioEntryClass *class)
{
  G_OBJECT_CLASS (class)->finalize = studio_entry_finalize;
}

static void
studio_entry_init (StudioEntry *self)
{
}
