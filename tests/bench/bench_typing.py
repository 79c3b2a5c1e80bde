"""Times the editor's answers in a 1,000-line file beside PoCL's build of it, and its main loop in 20,000 lines."""

import itertools
import re
import time
from pathlib import Path

from harness import Probe, Row, Samples, Stopwatch, open_sandbox, parse_rounds, report
from inputs import long_source
from support.desktop import Desktop
from support.sandbox import Sandbox
from support.studio import Studio
from support.waiting import wait_for

PAUSE_MS = 200  # CHECK_DELAY_MS in checker.c
FRAME_MS = 16.7


class Editing:
    """A window on a file of so many lines, with the cursor on the empty line of the kernel at its end."""

    def __init__(self, probe: Probe, studio: Studio, text: str) -> None:
        self.probe = probe
        self.studio = studio
        self.editor = studio.find("text box", "Source", re.compile("kernel void scale"))
        self.status = studio.find("group", "Status").find("label")
        self.constant = text.index("10000.0f);")
        self.constants = itertools.count(10001)
        self.wait_for_status("Built")
        studio.key("ctrl+End", "Up", "End")
        studio.screenshot()

    def wait_for_status(self, start: str) -> None:
        wait_for(lambda: self.status.text.startswith(start), f"the status {start}", timeout=120)

    def is_underlined(self) -> bool:
        return self.editor.text_attributes(self.constant).get("underline") == "error"

    def time_underline(self) -> float:
        with Stopwatch() as watch:
            self.editor.replace_text(self.constant, self.constant + 5, "wrong")
            time.sleep(PAUSE_MS / 1000)
            wait_for(self.is_underlined, "the underline", longest_pause=0.001)
        return watch.ms - PAUSE_MS

    def time_build_then_run(self) -> tuple[float, int]:
        """The time of the build that follows a pause, and the number of builds that Run then makes."""
        self.probe.take("builds")
        self.editor.replace_text(self.constant, self.constant + 5, str(next(self.constants)))
        wait_for((self.probe.folder / "builds").exists, "the build")
        self.wait_for_status("Built")
        build_ms = self.probe.take("builds")[-1]
        self.studio.key("F5")
        self.wait_for_status("Ran")
        return build_ms, len(self.probe.take("builds"))

    def time_completion(self) -> float:
        """Until the list is on the screen, just above or below the cursor's line."""
        left, _, _, bottom = self.studio.screen_box(self.editor)
        box = (left + 150, bottom - 140, left + 300, bottom - 10)
        before = self.studio.desktop.capture(box)
        with Stopwatch() as watch:
            self.studio.key("ctrl+space")
            wait_for(lambda: bool(self.studio.desktop.capture(box) != before), "the list", longest_pause=0.001)
        self.studio.key("Escape")
        self.studio.screenshot()
        return watch.ms

    def time_turns(self, rounds: int) -> list[float]:
        """Types at the end and then near the top, at 10 keys a second, with pauses for the checks and the build."""
        self.probe.take("turns")
        for number in range(rounds):
            if number == rounds // 2:
                self.studio.key("ctrl+Home", "Down", "Down", "End", "Return")
            self.studio.desktop.xdotool("type", "--delay", 200, f"float v{number} = sin (1.0f); /* one */\r")
            time.sleep(1)
        return self.probe.take("turns")


def write_source(sandbox: Sandbox, lines: int) -> tuple[Path, str]:
    text = long_source(lines, 0)
    return sandbox.write(f"lines{lines}.cl", text), text


def main() -> None:
    rounds = parse_rounds(__doc__, default=7)
    samples: Samples = {"Pause to underline": [], "PoCL's build": [], "Completion": []}
    builds_by_run = 0

    with open_sandbox() as sandbox, Desktop() as desktop:
        probe = Probe(sandbox)
        path, text = write_source(sandbox, 1000)
        with Studio(sandbox, desktop, path) as studio:
            editing = Editing(probe, studio, text)
            for _ in range(rounds):
                samples["Pause to underline"].append(editing.time_underline())
                build_ms, builds = editing.time_build_then_run()
                samples["PoCL's build"].append(build_ms)
                builds_by_run += builds
                samples["Completion"].append(editing.time_completion())
            studio.key("ctrl+s")
            studio.screenshot()

        path, text = write_source(sandbox, 20000)
        with Studio(sandbox, desktop, path) as studio:
            turns = Editing(probe, studio, text).time_turns(min(rounds, 4))

    assert builds_by_run == 0, "Run must use the build that was made in the pause"
    report(samples | {"Longest turn, 20,000 lines": [max(turns)]},
           [Row("Pause to underline", "PoCL's build", at_most=0.2), Row("Completion", at_most=50),
            Row("Longest turn, 20,000 lines", at_most=FRAME_MS)])


if __name__ == "__main__":
    main()
