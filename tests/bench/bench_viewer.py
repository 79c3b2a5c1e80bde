"""Times opening a 1 GiB buffer in each view, and the frames of zooming and scrolling in it."""

import os
import statistics
import subprocess

from harness import parse_rounds, print_table, show
from support.paths import BUILD

VIEWS = ["table", "plot", "image", "histogram"]
SETTINGS = {"GSK_RENDERER": "cairo", "GDK_BACKEND": "x11", "GTK_A11Y": "none", "GSETTINGS_BACKEND": "memory",
            "ADW_DISABLE_PORTAL": "1"}


def time_view(view: str) -> tuple[float, float]:
    command = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1366x768x24",
               str(BUILD / "tests/bench/viewer-times"), view]
    done = subprocess.run(command, env=os.environ | SETTINGS, stdout=subprocess.PIPE, check=True)
    summary, opening, *frames = map(float, done.stdout.split())
    return summary + opening, max(frames)


def main() -> None:
    rounds = parse_rounds(__doc__, default=3)
    rows = [[view.title(), *(show(statistics.median(times)) for times in zip(*map(time_view, [view] * rounds)))]
            for view in VIEWS]
    print_table(["View", "Opening (ms):", "Slowest frame (ms):"], rows, rounds)


if __name__ == "__main__":
    main()
