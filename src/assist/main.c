/* opcl-assist: reads OpenCL C with libclang, and serves protocol/assist-calls.h on its standard input and output. */

#include <glib/gi18n.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "assist/unit.h"
#include "base/paths.h"
#include "protocol/service.h"

/* A few lines of macros can expand to more than any machine holds. */
#define MEMORY_LIMIT (2UL << 30)

static const Method methods[] = { ASSIST_CALLS (METHOD_ROW){ NULL } };

int
main (void)
{
  paths_set_up_locale ();
  if (isatty (STDIN_FILENO))
    {
      g_printerr ("%s\n", _ ("This program is started by opcl and OPCL Studio. Run one of those."));
      return EXIT_FAILURE;
    }

  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, 0 });
#ifndef __SANITIZE_ADDRESS__
  setrlimit (RLIMIT_DATA, &(struct rlimit){ MEMORY_LIMIT, MEMORY_LIMIT });
#endif

  g_autoptr (GError) error = NULL;
  if (!unit_set_up_clang (&error))
    {
      g_printerr ("%s\n", error->message);
      return EXIT_FAILURE;
    }
  service_run (service_take_standard_streams (), methods);
}
