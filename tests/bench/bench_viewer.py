"""Times opening a 1 GiB buffer in each view, and the frames of zooming and scrolling in it."""

import os
import subprocess

from harness import Samples, parse_rounds, report
from support.paths import BUILD

VIEWS = ["table", "plot", "image", "histogram"]
SETTINGS = {"GSK_RENDERER": "cairo", "GDK_BACKEND": "x11", "GTK_A11Y": "none", "GSETTINGS_BACKEND": "memory",
            "ADW_DISABLE_PORTAL": "1"}


def time_view(view: str) -> dict[str, float]:
    command = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1366x768x24",
               str(BUILD / "tests/bench/viewer-times"), view]
    done = subprocess.run(command, env=os.environ | SETTINGS, stdout=subprocess.PIPE, check=True)
    summary, opening, *frames = map(float, done.stdout.split())
    return {f"{view}: statistics and opening": summary + opening, f"{view}: slowest frame": max(frames)}


def main() -> None:
    samples: Samples = {}
    for _ in range(parse_rounds(__doc__, default=5)):
        for view in VIEWS:
            for name, ms in time_view(view).items():
                samples.setdefault(name, []).append(ms)
    report(samples, [])


if __name__ == "__main__":
    main()
