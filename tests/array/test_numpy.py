"""NumPy is the judge of our .npy files, conversions and printed numbers."""

import os
import random
import subprocess
from decimal import Decimal

import numpy as np
import pytest

TYPES = {"char": "i1", "uchar": "u1", "short": "i2", "ushort": "u2", "int": "i4", "uint": "u4", "long": "i8",
         "ulong": "u8", "half": "f2", "float": "f4", "double": "f8"}
PARTICLE = np.dtype({"names": ["id", "position.x", "position.y", "position.z", "mass"],
                     "formats": ["i4", "f4", "f4", "f4", "f8"], "offsets": [0, 16, 20, 24, 32], "itemsize": 48})


def tool(*arguments):
    return subprocess.run([os.environ["ARRAY_TOOL"], *arguments], capture_output=True, text=True, timeout=60)


def save(data, version=None):
    with open("in.npy", "wb") as file:
        if isinstance(data, bytes):
            file.write(data)
        else:
            np.lib.format.write_array(file, data, version)


def convert(data, type_name, version=None):
    """The shape that we give the data, and what NumPy reads once we have saved it."""
    save(data, version)
    result = tool(type_name, "in.npy", "out.npy")
    assert result.returncode == 0, result.stderr
    return result.stdout.strip(), np.load("out.npy")


def refusal(data, type_name):
    save(data)
    result = tool(type_name, "in.npy", "out.npy")
    assert result.returncode == 2, result.stderr
    assert os.listdir() == ["in.npy"]
    return result.stderr


def assert_same(actual, expected):
    assert (actual.dtype, actual.shape) == (expected.dtype, expected.shape)
    assert actual.tobytes() == expected.tobytes()


def random_bits(dtype, shape):
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    return np.frombuffer(np.random.default_rng(1).bytes(size), dtype).reshape(shape)


def npy_bytes(header, data=b""):
    return b"\x93NUMPY\x01\x00" + len(header).to_bytes(2, "little") + header.encode() + data


@pytest.mark.parametrize("name", TYPES)
@pytest.mark.parametrize("byte_order", "<>")
@pytest.mark.parametrize("order", "CF")
def test_every_bit_survives_both_ways(name, byte_order, order):
    for shape in [(7,), (3, 5), (1, 4), (2, 3, 4)]:
        data = random_bits(TYPES[name], shape)
        text, result = convert(data.astype(byte_order + TYPES[name], order=order), name)
        assert text == "x".join(map(str, shape))
        assert_same(result, data)


@pytest.mark.parametrize("source", [*TYPES.values(), "?", "g", ">g"])
def test_each_dtype_converts_to_each_type(source):
    data = np.array([0, 1, 2, 100, 127]).astype(source)
    for name, dtype in TYPES.items():
        assert_same(convert(data, name)[1], data.astype(dtype))


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_each_version_is_read(version):
    data = np.arange(6, dtype="f4")
    assert_same(convert(data, "float", version)[1], data)


def test_python_2_header_is_read():
    header = '{"shape":(2L,1L),"fortran_order":False,"descr":"<i2"}\n'
    assert convert(npy_bytes(header, b"\x01\x00\xff\xff"), "int")[1].tolist() == [[1], [-1]]


@pytest.mark.parametrize("shape, name, ours, saved", [
    ((), "float", "1", (1,)),
    ((5, 1), "float", "5x1", (5, 1)),
    ((2, 3, 4, 5, 6), "float", "24x5x6", (24, 5, 6)),
    ((4,), "float4", "1", (1, 4)),
    ((12,), "float4", "3", (3, 4)),
    ((5, 3), "float3", "5", (5, 3)),
    ((2, 8), "float4", "2x2", (2, 2, 4)),
    ((2, 3, 5, 4), "float4", "2x3x5", (2, 3, 5, 4)),
    ((5, 4, 4), "float16", "5", (5, 16)),
    ((700, 600, 3), "float3", "700x600", (700, 600, 3)),
    ((1100, 1301), "float", "1100x1301", (1100, 1301)),
])
@pytest.mark.parametrize("dtype, order", [("f4", "C"), ("f4", "F"), (">f8", "C")])
def test_axes_become_a_shape(shape, name, ours, saved, dtype, order):
    data = np.arange(int(np.prod(shape)), dtype="f4").reshape(shape)
    text, result = convert(data.astype(dtype, order=order), name)
    assert text == ours
    assert_same(result, data.reshape(saved))


