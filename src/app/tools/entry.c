#include "app/tools/entry.h"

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

static gboolean
is_stored_at (GListStore *store, guint position, const StudioEntry *entry)
{
  g_autoptr (StudioEntry) stored = g_list_model_get_item (G_LIST_MODEL (store), position);

  return g_strcmp0 (stored->key, entry->key) == 0 && g_strcmp0 (stored->title, entry->title) == 0
         && g_strcmp0 (stored->subtitle, entry->subtitle) == 0 && g_strcmp0 (stored->value, entry->value) == 0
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
