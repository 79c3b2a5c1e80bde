/* The attributes of platforms and contexts. */

#include "opcl/attributes/rows.h"

/* clang-format off */
static const AttributeConstant context_properties[] = {
  { 0x40B0, N_("printf callback") },
  { 0x40B1, N_("printf buffer size") },
  { CL_CONTEXT_PLATFORM, N_("platform") },
  { CL_CONTEXT_INTEROP_USER_SYNC, N_("user synchronisation") },
  { 0 },
};

const Attribute attribute_platform_rows[] = {
  { ROW (CL_PLATFORM_NAME, STRING, PLATFORM, 100), N_("Name"),
    N_("A platform is one installed driver, with the devices that it serves.") },
  { ROW (CL_PLATFORM_VENDOR, STRING, PLATFORM, 100), N_("Vendor"),
    N_("Who makes the driver.") },
  { ROW (CL_PLATFORM_VERSION, STRING, PLATFORM, 100), N_("OpenCL version"),
    N_("Decides which calls a host program may make. A device may support less.") },
  { ROW (CL_PLATFORM_NUMERIC_VERSION, VERSION, PLATFORM, 300), N_("Numeric version"),
    N_("The OpenCL version, in a form that a program can compare."),
    .extension = "cl_khr_extended_versioning" },
  { ROW (CL_PLATFORM_PROFILE, STRING, PLATFORM, 100), N_("Profile"),
    N_("The embedded profile may lack 64-bit integers and a compiler, and rounds less exactly.") },
  { ROW (CL_PLATFORM_HOST_TIMER_RESOLUTION, NANOSECONDS, PLATFORM, 210), N_("Host timer resolution"),
    N_("The tick of the host clock that device times are matched to; 0 if they cannot be.") },
  { ROW (CL_PLATFORM_EXTENSIONS, WORDS, PLATFORM, 100), N_("Extensions"),
    N_("Optional features that every device of this platform has.") },
  { ROW (CL_PLATFORM_EXTENSIONS_WITH_VERSION, NAME_VERSIONS, PLATFORM, 300), N_("Extension versions"),
    N_("The revision of each of the platform's extensions."),
    .extension = "cl_khr_extended_versioning" },

  { ROW (CL_CONTEXT_NUM_DEVICES, NUMBER, CONTEXT, 110), N_("Number of devices"),
    N_("The devices of one context can share buffers and programs.") },
  { ROW (CL_CONTEXT_DEVICES, DEVICES, CONTEXT, 100), N_("Devices"),
    N_("A kernel built in this context can run on any of these.") },
  { ROW (CL_CONTEXT_PROPERTIES, PROPERTIES, CONTEXT, 100), N_("Properties"),
    N_("What the context was created with."), context_properties },
  { ROW (CL_CONTEXT_REFERENCE_COUNT, NUMBER, CONTEXT, 100), N_("Reference count"),
    N_("How many holders keep the context alive. A count that only grows points to a leak.") },
  { 0 },
};
