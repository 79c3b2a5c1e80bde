import re
from pathlib import Path

import pytest

from main_window import (answer, choose_file, find_field, find_source, open_from_start_page, wait_for_question,
                         wait_for_status)
from support.paths import CASES


def open_and_append(start_studio, path, text):
    studio = start_studio(path)
    wait_for_status(studio, "^Built")
    studio.key("ctrl+End")
    studio.type(text)
    find_source(studio, text)
    return studio


def test_unsaved_text_is_dropped_only_after_a_question(start_studio, sandbox):
    path = sandbox.copy_case("add.cl")
    original = path.read_text()
    studio = open_and_append(start_studio, path, " // mine")
    for key in ("ctrl+w", "ctrl+q"):
        studio.key(key)
        answer(studio, "Save Changes?", "Escape")
        find_source(studio, "// mine")

    studio.key("ctrl+w")
    answer(studio, "Save Changes?", "alt+d")
    studio.wait_for(lambda: not studio.find_all("text box", "Source"))
    assert path.read_text() == original


def test_saving_on_the_way_out_keeps_the_text(start_studio, sandbox):
    path = sandbox.copy_case("add.cl")
    studio = open_and_append(start_studio, path, " // mine")
    studio.key("ctrl+q")
    wait_for_question(studio, "Save Changes?")
    studio.key("Return")
    assert studio.process.wait(60) == 0
    assert path.read_text().endswith("} // mine\n")
    assert not path.with_suffix(".opcl").exists()


@pytest.mark.parametrize("start", [b"// caf\xe9\r\n", b"\xef\xbb\xbf// caf\xc3\xa9\r\n"], ids=["latin-1", "bom"])
def test_a_file_keeps_its_encoding_and_line_ends(start_studio, sandbox, start):
    text = start + b"kernel void k (global int *x) { x[0] = 1; }"
    path = sandbox.write("old.cl", text + b"\r\n")
    studio = open_and_append(start_studio, path, " // new")
    find_source(studio, "café")
    studio.key("ctrl+s")
    studio.wait_for(lambda: b"new" in path.read_bytes())
    assert path.read_bytes() == text + b" // new\r\n"


def test_a_change_on_disk_is_not_overwritten_unasked(start_studio, sandbox):
    path = sandbox.copy_case("add.cl")
    studio = open_and_append(start_studio, path, " // mine")
    path.write_text("// theirs\n")
    answer(studio, "Reload the File?", "Escape")
    studio.key("ctrl+s")
    answer(studio, "Overwrite the File?", "Escape")
    assert path.read_text() == "// theirs\n"


def test_a_saved_example_reopens_with_its_experiment(studio, sandbox, opcl):
    open_from_start_page(studio, "Vector Addition")
    studio.fill(find_field(studio, "b"), "fill:{n}:7")
    studio.key("ctrl+s")
    path = sandbox.work / "my sum.cl"
    choose_file(studio, "Save As", path)
    studio.find("label", "Using my sum.opcl")
    assert opcl.json("run", path, "--print", "c[0:3]")["buffers"]["c"]["values"] == [7, 8, 9]

    studio.key("ctrl+w")
    studio.find("group", "Start Page")
    studio.key("ctrl+o")
    choose_file(studio, "Open File", path)
    studio.find("label", "Using my sum.opcl")
    studio.key("F5")
    studio.find("label", "c[0] = 7")


def test_a_chooser_starts_beside_the_file_in_front(start_studio, sandbox):
    sandbox.write("deep/neighbour.cl", "kernel void other () {}\n")
    studio = start_studio(sandbox.write("deep/k.cl", "kernel void k () {}\n"))
    wait_for_status(studio, "^Built")
    studio.key("ctrl+o")
    choose_file(studio, "Open File", Path("neighbour.cl"))
    find_source(studio, "void other")


def test_saving_keeps_an_experiment_that_another_program_wrote(start_studio, sandbox):
    studio = open_and_append(start_studio, sandbox.copy_case("add.cl"), " // mine")
    studio.fill(find_field(studio, "n"), "12")
    studio.find("text box", "n", "12")
    theirs = "# theirs\n[experiment]\nformat=1\n"
    experiment = sandbox.write("add.opcl", theirs)
    answer(studio, "Reload the File?", "Escape")
    studio.key("ctrl+s")
    studio.find("label", "Using add.opcl")
    assert "arg.n=12" in experiment.read_text()
    assert (sandbox.work / "add.opcl~").read_text() == theirs


def test_an_error_in_a_header_opens_it_and_an_unsaved_fix_counts(start_studio):
    studio = start_studio(CASES / "header folder" / "error-in-header.cl")
    studio.click(studio.find(name=re.compile(r"helpers\.h:3:14: error")))
    header = find_source(studio, "2 * w")
    studio.wait_for(lambda: header.caret == header.text.index("w;"))
    studio.key("Delete")
    studio.type("0 + 5")
    studio.key("F5")
    studio.find("label", "x[0] = 5")


def test_a_broken_experiment_is_reported_and_its_source_still_opens(start_studio, sandbox):
    sandbox.write("add.opcl", "[nonsense]\n")
    studio = start_studio(sandbox.copy_case("add.cl"))
    studio.find("label", re.compile("nonsense"))
    find_source(studio, "kernel void add")


def test_a_missing_file_is_reported(start_studio, sandbox):
    start_studio(sandbox.work / "gone.cl").find("label", "Could Not Open “gone.cl”")
