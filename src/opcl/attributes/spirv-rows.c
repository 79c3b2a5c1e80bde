/* What a device takes in a SPIR-V module. OpenCL 3.1 has these queries, and cl_khr_spirv_queries had them before. */

#include "opcl/attributes/rows.h"

/* clang-format off */
/* As a module's OpCapability spells them, and so not translated. */
static const AttributeConstant capabilities[] = {
  { 4, "Addresses" }, { 5, "Linkage" }, { 6, "Kernel" }, { 7, "Vector16" }, { 8, "Float16Buffer" }, { 9, "Float16" },
  { 10, "Float64" }, { 11, "Int64" }, { 12, "Int64Atomics" }, { 13, "ImageBasic" }, { 14, "ImageReadWrite" },
  { 15, "ImageMipmap" }, { 17, "Pipes" }, { 18, "Groups" }, { 19, "DeviceEnqueue" }, { 20, "LiteralSampler" },
  { 22, "Int16" }, { 38, "GenericPointer" }, { 39, "Int8" }, { 43, "Sampled1D" }, { 44, "Image1D" },
  { 46, "SampledBuffer" }, { 47, "ImageBuffer" }, { 58, "SubgroupDispatch" }, { 59, "NamedBarrier" },
  { 60, "PipeStorage" }, { 61, "GroupNonUniform" }, { 62, "GroupNonUniformVote" }, { 63, "GroupNonUniformArithmetic" },
  { 64, "GroupNonUniformBallot" }, { 65, "GroupNonUniformShuffle" }, { 66, "GroupNonUniformShuffleRelative" },
  { 67, "GroupNonUniformClustered" }, { 5055, "ShaderClockKHR" }, { 5568, "SubgroupShuffleINTEL" },
  { 5569, "SubgroupBufferBlockIOINTEL" }, { 5570, "SubgroupImageBlockIOINTEL" }, { 5612, "AtomicFloat32MinMaxEXT" },
  { 5613, "AtomicFloat64MinMaxEXT" }, { 5616, "AtomicFloat16MinMaxEXT" }, { 5629, "ExpectAssumeKHR" },
  { 6016, "DotProductInputAll" }, { 6017, "DotProductInput4x8Bit" }, { 6018, "DotProductInput4x8BitPacked" },
  { 6019, "DotProduct" }, { 6025, "BitInstructions" }, { 6026, "GroupNonUniformRotateKHR" },
  { 6033, "AtomicFloat32AddEXT" }, { 6034, "AtomicFloat64AddEXT" }, { 6095, "AtomicFloat16AddEXT" },
  { 6400, "GroupUniformArithmeticKHR" },
  { 0 },
};

const Attribute attribute_spirv_rows[] = {
  { NUMBERED_ROW (CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS, 0x12B9, WORDS, LANGUAGE, 310),
    N_("SPIR-V instruction sets"),
    N_("The sets of extended instructions, such as OpenCL.std, that a SPIR-V module may import."),
    .extension = "cl_khr_spirv_queries", .as_pointers = TRUE },
  { NUMBERED_ROW (CL_DEVICE_SPIRV_EXTENSIONS, 0x12BA, WORDS, LANGUAGE, 310), N_("SPIR-V extensions"),
    N_("The extensions that a SPIR-V module may use."), .extension = "cl_khr_spirv_queries", .as_pointers = TRUE },
  { NUMBERED_ROW (CL_DEVICE_SPIRV_CAPABILITIES, 0x12BB, CONSTANTS, LANGUAGE, 310), N_("SPIR-V capabilities"),
    N_("The capabilities that a SPIR-V module may declare. Some also need an extension or a newer SPIR-V."),
    capabilities, .extension = "cl_khr_spirv_queries" },
  { 0 },
};
