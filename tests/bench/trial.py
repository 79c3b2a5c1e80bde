"""One feature at one size: its fresh inputs, and a way to time it through each interface."""

import re
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy
from harness import REST_SECONDS, Probe, Samples, Stopwatch
from numpy.typing import NDArray
from support.accessible import Node
from support.desktop import Desktop
from support.paths import BUILD
from support.sandbox import Sandbox
from support.studio import Studio
from support.threads import wait_until_quiet

COMMAND = BUILD / "opcl"
LIBRARY = BUILD / "tests/bench/library-features"
SOURCE = """kernel void plain (global const float *in, global float *out)
{{ out[get_global_id (0)] = 2 * in[get_global_id (0)] + {0}; }}
kernel void other (global const float *in, global float *out)
{{ int i = get_global_id (0); out[i] = in[i] + in[i] + {0}; }}
"""
EXPERIMENT = "[step main]\nkernel=plain\narg.in={}\n"
# Longer than the window waits to check and store a text, and GTK to click a button that a key has pressed.
PAUSE_SECONDS = 0.32
# Shorter than those, to leave out what the editor does by itself after an edit.
EDIT_SECONDS = 0.1


@dataclass
class Trial:
    sandbox: Sandbox
    desktop: Desktop
    size: int
    seed: int
    samples: Samples

    @property
    def constant(self) -> int:
        return 1000 + self.seed % 9000

    def write_project(self, *shape: int) -> NDArray[numpy.float32]:
        """Writes job.cl, job.opcl and in.npy, and gives the right result."""
        values = numpy.random.default_rng(self.seed).normal(0, 100, shape or self.size).astype(numpy.float32)
        numpy.save(self.sandbox.work / "in.npy", values)
        self.sandbox.write("job.cl", SOURCE.format(self.constant))
        self.sandbox.write("job.opcl", EXPERIMENT.format("@in.npy"))
        return numpy.asarray(2 * values + numpy.float32(self.constant))

    def prepare(self, *arguments: str | Path, program: Path = COMMAND) -> None:
        """Runs it untimed, so that the driver has compiled the kernel, and its binary is cached."""
        for _ in range(2):
            self._run(program, *arguments)

    def command(self, *arguments: str | Path, prints: str = "", status: int = 0) -> str:
        return self._time("command", prints, COMMAND, *arguments, status=status)

    def library(self, *arguments: str | Path, prints: str = "") -> str:
        return self._time("library", prints, LIBRARY, *arguments)

    def _run(self, *command: str | Path, status: int = 0) -> str:
        done = subprocess.run(command, cwd=self.sandbox.work, env=self.sandbox.env, capture_output=True, text=True)
        assert done.returncode == status, f"{done.returncode}: {done.stdout}{done.stderr}"
        return done.stdout

    def _time(self, interface: str, pattern: str, *command: str | Path, status: int = 0) -> str:
        with Stopwatch() as watch:
            printed = self._run(*command, status=status)
        assert re.search(pattern, printed), printed
        self.samples[interface].append(watch.ms)
        return printed

    @contextmanager
    def window(self, path: str | Path = "job.cl") -> Iterator["Window"]:
        probe = Probe(self.sandbox)
        with Studio(self.sandbox, self.desktop, path) as studio:
            wait_until_quiet(studio.process.pid, PAUSE_SECONDS)
            yield Window(studio, probe, self.samples)


@dataclass
class Window:
    studio: Studio
    probe: Probe
    samples: Samples

    def action(self, name: str) -> Callable[[], object]:
        return self.studio.window.find_action(f"win.{name}")

    def do(self, act: Callable[[], object], quiet: float = PAUSE_SECONDS) -> None:
        """A step on the way: only its stalls count."""
        self.probe.take("turns")
        act()
        wait_until_quiet(self.studio.process.pid, quiet)
        self.samples["stall"] += self.probe.take("turns")

    def time(self, act: Callable[[], object], shows: str = "", within: str = "", quiet: float = PAUSE_SECONDS) -> None:
        """From the act, or the click that it leads to, until the last frame before all is quiet. Reading widgets would
        disturb that, so they are read afterwards."""
        time.sleep(REST_SECONDS)
        started = time.monotonic() * 1000
        self.do(act, quiet)
        self.samples["window"].append(self.probe.take("frames")[-1] - max([started, *self.probe.take("clicks")]))
        if shows:
            self.find(within).find("label", re.compile(shows), timeout=0)

    def time_edit(self, edit: Callable[[], object], action: str, shows: str) -> None:
        act = self.action(action)
        self.time(lambda: (edit(), act()), shows, quiet=EDIT_SECONDS)

    def find(self, title: str) -> Node:
        return self.studio.find_window(title) if title else self.studio.window

    def key(self, *keys: str) -> Callable[[], None]:
        return lambda: self.studio.key(*keys)
