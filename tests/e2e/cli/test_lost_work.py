"""Nothing that the command writes replaces an input, an expected result, or an edit made meanwhile."""

import os
import shutil

import numpy as np
import pytest

from support.paths import BUILD
from support.waiting import wait_for

ADD = "kernel void add (global const int *a, global int *c) { int i = get_global_id (0); c[i] = a[i] + 1; }\n"

EXPERIMENT = """[params]
spare=1

[buffer c]
data=zeros:2

[step main]
global=2
arg.a=@a.csv
"""


@pytest.fixture
def work(sandbox):
    sandbox.write("add.cl", ADD)
    sandbox.write("add.opcl", EXPERIMENT)
    sandbox.write("a.csv", "1\n2\n")
    sandbox.write("want.csv", "7\n8\n")
    return sandbox.work


def edit_meanwhile(opcl, work, edit, *command):
    """The worker is held at its start, which is after the experiment is read, until the edit is saved."""
    helpers = work / "helpers"
    helpers.mkdir()
    (helpers / "opcl-worker").write_text(
        f'#!/bin/sh\n: > "{helpers}/started"\nuntil [ -e "{helpers}/edited" ]; do sleep 0.02; done\n'
        f'exec "{BUILD}/opcl-worker" "$@"\n')
    (helpers / "opcl-worker").chmod(0o755)
    running = opcl.start(*command, env={"OPCL_HELPER_DIR": str(helpers)})
    wait_for((helpers / "started").exists, "the worker")
    (work / "add.opcl").write_text(edit)
    (helpers / "edited").touch()
    return running.wait()


def test_keep_and_an_edit_are_both_kept(opcl, work):
    edit = "# Mine.\n" + EXPERIMENT.replace("spare=1", "other=2")
    outcome = edit_meanwhile(opcl, work, edit, "run", "add.cl", "--keep", "c", "--local", "1")
    assert outcome.status == 0 and "edited meanwhile" in outcome.stderr
    text = (work / "add.opcl").read_text()
    assert text.startswith("# Mine.\n[params]\nother=2\n\n") and "local=1" in text
    assert "expect=@add.c.expected.npy" in text
    opcl("test", "add.opcl", status=0)


def test_tuning_and_an_edit_are_both_kept(opcl, work):
    (work / "add.cl").write_text(ADD.replace("c[i] =", "for (volatile int j = 0; j < WASTE; j++); c[i] ="))
    slow = "[experiment]\noptions=-DWASTE={waste}\n" + EXPERIMENT.replace("spare=1", "spare=1\nwaste=200000")
    (work / "add.opcl").write_text(slow)
    outcome = edit_meanwhile(opcl, work, slow.replace("spare=1", "spare=5"),
                             "tune", "add.opcl", "--keep-local", "--vary", "waste=1,200000", "--write")
    assert outcome.status == 0, outcome.stderr
    assert "spare=5\nwaste=1\n" in (work / "add.opcl").read_text()


@pytest.mark.parametrize("edit", [
    EXPERIMENT.replace("zeros:2", "zeros:2\nexpect=@want.csv"), EXPERIMENT.replace("[buffer c]", "[buffer d]"),
    EXPERIMENT + "half a li",
], ids=["same-key", "renamed-group", "unreadable"])
def test_an_edit_that_clashes_wins(opcl, work, edit):
    outcome = edit_meanwhile(opcl, work, edit, "run", "add.cl", "--keep", "c")
    assert outcome.status == 2 and "edited meanwhile" in outcome.stderr
    assert (work / "add.opcl").read_text() == edit


def test_keep_spares_an_expectation_that_is_an_input_too(opcl, work):
    opcl("run", "add.cl", "--keep", "c", status=0)
    (work / "link.npy").symlink_to("add.c.expected.npy")
    opcl("run", "add.cl", "--arg", "a=@link.npy", "--keep", "c", status=0)
    assert np.load(work / "add.c.expected.npy").tolist() == [2, 3]
    assert np.load(work / "add.c.expected-2.npy").tolist() == [3, 4]


@pytest.mark.parametrize("original", ["a.csv", "add.cl", "add.opcl", "table.h"])
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_an_input_is_not_saved_over_by_any_name(opcl, work, original, link):
    (work / "table.h").write_text("\n")
    (work / "add.cl").write_text('#include "table.h"\n' + ADD)
    before = (work / original).read_text()
    link(work / original, work / "out.csv")
    assert "--overwrite" in opcl("run", "add.cl", "--save", "c=./out.csv", status=2).stderr
    assert (work / original).read_text() == before


def test_an_input_is_replaced_when_asked(opcl, work):
    opcl("run", "add.cl", "--save", "c=a.csv", status=2)
    opcl("run", "add.cl", "--save", "c=a.csv", "--overwrite", status=0)
    assert (work / "a.csv").read_text().split() == ["2", "3"]


@pytest.mark.parametrize("keys, flags", [
    ("", ["--expect", "c=@want.csv"]),
    ("expect=@want.csv\nwhen=testing", []),
    ("expect=@want.csv", ["--until", "main"]),
    ("expect=@want.csv", ["--expect", "c=2,3"]),
    ("expect=@want.csv", ["--keep", "c"]),
    ("expect=@want.csv", ["--no-experiment"]),
])
def test_an_expected_result_is_never_saved_over(opcl, work, keys, flags):
    (work / "add.opcl").write_text(EXPERIMENT.replace("zeros:2", f"zeros:2\n{keys}"))
    outcome = opcl("run", "add.cl", *flags, "--save", "c=want.csv", "--overwrite", status=2)
    assert "expected result" in outcome.stderr and (work / "want.csv").read_text() == "7\n8\n"


@pytest.mark.parametrize("other", ["./o.csv", "here/o.csv", "dangling.csv"])
def test_two_buffers_are_not_saved_to_one_file(opcl, work, other):
    (work / "here").symlink_to(".")
    (work / "dangling.csv").symlink_to("o.csv")
    assert "twice" in opcl("run", "add.cl", "--save", "c=o.csv", "--save", f"a={other}", status=2).stderr
    assert not (work / "o.csv").exists()


def test_a_report_does_not_replace_the_one_that_is_read(opcl, work):
    opcl("info", "--report", "r.json", status=0)
    assert "would be lost" in opcl("info", "--from", "r.json", "--report", "./r.json", status=2).stderr


def test_an_export_does_not_replace_its_own_inputs(opcl, work):
    opcl("export", "add.cl", "-o", "out", status=0)
    shutil.copy(work / "a.csv", work / "out/source")
    assert "is an input" in opcl("export", "out/source/add.cl", "-o", "out", status=2).stderr


def test_keep_spares_the_expectation_of_a_copied_experiment(opcl, sandbox):
    sandbox.write("copied/k.cl", "kernel void k (global int *out, int v) { *out = v; }")
    flags = ["--global", "1", "--arg", "out=0", "--keep", "out"]
    opcl("run", "copied/k.cl", *flags, "--arg", "v=1", status=0)
    sandbox.write("copied/other.opcl", (sandbox.work / "copied" / "k.opcl").read_text())
    opcl("run", "copied/k.opcl", *flags, "--arg", "v=2", status=0)
    assert opcl.json("test", "copied")["counts"]["passed"] == 2
