/* The attributes of the extensions that several vendors share. */

#include "opcl/attributes/rows.h"

/* clang-format off */
static const AttributeConstant memory_handles[] = {
  { 0x2060, N_("file descriptor") },
  { 0x2061, N_("Windows handle") },
  { 0x2062, N_("global Windows handle") },
  { 0x2063, N_("Direct3D 11 texture") },
  { 0x2064, N_("global Direct3D 11 texture") },
  { 0x2065, N_("Direct3D 12 heap") },
  { 0x2066, N_("Direct3D 12 resource") },
  { 0x2067, N_("dma-buf") },
  { 0 },
};

static const AttributeConstant semaphore_types[] = {
  { 1, N_("binary") },
  { 0 },
};

static const AttributeConstant semaphore_handles[] = {
  { 0x2055, N_("file descriptor") },
  { 0x2056, N_("Windows handle") },
  { 0x2057, N_("global Windows handle") },
  { 0x2058, N_("sync file") },
  { 0x2059, N_("Direct3D 12 fence") },
  { 0 },
};

static const AttributeConstant dot_product_inputs[] = {
  { 1 << 0, N_("four bytes packed in a uint") },
  { 1 << 1, N_("char4 and uchar4") },
  { 0 },
};

static const AttributeConstant dot_product_forms[] = {
  { 1 << 0, N_("signed") },
  { 1 << 1, N_("unsigned") },
  { 1 << 2, N_("mixed signs") },
  { 1 << 3, N_("saturating signed") },
  { 1 << 4, N_("saturating unsigned") },
  { 1 << 5, N_("saturating with mixed signs") },
  { 0 },
};

static const AttributeConstant float_atomics[] = {
  { 1 << 0, N_("global load and store") },
  { 1 << 1, N_("global add") },
  { 1 << 2, N_("global min and max") },
  { 1 << 16, N_("local load and store") },
  { 1 << 17, N_("local add") },
  { 1 << 18, N_("local min and max") },
  { 0 },
};

static const AttributeConstant clock_scopes[] = {
  { 1 << 0, N_("device") },
  { 1 << 1, N_("work-group") },
  { 1 << 2, N_("sub-group") },
  { 0 },
};

static const AttributeConstant command_buffer_capabilities[] = {
  { 1 << 0, N_("printf") },
  { 1 << 1, N_("launches from a kernel") },
  { 1 << 2, N_("simultaneous use") },
  { 1 << 3, N_("out-of-order execution") },
  { 1 << 4, N_("several queues") },
  { 0 },
};

static const AttributeConstant mutable_fields[] = {
  { 1 << 0, N_("global offset") },
  { 1 << 1, N_("global size") },
  { 1 << 2, N_("local size") },
  { 1 << 3, N_("arguments") },
  { 1 << 4, N_("execution information") },
  { 0 },
};

static const AttributeConstant termination_capabilities[] = {
  { 1 << 0, N_("context") },
  { 0 },
};

static const AttributeConstant fission_types[] = {
  { 0x4050, N_("equally") },
  { 0x4051, N_("by counts") },
  { 0x4052, N_("by names") },
  { 0x4053, N_("by affinity domain") },
  { 0 },
};

static const AttributeConstant fission_domains[] = {
  { 0x1, N_("L1 cache") },
  { 0x2, N_("L2 cache") },
  { 0x3, N_("L3 cache") },
  { 0x4, N_("L4 cache") },
  { 0x10, N_("NUMA node") },
  { 0x100, N_("next level that can be split") },
  { 0 },
};

