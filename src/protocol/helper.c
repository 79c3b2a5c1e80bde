#include "protocol/helper.h"

#include "base/fault.h"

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

GVariant *
helper_forward (Helper *self, const char *name, GVariant *request, gboolean is_job, double timeout,
                GCancellable *cancellable, GError **error)
{
  GError *failure = NULL;
  GVariant *reply = OPCL_HELPER_GET_CLASS (self)->call (self, name, request, is_job, timeout, cancellable, &failure);
  if (reply)
    return reply;

  if (is_job && !g_error_matches (failure, FAULT, FAULT_REQUEST))
    helper_end (self);
  g_propagate_error (error, failure);
  return NULL;
}

static gpointer
exchange (Helper *self, const HelperCall *call, gconstpointer request, gboolean is_job, double timeout,
          GCancellable *cancellable, GError **error)
{
  static const EmptyMessage nothing;
  g_autoptr (GVariant) packed = g_variant_ref_sink (message_pack (call->get_request_type (), request ?: &nothing));
  g_autoptr (GVariant) reply = helper_forward (self, call->name, packed, is_job, timeout, cancellable, error);
  return reply ? message_unpack (call->get_reply_type (), reply, call->is_untrusted, error) : NULL;
}

gpointer
helper_ask (Helper *self, const HelperCall *call, gconstpointer request, double timeout, GCancellable *cancellable,
            GError **error)
{
  return exchange (self, call, request, FALSE, timeout, cancellable, error);
}

gpointer
helper_perform (Helper *self, const HelperCall *call, gconstpointer request, double timeout, GCancellable *cancellable,
                GError **error)
{
  return exchange (self, call, request, TRUE, timeout, cancellable, error);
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
