"""What the benchmarks share: a sandbox, interleaved rounds, medians and the report."""

import argparse
import os
import random
import re
import statistics
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from support.paths import BUILD
from support.sandbox import Sandbox

# Does its work once, checks the result, and gives the milliseconds that count.
Contender = Callable[[], float]
Samples = dict[str, list[float]]

WARM_UP_ROUNDS = 2
# Lets what one contender does after its result, such as tidying or painting, end before the next is timed.
REST_SECONDS = 0.1


@dataclass
class Row:
    """A contender beside its peer, and the target for the ratio of their times; with no peer, for its milliseconds."""

    case: str
    peer: str = ""
    at_most: float | None = None
    at_least: float = 0


class Stopwatch:
    def __enter__(self) -> "Stopwatch":
        self._start = time.perf_counter()
        return self

    def __exit__(self, *exception: object) -> None:
        self.ms = (time.perf_counter() - self._start) * 1000


class Probe:
    """Preloads probe.c into what the sandbox starts from now on."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.folder = sandbox.logs  # not where the window watches for changes, which each note would then be
        sandbox.env |= {"LD_PRELOAD": str(BUILD / "tests/bench/libprobe.so"), "OPCL_PROBE_FOLDER": str(self.folder)}

    def take(self, name: str) -> list[float]:
        """The milliseconds noted since the last time."""
        path = self.folder / name
        if not path.exists():
            return []
        return [int(line) / 1000 for line in path.rename(self.folder / "taken").read_text().split()]


def parse_rounds(description: str | None, default: int = 11) -> int:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--rounds", type=int, default=default, help="how often each contender is timed")
    return int(parser.parse_args().rounds)


@contextmanager
def open_sandbox() -> Iterator[Sandbox]:
    """Unlike a test's, it starts with an empty kernel cache."""
    with tempfile.TemporaryDirectory(prefix="bench-") as folder, Sandbox(Path(folder)) as sandbox:
        del sandbox.env["POCL_CACHE_DIR"]
        yield sandbox


def measure(contenders: dict[str, Contender], rounds: int, warm_up: int = WARM_UP_ROUNDS) -> Samples:
    """Each round runs every contender once, in a new order, so that a change in the machine's load falls on all."""
    samples: Samples = {name: [] for name in contenders}
    shuffler = random.Random(0)
    for _ in range(warm_up + rounds):
        for name in shuffler.sample(list(contenders), len(contenders)):
            time.sleep(REST_SECONDS)
            samples[name].append(contenders[name]())
    return {name: times[warm_up:] for name, times in samples.items()}


def print_table(headings: list[str], rows: Iterable[Iterable[object]], rounds: int | None = None) -> None:
    """Prints Markdown, as docs/performance.md has it. A heading that ends in ":" is that of a column of numbers."""
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    lines = [[heading.rstrip(":") for heading in headings],
             ["---:" if heading.endswith(":") else "---" for heading in headings], *rows]
    print()
    for cells in lines:
        print("|" + "".join(f" {cell} |" if cell != "" else " |" for cell in cells))
    print(f"\n{processor[1] if processor else os.uname().machine}, {len(os.sched_getaffinity(0))} cores, "
          f"load {os.getloadavg()[0]:.1f}" + (f", {rounds} round{'s' * (rounds != 1)}." if rounds else "."), flush=True)


def show(number: float) -> str:
    return f"{number:,.{0 if number >= 100 else 1 if number >= 10 else 2}f}"


def report(samples: Samples, rows: list[Row]) -> None:
    """A median that has stood in an earlier row is not repeated."""
    medians = {name: statistics.median(times) for name, times in samples.items()}
    lines, shown = [], set()
    for row in rows:
        line = [row.case, "" if row.case in shown else show(medians[row.case]), "", "", "", ""]
        if row.peer:
            ratio = medians[row.case] / medians[row.peer]
            line[2:] = [row.peer, "" if row.peer in shown else show(medians[row.peer]), f"{ratio:.2f}",
                        judge(ratio, row.at_most, row.at_least)]
        elif row.at_most:
            line[5] = judge(medians[row.case], row.at_most, unit=" ms")
        shown |= {row.case, row.peer}
        lines.append(line)
    width = 6 if any(row.peer for row in rows) else 2
    headings = ["Case", "ms:", "Peer", "ms:", "Ratio:"][:width] + ["Target"]
    print_table(headings, [line[:5][:width] + line[5:] for line in lines], max(map(len, samples.values())))


def judge(value: float, at_most: float | None, at_least: float = 0, unit: str = "") -> str:
    if at_most is None:
        return ""
    target = f"{at_least:g} to {at_most:g}" if at_least else f"≤ {at_most:g}"
    return f"{target}{unit}: {'met' if at_least <= value <= at_most else 'missed'}"
