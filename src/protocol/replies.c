#include "protocol/replies.h"

#include <glib/gi18n.h>

#include "base/fault.h"
#include "protocol/text-limits.h"
#include "protocol/worker-interface.h"

#define MAX_TEXT (1UL << 20)
#define MAX_ITEMS 65536
#define MAX_FIGURE 1e18

/* The lists whose items each cost a thread, a process or a comparison with all others, and those that may be long. */
static const struct
{
  const char *type;
  gsize most;
} list_limits[] = {
  { "aa{sv}", 64 },                      /* drivers or platforms */
  { "a(usa{sv})", 256 },                 /* devices */
  { "a(sas)", 256 },                     /* platforms, all drivers together */
  { "a(ssuuu)", 4096 },                  /* parameters */
  { "a(ssst(ayuuats)(ayuuats))", 4096 }, /* the simulator's reports */
  { "ay", OUTPUT_LIMIT + BUILD_LOG_LIMIT },
  { "ad", G_MAXINT / 16 }, /* times */
};

static gsize
get_most_items (GVariant *list)
{
  for (gsize i = 0; i < G_N_ELEMENTS (list_limits); i++)
    if (g_str_equal (g_variant_get_type_string (list), list_limits[i].type))
      return list_limits[i].most;
  return MAX_ITEMS;
}

static const char *
check_figures (const double *figures, gsize count)
{
  for (gsize i = 0; i < count; i++)
    if (!(figures[i] >= 0 && figures[i] <= MAX_FIGURE))
      return _ ("It has an impossible time or rate.");
  return NULL;
}

/* A sentence, or NULL. D-Bus limits the nesting. */
static const char *
find_flaw (GVariant *value)
{
  if (g_variant_is_of_type (value, G_VARIANT_TYPE_DOUBLE))
    return check_figures (&(double){ g_variant_get_double (value) }, 1);
  if (!g_variant_is_container (value))
    return g_variant_get_size (value) > MAX_TEXT ? _ ("It has a text of more than 1 MiB.") : NULL;

  gsize count = g_variant_n_children (value);
  if (count > get_most_items (value))
    return _ ("It has a list that is far too long.");
  if (g_variant_is_of_type (value, G_VARIANT_TYPE_BYTESTRING))
    return NULL;
  if (g_variant_is_of_type (value, G_VARIANT_TYPE ("ad")))
    return check_figures (g_variant_get_fixed_array (value, &(gsize){ 0 }, sizeof (double)), count);

  const char *flaw = NULL;
  for (gsize i = 0; flaw == NULL && i < count; i++)
    {
      g_autoptr (GVariant) child = g_variant_get_child_value (value, i);
      flaw = find_flaw (child);
    }
  return flaw;
}

gboolean
reply_refuse (const char *flaw, GError **error)
{
  return refuse (error,
                 _ ("The worker's answer makes no sense. %s Try again, or reinstall the driver and OPCL Studio on the "
                    "device's machine."),
                 flaw);
}

gboolean
reply_check (const char *method, GVariant *reply, GError **error)
{
  gboolean is_workers = g_dbus_interface_info_lookup_method ((GDBusInterfaceInfo *) &worker_interface, method) != NULL;
  const char *flaw = is_workers ? find_flaw (reply) : NULL;
  return flaw == NULL || reply_refuse (flaw, error);
}
