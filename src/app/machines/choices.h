/* The rows of the device chooser, and which of them is in use. */

#pragma once

#include "engine/devices/engine.h"

typedef enum
{
  CHOICE_HEADING, /* a machine's name */
  CHOICE_DEVICE,
  CHOICE_MACHINE, /* stands in for a machine's devices, and says why none is in use */
  CHOICE_FAILED_DRIVER,
  CHOICE_ADD,
  CHOICE_MANAGE,
} ChoiceKind;

#define STUDIO_TYPE_CHOICE (studio_choice_get_type ())
G_DECLARE_FINAL_TYPE (StudioChoice, studio_choice, STUDIO, CHOICE, GObject)

/* Immutable. */
struct _StudioChoice
{
  GObject parent_instance;

  ChoiceKind kind;
  char *label; /* in the list */
  char *title; /* where it is shown alone */
  gboolean is_nested;
  gboolean is_looking; /* it stands in for devices that may come without the user's help */
  Machine *machine;    /* NULL for the last two kinds */
  Device *device;      /* or NULL */
};

/* Whether they look alike and do the same. */
gboolean studio_choice_equal (StudioChoice *self, StudioChoice *other);

/* Gives the StudioChoices. @wanted is the setting "device", or "". @in_use gets the index of the row to select.
 * If @wanted is on another machine, so is that row, even while the machine is not connected. */
GPtrArray *choices_list (Engine *engine, const char *wanted, guint *in_use);
