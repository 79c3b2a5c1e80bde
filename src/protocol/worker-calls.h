/* What the engine may ask of opcl-worker: the messages, and at the end the table of calls. A worker may be on another
 * machine, so its replies are untrusted. Buffers and binaries do not travel in these messages: each side sends them
 * beforehand under an id (channel.h). */

#pragma once

#include "protocol/message.h"
#include "protocol/repeat-rule.h"
#include "protocol/source-form.h"

/* Where a worker cuts what kernels print in one run, and a build's log. */
#define OUTPUT_LIMIT (4UL << 20)
#define BUILD_LOG_LIMIT (4UL << 20)

typedef struct
{
  char *name, *library;
  char *origin; /* the file or variable that names the library; "" for a simulator that the worker found by itself */
  gboolean is_simulator;
  char *failure; /* why it cannot be tried, or NULL */
} DriverInfo;
MESSAGE (DriverInfo, FIELD (name), FIELD (library, .is_raw = TRUE), FIELD (origin, .is_raw = TRUE), FLAG (is_simulator),
         FIELD (failure, .is_optional = TRUE))

typedef struct
{
  LIST_OF (DriverInfo) drivers;
} DriverList;
MESSAGE (DriverList, STRUCTS (drivers, DriverInfo, .limit = 64))

typedef struct
{
  const char *library;
  GVariant *environment; /* variables to set first */
} LoadRequest;
MESSAGE (LoadRequest, FIELD (library, .is_raw = TRUE), FIELD (environment, .variant_type = "a{ss}"))

typedef struct
{
  guint platform_number;
  char *platform;
  GVariant *properties; /* the attributes that planning needs, by CL_ name */
} DeviceInfo;
MESSAGE (DeviceInfo, FIELD (platform_number), FIELD (platform), FIELD (properties))

typedef struct
{
  LIST_OF (DeviceInfo) devices; /* other calls number the devices in this order */
  char **libraries;             /* the paths of all that the worker has loaded, which a confined one needs too */
} DeviceList;
MESSAGE (DeviceList, STRUCTS (devices, DeviceInfo, .limit = 256), FIELD (libraries))

/* Each dictionary has "platform" (a{sv}a{ss}), which is the values and the failed queries; "devices", an array of the
 * same; and "context" likewise with "memory" a(sst), or else "context-error" s. "image-formats" aa{sa{ss}} has a matrix
 * for each device. "library-file", "loader-file", "loader-name" and "loader-version" are s. */
typedef struct
{
  LIST_OF (GVariant *) platforms;
} DescribeReply;
MESSAGE (DescribeReply, LIST (platforms, .limit = 64))

typedef struct
{
  char *path; /* absolute; a folder's ends in a slash */
  GBytes *contents;
} FileContents;
MESSAGE (FileContents, FIELD (path, .is_raw = TRUE), FIELD (contents))

/* A source that is compiled by itself. */
typedef struct
{
  SourceForm form;
  char *name; /* for messages */
  GBytes *contents;
} BuildUnit;
MESSAGE (BuildUnit, FIELD (form), FIELD (name), FIELD (contents))

typedef struct
{
  guint device;
  char *key;                    /* under which the worker keeps the program */
  GStrv keep;                   /* the keys of earlier programs that stay; the others are dropped */
  LIST_OF (FileContents) files; /* for #include */
  GStrv folders;                /* the include folders; layout.h tells how the driver reaches them */
  gboolean link_real_folders, as_library;
  gboolean checks_bounds; /* the text is that of a check of bounds, which is larger than the program that it checks */
  char *options;
  LIST_OF (BuildUnit) units;
} BuildRequest;
MESSAGE (BuildRequest, FIELD (device), FIELD (key), FIELD (keep), STRUCTS (files, FileContents), FIELD (folders),
         FLAG (link_real_folders), FLAG (as_library), FLAG (checks_bounds), FIELD (options, .is_raw = TRUE),
         STRUCTS (units, BuildUnit))

typedef struct
{
  char *name, *type_name;
  guint address, access, qualifiers; /* OpenCL's CL_KERNEL_ARG_ constants */
} ParameterInfo;
MESSAGE (ParameterInfo, FIELD (name), FIELD (type_name), FIELD (address), FIELD (access), FIELD (qualifiers))

typedef struct
{
  char *name;
  LIST_OF (ParameterInfo) parameters;
  guint64 max_group_size, preferred_multiple, required_group[3], local_memory, private_memory;
} KernelInfo;
MESSAGE (KernelInfo, FIELD (name), STRUCTS (parameters, ParameterInfo, .limit = 4096), FIELD (max_group_size),
         FIELD (preferred_multiple), FIELD (required_group), FIELD (local_memory), FIELD (private_memory))

