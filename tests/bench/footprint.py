"""The memory that the processes of a sandbox hold."""

import os
import re
import threading
from pathlib import Path

from support.sandbox import Sandbox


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
