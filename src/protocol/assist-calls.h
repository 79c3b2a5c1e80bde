/* What the engine may ask of opcl-assist: the messages, and at the end the table of calls. */

#pragma once

#include "array/element-type.h"
#include "protocol/rewrite-messages.h"

/* From 1, the column in characters, as in a Diagnostic. */
typedef struct
{
  guint line, column;
} TextPlace;
MESSAGE (TextPlace, FIELD (line), FIELD (column))

/* @end is the place after the last character. */
typedef struct
{
  TextPlace start, end;
} TextSpan;
MESSAGE (TextSpan, STRUCT (start, TextPlace), STRUCT (end, TextPlace))

typedef struct
{
  LIST_OF (FileContents) files; /* the sources, which are compiled apart, and then the headers */
  guint n_sources;
  GStrv dialect, options; /* Clang's arguments: those that describe the device, and the user's */
  char *path;             /* with @place, for a question about one place */
  TextPlace place;
  RewriteOptions rewrite; /* for that call only */
} AssistRequest;
MESSAGE (AssistRequest, STRUCTS (files, FileContents), FIELD (n_sources), FIELD (dialect), FIELD (options),
         FIELD (path, .is_raw = TRUE), STRUCT (place, TextPlace), STRUCT (rewrite, RewriteOptions))

typedef struct
{
  TextSpan span; /* empty for an insertion */
  char *text;    /* "" for a removal */
} TextEdit;
MESSAGE (TextEdit, STRUCT (span, TextSpan), FIELD (text))

typedef struct
{
  guint severity; /* a Severity; notes follow the problem that they belong to */
  char *path, *message;
  TextPlace place;
  TextSpan span;
  LIST_OF (TextEdit) edits;
} ProblemInfo;
MESSAGE (ProblemInfo, FIELD (severity), FIELD (path, .is_raw = TRUE), FIELD (message), STRUCT (place, TextPlace),
         STRUCT (span, TextSpan), STRUCTS (edits, TextEdit))

typedef struct
{
  LIST_OF (ProblemInfo) problems;
} DiagnoseReply;
MESSAGE (DiagnoseReply, STRUCTS (problems, ProblemInfo))

typedef enum
{
  COMPLETION_VARIABLE,
  COMPLETION_MEMBER, /* of a struct, or a vector's component */
  COMPLETION_FUNCTION,
  COMPLETION_TYPE,
  COMPLETION_CONSTANT, /* a macro or an enumerator */
  COMPLETION_KEYWORD,
} CompletionKind;

/* There are thousands of items, so they are packed: a byte for the kind, then the name and the detail, each with a zero
 * after it. */
typedef struct
{
  GBytes *items;
} CompleteReply;
MESSAGE (CompleteReply, FIELD (items))

typedef struct
{
  TextSpan span;     /* of the name */
  char *signature;   /* code; "" where there is nothing to say about the place */
  char *explanation; /* a built-in's, translated, or the comment above the user's declaration; may be "" */
  char *layout;      /* for a struct, lines for a fixed-width font: its size, offsets and padding; else "" */
} Hover;
MESSAGE (Hover, STRUCT (span, TextSpan), FIELD (signature), FIELD (explanation), FIELD (layout))

typedef struct
{
  char *path; /* absolute; NULL where nothing in the user's files defines the name */
  TextPlace place;
} Definition;
MESSAGE (Definition, FIELD (path, .is_raw = TRUE, .is_optional = TRUE), STRUCT (place, TextPlace))

typedef enum
{
  ADDRESS_PRIVATE,
  ADDRESS_GLOBAL,
  ADDRESS_CONSTANT,
  ADDRESS_LOCAL,
} Address;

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

MESSAGE (Component, FIELD (name), FIELD (scalar), FIELD (offset))

typedef struct
{
  char *name;
  char *type_name; /* without typedefs or qualifiers: "float4*", "image2d_t"; a struct keeps the name it was given */
  Address address;
  gboolean is_pointer, is_const;
  ObjectKind object;
  ObjectAccess access;            /* of an image or a pipe */
  guint64 size;                   /* of a struct */
  LIST_OF (Component) components; /* a struct's scalars */
  char *obstacle;                 /* a sentence on why a struct has no @type, or NULL */
  char *written;                  /* the type as the source has it, with its typedefs */
  char *assertions;               /* what @type rests on, in the macros of engine/build/type-probe.cl; or NULL */

  /* The type of the value, or of what it points to; NULL for void, an object or an obstacle. It is not sent: the engine
   * fills it in, and adds a pointer's star to @type_name. */
  const ElementType *type;
} ResolvedParameter;
MESSAGE (ResolvedParameter, FIELD (name), FIELD (type_name), FIELD (address), FLAG (is_pointer), FLAG (is_const),
         FIELD (object), FIELD (access), FIELD (size), STRUCTS (components, Component),
         FIELD (obstacle, .is_optional = TRUE), FIELD (written, .is_optional = TRUE),
         FIELD (assertions, .is_optional = TRUE))

typedef struct
{
  char *name;
  LIST_OF (ResolvedParameter) parameters;
  guint unit; /* the index of its source */
} Signature;
MESSAGE (Signature, FIELD (name), STRUCTS (parameters, ResolvedParameter), FIELD (unit))

typedef struct
{
  LIST_OF (Signature) kernels;
} SignatureList;
MESSAGE (SignatureList, STRUCTS (kernels, Signature))

/* A row is the arguments of DECLARE_CALL(). A file in src/assist defines each serve_NAME(). */
/* clang-format off */
#define ASSIST_CALLS(CALL) \
  CALL (diagnose, AssistRequest, DiagnoseReply, LANE_JOBS) \
  CALL (complete, AssistRequest, CompleteReply, LANE_QUERIES) \
  CALL (hover, AssistRequest, Hover, LANE_JOBS) \
  CALL (define, AssistRequest, Definition, LANE_JOBS) \
  CALL (find_signatures, AssistRequest, SignatureList, LANE_JOBS) \
  CALL (rewrite, AssistRequest, Rewritten, LANE_JOBS)
/* clang-format on */
ASSIST_CALLS (DECLARE_CALL)
