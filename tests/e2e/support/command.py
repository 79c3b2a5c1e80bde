"""Runs the opcl command."""

import json
import os
import select
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from support.paths import BUILD
from support.sandbox import Sandbox
from support.waiting import TIMEOUT


def parse_json(text: str) -> Any:
    """Unlike Python's default, refuses NaN and Infinity, which are not JSON."""
    def refuse(word: str) -> None:
        raise ValueError(f"{word} is not JSON")
    return json.loads(text, parse_constant=refuse)


@dataclass
class Outcome:
    status: int
    stdout: str
    stderr: str

    @property
    def json(self) -> Any:
        return parse_json(self.stdout)


class Running:
    """A command that goes on, such as `opcl run --watch`."""

    def __init__(self, command: list[str | Path], cwd: Path, env: dict[str, str]) -> None:
        self._errors = tempfile.TemporaryFile()
        self._unread = b""
        self.process = subprocess.Popen(command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                        stderr=self._errors)

    @property
    def stderr(self) -> str:
        """All that it has written there so far."""
        descriptor = self._errors.fileno()
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode()

    def read_line(self, timeout: float = TIMEOUT) -> str:
        assert self.process.stdout
        while b"\n" not in self._unread:
            ready, _, _ = select.select([self.process.stdout], [], [], timeout)
            assert ready, f"No line came in {timeout:g} s.\n{self.stderr}"
            chunk = os.read(self.process.stdout.fileno(), 1 << 16)
            assert chunk, f"The command ended with status {self.process.wait()}.\n{self.stderr}"
            self._unread += chunk
        line, self._unread = self._unread.split(b"\n", 1)
        return line.decode()

    def read_json(self, timeout: float = TIMEOUT) -> Any:
        return parse_json(self.read_line(timeout))

    def wait(self, timeout: float = TIMEOUT) -> Outcome:
        """Waits for its end. The outcome has the output that was not read yet."""
        rest, _ = self.process.communicate(timeout=timeout)
        return Outcome(self.process.returncode, (self._unread + rest).decode(), self.stderr)

    def stop(self, how: signal.Signals = signal.SIGINT) -> Outcome:
        self.process.send_signal(how)
        return self.wait()

    def close(self) -> None:
        with self._errors, self.process:
            try:
                if self.process.poll() is None:
                    self.stop()
            finally:
                self.process.kill()


class Opcl:
    """`opcl("run", path)` gives an Outcome; with `status=`, any other exit status fails the test.

    A check of bounds builds each program a second time, so `run` gets --no-check until `checks_bounds` is set.
    """

    def __init__(self, sandbox: Sandbox, program: Path = BUILD / "opcl") -> None:
        self.sandbox = sandbox
        self.program = program
        self.checks_bounds = False
        self._started: list[Running] = []

    def __enter__(self) -> "Opcl":
        return self

    def __exit__(self, *exception: object) -> None:
        for running in self._started:
            running.close()

    def __call__(self, *arguments: str | Path, status: int | None = None, timeout: float = TIMEOUT,
                 cwd: Path | None = None, env: dict[str, str] | None = None) -> Outcome:
        outcome = self.start(*arguments, cwd=cwd, env=env).wait(timeout)
        assert status in (None, outcome.status), \
            f"Exit status {outcome.status}, not {status}.\n{outcome.stdout}\n{outcome.stderr}"
        return outcome

    def json(self, *arguments: str | Path, status: int = 0, **options: Any) -> Any:
        return self(*arguments, "--json", status=status, **options).json

    def start(self, *arguments: str | Path, cwd: Path | None = None, env: dict[str, str] | None = None) -> Running:
        if arguments[:1] == ("run",) and not self.checks_bounds:
            arguments = ("run", "--no-check", *arguments[1:])
        running = Running([self.program, *arguments], cwd or self.sandbox.work, self.sandbox.env | (env or {}))
        self._started.append(running)
        return running
