/* A warm worker for one driver, replaced whenever it has ended. Any thread may use one; jobs take turns. */

#pragma once

#include "engine/devices/launcher.h"

#define OPCL_TYPE_SESSION (session_get_type ())
G_DECLARE_FINAL_TYPE (Session, session, OPCL, SESSION, GObject)

typedef struct
{
  const char *name, *library;
  const char *origin; /* the file or variable that names the library; "" for the simulator that we found */
  gboolean is_simulator;
} DriverFacts;

Session *session_new (Launcher *launcher, const DriverFacts *facts);

/* Another session for the same driver, whose workers get the variables in @environment (a{ss}; may be NULL). */
Session *session_new_sibling (Session *self, GVariant *environment);

const DriverFacts *session_get_facts (Session *self);

/* The name of its machine; NULL for this one. */
const char *session_get_machine (Session *self);

/* How many seconds a driver may take to answer a question. */
double session_get_patience (void);

/* The worker, started if need be. @devices, if not NULL, is set to its reply to Load. */
Helper *session_get_worker (Session *self, GVariant **devices, GCancellable *cancellable, GError **error);

/* The right to give the worker jobs. */
typedef Session SessionTurn;
SessionTurn *session_take_turn (Session *self, GCancellable *cancellable, GError **error);
void session_end_turn (SessionTurn *turn);

/* Tells the worker, and those of its siblings, to end, and starts no other. */
void session_dismiss (Session *self);

/* Dismisses it, and waits until the worker has gone. */
void session_close (Session *self);

/* Adds what the worker wrote last to @error's message, if it wrote anything. */
void worker_add_last_words (Helper *worker, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SessionTurn, session_end_turn)
