#include "protocol/helper.h"

#include "base/fault.h"
#include "protocol/replies.h"

G_DEFINE_ABSTRACT_TYPE (Helper, helper, G_TYPE_OBJECT)

static void
helper_class_init (HelperClass *class)
{
}

static void
helper_init (Helper *self)
{
}

gboolean
helper_is_alive (Helper *self)
{
  return OPCL_HELPER_GET_CLASS (self)->is_alive (self);
}

static GVariant *
call (Helper *self, const char *method, GVariant *parameters, gboolean is_job, double timeout,
      GCancellable *cancellable, GError **error)
{
  g_autoptr (GVariant) reply =
      OPCL_HELPER_GET_CLASS (self)->call (self, method, parameters, is_job, timeout, cancellable, error);
  return reply && reply_check (method, reply, error) ? g_steal_pointer (&reply) : NULL;
}

GVariant *
helper_ask (Helper *self, const char *method, GVariant *parameters, double timeout, GCancellable *cancellable,
            GError **error)
{
  return call (self, method, parameters, FALSE, timeout, cancellable, error);
}

GVariant *
helper_perform (Helper *self, const char *method, GVariant *parameters, double timeout, GCancellable *cancellable,
                GError **error)
{
  GError *failure = NULL;
  GVariant *reply = call (self, method, parameters, TRUE, timeout, cancellable, &failure);
  if (reply)
    return reply;

  if (!g_error_matches (failure, FAULT, FAULT_REQUEST))
    helper_end (self);
  g_propagate_error (error, failure);
  return NULL;
}

gboolean
helper_send_bytes (Helper *self, const char *id, GBytes *bytes, GCancellable *cancellable, GError **error)
{
  return OPCL_HELPER_GET_CLASS (self)->send_bytes (self, id, bytes, cancellable, error);
}

void
helper_expect_bytes (Helper *self, const char *id, gsize max_size)
{
  OPCL_HELPER_GET_CLASS (self)->expect_bytes (self, id, max_size);
}

GBytes *
helper_take_bytes (Helper *self, const char *id, GError **error)
{
  return OPCL_HELPER_GET_CLASS (self)->take_bytes (self, id, error);
}

char *
helper_get_last_words (Helper *self)
{
  return OPCL_HELPER_GET_CLASS (self)->get_last_words (self);
}

void
helper_dismiss (Helper *self)
{
  OPCL_HELPER_GET_CLASS (self)->dismiss (self);
}

void
helper_end (Helper *self)
{
  helper_dismiss (self);
  OPCL_HELPER_GET_CLASS (self)->wait_for_end (self);
}
