#include "engine/explain/hints.h"

#include <glib/gi18n.h>

#define CUDA_WORD N_ ("%s is CUDA. In OpenCL C, write %s.")
/* Translators: each %s is the name of a type. */
#define C_WORD N_ ("%s is a type of the host's. In OpenCL C, write %s.")
#define CUDA_INDEX                                                                                                     \
  N_ ("%s.x is CUDA. In OpenCL C, write %s, with 1 for .y and 2 for .z. The index in the whole range is get_global_id (0).")

/* With a replacement, the hint is a format that takes the pattern's first group and then the replacement, which may
 * refer to groups. */
typedef struct
{
  const char *pattern, *hint, *replacement;
  gboolean in_source; /* for a syntax error, whose message names no word: the pattern is sought in its line */
} Mistake;

/* The first that matches counts. */
static const Mistake mistakes[] = {
  { UNKNOWN ("(__global__)"), CUDA_WORD, "kernel" },
  { UNKNOWN ("(__shared__)"), CUDA_WORD, "local" },
  { UNKNOWN ("(__constant__)"), CUDA_WORD, "constant" },
  { UNKNOWN ("(__forceinline__)"), CUDA_WORD, "inline" },
  { "(extern +\"C\" +__global__)", CUDA_WORD, "kernel", TRUE },
  { "(__launch_bounds__)", CUDA_WORD, "__attribute__ ((reqd_work_group_size (X, Y, Z)))", TRUE },
  { "extern +\"C\"", N_ ("That is C++, and OpenCL C is C. Remove extern \"C\", and its braces if it has any."), NULL,
    TRUE },
  { UNKNOWN ("(threadIdx)"), CUDA_INDEX, "get_local_id (0)" },
  { UNKNOWN ("(blockIdx)"), CUDA_INDEX, "get_group_id (0)" },
  { UNKNOWN ("(blockDim)"), CUDA_INDEX, "get_local_size (0)" },
  { UNKNOWN ("(gridDim)"), CUDA_INDEX, "get_num_groups (0)" },
  { UNKNOWN ("(warpSize)"), CUDA_WORD, "get_sub_group_size ()" },
  { UNKNOWN ("(__syncthreads)"), CUDA_WORD, "barrier (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)" },
  { UNKNOWN ("(__syncwarp)"), CUDA_WORD, "sub_group_barrier (CLK_LOCAL_MEM_FENCE)" },
  { UNKNOWN ("(__threadfence_block)"), CUDA_WORD, "mem_fence (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)" },
  { UNKNOWN ("(__threadfence)"), CUDA_WORD,
    "atomic_work_item_fence (CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_device)" },
  { UNKNOWN ("(__shfl_sync)"), CUDA_WORD, "sub_group_shuffle" },
  { UNKNOWN ("(__shfl_down_sync)"), CUDA_WORD, "sub_group_shuffle_down" },
  { UNKNOWN ("(__shfl_xor_sync)"), CUDA_WORD, "sub_group_shuffle_xor" },
  { UNKNOWN ("(atomicAdd)"), CUDA_WORD, "atomic_add" },
  { UNKNOWN ("(atomicSub)"), CUDA_WORD, "atomic_sub" },
  { UNKNOWN ("(atomicMin)"), CUDA_WORD, "atomic_min" },
  { UNKNOWN ("(atomicMax)"), CUDA_WORD, "atomic_max" },
  { UNKNOWN ("(atomicAnd)"), CUDA_WORD, "atomic_and" },
  { UNKNOWN ("(atomicOr)"), CUDA_WORD, "atomic_or" },
  { UNKNOWN ("(atomicXor)"), CUDA_WORD, "atomic_xor" },
  { UNKNOWN ("(atomicExch)"), CUDA_WORD, "atomic_xchg" },
  { UNKNOWN ("(atomicCAS)"), CUDA_WORD, "atomic_cmpxchg" },
  { UNKNOWN ("(__popc)"), CUDA_WORD, "popcount" },
  { UNKNOWN ("(__clz)"), CUDA_WORD, "clz" },
  { UNKNOWN ("(__mul24)"), CUDA_WORD, "mul24" },
  { UNKNOWN ("(__fdividef)"), CUDA_WORD, "native_divide" },
  { UNKNOWN ("(__float_as_int)"), CUDA_WORD, "as_int" },
  { UNKNOWN ("(__int_as_float)"), CUDA_WORD, "as_float" },
  { UNKNOWN ("(__ldg)"), CUDA_WORD, "*(pointer)" },
  { UNKNOWN ("(CUDART_INF(?:_F)?)"), CUDA_WORD, "INFINITY" },
  { UNKNOWN ("(CUDART_NAN(?:_F)?)"), CUDA_WORD, "NAN" },
  { UNKNOWN ("(CUDART_PI(_F|))"), CUDA_WORD, "M_PI\\2" },
  { UNKNOWN ("((u?)int8_t)"), C_WORD, "\\2char" },
  { UNKNOWN ("((u?)int16_t)"), C_WORD, "\\2short" },
  { UNKNOWN ("((u?)int32_t)"), C_WORD, "\\2int" },
  { UNKNOWN ("((u?)int64_t)"), C_WORD, "\\2long" },
  { UNKNOWN ("(cl_(u?(?:char|short|int|long)\\d*|(?:float|double)\\d*))"), C_WORD, "\\2" },
  { UNKNOWN ("(?:malloc|calloc|realloc|free)") "|variable length arrays? (?:are|is) not supported",
    N_ ("A kernel cannot allocate memory as it runs. Give the array a constant size, or pass a global or local buffer.") },
  { UNKNOWN ("(?:s?rand|random|curand\\w*)"),
    N_ ("OpenCL C has no random numbers. Pass a buffer of them, such as random:1024, or compute a hash of the work-item's id.") },
  { UNKNOWN ("(?:memcpy|memset|memmove)"),
    N_ ("OpenCL C has no such function. Write a loop, or let each work-item handle one element.") },
  { UNKNOWN ("(?:template|class|namespace|using)"),
    N_ ("That is C++, and OpenCL C is C. In place of a template's parameter, use a macro and a build option such as -DT=float.") },
  { UNKNOWN ("(dim3)"), CUDA_WORD, "uint3" },
  { UNKNOWN ("(make_(u?(?:char|short|int|long)[234]|(?:float|double)[234]))"), CUDA_WORD, "(\\2) (…)" },
  { UNKNOWN ("(__(sin|cos|tan|exp|exp10|log|log2|log10)f)"), CUDA_WORD, "native_\\2" },
  { UNKNOWN (
        "((a?sinh?|a?cosh?|a?tanh?|atan2|exp2?|log|log2|log10|pow|r?sqrt|fabs|fmin|fmax|fmod|fma|floor|ceil|round)f)"),
    N_ ("%s is C and CUDA. In OpenCL C, %s takes every floating-point type."), "\\2" },
  { UNKNOWN ("(?:__device__|__host__)"),
    N_ ("That word is CUDA. Remove it: in OpenCL C, a kernel can call any function in its program.") },
  { "cl_khr_fp64|(?:type name|identifier) 'double\\d+'|double precision constant",
    N_ ("This device has no doubles. Use float and write constants as 1.0f, or choose a device with cl_khr_fp64.") },
  { "cl_khr_fp16|type '[\\w ]*half\\b[^']*' is not allowed|(?:type name|identifier) 'half\\d+'|half precision constant|cannot have 'half' type|parameter of invalid type '[\\w ]*half'",
    N_ ("Computing with halves needs a device with cl_khr_fp16, and \"#pragma OPENCL EXTENSION cl_khr_fp16 : enable\". On any device, vload_half and vstore_half read and write them as floats.") },
  { "pointer arguments to kernel functions must|kernel parameter cannot be declared as a pointer to the __private",
    N_ ("Say where the memory is. A buffer is \"global\", as in \"global float *data\".") },
  { "changes address space of (?:nested )?pointer|non-overlapping address spaces",
    N_ ("A pointer keeps its address space, and no cast changes it. Declare both pointers with the same one of global, local and constant; without any, a pointer is private.") },
  { "non-kernel function variable cannot be declared in local|local address space can only be declared in the outermost",
    N_ ("Declare local memory in the kernel's outermost block, and pass other functions a \"local\" pointer to it.") },
  { "'__local' variable cannot have an initializer",
    N_ ("Declare it without a value. Let one work-item set it, and then call barrier (CLK_LOCAL_MEM_FENCE).") },
  { "function scope variable cannot be declared in global",
    N_ ("Only what a pointer points to can be global. Drop \"global\" for a private variable, or pass a buffer.") },
  { "program scope variable must reside",
    N_ ("Declare it \"constant\" and give it a value. What kernels change must be in a buffer.") },
  { "parameter may not be qualified with an address space",
    N_ ("A value is passed in private memory. Drop the address space, or make the parameter a pointer.") },
  { "(?:call to|matching function for call to) '(?:atomic|atom)_(?:add|sub|inc|dec|min|max|and|or|xor|cmpxchg)'",
    N_ ("These atomics take a global or local pointer to an integer, and a value of the same type. For floats, loop on atomic_cmpxchg, or reduce in local memory.") },
  { "call to '\\w+' is ambiguous",
    N_ ("The function exists for several types, and the arguments match none exactly. Give them all one type, with a cast or a suffix: max (x, 1.0f), sqrt ((float) n).") },
  { "uses too much (?:shared|local) data|local memory \\(\\d+\\) exceeds|local memory limit exceeded",
    N_ ("The kernel declares more local memory than the device has. Use smaller local arrays.") },
  { "uses too much (?:global )?constant data",
    N_ ("The program declares more constant memory than the device has. Pass large tables as \"global const\" buffers.") },
  { "'cuda(?:_runtime|_fp16)?\\.h' file not found",
    N_ ("That header is CUDA's. Remove it: OpenCL C's built-in functions need no header.") },
  { "'(?:c?(?:std(?:io|lib|int|def|bool)|math|string|float|limits|assert|time)(?:\\.h)?|iostream|(?:CL|OpenCL|bits|gnu|sys|asm)/[\\w./-]+)' file not found",
    N_ ("That header is for host programs. Remove it: OpenCL C's built-in functions and types need no header.") },
  { "' file not found",
    N_ ("Check the header's name. If it is not beside the source, add its folder: with -I, or in the app's Build Settings.") },
  { "kernel must have void return type",
    N_ ("Declare it \"kernel void\", and store its result in a buffer, as in \"global float *result\".") },
  { "integer to pointer conversion assigning|assigning to '[^']*\\*[^']*'(?: \\(aka '[^']*'\\))? from incompatible type '[^'*]*'",
    N_ ("That changes the pointer itself. To store a value in the buffer, name an element, as in result[0] = value.") },
  { UNKNOWN ("(?!CLK?_|M_)([A-Z][A-Z0-9_]*)"),
    /* Translators: each %s is the name of a macro. */
    N_ ("If the host program defined %s, do so here: with -D%s=VALUE, or in the app's Build Settings."), "\\1" },
};

