"""Times a search of 256 variants beside trying them all, and then their winners, on the machine's default device."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from harness import Contender, Row, Samples, Stopwatch, measure, parse_rounds, report
from support.paths import BUILD

EXPERIMENT = Path(__file__).with_name("blocked.opcl")
SPACE = ["rows=1,2,4,8", "columns=1,2,4,8", "unroll=1,4", "width=4,8,16,32", "height=1,8"]


def opcl(*arguments: str | Path) -> Any:
    """Each call has empty caches, so that no search gains from another's builds."""
    with tempfile.TemporaryDirectory(prefix="bench-") as cache:
        env = os.environ | dict.fromkeys(["XDG_CACHE_HOME", "POCL_CACHE_DIR", "CUDA_CACHE_PATH"], cache)
        return json.loads(subprocess.run([BUILD / "opcl", *arguments, "--json"], env=env, check=True,
                                         capture_output=True).stdout)


def main() -> None:
    rounds = parse_rounds(__doc__, 1)
    has_gpu = any(device["type"] == "gpu" for device in opcl("devices")["devices"])
    problem: list[str | Path] = [EXPERIMENT, "--set", f"n={1024 if has_gpu else 256}"]
    searches: Samples = {"Exhaustive": [], "Search": []}

    def tune(name: str, flag: str) -> Contender:
        with Stopwatch() as watch:
            answer = opcl("tune", *problem, *(f"--vary={axis}" for axis in SPACE), "--budget=0", flag)
        searches[name].append(watch.ms)
        best = answer["best"]["defines"]
        print(f"{flag}: {len(answer['trials'])} of {answer['variants']} on {answer['device']['name']}: {best}",
              file=sys.stderr)
        values = [f"--set={key}={value}" for key, value in best.items()]
        return lambda: float(opcl("run", *problem, *values, "--repeat")["steps"][0]["time_ms"])

    winners = {"Exhaustive's winner": tune("Exhaustive", "--exhaustive")}
    winners |= {f"Seed {seed}'s winner": tune("Search", f"--seed={seed}") for seed in range(rounds)}
    report(searches | measure(winners, 3, warm_up=0),
           [Row("Search", "Exhaustive", at_most=0.5),
            *(Row(name, "Exhaustive's winner", at_most=1.05) for name in list(winners)[1:])])


if __name__ == "__main__":
    main()
