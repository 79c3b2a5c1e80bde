"""Times 1,000 small launches with swapped buffers and a changing argument, beside a bare C host."""

import itertools
import subprocess
from pathlib import Path

from harness import Ratio, Stopwatch, measure, open_sandbox, parse_rounds, report
from support.command import Opcl
from support.paths import BUILD

SOURCE = Path(__file__).parent / "relax.cl"
EXPERIMENT = """
[buffer current]
data=iota:1024:{start}
[buffer next]
data=zeros:1024
[step relax]
[loop passes]
steps=relax
count=1000
swap=current;next
"""
GAIN = sum(range(1000))


def main() -> None:
    rounds = parse_rounds(__doc__)
    with (open_sandbox() as sandbox, Opcl(sandbox) as opcl,
          subprocess.Popen([BUILD / "tests/bench/bare-host", "loop"], env=sandbox.env, text=True,
                           stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host):
        sandbox.write("relax.cl", SOURCE.read_text())
        starts = itertools.count()
        experiment = sandbox.write("relax.opcl", EXPERIMENT.format(start=next(starts)))
        watching = opcl.start("run", experiment, "--watch", "--json")
        watching.read_json()

        def bare() -> float:
            assert host.stdin and host.stdout
            print(SOURCE, file=host.stdin, flush=True)
            ms, first = map(float, host.stdout.readline().split())
            assert first == GAIN
            return ms

        def watch() -> float:
            start = next(starts)
            with Stopwatch() as stopwatch:
                experiment.write_text(EXPERIMENT.format(start=start))
                result = watching.read_json()
            assert result["buffers"]["current"]["min"] == start + GAIN
            return stopwatch.ms

        report(measure({"Bare host": bare, "Loop": watch}, rounds), [Ratio("Loop", "Bare host", at_most=1.2)])


if __name__ == "__main__":
    main()
