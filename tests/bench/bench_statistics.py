"""Times the statistics and the histogram of 64 Mi floats beside NumPy's, and checks them against double precision."""

import math
import subprocess

import numpy
from harness import Row, Stopwatch, measure, open_sandbox, parse_rounds, report
from support.paths import BUILD


def main() -> None:
    rounds = parse_rounds(__doc__, 7)
    values = numpy.random.default_rng(0).normal(1000, 3, 64 << 20).astype(numpy.float32)
    total, deviation = values.sum(dtype=numpy.float64), values.std(dtype=numpy.float64)
    peak = numpy.histogram(values, 256)[0].max()

    def peer() -> float:
        with Stopwatch() as watch:
            values.mean(), values.std(), numpy.count_nonzero(numpy.isnan(values))
            numpy.histogram(values, 256, (values.min(), values.max()))
        return watch.ms

    with open_sandbox() as sandbox:
        numpy.save(sandbox.work / "in.npy", values)
        with subprocess.Popen([BUILD / "tests/bench/summary-time", sandbox.work / "in.npy"], text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
            def ours() -> float:
                assert program.stdin and program.stdout
                print(file=program.stdin, flush=True)
                ms, our_total, our_deviation, our_peak = map(float, program.stdout.readline().split())
                assert math.isclose(our_total, total, rel_tol=1e-14) and math.isclose(our_deviation, deviation)
                assert math.isclose(our_peak, peak, rel_tol=1e-3)
                return ms

            report(measure({"Summary": ours, "NumPy": peer}, rounds), [Row("Summary", "NumPy", at_most=0.5)])


if __name__ == "__main__":
    main()