@pytest.mark.parametrize("dtype", ["c8", ">c8", "c16", ">c16", "G"])
@pytest.mark.parametrize("order", "CF")
def test_complex_numbers_are_pairs(dtype, order):
    pairs = np.arange(24, dtype="f4").reshape(2, 6, 2)
    data = (pairs[..., 0] + 1j * pairs[..., 1]).astype(dtype, order=order)
    assert_same(convert(data, "float2")[1], pairs)
    assert_same(convert(data, "float")[1], pairs.reshape(2, 12))
    assert_same(convert(data, "float3")[1], pairs.reshape(2, 4, 3))
    assert_same(convert(data, "float4")[1], pairs.reshape(2, 3, 4))


@pytest.mark.parametrize("data", [
    np.array([(1, 2, 3, 4, 0.5), (6, 7, 8, 9, 1.5)], PARTICLE),
    np.array([(1, [2, 3, 4], 0.5), (6, [7, 8, 9], 1.5)], [(("title", "id"), ">i8"), ("höhe's", "f8", 3), ("m", "f2")]),
    np.array([(1, [(2, 3), (4, 0.5)]), (6, [(7, 8), (9, 1.5)])], [("id", "u1"), ("p", [("a", "i2"), ("b", "f4")], 2)]),
    np.array([[1, 2, 3, 4, 0.5], [6, 7, 8, 9, 1.5]]),
])
def test_structs_are_records(data):
    result = convert(data, "Particle")[1]
    assert result.dtype == PARTICLE
    assert result.tolist() == [(1, 2, 3, 4, 0.5), (6, 7, 8, 9, 1.5)]


def test_raw_file_has_the_padding_of_the_device():
    save(np.array([[1, 2, 3], [4, 5, 6]]))
    assert tool("int3", "in.npy", "out.bin").returncode == 0
    assert np.fromfile("out.bin", "i4").tolist() == [1, 2, 3, 0, 4, 5, 6, 0]


def test_floats_round_as_numpy_rounds():
    halves = np.arange(0x7c00, dtype="u2").view("f2").astype("f8")
    ties = (halves[1:] + halves[:-1]) / 2
    data = np.concatenate([ties, -ties, np.nextafter(ties, 0), np.nextafter(ties, 1e9), [np.inf, -np.inf, 1e-300]])
    assert_same(convert(data, "half")[1], data.astype("f2"))
    assert_same(convert(data, "float")[1], data.astype("f4"))
    assert convert(np.array([2**60 + 2**36 + 1]), "float")[1].tolist() == [2**60 + 2**37]


@pytest.mark.parametrize("value, dtype, name, text", [
    (2.5, "f8", "int", "2.5"), (np.nan, "f4", "int", "nan"), (np.inf, "f2", "ulong", "inf"), (-1, ">i4", "uint", "-1"),
    (256, "i8", "uchar", "256"), (2**63, "u8", "long", "9223372036854775808"), (2.0**64, "f8", "ulong", "1.84467"),
    (1e39, "f8", "float", "1e+39"), (65520, "i4", "half", "65520"), (0.5, "g", "long", "0.5"),
])
@pytest.mark.parametrize("order", "CF")
def test_misfit_is_refused_with_its_place(value, dtype, name, text, order):
    data = np.zeros((3, 4), dtype, order)
    data[1, 2] = data[2, 0] = value
    message = refusal(data, name + "4")
    assert f"value {text}" in message and "[1, 2]" in message and f"type {name}" in message


