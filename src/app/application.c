#include "app/application.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>
#include <glib/gi18n.h>

#include "app/commands/commands.h"
#include "app/machines/saved-machines.h"
#include "app/session/session.h"
#include "app/widgets/accessible-names.h"
#include "app/window/window.h"
#include "base/files.h"
#include "base/paths.h"
#include "config.h"

#define EXIT_REFUSED 2
/* How long the drivers wait for a first text, which may be slow to come, fail to open, or be drawn with no pause. */
#define DRIVER_DELAY_MS 500

struct _StudioApplication
{
  AdwApplication parent_instance;

  Engine *engine;
  GSettings *settings;
  StudioSession *session; /* the main window's, while there is one */
  guint driver_timer, driver_idle;
};

G_DEFINE_FINAL_TYPE (StudioApplication, studio_application, ADW_TYPE_APPLICATION)

/* The main window, or NULL. */
static StudioWindow *
find_window (StudioApplication *self)
{
  for (GList *link = gtk_application_get_windows (GTK_APPLICATION (self)); link; link = link->next)
    if (STUDIO_IS_WINDOW (link->data))
      return link->data;
  return NULL;
}

static void
stop_waiting (StudioApplication *self)
{
  g_clear_handle_id (&self->driver_timer, g_source_remove);
  g_clear_handle_id (&self->driver_idle, g_source_remove);
}

static void
start_drivers (gpointer data)
{
  StudioApplication *self = data;
  stop_waiting (self);
  engine_start (self->engine);
}

/* Each driver takes a core while it loads, so they wait until the text has been drawn. */
static void
on_workspace_changed (StudioApplication *self, GParamSpec *pspec, StudioWorkspace *workspace)
{
  if (studio_editor_get_document (workspace->editor) == NULL)
    return;
  g_signal_handlers_disconnect_by_func (workspace, on_workspace_changed, self);
  self->driver_idle = g_idle_add_once (start_drivers, self);
}

static StudioSession *
present_window (StudioApplication *self)
{
  StudioWindow *window = find_window (self);
  if (window == NULL)
    {
      window = studio_window_new (GTK_APPLICATION (self), self->engine, self->settings);
      commands_install (window);
      self->session = studio_session_start (studio_window_get_workspace (window));
      self->driver_timer = g_timeout_add_once (DRIVER_DELAY_MS, start_drivers, self);
      g_signal_connect_swapped (studio_window_get_workspace (window), "notify::project",
                                G_CALLBACK (on_workspace_changed), self);
    }
  gtk_window_present (GTK_WINDOW (window));
  return self->session;
}

static void
studio_application_activate (GApplication *application)
{
  studio_session_open (present_window (STUDIO_APPLICATION (application)), NULL, 0);
}

static void
studio_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  studio_session_open (present_window (STUDIO_APPLICATION (application)), files, n_files);
}

static void
on_quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  StudioWindow *window = find_window (self);
  if (window)
    gtk_window_close (GTK_WINDOW (window));
}

static void
on_use_device (GSimpleAction *action, GVariant *device_id, gpointer self)
{
  StudioWindow *window = find_window (self);
  if (window)
    studio_window_use_device (window, g_variant_get_string (device_id, NULL));
}

/* From the command line, perhaps that of a second start. A remembered machine of that name takes the new route. */
static void
on_use_machine (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  StudioApplication *self = data;
  const char *host, *via, *program;

  g_variant_get (parameter, "(&s&s&s)", &host, &via, &program);
  g_autoptr (Route) route = route_new (NULL, host, via, program, NULL);
  g_autoptr (Machine) old = route ? engine_get_machine (self->engine, route->name) : NULL;
  Machine *machine = route ? saved_machines_put (self->engine, self->settings, old, route, NULL) : NULL;
  if (machine == NULL)
    return;

  machine_look (machine, FALSE);
  if (machine != old || !saved_machines_is_chosen (self->settings, machine))
    saved_machines_choose (self->settings, machine);
}

