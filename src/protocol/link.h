/* The connection to the relay on another machine, which all of its workers share. Any thread may use one. */

#pragma once

#include "protocol/child.h"
#include "protocol/relay.h"

typedef struct Link Link;

/* For how many seconds a connection may be silent: from OPCL_LINK_TIMEOUT, or from @text. NULL gives the default. */
double link_get_patience (void);
double link_read_patience (const char *text);

/* @relay's channel is open. @lost is called on another thread if the connection is lost before link_end(). */
Link *link_new (Child *relay, const char *name, GFunc lost, gpointer data);
Link *link_ref (Link *self);
void link_unref (Link *self);

/* Hangs up, and waits until the relay has ended its workers.  */
void link_end (Link *self);

/* Fails with FAULT_LOST once the connection has been lost or ended. */
gboolean link_check (Link *self, GError **error);

Channel *link_get_channel (Link *self);

/* One of the calls in relay.h, as helper_ask() makes it. */
gpointer link_ask (Link *self, const HelperCall *call, gconstpointer request, double timeout, GCancellable *cancellable,
                   GError **error);

/* A new number for a worker or a parcel (see relay.h): never 0, and never the same twice. */
guint link_take_number (Link *self);

/* Sends @bytes to the relay as a parcel, and gives its number, or 0. Large bytes are sent once, and the relay keeps
 * them while this process does. For small ones @is_temporary is set, and the caller discards the parcel after use. */
guint link_send_parcel (Link *self, GBytes *bytes, gboolean *is_temporary, GCancellable *cancellable, GError **error);

/* The first marks a parcel as no longer needed. The second has a new @request tell the relay to forget all such. */
void link_discard_parcel (Link *self, guint number);
void link_take_discarded (Link *self, RelayRequest *request);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Link, link_unref)
