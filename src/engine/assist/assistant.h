/* Answers about OpenCL C from opcl-assist, which starts on first use and exits when we do. Any thread may use one.
 *
 * Where the helper is missing, dies or hangs, a call fails and nothing is logged. The helper is started again, after a
 * pause that grows while it keeps failing; calls during the pause fail at once. Of the calls of one kind that wait for
 * their turn only the newest is answered, and the others fail with G_IO_ERROR_CANCELLED.
 *
 * @device may be NULL, for OpenCL C 1.2 with every extension. @path is that of any of the files in @sources. */

#pragma once

#include "engine/assist/answers.h"

#define OPCL_TYPE_ASSISTANT (assistant_get_type ())
G_DECLARE_FINAL_TYPE (Assistant, assistant, OPCL, ASSISTANT, GObject)

Assistant *assistant_new (void);

/* The assistant that builds use, so that they never cancel a call of the editor. It lives as long as the process. */
Assistant *assistant_get_shared (void);

/* The errors and warnings, as Problems. */
GPtrArray *assistant_diagnose (Assistant *self, Sources *sources, Device *device, GCancellable *cancellable,
                               GError **error);
void assistant_diagnose_async (Assistant *self, Sources *sources, Device *device, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer data);
GPtrArray *assistant_diagnose_finish (Assistant *self, GAsyncResult *result, GError **error);

/* All that may stand for the word that @place is in or just after. The caller filters by what is typed of it. */
Completions *assistant_complete (Assistant *self, Sources *sources, Device *device, const char *path, TextPlace place,
                                 GCancellable *cancellable, GError **error);

/* About the name that @place is in or just after. */
Hover *assistant_hover (Assistant *self, Sources *sources, Device *device, const char *path, TextPlace place,
                        GCancellable *cancellable, GError **error);

/* Where that name is defined; for an #include, the top of the header. */
Definition *assistant_define (Assistant *self, Sources *sources, Device *device, const char *path, TextPlace place,
                              GCancellable *cancellable, GError **error);

/* The kernels' parameters. These calls go to the shared assistant, and none displaces another. */
SignatureList *assistant_find_signatures (Sources *sources, Device *device, GCancellable *cancellable, GError **error);

/* The sources with marks for probes. Likewise. */
Rewritten *assistant_rewrite (Sources *sources, Device *device, const RewriteOptions *options,
                              GCancellable *cancellable, GError **error);
