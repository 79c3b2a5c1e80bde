"""Times Submit after an edit, and the grading of a class of different answers, in an easy lesson and a hard one."""

import argparse
import re
import time

from harness import Probe, Row, Samples, Stopwatch, open_sandbox, report
from support.command import Opcl
from support.desktop import Desktop
from support.paths import ROOT
from support.sandbox import Sandbox
from support.studio import Studio
from support.threads import wait_until_quiet

LESSONS = ["guards", "reduction"]
# From the last key to Submit.
PAUSES = {"at once": 0.0, "1 s later": 1.0}
QUIET_SECONDS = 0.5


def write_answer(lesson: str, number: int) -> str:
    """A right one, which takes longest. Its code is its own, so that no cache knows it."""
    solution = (ROOT / "kernels/lessons" / lesson / "solution.cl").read_text()
    return solution.replace("{\n", f"{{\n  if (n < -{number + 1})\n    return;\n", 1)


def time_class(sandbox: Sandbox, lesson: str, count: int) -> float:
    for number in range(count):
        sandbox.write(f"{lesson}/{number}.cl", write_answer(lesson, number))
    with Opcl(sandbox) as opcl, Stopwatch() as watch:
        results = opcl.json("lesson", "grade", lesson, f"{sandbox.work}/{lesson}", timeout=1200)["results"]
    assert [result["passed"] for result in results] == [True] * count
    return watch.ms


def time_submit(sandbox: Sandbox, desktop: Desktop, lesson: str, rounds: int, samples: Samples) -> None:
    path = sandbox.write(f"../home/.local/share/opcl-studio/lessons/{lesson}/{lesson}.cl", write_answer(lesson, 0))
    probe = Probe(sandbox)
    with Studio(sandbox, desktop, path.resolve()) as studio:
        studio.key("ctrl+shift+l")
        studio.find("button", "Submit")
        studio.key("alt+1")
        wait_until_quiet(studio.process.pid, QUIET_SECONDS)
        editor, submit = studio.find("text box", "Source"), studio.window.find_action("win.submit")
        for number, (name, pause) in enumerate([("first", 0.0), *list(PAUSES.items()) * rounds], 1):
            editor.set_text(write_answer(lesson, number))
            time.sleep(pause)
            started = time.monotonic() * 1000
            submit()
            wait_until_quiet(studio.process.pid, QUIET_SECONDS)
            samples.setdefault(f"Submit {name}, {lesson}", []).append(probe.take("frames")[-1] - started)
            studio.find("label", re.compile("^Passed"), timeout=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="how often each Submit is timed")
    parser.add_argument("--count", type=int, default=100, help="how many answers the class has")
    arguments = parser.parse_args()

    samples: Samples = {}
    rows = []
    for lesson in LESSONS:
        with open_sandbox() as sandbox:
            samples[f"{arguments.count} answers, {lesson}"] = [time_class(sandbox, lesson, arguments.count)]
            with Desktop() as desktop:
                time_submit(sandbox, desktop, lesson, arguments.rounds, samples)
        rows += [Row(f"Submit first, {lesson}"), Row(f"Submit at once, {lesson}"),
                 Row(f"Submit 1 s later, {lesson}", at_most=1000),
                 Row(f"{arguments.count} answers, {lesson}", at_most=1200 * arguments.count)]
    report(samples, rows)


if __name__ == "__main__":
    main()
