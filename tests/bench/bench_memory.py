"""Adds up the memory of the window and its helpers over several runs on 1 GiB of buffers, and reads the last row."""

import argparse
import re

from footprint import Gauge
from harness import judge, open_sandbox, print_table
from support.desktop import Desktop
from support.studio import Studio

SOURCE = """kernel void
shift (global uint *data, uint by)
{
  data[get_global_id (0)] += by;
}
"""
EXPERIMENT = """[experiment]
format=1
source=shift.cl

[step shift]
kernel=shift
arg.data=iota:{count}
arg.by=1
"""
FIRST_LIMIT = 2.5
LATER_LIMIT = 3.5
TIMEOUT = 120


def run_and_read_last_row(studio: Studio, count: int, by: int, compared: bool) -> None:
    studio.fill(studio.find("text box", "by"), str(by))
    studio.key("F5")
    studio.find("label", re.compile(f"^min {by} "), timeout=TIMEOUT)
    studio.click(studio.find(name="Buffer table"))
    studio.key("ctrl+End")
    last = count - 1 + by
    studio.find("label", f"data[{count - 1}] = {last}" + (f" instead of {last - 1}" if compared else ""))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mib", type=int, default=1024, help="the buffer's size")
    parser.add_argument("--rounds", type=int, default=2, help="how many runs there are with Changes off, and then on")
    options = parser.parse_args()
    size = options.mib << 20
    rows = []

    with open_sandbox() as sandbox, Desktop() as desktop:
        sandbox.write("shift.cl", SOURCE)
        with Studio(sandbox, desktop, sandbox.write("shift.opcl", EXPERIMENT.format(count=size // 4))) as studio:
            studio.find("text box", "by")
            for run in range(1, 2 * options.rounds + 1):
                compared = run > options.rounds
                if run == options.rounds + 1:
                    studio.click(studio.find(name="Changes"))
                with Gauge(sandbox) as gauge:
                    run_and_read_last_row(studio, size // 4, run, compared)
                limit = FIRST_LIMIT if run == 1 else LATER_LIMIT
                rows.append([run, "on" if compared else "off", f"{gauge.last / size:.2f}", f"{gauge.peak / size:.2f}",
                             judge(gauge.peak / size, limit)])
    print_table(["Run:", "Changes", "Afterwards ÷ buffer:", "Peak ÷ buffer:", "Target"], rows)


if __name__ == "__main__":
    main()
