"""The peer for files: runs scale.cl from one .npy file to another, and prints the statistics of the result."""

import sys
from pathlib import Path

import numpy
import pyopencl

context = pyopencl.Context(pyopencl.get_platforms()[0].get_devices())
queue = pyopencl.CommandQueue(context)
values = numpy.load(sys.argv[2])
source = pyopencl.Buffer(context, pyopencl.mem_flags.COPY_HOST_PTR, hostbuf=values)
target = pyopencl.Buffer(context, pyopencl.mem_flags.WRITE_ONLY, values.nbytes)
program = pyopencl.Program(context, Path(sys.argv[1]).read_text()).build()
program.scale(queue, values.shape, None, source, target, numpy.float32(2))
result = numpy.empty_like(values)
pyopencl.enqueue_copy(queue, result, target)
numpy.save(sys.argv[3], result)
for array in (values, result):
    print(array.min(), array.max(), array.mean(dtype=numpy.float64), numpy.count_nonzero(~numpy.isfinite(array)))
