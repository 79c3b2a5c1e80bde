"""Each kernel in tests/faulty/broken marks its faults with `// fault: KIND [of BUFFER]`, and has a corrected twin."""

import re

import pytest

from support.oclgrind import ask_oclgrind
from support.paths import ROOT

FAULTY = ROOT / "tests" / "faulty"
NAMES = sorted(path.name for path in (FAULTY / "broken").glob("*.cl"))
MARK = re.compile(r"// fault: ([\w-]+)(?: of (\w+))?")


def read_marks(name):
    """The buffer, or None, for each (file, line, kind)."""
    source = FAULTY / "broken" / name
    return {(path.name, number, mark[1]): mark[2]
            for path in (source, source.with_suffix(".h")) if path.exists()
            for number, line in enumerate(path.read_text().splitlines(), 1) if (mark := MARK.search(line))}


def check(opcl, folder, name, status):
    source = FAULTY / folder / name
    sizes = ["--global", "4,4", "--local", "2,2"] if "image2d_t" in source.read_text() else \
        [] if source.with_suffix(".opcl").exists() else ["--global", "16", "--local", "8"]
    return opcl.json("check", source, *sizes, status=status)["findings"]


def assert_found_and_twin_clean(opcl, name):
    marks, findings = read_marks(name), check(opcl, "broken", name, status=1)
    shown = set()
    for finding in findings:
        places = {(place["file"].split("/")[-1], place["line"], finding["kind"])
                  for place in (finding, finding.get("other", {})) if "line" in place}
        assert places & marks.keys(), finding["message"]
        assert all(marks.get(place) in (None, finding.get("buffer")) for place in places), finding["message"]
        shown |= places
    assert shown >= marks.keys()
    assert check(opcl, "corrected", name, status=0) == []


def test_marks_are_what_oclgrind_itself_reports(sandbox):
    # Its uninitialised check also has false alarms, repeats bad reads and gives up, so it can only confirm marks.
    sources = [FAULTY / folder / name for folder in ("broken", "corrected") for name in NAMES]
    certain = ask_oclgrind(sandbox, sources, "--data-races")
    doubtful = ask_oclgrind(sandbox, sources, "--uninitialized")
    assert len(NAMES) >= 30
    for name in NAMES:
        marks = set(read_marks(name))
        unset = {mark for mark in marks if mark[2] == "uninitialized"}
        assert marks, name
        assert certain[FAULTY / "broken" / name] == marks - unset
        assert doubtful[FAULTY / "broken" / name] >= unset
        assert not certain[FAULTY / "corrected" / name]


@pytest.mark.parametrize("name", NAMES)
def test_faults_are_shown_at_their_lines_and_the_twin_is_clean(opcl, name):
    assert_found_and_twin_clean(opcl, name)


# It compiles slowly, so it gets a sample here. OPCL_TEST_DRIVER=rusticl gives it all of the above.
@pytest.mark.drivers("pocl")
@pytest.mark.parametrize("name", NAMES[::17])
def test_rusticl_finds_the_same(opcl, sandbox, name):
    sandbox.remove_drivers()
    sandbox.add_driver("rusticl")
    assert_found_and_twin_clean(opcl, name)
