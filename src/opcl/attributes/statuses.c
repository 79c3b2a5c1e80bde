#include "opcl/attributes/statuses.h"

#include <CL/cl_ext.h>
#include <CL/cl_gl.h>
#include <glib/gi18n-lib.h>

#define ID(status) status, #status

static const StatusRow rows[] = {
  { ID (CL_SUCCESS), N_ ("The call worked."), N_ ("Nothing needs to change.") },
  { ID (CL_DEVICE_NOT_FOUND), N_ ("The platform has no device of the type that was asked for."),
    N_ ("Ask for any type, or let \"opcl doctor\" say why a device is missing.") },
  { ID (CL_DEVICE_NOT_AVAILABLE), N_ ("The device is there, but is switched off or reserved by another program."),
    N_ ("Close the programs that use it, or choose another device.") },
  { ID (CL_COMPILER_NOT_AVAILABLE), N_ ("The driver has no compiler for this device."),
    N_ ("Install the driver's compiler, or load a binary that was built for this device.") },
  { ID (CL_MEM_OBJECT_ALLOCATION_FAILURE),
    N_ ("The device has too little free memory for a buffer or an image. Drivers often notice only at its first use."),
    N_ ("Use smaller buffers, or close other programs that use the device.") },
  { ID (CL_OUT_OF_RESOURCES),
    N_ ("At a launch, the work-group needs more registers or local memory than there are. After one, the kernel left its buffers or the watchdog stopped it."),
    N_ ("Try a smaller local size, and let \"opcl check\" look for a stray access.") },
  { ID (CL_OUT_OF_HOST_MEMORY),
    N_ ("The driver could not get memory on the host. Some also say this when they may not open the device."),
    N_ ("Use smaller buffers. If even small ones fail, run \"opcl doctor\".") },
  { ID (CL_PROFILING_INFO_NOT_AVAILABLE),
    N_ ("The command has no times, because its queue does not profile or it has not finished."),
    N_ ("Create the queue with CL_QUEUE_PROFILING_ENABLE, and wait for the event first.") },
  { ID (CL_MEM_COPY_OVERLAP), N_ ("The source and the destination of a copy overlap."),
    N_ ("Copy through a second buffer.") },
  { ID (CL_IMAGE_FORMAT_MISMATCH), N_ ("The two images of a copy differ in format."),
    N_ ("Give both the same format, or convert in a kernel.") },
  { ID (CL_IMAGE_FORMAT_NOT_SUPPORTED), N_ ("The device has no images with this channel order and type."),
    N_ ("Choose one of the formats that \"opcl info\" lists; RGBA is the safest order.") },
  { ID (CL_BUILD_PROGRAM_FAILURE), N_ ("The source does not compile or link."),
    N_ ("Fix the first error in the build log, which \"opcl build\" shows.") },
  { ID (CL_MAP_FAILURE), N_ ("The driver could not map the buffer into the host's memory."),
    N_ ("Map a smaller part, or read and write the buffer instead.") },
  { ID (CL_MISALIGNED_SUB_BUFFER_OFFSET), N_ ("A sub-buffer starts at an offset that the device cannot use."),
    N_ ("Start it at a multiple of CL_DEVICE_MEM_BASE_ADDR_ALIGN, which counts bits.") },
  { ID (CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST), N_ ("An earlier command that this one waits for has failed."),
    N_ ("Look at that command: if it is a kernel, \"opcl check\" finds its stray accesses.") },
  { ID (CL_COMPILE_PROGRAM_FAILURE), N_ ("One of the sources does not compile."),
    N_ ("Fix the first error in its build log.") },
  { ID (CL_LINKER_NOT_AVAILABLE), N_ ("The driver cannot link programs that were compiled apart."),
    N_ ("Include the sources in one file.") },
  { ID (CL_LINK_PROGRAM_FAILURE), N_ ("The sources compile, but do not link."),
    N_ ("Define each function that is called, and in only one source or library.") },
  { ID (CL_DEVICE_PARTITION_FAILED), N_ ("The device could not be split in this way."),
    N_ ("Ask for fewer or larger sub-devices.") },
  { ID (CL_KERNEL_ARG_INFO_NOT_AVAILABLE), N_ ("The program does not hold the names and types of its parameters."),
    N_ ("Build it from source with -cl-kernel-arg-info, or state the parameters yourself.") },
  { ID (CL_INVALID_VALUE),
    N_ ("A value in the call is out of range, such as an offset past the end of a buffer, or a query that the driver does not know."),
    N_ ("Check sizes, offsets and flags, and that the device's OpenCL version has the feature.") },
  { ID (CL_INVALID_DEVICE_TYPE), N_ ("The device type is none that OpenCL knows."),
    N_ ("Use one of the CL_DEVICE_TYPE constants.") },
  { ID (CL_INVALID_PLATFORM), N_ ("The platform is not valid, or none was named."),
    N_ ("Pass a platform from clGetPlatformIDs.") },
  { ID (CL_INVALID_DEVICE), N_ ("The device is not valid, or belongs to another context or platform."),
    N_ ("Use a device that the context was created with.") },
  { ID (CL_INVALID_CONTEXT), N_ ("The context was released, or the objects in the call belong to different contexts."),
    N_ ("Create the queue, the program and the buffers in one context.") },
  { ID (CL_INVALID_QUEUE_PROPERTIES), N_ ("The device does not offer this kind of queue."),
    N_ ("Leave out the property that it lacks, usually out-of-order execution.") },
  { ID (CL_INVALID_COMMAND_QUEUE), N_ ("The queue was released, or a kernel's fault on a GPU has destroyed it."),
    N_ ("If a kernel ran just before, let \"opcl check\" look for a stray access.") },
  { ID (CL_INVALID_HOST_PTR), N_ ("The host pointer and the memory flags disagree."),
    N_ ("Pass a pointer with CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR, and with no other flags.") },
  { ID (CL_INVALID_MEM_OBJECT), N_ ("The buffer or image was released, or is not the kind that is needed."),
    N_ ("Check that it was created, and that a kernel gets the address of its handle.") },
  { ID (CL_INVALID_IMAGE_FORMAT_DESCRIPTOR), N_ ("This channel order and this channel type do not go together."),
    N_ ("Choose one of the formats that \"opcl info\" lists.") },
  { ID (CL_INVALID_IMAGE_SIZE), N_ ("The image is empty, or larger than the device allows."),
    N_ ("Keep its sides within the limits that \"opcl info\" shows.") },
  { ID (CL_INVALID_SAMPLER), N_ ("The sampler was released, or the argument is not a sampler."),
    N_ ("Pass a sampler from the kernel's own context.") },
  { ID (CL_INVALID_BINARY), N_ ("The binary is damaged, or was built for another device or driver version."),
    N_ ("Build it again from its source, on this device.") },
  { ID (CL_INVALID_BUILD_OPTIONS), N_ ("The driver does not know one of the build options."),
    N_ ("Remove or correct that option; those of one vendor fail on the others.") },
  { ID (CL_INVALID_PROGRAM), N_ ("The program was released, or was never created."),
    N_ ("Check the status of the call that created it.") },
  { ID (CL_INVALID_PROGRAM_EXECUTABLE), N_ ("The program has not been built for this device."),
    N_ ("Build it for the device, and check that the build succeeds.") },
  { ID (CL_INVALID_KERNEL_NAME), N_ ("The program has no kernel of that name."),
    N_ ("Check the spelling, and that the function is declared with \"kernel\".") },
  { ID (CL_INVALID_KERNEL_DEFINITION), N_ ("The kernel's parameters differ between the devices that it was built for."),
    N_ ("Keep its parameters the same under every #if, or build a program for each device.") },
  { ID (CL_INVALID_KERNEL), N_ ("The kernel was released, or was never created."),
    N_ ("Check the status of the call that created it.") },
  { ID (CL_INVALID_ARG_INDEX), N_ ("The kernel has fewer parameters than that."),
    N_ ("Count the arguments from 0, and compare them with the kernel's parameters.") },
  { ID (CL_INVALID_ARG_VALUE), N_ ("The argument does not suit its parameter."),
    N_ ("Give a local parameter a size but no value, and every other parameter a value.") },
  { ID (CL_INVALID_ARG_SIZE), N_ ("The argument's size differs from its parameter's."),
    N_ ("Use the same type on both sides: a float3 is as large as a float4, and a buffer is passed as a cl_mem.") },
  { ID (CL_INVALID_KERNEL_ARGS), N_ ("An argument of the kernel has not been set."),
    N_ ("Set every argument before the launch, local ones too.") },
  { ID (CL_INVALID_WORK_DIMENSION), N_ ("The range has no dimension, or more than the device allows."),
    N_ ("Use one, two or three dimensions.") },
  { ID (CL_INVALID_WORK_GROUP_SIZE),
    N_ ("The local size does not divide the global size, is too large for this kernel, or differs from its reqd_work_group_size."),
    N_ ("Use a smaller local size that divides the global size, or the one that the kernel requires.") },
  { ID (CL_INVALID_WORK_ITEM_SIZE), N_ ("The local size is too large in one dimension."),
    N_ ("Keep each within CL_DEVICE_MAX_WORK_ITEM_SIZES; the third is often only 64.") },
  { ID (CL_INVALID_GLOBAL_OFFSET), N_ ("The offset plus the global size is more than the device can count."),
    N_ ("Use a smaller offset.") },
  { ID (CL_INVALID_EVENT_WAIT_LIST), N_ ("The list of events and its length disagree, or one of them was released."),
    N_ ("Pass NULL with a length of 0, or a list of live events.") },
  { ID (CL_INVALID_EVENT), N_ ("The event was released, or its command was never queued."),
    N_ ("Check the status of the call that should have made it.") },
  { ID (CL_INVALID_OPERATION), N_ ("The device lacks this feature, or the object's state or flags forbid the call."),
    N_ ("Look for the feature in \"opcl info\", and check the buffer's access flags.") },
  { ID (CL_INVALID_GL_OBJECT), N_ ("The OpenGL object does not exist, or has no storage yet."),
    N_ ("Give it its data in OpenGL before sharing it.") },
  { ID (CL_INVALID_BUFFER_SIZE), N_ ("The buffer is empty, or larger than the device allows for one buffer."),
    N_ ("Keep it within CL_DEVICE_MAX_MEM_ALLOC_SIZE, or split it.") },
  { ID (CL_INVALID_MIP_LEVEL), N_ ("The texture has no such mipmap level, or the driver shares only the first."),
    N_ ("Use level 0.") },
  { ID (CL_INVALID_GLOBAL_WORK_SIZE), N_ ("The global size is 0, or more than the device can count."),
    N_ ("Use at least 1 in each dimension, and split a huge range into several launches.") },
  { ID (CL_INVALID_PROPERTY), N_ ("A property is unknown, has a wrong value or is given twice."),
    N_ ("Check the list of properties, and end it with 0.") },
  { ID (CL_INVALID_IMAGE_DESCRIPTOR), N_ ("The image's type, sizes and pitches do not fit together."),
    N_ ("Set the fields that its type does not use to 0.") },
  { ID (CL_INVALID_COMPILER_OPTIONS), N_ ("The compiler does not know one of the options."),
    N_ ("Remove or correct that option.") },
  { ID (CL_INVALID_LINKER_OPTIONS), N_ ("The linker does not know one of the options."),
    N_ ("Give options such as -D and -I only to the compiler.") },
  { ID (CL_INVALID_DEVICE_PARTITION_COUNT),
    N_ ("More sub-devices or compute units were asked for than the device has."), N_ ("Ask for fewer.") },
  { ID (CL_INVALID_PIPE_SIZE), N_ ("The pipe has no room, or its packets are too large."),
    N_ ("Use at least one packet, no larger than CL_DEVICE_PIPE_MAX_PACKET_SIZE.") },
  { ID (CL_INVALID_DEVICE_QUEUE), N_ ("A queue_t argument is not a queue on the device."),
    N_ ("Create that queue with CL_QUEUE_ON_DEVICE.") },
  { ID (CL_INVALID_SPEC_ID), N_ ("The SPIR-V module has no specialisation constant with that number."),
    N_ ("Use one of the module's SpecId numbers.") },
  { ID (CL_MAX_SIZE_RESTRICTION_EXCEEDED), N_ ("An argument is larger than the most that the kernel declares for it."),
    N_ ("Pass a smaller buffer, or raise the kernel's limit.") },
  { ID (CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR), N_ ("The OpenGL context cannot be shared with this device."),
    N_ ("Use the device that drives the OpenGL context, and make that context current.") },
  { ID (CL_PLATFORM_NOT_FOUND_KHR), N_ ("The loader found no driver that works."),
    N_ ("Install a driver, or let \"opcl doctor\" say why yours does not load.") },
  /* These are numbers, as older headers lack their names. */
  { -1108, "CL_COMMAND_TERMINATED_ITSELF_WITH_FAILURE_ARM",
    N_ ("The kernel ended itself early and reported a failure, as Arm's driver lets it."),
    N_ ("Look at the condition under which the kernel does so.") },
  { -1121, "CL_CONTEXT_TERMINATED_KHR",
    N_ ("The context was ended with clTerminateContextKHR, and takes no more work."),
    N_ ("Release its objects, and create a new context.") },
  { -1138, "CL_INVALID_COMMAND_BUFFER_KHR", N_ ("The command buffer was never created, or has been released."),
    N_ ("Check the status of clCreateCommandBufferKHR, and release the command buffer only after its last use.") },
  { -1139, "CL_INVALID_SYNC_POINT_WAIT_LIST_KHR",
    N_ ("The list of sync points does not match its count, or holds one that is not of this command buffer."),
    N_ ("Pass NULL with a count of 0, or only sync points from commands recorded in the same command buffer.") },
  { -1140, "CL_INCOMPATIBLE_COMMAND_QUEUE_KHR", N_ ("The queue's properties or device do not suit the command buffer."),
    N_ ("Use a queue like the one it was recorded for, with CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR.") },
  { -1141, "CL_INVALID_MUTABLE_COMMAND_KHR",
    N_ ("The handle is not that of a changeable command in this command buffer."),
    N_ ("Use the handle that clCommandNDRangeKernelKHR gave when the launch was recorded.") },
  { -1142, "CL_INVALID_SEMAPHORE_KHR", N_ ("The semaphore was never created, or has been released."),
    N_ ("Check the status of clCreateSemaphoreWithPropertiesKHR, and release the semaphore only after its last use.") },
  { -9999, "-9999", N_ ("NVIDIA's driver says this when a kernel has read or written outside its memory."),
    N_ ("Let \"opcl check\" find the line.") },
  { 0 },
};

const StatusRow *
statuses_list (void)
{
  return rows;
}

const StatusRow *
statuses_find (int status)
{
  for (const StatusRow *row = rows; row->name; row++)
    if (row->status == status)
      return row;
  return NULL;
}

const StatusRow *
statuses_parse (const char *text)
{
  g_autofree char *word = g_strdelimit (g_strstrip (g_ascii_strup (text, -1)), " ", '_');
  gint64 number;
  if (g_ascii_string_to_signed (word, 10, -G_MAXINT, G_MAXINT, &number, NULL))
    return statuses_find ((int) -ABS (number));

  g_autofree char *name = g_strconcat (g_str_has_prefix (word, "CL_") ? "" : "CL_", word, NULL);
  for (const StatusRow *row = rows; row->name; row++)
    if (g_str_equal (row->name, name))
      return row;
  return NULL;
}

char *
statuses_explain (int status)
{
  const StatusRow *row = statuses_find (status);
  if (row == NULL)
    return g_strdup (_ ("That status belongs to a vendor or an extension. Look it up in the driver's manual."));
  return g_strjoin (" ", _ (row->meaning), _ (row->fix), NULL);
}
