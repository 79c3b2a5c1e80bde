"""Times the comparison of 16 Mi floats beside reading them with memcmp(), and beside NumPy."""

import subprocess

import numpy
from harness import Contender, Row, Stopwatch, measure, open_sandbox, parse_rounds, report
from support.paths import BUILD


def main() -> None:
    rounds = parse_rounds(__doc__, 7)
    random = numpy.random.default_rng(0)
    expected = random.normal(0, 1, 16 << 20).astype(numpy.float32)
    rounded = (expected.view(numpy.int32) + random.integers(-2, 3, expected.size, numpy.int32)).view(numpy.float32)
    wrong = expected.copy()
    wrong[12345678] += 0.01
    arrays = {"expected": expected, "rounded": rounded, "wrong": wrong}

    def peer() -> float:
        with Stopwatch() as watch:
            distance, size = abs(rounded - expected), abs(expected)
            numpy.count_nonzero(distance > 2e-5 * size), distance.argmax(), (distance / size).argmax()
            abs(rounded.view(numpy.int32) - expected.view(numpy.int32)).argmax()
        return watch.ms

    with open_sandbox() as sandbox, numpy.errstate(all="ignore"):
        for name, values in arrays.items():
            numpy.save(sandbox.work / f"{name}.npy", values)
        with subprocess.Popen([BUILD / "tests/bench/comparison-time", "expected.npy"], cwd=sandbox.work, text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
            def ours(name: str, n_different: int, prefix: str = "") -> Contender:
                largest = abs(arrays[name].astype(float) - expected).max()

                def run() -> float:
                    assert program.stdin and program.stdout
                    print(f"{prefix}{name}.npy", file=program.stdin, flush=True)
                    ms, *answer = map(float, program.stdout.readline().split())
                    assert answer == [n_different, largest]
                    return ms
                return run

            contenders = {"All off by rounding": ours("rounded", 0), "One wrong": ours("wrong", 1),
                          "memcmp": ours("expected", 0, "memcmp "), "NumPy": peer}
            report(measure(contenders, rounds), [Row("All off by rounding", "NumPy", at_most=0.5),
                                                 Row("All off by rounding", "memcmp", at_most=2),
                                                 Row("One wrong", "memcmp", at_most=2)])


if __name__ == "__main__":
    main()
