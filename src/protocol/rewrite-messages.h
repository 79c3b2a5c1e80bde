/* What the engine asks of the rewriter in opcl-assist, and what it gets: sources with calls to probes, and tables that
 * tell where in the user's files each call stands. */
#pragma once

#include "protocol/probe-layout.h"
#include "protocol/worker-calls.h"

typedef enum
{
  SITE_READ,
  SITE_WRITE,
  SITE_UPDATE, /* "+=" and its like */
  SITE_ATOMIC,
  SITE_BRANCH,
  SITE_VALUE, /* any other use of a value */
  SITE_BARRIER,
  SITE_COPY, /* an asynchronous one; its read and its write are the next two sites */
  SITE_WAIT,
  SITE_RETURN, /* from a kernel */
  SITE_DIVISION,
  SITE_CONVERSION,
  SITE_CALL, /* of a built-in function */
  SITE_LOOP,
} SiteKind;

typedef struct
{
  guint file;         /* among the request's */
  guint line, column; /* from 1, the column in characters; 0 where unknown */
} SitePlace;
MESSAGE (SitePlace, FIELD (file), FIELD (line), FIELD (column))

typedef struct
{
  SiteKind kind;
  SitePlace place;
  char *name;   /* the built-in function, the integer type of a conversion, or the array as the source spells it */
  guint space;  /* of an access: OPCL_GLOBAL and so on */
  guint64 size; /* of an access, in bytes */
  gboolean is_vector, is_image;
  guint64 length; /* not 0 where the site tests only one subscript, of an array with so many elements */
} Site;
MESSAGE (Site, FIELD (kind), STRUCT (place, SitePlace), FIELD (name), FIELD (space), FIELD (size), FLAG (is_vector),
         FLAG (is_image), FIELD (length))

/* A variable or a parameter. */
typedef struct
{
  char *name;
  SitePlace place;
  guint space;          /* of the object; for a kernel's pointer, of what it points to, as are the sizes */
  guint64 size;         /* 0 for a kernel's pointer */
  guint64 element_size; /* without the arrays around it */
  guint64 columns;      /* the length of the innermost array, if there are two or more; or else 0 */
  gboolean is_array;
  char *kernel; /* that it is a parameter or a local variable of, or NULL */
  int position; /* among that kernel's parameters, or -1 */
} SiteObject;
MESSAGE (SiteObject, FIELD (name), STRUCT (place, SitePlace), FIELD (space), FIELD (size), FIELD (element_size),
         FIELD (columns), FLAG (is_array), FIELD (kernel, .is_optional = TRUE), FIELD (position))

/* Why a place has no probe, or none of some kind. */
typedef enum
{
  GAP_ASSEMBLY,
  GAP_FOREIGN_CALL, /* of a function that is neither defined nor in OpenCL C */
  GAP_RECURSION,
  GAP_BUILT_IN, /* one that takes a pointer, and that the rewriter does not know */
  GAP_CONSTRUCT,
  GAP_BARRIER_JUMP,
  GAP_SUB_GROUP,
} GapKind;

typedef struct
{
  GapKind kind;
  SitePlace place;
  char *name; /* of the function */
} Gap;
MESSAGE (Gap, FIELD (kind), STRUCT (place, SitePlace), FIELD (name))

typedef struct
{
  GStrv kernels;   /* what these do not call is left out */
  gboolean all;    /* marks for every kind of fault; otherwise for bounds only */
  gboolean counts; /* with @all: also marks that count */
} RewriteOptions;
MESSAGE (RewriteOptions, FIELD (kernels), FLAG (all), FLAG (counts))

typedef struct
{
  LIST_OF (GBytes *) units; /* the text of each source, which needs the probes before it */
  LIST_OF (Site) sites;
  LIST_OF (SiteObject) objects;
  LIST_OF (Gap) gaps;
  gboolean has_copies; /* asynchronous ones */
  guint n_kept;        /* how many regions the probes are to keep for pointers in memory */
} Rewritten;
MESSAGE (Rewritten, LIST (units), STRUCTS (sites, Site), STRUCTS (objects, SiteObject), STRUCTS (gaps, Gap),
         FLAG (has_copies), FIELD (n_kept))
