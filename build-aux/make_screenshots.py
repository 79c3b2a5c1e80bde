#!/usr/bin/python3
"""Takes the screenshots of the manual and the AppStream metadata, from the app in build/ or $G_TEST_BUILDDIR."""

import argparse
import gettext
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests" / "e2e"))

from support.desktop import SCREEN, Desktop  # noqa: E402
from support.languages import LANGUAGES, read_catalogue, speak  # noqa: E402
from support.sandbox import Sandbox  # noqa: E402
from support.studio import Studio  # noqa: E402
from support.threads import wait_until_quiet  # noqa: E402

Translate = Callable[[str], str]


def show_start_page(studio: Studio, _: Translate) -> None:
    studio.find("button", _("No Problems Found"))


def show_mandelbrot(studio: Studio, _: Translate) -> None:
    studio.click(studio.find("group", _("Start Page")).find(name=_("_Mandelbrot Set").replace("_", "")))
    studio.find(name=_("Image"))
    wait_until_quiet(studio.process.pid, 1)
    # The first run's time includes compiling for its work-group size.
    studio.key("F5")
    wait_until_quiet(studio.process.pid, 1)


def show_check(studio: Studio, _: Translate) -> None:
    studio.find("label", "rotate_left")
    studio.key("F9")
    studio.find(name=re.compile(r"\.cl:\d+"))
    wait_until_quiet(studio.process.pid, 1)


def show_lesson(studio: Studio, _: Translate) -> None:
    studio.key("ctrl+shift+l")
    studio.find("label", "sum")
    studio.click(studio.find("button", _("All Lessons")))
    studio.click(studio.find("list item", re.compile("Work-Groups")))
    solution = (ROOT / "kernels" / "lessons" / "work-groups" / "solution.cl").read_text()
    studio.find("text box", text=re.compile(r"(?s)reverse_slices.*TODO")).set_text(solution)
    wait_until_quiet(studio.process.pid, 1)
    studio.key("F5")
    wait_until_quiet(studio.process.pid, 1)


# The picture, the file of tests/cases to open, and what to do.
SCENES = [
    ("screenshot.png", None, show_mandelbrot),
    ("screenshot-start.png", None, show_start_page),
    ("screenshot-check.png", "missing-barrier.cl", show_check),
    ("screenshot-lesson.png", None, show_lesson),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", choices=LANGUAGES, help="default: English")
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "docs", help="where to put them (default: docs)")
    options = parser.parse_args()
    translation = read_catalogue(options.language) if options.language else gettext.NullTranslations()
    options.folder.mkdir(parents=True, exist_ok=True)

    with Desktop() as desktop:
        for name, case, show in SCENES:
            with tempfile.TemporaryDirectory(prefix="studio-") as folder, Sandbox(Path(folder)) as sandbox:
                if options.language:
                    sandbox.env |= speak(options.language, sandbox.home)
                with Studio(sandbox, desktop, *([sandbox.copy_case(case).name] if case else [])) as studio:
                    show(studio, translation.gettext)
                    desktop.xdotool("mousemove", SCREEN[0] - 1, SCREEN[1] - 1)
                    studio.screenshot().save(options.folder / name, optimize=True)


if __name__ == "__main__":
    main()
