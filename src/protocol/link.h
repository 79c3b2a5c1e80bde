/* The connection to the relay on another machine, which all of its workers share. Any thread may use one. */

#pragma once

#include "protocol/child.h"
#include "protocol/relay.h"

typedef struct Link Link;

/* For how many seconds a connection may be silent: what the user has set, or what @text says, which may be NULL. */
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

/* For a worker or a parcel: never 0, and never the same twice. */
guint link_take_number (Link *self);

/* Sees that the relay has @bytes, and gives the parcel's number, or 0. A large one is sent once, and stays over there
 * while it does here; for any other, @is_temporary is set, and the caller has it forgotten after use. */
guint link_send_parcel (Link *self, GBytes *bytes, gboolean *is_temporary, GCancellable *cancellable, GError **error);

/* Notes a parcel for the next call to forget; and adds all such to those that @request forgets. */
void link_discard_parcel (Link *self, guint number);
void link_take_discarded (Link *self, RelayRequest *request);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Link, link_unref)
