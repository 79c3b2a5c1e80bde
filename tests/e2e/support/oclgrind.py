"""Oclgrind's own opinion of a kernel, with none of OPCL Studio's code in between."""

import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from support.paths import ROOT
from support.sandbox import Sandbox

# The first words of its messages.
KINDS = {
    r"Invalid (read|write)|Index \(": "out-of-bounds",
    r"\w+-write data race": "data-race",
    "Work-group divergence": "barrier-divergence",
    "Uninitialized|Controlflow": "uninitialized",
    "Invalid memory|Work-item finished": "other",
}


def ask_oclgrind(sandbox: Sandbox, sources: Iterable[Path], option: str) -> dict[Path, set[tuple[str, int, str]]]:
    """The (file, line, kind) of each report, for each source."""
    command = ["oclgrind", "--max-errors", "100000", option, sys.executable,
               str(ROOT / "tests/faulty/plain_oclgrind.py"), *map(str, sources)]
    log = subprocess.run(command, env=sandbox.env, check=True, capture_output=True, text=True).stderr
    return {
        Path(source): {(Path(source if file == "input.cl" else file).name, int(line), kind)
                       for message in re.split(r"\n(?=\S)", text)
                       for words, kind in KINDS.items() if re.match(words, message)
                       for line, file in re.findall(r"At line (\d+) \(column \d+\) of (.*):", message)}
        for source, text in re.findall(r"^== (.+?)\n(.*?)(?=^== |\Z)", log, re.M | re.S)}
