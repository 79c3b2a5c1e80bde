/* What a tab shows for a program that has no text: a binary, SPIR-V or a built-in kernel. */

#pragma once

#include "app/files/file-text.h"

/* NULL where @path is none of those. Blocks. */
FileText *stand_in_describe (const char *path);
