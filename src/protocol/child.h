/* A helper that is a child of this process, and the channel to it. */

#pragma once

#include "protocol/confinement.h"
#include "protocol/helper.h"

#define OPCL_TYPE_CHILD (child_get_type ())
G_DECLARE_FINAL_TYPE (Child, child, OPCL, CHILD, Helper)

/* Starts one of this installation's programs, such as "opcl-assist", on a channel that can pass memory. */
Helper *child_start (const char *name, GCancellable *cancellable, GError **error);

/* Names the private folder that a worker is to make. We choose it, so as to remove it if the worker is killed. */
#define CHILD_FOLDER_VARIABLE "OPCL_WORKER_FOLDER"

Helper *child_start_worker (GCancellable *cancellable, GError **error);
Helper *child_start_confined_worker (const Confinement *confinement, GCancellable *cancellable, GError **error);

/* Starts a command that passes its standard input and output on to a helper. Until child_open(), what it writes can be
 * read from child_get_output(). */
Child *child_launch (const char *const *command, const char *const *environment, GError **error);
int child_get_output (Child *self);
gboolean child_open (Child *self, GCancellable *cancellable);

Channel *child_get_channel (Child *self);

/* Forgets its standard error so far, so that helper_get_last_words() gives only what follows. */
void child_forget_words (Child *self);

/* Whether either side closes the channel within @seconds. */
gboolean child_wait_for_hang_up (Child *self, double seconds);

/* Closes the channel and sends SIGTERM, for a child that may not be reading. Calls under way fail as after a crash. */
void child_terminate (Child *self);

/* Once it has ended: how, in a few words; and its exit status, or -1 after a signal. */
char *child_describe_end (Child *self);
int child_get_exit_status (Child *self);
