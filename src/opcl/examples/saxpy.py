#!/usr/bin/python3
"""Computes y = a * x + y with libopcl on the default device, and checks the result against NumPy's."""

import sys

import gi
import numpy

gi.require_version("Opcl", "0")
from gi.repository import GLib, Opcl  # noqa: E402

SOURCE = """
kernel void saxpy (float a, global const float *x, global float *y)
{
  size_t i = get_global_id (0);
  y[i] += a * x[i];
}
"""


def main() -> None:
    a = numpy.float32(2.5)
    x, y = numpy.random.default_rng(0).random((2, 100_000), dtype=numpy.float32)

    context = Opcl.Context.open_default()
    x_on_device = Opcl.Vector.new_from_data(context, Opcl.ElementType.FLOAT, x)
    y_on_device = Opcl.Vector.new_from_data(context, Opcl.ElementType.FLOAT, y)

    kernel = Opcl.Kernel.new_from_source(context, SOURCE, "saxpy")
    kernel.set_bytes(0, a)
    kernel.set_mem_object(1, x_on_device)
    kernel.set_mem_object(2, y_on_device)
    kernel.run(None, Opcl.Range.new([len(x)], None, None))

    result = numpy.frombuffer(y_on_device.dup_data(0, Opcl.ALL), dtype=numpy.float32)
    numpy.testing.assert_allclose(result, a * x + y, rtol=1e-6)
    print(f"All {len(result)} results agree with NumPy.")


if __name__ == "__main__":
    try:
        main()
    except GLib.Error as error:
        sys.exit(error.message)
