/* Fills a buffer from an expr: spec. element.h describes the element:
 *
 *   INDEX      the type of i, x, y, z and n
 *   SIZE       its bytes, with padding
 *   VECTOR     its type, with float for half; or, for a struct, nothing
 *   PARTS(P)   P (number, type, type in memory, offset) for each of its scalars
 */

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#include "element.h"

#define DECLARE(number, type, stored, offset) type part##number;
#define STORE(number, type, stored, offset) store_##stored (value.parts.part##number, element + offset);

/* Byte by byte, as the field of a packed struct may lie anywhere. */
#define DEFINE_STORE(type)                                                                                             \
  static void store_##type (type part, global uchar *place)                                                            \
  {                                                                                                                    \
    for (uint byte = 0; byte < sizeof part; byte++)                                                                    \
      place[byte] = ((uchar *) &part)[byte];                                                                           \
  }

DEFINE_STORE (char)
DEFINE_STORE (uchar)
DEFINE_STORE (short)
DEFINE_STORE (ushort)
DEFINE_STORE (int)
DEFINE_STORE (uint)
DEFINE_STORE (long)
DEFINE_STORE (ulong)
DEFINE_STORE (float)
#ifdef cl_khr_fp64
DEFINE_STORE (double)
#endif

static void
store_half (float part, global uchar *place)
{
  ushort bits;
  vstore_half (part, 0, (half *) &bits);
  store_ushort (bits, place);
}

typedef union
{
  struct
  {
    PARTS (DECLARE)
  } parts;
#ifdef VECTOR
  VECTOR whole;
#endif
} Value;

/* A function of its own, so that the expression sees no other variable. */
static Value
compute (const INDEX i, const INDEX x, const INDEX y, const INDEX z, const INDEX n)
{
#ifdef VECTOR
  return (Value){ .whole = (VECTOR) (
#include "expression.h"
  ) };
#else
  return (Value){ .parts = {
#include "expression.h"
  } };
#endif
}

kernel void
evaluate (global uchar *out, ulong width, ulong height, ulong count)
{
  INDEX i = get_global_id (0), row = i / (INDEX) width;
  Value value = compute (i, i % (INDEX) width, row % (INDEX) height, row / (INDEX) height, count);
  global uchar *element = out + get_global_id (0) * SIZE;
  PARTS (STORE)
}
