"""Times libopcl beside raw OpenCL calls, interleaved in one process, on 100,000 floats and on ten times as many."""

import statistics
import subprocess

from harness import open_sandbox, parse_rounds
from support.paths import BUILD

LENGTHS = (100_000, 1_000_000)
TARGET = 1.02


def main() -> None:
    rounds = parse_rounds(__doc__)
    print("| Job | Floats | libopcl (µs) | Raw (µs) | Ratio | Target |\n| --- | ---: | ---: | ---: | ---: | --- |")
    with open_sandbox() as sandbox:
        for length in LENGTHS:
            output = subprocess.check_output([BUILD / "tests/bench/library-times", str(length), str(rounds)],
                                             env=sandbox.env, text=True)
            samples: dict[str, dict[str, list[float]]] = {}
            for line in output.splitlines():
                job, way, time = line.split("\t")
                samples.setdefault(job, {}).setdefault(way, []).append(float(time))
            for job, ways in samples.items():
                ours, raw = statistics.median(ways["libopcl"]), statistics.median(ways["raw"])
                print(f"| {job} | {length:,} | {ours:.1f} | {raw:.1f} | {ours / raw:.3f} | "
                      f"at most {TARGET}: {'met' if ours <= TARGET * raw else 'missed'} |")


if __name__ == "__main__":
    main()
