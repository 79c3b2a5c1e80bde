/* Added to the end of a source, which then builds only if its types are what Clang took them for. After it come lines
 * such as these, for a struct of a float and a uint:
 *
 *   #define OPCL_TYPE Pair
 *   #define OPCL_FIRST
 *   OPCL_SIZE (OPCL_VALUE, 8)
 *   OPCL_OFFSET (weight, 0) OPCL_FLOATING (OPCL_VALUE.weight, 4)
 *   OPCL_OFFSET (count, 4) OPCL_INTEGER (OPCL_VALUE.count, 4) OPCL_SIGNED (OPCL_VALUE.count, 0)
 */

/* For a typedef of an array, OPCL_FIRST has the subscripts of its first element. */
#define OPCL_VALUE (*(OPCL_TYPE *) 0) OPCL_FIRST
#define OPCL_SIZE(opcl_value, opcl_size) OPCL_HOLDS (sizeof (opcl_value) == opcl_size)

#ifdef __clang__
#define OPCL_HOLDS(opcl_claim) _Static_assert (opcl_claim, "");
#define OPCL_CLASS(opcl_value, opcl_class) OPCL_HOLDS (__builtin_classify_type (opcl_value) opcl_class)
#define OPCL_SIGNED(opcl_value, opcl_is) OPCL_HOLDS (((__typeof__ (opcl_value)) -1 < 0) == opcl_is)
#define OPCL_OFFSET(opcl_member, opcl_at) OPCL_HOLDS (__builtin_offsetof (__typeof__ (OPCL_VALUE), opcl_member) == opcl_at)
#else
/* Other compilers can be asked for sizes only. */
#define OPCL_HOLDS(opcl_claim) void opcl_holds (char opcl_array[(opcl_claim) ? 1 : -1]);
#define OPCL_CLASS(opcl_value, opcl_class)
#define OPCL_SIGNED(opcl_value, opcl_is)
#define OPCL_OFFSET(opcl_member, opcl_at)
#endif

/* Classes 1 to 5 are integers, characters, enums, bools and pointers, and 8 is floating point. */
#define OPCL_INTEGER(opcl_value, opcl_size) OPCL_SIZE (opcl_value, opcl_size) OPCL_CLASS (opcl_value, + 0u <= 5)
#define OPCL_FLOATING(opcl_value, opcl_size) OPCL_SIZE (opcl_value, opcl_size) OPCL_CLASS (opcl_value, == 8)
