"""The viewer in the real window."""

import re

import numpy as np
from PIL import Image

from main_window import choose_file

BLUR = """kernel void
blur (global const uchar4 *in, global uchar4 *out, global float *light)
{
  int x = get_global_id (0), y = get_global_id (1), w = get_global_size (0), h = get_global_size (1);
  int4 sum = 0;
  for (int dy = -1; dy <= 1; dy++)
    for (int dx = -1; dx <= 1; dx++)
      sum += convert_int4 (in[clamp (y + dy, 0, h - 1) * w + clamp (x + dx, 0, w - 1)]);
  out[y * w + x] = convert_uchar4 (sum / 9);
  light[y * w + x] = x - 20.5f;
}
"""


def save_as_png(studio, path, item=4):
    studio.click(studio.find(name="Save Buffer"))
    studio.find("menu item", re.compile("PNG"))
    studio.key(*["Down"] * item, "Return")
    choose_file(studio, "Save As", path)
    return studio.find("label", re.compile(f"^Saved {path.name}")).name


def test_a_png_is_blurred_and_saved(start_studio, sandbox):
    pixels = np.random.default_rng(1).integers(0, 256, (70, 90, 4), dtype=np.uint8)
    Image.fromarray(pixels).save(sandbox.work / "photo.png")
    padded = np.pad(pixels.astype(int), ((1, 1), (1, 1), (0, 0)), mode="edge")
    blurred = sum(padded[y:y + 70, x:x + 90] for y in range(3) for x in range(3)) // 9

    studio = start_studio(sandbox.write("blur.cl", BLUR))
    studio.fill(studio.find("text box", "in"), "@photo.png\n")
    studio.find("label", "float, 90 × 70")
    assert "were clamped" in save_as_png(studio, sandbox.work / "clamped.png")
    assert re.search(r"-20\.5.*68\.5", save_as_png(studio, sandbox.work / "light.png", item=7))

    studio.click(studio.find("group", "Buffers").find(name="out"))
    studio.find("label", "uchar4, 90 × 70")
    save_as_png(studio, sandbox.work / "blurred.png")
    assert np.array_equal(np.asarray(Image.open(sandbox.work / "blurred.png")), blurred)
