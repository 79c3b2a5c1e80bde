"""Waiting for what another process does."""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Far above what anything takes, so that a busy machine fails no test.
TIMEOUT = 60.0


def wait_for(condition: Callable[[], T | None], what: str | Callable[[], str] = "a condition",
             timeout: float = TIMEOUT, longest_pause: float = 0.2) -> T:
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + timeout
    pause = 0.001
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Waited {timeout:g} s for {what() if callable(what) else what}")
        time.sleep(pause)
        pause = min(pause * 1.5, longest_pause)
    return value
