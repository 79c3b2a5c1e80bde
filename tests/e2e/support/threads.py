"""What the threads of a process and of its descendants are doing."""

import time
from contextlib import suppress
from pathlib import Path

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