typedef struct
{
  int status; /* OpenCL's */
  char *log;
  double ms;
  LIST_OF (KernelInfo) kernels;
  char *compiler; /* a digest of the device, the driver and its settings; NULL where nothing may be cached for them */
} BuildReply;
MESSAGE (BuildReply, FIELD (status), FIELD (log, .is_raw = TRUE), FIELD (ms), STRUCTS (kernels, KernelInfo),
         FIELD (compiler, .is_optional = TRUE))

/* The worker sends the program's binary under the program's key. If it is to be @readable, it sends the compiled code
 * as text instead, and the reply names the language: "ptx" or "llvm". */
typedef struct
{
  const char *program;
  gboolean readable;
} FetchRequest;
MESSAGE (FetchRequest, FIELD (program), FLAG (readable))

typedef struct
{
  char *text;
} TextReply;
MESSAGE (TextReply, FIELD (text))

typedef struct
{
  char *name;
  char *input; /* the id of the bytes that it starts from. The worker drops the inputs that a run does not name. */
  gboolean writable;
  GBytes *canary; /* the pattern of its guard zones; empty for none */
  guint channel_order, channel_type;
  guint64 image_size[3]; /* 0 for each dimension that it lacks, so all for a plain buffer */
} RunBuffer;
MESSAGE (RunBuffer, FIELD (name), FIELD (input), FLAG (writable), FIELD (canary), FIELD (channel_order),
         FIELD (channel_type), FIELD (image_size))

typedef enum
{
  ARGUMENT_VALUE,
  ARGUMENT_BUFFER, /* or an image */
  ARGUMENT_LOCAL,
  ARGUMENT_NULL,
  ARGUMENT_SAMPLER,
  /* For probes only. */
  ARGUMENT_SCRATCH, /* a buffer of the worker's own, which is all zeros at each launch */
  ARGUMENT_LAUNCH,  /* a uint4: how many launches came before, the pass, and the argument's number */
} ArgumentKind;

typedef struct
{
  guint filter, addressing, normalized; /* OpenCL's constants */
} Sampler;
MESSAGE (Sampler, FIELD (filter), FIELD (addressing), FIELD (normalized))

typedef struct
{
  ArgumentKind kind;
  gboolean varies; /* from pass to pass */
  GBytes *value;
  guint64 number; /* a buffer's index, or bytes of local or scratch memory */
  Sampler sampler;
} RunArgument;
MESSAGE (RunArgument, FIELD (kind), FLAG (varies), FIELD (value), FIELD (number), STRUCT (sampler, Sampler))

/* What varies from pass to pass is in a table (PlanStep.passes), sent under this id with the step's index. */
#define RUN_TABLE_ID "[%u]"

typedef struct
{
  char *kernel;
  guint dimensions;
  guint64 global[3], local[3], offset[3];
  gboolean ranges_vary;
  LIST_OF (RunArgument) arguments;
} RunStep;
MESSAGE (RunStep, FIELD (kernel), FIELD (dimensions), FIELD (global), FIELD (local), FIELD (offset), FLAG (ranges_vary),
         STRUCTS (arguments, RunArgument))

typedef struct
{
  guint first_step, n_steps;
  guint cut_after; /* the last pass ends after so many steps; 0 if it is whole */
  guint64 count;
  LIST_OF (guint) swaps, resets, flags; /* indexes of buffers; the loop ends once all flags are zero */
} RunLoop;
MESSAGE (RunLoop, FIELD (first_step), FIELD (n_steps), FIELD (cut_after), FIELD (count), LIST (swaps), LIST (resets),
         LIST (flags))

MESSAGE (RepeatRule, FLAG (on), FIELD (count), FIELD (budget), FIELD (precision), FIELD (give_up_ms))

typedef struct
{
  char *program;
  LIST_OF (RunBuffer) buffers;
  LIST_OF (RunStep) steps;
  LIST_OF (RunLoop) loops;
  gboolean has_variables; /* the program is built anew for each repeat, and gives the first one's buffers */
  RepeatRule repeat;      /* a repeated run gives the first one's output and the last one's buffers */
  double timeout;
} RunRequest;
MESSAGE (RunRequest, FIELD (program), STRUCTS (buffers, RunBuffer), STRUCTS (steps, RunStep), STRUCTS (loops, RunLoop),
         FLAG (has_variables), STRUCT (repeat, RepeatRule), FIELD (timeout))

typedef struct
{
  guint64 count;
  gboolean settled; /* its flags ended it */
} LoopPasses;
MESSAGE (LoopPasses, FIELD (count), FLAG (settled))

typedef struct
{
  guint buffer;
  gint64 offset; /* of the stray byte nearest to the buffer, from the buffer's start */
} Overrun;
MESSAGE (Overrun, FIELD (buffer), FIELD (offset))

