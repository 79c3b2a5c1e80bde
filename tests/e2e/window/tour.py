"""Shows each window, page and dialog of the app in turn. A new one gets its lines here."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from main_window import (answer, back_to_window, find_source, pick, show_page, type_file_name, wait_for_question,
                         wait_for_status)
from support.accessible import Gone, Node
from support.sandbox import Sandbox
from support.studio import Studio

Tour = Iterator[tuple[str, Node]]

KERNELS = """// Waves, with one value that is not a number.
kernel void waves (global float2 *out, float gain)
{
  int x = get_global_id (0), y = get_global_id (1), i = y * 16 + x;
  out[i] = i == 77 ? NAN : gain * (float2) (sin (i / 20.0f), cos (i / 30.0f));
}

kernel void flat (global float2 *out, float gain)
{
  gain == 0;
  out[get_global_id (1) * 16 + get_global_id (0)] = 0.5f;
}
"""
EXPERIMENT = """[params]
gain=1.0
[sliders]
gain=0.0 to 2.0 play 0.5
[buffer out]
data=zeros:16x16
expect=zeros:16x16
[step first]
kernel=flat
global=16,16
[step second]
kernel=waves
global=16,16
operations=2560
"""


def prepare(sandbox: Sandbox) -> Path:
    """Gives the file to start the app with."""
    sandbox.allow_leaks()
    sandbox.add_icd("missing", "/nowhere/libmissing.so")
    sandbox.write("waves.opcl", EXPERIMENT)
    return sandbox.write("waves.cl", KERNELS)


def show_main_window(studio: Studio) -> Tour:
    window = studio.window
    wait_for_status(studio, "^Built")
    studio.key("F5")
    window.find("label", re.compile("^Failed: 1 expectation"))
    window.find(name="Changes").activate()
    for view, page, key in (("Table", "Problems", "ctrl+h"), ("Plot", "Build Log", "ctrl+l"), ("Image", "Output", None),
                            ("Histogram", "Kernels", None)):
        window.find(name=view).activate()
        studio.click(window.find("tab", re.compile(page)))
        if key:
            studio.key(key)
        yield f"{view} and {page}", window
    studio.click(window.find("tab", "Compiled Code"))
    studio.key("ctrl+shift+l")
    find_source(studio, "TODO")
    window.find("text box", "sum")
    wait_for_status(studio, "^Built")
    yield "Lesson and Compiled Code", window
    pick(studio, "Lesson Menu", "t")
    yield "Teach", studio.find_window("Teach")
    close_window(studio)
    window.find("button", "All Lessons").activate()
    yield "All Lessons", window
    studio.key("ctrl+shift+l", "ctrl+w")
    studio.find_window(re.compile("^waves"))


def perform(studio: Studio, action: str) -> None:
    """Waits until the action is enabled."""
    def attempt() -> bool:
        with suppress(Gone, AssertionError):
            studio.window.activate(action)
            return True
        return False
    studio.wait_for(attempt, action)


def open_window(studio: Studio, action: str, title: str) -> Node:
    perform(studio, action)
    return studio.find_window(title)


def close_window(studio: Studio) -> None:
    studio.key("Escape")
    back_to_window(studio)


def show_jobs(studio: Studio) -> Tour:
    window = open_window(studio, "win.build-all", "Build on All Devices")
    window.find("label", re.compile("warning"))
    yield "Build on All Devices", window
    close_window(studio)

    window = studio.window
    yield "Results", window
    show_page(studio, "F6", "Measure").find("label", re.compile("First on this device"))
    yield "Measure", window

    show_page(studio, "shift+F6", "Tune").find("text box", "Defines").set_text("A=1,2 B=1,2")
    studio.key("alt+w")
    studio.click(window.find("group", "Tune").find("button", "Start"))
    window.find("label", re.compile(r"^Tried .* The best is"))
    yield "Tune", window

    show_page(studio, "ctrl+shift+d", "Compare")
    yield "Compare Devices", window
    studio.key("alt+w")
    studio.click(window.find("group", "Compare").find("button", "Start"))
    window.find("label", re.compile("^All elements"))
    yield "Compare Kernels", window

    show_page(studio, "ctrl+shift+h", "Host Code").find(None, "Host Program", re.compile("clCreateKernel"))
    yield "Host Code", window
    studio.click(window.find("tab", "Results"))

    perform(studio, "win.test-folder")
    type_file_name(studio, "Choose a Folder", studio.sandbox.work)
    window = studio.find_window("Tests")
    window.find("label", "waves.opcl")
    studio.screenshot(node=window)
    yield "Tests", window
    studio.screenshot(node=window)  # Its menu takes keys until it has gone.
    close_window(studio)


def show_forms(studio: Studio) -> Tour:
    for action, title in (("win.build-settings", "Build Settings"), ("win.expectations", "Expectations"),
                          ("win.preferences", "Preferences"), ("win.add-machine", "Add a Machine"),
                          ("win.machines", "Machines"), ("win.help", "Help"),
                          ("win.shortcuts", "Keyboard Shortcuts")):
        yield title, open_window(studio, action, title)
        close_window(studio)


def show_start_page(studio: Studio) -> Tour:
    studio.key("alt+Home")
    studio.find("button", "1 Problem Found")
    studio.find(name="Matrix Multiplication")
    yield "Start Page", studio.window
    studio.key("Escape")
    find_source(studio, "waves")


def show_pages(studio: Studio) -> Tour:
    for action, title in ("win.tools", "Tools"), ("win.reference", "Reference"):
        window = open_window(studio, action, title)
        for tab in window.find("tab").parent.children:
            studio.click(tab)
            if tab.name == "Doctor":
                window.find("button", "Copy Command")
            yield f"{title}, {tab.name}", window
        close_window(studio)


def find_dialog(studio: Studio, label: str) -> Node:
    """A window of its own, or from libadwaita 1.5 on a part of the main one."""
    node = studio.find("label", label)
    while "dialog" not in node.role and node.parent != studio.app:
        node = node.parent
    return node


def show_about(studio: Studio) -> Tour:
    perform(studio, "win.about")
    dialog = find_dialog(studio, "Legal")
    studio.focus(studio.app.children[-1])
    yield "About", dialog
    studio.key("Escape")
    studio.wait_for(lambda: not studio.find_all("label", "Legal"), "the dialog to go")
    back_to_window(studio)


def show_question(studio: Studio) -> Tour:
    perform(studio, "win.keep-result")
    wait_for_question(studio, "Replace the Expected Values?")
    yield "Question", find_dialog(studio, "Replace the Expected Values?")
    answer(studio, "Replace the Expected Values?", "alt+r")
    studio.window.find("label", re.compile("^Passed: 1 expectation"))


PARTS = show_main_window, show_question, show_jobs, show_forms, show_start_page, show_pages, show_about
