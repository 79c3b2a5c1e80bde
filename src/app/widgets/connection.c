#include "app/widgets/connection.h"

#include <glib/gi18n.h>

static const struct
{
  const char *label, *switch_label;
} states[] = {
  [MACHINE_APART] = { N_ ("Not Connected"), N_ ("Connect") },
  [MACHINE_CONNECTING] = { N_ ("Connecting…"), N_ ("Give Up") },
  [MACHINE_CONNECTED] = { N_ ("Connected"), N_ ("Disconnect") },
  [MACHINE_FAILED] = { N_ ("No Connection"), N_ ("Reconnect") },
};

const char *
connection_get_title (Machine *machine)
{
  return machine_get_name (machine) ? machine_get_name (machine) : _ ("This Machine");
}

char *
connection_qualify (const char *name, const char *machine)
{
  /* Translators: a driver or a device, and the machine that has it. */
  return machine ? g_strdup_printf (_ ("%s on %s"), name, machine) : g_strdup (name);
}

gboolean
connection_is_up (Machine *machine)
{
  return machine_get_name (machine) == NULL || machine_get_state (machine) == MACHINE_CONNECTED;
}

const char *
connection_get_state_label (Machine *machine)
{
  return _ (states[machine_get_state (machine)].label);
}

char *
connection_describe (Machine *machine)
{
  MachineState state = machine_get_state (machine);
  g_autofree char *status = state == MACHINE_APART ? NULL : machine_dup_status (machine);

  if (status)
    return g_utf8_make_valid (status, -1);
  return g_strdup_printf (state == MACHINE_CONNECTED    ? _ ("%s is connected.")
                          : state == MACHINE_CONNECTING ? _ ("Connecting to %s…")
                                                        : _ ("%s is not connected."),
                          connection_get_title (machine));
}

const char *
connection_get_switch_label (Machine *machine)
{
  return _ (states[machine_get_state (machine)].switch_label);
}

void
connection_switch (Machine *machine)
{
  MachineState state = machine_get_state (machine);

  if (state == MACHINE_CONNECTING || state == MACHINE_CONNECTED)
    machine_leave (machine);
  else
    machine_look (machine, FALSE);
}
