#include "app/application.h"
#include "base/paths.h"

int
main (int argc, char **argv)
{
  /* Otherwise ssh would ask for a password on a terminal that nobody watches. */
  g_setenv ("SSH_ASKPASS_REQUIRE", "prefer", FALSE);
  paths_set_up_locale ();
  gtk_disable_setlocale ();
  g_autoptr (StudioApplication) application = studio_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
