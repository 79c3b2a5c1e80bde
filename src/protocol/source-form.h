/* What one of a program's sources is. */

#pragma once

typedef enum
{
  SOURCE_TEXT,
  SOURCE_BINARY, /* a saved program or library */
  SOURCE_SPIRV,
  SOURCE_BUILT_IN,
} SourceForm;
