#include "protocol/service.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct
{
  const Method *methods;
  Channel *channel;
  GThreadPool *lanes[N_LANES];
} Service;

static const char interface_xml[] = "<node><interface name='" CHANNEL_INTERFACE "'><method name='Call'>"
                                    "<arg type='s'/><arg type='v'/><arg type='v' direction='out'/>"
                                    "</method></interface></node>";

static const Method *
find_method (const Service *self, GDBusMethodInvocation *invocation)
{
  const char *name;
  g_variant_get_child (g_dbus_method_invocation_get_parameters (invocation), 0, "&s", &name);
  const Method *method = self->methods;
  while (method->call && !g_str_equal (method->call->name, name))
    method++;
  return method->call ? method : NULL;
}

static void
answer (gpointer invocation, gpointer service)
{
  const Method *method = find_method (service, invocation);
  const MessageType *reply_type = method->call->get_reply_type ();
  g_autoptr (GVariant) packed = NULL;
  g_variant_get_child (g_dbus_method_invocation_get_parameters (invocation), 1, "v", &packed);

  g_autoptr (GError) error = NULL;
  gpointer request = message_unpack (method->call->get_request_type (), packed, FALSE, &error);
  gpointer reply = message_new_of_type (reply_type);
  if (request && method->serve (((Service *) service)->channel, request, reply, &error))
    g_dbus_method_invocation_return_value (invocation, g_variant_new ("(v)", message_pack (reply_type, reply)));
  else
    {
      g_autofree char *message = g_utf8_make_valid (error->message, -1);
      g_dbus_method_invocation_return_dbus_error (invocation, "org.opcl.Error", message);
    }
  g_clear_pointer (&request, message_unref);
  message_unref (reply);
}

static void
on_call (GDBusConnection *connection, const char *sender, const char *path, const char *interface, const char *name,
         GVariant *parameters, GDBusMethodInvocation *invocation, gpointer data)
{
  Service *self = data;
  const Method *method = find_method (self, invocation);
  if (method == NULL)
    {
      g_dbus_method_invocation_return_dbus_error (invocation, "org.opcl.Error", g_strerror (ENOSYS));
      return;
    }

  CallLane lane = method->call->lane;
  if (self->lanes[lane] == NULL)
    self->lanes[lane] = lane == LANE_PARALLEL ? g_thread_pool_new (answer, self, -1, FALSE, NULL)
                                              : g_thread_pool_new (answer, self, 1, TRUE, NULL);
  g_thread_pool_push (self->lanes[lane], invocation, NULL);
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

Channel *
service_open (GIOStream *stream, const Method *methods, GCallback closed)
{
  static const GDBusInterfaceVTable table = { on_call };
  static Service self;
  self.methods = methods;
  g_autoptr (GDBusNodeInfo) node = g_dbus_node_info_new_for_xml (interface_xml, NULL);
  g_autoptr (GError) error = NULL;
  Channel *channel = self.channel = channel_open (stream, TRUE, NULL, &error);
  if (channel == NULL
      || !g_dbus_connection_register_object (channel_get_connection (channel), CHANNEL_PATH, node->interfaces[0],
                                             &table, &self, NULL, &error))
    {
      g_printerr ("%s\n", error->message);
      _exit (EXIT_FAILURE);
    }

  g_signal_connect (channel_get_connection (channel), "closed", closed, NULL);
  g_dbus_connection_start_message_processing (channel_get_connection (channel));
  return channel;
}

void
service_run (GIOStream *stream, const Method *methods)
{
  service_open (stream, methods, on_closed);
  for (;;)
    g_main_context_iteration (NULL, TRUE);
}
