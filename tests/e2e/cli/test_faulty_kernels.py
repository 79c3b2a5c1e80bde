"""Each kernel in tests/faulty/broken marks its faults with `// fault: KIND [of BUFFER]`, and has a corrected twin."""

import re
import subprocess
import sys

import pytest

from support.paths import ROOT

FAULTY = ROOT / "tests" / "faulty"
NAMES = sorted(path.name for path in (FAULTY / "broken").glob("*.cl"))
MARK = re.compile(r"// fault: ([\w-]+)(?: of (\w+))?")
# The first words of Oclgrind's own messages.
KINDS = {
    r"Invalid (read|write)|Index \(": "out-of-bounds",
    r"\w+-write data race": "data-race",
    "Work-group divergence": "barrier-divergence",
    "Uninitialized|Controlflow": "uninitialized",
    "Invalid memory|Work-item finished": "other",
}


def read_marks(name):
    """The buffer, or None, for each (file, line, kind)."""
    source = FAULTY / "broken" / name
    return {(path.name, number, mark[1]): mark[2]
            for path in (source, source.with_suffix(".h")) if path.exists()
            for number, line in enumerate(path.read_text().splitlines(), 1) if (mark := MARK.search(line))}


def ask_oclgrind(sandbox, *options):
    """The set of (file, line, kind) in the log of each source."""
    sources = [f"{folder}/{name}" for folder in ("broken", "corrected") for name in NAMES]
    command = ["oclgrind", "--max-errors", "100000", *options, sys.executable, "plain_oclgrind.py", *sources]
    log = subprocess.run(command, cwd=FAULTY, env=sandbox.env, check=True, capture_output=True, text=True).stderr
    reported = {}
    for source, text in re.findall(r"^== (\S+)\n(.*?)(?=^== |\Z)", log, re.M | re.S):
        reported[source] = {
            ((source if file == "input.cl" else file).split("/")[-1], int(line), kind)
            for message in re.split(r"\n(?=\S)", text)
            for words, kind in KINDS.items() if re.match(words, message)
            for line, file in re.findall(r"At line (\d+) \(column \d+\) of (.*):", message)}
    return reported


def check(opcl, folder, name, status):
    source = FAULTY / folder / name
    sizes = ["--global", "4,4", "--local", "2,2"] if "image2d_t" in source.read_text() else \
        [] if source.with_suffix(".opcl").exists() else ["--global", "16", "--local", "8"]
    return opcl.json("check", source, *sizes, status=status).get("findings", [])


def test_marks_are_what_oclgrind_itself_reports(sandbox):
    # Its uninitialised check also has false alarms, repeats bad reads and gives up, so it can only confirm marks.
    certain = ask_oclgrind(sandbox, "--data-races")
    doubtful = ask_oclgrind(sandbox, "--uninitialized")
    assert len(NAMES) >= 30
    for name in NAMES:
        marks = set(read_marks(name))
        unset = {mark for mark in marks if mark[2] == "uninitialized"}
        assert marks, name
        assert certain[f"broken/{name}"] == marks - unset
        assert doubtful[f"broken/{name}"] >= unset
        assert not certain[f"corrected/{name}"]


@pytest.mark.parametrize("name", NAMES)
def test_faults_are_shown_at_their_lines_and_the_twin_is_clean(opcl, name):
    opcl.sandbox.add_driver("oclgrind")
    shown = {(place["file"].split("/")[-1], place["line"], finding["kind"]): finding
             for finding in check(opcl, "broken", name, status=1)
             for place in (finding, finding.get("other", {})) if "line" in place}
    for mark, buffer in read_marks(name).items():
        assert buffer in (None, shown.pop(mark).get("buffer"))
    # What a bad read gave counts as uninitialised wherever it goes. Such a finding must point back to the read.
    for finding in shown.values():
        assert "may come from the read outside" in finding["explanation"], finding["message"]
    assert check(opcl, "corrected", name, status=0) == []
