/* The buffers through which the engine and the probes in kernels/probes talk. This file is both C and OpenCL C.
 *
 * A "site" is a place in the source that the rewriter has marked, and an "object" is a variable or a kernel's
 * parameter. Both are numbered by the rewriter. A "granule" is the run of bytes that one shadow stands for. */
#ifndef OPCL_PROBE_LAYOUT_H
#define OPCL_PROBE_LAYOUT_H

/* Where a pointer points. The first four are as in Address. */
enum
{
  OPCL_PRIVATE,
  OPCL_GLOBAL,
  OPCL_CONSTANT,
  OPCL_LOCAL,
  OPCL_GENERIC,
};

/* Objects that are no variable. */
enum
{
  OPCL_NULL_OBJECT,
  OPCL_UNKNOWN_OBJECT,
  OPCL_FIRST_OBJECT,
  OPCL_MAX_OBJECTS = 0xffff,
};

/* Kinds of access, as bits. */
enum
{
  OPCL_READ = 1,
  OPCL_WRITE = 2,
  OPCL_ATOMIC = 4,
  OPCL_SWAP = 8, /* compare-and-swap, or an atomic load: these agree with plain reads */
};

/* What can be recorded of a site, and what a record's two details then hold. */
enum
{
  OPCL_OUTSIDE, /* the byte offset, and the subscript; for an image, x | y << 32, and z */
  OPCL_MISUSED, /* the fault of the site's kind: unaligned (the offset), divergent, by zero, or no fit (a float's bits)
                 */
  OPCL_RACED, /* the offset, and group << 32 | barriers passed << 4 | kind of access; the kind is 0 for an async copy */
  OPCL_PARTNER,   /* of a race that was found here: the other site, and its kind of access */
  OPCL_UNSET,     /* the object is where the value came from; the first detail is 1 if it was used as an address */
  OPCL_UNCHECKED, /* a pointer of unknown origin, or too many barriers */
  OPCL_COUNTED,   /* only how often it ran */
  OPCL_EVENTS,
};

/* The records, in 32-bit words: a header, a tally for each event of each site, the log, and a row for each step. */
enum
{
  OPCL_LOGGED,
  OPCL_IMPROVED, /* how many entries of the log only name a lower work-item than an earlier one */
  OPCL_RECORDS_HEADER,
};

enum
{
  OPCL_TALLY_COUNT,
  OPCL_TALLY_LAUNCH, /* the first, inverted so that zeros mean none; so is the lowest work-item */
  OPCL_TALLY_ITEM,
  OPCL_TALLY_WORDS,
};

enum
{
  OPCL_LOG_TALLY,
  OPCL_LOG_LAUNCH,
  OPCL_LOG_PASS,
  OPCL_LOG_STEP,
  OPCL_LOG_X, /* the global id, and then its place in the range */
  OPCL_LOG_ITEM = OPCL_LOG_X + 3,
  OPCL_LOG_OBJECT,
  OPCL_LOG_DETAILS,
  OPCL_LOG_WORDS = OPCL_LOG_DETAILS + 4,
};

enum
{
  OPCL_STEP_PASSES, /* through loops, by all work-items */
  OPCL_STEP_BUSIEST,
  OPCL_STEP_NEEDS, /* a word for each object: the offsets and sizes that its shadows could not follow, ORed */
};

enum
{
  OPCL_MAX_COUNT = 1 << 24,
  OPCL_MAX_IMPROVED = 2048,
  OPCL_MAX_SHIFT = 7,
  OPCL_NO_SHADOW = 31, /* as a shift: nothing is expected to write the buffer */
};

/* The table, in 64-bit words, has a row for each step: a header, the races to find partners for, and the objects. */
enum
{
  OPCL_GROUP_WORDS, /* what a work-group needs for its votes and for the shadows of local memory */
  OPCL_GROUP_START, /* where those lie among the global shadows, if local memory has no room, and for how many groups */
  OPCL_GROUP_SLOTS,
  OPCL_IGNORES_BARRIERS, /* these two are as in CheckOptions */
  OPCL_REFUSES_EQUAL_WRITES,
  OPCL_N_WATCHED,
  OPCL_WATCHED,
  OPCL_MAX_WATCHED = 64,
};

enum
{
  OPCL_WATCH_SITE,
  OPCL_WATCH_LAUNCH,
  OPCL_WATCH_SHADOW, /* twice the place of the granule's shadow, and 1 more in local memory */
  OPCL_WATCH_ITEM,
  OPCL_WATCH_ACCESS, /* as in OPCL_RACED */
  OPCL_WATCH_WORDS,
};

enum
{
  OPCL_OBJECT_SIZE, /* for a sampler, 1 if it leaves coordinates outside the image undefined */
  OPCL_OBJECT_SHIFT,
  OPCL_OBJECT_SHADOW,
  OPCL_OBJECT_FIRST, /* the granules that have shadows in this run */
  OPCL_OBJECT_COUNT,
  OPCL_OBJECT_WORDS,
  OPCL_OBJECTS = OPCL_WATCHED + OPCL_MAX_WATCHED * OPCL_WATCH_WORDS,
};

enum
{
  OPCL_VOTE_WORDS = 8,
  OPCL_LOCAL_SHADOW_WORDS = 2,
  OPCL_GLOBAL_SHADOW_WORDS = 3,
  OPCL_PIXEL_SHIFT = 4, /* a pixel counts as 16 bytes, whatever its format */
  OPCL_GROUP_BITS = 25, /* of a group's number, in a shadow */
};

#endif
