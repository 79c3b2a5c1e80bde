/* The terms that opcl-assist and the engine share. */

#pragma once

#include <glib.h>

/* From 1, the column in characters, as in a Diagnostic. */
typedef struct
{
  guint line, column;
} TextPlace;

/* @end is the place after the last character. */
typedef struct
{
  TextPlace start, end;
} TextSpan;

typedef enum
{
  COMPLETION_VARIABLE,
  COMPLETION_MEMBER, /* of a struct, or a vector's component */
  COMPLETION_FUNCTION,
  COMPLETION_TYPE,
  COMPLETION_CONSTANT, /* a macro or an enumerator */
  COMPLETION_KEYWORD,
} CompletionKind;

typedef enum
{
  OBJECT_NONE,
  OBJECT_IMAGE,
  OBJECT_SAMPLER,
  OBJECT_PIPE,
  OBJECT_QUEUE,
} ObjectKind;

typedef enum
{
  OBJECT_ACCESS_NONE,
  OBJECT_ACCESS_READ,
  OBJECT_ACCESS_WRITE,
  OBJECT_ACCESS_READ_WRITE,
} ObjectAccess;
