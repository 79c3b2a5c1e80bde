"""Adds up the memory of the window and its helpers over several runs on 1 GiB of buffers, and reads the last row."""

import argparse
import os
import re
import threading
from pathlib import Path

from harness import open_sandbox
from support.desktop import Desktop
from support.sandbox import Sandbox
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


def read_own_bytes(process: Path) -> int:
    """Its proportional share of what it has mapped, but for memfds."""
    fields = dict(re.findall(r"(\w+): +(\d+) kB", (process / "smaps_rollup").read_text()))
    return (int(fields["Pss_Anon"]) + int(fields["Pss_File"])) * 1024


def count_bytes(sandbox: Sandbox) -> int:
    """A memfd counts once and in full, mapped or not."""
    total = 0
    memfds = {}
    for pid in sandbox.processes():
        process = Path(f"/proc/{pid}")
        try:
            total += read_own_bytes(process)
            descriptors = list((process / "fd").iterdir())
        except (OSError, KeyError):
            continue
        for descriptor in descriptors:
            try:
                if os.readlink(descriptor).startswith("/memfd:"):
                    status = descriptor.stat()
                    memfds[status.st_ino] = status.st_blocks * 512
            except OSError:
                continue
    return total + sum(memfds.values())


class Gauge(threading.Thread):
    """The most that was held while it ran, and what was held at its end."""

    def __init__(self, sandbox: Sandbox) -> None:
        super().__init__()
        self._sandbox = sandbox
        self._done = threading.Event()
        self.peak = self.last = 0

    def __enter__(self) -> "Gauge":
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._done.set()
        self.join()

    def run(self) -> None:
        while True:
            done = self._done.wait(0.05)
            self.last = count_bytes(self._sandbox)
            self.peak = max(self.peak, self.last)
            if done:
                return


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
    parser.add_argument("--rounds", type=int, default=3, help="how many runs there are with Changes off, and then on")
    options = parser.parse_args()
    size = options.mib << 20

    with open_sandbox() as sandbox, Desktop() as desktop:
        sandbox.write("shift.cl", SOURCE)
        with Studio(sandbox, desktop, sandbox.write("shift.opcl", EXPERIMENT.format(count=size // 4))) as studio:
            studio.find("text box", "by")
            print(f"\nBefore the first run: {count_bytes(sandbox) >> 20} MiB\n")
            print("| Run | Changes | Peak ÷ buffer | Afterwards ÷ buffer | Target |")
            print("| ---: | --- | ---: | ---: | --- |")
            for run in range(1, 2 * options.rounds + 1):
                compared = run > options.rounds
                if run == options.rounds + 1:
                    studio.click(studio.find(name="Changes"))
                with Gauge(sandbox) as gauge:
                    run_and_read_last_row(studio, size // 4, run, compared)
                limit = FIRST_LIMIT if run == 1 else LATER_LIMIT
                print(f"| {run} | {'on' if compared else 'off'} | {gauge.peak / size:.2f} | {gauge.last / size:.2f} | "
                      f"at most {limit}: {'met' if gauge.peak <= limit * size else 'missed'} |", flush=True)


if __name__ == "__main__":
    main()
