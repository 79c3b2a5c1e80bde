"""Check in the window: the simulator's findings, in the list and in the text."""

import re

from main_window import find_field, find_source, read_cell, wait_for_status
from support.paths import CASES

# The file, its fields, what the finding says, and the lines that are marked.
OUTCOMES = [
    ("add.cl", {}, None, set()),
    ("off-by-one.cl", {}, r"out\[1024\].*1023", {4}),
    ("racing-sum.cl", {"Global": "64"}, r"(?s)total.*\d+ times.*atomic", {3}),
    ("return-before-barrier.cl", {"Global": "8", "Local": "8", "tile": "local:8", "n": "6"}, "barrier", {7}),
    ("missing-barrier.cl", {}, r"(?s)tile.*barrier", {5, 6}),
    ("two-faults.cl", {"Global": "4096"}, r"(?s)in\[4096\].*out\[4096\]|out\[4096\].*in\[4096\]", {4, 5}),
    ("correct-but-awkward.cl", {}, None, set()),
    ("unset-local.cl", {"Global": "8", "Local": "8"}, "uninitialised", {5, 7}),
]
PROBLEM = re.compile(r":\d+: (error|note): ")
HEADER = "void put (global int *to, int i)\n{\n  to[i + 1] = i;\n}\n"
SOURCE = '#include "put.h"\nkernel void fill (global int *out)\n{\n  put (out, get_global_id (0));\n}\n'


def enter(studio, text, fields):
    source = find_source(studio)
    source.set_text(text)
    studio.wait_for(lambda: not studio.find_all(name=PROBLEM), "the old findings to go")
    studio.key("ctrl+b")
    studio.find("label", re.search(r"kernel void (\w+)", text)[1])
    for field, value in ({"Global": "", "Local": ""} | fields).items():
        find_field(studio, field).set_text(value)
    return source


def list_problems(studio):
    return [row.name for row in studio.find_all(name=PROBLEM)]


def find_marked_lines(studio, source, count):
    """The lines that are tinted red, given their count."""
    picture = studio.screenshot(node=source).convert("RGB")
    column = [picture.getpixel((picture.width - 40, y)) for y in range(picture.height)]
    rows = [y for y, (red, green, _) in enumerate(column) if red - green > 15]
    height = max(1, len(rows) // count)
    return {y // height + 1 for y in rows[::height]}


def check_case(studio, name, fields, wording, lines):
    source = enter(studio, (CASES / name).read_text(), fields)
    studio.key("F9")
    if wording is None:
        wait_for_status(studio, "^The check found nothing wrong")
        assert list_problems(studio) == []
        return

    problems = studio.wait_for(lambda: list_problems(studio), f"a finding in {name}")
    assert sorted(int(problem.split(":")[1]) for problem in problems) == sorted(lines), problems
    assert re.search(wording, "\n".join(problems)), problems
    assert find_marked_lines(studio, source, len(lines)) == lines


def check_header_from_a_guard_zone(studio):
    enter(studio, SOURCE, {})
    studio.key("F5")
    studio.click(studio.find("button", "Check to Find the Line"))
    studio.click(studio.find(name=re.compile(r"put\.h:3:\d+: error")))
    header = find_source(studio, "void put")
    studio.wait_for(lambda: find_marked_lines(studio, header, 1) == {3}, "the mark in the header")

    header.set_text(HEADER.replace("i + 1", "i"))
    studio.wait_for(lambda: not studio.find_all(name=PROBLEM), "the finding to go")
    assert find_marked_lines(studio, header, 1) == set()
    studio.click(studio.find("button", re.compile("Chec_?k$")))
    wait_for_status(studio, "^The check found nothing wrong")
    read_cell(studio, "out[1023] = 1023", "ctrl+End")


def check_a_part_then_stop_the_whole(studio):
    find_field(studio, "Global").set_text("1048576")
    studio.key("F9")
    wait_for_status(studio, "This check was partial")
    studio.find("label", re.compile("partial check leaves no"))

    studio.click(studio.find("group", "Status").find("button", "Check in Full"))
    wait_for_status(studio, "…")
    studio.key("shift+F5")
    wait_for_status(studio, "^Stopped")


def test_check_gives_each_case_its_outcome(sandbox, start_studio):
    sandbox.add_driver("oclgrind")
    sandbox.write("put.h", HEADER)
    studio = start_studio(sandbox.write("fill.cl", SOURCE))
    wait_for_status(studio, "^Built")
    for case in OUTCOMES:
        check_case(studio, *case)
    check_header_from_a_guard_zone(studio)
    check_a_part_then_stop_the_whole(studio)


def test_a_param_can_be_made_smaller_for_the_simulator(sandbox, start_studio):
    sandbox.add_driver("oclgrind")
    sandbox.write("k.opcl", "[params]\nn=4096\n[buffer out]\ndata=zeros:{n}\n")
    source = sandbox.write("k.cl", "kernel void k (global int *out) { out[get_global_id (0)] = get_global_id (0); }")
    studio = start_studio(source)
    wait_for_status(studio, "^Built")
    studio.find("button", "More Settings").children[0].activate()
    find_field(studio, "n in Check").set_text("24")
    studio.key("Escape")
    studio.click(studio.find("button", re.compile("Chec_?k$")))
    wait_for_status(studio, "sizes were used: n=24")
    read_cell(studio, "out[23] = 23", "ctrl+End")


def test_a_crash_offers_check_which_says_how_to_install_the_simulator(sandbox, start_studio):
    studio = start_studio(sandbox.copy_case("wild-write.cl"))
    wait_for_status(studio, "^Built")
    assert not studio.find_all("button", "Check to Find the Line")
    studio.key("F5")
    studio.click(studio.find("button", "Check to Find the Line"))
    wait_for_status(studio, "Install it .*package oclgrind")
