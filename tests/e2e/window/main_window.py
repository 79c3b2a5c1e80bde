"""What a person does in the main window."""

import re
import time
from contextlib import suppress
from pathlib import Path

from support.accessible import Gone, Node
from support.studio import Studio
from support.waiting import wait_for


def wait_for_status(studio: Studio, pattern: str) -> None:
    label = studio.find("group", "Status").find("label")
    wait_for(lambda: re.search(pattern, label.text), lambda: f"the status {pattern!r}, not {label.text!r}")


def has_tick(studio: Studio) -> bool:
    """Whether the status line's icon is green."""
    picture = studio.screenshot(node=studio.find("group", "Status")).convert("RGB")
    return any(green - max(red, blue) > 20 for red, green, blue in picture.crop((0, 0, 32, picture.height)).getdata())


def list_problems(studio: Studio) -> list[str]:
    """The rows that are on view, as "file:line:column: severity: message"."""
    while True:
        with suppress(Gone):  # the list was renewed meanwhile
            rows = studio.find_all("list item", re.compile("(error|warning|note): "))
            return [re.sub(r"^/[^:]*/", "", row.name) for row in rows]


def find_marked_lines(studio: Studio, containing: str, count: int) -> set[int]:
    """The lines that are tinted red, given their count."""
    picture = studio.screenshot(node=find_source(studio, containing)).convert("RGB")
    column = [picture.getpixel((picture.width - 40, y)) for y in range(picture.height)]
    rows = [y for y, (red, green, _) in enumerate(column) if red - green > 15]
    height = max(1, len(rows) // count)
    return {y // height + 1 for y in rows[::height]}


def count_wakeups(studio: Studio) -> int:
    """How often the main loop wakes in the next 0.3 s."""
    def read() -> int:
        return int(re.findall(r"\bvoluntary_ctxt_switches:\s*(\d+)", status.read_text())[0])
    status = Path(f"/proc/{studio.process.pid}/status")
    before = read()
    time.sleep(0.3)
    return read() - before


def expect_title(studio: Studio, name: str) -> None:
    studio.wait_for(lambda: studio.window.name.startswith(name), f"{name} in front")


def find_source(studio: Studio, containing: str = "") -> Node:
    return studio.find("text box", "Source", re.compile(re.escape(containing)))


def find_field(studio: Studio, name: str) -> Node:
    return studio.find("text box", name)


def read_cell(studio: Studio, expected: str, *keys: str) -> None:
    """Moves from the table's first cell with the keys, and waits for that cell to read as expected."""
    table = studio.find(name="Buffer table")
    studio.click(table)
    studio.key("ctrl+Home", *keys)
    studio.find("label", expected)


def back_to_window(studio: Studio) -> None:
    wait_for(lambda: len(studio.app.children) == 1,
             lambda: f"the dialog to close, of {[window.name for window in studio.app.children]}")
    studio.focus(studio.window)


def wait_for_question(studio: Studio, heading: str) -> None:
    """From libadwaita 1.5 on, a question lies within the window that asks it."""
    studio.find("label", heading)
    if heading in [window.name for window in studio.app.children]:
        studio.find_window(heading)


def answer(studio: Studio, heading: str, key: str) -> None:
    wait_for_question(studio, heading)
    studio.key(key)
    studio.wait_for(lambda: not studio.find_all("label", heading), "the question to go")
    back_to_window(studio)


def quit_without_saving(studio: Studio) -> None:
    studio.key("ctrl+q")
    wait_for_question(studio, "Save Changes?")
    studio.key("alt+d")
    assert studio.process.wait(60) == 0, studio.log


def type_file_name(studio: Studio, title: str, path: Path) -> None:
    studio.fill_chooser(title, path)
    studio.key("Return")


def choose_file(studio: Studio, title: str, path: Path) -> None:
    type_file_name(studio, title, path)
    back_to_window(studio)


def pick(studio: Studio, button: str, key: str) -> None:
    """Opens a menu, and presses an item's mnemonic."""
    # GTK 4.22 leaves padding out of a widget's place, so a click can miss a small button.
    studio.find(name=button).find(name=button).activate()
    studio.find("menu item")
    studio.desktop.xdotool("mousemove", 5, 400)  # or a tooltip would cover the next row
    studio.screenshot()
    studio.key(key)
    studio.wait_for(lambda: not studio.find_all("menu item"), "the menu to close")


def show_page(studio: Studio, key: str, title: str) -> Node:
    """Presses the key of one of the pages beside the editor."""
    studio.key(key)
    studio.screenshot()
    return studio.find("group", title)


def open_from_start_page(studio: Studio, name: str) -> None:
    """Opens an example or a template, and waits for its result."""
    studio.key("alt+Home")
    studio.click(studio.find("group", "Start Page").find(name=name))
    wait_for_status(studio, "^Ran")


def set_preferences(studio: Studio, keys: dict[str, str]) -> None:
    """Goes through the preferences by Tab, and for each that is named picks the choice that its key leads to."""
    studio.key("ctrl+comma")
    studio.screenshot(node=studio.find_window("Preferences"))
    for name in "Colours", "Font", "Indent", "Time Limit":
        for key in ("space", keys[name], "Return", "Tab") if name in keys else ("Tab",):
            studio.key(key)
            studio.screenshot()
    studio.key("Escape")
    back_to_window(studio)


def can_keep(studio: Studio) -> bool:
    with suppress(AssertionError):
        return bool(studio.window.find_action("win.keep-result"))
    return False
