"""The peer: what one writes to try a kernel with PyOpenCL. Prints the least, greatest and mean value of the result."""

import sys
from pathlib import Path

import numpy
import pyopencl

context = pyopencl.Context(pyopencl.get_platforms()[0].get_devices())
queue = pyopencl.CommandQueue(context)
values = numpy.arange(1 << 20, dtype=numpy.float32)
source = pyopencl.Buffer(context, pyopencl.mem_flags.COPY_HOST_PTR, hostbuf=values)
target = pyopencl.Buffer(context, pyopencl.mem_flags.WRITE_ONLY, values.nbytes)
program = pyopencl.Program(context, Path(sys.argv[1]).read_text()).build()
program.scale(queue, values.shape, None, source, target, numpy.float32(2))
pyopencl.enqueue_copy(queue, values, target)
print(values.min(), values.max(), values.mean())
