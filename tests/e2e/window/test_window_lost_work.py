"""The window keeps only a full, current run as expected, and saves over nothing that the experiment needs."""

import re

import numpy as np

from main_window import answer, can_keep, find_source, type_file_name, wait_for_status

ADD = "kernel void add (global const int *a, global int *c) { int i = get_global_id (0); c[i] = a[i] + 1; }\n"
SIZED = "[params]\nn=64\n[check]\nn=16\n[buffer c]\ndata=zeros:{n}\n[step main]\nglobal={n}\narg.a=@a.npy\n"


def keep(studio):
    studio.click(studio.find("button", "More Ways to Run"))
    studio.screenshot()
    studio.key("k")


def run(studio):
    studio.key("F5")
    wait_for_status(studio, "^Ran")


def test_only_a_full_and_current_run_is_kept(start_studio, sandbox):
    np.save(sandbox.work / "a.npy", np.arange(64))
    sandbox.write("add.opcl", SIZED)
    kept = sandbox.work / "add.c.expected.npy"
    studio = start_studio(sandbox.write("add.cl", ADD))
    studio.find("text box", "a")
    studio.key("F9")
    studio.find("label", "int, 16")
    assert not can_keep(studio)

    run(studio)
    np.save(sandbox.work / "a.npy", np.arange(64) * 2)
    keep(studio)
    studio.find("label", re.compile("has changed since this result"))
    answer(studio, "Could Not Keep the Result", "Escape")

    studio.click(find_source(studio))
    studio.key("ctrl+End")
    studio.type("// more")
    np.save(sandbox.work / "a.npy", np.arange(64))
    wait_for_status(studio, "^Built")
    assert not can_keep(studio)
    assert not kept.exists()

    np.save(sandbox.work / "a.npy", np.arange(64) * 3)
    studio.key("F5")
    studio.find("label", re.compile("max 190 "))
    keep(studio)
    studio.find("label", "Passed: 1 expectation is met.")
    assert np.load(kept).tolist() == list(range(1, 192, 3))


def save_over(studio, path):
    studio.click(studio.find(name="Save Buffer"))
    studio.find("menu item", re.compile("NumPy"))
    studio.key("Return")
    type_file_name(studio, "Save As", path)
    studio.find("label", re.compile("already exists"))
    studio.screenshot()
    studio.key("alt+r")


def test_save_buffer_spares_the_expected_result_and_asks_about_an_input(start_studio, sandbox):
    data, wanted = sandbox.work / "a.npy", sandbox.work / "want.npy"
    np.save(data, np.arange(64))
    np.save(wanted, np.zeros(64))
    sandbox.write("add.opcl", SIZED.replace("[step", "expect=@want.npy\nwhen=testing\n[step"))
    studio = start_studio(sandbox.write("add.cl", ADD))
    studio.find("text box", "a")
    run(studio)

    save_over(studio, wanted)
    answer(studio, "Could Not Save the File", "Escape")
    save_over(studio, data)
    answer(studio, "Overwrite an Input?", "Escape")
    assert np.load(data)[0] == 0 and not np.load(wanted).any()

    save_over(studio, data)
    answer(studio, "Overwrite an Input?", "alt+o")
    studio.find("label", "Saved a.npy.")
    assert np.load(data)[0] == 1