static const GRegex *
get_regex (gsize index)
{
  static GRegex *compiled[G_N_ELEMENTS (mistakes)];

  if (g_once_init_enter (&compiled[index]))
    g_once_init_leave (&compiled[index], g_regex_new (mistakes[index].pattern, 0, 0, NULL));
  return compiled[index];
}

char *
hints_find (const Diagnostic *diagnostic)
{
  if (diagnostic->hint)
    return g_strdup (diagnostic->hint);

  const char *unparsed = g_str_has_prefix (diagnostic->message, "expected identifier")
                                 || g_str_has_prefix (diagnostic->message, "expected parameter")
                             ? diagnostic->excerpt
                             : NULL;
  for (gsize i = 0; diagnostic->severity != SEVERITY_NOTE && i < G_N_ELEMENTS (mistakes); i++)
    {
      const char *subject = mistakes[i].in_source ? unparsed : diagnostic->message;
      g_autoptr (GMatchInfo) match = NULL;
      if (subject == NULL || !g_regex_match (get_regex (i), subject, 0, &match))
        continue;
      if (mistakes[i].replacement == NULL)
        return g_strdup (_ (mistakes[i].hint));

      g_autofree char *word = g_match_info_fetch (match, 1);
      g_autofree char *replacement = g_match_info_expand_references (match, mistakes[i].replacement, NULL);
      return g_strdup_printf (_ (mistakes[i].hint), word, replacement);
    }
  return NULL;
}

char *
hints_append (const Diagnostic *diagnostic)
{
  g_autofree char *hint = hints_find (diagnostic);
  return g_strjoin ("\n", diagnostic->message, hint, NULL);
}
