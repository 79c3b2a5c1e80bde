/* What a crashing worker writes to stderr when it knows the cause, for the engine to find among its last words. */

#pragma once

/* Followed by the bytes that the thread needed and those that it had. */
#define CRASH_NOTE_STACK "opcl-worker: stack overflow:"

#define CRASH_NOTE_COMPILER "opcl-worker: the crash was in the compiler."
