import re
import subprocess
import sys
from pathlib import Path

from main_window import back_to_window, expect_title, find_field, find_source, set_preferences
from support.waiting import wait_for

INDENTED = """\
int f (int a,
       int b)
{
    if (a) // {
        a = '{';
    for (;;)
    {
        if (b) {
            b = 0;
        }
    }
    return a;
}"""


def expect_text(source, text):
    wait_for(lambda: source.text.rstrip("\n") == text, lambda: f"{text!r}, not {source.text!r}")


def check_indenting_and_comments(studio, source):
    studio.type(re.sub(r"(?m)^ +", "", INDENTED))
    expect_text(source, INDENTED)
    studio.key("Left", "ctrl+m")
    studio.wait_for(lambda: source.caret - INDENTED.index("{") in (0, 1), "the cursor at the first brace")

    source.set_text("a\n\n  b")
    studio.key("ctrl+a", "ctrl+slash")
    expect_text(source, "// a\n\n//   b")
    studio.key("ctrl+z")
    expect_text(source, "a\n\n  b")
    studio.key("ctrl+a", "ctrl+slash", "ctrl+a", "ctrl+slash", "ctrl+End")
    studio.type(" {}")
    studio.key("Left", "Return", "1")
    expect_text(source, "a\n\n  b {\n      1\n  }")


def check_searching(studio, source):
    source.set_text("sum Sum\nsummit\nsum")
    studio.key("ctrl+Home", "ctrl+h")
    studio.type("sum")
    count = studio.find("label", "1 of 4")
    for key, text in (("Return", "2 of 4"), ("shift+Return", "1 of 4"), ("shift+F3", "4 of 4"), ("ctrl+g", "1 of 4"),
                      ("alt+c", "1 of 3"), ("alt+w", "1 of 2")):
        studio.key(key)
        wait_for(lambda: count.text == text, lambda: f"{text} after {key}, not {count.text}")

    studio.fill(find_field(studio, "Replace With"), "x\n")
    expect_text(source, "x Sum\nsummit\nsum")
    studio.key("alt+w", "alt+x", "ctrl+h")
    studio.type("s(u")
    studio.find("label", re.compile("missing"))
    studio.type("m)")
    studio.fill(find_field(studio, "Replace With"), r"\1s")
    studio.key("alt+a")
    expect_text(source, "x Sum\numsmit\nums")
    wait_for(lambda: count.text == "No matches", "no matches")
    studio.key("Escape", "ctrl+z")
    expect_text(source, "x Sum\nsummit\nsum")

    studio.key("F3")
    find_field(studio, "Find")
    studio.key("Escape", "ctrl+l")
    studio.wait_for(lambda: not studio.find_all("text box", "Find"), "the search to close")
    studio.type("two\n")
    studio.find("label", re.compile("^Type a line such as 12"))
    studio.key("ctrl+a")
    studio.type("2:4\n-")
    expect_text(source, "x Sum\nsum-mit\nsum")


def test_text_is_indented_commented_searched_and_replaced(start_studio, sandbox):
    studio = start_studio(sandbox.write("empty.h", ""))
    source = find_source(studio)
    check_indenting_and_comments(studio, source)
    check_searching(studio, source)

    studio.key("ctrl+question")
    shortcuts = studio.find_window("Keyboard Shortcuts")
    row = shortcuts.find("label", "Save As").parent
    assert [label.name for label in row.children] == ["Save As", "Shift+Ctrl+S"]
    studio.key("Escape")
    back_to_window(studio)


def drag(studio, start, end):
    studio.desktop.xdotool("mousemove", *start, "mousedown", 1)
    for step in range(1, 7):
        studio.desktop.xdotool("sleep", 0.08, "mousemove", *(a + (b - a) * step // 6 for a, b in zip(start, end)))
    studio.desktop.xdotool("sleep", 0.2, "mouseup", 1)


def drop_on_the_text(studio, path):
    script = Path(__file__).parents[1] / "support" / "drag_source.py"
    env = studio.desktop.env | studio.sandbox.env | {"GTK_A11Y": "none"}
    with subprocess.Popen([sys.executable, script, path], env=env) as manager:
        try:
            window = studio.desktop.xdotool("search", "--sync", "--onlyvisible", "--name", "Drag Source").split()[0]
            studio.desktop.xdotool("windowmove", "--sync", window, 900, 400, "windowraise", window)
            drag(studio, (950, 450), (300, 300))
            expect_title(studio, path.name)
        finally:
            manager.terminate()
    studio.focus(studio.window)


def count_ink(studio, source):
    """The pixels of the text that are much brighter than a dark ground."""
    return sum(studio.screenshot(node=source).convert("L").histogram()[128:])


def test_tabs_recent_files_and_the_look_come_back(start_studio, sandbox):
    sandbox.allow_leaks()
    first, second = sandbox.write("first_one.h", "first text\n"), sandbox.write("second.h", "second text\n")
    studio = start_studio(first)
    source = find_source(studio, "first text")
    drop_on_the_text(studio, second)
    for key, path in (("ctrl+Page_Up", first), ("alt+2", second), ("ctrl+w", first)):
        studio.key(key)
        expect_title(studio, path.name)
    assert source.text.strip() == "first text"

    light = count_ink(studio, source)
    set_preferences(studio, {"Colours": "End"})
    studio.wait_for(lambda: count_ink(studio, source) < light / 10, "the dark style")
    small = count_ink(studio, source)
    studio.key(*["ctrl+equal"] * 5)
    studio.wait_for(lambda: count_ink(studio, source) > 2 * small, "larger text")
    edge = studio.screen_box(source)[2]
    drag(studio, (edge, 300), (edge - 150, 300))
    studio.wait_for(lambda: studio.screen_box(source)[2] < edge - 100, "a narrower editor")
    edge = studio.screen_box(source)[2]
    studio.quit()

    studio = start_studio(first)
    source = find_source(studio, "first text")
    assert abs(studio.screen_box(source)[2] - edge) <= 2
    assert 2 * small < count_ink(studio, source) < light / 10
    studio.click(studio.find(name="Recent Files"))
    studio.find("menu item", re.compile("^second.h — ")).activate()
    expect_title(studio, second.name)


def test_files_open_in_the_order_given_however_long_each_takes(start_studio, sandbox):
    paths = [sandbox.write("long.cl", "// A line.\n" * 50000), sandbox.write("b.h", "\n"), sandbox.write("c.h", "\n")]
    studio = start_studio(*paths)
    expect_title(studio, "c.h")
    for number, path in enumerate(paths, 1):
        studio.key(f"alt+{number}")
        expect_title(studio, path.name)
