/* The source of scale.spv, which is made with:
 *
 *   clang-15 -c -target spir64 -cl-std=CL1.2 -emit-llvm scale.cl -o scale.bc
 *   llvm-spirv-15 --spirv-max-version=1.0 scale.bc -o scale.spv */

kernel void scale (global float *values, float factor)
{
  values[get_global_id (0)] *= factor;
}
