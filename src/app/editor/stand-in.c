#include "app/editor/stand-in.h"

#include <glib/gi18n.h>

#include "engine/source/sources.h"

static const char *const descriptions[] = {
  [SOURCE_BINARY] = N_ ("A saved binary, which only the device and the driver version\nthat made it will load."),
  [SOURCE_SPIRV] = N_ ("A SPIR-V module, which needs a device that takes SPIR-V."),
  [SOURCE_BUILT_IN] = N_ ("A kernel that is built into a device."),
};

FileText *
stand_in_describe (const char *path)
{
  SourceForm form = sources_read_form (path);
  if (form == SOURCE_TEXT)
    return NULL;

  char *comment = g_strdup_printf ("/*\n%s\n\n%s\n*/\n", _ (descriptions[form]),
                                   _ ("It has no text to edit. Build lists its kernels, and Run runs them."));
  g_autoptr (GBytes) text = g_bytes_new_take (comment, strlen (comment));
  return file_text_new (text, TEXT_FORMAT_DEFAULT, NULL);
}
