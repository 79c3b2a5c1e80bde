#include "engine/build/type-probe.h"

#include <CL/cl.h>

#include "base/resources.h"
#include "engine-resources.h"

#define MAX_REMEMBERED 4096

/* Digests of the device, the outline and a claim. Each has a reference to the device's properties, whose address stands
 * for the device. A refusal is not remembered: the disk may have been full. */
static GHashTable *confirmed;
static GMutex lock;

Claim
claim_make (const Parameter *given, const ResolvedParameter *resolved, guint unit)
{
  /* The driver's own name counts, since a macro may have given Clang another. */
  gboolean is_told = *given->type_name != '\0';
  const char *name = is_told ? given->type_name : resolved->written;
  const char *star = strrchr (name, '*');
  gboolean is_hidden = resolved->is_pointer && star == NULL;

  return (Claim){ unit, g_strdup_printf ("#undef OPCL_TYPE\n#define OPCL_TYPE %s%.*s%s\n%s\n",
                                         is_hidden ? "__typeof__ (*(" : "",
                                         (int) (star && resolved->is_pointer ? (gsize) (star - name) : strlen (name)),
                                         name, is_hidden ? ") 0)" : "", resolved->assertions) };
}

static char *
make_digest (const Outline *outline, const Claim *claim, const char *start)
{
  g_autofree char *text = g_strdup_printf ("%s %s %u %s", start, outline->hash, claim->unit, claim->assertions);
  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, text, -1);
}

/* Notes @claim if it holds, and otherwise looks it up. */
static void
share (const TypeProbe *self, const Outline *outline, Claim *claim)
{
  g_autofree char *device = g_strdup_printf ("%p", self->device->properties);
  g_autofree char *digest = make_digest (outline, claim, device);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  if (confirmed == NULL)
    confirmed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_variant_unref);
  if (g_hash_table_size (confirmed) >= MAX_REMEMBERED)
    g_hash_table_remove_all (confirmed);

  if (claim->holds)
    g_hash_table_insert (confirmed, g_steal_pointer (&digest), g_variant_ref (self->device->properties));
  else
    claim->holds = g_hash_table_contains (confirmed, digest);
}

static gboolean
try_together (const TypeProbe *self, const Outline *outline, Claim **claims, guint n_claims, gboolean *hold,
              GError **error)
{
  g_autoptr (GBytes) macros = resources_read (engine_get_resource, "/org/opcl/build/type-probe.cl");
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *key = g_strdup (self->device->id);
  g_ptr_array_set_size (texts, (int) self->sources->n_units);

  for (guint i = 0; i < n_claims; i++)
    {
      gpointer *text = &texts->pdata[claims[i]->unit];
      g_autofree char *earlier = *text, *earlier_key = key;
      *text = g_strconcat (earlier ? earlier : g_bytes_get_data (macros, NULL), claims[i]->assertions, NULL);
      key = make_digest (outline, claims[i], earlier_key);
    }

  g_autoptr (BuildReply) reply = self->build (self->data, key, (const char *const *) texts->pdata, error);
  *hold = reply && reply->status == CL_SUCCESS;
  return reply != NULL;
}

/* Halves the claims until those that do not hold stand alone. */
static gboolean
try_claims (const TypeProbe *self, const Outline *outline, Claim **claims, guint n_claims, GError **error)
{
  gboolean hold;
  if (!try_together (self, outline, claims, n_claims, &hold, error))
    return FALSE;

  for (guint i = 0; hold && i < n_claims; i++)
    {
      claims[i]->holds = TRUE;
      share (self, outline, claims[i]);
    }
  return hold || n_claims == 1
         || (try_claims (self, outline, claims, n_claims / 2, error)
             && try_claims (self, outline, claims + n_claims / 2, n_claims - n_claims / 2, error));
}

static gboolean
is_same_claim (gconstpointer first, gconstpointer second)
{
  const Claim *a = first, *b = second;
  return a->unit == b->unit && g_str_equal (a->assertions, b->assertions);
}

gboolean
type_probe_check (const TypeProbe *self, const Outline *outline, GArray *claims, GError **error)
{
  g_autoptr (GPtrArray) open = g_ptr_array_new ();
  for (guint i = 0; i < claims->len; i++)
    {
      Claim *claim = &g_array_index (claims, Claim, i);
      share (self, outline, claim);
      if (!claim->holds && !g_ptr_array_find_with_equal_func (open, claim, is_same_claim, NULL))
        g_ptr_array_add (open, claim);
    }
  if (open->len > 0 && !try_claims (self, outline, (Claim **) open->pdata, open->len, error))
    return FALSE;

  for (guint i = 0, first; i < claims->len; i++)
    if (g_ptr_array_find_with_equal_func (open, &g_array_index (claims, Claim, i), is_same_claim, &first))
      g_array_index (claims, Claim, i).holds = ((Claim *) open->pdata[first])->holds;
  return TRUE;
}
