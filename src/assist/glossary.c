#include "assist/glossary.h"

#include <fnmatch.h>
#include <glib/gi18n.h>

/* The first row that matches is taken. */
/* clang-format off */
static const Term terms[] = {
  /* Work-items */
  { "get_work_dim", "void", N_("The number of dimensions of the launch: 1, 2 or 3.") },
  { "get_global_id", "dimension", N_("This work-item's index among all work-items, in dimension 0, 1 or 2.") },
  { "get_global_size", "dimension", N_("The number of work-items in the whole launch, in one dimension.") },
  { "get_global_offset", "dimension", N_("The first global index of the launch, in one dimension.") },
  { "get_local_id", "dimension", N_("This work-item's index within its work-group, in one dimension.") },
  { "get_local_size", "dimension", N_("The number of work-items in this work-group, in one dimension.") },
  { "get_enqueued_local_size", "dimension",
    N_("The local size that was asked for. The last work-group may be smaller.") },
  { "get_group_id", "dimension", N_("This work-group's index among all work-groups, in one dimension.") },
  { "get_num_groups", "dimension", N_("The number of work-groups, in one dimension.") },
  { "get_global_linear_id", "void", N_("This work-item's index with all dimensions counted as one.") },
  { "get_local_linear_id", "void",
    N_("This work-item's index in its work-group, with all dimensions counted as one.") },
  { "get_sub_group_id", "void", N_("This sub-group's index within its work-group.") },
  { "get_sub_group_local_id", "void", N_("This work-item's index within its sub-group.") },
  { "get_sub_group_size", "void", N_("The number of work-items in this sub-group.") },
  { "get_num_sub_groups", "void", N_("The number of sub-groups in this work-group.") },

  /* Synchronisation, and work done together */
  { "barrier work_group_barrier", "flags",
    N_("Waits for all work-items of the work-group. Every one of them must reach it.") },
  { "sub_group_barrier", "flags", N_("Waits for all work-items of the sub-group. Every one of them must reach it.") },
  { "mem_fence", "flags", N_("Keeps this work-item's reads and writes in order. It waits for no other work-item.") },
  { "read_mem_fence", "flags", N_("Keeps this work-item's reads in order.") },
  { "write_mem_fence", "flags", N_("Keeps this work-item's writes in order.") },
  { "CLK_LOCAL_MEM_FENCE", NULL, N_("Makes a barrier or a fence apply to local memory.") },
  { "CLK_GLOBAL_MEM_FENCE", NULL,
    N_("Makes a barrier or a fence apply to global memory, within the work-group only.") },
  { "async_work_group_copy", "to, from, count, event",
    N_("Starts a copy between global and local memory. All of the work-group must call it.") },
  { "async_work_group_strided_copy", "to, from, count, stride, event",
    N_("Starts a copy whose elements lie a stride apart in global memory.") },
  { "wait_group_events", "count, events", N_("Waits for copies to finish. All of the work-group must call it.") },
  { "prefetch", "p, count", N_("Hints that these elements of global memory will be read soon.") },
  { "work_group_all sub_group_all", "condition", N_("Whether the condition holds for every work-item of the group.") },
  { "work_group_any sub_group_any", "condition", N_("Whether the condition holds for some work-item of the group.") },
  { "work_group_broadcast sub_group_broadcast", "x, id", N_("Gives one work-item's value to the whole group.") },
  { "work_group_reduce_* sub_group_reduce_*", "x",
    N_("Combines the values of the whole group, and gives each work-item the result.") },
  { "work_group_scan_inclusive_* sub_group_scan_inclusive_*", "x",
    N_("Combines the group's values up to and with this work-item's.") },
  { "work_group_scan_exclusive_* sub_group_scan_exclusive_*", "x",
    N_("Combines the group's values before this work-item's.") },

  /* Atomics */
  { "atomic_add atom_add atomic_fetch_add*", "p, value",
    N_("Adds to *p in one indivisible step, and returns the old value.") },
  { "atomic_sub atom_sub atomic_fetch_sub*", "p, value",
    N_("Subtracts from *p in one indivisible step, and returns the old value.") },
  { "atomic_inc atom_inc", "p", N_("Adds 1 to *p in one indivisible step, and returns the old value.") },
  { "atomic_dec atom_dec", "p", N_("Subtracts 1 from *p in one indivisible step, and returns the old value.") },
  { "atomic_min atom_min atomic_fetch_min*", "p, value",
    N_("Stores the value if it is below *p, in one indivisible step. Returns the old value.") },
  { "atomic_max atom_max atomic_fetch_max*", "p, value",
    N_("Stores the value if it is above *p, in one indivisible step. Returns the old value.") },
  { "atomic_and atom_and atomic_fetch_and*", "p, mask",
    N_("Clears the bits of *p that the mask lacks, in one indivisible step. Returns the old value.") },
  { "atomic_or atom_or atomic_fetch_or*", "p, mask",
    N_("Sets the mask's bits in *p, in one indivisible step. Returns the old value.") },
  { "atomic_xor atom_xor atomic_fetch_xor*", "p, mask",
    N_("Flips the mask's bits in *p, in one indivisible step. Returns the old value.") },
  { "atomic_xchg atom_xchg atomic_exchange*", "p, value",
    N_("Replaces *p in one indivisible step, and returns the old value.") },
  { "atomic_cmpxchg atom_cmpxchg", "p, expected, value",
    N_("Stores the value only if *p is as expected, in one indivisible step. Returns the old value.") },
  { "atomic_compare_exchange_*", "p, expected, value",
    N_("Stores the value only if *p equals *expected, else updates *expected. Returns whether it stored.") },
  { "atomic_load*", "p", N_("Reads an atomic variable.") },
  { "atomic_store*", "p, value", N_("Writes an atomic variable.") },
  { "atomic_init", "p, value", N_("Gives an atomic variable its first value. This itself is not atomic.") },
  { "atomic_flag_test_and_set*", "flag", N_("Sets the flag, and returns whether it was already set.") },
  { "atomic_flag_clear*", "flag", N_("Clears the flag.") },
  { "atomic_work_item_fence", "flags, order, scope",
    N_("Orders this work-item's reads and writes, as seen within a scope.") },

  /* Math */
  { "sin", "x", N_("The sine of x radians.") },
  { "cos", "x", N_("The cosine of x radians.") },
  { "tan", "x", N_("The tangent of x radians.") },
  { "sincos", "x, cosine", N_("Returns the sine of x, and stores its cosine.") },
  { "sinpi cospi tanpi", "x", N_("The sine, cosine or tangent of π times x.") },
  { "asin acos atan", "x", N_("The angle in radians that has x as its sine, cosine or tangent.") },
  { "asinpi acospi atanpi", "x", N_("The angle that has x as its sine, cosine or tangent, divided by π.") },
  { "atan2", "y, x", N_("The angle of the point (x, y), from −π to π.") },
  { "atan2pi", "y, x", N_("The angle of the point (x, y) divided by π, from −1 to 1.") },
  { "sinh cosh tanh", "x", N_("The hyperbolic sine, cosine or tangent.") },
  { "asinh acosh atanh", "x", N_("The inverse of the hyperbolic sine, cosine or tangent.") },
  { "exp", "x", N_("e to the power x.") },
  { "exp2", "x", N_("2 to the power x.") },
  { "exp10", "x", N_("10 to the power x.") },
  { "expm1", "x", N_("exp (x) − 1, accurate for small x too.") },
  { "log", "x", N_("The natural logarithm.") },
  { "log2", "x", N_("The logarithm to base 2.") },
  { "log10", "x", N_("The logarithm to base 10.") },
  { "log1p", "x", N_("log (1 + x), accurate for small x too.") },
  { "logb ilogb", "x", N_("The binary exponent of x.") },
  { "pow", "x, y", N_("x to the power y.") },
  { "pown", "x, n", N_("x to the whole power n.") },
  { "powr", "x, y", N_("x to the power y, for x that is not negative.") },
  { "rootn", "x, n", N_("The nth root of x.") },
  { "sqrt", "x", N_("The square root.") },
  { "rsqrt", "x", N_("1 divided by the square root.") },
  { "cbrt", "x", N_("The cube root.") },
  { "hypot", "x, y", N_("The square root of x² + y², without overflow on the way.") },
  { "erf", "x", N_("The error function.") },
  { "erfc", "x", N_("1 − erf (x), accurate for large x too.") },
  { "tgamma", "x", N_("The gamma function.") },
  { "lgamma", "x", N_("The logarithm of the gamma function's magnitude.") },
  { "lgamma_r", "x, sign", N_("Returns the logarithm of the gamma function's magnitude, and stores its sign.") },
  { "ceil", "x", N_("Rounds up to a whole number.") },
  { "floor", "x", N_("Rounds down to a whole number.") },
  { "trunc", "x", N_("Rounds towards zero.") },
  { "round", "x", N_("Rounds to the nearest whole number, and halves away from zero.") },
  { "rint", "x", N_("Rounds to the nearest whole number, and halves to the even one.") },
  { "fract", "x, whole", N_("Returns x − floor (x), which is always below 1, and stores floor (x).") },
  { "modf", "x, whole", N_("Returns the part of x after the point, with its sign, and stores the whole part.") },
  { "fabs", "x", N_("The magnitude of a floating-point number.") },
  { "copysign", "x, y", N_("The magnitude of x with the sign of y.") },
  { "fdim", "x, y", N_("x − y where that is positive, else 0.") },
  { "fmin fmax", "x, y", N_("The smaller or the larger number. Where one is NaN, the other.") },
  { "minmag maxmag", "x, y", N_("The number with the smaller or the larger magnitude.") },
  { "fmod", "x, y", N_("What is left of x after dividing by y, with the sign of x.") },
  { "remainder", "x, y", N_("x minus the multiple of y that is nearest to it.") },
  { "remquo", "x, y, quotient", N_("Like remainder, and stores the low bits of the quotient.") },
  { "fma", "a, b, c", N_("a × b + c, rounded only once.") },
  { "mad", "a, b, c", N_("a × b + c, as fast as the device can, and perhaps less accurately.") },
  { "frexp", "x, exponent", N_("Splits x into a fraction from 0.5 to 1, which it returns, and a power of 2.") },
  { "ldexp", "x, n", N_("x times 2 to the power n.") },
  { "nextafter", "x, y", N_("The floating-point number next to x, in the direction of y.") },
  { "nan", "code", N_("A quiet NaN that may carry the code.") },
  { "native_divide half_divide", "x, y", N_("x divided by y, fast and less accurately.") },
  { "native_recip half_recip", "x", N_("1 divided by x, fast and less accurately.") },
  { "native_powr half_powr", "x, y", N_("x to the power y, for x that is not negative, fast and less accurately.") },
  { "native_*", "x", N_("The hardware's fast form of this function. Its accuracy and range depend on the device.") },
  { "half_*", "x", N_("A fast form of this function for floats, good to about 10 bits.") },

  /* Integers */
  { "abs", "x", N_("The magnitude of an integer, as an unsigned one. For floats use fabs.") },
  { "abs_diff", "x, y", N_("The distance between two integers, without overflow.") },
  { "add_sat sub_sat", "x, y",
    N_("The sum or the difference, held at the type's limits rather than wrapping around.") },
  { "hadd", "x, y", N_("The mean, rounded down, without overflow.") },
  { "rhadd", "x, y", N_("The mean, rounded up, without overflow.") },
  { "clz", "x", N_("The number of zero bits above the highest one.") },
  { "ctz", "x", N_("The number of zero bits below the lowest one.") },
  { "popcount", "x", N_("The number of bits that are set.") },
  { "mul_hi", "x, y", N_("The upper half of the full product.") },
  { "mad_hi", "a, b, c", N_("The upper half of a × b, plus c.") },
  { "mad_sat", "a, b, c", N_("a × b + c, held at the type's limits rather than wrapping around.") },
  { "mul24", "x, y", N_("A fast product of integers that fit in 24 bits.") },
  { "mad24", "a, b, c", N_("A fast a × b + c, where a and b fit in 24 bits.") },
  { "rotate", "x, count", N_("Shifts the bits left. Those that fall off come back on the right.") },
  { "upsample", "high, low", N_("Joins two integers into one of twice the width.") },

  /* Common */
  { "min", "x, y", N_("The smaller value. Where a NaN may occur, use fmin.") },
  { "max", "x, y", N_("The larger value. Where a NaN may occur, use fmax.") },
  { "clamp", "x, low, high", N_("x, held between low and high.") },
  { "mix", "x, y, a", N_("Blends from x, where a is 0, to y, where a is 1.") },
  { "step", "edge, x", N_("0 where x is below the edge, else 1.") },
  { "smoothstep", "low, high, x", N_("Rises smoothly from 0 to 1 as x goes from low to high.") },
  { "sign", "x", N_("1, −1 or 0, as x is positive, negative or neither.") },
  { "degrees", "radians", N_("Converts radians to degrees.") },
  { "radians", "degrees", N_("Converts degrees to radians.") },

  /* Geometry */
  { "dot", "a, b", N_("The sum of the products of the components.") },
  { "cross", "a, b", N_("The vector at right angles to a and b, from their first three components.") },
  { "length", "v", N_("The length of a vector.") },
  { "distance", "a, b", N_("The distance between two points.") },
  { "normalize", "v", N_("The vector of length 1 that has the same direction.") },
  { "fast_length", "v", N_("The length of a vector, good to about 10 bits.") },
  { "fast_normalize", "v", N_("The vector of length 1 that has the same direction, good to about 10 bits.") },
  { "fast_distance", "a, b", N_("The distance between two points, good to about 10 bits.") },

  /* Relations */
  { "isequal isnotequal isgreater* isless*", "x, y",
    N_("Compares floating-point numbers. True is 1 for a scalar, and −1 in a vector.") },
  { "isfinite", "x", N_("Whether x is neither infinite nor NaN.") },
  { "isinf", "x", N_("Whether x is infinite.") },
  { "isnan", "x", N_("Whether x is NaN.") },
  { "isnormal", "x", N_("Whether x is finite, and neither zero nor subnormal.") },
  { "isordered", "x, y", N_("Whether neither number is NaN.") },
  { "isunordered", "x, y", N_("Whether either number is NaN.") },
  { "signbit", "x", N_("Whether the sign bit is set, as it is in −0 too.") },
  { "any", "v", N_("Whether some component has its top bit set, as a true comparison of vectors does.") },
  { "all", "v", N_("Whether every component has its top bit set, as a true comparison of vectors does.") },
  { "select", "a, b, condition",
    N_("b where the condition holds, else a. In a vector, each component's top bit decides.") },
  { "bitselect", "a, b, mask", N_("The bits of b where the mask has ones, and those of a elsewhere.") },

  /* Vectors and conversions */
  { "vload_half* vloada_half*", "offset, p",
    N_("Reads half-precision numbers as floats. The offset counts whole vectors.") },
  { "vstore_half* vstorea_half*", "data, offset, p",
    N_("Rounds to half precision, and writes. The offset counts whole vectors.") },
  { "vload*", "offset, p", N_("Reads a vector from an array of scalars. The offset counts whole vectors.") },
  { "vstore*", "data, offset, p", N_("Writes a vector into an array of scalars. The offset counts whole vectors.") },
  { "shuffle", "v, indices", N_("A vector of the components that the indices pick.") },
  { "shuffle2", "a, b, indices", N_("A vector of the components that the indices pick from a followed by b.") },
  { "convert_*_sat*", "x", N_("Converts each component, and holds it at the new type's limits.") },
  { "convert_*", "x",
    N_("Converts each component. Without a rounding suffix, integers round towards zero and floats to nearest.") },
  { "as_*", "x", N_("The same bits, read as another type of the same size.") },

  /* Images */
  { "read_imagef read_imageh", "image, sampler, position",
    N_("Reads a pixel as floating-point numbers. Normalized formats give 0 to 1, or −1 to 1.") },
  { "read_imagei read_imageui", "image, sampler, position",
    N_("Reads a pixel of an image whose channels are plain integers.") },
  { "write_image*", "image, position, color",
    N_("Writes a pixel, converted to the image's format. The position must be inside the image.") },
  { "get_image_width get_image_height get_image_depth", "image", N_("The image's size in pixels, in one direction.") },
  { "get_image_dim", "image", N_("The image's size in pixels, as a vector.") },
  { "get_image_array_size", "image", N_("The number of images in an array of them.") },
  { "get_image_channel_order", "image", N_("Which channels the image has, such as CLK_RGBA.") },
  { "get_image_channel_data_type", "image", N_("How a channel is stored, such as CLK_UNORM_INT8.") },
  { "CLK_NORMALIZED_COORDS_TRUE", NULL, N_("Positions run from 0 to 1 across the image.") },
  { "CLK_NORMALIZED_COORDS_FALSE", NULL, N_("Positions count pixels.") },
  { "CLK_ADDRESS_CLAMP_TO_EDGE", NULL, N_("Outside the image, reads give the nearest pixel.") },
  { "CLK_ADDRESS_CLAMP", NULL, N_("Outside the image, reads give black.") },
  { "CLK_ADDRESS_REPEAT CLK_ADDRESS_MIRRORED_REPEAT", NULL,
    N_("The image repeats without end. Positions must be normalized.") },
  { "CLK_ADDRESS_NONE", NULL, N_("A promise that no read falls outside the image.") },
  { "CLK_FILTER_NEAREST", NULL, N_("Reads give the nearest pixel.") },
  { "CLK_FILTER_LINEAR", NULL, N_("Reads blend the pixels around the position.") },

  /* Output */
  { "printf", "format", N_("Prints when the kernel has finished. Work-items print in no set order.") },
};
/* clang-format on */

static gpointer
split_names (gpointer unused)
{
  static GStrv patterns[G_N_ELEMENTS (terms)];
  for (guint i = 0; i < G_N_ELEMENTS (terms); i++)
    patterns[i] = g_strsplit (terms[i].names, " ", -1);
  return patterns;
}

const Term *
glossary_find (const char *name)
{
  static GOnce once = G_ONCE_INIT;
  const GStrv *patterns = g_once (&once, split_names, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (terms); i++)
    for (char **pattern = patterns[i]; *pattern; pattern++)
      if (**pattern == *name && fnmatch (*pattern, name, 0) == 0)
        return &terms[i];
  return NULL;
}
