/* The Doctor's working state, private to this folder. gathering.c fills it with facts about a machine and with tests of
 * each driver. The checks then read those, and write their conclusions into the Checkup. */

#pragma once

#include "engine/devices/engine.h"
#include "engine/doctor/checkup.h"
#include "engine/result/result.h"

/* One driver, tried on its own. */
typedef struct
{
  Driver *driver;
  char *origin, *library; /* as valid UTF-8 */
  GError *failure;        /* of loading it and listing its devices */
  char *linker_error;     /* why the dynamic linker refuses it; "" if it does not */
  char *cxx_error;        /* why it refuses it once the system's libstdc++ is loaded, or NULL */
  char *own_cxx_library;  /* a libstdc++ near the driver with which it does load, or NULL */
  GPtrArray *results;     /* of Result: the small kernel on each of its devices */
  gboolean blamed;        /* a problem explains why it, or ordinary programs, lack its devices */
} DriverTest;

typedef struct
{
  char *failure;    /* why no worker could be asked; then nothing else is set */
  GVariant *facts;  /* the dictionary of a SurveyReply */
  GPtrArray *tests; /* of DriverTest */

  GVariant *together; /* the PlatformNames that an ordinary program sees, or NULL with a failure */
  GError *together_failure;
  DriverTest *clashing[2]; /* two drivers that are enough for a crash, or NULL */

  Checkup *checkup;
  gboolean loader_blamed; /* a problem explains why ordinary programs miss drivers */
  gboolean gpu_blamed;    /* a problem explains why a GPU has no device */
  gboolean stop_checking; /* further checks would only repeat the last problem */
} Diagnosis;

Diagnosis *diagnosis_new (void);
void diagnosis_free (Diagnosis *self);
DriverTest *diagnosis_add_test (Diagnosis *self, Driver *driver);

/* Fills in all but the checkup. Blocks. */
void diagnosis_gather (Diagnosis *self, Launcher *launcher, DoctorProgress progress, gpointer data,
                       GCancellable *cancellable);

/* Each reads one of the facts, by its key in a SurveyReply; "" or FALSE where there is none. */
const char *diagnosis_get_text (const Diagnosis *self, const char *key);
gboolean diagnosis_get_flag (const Diagnosis *self, const char *key);
const char *diagnosis_get_variable (const Diagnosis *self, const char *name);
GVariantIter *diagnosis_iterate (const Diagnosis *self, const char *key, const char *type);

/* Whether a registered driver offers a device. */
gboolean diagnosis_has_device (const Diagnosis *self);

/* Whether libOpenCL.so.1 is an ICD loader, and not one vendor's library. */
gboolean diagnosis_has_icd_loader (const Diagnosis *self);

/* Whether only the loader of the active conda environment finds the driver, and that is not the worker's. */
gboolean diagnosis_is_for_conda (const Diagnosis *self, const DriverTest *test);

/* Whether a GPU has no device. */
gboolean diagnosis_has_unserved_gpu (const Diagnosis *self);

/* The first test whose library's file is named like @library up to ".so", or NULL. */
DriverTest *diagnosis_find_test (const Diagnosis *self, const char *library);
gboolean libraries_are_alike (const char *a, const char *b);

/* FALSE for a simulator that the worker found by itself, which ordinary programs do not see. */
gboolean test_is_registered (const DriverTest *self);

/* Adds a problem, which then takes a fix and perhaps a command. */
SetupProblem *diagnosis_report (Diagnosis *self, const char *kind, const char *format, ...) G_GNUC_PRINTF (3, 4);
void problem_set_fix (SetupProblem *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Each %s in @format is replaced by one of the words, quoted for a shell where it needs to be. */
void problem_set_command (SetupProblem *self, const char *format, const char *first, const char *second);

/* Gives the problem a command that hides the driver from the ICD loader, if there is one. */
void problem_offer_to_disable (SetupProblem *self, const DriverTest *test);

void diagnosis_pass (Diagnosis *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void diagnosis_note (Diagnosis *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The checks, which doctor.c puts in order. */
void check_worker (Diagnosis *diagnosis);
void check_loader (Diagnosis *diagnosis);
void check_vendors_variable (Diagnosis *diagnosis);
void check_hidden_folder (Diagnosis *diagnosis);
void check_link_library (Diagnosis *diagnosis);
void check_drivers (Diagnosis *diagnosis);
void check_cxx_programs (Diagnosis *diagnosis);
void check_together (Diagnosis *diagnosis);
void check_reach (Diagnosis *diagnosis);
void check_twins (Diagnosis *diagnosis);
void check_permissions (Diagnosis *diagnosis);
void check_nvidia_versions (Diagnosis *diagnosis);
void check_unregistered (Diagnosis *diagnosis);
void check_rusticl (Diagnosis *diagnosis);
void check_mali_node (Diagnosis *diagnosis);
void check_gpus (Diagnosis *diagnosis);
void check_any_device (Diagnosis *diagnosis);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Diagnosis, diagnosis_free)
