/* Splits the time of one run into spans: the build, uploads, each kernel and downloads. */

#pragma once

#include "engine/result/result.h"

typedef enum
{
  SPAN_BUILD,
  SPAN_UPLOAD,
  SPAN_KERNEL,
  SPAN_DOWNLOAD,
} SpanKind;

typedef struct
{
  SpanKind kind;
  const char *label; /* translated; for a kernel, its step's name or its own. It lives as long as the result. */
  guint step;        /* SPAN_KERNEL: its place in the plan */
  double start_ms, ms;
} Span;

/* The Spans of any result, end to end, as far as it got. The build takes 0 ms where the program was warm. A step in a
 * loop has one span for all its passes; in a repeated run, that is its median. */
GArray *timeline_new (const Result *result);

/* "build", "upload", "kernel" or "download", untranslated. */
const char *span_kind_get_name (SpanKind kind);
