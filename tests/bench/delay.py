"""A launcher that plays a distant machine: `delay.py SECONDS COMMAND…` adds that much to each round trip."""

import os
import subprocess
import sys
import time
from queue import SimpleQueue
from threading import Thread
from typing import IO


def receive(source: int, queue: SimpleQueue[tuple[float, bytes]], delay: float) -> None:
    while piece := os.read(source, 1 << 20):
        queue.put((time.monotonic() + delay, piece))
    queue.put((0, b""))


def carry(source: IO[bytes], target: IO[bytes], delay: float) -> None:
    """Many pieces can be under way at once, as on a long wire."""
    queue: SimpleQueue[tuple[float, bytes]] = SimpleQueue()
    Thread(target=receive, args=(source.fileno(), queue, delay), daemon=True).start()
    with target:
        for due, piece in iter(queue.get, (0, b"")):
            if due > time.monotonic():
                time.sleep(max(due - time.monotonic(), 0))
            target.write(piece)
            target.flush()


def main() -> None:
    delay = float(sys.argv[1]) / 2
    with subprocess.Popen(sys.argv[2:], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as command:
        assert command.stdin and command.stdout
        Thread(target=carry, args=(sys.stdin.buffer, command.stdin, delay), daemon=True).start()
        carry(command.stdout, sys.stdout.buffer, delay)


if __name__ == "__main__":
    main()
