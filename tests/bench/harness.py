"""What the benchmarks share: a sandbox, interleaved rounds, medians and the report."""

import argparse
import os
import random
import re
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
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
class Ratio:
    """The median time of one contender over another's, and the target for it."""

    over: str
    under: str
    at_most: float | None = None
    at_least: float | None = None


class Stopwatch:
    def __enter__(self) -> "Stopwatch":
        self._start = time.perf_counter()
        return self

    def __exit__(self, *exception: object) -> None:
        self.ms = (time.perf_counter() - self._start) * 1000


class Probe:
    """Preloads probe.c into what the sandbox starts from now on."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.folder = sandbox.work
        sandbox.env |= {"LD_PRELOAD": str(BUILD / "tests/bench/libprobe.so"), "OPCL_PROBE_FOLDER": str(self.folder)}

    def take(self, name: str) -> list[float]:
        """The milliseconds noted since the last time."""
        path = self.folder / name
        if not path.exists():
            return []
        return [int(line) / 1000 for line in path.rename(self.folder / "taken").read_text().split()]


def parse_rounds(description: str | None, default: int = 21) -> int:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--rounds", type=int, default=default, help="how often each contender is timed")
    return int(parser.parse_args().rounds)


@contextmanager
def open_sandbox() -> Iterator[Sandbox]:
    """Unlike a test's, it starts with an empty kernel cache."""
    with tempfile.TemporaryDirectory(prefix="bench-") as folder, Sandbox(Path(folder)) as sandbox:
        del sandbox.env["POCL_CACHE_DIR"]
        yield sandbox


def measure(contenders: dict[str, Contender], rounds: int) -> Samples:
    """Each round runs every contender once, in a new order, so that a change in the machine's load falls on all."""
    samples: Samples = {name: [] for name in contenders}
    shuffler = random.Random(0)
    for _ in range(WARM_UP_ROUNDS + rounds):
        for name in shuffler.sample(list(contenders), len(contenders)):
            time.sleep(REST_SECONDS)
            samples[name].append(contenders[name]())
    return {name: times[WARM_UP_ROUNDS:] for name, times in samples.items()}


def report(samples: Samples, ratios: list[Ratio]) -> None:
    """Prints Markdown, as docs/performance.md has it."""
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"\n{processor[1] if processor else os.uname().machine}, {len(os.sched_getaffinity(0))} cores, "
          f"load {os.getloadavg()[0]:.1f}\n")

    medians = {name: statistics.median(times) for name, times in samples.items()}
    print("| Case | Median (ms) | Fastest to slowest (ms) |\n| --- | ---: | ---: |")
    for name, times in samples.items():
        print(f"| {name} | {medians[name]:.1f} | {min(times):.1f} to {max(times):.1f} |")

    if ratios:
        print("\n| Ratio of times | Measured | Target |\n| --- | ---: | --- |")
    for ratio in ratios:
        value = medians[ratio.over] / medians[ratio.under]
        print(f"| {ratio.over} ÷ {ratio.under} | {value:.2f} | {judge(ratio, value)} |")


def judge(ratio: Ratio, value: float) -> str:
    if ratio.at_most is not None and ratio.at_least is not None:
        met = ratio.at_least <= value <= ratio.at_most
        return f"{ratio.at_least:g} to {ratio.at_most:g}: {'met' if met else 'missed'}"
    if ratio.at_most is not None:
        return f"at most {ratio.at_most:g}: {'met' if value <= ratio.at_most else 'missed'}"
    if ratio.at_least is not None:
        return f"at least {ratio.at_least:g}: {'met' if value >= ratio.at_least else 'missed'}"
    return "none"
