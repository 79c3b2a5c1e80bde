"""Lets libopcl take a NumPy array, or any other object with a buffer, wherever it takes bytes.

Left to itself, PyGObject would cut each number of an array down to one byte.
"""

from collections.abc import Callable
from typing import Any

from gi.module import get_introspection_module

Opcl = get_introspection_module("Opcl")

__all__: list[str] = []


def _with_bytes(function: Callable[..., Any], position: int, name: str) -> Callable[..., Any]:
    def call(*arguments: Any, **keywords: Any) -> Any:
        if name in keywords:
            keywords[name] = _to_bytes(keywords[name])
        elif position < len(arguments):
            arguments = (*arguments[:position], _to_bytes(arguments[position]), *arguments[position + 1:])
        return function(*arguments, **keywords)

    call.__doc__ = function.__doc__
    return call


def _to_bytes(data: Any) -> bytes:
    return data if isinstance(data, bytes) else memoryview(data).tobytes()


Opcl.Buffer.new_from_data = staticmethod(_with_bytes(Opcl.Buffer.new_from_data, 2, "data"))
Opcl.Vector.new_from_data = staticmethod(_with_bytes(Opcl.Vector.new_from_data, 2, "data"))
Opcl.Buffer.write = _with_bytes(Opcl.Buffer.write, 2, "data")
Opcl.Buffer.fill = _with_bytes(Opcl.Buffer.fill, 3, "pattern")
Opcl.Image.write = _with_bytes(Opcl.Image.write, 1, "pixels")
Opcl.Kernel.set_bytes = _with_bytes(Opcl.Kernel.set_bytes, 2, "data")
