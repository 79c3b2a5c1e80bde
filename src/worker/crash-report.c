#include "worker/crash-report.h"

#include <dlfcn.h>
#include <glib.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include "protocol/crash-notes.h"

/* Neither takes memory until it is used. A kernel's frame can be larger than the stack, and must land in the guard
 * rather than in other data. */
#define STACK_SIZE (256UL << 20)
#define GUARD_SIZE (16UL << 30)

#define HANDLER_STACK_SIZE (64 << 10)

#if defined __x86_64__
#define STACK_POINTER(context) ((context)->uc_mcontext.gregs[REG_RSP])
#define PROGRAM_COUNTER(context) ((context)->uc_mcontext.gregs[REG_RIP])
#elif defined __aarch64__
#define STACK_POINTER(context) ((context)->uc_mcontext.sp)
#define PROGRAM_COUNTER(context) ((context)->uc_mcontext.pc)
#else
#define STACK_POINTER(context) stack_top
#define PROGRAM_COUNTER(context) 0
#endif

typedef struct
{
  void *(*func) (void *);
  void *data;
} Start;

static __thread gsize stack_top, stack_size;
static struct sigaction earlier;

static gboolean
is_past_stack (gsize depth)
{
  return stack_size > 0 && depth >= stack_size && depth < stack_size + GUARD_SIZE;
}

static void
on_bad_address (int number, siginfo_t *info, void *data)
{
  const ucontext_t *context = data;
  gsize used = stack_top - (gsize) STACK_POINTER (context);
  Dl_info code;
  char note[128] = "";

  /* The stack pointer alone is no evidence, since a driver may run a kernel on a stack of its own. */
  if (is_past_stack (used) && is_past_stack (stack_top - (gsize) info->si_addr))
    snprintf (note, sizeof note, CRASH_NOTE_STACK " %zu %zu\n", used, stack_size);
  else if (dladdr (GSIZE_TO_POINTER (PROGRAM_COUNTER (context)), &code)
           && (strstr (code.dli_fname, "libLLVM") || strstr (code.dli_fname, "libclang")))
    g_strlcpy (note, CRASH_NOTE_COMPILER "\n", sizeof note);

  /* After the return the access is made again, and ends the process. A signal that was sent does not come again. */
  sigaction (number, &earlier, NULL);
  if (write (STDERR_FILENO, note, strlen (note)) < 0 || info->si_code <= 0)
    raise (number);
}

/* A handler needs a stack of its own to run after an overflow. */
static void *
run_thread (void *data)
{
  Start start = *(Start *) data;
  g_free (data);

  pthread_attr_t attributes;
  void *bottom;
  if (pthread_getattr_np (pthread_self (), &attributes) == 0)
    {
      pthread_attr_getstack (&attributes, &bottom, &stack_size);
      stack_top = (gsize) bottom + stack_size;
      pthread_attr_destroy (&attributes);
    }

  char room[HANDLER_STACK_SIZE];
  stack_t present;
  gboolean lends = stack_size >= 16 * sizeof room && sigaltstack (NULL, &present) == 0 && present.ss_flags & SS_DISABLE;
  if (lends)
    sigaltstack (&(stack_t){ .ss_sp = room, .ss_size = sizeof room }, NULL);
  void *result = start.func (start.data);
  if (lends)
    sigaltstack (&present, NULL);
  return result;
}

/* The driver's calls come here, since the program's own symbols are found first. */
int
pthread_create (pthread_t *thread, const pthread_attr_t *attributes, void *(*func) (void *), void *data) // NOLINT
{
  __typeof__ (pthread_create) *create = dlsym (RTLD_NEXT, "pthread_create");
  Start *start = g_memdup2 (&(Start){ func, data }, sizeof (Start));
  int status = create (thread, attributes, run_thread, start);
  if (status != 0)
    g_free (start);
  return status;
}

/* Under a limit on address space, or on memory that is promised, the usual stacks stay. */
static gboolean
has_room_for_stacks (void)
{
  gsize n_threads = 2 * (gsize) g_get_num_processors () + 16;
  void *all = mmap (NULL, n_threads * (STACK_SIZE + GUARD_SIZE), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (all == MAP_FAILED)
    return FALSE;

  gboolean fits = TRUE;
  for (gsize i = 0; fits && i < n_threads; i++)
    fits = mprotect ((char *) all + i * (STACK_SIZE + GUARD_SIZE), STACK_SIZE, PROT_READ | PROT_WRITE) == 0;
  munmap (all, n_threads * (STACK_SIZE + GUARD_SIZE));
  return fits;
}

void
crash_report_set_up (void)
{
  pthread_attr_t attributes;
  gsize usual;
  if (has_room_for_stacks () && pthread_getattr_default_np (&attributes) == 0)
    {
      pthread_attr_getstacksize (&attributes, &usual);
      pthread_attr_setstacksize (&attributes, MAX (usual, STACK_SIZE));
      pthread_attr_setguardsize (&attributes, GUARD_SIZE);
      pthread_setattr_default_np (&attributes);
      pthread_attr_destroy (&attributes);
    }
  sigaction (SIGSEGV, &(struct sigaction){ .sa_sigaction = on_bad_address, .sa_flags = SA_SIGINFO | SA_ONSTACK },
             &earlier);
}
