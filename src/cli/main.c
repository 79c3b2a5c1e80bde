#include <glib/gi18n.h>

#include "base/fault.h"
#include "base/paths.h"
#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/terminal.h"
#include "config.h"
#include "engine/experiment/words.h"

static const Command commands[] = {
  { "devices", command_devices, NULL, 0, N_ ("List the devices, and each driver that failed.") },
  { "info", command_info, NULL, 0, N_ ("Show every platform, context and device attribute.") },
  { "doctor", command_doctor, NULL, 0, N_ ("Say why a device is missing or unusable, and how to fix it.") },
  { "bench", command_bench, NULL, 0, N_ ("Measure a device's peak compute, bandwidth and latency.") },
  { "explain", command_explain, N_ ("[STATUS]"), 1,
    N_ ("Explain an OpenCL status, by name or number, or list them all."), TRUE },
  { "build", command_build, N_ ("FILE…"), G_MAXUINT,
    N_ ("Build and link sources, and show the diagnostics and kernels.") },
  { "run", command_run, N_ ("FILE…"), G_MAXUINT,
    N_ ("Run sources, a binary or an experiment. What is not given is guessed.") },
  { "check", command_check, N_ ("FILE…"), G_MAXUINT,
    N_ ("Check every work-item, and report races and bad accesses at their lines.") },
  { "export", command_export, N_ ("FILE…"), G_MAXUINT, N_ ("Write a stand-alone host program in C, C++ or Python.") },
  { "compare", command_compare, N_ ("FILE…"), G_MAXUINT,
    N_ ("Run on several devices, or several kernels, and show where the buffers differ.") },
  { "test", command_test, N_ ("PATH…"), G_MAXUINT,
    N_ ("Run experiments, or folders of them, against their expectations.") },
  { "tune", command_tune, N_ ("FILE…"), G_MAXUINT, N_ ("Find the fastest work-group size and values that are right.") },
  { "lesson", command_lesson,
    N_ ("[list | start ID DIR | grade ID FILE… | verify DIR | handout ID DIR | add DIR | remove ID]"), G_MAXUINT,
    N_ ("List the course's lessons, start one, grade answers, or verify, hand out and add lessons of your own."),
    TRUE },
  { "relay", command_relay, N_ ("[SECONDS]"), 1, N_ ("Serve another machine. --host and --via start this for you."),
    TRUE },
};

static void
print_usage (FILE *stream)
{
  terminal_line (stream, STYLE_PLAIN, "%s\n", _ ("Usage: opcl COMMAND [OPTION…]"));
  terminal_line (stream, STYLE_PLAIN, "%s\n", _ ("Inspect OpenCL devices, and build and run kernels."));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    terminal_line (stream, STYLE_PLAIN, "  %-9s %s", commands[i].name, _ (commands[i].summary));
  terminal_line (stream, STYLE_PLAIN, "\n%s",
                 _ ("\"opcl COMMAND --help\" lists a command's flags. \"opcl --version\" shows the version."));
}

static int
dispatch (Invocation *invocation)
{
  const char *name = invocation->words[0];
  g_autoptr (GError) error = NULL;

  if (name == NULL)
    {
      print_usage (stderr);
      return 2;
    }
  if (g_str_equal (name, "--help") || g_str_equal (name, "-h") || g_str_equal (name, "help"))
    {
      print_usage (stdout);
      return 0;
    }
  if (g_str_equal (name, "--version"))
    {
      terminal_line (stdout, STYLE_PLAIN, "opcl %s", PACKAGE_VERSION);
      return 0;
    }

  const char *names[G_N_ELEMENTS (commands) + 1] = { NULL };
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      names[i] = commands[i].name;
      if (g_str_equal (name, names[i]))
        {
          invocation_set_command (invocation, &commands[i]);
          return commands[i].run (invocation);
        }
    }

  const char *nearest = word_find_nearest (name, names);
  if (name[0] == '-')
    refuse (&error, _ ("A command must come before \"%s\". \"opcl --help\" lists the commands."), name);
  else if (nearest)
    refuse (&error, _ ("There is no command \"%s\". Did you mean \"%s\"?"), name, nearest);
  else
    refuse (&error, _ ("There is no command \"%s\". \"opcl --help\" lists the commands."), name);
  return invocation_finish (invocation, NULL, error);
}

int
main (int argc, char **argv)
{
  paths_set_up_locale ();
  g_set_prgname ("opcl");

  g_autoptr (Invocation) invocation = invocation_new (argv + MIN (argc, 1));
  g_autoptr (Interrupt) interrupt = interrupt_new (invocation->engine, invocation->cancellable);
  int status = dispatch (invocation);

  g_autoptr (GError) error = NULL;
  if (!terminal_close (&error))
    {
      terminal_error (error);
      status = fault_exit_status (error);
    }
  interrupt_shut_down (interrupt);
  return status;
}
