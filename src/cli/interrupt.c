#include "cli/interrupt.h"

#include <errno.h>
#include <semaphore.h>
#include <signal.h>

/* How long the main thread gets to wind up. It may be stuck writing to a full pipe. */
#define PATIENCE_US G_USEC_PER_SEC

struct Interrupt
{
  Engine *engine;
  GCancellable *cancellable;
  GThread *thread;
  GMutex shutting_down;
};

static const int signals[] = { SIGINT, SIGTERM };
static sem_t wake;
static int received;

static void
on_signal (int number)
{
  g_atomic_int_set (&received, number);
  sem_post (&wake);
}

static void
set_handler (void (*handler) (int))
{
  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    signal (signals[i], handler);
}

static gpointer
wait_for_signal (gpointer data)
{
  Interrupt *self = data;

  while (sem_wait (&wake) < 0 && errno == EINTR)
    ;
  if (g_atomic_int_get (&received) == 0)
    return NULL;

  g_cancellable_cancel (self->cancellable);
  g_usleep (PATIENCE_US);
  interrupt_shut_down (self);
  return NULL;
}

Interrupt *
interrupt_new (Engine *engine, GCancellable *cancellable)
{
  Interrupt *self = g_new0 (Interrupt, 1);
  self->engine = engine;
  self->cancellable = cancellable;
  g_mutex_init (&self->shutting_down);

  sem_init (&wake, 0, 0);
  set_handler (on_signal);
  signal (SIGPIPE, SIG_IGN);
  self->thread = g_thread_new ("interrupt", wait_for_signal, self);
  return self;
}

void
interrupt_shut_down (Interrupt *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->shutting_down);
  engine_shut_down (self->engine);

  set_handler (SIG_DFL);
  int number = g_atomic_int_get (&received);
  if (number != 0)
    raise (number);
}

void
interrupt_free (Interrupt *self)
{
  sem_post (&wake);
  g_thread_join (self->thread);
  g_mutex_clear (&self->shutting_down);
  g_free (self);
}
