/* Completes the parameters that a driver leaves open, such as typedefs and structs, with what libclang finds and the
 * driver then confirms. */

#pragma once

#include "engine/build/type-probe.h"

/* The Build for the worker's @reply. A parameter whose type stays unknown records why, so this fails only when it is
 * stopped or the worker is lost. @lasts tells whether asking again would give the same, so that it may be cached. */
Build *resolution_make_build (const TypeProbe *probe, gboolean is_library, const BuildReply *reply, gboolean *lasts,
                              GCancellable *cancellable, GError **error);