def test_first_misfit_of_a_large_file_is_named():
    data = np.zeros(2_000_000)
    data[[900_001, 1_000_001]] = 0.5
    assert "[900001]" in refusal(data, "int")


@pytest.mark.parametrize("data, name, words", [
    (np.zeros((4, 3)), "float4", "has 3 numbers, but type float4 has 4"),
    (np.zeros(4, "f4,f4"), "float4", "has 2 numbers, but type float4 has 4"),
    (np.zeros((0, 3)), "float", "empty"),
    (np.array(["text"]), "float", "<U4"),
    (np.array([None]), "float", "|O"),
    (np.zeros(2, "datetime64[s]"), "long", "M8[s]"),
    (b"", "float", "empty"),
    (b"1,2,3\n4,5,6\n7,8,9\n", "float", "not a NumPy file"),
    (b"PK\x03\x04", "float", ".npz"),
    (b"\x93NUMPY\x04\x00" + bytes(8), "float", "version 4"),
    (npy_bytes("{'descr':'<f4','fortran_order':False,'shape':(274877906944,)}"), "float", "promises 1099511627776"),
    (npy_bytes("{'descr':'<f4','fortran_order':False,'shape':(4294967296,4294967296,4)}"), "float", "cut short"),
    (npy_bytes("{'descr':'<f4','fortran_order':False,'shape':(1,)}", bytes(8)), "float", "goes on after"),
    (npy_bytes("{'descr':'<f4','fortran_order':False,'shape':(-1,)}"), "float", "damaged"),
    (npy_bytes("{'descr':'<f4','shape':(1,)}", bytes(4)), "float", "damaged"),
    (npy_bytes("{'descr':" + "[('a'," * 5000), "float", "32 deep"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_unusable_file_is_refused_with_the_cause(data, name, words):
    assert words in refusal(data, name)


def test_file_cut_anywhere_is_refused():
    save(np.arange(3.0))
    with open("in.npy", "rb") as file:
        whole = file.read()
    for length in [*range(1, 14), 60, 127, 128, len(whole) - 1]:
        assert "cut short" in refusal(whole[:length], "double")


def test_mangled_header_is_read_or_refused():
    rng = random.Random(2)
    header = "{'descr': [('a', '<i4'), ('b', [('c', '>f4')], (3,)), ('', '|V4'), ('d', '<f8')], " \
             "'fortran_order': True, 'shape': (2, 2), }"
    statuses = set()
    for _ in range(300):
        at = rng.randrange(len(header))
        save(npy_bytes(header[:at] + rng.choice("0139()[]',\\ cV") + header[at + rng.randrange(3):], bytes(112)))
        result = tool("Particle", "in.npy")
        statuses.add(result.returncode)
        assert result.stdout == "(0, 0, 0, 0, 0)\n" * 4 or "in.npy" in result.stderr
    assert statuses == {0, 2}


@pytest.mark.parametrize("name", ["half", "float", "double"])
def test_floats_print_with_the_digits_of_numpy(name):
    info = np.finfo(TYPES[name])
    powers = np.ldexp(1.0, np.arange(info.minexp - info.nmant, info.maxexp)).astype(info.dtype)
    smallest = np.arange(200, dtype=f"u{info.bits // 8}").view(info.dtype)
    tens = np.array([float(f"1e{i}") for i in range(-323, 309) if float(f"1e{i}") < float(info.max)], info.dtype)
    data = np.concatenate([random_bits(info.dtype, 40_000), powers, np.nextafter(powers, 0 * powers), smallest, tens])
    data = data[np.isfinite(data)]
    save(data)
    for value, text in zip(data, tool(name, "in.npy").stdout.split(), strict=True):
        is_small_whole = abs(float(value)) < 2**24 and value == int(value)
        assert Decimal(text) == Decimal(int(value) if is_small_whole else np.format_float_scientific(value))
