"""What the processes of a sandbox cost: processor time, wake-ups and memory."""

import os
import re
import threading
import time
from contextlib import suppress
from pathlib import Path

from support.sandbox import Sandbox
from support.waiting import TIMEOUT


def list_threads(pid: int) -> list[Path]:
    """Those of the process and of all its descendants."""
    threads = []
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            with suppress(OSError):
                children = (thread / "children").read_text().split()
                threads += [thread, *(each for child in children for each in list_threads(int(child)))]
    return threads


def read_schedule(pid: int) -> dict[Path, tuple[float, int]]:
    """For each thread, its milliseconds on a core, and how often it was given one."""
    found = {}
    for thread in list_threads(pid):
        with suppress(OSError):
            nanoseconds, _, turns = map(int, (thread / "schedstat").read_text().split())
            found[thread] = (nanoseconds / 1e6, turns)
    return found


def wants_a_core(thread: Path) -> bool:
    with suppress(OSError):
        return (thread / "stat").read_text().rpartition(") ")[2][0] in "RD"
    return False


def wait_until_quiet(pid: int, seconds: float) -> None:
    """Until the process and its descendants have hardly worked for so long."""
    before, deadline = None, time.monotonic() + TIMEOUT
    while True:
        assert time.monotonic() < deadline, "The processes never came to rest"
        now = read_schedule(pid)
        worked = sum(ms for ms, _ in now.values())
        if before is not None and abs(worked - before) < 1 and not any(map(wants_a_core, now)):
            return
        before = worked
        time.sleep(seconds)


def read_own_bytes(process: Path, with_files: bool) -> int:
    """Its proportional share of what it has mapped, but for memfds."""
    fields = dict(re.findall(r"(\w+): +(\d+) kB", (process / "smaps_rollup").read_text()))
    return (int(fields["Pss_Anon"]) + with_files * int(fields["Pss_File"])) * 1024


def count_bytes(sandbox: Sandbox, with_files: bool = True) -> int:
    """A memfd counts once and in full, mapped or not. The share of libraries varies with what else is running."""
    total = 0
    memfds = {}
    for pid in sandbox.processes():
        process = Path(f"/proc/{pid}")
        try:
            total += read_own_bytes(process, with_files)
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
