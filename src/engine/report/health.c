#include "engine/report/health.h"

#include "engine/report/json-value.h"

Health *
health_gather (Engine *engine, Machine *machine, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) devices = engine_list_devices (engine);
  Health *self = g_new (Health, 1);

  *self = (Health){ doctor_examine (machine, NULL, NULL, cancellable, NULL),
                    g_ptr_array_new_with_free_func ((GDestroyNotify) device_unref),
                    g_ptr_array_new_with_free_func ((GDestroyNotify) peaks_free) };
  for (guint i = 0; i < devices->len; i++)
    {
      Device *device = devices->pdata[i];
      Peaks *peaks = g_strcmp0 (device->machine, machine_get_name (machine)) == 0 ? peaks_load (device) : NULL;

      if (peaks == NULL)
        continue;
      g_ptr_array_add (self->devices, device_ref (device));
      g_ptr_array_add (self->peaks, peaks);
    }
  return self;
}

void
health_free (Health *self)
{
  g_clear_pointer (&self->checkup, checkup_unref);
  g_ptr_array_unref (self->devices);
  g_ptr_array_unref (self->peaks);
  g_free (self);
}

void
checkup_add_to_json (json_object *document, const Checkup *checkup)
{
  json_ensure_array (document, "problems");
  for (guint i = 0; i < checkup->problems->len; i++)
    {
      const SetupProblem *problem = checkup->problems->pdata[i];
      json_object *json = json_append_object (json_ensure_array (document, "problems"));
      json_set_text (json, "kind", problem->kind);
      json_set_text (json, "message", problem->message);

      /* A reader of "fix" alone gets all of it. */
      g_autofree char *fix = g_strjoin ("\n", problem->fix, problem->command, NULL);
      json_set_text (json, "fix", fix);
      json_set_text (json, "command", problem->command);
    }
  json_add_texts (document, "passed", checkup->passed);
  json_add_texts (document, "notes", checkup->notes);
}

void
peaks_add_to_json (json_object *document, const Device *device, const Peaks *peaks)
{
  json_object *about = json_ensure_object (document, "device");
  json_set_text (about, "name", device->name);
  json_set_text (about, "platform", device->platform);
  if (device->machine)
    json_set_text (about, "machine", device->machine);
  json_set_text (about, "driver_version", device_get_string (device, "CL_DRIVER_VERSION"));

  for (PeakKind kind = 0; kind < N_PEAKS; kind++)
    {
      const Peak *peak = &peaks->figures[kind];
      json_object_object_add (document, peak_get_info (kind)->key,
                              peak->state == PEAK_MEASURED ? json_from_double (peak->value) : NULL);
    }
  for (PeakKind kind = 0; kind < N_PEAKS; kind++)
    json_set_text (json_ensure_object (document, "notes"), peak_get_info (kind)->key, peaks->figures[kind].note);
  json_object_object_add (document, "seconds", json_from_double (peaks->seconds));
  json_object_object_add (document, "measured_at", json_object_new_int64 (peaks->measured_at));
}

void
health_add_to_json (json_object *document, const Health *self)
{
  json_object *benchmarks = json_ensure_array (document, "benchmarks");

  for (guint i = 0; i < self->devices->len; i++)
    peaks_add_to_json (json_append_object (benchmarks), self->devices->pdata[i], self->peaks->pdata[i]);
  if (self->checkup)
    checkup_add_to_json (json_ensure_object (document, "doctor"), self->checkup);
}
