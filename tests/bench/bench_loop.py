"""Times 1,000 small launches with swapped buffers and a changing argument, beside a bare C host."""

import itertools
import subprocess
from pathlib import Path

from harness import Contender, Row, Stopwatch, measure, open_sandbox, parse_rounds, report
from support.command import Opcl, parse_json
from support.paths import BUILD

BARE_HOST = [str(BUILD / "tests/bench/bare-host"), "loop"]
SOURCE = Path(__file__).parent / "relax.cl"
EXPERIMENT = """
[buffer current]
data=iota:1024:{start}
[buffer next]
data=zeros:1024
[step relax]
[loop passes]
steps=relax
count={count}
swap=current;next
"""
PASSES = 1000
GAIN = sum(range(PASSES))


def write_project(opcl: Opcl, folder: str, count: int) -> Path:
    opcl.sandbox.write(f"{folder}/relax.cl", SOURCE.read_text())
    return opcl.sandbox.write(f"{folder}/relax.opcl", EXPERIMENT.format(start=0, count=count))


def warm_host(host: "subprocess.Popen[str]") -> Contender:
    def run() -> float:
        assert host.stdin and host.stdout
        print(SOURCE, file=host.stdin, flush=True)
        ms, first = map(float, host.stdout.readline().split())
        assert first == GAIN
        return ms
    return run


def fresh_host(opcl: Opcl) -> Contender:
    def run() -> float:
        with Stopwatch() as watch:
            printed = subprocess.check_output(BARE_HOST, input=bytes(SOURCE), env=opcl.sandbox.env)
        assert float(printed.split()[1]) == GAIN
        return watch.ms
    return run


def fresh_command(opcl: Opcl) -> Contender:
    experiment = write_project(opcl, "fresh", PASSES)

    def run() -> float:
        with Stopwatch() as watch:
            printed = subprocess.check_output([opcl.program, "run", experiment, "--json"], env=opcl.sandbox.env)
        assert parse_json(printed.decode())["buffers"]["current"]["min"] == GAIN
        return watch.ms
    return run


def watched(opcl: Opcl, count: int) -> Contender:
    experiment = write_project(opcl, f"watched-{count}", count)
    watching = opcl.start("run", experiment, "--watch", "--json")
    watching.read_json()
    starts = itertools.count(1)

    def run() -> float:
        start = next(starts)
        with Stopwatch() as watch:
            experiment.write_text(EXPERIMENT.format(start=start, count=count))
            result = watching.read_json()
        assert result["buffers"]["current"]["min"] == start + sum(range(count))
        return watch.ms
    return run


def main() -> None:
    rounds = parse_rounds(__doc__, 21)
    with (open_sandbox() as sandbox, Opcl(sandbox) as opcl,
          subprocess.Popen(BARE_HOST, env=sandbox.env, text=True, stdin=subprocess.PIPE,
                           stdout=subprocess.PIPE) as host):
        samples = measure({
            "Bare host": fresh_host(opcl),
            "Command": fresh_command(opcl),
            "Bare host, warm": warm_host(host),
            "Watch": watched(opcl, PASSES),
            "Watch, 2 passes": watched(opcl, 2),
        }, rounds)
    samples["Watch, the launches"] = [long - short for long, short in zip(samples["Watch"], samples["Watch, 2 passes"])]
    report(samples, [Row("Command", "Bare host", at_most=1.2),
                     Row("Watch", "Bare host, warm", at_most=1.2),
                     Row("Watch, the launches", "Bare host, warm", at_most=1.2)])


if __name__ == "__main__":
    main()
