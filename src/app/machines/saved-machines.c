#include "app/machines/saved-machines.h"

#define KEY "machines"

void
saved_machines_load (Engine *engine, GSettings *settings)
{
  g_autoptr (GVariantIter) stored = NULL;
  const char *name, *host, *via, *program;

  g_settings_get (settings, KEY, "a(ssss)", &stored);
  while (g_variant_iter_next (stored, "(&s&s&s&s)", &name, &host, &via, &program))
    {
      g_autoptr (Route) route = route_new (name, host, via, program, NULL);
      if (route)
        engine_add_machine (engine, route, NULL);
    }
}

static void
save (Engine *engine, GSettings *settings)
{
  g_autoptr (GPtrArray) machines = engine_list_machines (engine);
  GVariantBuilder stored;

  g_variant_builder_init (&stored, G_VARIANT_TYPE ("a(ssss)"));
  for (guint i = 1; i < machines->len; i++)
    {
      const Route *route = machine_get_route (machines->pdata[i]);
      g_variant_builder_add (&stored, "(ssss)", route->name, route->host ? route->host : "",
                             route->via ? route->via : "", route->program ? route->program : "");
    }
  g_settings_set_value (settings, KEY, g_variant_builder_end (&stored));
}

char *
saved_machines_make_choice (Machine *machine)
{
  return g_strconcat (machine_get_name (machine), ":", NULL);
}

void
saved_machines_choose (GSettings *settings, Machine *machine)
{
  g_autofree char *choice = saved_machines_make_choice (machine);
  g_settings_set_string (settings, "device", choice);
}

gboolean
saved_machines_choice_is_on (const char *choice, Machine *machine)
{
  g_autofree char *prefix = saved_machines_make_choice (machine);
  return g_str_has_prefix (choice, prefix);
}

gboolean
saved_machines_is_chosen (GSettings *settings, Machine *machine)
{
  g_autofree char *choice = g_settings_get_string (settings, "device");
  return saved_machines_choice_is_on (choice, machine);
}

/* A window may still hold a machine that another has removed. */
static gboolean
is_listed (Engine *engine, Machine *machine)
{
  g_autoptr (GPtrArray) machines = engine_list_machines (engine);
  return g_ptr_array_find (machines, machine, NULL);
}

static gboolean
lead_alike (const Route *one, const Route *other)
{
  return g_strcmp0 (one->host, other->host) == 0 && g_strcmp0 (one->via, other->via) == 0
         && g_strcmp0 (one->program, other->program) == 0;
}

Machine *
saved_machines_put (Engine *engine, GSettings *settings, Machine *old, Route *route, GError **error)
{
  gboolean replaces = old && is_listed (engine, old);
  gboolean keeps_name = replaces && g_str_equal (machine_get_name (old), route->name);

  if (keeps_name && lead_alike (machine_get_route (old), route))
    return old;
  if (keeps_name)
    engine_remove_machine (engine, old);

  Machine *machine = engine_add_machine (engine, route, error);
  if (machine && replaces && !keeps_name)
    {
      if (saved_machines_is_chosen (settings, old))
        saved_machines_choose (settings, machine);
      engine_remove_machine (engine, old);
    }
  save (engine, settings);
  return machine;
}

void
saved_machines_remove (Engine *engine, GSettings *settings, Machine *machine)
{
  if (!is_listed (engine, machine))
    return;

  if (saved_machines_is_chosen (settings, machine))
    g_settings_reset (settings, "device");
  engine_remove_machine (engine, machine);
  save (engine, settings);
}
