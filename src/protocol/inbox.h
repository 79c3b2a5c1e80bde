/* Puts bulk data together from its pieces, and keeps it until it is taken. Any thread may use one.
 *
 * A piece is (id, total size, offset, content). The content is "ay" for the bytes themselves, "h" for a memfd that
 * holds all of them from that offset on, or "b" where all are zero. */

#pragma once

#include <gio/gunixfdlist.h>

#define INBOX_PIECE_TYPE "(sttv)"

typedef struct Inbox Inbox;

/* It takes no piece until it is told what to expect, or to accept all. */
Inbox *inbox_new (void);
void inbox_free (Inbox *self);

void inbox_accept_all (Inbox *self);
void inbox_expect (Inbox *self, const char *id, gsize max_size);

/* Takes no more pieces for the ids that start with @prefix. What has come whole stays. */
void inbox_stop_expecting (Inbox *self, const char *prefix);

/* @descriptors may be NULL. */
void inbox_receive (Inbox *self, GVariant *piece, GUnixFDList *descriptors);

/* Both give a reference to the bytes that have arrived under @id. inbox_take() also removes them. */
GBytes *inbox_get (Inbox *self, const char *id, GError **error);
GBytes *inbox_take (Inbox *self, const char *id, GError **error);

/* Removes all whose ids start with @prefix. */
void inbox_drop (Inbox *self, const char *prefix);
GStrv inbox_list (Inbox *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Inbox, inbox_free)
