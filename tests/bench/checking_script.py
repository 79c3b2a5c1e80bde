"""The peer: a PyOpenCL script that tests one kernel against a file of right answers."""

import sys
from pathlib import Path

import numpy
import pyopencl

source_path = Path(sys.argv[1])
context = pyopencl.Context(pyopencl.get_platforms()[0].get_devices())
queue = pyopencl.CommandQueue(context)
values = numpy.arange(1024, dtype=numpy.float32)
buffer = pyopencl.Buffer(context, pyopencl.mem_flags.COPY_HOST_PTR, hostbuf=values)
pyopencl.Program(context, source_path.read_text()).build().line(queue, values.shape, None, buffer)
pyopencl.enqueue_copy(queue, values, buffer)
sys.exit(not numpy.allclose(values, numpy.load(source_path.with_suffix(".npy"))))
