"""Prints Oclgrind's own log for kernels of this folder, with none of OPCL Studio's code in between.

    oclgrind --data-races --uninitialized --max-errors 100000 /usr/bin/python3 plain_oclgrind.py broken/*.cl
"""

import re
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pyopencl as cl

COUNT = 16
GROUP = 8
ELEMENT_BYTES = {"Node*": 8}


def make_argument(context: Any, kernel: Any, index: int) -> Any:
    type_name = kernel.get_arg_info(index, cl.kernel_arg_info.TYPE_NAME)
    if kernel.get_arg_info(index, cl.kernel_arg_info.ADDRESS_QUALIFIER) == cl.kernel_arg_address_qualifier.LOCAL:
        return cl.LocalMemory(GROUP * 4)
    flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
    if type_name == "image2d_t":
        layout = cl.ImageFormat(cl.channel_order.RGBA, cl.channel_type.FLOAT)
        return cl.Image(context, flags, layout, shape=(4, 4), hostbuf=np.zeros(COUNT * 4, np.float32))
    return cl.Buffer(context, flags, hostbuf=np.zeros(COUNT * ELEMENT_BYTES.get(type_name, 4), np.uint8))


def launch_all(path: Path) -> None:
    """The file's kernels run in order, and share the buffers of one name."""
    context = cl.Context(cl.get_platforms()[0].get_devices())
    queue = cl.CommandQueue(context)
    source = path.read_text()
    options = f"-cl-opt-disable -cl-kernel-arg-info -I {path.parent}"
    program = cl.Program(context, source).build(options, cache_dir=False)
    sizes = ((4, 4), (2, 2)) if "image2d_t" in source else ((COUNT,), (GROUP,))
    arguments: dict[str, Any] = {}
    for name in re.findall(r"kernel void\s+(\w+)", source):
        kernel = cl.Kernel(program, name)
        for index in range(kernel.num_args):
            parameter = kernel.get_arg_info(index, cl.kernel_arg_info.NAME)
            if parameter not in arguments:
                arguments[parameter] = make_argument(context, kernel, index)
            kernel.set_arg(index, arguments[parameter])
        cl.enqueue_nd_range_kernel(queue, kernel, *sizes).wait()


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        print(f"== {argument}", file=sys.stderr, flush=True)
        launch_all(Path(argument))
