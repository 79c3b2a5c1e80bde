/* Gives the driver's threads room for a work-group's private memory, which a CPU driver keeps on the stack, and tells
 * the cause of a crash where it is not the kernel's use of memory. See protocol/crash-notes.h. */

#pragma once

/* Call it before any thread is started. */
void crash_report_set_up (void);