const Attribute attribute_khronos_rows[] = {
  { EXTENSION_ROW (CL_PLATFORM_ICD_SUFFIX_KHR, 0x0920, STRING, PLATFORM), N_("Function suffix"),
    N_("The ending by which the loader sends an extension's function to this driver."), .extension = "cl_khr_icd" },

  { EXTENSION_ROW (CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR, 0x2044, CONSTANTS, PLATFORM),
    N_("Memory to import"),
    N_("The kinds of memory from another API that every device can use without a copy."), memory_handles,
    .extension = "cl_khr_external_memory" },
  { EXTENSION_ROW (CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR, 0x204F, CONSTANTS, MEMORY),
    N_("Memory to import"),
    N_("The kinds of memory from another API, such as Vulkan, that kernels can use without a copy."), memory_handles,
    .extension = "cl_khr_external_memory" },

  { EXTENSION_ROW (CL_PLATFORM_SEMAPHORE_TYPES_KHR, 0x2036, CONSTANTS, PLATFORM), N_("Semaphores"),
    N_("The kinds of semaphore that every device has."), semaphore_types, .extension = "cl_khr_semaphore" },
  { EXTENSION_ROW (CL_DEVICE_SEMAPHORE_TYPES_KHR, 0x204C, CONSTANTS, QUEUES), N_("Semaphores"),
    N_("Reusable signals by which one queue waits for another."), semaphore_types, .extension = "cl_khr_semaphore" },

  { EXTENSION_ROW (CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR, 0x2037, CONSTANTS, PLATFORM),
    N_("Semaphores to import"),
    N_("The kinds of semaphore that every device can take from another API."), semaphore_handles,
    .extension = "cl_khr_external_semaphore" },
  { EXTENSION_ROW (CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR, 0x2038, CONSTANTS, PLATFORM),
    N_("Semaphores to export"),
    N_("The kinds of semaphore that every device can give to another API."), semaphore_handles,
    .extension = "cl_khr_external_semaphore" },
  { EXTENSION_ROW (CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR, 0x204D, CONSTANTS, QUEUES), N_("Semaphores to import"),
    N_("With these, a kernel can wait for another API's work without the host."), semaphore_handles,
    .extension = "cl_khr_external_semaphore" },
  { EXTENSION_ROW (CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR, 0x204E, CONSTANTS, QUEUES), N_("Semaphores to export"),
    N_("With these, another API can wait for a kernel without the host."), semaphore_handles,
    .extension = "cl_khr_external_semaphore" },

  { NUMBERED_ROW (CL_DEVICE_UUID_KHR, 0x106A, ID, IDENTITY, 310), N_("Device UUID"),
    N_("Names the same device in Vulkan, CUDA and other processes."), .extension = "cl_khr_device_uuid" },
  { NUMBERED_ROW (CL_DRIVER_UUID_KHR, 0x106B, ID, IDENTITY, 310), N_("Driver UUID"),
    N_("Two APIs can share memory only if this is the same in both."), .extension = "cl_khr_device_uuid" },
  { NUMBERED_ROW (CL_DEVICE_LUID_VALID_KHR, 0x106C, BOOLEAN, IDENTITY, 310), N_("Has a LUID"),
    N_("Whether the LUID and node mask mean anything. They do only on Windows."), .extension = "cl_khr_device_uuid" },
  { NUMBERED_ROW (CL_DEVICE_LUID_KHR, 0x106D, ID, IDENTITY, 310), N_("LUID"),
    N_("Names the same adapter in Direct3D, if the device has a LUID."), .extension = "cl_khr_device_uuid" },
  { NUMBERED_ROW (CL_DEVICE_NODE_MASK_KHR, 0x106E, HEX, IDENTITY, 310), N_("Node mask"),
    N_("Which of several linked Direct3D adapters this device is."), .extension = "cl_khr_device_uuid" },

  { EXTENSION_ROW (CL_DEVICE_PCI_BUS_INFO_KHR, 0x410F, PCI_ADDRESS, IDENTITY), N_("PCI address"),
    N_("Tells identical cards apart, and matches what lspci shows."), .extension = "cl_khr_pci_bus_info" },

  { EXTENSION_ROW (CL_DEVICE_HALF_FP_CONFIG, 0x1033, FLAGS, NUMBERS), N_("Half precision"),
    N_("How arithmetic on half behaves. A kernel must enable cl_khr_fp16 to use it."), attribute_float_capabilities,
    .extension = "cl_khr_fp16" },

  { NUMBERED_ROW (CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR, 0x1073, FLAGS, NUMBERS, 310),
    N_("Integer dot products"),
    N_("The 8-bit inputs that the dot functions take."), dot_product_inputs,
    .extension = "cl_khr_integer_dot_product" },
  { NUMBERED_ROW (CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR, 0x1074, BOOLEANS, NUMBERS, 310),
    N_("Fast dot products of vectors"),
    N_("The forms on char4 and uchar4 that are faster than multiplying by hand."), dot_product_forms,
    .extension = "cl_khr_integer_dot_product" },
  { NUMBERED_ROW (CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR, 0x1075, BOOLEANS, NUMBERS,
                  310), N_("Fast packed dot products"),
    N_("The forms on bytes packed in a uint that are faster than multiplying by hand."), dot_product_forms,
    .extension = "cl_khr_integer_dot_product" },

  { EXTENSION_ROW (CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT, 0x4231, FLAGS, NUMBERS), N_("Atomics on floats"),
    N_("The atomic operations on float, in global and in local memory."), float_atomics,
    .extension = "cl_ext_float_atomics" },
  { EXTENSION_ROW (CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT, 0x4232, FLAGS, NUMBERS), N_("Atomics on doubles"),
    N_("The atomic operations on double, in global and in local memory."), float_atomics,
    .extension = "cl_ext_float_atomics" },
  { EXTENSION_ROW (CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT, 0x4233, FLAGS, NUMBERS), N_("Atomics on halves"),
    N_("The atomic operations on half, in global and in local memory."), float_atomics,
    .extension = "cl_ext_float_atomics" },

  { EXTENSION_ROW (CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR, 0x1076, FLAGS, COMPUTE), N_("Clocks in kernels"),
    N_("The clocks that a kernel can read, each named for the work-items that share it."), clock_scopes,
    .extension = "cl_khr_kernel_clock" },

  { EXTENSION_ROW (CL_DEVICE_MAX_NAMED_BARRIER_COUNT_KHR, 0x2035, NUMBER, COMPUTE), N_("Named barriers"),
    N_("How many barriers for only some of its sub-groups a work-group may have."),
    .extension = "cl_khr_subgroup_named_barrier" },

  { EXTENSION_ROW (CL_DEVICE_MAX_ATOMIC_COUNTERS_EXT, 0x4032, NUMBER, MEMORY), N_("Atomic counters"),
    N_("How many counter arguments one kernel may take."),
    .extension = "cl_ext_atomic_counters_32 cl_ext_atomic_counters_64" },

  { EXTENSION_ROW (CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR, 0x105F, VERSION, LANGUAGE), N_("Numeric OpenCL C version"),
    N_("The language version, in a form that a program can compare."), .extension = "cl_khr_extended_versioning" },

  { EXTENSION_ROW (CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT, 0x4230, VERSION, LANGUAGE),
    N_("C++ for OpenCL version"),
    N_("The language that -cl-std=CLC++ selects."), .extension = "cl_ext_cxx_for_opencl" },

  { EXTENSION_ROW (CL_DEVICE_SPIR_VERSIONS, 0x40E0, WORDS, LANGUAGE), N_("SPIR versions"),
    N_("The versions of SPIR, which came before SPIR-V, that the driver takes as a binary."),
    .extension = "cl_khr_spir" },

  { EXTENSION_ROW (CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR, 0x12A9, FLAGS, QUEUES), N_("Command buffers"),
    N_("What a recorded list of commands may do. Replaying one costs less than queueing each."),
    command_buffer_capabilities, .extension = "cl_khr_command_buffer" },
  { EXTENSION_ROW (CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR, 0x12AA, FLAGS, QUEUES),
    N_("Command buffers need"),
    N_("What a queue must be created with to run a command buffer."), attribute_queue_properties,
    .extension = "cl_khr_command_buffer" },

  { EXTENSION_ROW (CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR, 0x12B0, FLAGS, QUEUES),
    N_("Changeable after recording"),
    N_("The parts of a recorded launch that can differ from one replay to the next."), mutable_fields,
    .extension = "cl_khr_command_buffer_mutable_dispatch" },

  { EXTENSION_ROW (CL_DEVICE_TERMINATE_CAPABILITY_KHR, 0x2031, FLAGS, QUEUES), N_("Can terminate"),
    N_("What the host can end while kernels still run in it."), termination_capabilities,
    .extension = "cl_khr_terminate_context" },

  { EXTENSION_ROW (CL_DEVICE_PARTITION_TYPES_EXT, 0x4055, PROPERTIES, PARTITION), N_("Ways to split by fission"),
    N_("How the extension from before OpenCL 1.2 can share out compute units."), fission_types,
    .extension = "cl_ext_device_fission" },
  { EXTENSION_ROW (CL_DEVICE_AFFINITY_DOMAINS_EXT, 0x4056, PROPERTIES, PARTITION), N_("Fission domains"),
    N_("The levels of memory along which fission can split the device."), fission_domains,
    .extension = "cl_ext_device_fission" },
  { EXTENSION_ROW (CL_DEVICE_PARENT_DEVICE_EXT, 0x4054, DEVICES, PARTITION), N_("Fission parent"),
    N_("The device that fission split this one from, if any."), .extension = "cl_ext_device_fission" },
  { EXTENSION_ROW (CL_DEVICE_PARTITION_STYLE_EXT, 0x4058, PROPERTIES, PARTITION), N_("Fission style"),
    N_("How fission split this device from its parent, if it has one."), fission_types,
    .extension = "cl_ext_device_fission" },
  { EXTENSION_ROW (CL_DEVICE_REFERENCE_COUNT_EXT, 0x4057, NUMBER, PARTITION), N_("Fission reference count"),
    N_("How many holders keep a device made by fission alive."), .extension = "cl_ext_device_fission" },
  { 0 },
};
