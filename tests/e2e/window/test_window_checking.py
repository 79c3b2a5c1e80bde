"""Check in the window: its findings, in the list and in the text."""

import re

from main_window import (back_to_window, find_field, find_marked_lines, find_source, has_tick, list_problems, read_cell,
                         type_file_name, wait_for_status)
from support.paths import CASES

# The file, its fields, what the finding says, and the lines that are marked.
OUTCOMES = [
    ("add.cl", {}, None, set()),
    ("racing-sum.cl", {"Global": "64"}, r"(?s)total.*\d+ times.*atomic", {3}),
    ("missing-barrier.cl", {}, r"(?s)tile.*barrier", {5, 6}),
    ("two-faults.cl", {"Global": "4096"}, r"(?s)in\[4096\].*out\[4096\]|out\[4096\].*in\[4096\]", {4, 5}),
]
HEADER = "void put (global int *to, int i)\n{\n  to[i + 1] = i;\n}\n"
SOURCE = '#include "put.h"\nkernel void fill (global int *out)\n{\n  put (out, get_global_id (0));\n}\n'
GATHER = """kernel void gather (global const int *in, global int *x, int t)
{
  x[get_global_id (0)] = in[get_global_id (0) + t];
}
"""
LOOP = "[step gather]\nglobal=8\narg.in=iota:8\narg.x=zeros:8\n[loop twice]\nsteps=gather\ncount=2\n"


def enter(studio, text, fields):
    find_source(studio).set_text(text)
    studio.wait_for(lambda: not list_problems(studio), "the old findings to go")
    studio.key("ctrl+b")
    studio.find("label", re.search(r"kernel void (\w+)", text)[1])
    for field, value in ({"Global": "", "Local": ""} | fields).items():
        find_field(studio, field).set_text(value)


def check_case(studio, name, fields, wording, lines):
    enter(studio, (CASES / name).read_text(), fields)
    studio.key("F9")
    if wording is None:
        wait_for_status(studio, "^The check found nothing wrong")
        assert list_problems(studio) == [] and has_tick(studio)
        return

    problems = studio.wait_for(lambda: list_problems(studio), f"a finding in {name}")
    assert {int(line) for line in re.findall(r"(?m)^[\w-]+\.cl:(\d+):", "\n".join(problems))} == lines, problems
    assert re.search(wording, "\n".join(problems)), problems
    assert find_marked_lines(studio, "kernel", len(lines)) == lines


def check_header_from_a_guard_zone(studio):
    enter(studio, SOURCE, {})
    studio.key("F5")
    studio.click(studio.find("button", "Check to Find the Line"))
    studio.click(studio.find(name=re.compile(r"put\.h:3:\d+: error")))
    studio.wait_for(lambda: find_marked_lines(studio, "void put", 1) == {3}, "the mark in the header")

    find_source(studio, "void put").set_text(HEADER.replace("i + 1", "i"))
    studio.wait_for(lambda: not list_problems(studio), "the finding to go")
    assert find_marked_lines(studio, "void put", 1) == set()
    studio.click(studio.find("button", re.compile("Chec_?k$")))
    wait_for_status(studio, "^The check found nothing wrong")
    read_cell(studio, "out[1023] = 1023", "ctrl+End")


def test_check_gives_each_case_its_outcome(sandbox, start_studio):
    sandbox.write("put.h", HEADER)
    studio = start_studio(sandbox.write("fill.cl", SOURCE))
    wait_for_status(studio, "^Built")
    for case in OUTCOMES:
        check_case(studio, *case)
    check_header_from_a_guard_zone(studio)


def test_a_smaller_check_offers_the_full_size(sandbox, start_studio):
    sandbox.write("k.opcl", "[params]\nn=64\n[buffer out]\ndata=zeros:{n}x8\n[step k]\nglobal={8*n}\n")
    source = "kernel void k (global int *out) { int i = get_global_id (0); out[i == 300 ? 29 : i] = i; }"
    studio = start_studio(sandbox.write("k.cl", source))
    wait_for_status(studio, "^Built")
    studio.find("button", "More Settings").children[0].activate()
    find_field(studio, "n in Check").set_text("4")
    studio.key("Escape")
    studio.click(studio.find("button", re.compile("Chec_?k$")))
    wait_for_status(studio, "(?s)nothing wrong.*sizes were used: n=4")
    studio.find("label", re.compile("max 31 "))

    studio.click(studio.find("group", "Status").find("button", "Check at Full Size"))
    studio.find("list item", re.compile(r"(?s)error: .*out\[29\].*row 3, column 5"))
    assert not studio.find_all("button", "Check at Full Size")


def test_a_finding_has_its_step_and_pass(sandbox, start_studio):
    sandbox.write("k.opcl", LOOP)
    studio = start_studio(sandbox.write("k.cl", GATHER))
    wait_for_status(studio, "^Built")
    studio.key("F9")
    studio.find("list item", re.compile(r'(?s)k\.cl:3:.*In step "gather", pass 1\.'))


def test_echoes_are_folded_under_their_cause(start_studio):
    studio = start_studio(CASES / "missing-barrier.cl")
    wait_for_status(studio, "^Built")
    studio.key("F9")
    fold = studio.find("list item", re.compile("It also leads to 1 other finding"))
    folded = list_problems(studio)

    studio.click(fold)
    studio.find("list item", re.compile("before that was set"))
    assert "expanded" in fold.states
    studio.key("Return")
    studio.wait_for(lambda: list_problems(studio) == folded, "the echo to be folded")


def test_what_was_not_looked_at_is_no_pass(sandbox, start_studio, opcl):
    sandbox.allow_leaks()
    sandbox.write("one.cl", "kernel void one (global int *out) { *out = 1; }")
    opcl("build", "one.cl", "-o", "one.clbin", status=0)
    sandbox.write("one.opcl",
                  "[experiment]\nsource=one.clbin\n[buffer out]\ndata=0,0\nexpect=1,0\n[step one]\nglobal=1\n")
    studio = start_studio(sandbox.work / "one.opcl")
    studio.find("button", re.compile("Chec_?k$"))
    studio.wait_for(lambda: studio.window.name.startswith("one"), "the program to open")
    studio.key("F9")
    wait_for_status(studio, "^The check found nothing, but could not look at everything")
    studio.find("list item", re.compile("warning: Unchecked: "))
    assert not has_tick(studio)

    studio.window.activate("win.test-folder")
    type_file_name(studio, "Choose a Folder", sandbox.work)
    window = studio.find_window("Tests")
    window.find("label", re.compile("^Passed: 1"))
    studio.key("alt+c", "alt+r")
    window.find("label", re.compile(r"^Passed: 0\..*Incomplete: 1\."))
    window.find("label", re.compile("^Incomplete: not all"))
    studio.key("Escape")
    back_to_window(studio)
