/* The product's GError domain. Its codes say what is to blame for a failure, which decides the exit status. An error
 * from any other domain, such as a missing file, counts as FAULT_REQUEST. */

#pragma once

#include <gio/gio.h>

#define FAULT (fault_quark ())

typedef enum
{
  FAULT_KERNEL,     /* a build error, a finding, a failed expectation */
  FAULT_REQUEST,    /* a flag, a spec, a file, a launch size, no such device */
  FAULT_TOO_LARGE,  /* a request whose buffers do not fit in the device's memory */
  FAULT_CRASH,      /* the worker died */
  FAULT_TIMEOUT,    /* the worker was ended for taking too long */
  FAULT_LOST,       /* the connection to another machine has gone */
  FAULT_KILLED,     /* the worker was ended from outside, which says nothing about the kernel or the driver */
  FAULT_INCOMPLETE, /* a check found nothing, but could not look at everything */
  FAULT_UNCONFINED, /* code that must be confined cannot be, on this machine */
} Fault;

GQuark fault_quark (void);

/* Sets a FAULT_REQUEST error and returns FALSE. */
gboolean refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The command's exit status for @error, which may be NULL. */
int fault_exit_status (const GError *error);
