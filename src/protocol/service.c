#include "protocol/service.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct
{
  const Method *methods;
  GThreadPool *lanes[N_LANES];
} Service;

static const Method *
find_method (const Service *self, const char *name)
{
  const Method *method = self->methods;
  while (method->name && !g_str_equal (method->name, name))
    method++;
  g_assert (method->name != NULL);
  return method;
}

static void
answer (gpointer data, gpointer service)
{
  GDBusMethodInvocation *call = data;
  const Method *method = find_method (service, g_dbus_method_invocation_get_method_name (call));
  g_autoptr (GError) error = NULL;
  GVariant *reply = method->func (g_dbus_method_invocation_get_connection (call),
                                  g_dbus_method_invocation_get_parameters (call), &error);
  if (reply)
    {
      g_dbus_method_invocation_return_value (call, reply);
      return;
    }

  g_autofree char *message = g_utf8_make_valid (error->message, -1);
  g_dbus_method_invocation_return_dbus_error (call, "org.opcl.Error", message);
}

static void
on_call (GDBusConnection *channel, const char *sender, const char *path, const char *interface, const char *name,
         GVariant *parameters, GDBusMethodInvocation *call, gpointer data)
{
  Service *self = data;
  Lane lane = find_method (self, name)->lane;
  if (self->lanes[lane] == NULL)
    self->lanes[lane] = lane == LANE_SIDE_BY_SIDE ? g_thread_pool_new (answer, self, -1, FALSE, NULL)
                                                  : g_thread_pool_new (answer, self, 1, TRUE, NULL);
  g_thread_pool_push (self->lanes[lane], call, NULL);
}

/* A driver's exit handlers may wait for a kernel that never ends. */
static void
on_closed (void)
{
  _exit (EXIT_SUCCESS);
}

GIOStream *
service_take_standard_streams (void)
{
  struct stat in, out;
  gboolean one_socket = fstat (STDIN_FILENO, &in) == 0 && fstat (STDOUT_FILENO, &out) == 0 && S_ISSOCK (in.st_mode)
                        && in.st_ino == out.st_ino;
  int input = fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, 3);
  int output = one_socket ? input : fcntl (STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);

  int nothing = open ("/dev/null", O_RDWR | O_CLOEXEC);
  dup2 (nothing, STDIN_FILENO);
  dup2 (nothing, STDOUT_FILENO);
  close (nothing);
  return channel_stream_new (input, output);
}

GDBusConnection *
service_open (GIOStream *stream, const GDBusInterfaceInfo *interface, const Method *methods, GCallback closed)
{
  static const GDBusInterfaceVTable table = { on_call };
  static Service self;
  self.methods = methods;
  g_autoptr (GError) error = NULL;
  GDBusConnection *channel = channel_open (stream, TRUE, NULL, &error);
  if (channel == NULL
      || !g_dbus_connection_register_object (channel, CHANNEL_PATH, (GDBusInterfaceInfo *) interface, &table, &self,
                                             NULL, &error))
    {
      g_printerr ("%s\n", error->message);
      _exit (EXIT_FAILURE);
    }

  g_signal_connect (channel, "closed", closed, NULL);
  g_dbus_connection_start_message_processing (channel);
  return channel;
}

void
service_run (GIOStream *stream, const GDBusInterfaceInfo *interface, const Method *methods)
{
  service_open (stream, interface, methods, on_closed);
  for (;;)
    g_main_context_iteration (NULL, TRUE);
}
