"""Times each feature through the window, the command and libopcl, at its usual size and at ten times that."""

import argparse
import random
import statistics
import sys
from collections import defaultdict

from features import FEATURES, MI, Feature
from harness import Samples, open_sandbox, print_table, show
from support.desktop import Desktop
from trial import Trial

INTERFACES = ["window", "command", "library"]
STALL_LIMIT_MS = 50


def try_at(feature: Feature, size: int, desktop: Desktop, seeds: range) -> Samples:
    samples: Samples = defaultdict(list)
    for seed in seeds:
        with open_sandbox() as sandbox:
            feature.use(Trial(sandbox, desktop, size, seed, samples))
    return samples


def describe(feature: Feature, by_size: list[Samples]) -> list[str]:
    size = f"{feature.size // MI} Mi" if feature.size >= MI else f"{feature.size:,}"
    times = [" → ".join(show(statistics.median(samples[interface])) for samples in by_size if samples[interface])
             for interface in INTERFACES]
    stalls = [max(samples["stall"]) for samples in by_size if samples["stall"]]
    return [feature.name, f"{size} {feature.unit}" if feature.size else "", *times,
            " → ".join(f"{ms:.0f}" if ms <= STALL_LIMIT_MS else f"**{ms:.0f}**" for ms in stalls)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1, help="how often each case is timed")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="of the inputs; by default a new one")
    parser.add_argument("names", nargs="*", metavar="NAME", help="only the features whose names start so")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.rounds)

    rows = []
    with Desktop() as desktop:
        for feature in FEATURES:
            if feature.name.lower().startswith(tuple(name.lower() for name in options.names or [""])):
                sizes = sorted({feature.size, 10 * feature.size})
                rows.append(describe(feature, [try_at(feature, size, desktop, seeds) for size in sizes]))
                print(f"Seed {options.seed}:", *rows[-1], sep="  ", file=sys.stderr)
    print_table(["Feature", "Usual size", "Window (ms):", "Command (ms):", "libopcl (ms):", "Longest stall (ms):"],
                rows, options.rounds)


if __name__ == "__main__":
    main()
