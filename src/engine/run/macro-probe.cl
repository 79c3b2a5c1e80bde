/* Writes a line for each of some names that is a macro here: the name, and its expansion in brackets.
 *
 *   __x86_64__ (1)
 *
 * For each name, names.h has OPCL_TELL (NAME) under #ifdef NAME. */

#define OPCL_QUOTE(opcl_text) #opcl_text
#define OPCL_EXPAND(opcl_text) OPCL_QUOTE (opcl_text)
#define OPCL_TELL(opcl_name) #opcl_name " " OPCL_EXPAND ((opcl_name)) "\n"

constant char opcl_lines[] = "\n"
#include "names.h"
    ;

kernel void
opcl_macros (global char *opcl_out, uint opcl_size)
{
  for (uint opcl_i = 0; opcl_i < sizeof opcl_lines && opcl_i < opcl_size; opcl_i++)
    opcl_out[opcl_i] = opcl_lines[opcl_i];
}
