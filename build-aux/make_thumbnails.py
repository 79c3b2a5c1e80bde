"""Draws the gallery's thumbnails, each from the result of its example."""

import argparse
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageOps

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "kernels" / "examples"
THUMBNAILS = ROOT / "src" / "app" / "examples" / "thumbnails"
WIDTH, HEIGHT = SIZE = 204, 136
DARK, MIDDLE, LIGHT = "#141c33", "#3f9fd8", "#f6f0b8"

# The buffer to draw, where it is not "picture", and params that make it small enough to see.
VIEWS = {
    "copy": ["vectors", "n=10"],
    "histogram": ["banked", "n=600", "spread=36"],
    "life": ["picture", "width=51", "height=34", "scale=4", "generation=25"],
    "matmul": ["blocked", "m=12", "n=18", "k=3"],
    "pi": ["partial", "items=18", "steps=1000000"],
    "prefix-sum": ["once", "n=18"],
    "ray-marcher": ["picture", "time=0.85", "turn=-45.0"],
    "reduction": ["vectors", "n=100"],
    "transpose": ["large", "width=6", "height=9"],
    "vector-add": ["c", "n=90"],
}


def run_example(opcl: str, name: str) -> NDArray[Any]:
    buffer, *settings = VIEWS.get(name, ["picture"])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "result.npy"
        subprocess.run([opcl, "run", EXAMPLES / f"{name}.opcl", f"--save={buffer}={path}",
                        *(f"--set={setting}" for setting in settings)], check=True, stdout=subprocess.DEVNULL)
        result: NDArray[Any] = np.load(path)
    return result


def draw_number(value: int) -> Image.Image:
    picture = Image.new("RGB", (WIDTH // 4, HEIGHT // 4), DARK)
    pen = ImageDraw.Draw(picture)
    pen.text(((picture.width - pen.textlength(str(value))) // 2, 11), str(value), LIGHT)
    return picture.resize(SIZE, Image.NEAREST)


def draw_bars(values: NDArray[Any]) -> Image.Image:
    picture = Image.new("RGB", SIZE, DARK)
    pen = ImageDraw.Draw(picture)
    pitch = (WIDTH - 24) // len(values)
    for i, share in enumerate(values / values.max()):
        left, top = 12 + i * pitch, round(HEIGHT - 14 - share * (HEIGHT - 28))
        right = left + pitch - 2 - pitch // 8
        pen.rectangle((left, top, right, HEIGHT - 12), MIDDLE)
        pen.rectangle((left, top, right, top + 1), LIGHT)
    return picture


def draw(result: NDArray[Any]) -> Image.Image:
    if result.ndim == 3:
        return Image.fromarray(result).convert("RGB").resize(SIZE, Image.LANCZOS)
    if result.ndim == 2:
        levels = Image.fromarray((result / result.max() * 255).astype(np.uint8))
        return ImageOps.colorize(levels, DARK, LIGHT, MIDDLE).resize(SIZE, Image.NEAREST)
    return draw_number(int(result[0])) if result.size == 1 else draw_bars(result[:np.flatnonzero(result)[-1] + 1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opcl", help="the command, such as build/opcl")
    parser.add_argument("names", nargs="*", help="the examples; all by default")
    arguments = parser.parse_args()
    for name in arguments.names or sorted(path.stem for path in EXAMPLES.glob("*.opcl")):
        draw(run_example(arguments.opcl, name)).quantize(256).save(THUMBNAILS / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
