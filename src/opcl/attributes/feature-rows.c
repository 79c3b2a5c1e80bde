/* What a device can do: images, the language, queues, partitions and extensions. */

#include "opcl/attributes/rows.h"

/* clang-format off */
static const AttributeConstant execution_capabilities[] = {
  { CL_EXEC_KERNEL, N_("OpenCL kernels") },
  { CL_EXEC_NATIVE_KERNEL, N_("host functions") },
  { 0 },
};

static const AttributeConstant queue_properties[] = {
  { CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, N_("out-of-order execution") },
  { CL_QUEUE_PROFILING_ENABLE, N_("profiling") },
  { 0 },
};

static const AttributeConstant enqueue_capabilities[] = {
  { CL_DEVICE_QUEUE_SUPPORTED, N_("supported") },
  { CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT, N_("replaceable default queue") },
  { 0 },
};

static const AttributeConstant partition_properties[] = {
  { CL_DEVICE_PARTITION_EQUALLY, N_("equally") },
  { CL_DEVICE_PARTITION_BY_COUNTS, N_("by counts") },
  { CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, N_("by affinity domain") },
  { 0 },
};

static const AttributeConstant affinity_domains[] = {
  { CL_DEVICE_AFFINITY_DOMAIN_NUMA, N_("NUMA node") },
  { CL_DEVICE_AFFINITY_DOMAIN_L4_CACHE, N_("L4 cache") },
  { CL_DEVICE_AFFINITY_DOMAIN_L3_CACHE, N_("L3 cache") },
  { CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE, N_("L2 cache") },
  { CL_DEVICE_AFFINITY_DOMAIN_L1_CACHE, N_("L1 cache") },
  { CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE, N_("next level that can be split") },
  { 0 },
};

const AttributeConstant attribute_image_types[] = {
  { CL_MEM_OBJECT_IMAGE1D, "image1d_t" },
  { CL_MEM_OBJECT_IMAGE1D_BUFFER, "image1d_buffer_t" },
  { CL_MEM_OBJECT_IMAGE1D_ARRAY, "image1d_array_t" },
  { CL_MEM_OBJECT_IMAGE2D, "image2d_t" },
  { CL_MEM_OBJECT_IMAGE2D_ARRAY, "image2d_array_t" },
  { CL_MEM_OBJECT_IMAGE3D, "image3d_t" },
  { 0 },
};

const AttributeConstant attribute_image_accesses[] = {
  { CL_MEM_READ_ONLY, "read" },
  { CL_MEM_WRITE_ONLY, "write" },
  { CL_MEM_KERNEL_READ_AND_WRITE, "read_write" },
  { 0 },
};

