#include "app/application.h"
#include "base/paths.h"

int
main (int argc, char **argv)
{
  paths_set_up_locale ();
  g_autoptr (StudioApplication) application = studio_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