typedef struct
{
  guint warm_up; /* how many runs came before the timed ones */
  RepeatEnd end;
  LIST_OF (double) ms; /* a row of steps for each timed run */
} RepeatTimes;
MESSAGE (RepeatTimes, FIELD (warm_up), FIELD (end), LIST (ms, .limit = G_MAXINT / 16))

typedef struct
{
  char *message; /* NULL if nothing failed */
  int status;    /* OpenCL's */
  guint step;    /* G_MAXUINT unless a launch failed; the rest is about that launch */
  guint64 pass;
  gboolean running; /* the driver had accepted it */
  double waited;    /* seconds from the last launch to the failure */
} RunFailure;
MESSAGE (RunFailure, FIELD (message, .is_optional = TRUE), FIELD (status), FIELD (step), FIELD (pass), FLAG (running),
         FIELD (waited))

typedef struct
{
  LIST_OF (double) ms;         /* for each step */
  LIST_OF (LoopPasses) passes; /* for each loop */
  LIST_OF (guint) changed;     /* the buffers whose bytes were sent back, under their names */
  LIST_OF (Overrun) overruns;
  double upload_ms, download_ms;
  guint64 uploaded;
  GBytes *output; /* what the kernels printed */
  gboolean output_is_cut;
  RepeatTimes repeats;
  RunFailure failure;
} RunReply;
MESSAGE (RunReply, LIST (ms), STRUCTS (passes, LoopPasses), LIST (changed), STRUCTS (overruns, Overrun),
         FIELD (upload_ms), FIELD (download_ms), FIELD (uploaded), FIELD (output), FLAG (output_is_cut),
         STRUCT (repeats, RepeatTimes), STRUCT (failure, RunFailure))

typedef struct
{
  guint device;
  const char *peak; /* named as in the JSON of "opcl bench" */
} MeasureRequest;
MESSAGE (MeasureRequest, FIELD (device), FIELD (peak))

typedef struct
{
  double value; /* 0 for what the device lacks */
  char *note;
} MeasureReply;
MESSAGE (MeasureReply, FIELD (value), FIELD (note))

typedef struct
{
  GStrv paths;
} PathList;
MESSAGE (PathList, FIELD (paths))

/* All text is empty for what is not there. "loader" s is its path, and "loader-folder" s the folder built into it;
 * "loader-is-ocl-icd" b, "loader-reads-filenames" b, "can-link" b, "has-headers" b, "variables" a{ss}. "icds" a{s(bbs)}
 * tells for each origin that is an .icd whether it is a file, whether it can be read, and its text; "system-icds" does
 * so for /etc/OpenCL/vendors. "installed" a(ss) has the libraries of well-known drivers and the files that they lead
 * to; "gpus" a(suuus) a PCI address, class, vendor, device and kernel module, or for a GPU on the chip a path, three
 * zeros and the module; "has-mali-node" b; "cxx-library" s the libstdc++ that a C++ program loads; "denied" a(ss) a
 * device file, and a group that may use it. "nvidia-module" s is the text of its version file, and "cache-obstacle" s
 * the path that blocks PoCL's cache. */
typedef struct
{
  GVariant *facts;
} SurveyReply;
MESSAGE (SurveyReply, FIELD (facts))

typedef struct
{
  GVariant *platforms; /* each one's name, and those of its devices */
} PlatformNames;
MESSAGE (PlatformNames, FIELD (platforms, .variant_type = "a(sas)", .limit = 256))

/* A row is the arguments of DECLARE_CALL(). A file in src/worker defines each serve_NAME(). */
/* clang-format off */
#define WORKER_CALLS(CALL) \
  CALL (find_drivers, EmptyMessage, DriverList, LANE_JOBS)     /* loads none of them */ \
  CALL (load, LoadRequest, DeviceList, LANE_JOBS)              /* once in a worker's life */ \
  CALL (describe, EmptyMessage, DescribeReply, LANE_QUERIES)   /* all of the driver's attributes */ \
  CALL (build, BuildRequest, BuildReply, LANE_JOBS) \
  CALL (fetch, FetchRequest, TextReply, LANE_JOBS) \
  CALL (run, RunRequest, RunReply, LANE_JOBS) \
  CALL (measure, MeasureRequest, MeasureReply, LANE_JOBS)      /* the worker can then measure no other device */ \
  CALL (survey, PathList, SurveyReply, LANE_JOBS)              /* facts for the Doctor, given the drivers' origins */ \
  CALL (try_library, PathList, TextReply, LANE_JOBS)           /* why the linker refuses one, in English; or "" */ \
  CALL (try_together, PathList, PlatformNames, LANE_JOBS)      /* these drivers at once; given none, the loader's */
/* clang-format on */

#define DECLARE_UNTRUSTED_CALL(...) DECLARE_CALL (__VA_ARGS__, TRUE)
WORKER_CALLS (DECLARE_UNTRUSTED_CALL)
