"""Counts the test cases in Meson's testlog.json files, where a whole program or pytest run is one entry."""

import json
import re
import sys
from pathlib import Path


def count_cases(output: str, succeeded: bool) -> tuple[int, int]:
    """How many passed and failed, from the output of GLib's test runner (TAP) or of pytest."""
    passed = len(re.findall(r"^ok \d+ (?!.*# SKIP)", output, re.MULTILINE))
    failed = len(re.findall(r"^not ok ", output, re.MULTILINE))
    for summary in re.findall(r"^=+ (.*) in [\d.]+s.* =+$", output, re.MULTILINE)[-1:]:
        passed += sum(map(int, re.findall(r"(\d+) passed", summary)))
        failed += sum(map(int, re.findall(r"(\d+) (?:failed|error)", summary)))
    # A crash or a leak fails a program without failing a case, and a validator has no cases.
    return (max(passed, 1), 0) if succeeded else (passed, max(failed, 1))


def main() -> None:
    logs = [Path(argument) for argument in sys.argv[1:]]
    if not all(log.exists() for log in logs):
        sys.exit("No test ran.")
    entries = [json.loads(line) for log in logs for line in log.read_text().splitlines()]
    counts = [count_cases(entry["stdout"], entry["result"] == "OK") for entry in entries]
    print(f"{sum(passed for passed, _ in counts)} passed, {sum(failed for _, failed in counts)} failed")


if __name__ == "__main__":
    main()
