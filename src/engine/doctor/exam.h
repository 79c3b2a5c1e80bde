/* What was found out about a machine, and the checkup that the checks make of it. Private to the Doctor. */

#pragma once

#include "engine/doctor/doctor.h"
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
} DriverTrial;

typedef struct
{
  char *failure;     /* why no worker could be asked; then nothing else is set */
  GVariant *facts;   /* the reply to the worker's Survey */
  GPtrArray *trials; /* of DriverTrial */

  GVariant *together; /* the reply to TryTogether, or NULL with a failure */
  GError *together_failure;
  DriverTrial *rivals[2]; /* two drivers that are enough for a crash, or NULL */

  Checkup *checkup;
  gboolean loader_blamed; /* a problem explains why ordinary programs miss drivers */
  gboolean gpu_blamed;    /* a problem explains why a GPU has no device */
  gboolean hopeless;      /* further checks would only repeat the last problem */
} Exam;

Exam *exam_new (void);
void exam_free (Exam *self);
DriverTrial *exam_add_trial (Exam *self, Driver *driver);

/* Fills in all but the checkup. Blocks. */
void exam_gather (Exam *self, Launcher *launcher, DoctorProgress progress, gpointer data, GCancellable *cancellable);

/* Facts; "" or FALSE where there is none. */
const char *exam_get_text (const Exam *self, const char *key);
gboolean exam_get_flag (const Exam *self, const char *key);
const char *exam_get_variable (const Exam *self, const char *name);
GVariantIter *exam_iterate (const Exam *self, const char *key, const char *type);

/* Whether a registered driver offers a device. */
gboolean exam_has_device (const Exam *self);

/* Whether libOpenCL.so.1 is an ICD loader, and not one vendor's library. */
gboolean exam_has_icd_loader (const Exam *self);

/* Whether only the loader of the active conda environment finds the driver, and that is not the worker's. */
gboolean exam_is_for_conda (const Exam *self, const DriverTrial *trial);

/* Whether a GPU has no device. */
gboolean exam_has_unserved_gpu (const Exam *self);

/* The first trial whose library's file is named like @library up to ".so", or NULL. */
DriverTrial *exam_find_trial (const Exam *self, const char *library);
gboolean libraries_are_alike (const char *a, const char *b);

/* FALSE for the simulator that only we know of. */
gboolean trial_is_registered (const DriverTrial *self);

/* Adds a problem, which then takes a fix and perhaps a command. */
SetupProblem *exam_report (Exam *self, const char *kind, const char *format, ...) G_GNUC_PRINTF (3, 4);
void problem_set_fix (SetupProblem *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Each %s in @format is replaced by one of the words, quoted for a shell where it needs to be. */
void problem_set_command (SetupProblem *self, const char *format, const char *first, const char *second);

/* The command that takes the driver out of the loader's sight, where there is one. */
void problem_offer_to_disable (SetupProblem *self, const DriverTrial *trial);

void exam_pass (Exam *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
void exam_note (Exam *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The checks, which doctor.c puts in order. */
void check_worker (Exam *exam);
void check_loader (Exam *exam);
void check_vendors_variable (Exam *exam);
void check_hidden_folder (Exam *exam);
void check_link_library (Exam *exam);
void check_drivers (Exam *exam);
void check_cxx_programs (Exam *exam);
void check_together (Exam *exam);
void check_reach (Exam *exam);
void check_twins (Exam *exam);
void check_permissions (Exam *exam);
void check_nvidia_versions (Exam *exam);
void check_unregistered (Exam *exam);
void check_rusticl (Exam *exam);
void check_mali_node (Exam *exam);
void check_gpus (Exam *exam);
void check_any_device (Exam *exam);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Exam, exam_free)
