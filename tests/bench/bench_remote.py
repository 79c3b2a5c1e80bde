"""Counts the round trips of a warm run through sshd, and times a 256 MiB buffer each way beside `ssh cat`."""

import itertools
import os
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy
from harness import Contender, Samples, Stopwatch, judge, measure, open_sandbox, parse_rounds, print_table, show
from support.command import Opcl
from support.servers import quote
from support.sshd import Sshd

ROUND_TRIP_MS = 100
LOCAL: list[str] = []
NEAR = ["--host", "box"]
FAR = [*NEAR, "--via", quote(sys.executable, Path(__file__).with_name("delay.py"), str(ROUND_TRIP_MS / 1000))]
LARGE = 64 << 20

SOURCE = """kernel void k (global const int *in, global int *out, int by)
{{ out[get_global_id (0)] = in[0] + by + {}; }}
"""
EXPERIMENT = "[step k]\nglobal={outputs}\narg.in=@in.npy\narg.out=zeros:{outputs}\narg.by={by}\n"
# No two edits share a constant, so that no cache can answer.
NUMBERS = itertools.count(1)


class Watched:
    """A project under `opcl run --watch`. Each of its edits is a contender."""

    def __init__(self, opcl: Opcl, flags: list[str], inputs: int, outputs: int) -> None:
        self._folder = opcl.sandbox.work / str(next(NUMBERS))
        self._folder.mkdir()
        self._outputs = outputs
        self._input = numpy.random.default_rng(0).integers(1 << 30, size=inputs, dtype=numpy.int32)
        self._input[0] = self._by = self._constant = 0
        numpy.save(self._folder / "in.npy", self._input)
        self._save_source()
        self._save_experiment()
        self._running = opcl.start("run", self._folder / "k.opcl", "--watch", "--json", *flags)
        self._time(lambda: None)

    def change_nothing(self) -> float:
        return self._time(self._save_experiment)

    def change_scalar(self) -> float:
        self._by = next(NUMBERS)
        return self._time(self._save_experiment)

    def change_source(self) -> float:
        self._constant = next(NUMBERS)
        return self._time(self._save_source)

    def change_input(self) -> float:
        self._input[0] = next(NUMBERS)
        numpy.save(self._folder / "next.npy", self._input)
        # Keeps two costs of renaming out of the time: freeing the old file, and writing the new one to the disk.
        os.link(self._folder / "in.npy", self._folder / "old.npy")
        with (self._folder / "next.npy").open("rb") as written:
            os.fsync(written.fileno())
        ms = self._time(lambda: (self._folder / "next.npy").replace(self._folder / "in.npy"))
        (self._folder / "old.npy").unlink()
        return ms

    def _save_source(self) -> None:
        (self._folder / "k.cl").write_text(SOURCE.format(self._constant))

    def _save_experiment(self) -> None:
        (self._folder / "k.opcl").write_text(EXPERIMENT.format(outputs=self._outputs, by=self._by))

    def _time(self, save: Callable[[], object]) -> float:
        with Stopwatch() as watch:
            save()
            result = self._running.read_json()
        assert result["ok"], result["error"]
        out = result["buffers"]["out"]
        assert out["min"] == out["max"] == self._input[0] + self._by + self._constant
        return watch.ms


def cat(sshd: Sshd, path: Path, up: bool) -> Contender:
    """The login is not timed, and the bytes go from the page cache to /dev/null."""
    command = "echo >&2; read go; exec cat " + (">/dev/null" if up else quote(path))

    def run() -> float:
        with subprocess.Popen([sshd.ssh, "box", command], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL,
                              stderr=subprocess.PIPE, bufsize=0) as ssh:
            assert ssh.stdin and ssh.stderr and ssh.stderr.readline() == b"\n"
            with Stopwatch() as watch:
                ssh.stdin.write(b"\n")
                if up:
                    subprocess.run(["cat", path], stdout=ssh.stdin, check=True)
                ssh.stdin.close()
                assert ssh.wait() == 0
        return watch.ms
    return run


def subtract(samples: Samples, more: str, less: str) -> list[float]:
    return [first - second for first, second in zip(samples[more], samples[less])]


def count_round_trips(opcl: Opcl, rounds: int) -> None:
    projects = {place: Watched(opcl, flags, 1 << 20, 1 << 16)
                for place, flags in {"local": LOCAL, "near": NEAR, "far": FAR}.items()}
    edits = {"Unchanged": Watched.change_nothing, "Scalar": Watched.change_scalar, "Source": Watched.change_source}
    samples = measure({f"{name}, {place}": partial(edit, project)
                       for name, edit in edits.items() for place, project in projects.items()}, rounds)

    rows = []
    for name in edits:
        trips = statistics.median(subtract(samples, f"{name}, far", f"{name}, local")) / ROUND_TRIP_MS
        rows.append([name, *(show(statistics.median(samples[f"{name}, {place}"])) for place in projects),
                     f"{trips:.2f}", judge(round(trips), 2)])
    print_table(["Edit", "Local (ms):", "Near (ms):", "Far (ms):", "Round trips added:", "Target"], rows, rounds)


def time_large_buffers(opcl: Opcl, sshd: Sshd, rounds: int) -> None:
    path = sshd.remote.home / "large"
    path.write_bytes(numpy.random.default_rng(0).bytes(4 * LARGE))
    samples = measure({
        "Up, ssh cat": cat(sshd, path, up=True),
        "Up, local run": Watched(opcl, LOCAL, LARGE, 1).change_input,
        "Up, remote run": Watched(opcl, NEAR, LARGE, 1).change_input,
        "Down, ssh cat": cat(sshd, path, up=False),
        "Down, local run": Watched(opcl, LOCAL, 1, LARGE).change_scalar,
        "Down, remote run": Watched(opcl, NEAR, 1, LARGE).change_scalar,
    }, rounds, warm_up=1)
    rows = []
    for way in "Up", "Down":
        move = statistics.median(subtract(samples, f"{way}, remote run", f"{way}, local run"))
        local, remote, plain = (statistics.median(samples[f"{way}, {name}"])
                                for name in ("local run", "remote run", "ssh cat"))
        rows.append([way, *map(show, [local, remote, move, plain]), f"{move / plain:.2f}", judge(move / plain, 1.25)])
    print_table(["Way", "Local run (ms):", "Remote run (ms):", "The move (ms):", "`ssh cat` (ms):", "Ratio:", "Target"],
                rows, rounds)


def main() -> None:
    rounds = parse_rounds(__doc__, 5)
    with open_sandbox() as sandbox, Sshd(sandbox) as sshd:
        del sshd.remote.env["POCL_CACHE_DIR"]
        sshd.set_login_script("")
        with Opcl(sandbox) as opcl:
            count_round_trips(opcl, rounds)
        with Opcl(sandbox) as opcl:
            time_large_buffers(opcl, sshd, rounds)


if __name__ == "__main__":
    main()
