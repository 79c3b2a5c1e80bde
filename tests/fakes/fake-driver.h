#pragma once

#include <CL/cl_icd.h>
#include <stdbool.h>
#include <string.h>

#define BUILT_IN_KERNEL "fake.add"

#define QUERY size_t size, void *value, size_t *size_out
#define GIVE(type, ...) give ((type[]){ __VA_ARGS__ }, sizeof ((type[]){ __VA_ARGS__ }), size, value, size_out)
#define GIVE_TEXT(text) give (text, strlen (text) + 1, size, value, size_out)

#pragma GCC visibility push(hidden)

extern cl_icd_dispatch dispatch;

/* Whether the name of the library's file has this word. */
bool plays (const char *word);

cl_int give (const void *answer, size_t length, QUERY);
/* Adds what it takes to run BUILT_IN_KERNEL to the dispatch table. */
void add_built_in_kernel (void);

#pragma GCC visibility pop
