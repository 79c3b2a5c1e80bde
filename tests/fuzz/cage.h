/* Runs a target in a process of its own, and ends that if it takes too much. RLIMIT_AS would refuse the address space
 * that sanitizers reserve, so the memory in use is watched instead, memfds included. */

#pragma once

#include "targets.h"

typedef struct
{
  gboolean finished; /* within both caps */
  char message[512]; /* of the refusal, or "" */
  double seconds;    /* on the CPU, in the target */
  gsize memory;      /* the peak, above what the process began with */
} Cost;

/* The caller has no other thread. */
Cost cage_run (const Target *target, GBytes *input, gsize max_memory, guint max_seconds);

/* @pattern @count times, with the number of each copy, from 1, for each @mark. */
void append_copies (GString *text, const char *pattern, char mark, gsize count);