static int
studio_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  const char *host = "", *via = "", *program = "";
  g_autoptr (GError) error = NULL;

  g_variant_dict_lookup (options, "host", "&s", &host);
  g_variant_dict_lookup (options, "via", "&s", &via);
  g_variant_dict_lookup (options, "remote-opcl", "&s", &program);
  if (!*host && !*via && !*program)
    return -1;

  g_autoptr (Route) route = route_new (NULL, host, via, program, &error);
  if (route == NULL || !g_application_register (application, NULL, &error))
    {
      g_printerr ("%s\n", error->message);
      return EXIT_REFUSED;
    }
  g_action_group_activate_action (G_ACTION_GROUP (application), "use-machine",
                                  g_variant_new ("(sss)", host, via, program));
  return -1;
}

/* The choice of a device and the like take effect through the settings, which drop a change that they cannot store. */
static GSettings *
copy_to_memory (GSettings *stored, GSettingsSchema *schema)
{
  g_autoptr (GSettingsBackend) memory = g_memory_settings_backend_new ();
  GSettings *copy = g_settings_new_full (schema, memory, NULL);
  g_auto (GStrv) keys = g_settings_schema_list_keys (schema);
  for (char **key = keys; *key; key++)
    {
      g_autoptr (GVariant) value = g_settings_get_value (stored, *key);
      g_settings_set_value (copy, *key, value);
    }
  return copy;
}

static GSettings *
open_settings (void)
{
  g_autofree char *folder = paths_find_schemas ();
  g_autoptr (GError) error = NULL;
  g_autoptr (GSettingsSchemaSource) source = g_settings_schema_source_new_from_directory (folder, NULL, TRUE, &error);
  g_autoptr (GSettingsSchema) schema = source ? g_settings_schema_source_lookup (source, APP_ID, FALSE) : NULL;
  if (schema == NULL)
    g_error (_ ("The settings schema is not installed. Run “glib-compile-schemas %s”."), folder);

  g_autoptr (GSettings) stored = g_settings_new_full (schema, NULL, NULL);
  const char *config = g_get_user_config_dir ();
  gboolean can_store = files_make_folder (config, 0700, NULL) && files_try_folder (config, 0) == 0;
  return can_store ? g_steal_pointer (&stored) : copy_to_memory (stored, schema);
}

static void
studio_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { "quit", on_quit },
    { "use-device", on_use_device, "s" },
    { "use-machine", on_use_machine, "(sss)" },
  };
  StudioApplication *self = STUDIO_APPLICATION (application);

  /* The drivers are listed while GTK starts. */
  self->engine = engine_new ();
  machine_look (engine_get_home (self->engine), FALSE);
  self->settings = open_settings ();
  saved_machines_load (self->engine, self->settings);

  G_APPLICATION_CLASS (studio_application_parent_class)->startup (application);
  gtk_source_init ();
  accessible_names_install ();
  gtk_window_set_default_icon_name (APP_ID);

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
}

static void
studio_application_shutdown (GApplication *application)
{
  StudioApplication *self = STUDIO_APPLICATION (application);

  stop_waiting (self);
  engine_shut_down (self->engine);
  g_clear_object (&self->engine);
  g_clear_object (&self->settings);
  G_APPLICATION_CLASS (studio_application_parent_class)->shutdown (application);
}

static void
studio_application_class_init (StudioApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->handle_local_options = studio_application_handle_local_options;
  application_class->startup = studio_application_startup;
  application_class->shutdown = studio_application_shutdown;
  application_class->activate = studio_application_activate;
  application_class->open = studio_application_open;
}

static void
studio_application_init (StudioApplication *self)
{
  static const GOptionEntry options[] = {
    { "host", 0, 0, G_OPTION_ARG_STRING, NULL, N_ ("Run on another machine, through ssh"), N_ ("USER@BOX") },
    { "via", 0, 0, G_OPTION_ARG_STRING, NULL, N_ ("Run through this launcher, such as srun"), N_ ("COMMAND") },
    { "remote-opcl", 0, 0, G_OPTION_ARG_STRING, NULL, N_ ("Where opcl is on the other machine"), N_ ("PATH") },
    { NULL },
  };

  g_application_add_main_option_entries (G_APPLICATION (self), options);
  g_set_application_name (_ ("OPCL Studio"));
  g_application_set_option_context_parameter_string (G_APPLICATION (self), _ ("[FILE…]"));
}

StudioApplication *
studio_application_new (void)
{
  return g_object_new (STUDIO_TYPE_APPLICATION, "application-id", APP_ID, "flags", G_APPLICATION_HANDLES_OPEN, NULL);
}
