"""libopcl from Python, on PoCL, and the completeness of the data that its reference is made from."""

import os
import runpy
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import gi
import gi.overrides
import numpy
import pytest

SOURCES = Path(__file__).parents[2] / "src/opcl"
BUILT = Path(os.environ["G_TEST_BUILDDIR"]) / "src/opcl"
CORE, C = "{http://www.gtk.org/introspection/core/1.0}", "{http://www.gtk.org/introspection/c/1.0}"
GLIB = "{http://www.gtk.org/introspection/glib/1.0}"

gi.overrides.__path__.append(str(SOURCES / "introspection"))
gi.require_version("Opcl", "0")
from gi.repository import GLib, Opcl  # noqa: E402


@pytest.fixture
def context():
    return Opcl.Context.open_default()


def test_example_agrees_with_numpy(capsys):
    runpy.run_path(str(SOURCES / "examples/saxpy.py"), run_name="__main__")
    assert capsys.readouterr().out == "All 100000 results agree with NumPy.\n"


def test_arrays_and_bytes_pass_unchanged(context):
    values = numpy.arange(12, dtype=numpy.float32).reshape(3, 4)
    buffer = Opcl.Buffer.new_from_data(context, 0, values.T)
    assert buffer.dup_data(0, Opcl.ALL) == values.T.tobytes()
    buffer.write(0, data=values)
    buffer.write(4, b"abcd")
    buffer.fill(8, 8, numpy.int32(-1))
    assert buffer.dup_data(4, 16) == b"abcd" + b"\xff" * 8 + values[1, 0].tobytes()

    image = Opcl.Image.new_with_format_name(context, 0, "CL_RGBA CL_FLOAT", 3, 1, 0)
    image.write(values)
    assert image.dup_data() == values.tobytes()


def test_bad_input_raises(context):
    buffer = Opcl.Buffer.new(context, 0, 8, None)
    for call, words in [(lambda: buffer.dup_data(0, 1 << 60), "do not fit"),
                        (lambda: Opcl.Vector.new_from_data(context, Opcl.ElementType.INT, b"abc"), "whole number"),
                        (lambda: Opcl.Range.new([1, 2, 3, 4], None, None), "not 4"),
                        (lambda: Opcl.Range.new([4, 4], [2], None), "as many dimensions"),
                        (lambda: Opcl.Image.new_with_format_name(context, 0, "RGBA", 1, 1, 0), "not an image format")]:
        with pytest.raises(GLib.Error, match=words):
            call()
    with pytest.raises(TypeError):
        buffer.write(0, [1.5])
    buffer.destroy()
    with pytest.raises(GLib.Error) as caught:
        buffer.write(0, b"a")
    assert caught.value.matches(Opcl.error_quark(), Opcl.Error.INVALID_MEM_OBJECT)


def test_programs_link_and_come_back_from_the_cache(context, tmp_path):
    source = '#include "v.h"\nkernel void f (global int *x) { x[get_global_id (0)] = V; }'
    headers = {"v.h": "#define V 7"}
    compiled = Opcl.Program.new_from_source(context, source, -1)
    compiled.compile_with_table(None, None, headers)
    linked, _ = Opcl.Program.link([compiled], None, Opcl.ProgramKind.EXECUTABLE, None)
    assert Opcl.BinaryInfo.new(linked.dup_binary(None)).copy().platform == context.get_platform().get_name()

    first, second = (Opcl.Program.new_cached_with_table(context, None, source, None, headers, str(tmp_path))
                     for _ in range(2))
    assert (first.is_from_binary(), second.is_from_binary()) == (False, True)
    [kernel] = second.create_kernels()
    assert kernel.get_parameter(0).name == "x"
    vector = Opcl.Vector.new(context, Opcl.ElementType.INT, 3, None)
    kernel.set_mem_object(0, vector)
    kernel.run(None, Opcl.Range.new([2], [1], [1]))
    assert numpy.frombuffer(vector.dup_data(0, Opcl.ALL), numpy.int32).tolist() == [0, 7, 7]


def test_nothing_public_is_undocumented():
    namespace = ElementTree.parse(BUILT / "introspection/Opcl-0.gir").find(CORE + "namespace")
    symbols = subprocess.check_output(["nm", "-D", "--defined-only", BUILT / "libopcl.so"], text=True).split()
    described = {node.get(key) for node in namespace.iter() for key in (C + "identifier", GLIB + "get-type")}
    assert {word.split("@")[0] for word in symbols if word.startswith("opcl_")} - described == set()

    def find_bare(node, path):
        kind = node.tag.removeprefix(CORE)
        path = f"{path}/{node.get('name', kind)}"
        if node.get("private") or node.get("name") == "parent_instance" or node.get("disguised"):
            return
        is_void = kind == "return-value" and node.find(CORE + "type[@name='none']") is not None
        if kind in ("class", "record", "enumeration", "member", "constant", "field", "function", "method",
                    "constructor", "parameter", "instance-parameter", "return-value") and not is_void:
            is_plain_class = node.get(GLIB + "is-gtype-struct-for") and node.find(CORE + "doc") is None
            if is_plain_class:
                return
            if node.find(CORE + "doc") is None:
                yield path
        for child in node:
            yield from find_bare(child, path)

    assert list(find_bare(namespace, "")) == []