const Attribute attribute_feature_rows[] = {
  { ROW (CL_DEVICE_IMAGE_SUPPORT, BOOLEAN, IMAGES, 100), N_("Images"),
    N_("Whether kernels can take images and samplers.") },
  { ROW (CL_DEVICE_IMAGE2D_MAX_WIDTH, PIXELS, IMAGES, 100), N_("Largest 2D width"),
    N_("The widest that a 1D or 2D image can be.") },
  { ROW (CL_DEVICE_IMAGE2D_MAX_HEIGHT, PIXELS, IMAGES, 100), N_("Largest 2D height"),
    N_("The tallest that a 2D image can be.") },
  { ROW (CL_DEVICE_IMAGE3D_MAX_WIDTH, PIXELS, IMAGES, 100), N_("Largest 3D width"),
    N_("The widest that a 3D image can be.") },
  { ROW (CL_DEVICE_IMAGE3D_MAX_HEIGHT, PIXELS, IMAGES, 100), N_("Largest 3D height"),
    N_("The tallest that a 3D image can be.") },
  { ROW (CL_DEVICE_IMAGE3D_MAX_DEPTH, PIXELS, IMAGES, 100), N_("Largest 3D depth"),
    N_("The most slices that a 3D image can have.") },
  { ROW (CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, PIXELS, IMAGES, 120), N_("Largest buffer image"),
    N_("The longest that an image1d_buffer_t can be.") },
  { ROW (CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, NUMBER, IMAGES, 120), N_("Largest image array"),
    N_("The most images in one 1D or 2D image array.") },
  { ROW (CL_DEVICE_MAX_READ_IMAGE_ARGS, NUMBER, IMAGES, 100), N_("Images to read"),
    N_("How many read_only images one kernel may take.") },
  { ROW (CL_DEVICE_MAX_WRITE_IMAGE_ARGS, NUMBER, IMAGES, 100), N_("Images to write"),
    N_("How many write_only images one kernel may take.") },
  { ROW (CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, NUMBER, IMAGES, 200), N_("Images to read and write"),
    N_("How many read_write images one kernel may take.") },
  { ROW (CL_DEVICE_MAX_SAMPLERS, NUMBER, IMAGES, 100), N_("Samplers"),
    N_("How many samplers one kernel may use.") },
  { ROW (CL_DEVICE_IMAGE_PITCH_ALIGNMENT, PIXELS, IMAGES, 200), N_("Row alignment"),
    N_("The rows of a 2D image made from a buffer must be a multiple of this apart.") },
  { ROW (CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, PIXELS, IMAGES, 200), N_("Image alignment"),
    N_("Host memory under a 2D image made from a buffer must start at a multiple of this.") },

  { ROW (CL_DEVICE_COMPILER_AVAILABLE, BOOLEAN, LANGUAGE, 100), N_("Compiler"),
    N_("Without one, the device cannot build source code.") },
  { ROW (CL_DEVICE_LINKER_AVAILABLE, BOOLEAN, LANGUAGE, 120), N_("Linker"),
    N_("Whether separately compiled parts can be joined into one program.") },
  { ROW (CL_DEVICE_OPENCL_C_VERSION, STRING, LANGUAGE, 110), N_("OpenCL C version"),
    N_("The newest language before 3.0 that the compiler takes. Past 1.2, ask for it with -cl-std.") },
  { ROW (CL_DEVICE_OPENCL_C_ALL_VERSIONS, NAME_VERSIONS, LANGUAGE, 300), N_("All OpenCL C versions"),
    N_("The versions that -cl-std can ask for.") },
  { ROW (CL_DEVICE_OPENCL_C_FEATURES, NAME_VERSIONS, LANGUAGE, 300), N_("OpenCL C features"),
    N_("The optional parts of OpenCL C 3.0. Each is a macro that a kernel can test.") },
  { ROW (CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, BOOLEAN, LANGUAGE, 300), N_("Generic address space"),
    N_("Whether one function can take global, local and private pointers alike.") },
  { ROW (CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, BOOLEAN, LANGUAGE, 300), N_("Work-group functions"),
    N_("Whether work_group_reduce_add and the like exist.") },
  { ROW (CL_DEVICE_PRINTF_BUFFER_SIZE, BYTES, LANGUAGE, 120), N_("Buffer for printf"),
    N_("What one launch prints beyond this is lost.") },
  { ROW (CL_DEVICE_IL_VERSION, WORDS, LANGUAGE, 210), N_("Intermediate languages"),
    N_("Compiled forms, such as SPIR-V, that the driver takes in place of source.") },
  { ROW (CL_DEVICE_ILS_WITH_VERSION, NAME_VERSIONS, LANGUAGE, 300), N_("Intermediate language versions"),
    N_("Each version of each intermediate language that the driver takes.") },
  { ROW (CL_DEVICE_BUILT_IN_KERNELS, WORDS, LANGUAGE, 120), N_("Built-in kernels"),
    N_("Kernels that come with the device and need no source.") },
  { ROW (CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, NAME_VERSIONS, LANGUAGE, 300), N_("Built-in kernel versions"),
    N_("The revision of each built-in kernel.") },

  { ROW (CL_DEVICE_EXECUTION_CAPABILITIES, FLAGS, QUEUES, 100), N_("Can run"),
    N_("The kinds of code that a queue accepts."), execution_capabilities },
  { ROW (CL_DEVICE_QUEUE_PROPERTIES, FLAGS, QUEUES, 100), N_("Host queue properties"),
    N_("What a command queue on the host can be asked to do."), queue_properties },
  { ROW (CL_DEVICE_PROFILING_TIMER_RESOLUTION, NANOSECONDS, QUEUES, 100), N_("Timer resolution"),
    N_("Kernel times are no more exact than this.") },
  { ROW (CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, BOOLEAN, QUEUES, 120), N_("Prefers user synchronisation"),
    N_("Whether the program had best synchronise objects shared with a graphics API itself.") },
  { ROW (CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES, FLAGS, QUEUES, 300), N_("Launches from a kernel"),
    N_("Whether a kernel can start others with enqueue_kernel."), enqueue_capabilities },
  { ROW (CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, FLAGS, QUEUES, 200), N_("Device queue properties"),
    N_("What a queue that kernels launch into can be asked to do."), queue_properties },
  { ROW (CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, BYTES, QUEUES, 200), N_("Preferred device queue size"),
    N_("A device queue is fastest at or below this size.") },
  { ROW (CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, BYTES, QUEUES, 200), N_("Largest device queue"),
    N_("Limits how many launches from kernels can wait at once.") },
  { ROW (CL_DEVICE_MAX_ON_DEVICE_QUEUES, NUMBER, QUEUES, 200), N_("Device queues"),
    N_("How many device queues one context may have.") },
  { ROW (CL_DEVICE_MAX_ON_DEVICE_EVENTS, NUMBER, QUEUES, 200), N_("Device events"),
    N_("How many events one device queue may have in use.") },
  { ROW (CL_DEVICE_PIPE_SUPPORT, BOOLEAN, QUEUES, 300), N_("Pipes"),
    N_("Whether kernels can pass packets to one another, first in, first out.") },
  { ROW (CL_DEVICE_MAX_PIPE_ARGS, NUMBER, QUEUES, 200), N_("Pipe arguments"),
    N_("How many pipes one kernel may take.") },
  { ROW (CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, NUMBER, QUEUES, 200), N_("Pipe reservations"),
    N_("How many reservations one work-item may hold on a pipe.") },
  { ROW (CL_DEVICE_PIPE_MAX_PACKET_SIZE, BYTES, QUEUES, 200), N_("Largest pipe packet"),
    N_("The largest type that a pipe can carry.") },

  { ROW (CL_DEVICE_PARTITION_MAX_SUB_DEVICES, NUMBER, PARTITION, 120), N_("Sub-devices"),
    N_("The most parts that the device can be split into, each with its own queues.") },
  { ROW (CL_DEVICE_PARTITION_PROPERTIES, PROPERTIES, PARTITION, 120), N_("Ways to split"),
    N_("How compute units can be shared out among sub-devices."), partition_properties },
  { ROW (CL_DEVICE_PARTITION_AFFINITY_DOMAIN, FLAGS, PARTITION, 120), N_("Affinity domains"),
    N_("The levels of memory along which the device can be split."), affinity_domains },
  { ROW (CL_DEVICE_PARENT_DEVICE, DEVICES, PARTITION, 120), N_("Parent device"),
    N_("The device that this one was split from, if any.") },
  { ROW (CL_DEVICE_PARTITION_TYPE, PROPERTIES, PARTITION, 120), N_("Split by"),
    N_("How this device was split from its parent, if it has one."), partition_properties },
  { ROW (CL_DEVICE_REFERENCE_COUNT, NUMBER, PARTITION, 120), N_("Reference count"),
    N_("How many holders keep a sub-device alive. A whole device has 1.") },

  { ROW (CL_DEVICE_EXTENSIONS, WORDS, EXTENSIONS, 100), N_("Extensions"),
    N_("Optional features. Those of the language are macros that a kernel can test.") },
  { ROW (CL_DEVICE_EXTENSIONS_WITH_VERSION, NAME_VERSIONS, EXTENSIONS, 300), N_("Extension versions"),
    N_("The revision of each of the device's extensions.") },
  { 0 },
};
