"""Pillow, and PNG files put together here, are the judges of our pictures."""

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from test_numpy import assert_same, random_bits, tool


def read(path, name):
    result = tool(name, path, "out.npy")
    assert result.returncode == 0, result.stderr
    return np.load("out.npy")


def refusal(path, name, target="out.npy"):
    result = tool(name, path, target)
    assert result.returncode == 2 and not Path(target).exists()
    return result.stderr


def write(data, name):
    np.save("in.npy", data)
    result = tool(name, "in.npy", "out.png")
    assert result.returncode == 0, result.stderr
    return np.asarray(Image.open("out.png")).tolist(), result.stderr


def save_deep_png(width, height, rows):
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", width, height, 16, 2, 0, 0, 0),
              b"IDAT" + zlib.compress(b"".join(b"\0" + row.astype(">u2").tobytes() for row in rows)), b"IEND"]
    Path("in.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks))


@pytest.mark.parametrize("mode, path", [
    *[(mode, "in.png") for mode in ["1", "L", "LA", "P", "RGB", "RGBA"]], ("L", "in.jpg"), ("RGB", "in.JPEG"),
])
def test_pixels_are_those_of_pillow(mode, path):
    Image.fromarray(random_bits("u1", (9, 13, 4))).convert(mode).save(path)
    expected = np.asarray(Image.open(path).convert("RGBA"))
    assert_same(read(path, "uchar4"), expected)
    assert_same(read(path, "float4"), (expected / 255).astype("f4"))
    if mode not in ("1", "P"):
        assert_same(read(path, "int"), np.asarray(Image.open(path)).astype("i4"))


def test_16_bits_are_kept_or_refused():
    data = random_bits("u2", (5, 7, 3))
    save_deep_png(7, 5, data)
    assert_same(read("in.png", "double3"), data / 65535)
    assert tool("ushort3", "in.png", "again.png").returncode == 0
    assert_same(read("again.png", "ushort3"), data)
    for name in ["uchar3", "short3", "half3"]:
        assert "16-bit" in refusal("in.png", name, "no.npy")


def test_unusable_picture_is_refused_with_the_cause():
    save_deep_png(900_000, 900_000, [])
    assert "900000 × 900000" in refusal("in.png", "float")
    picture = Image.fromarray(random_bits("u1", (20, 20, 4)))
    picture.save("in.png")
    picture.convert("RGB").save("in.jpg")
    assert "transparency" in refusal("in.png", "uchar3")
    assert "type float8" in refusal("in.png", "float8")
    Path("vast.jpg").write_bytes(Path("in.jpg").read_bytes().replace(b"\x08\0\x14\0\x14", b"\x08\xff\0\xff\0"))
    assert "too large" in refusal("vast.jpg", "uchar4")
    for path in [Path("in.png"), Path("in.jpg")]:
        whole = path.read_bytes()
        for length in [1, 9, 40, len(whole) // 2, len(whole) - 20]:
            path.write_bytes(whole[:length])
            assert path.name in refusal(path, "uchar4")


@pytest.mark.parametrize("data, name, pixels, note", [
    ([[0, 7, 255]], "uchar", [[0, 7, 255]], ""),
    ([[0, 7, 1000]], "int", [[0, 7, 1000]], "0 to 65535"),
    ([[-10, 41, 245]], "int", [[0, 51, 255]], "-10 to 245"),
    ([[0.25, 0.375, 0.875]], "float", [[0, 51, 255]], "0.25 to 0.875 "),
    ([[0.2, 0.2]], "float", [[51, 51]], "0 to 1 "),
    ([[-2, 0, 8, np.nan, np.inf]], "float", [[0, 51, 255, 0, 255]], "-2 to 8 was saved as black to white. 2 values"),
    ([[[-1, 0.2, 10, 2]]], "float4", [[[0, 51, 255, 255]]], "were clamped"),
    ([[[1, 2, 3]]], "uchar", [[[1, 2, 3]]], ""),
])
def test_saving_reports_the_range(data, name, pixels, note):
    saved, message = write(np.array(data), name)
    assert saved == pixels and note in message and bool(note) == bool(message)


def test_what_is_no_picture_is_not_saved():
    np.save("in.npy", np.zeros(5))
    assert "rows and columns" in refusal("in.npy", "float", "out.png")
    assert "for saving" in refusal("in.npy", "float", "out.jpg")


def test_a_jpeg_of_endless_scans_is_refused():
    Image.new("L", (8, 8)).save("in.jpg", progressive=True)
    data = Path("in.jpg").read_bytes()
    start = data.index(b"\xff\xda")
    scan = bytearray(data[start:data.index(b"\xff\xc4", start)])
    scan[9] = 0  # At full precision, it may follow itself.
    Path("in.jpg").write_bytes(data[:start] + scan * 1000)
    assert "more than 200 scans" in tool("uchar", "in.jpg").stderr
