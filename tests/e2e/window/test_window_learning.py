"""The course, in the Learn view."""

import csv
import os
import re
import shutil

from main_window import (answer, back_to_window, choose_file, find_field, find_source, pick, type_file_name,
                         wait_for_question, wait_for_status)
from support.paths import ROOT
from support.threads import read_schedule, wait_until_quiet


def write_body(studio, body):
    find_source(studio, "add (").set_text(f"kernel void add (int a, int b, global int *sum) {{ {body} }}")


def test_a_new_student_completes_the_first_lesson_and_finds_it_kept(sandbox, start_studio):
    studio = start_studio()
    studio.click(studio.find(name="Start Lesson 1"))
    source = find_source(studio, "TODO")
    studio.find("label", re.compile(r"^Lesson 1 of \d\d$"))
    assert studio.screenshot().width <= 1366

    studio.click(studio.find("button", "Submit"))
    studio.find("label", "Not Yet")
    studio.find("label", re.compile("was expected"))

    studio.click(studio.find("button", "Hint"))
    studio.find("label", "Hint 1 of 2")
    assert not studio.find_all("label", "Hint 2 of 2")

    studio.click(source)
    studio.key("ctrl+End", "Up", "End", "Return")
    studio.type("sum[0] = a + b")
    studio.key("F4")
    studio.find("label", re.compile(r"Line \d+: expected ';'"))
    studio.type(";")
    find_source(studio, "a + b;")
    studio.key("F5")
    wait_for_status(studio, "^Ran")
    studio.key("F4")
    studio.find("label", "Passed")
    studio.click(studio.find("button", "Next"))
    studio.find("label", re.compile("^Lesson 2 of"))
    studio.wait_for(lambda: studio.window.name.startswith("build-log.cl"), "the second lesson's code")
    studio.quit()
    assert "sum[0] = a + b;" in (sandbox.home / ".local/share/opcl-studio/lessons/devices/devices.cl").read_text()

    studio = start_studio()
    studio.find("label", re.compile("^Lesson 2 of"))
    studio.click(studio.find("button", "All Lessons"))
    studio.find("label", re.compile(r"^1 of \d\d passed$"))
    studio.click(studio.find("list item", re.compile("^Lesson 1: .*, passed$")))
    find_source(studio, "sum[0] = a + b;")
    studio.find("label", "Hint 1 of 2")


def test_grading_stops_and_a_lesson_starts_over_and_the_diagram_follows_the_sizes(sandbox, start_studio):
    studio = start_studio()
    studio.key("ctrl+shift+l")
    write_body(studio, "for (;;) *(volatile global int *) sum = a;")
    studio.click(studio.find("button", "Submit"))
    studio.click(studio.find("button", "Stop Grading"))
    studio.find("label", "Stopped")

    pick(studio, "Lesson Menu", "s")
    studio.find("label", re.compile(r"sum\[0\] = a \+ b;"))
    pick(studio, "Lesson Menu", "o")
    answer(studio, "Start This Lesson Over?", "alt+s")
    find_source(studio, "TODO")
    assert not studio.find_all("label", "Solution")

    studio.click(studio.find("button", "All Lessons"))
    studio.click(studio.find("list item", re.compile("^Lesson 4: ")))
    studio.find("label", "Global size 16 · local size 8")
    diagram = studio.find(name="Range diagram")
    studio.point(diagram, (28 * 2 + 14, 28 + 14))
    studio.find("label", "Global id 10 · group id 1 · local id 2")
    studio.fill(find_field(studio, "group"), "5")
    studio.find("label", "Global size 15 · local size 5")
    studio.click(diagram, (14, 14))
    studio.key("End")
    studio.find("label", "Global id 14 · group id 2 · local id 4")


def test_an_answer_is_graded_during_a_pause_and_a_later_edit_counts(start_studio):
    studio = start_studio()
    studio.key("ctrl+shift+l")
    write_body(studio, "sum[0] = a + b;")

    def list_confined():
        return {thread: ms for thread, (ms, _) in read_schedule(studio.process.pid).items()
                if os.access(thread / "root/tmp/opcl-worker", os.F_OK)}

    studio.wait_for(list_confined, "grading to begin unasked")
    wait_until_quiet(studio.process.pid, 0.5)
    assert not studio.find_all("label", "Passed") and not studio.find_all(name="You have passed this lesson")
    before = list_confined()
    studio.click(studio.find("button", "Submit"))
    studio.find("label", "Passed")
    assert list_confined() == before

    write_body(studio, "sum[0] = a - b;")
    studio.key("F4")
    studio.find("label", "Not Yet")


def test_without_confinement_only_the_editors_text_is_graded_unasked(sandbox, start_studio):
    sandbox.forbid_confinement()
    studio = start_studio()
    studio.key("ctrl+shift+l")
    write_body(studio, "sum[0] = a + b;")
    studio.click(studio.find("button", "Submit"))
    studio.find("label", "Passed")

    pick(studio, "Lesson Menu", "t")
    teach = studio.find_window("Teach")
    studio.key("alt+v")
    wait_for_question(studio, "Grade Without Confinement?")
    teach.find("label", re.compile("No permissions"))
    studio.key("alt+u")
    teach.find("label", re.compile("^The lesson is sound"))


def test_a_teacher_adds_verifies_hands_out_and_grades_a_lesson(sandbox, start_studio):
    sandbox.allow_leaks()
    lesson = shutil.copytree(ROOT / "kernels" / "lessons" / "devices", sandbox.work / "course" / "ours")
    sandbox.write("course/ours/lesson.md", "# Our Own\n\nAdd them.\n")
    sandbox.write("in/Zoë/ours.cl", (lesson / "solution.cl").read_text())
    sandbox.write("in/bob.cl", (lesson / "starter.cl").read_text())
    (sandbox.work / "out").mkdir()
    studio = start_studio()
    studio.key("ctrl+shift+l")
    find_source(studio, "TODO")
    studio.click(studio.find("button", "All Lessons"))
    studio.click(studio.find("button", "Add Lessons…"))
    choose_file(studio, "Choose a Folder", sandbox.work / "course")
    studio.find_window(re.compile(r"^ours\.cl"))
    studio.find("label", "Our Own")

    pick(studio, "Lesson Menu", "t")
    teach = studio.find_window("Teach")
    studio.key("alt+v")
    teach.find("label", re.compile("^The lesson is sound"))
    for key, title, name, outcome in [("h", "Choose a Folder", "out", "without the solution[.]$"),
                                      ("g", "Choose a Folder", "in", "^1 of 2 passed"),
                                      ("m", "Save As", "marks.csv", "^bob.cl$")]:
        studio.key(f"alt+{key}")
        type_file_name(studio, title, sandbox.work / name)
        studio.wait_for(lambda: len(studio.app.children) == 2, "the chooser to close")
        teach.find("label", re.compile(outcome))
        studio.focus(teach)
    assert (sandbox.work / "out" / "ours.cl").read_text() == (lesson / "starter.cl").read_text()
    studio.wait_for((sandbox.work / "marks.csv").exists, "the marks")
    rows = csv.DictReader((sandbox.work / "marks.csv").read_text("utf-8-sig").splitlines())
    assert [(row["file"], row["passed"]) for row in rows] == [(f"{sandbox.work}/in/Zoë/ours.cl", "true"),
                                                              (f"{sandbox.work}/in/bob.cl", "false")]

    studio.key("Escape")
    back_to_window(studio)
    pick(studio, "Lesson Menu", "r")
    studio.find("button", "Add Lessons…")
    assert not studio.find_all("list item", re.compile("Our Own")) and lesson.exists()
