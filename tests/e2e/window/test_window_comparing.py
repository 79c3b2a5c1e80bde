"""Comparing, expectations and testing a folder."""

import re
from xml.etree import ElementTree

import numpy

from main_window import answer, back_to_window, show_page, type_file_name, wait_for_status

KERNELS = """kernel void plain (global const int *in, global int *out)
{
  out[get_global_id (0)] = 2 * in[get_global_id (0)];
}

kernel void fast (global const int *in, global int *out)
{
  int i = get_global_id (0);
  out[i] = (in[i] << 1) + (i == 5) + 30 * (i == 40);
}
"""

EXPERIMENT = """[buffer out]
data=zeros:64

[step main]
kernel=fast
global=64
arg.in=@table.csv
"""


def pick_from_run_menu(studio, mnemonic):
    studio.click(studio.find("button", "More Ways to Run"))
    studio.screenshot()
    studio.key(mnemonic)


def compare_devices_and_kernels(studio):
    window = show_page(studio, "ctrl+shift+d", "Compare")
    studio.key("alt+a")
    window.find("label", re.compile("Choose at least two devices"))
    studio.click(window.find("label", re.compile("Oclgrind Simulator")))
    studio.key("alt+a")
    window.find("label", "All elements are equal.")

    studio.key("alt+w", "alt+a")
    window.find("label", "2 of 64 elements differ. The first is out[5]: 11 against 10.")
    window.find("button", "Largest relative\n37.5% at 40")
    studio.click(window.find("button", "Largest absolute\n30 at 40"))
    studio.find("label", "2 elements of 64 differ from plain")
    studio.find("label", re.compile(r"\[40\].*110"))


def read_one_column(studio):
    studio.key("ctrl+e")
    studio.find_window("Expectations")
    studio.key("alt+c")
    studio.type("x")
    studio.key("Return")
    back_to_window(studio)
    wait_for_status(studio, "Ran in")


def expect_the_plain_kernels_result(studio):
    studio.key("ctrl+e")
    window = studio.find_window("Expectations")
    studio.type("1,2")
    window.find("label", re.compile("Its length is 2, but the buffer's is 64"))
    studio.key("alt+k")
    studio.screenshot()
    studio.key("Return")
    studio.wait_for(lambda: window.find_all(text="reference:plain"), "the reference to be filled in")
    studio.click(window.find("button", re.compile("Run$")))
    back_to_window(studio)
    studio.find("label", "Failed: 1 expectation of 1 is not met.")
    studio.click(studio.find("button", "Show First Mismatch"))
    studio.find("label", "2 elements of 64 differ from the expectation")
    for pane in "Got", "Expected", "Difference", "out[5] = 11 instead of 10", "out[5] = 10", "out[5] = 1":
        studio.find("label", pane)


def keep_the_result(studio, sandbox):
    pick_from_run_menu(studio, "k")
    answer(studio, "Replace the Expected Values?", "alt+r")
    studio.find("label", "Passed: 1 expectation is met.")
    marks = re.compile("differ from the|changed since|^Got$")
    studio.wait_for(lambda: not studio.find_all("label", marks), "Changes to go off")
    kept = numpy.load(sandbox.work / "twice.out.expected.npy")
    assert list(kept - 2 * numpy.arange(64)) == [{5: 1, 40: 30}.get(i, 0) for i in range(64)]
    studio.key("ctrl+s")
    studio.wait_for(lambda: "expect=@twice.out.expected.npy" in (sandbox.work / "twice.opcl").read_text())


def run_the_folder(studio, sandbox):
    other = "[experiment]\nsource=twice.cl\n[step s]\nkernel=fast\nglobal=2\narg.in=3,4\narg.out=0,0\n"
    sandbox.write("bare.opcl", other)
    sandbox.write("a <b>.opcl", other + "[buffer out]\nexpect=6,9\n")
    pick_from_run_menu(studio, "t")
    type_file_name(studio, "Choose a Folder", sandbox.work)
    window = studio.find_window("Tests")
    window.find("label", "Passed: 1. Failed: 1. Errors: 0. Untested: 1.")
    window.find("label", re.compile(r"out\[1\] is 8, but 9 was expected"))
    studio.key("alt+a")
    studio.screenshot()
    studio.key("j")
    report = sandbox.work / "report.xml"
    type_file_name(studio, "Save As", report)
    studio.wait_for(lambda: report.exists() and report.stat().st_size)
    cases = ElementTree.parse(report).findall(".//testcase")
    assert [case.find("failure") is not None for case in cases] == [True, False, False]


def close_the_tab_under_compare(studio):
    studio.focus(studio.window)
    show_page(studio, "ctrl+shift+d", "Compare")
    studio.key("ctrl+w")
    studio.find("group", "Start Page")


def test_a_wrong_element_is_found_by_comparing_with_oclgrind_and_by_testing(start_studio, sandbox):
    sandbox.allow_leaks()
    sandbox.add_driver("oclgrind")
    sandbox.write("table.csv", "x,y\n" + "".join(f"{i},7\n" for i in range(64)))
    sandbox.write("twice.opcl", EXPERIMENT)
    studio = start_studio(sandbox.write("twice.cl", KERNELS))
    wait_for_status(studio, "Built")
    read_one_column(studio)
    compare_devices_and_kernels(studio)
    expect_the_plain_kernels_result(studio)
    keep_the_result(studio, sandbox)
    run_the_folder(studio, sandbox)
    close_the_tab_under_compare(studio)
    studio.focus(studio.window)
    studio.quit()
