"""Times `opcl test` on 40 small, different experiments beside 40 PyOpenCL scripts, with cold and warm caches."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy

from harness import Row, Samples, Stopwatch, open_sandbox, report
from support.paths import BUILD
from support.sandbox import Sandbox

SCRIPT = Path(__file__).parent / "checking_script.py"
# A suite's binaries are stored over several runs, so ours is run so often, untimed, before each state.
STATES = {"cold": 0, "second run": 0, "warm": 7}
SOURCE = "kernel void line (global float *x) {{ x[get_global_id (0)] = {0} * x[get_global_id (0)] + {0}; }}\n"
EXPERIMENT = "[buffer x]\ndata=iota:1024\nexpect=@{0}.npy\n"


def write_suite(sandbox: Sandbox, count: int) -> list[Path]:
    for number in range(1, count + 1):
        sandbox.write(f"{number}.cl", SOURCE.format(number))
        sandbox.write(f"{number}.opcl", EXPERIMENT.format(number))
        numpy.save(sandbox.work / f"{number}.npy", number * numpy.arange(1, 1025, dtype=numpy.float32))
    return sorted(sandbox.work.glob("*.cl"))


def time_commands(commands: list[list[str | Path]], env: dict[str, str]) -> float:
    with Stopwatch() as watch:
        for command in commands:
            subprocess.run(command, env=env, check=True, stdout=subprocess.DEVNULL)
    return watch.ms


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1, help="how often each contender is timed")
    parser.add_argument("--count", type=int, default=40, help="how many experiments there are")
    arguments = parser.parse_args()

    samples: Samples = {}
    with open_sandbox() as sandbox:
        sources = write_suite(sandbox, arguments.count)
        contenders: dict[str, list[list[str | Path]]] = {
            "opcl test": [[BUILD / "opcl", "test", sandbox.work]],
            "Scripts": [[sys.executable, SCRIPT, source] for source in sources],
        }
        for _ in range(arguments.rounds):
            for name, commands in contenders.items():
                with tempfile.TemporaryDirectory(dir=sandbox.work, prefix=".cache-") as cache:
                    env = sandbox.env | {"XDG_CACHE_HOME": cache}
                    for state, runs_before in STATES.items():
                        time_commands(commands * runs_before if name == "opcl test" else [], env)
                        ms = time_commands(commands, env)
                        samples.setdefault(f"{name}, {state}", []).append(ms)
    report(samples, [Row(f"opcl test, {state}", f"Scripts, {state}", at_most=0.2) for state in STATES])


if __name__ == "__main__":
    main()
