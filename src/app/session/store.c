#include "app/session/store.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "app/session/manifest.h"
#include "base/fault.h"
#include "base/files.h"

/* A session's folder, and the lock on it, which the system lifts however its holder ends. */
typedef struct
{
  char *folder;
  int lock;
} Claim;

struct Store
{
  GMutex mutex;
  char *root;
  Claim *own; /* NULL until the first write */
  GPtrArray *adopted;
  guint serial;
};

/* NULL, with errno set, where another holds it. */
static Claim *
claim_new (const char *folder, gboolean wait)
{
  g_autofree char *path = g_build_filename (folder, "lock", NULL);
  int lock = open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (lock < 0)
    return NULL;
  if (flock (lock, LOCK_EX | (wait ? 0 : LOCK_NB)) != 0)
    {
      close (lock);
      return NULL;
    }

  Claim *claim = g_new (Claim, 1);
  *claim = (Claim){ g_strdup (folder), lock };
  return claim;
}

static void
claim_free (Claim *claim)
{
  close (claim->lock);
  g_free (claim->folder);
  g_free (claim);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Claim, claim_free)

Store *
store_new (void)
{
  Store *self = g_atomic_rc_box_new0 (Store);
  g_mutex_init (&self->mutex);
  self->root = g_build_filename (g_get_user_state_dir (), "opcl-studio", "sessions", NULL);
  self->adopted = g_ptr_array_new_with_free_func ((GDestroyNotify) claim_free);
  return self;
}

Store *
store_ref (Store *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
store_clear (gpointer data)
{
  Store *self = data;
  g_mutex_clear (&self->mutex);
  g_free (self->root);
  g_clear_pointer (&self->own, claim_free);
  g_ptr_array_unref (self->adopted);
}

void
store_unref (Store *self)
{
  g_atomic_rc_box_release_full (self, store_clear);
}

static gboolean
is_same_file (gconstpointer a, gconstpointer b)
{
  const Tab *first = a, *second = b;
  return !first->is_draft && !second->is_draft && g_str_equal (first->path, second->path);
}

/* Where two copies of the app changed one file, the second text comes back as an untitled one. */
static void
merge (GPtrArray *tabs, GPtrArray *more)
{
  for (guint i = 0; i < more->len;)
    {
      Tab *tab = more->pdata[i];
      guint place;
      gboolean has_twin = g_ptr_array_find_with_equal_func (tabs, tab, is_same_file, &place);

      if (has_twin && tab->text == NULL)
        {
          i++;
          continue;
        }
      if (has_twin && ((Tab *) tabs->pdata[place])->text == NULL)
        g_ptr_array_remove_index (tabs, place);
      else if (has_twin)
        tab->is_draft = tab->is_modified = TRUE;
      g_ptr_array_add (tabs, g_ptr_array_steal_index (more, i));
    }
}

static char *
get_manifest_path (const char *folder)
{
  return g_build_filename (folder, MANIFEST_NAME, NULL);
}

GPtrArray *
store_adopt (Store *self, GError **problem)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_autoptr (GDir) root = g_dir_open (self->root, 0, NULL);
  GPtrArray *tabs = tabs_new ();

  for (const char *name; root && (name = g_dir_read_name (root));)
    {
      g_autofree char *folder = g_build_filename (self->root, name, NULL);
      g_autofree char *manifest = get_manifest_path (folder);
      g_autoptr (Claim) claim = claim_new (folder, FALSE);
      /* Without a manifest, another copy is just making the folder, or deleting it. */
      if (claim == NULL || !g_file_test (manifest, G_FILE_TEST_EXISTS))
        continue;

      g_autoptr (GError) error = NULL;
      g_autoptr (GPtrArray) more = manifest_read (folder, &error);
      g_autofree char *shown = g_filename_display_name (folder);
      if (more)
        {
          merge (tabs, more);
          g_ptr_array_add (self->adopted, g_steal_pointer (&claim));
        }
      else if (*problem == NULL)
        refuse (problem,
                _ ("%s\n\nAny unsaved text is in the .txt files in %s. Take what you need, and delete that folder."),
                error->message, shown);
    }
  return tabs;
}

static gboolean
make_own_folder (Store *self, GError **error)
{
  g_autofree char *folder = g_build_filename (self->root, "XXXXXX", NULL);

  g_clear_pointer (&self->own, claim_free);
  if (g_mkdir_with_parents (self->root, 0700) == 0 && g_mkdtemp (folder))
    self->own = claim_new (folder, TRUE);
  return self->own || files_refuse_writing (self->root, errno, error);
}

gboolean
store_write (Store *self, GPtrArray *tabs, guint serial, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  if (serial < self->serial)
    return TRUE;

  self->serial = serial;
  gboolean has_folder = self->own && g_file_test (self->own->folder, G_FILE_TEST_IS_DIR);
  if ((!has_folder && !make_own_folder (self, error)) || !manifest_write (self->own->folder, tabs, error))
    return FALSE;

  for (guint i = 0; i < self->adopted->len; i++)
    {
      const Claim *claim = self->adopted->pdata[i];
      g_autofree char *manifest = get_manifest_path (claim->folder);
      g_unlink (manifest);
      files_remove_tree (claim->folder);
    }
  g_ptr_array_set_size (self->adopted, 0);
  return TRUE;
}
