"""The faults that people report, each with its right outcome."""

import math
import re

import pytest

from support.paths import CASES, EXAMPLES

ADD = CASES / "add.cl"


def test_bare_run_says_what_it_guessed(opcl):
    outcome = opcl("run", ADD, "--print", "c[0:4]", status=0)
    assert outcome.stdout.endswith("c[0:4]:\n100 102 104 106\n")
    assert "Guessed" in outcome.stderr and "n=1024" in outcome.stderr


def test_range_and_other_buffers_follow_given_values(opcl):
    result = opcl.json("run", ADD, "--arg", "a=1,2,3", "--arg", "b=10,20,30", "--print", "c")
    assert result["buffers"]["c"]["values"] == [11, 22, 33]
    assert result["steps"][0]["global"] == [3]
    assert {guess["name"] for guess in result["guesses"]} == {"global", "c", "n"}


def test_uneven_groups_get_a_size_that_works(opcl):
    outcome = opcl("run", ADD, "--global", "1000", "--local", "64", status=2)
    assert "50" in outcome.stderr and "1024" in outcome.stderr
    opcl("run", ADD, "--global", "1000", "--local", "50", status=0)


def test_oversized_group_gets_the_largest_one(opcl):
    device = opcl.json("info")["platforms"][0]["devices"][0]["properties"]
    outcome = opcl("run", ADD, "--global", "65536", "--local", "65536", status=2)
    assert str(device["CL_DEVICE_MAX_WORK_GROUP_SIZE"]) in outcome.stderr


def test_integer_that_does_not_fit_is_refused(opcl):
    assert re.search(r"3000000000.*\bint\b", opcl("run", ADD, "--arg", "n=3000000000", status=2).stderr)


def test_unknown_argument_lists_the_parameters(opcl):
    assert re.search(r"\bz\b.*\ba\b.*\bb\b.*\bc\b.*\bn\b", opcl("run", ADD, "--arg", "z=1", status=2).stderr)


def test_huge_buffer_is_refused_with_the_limit(opcl):
    assert re.search(r"\d\s[GM]i?B", opcl("run", ADD, "--arg", "a=zeros:900000000000", status=2).stderr)


def test_file_saved_on_windows_runs(opcl):
    result = opcl.json("run", CASES / "windows.cl", "--arg", "data=1,2,3", "--print", "data")
    assert result["buffers"]["data"]["values"] == [2, 4, 6]


def test_kernel_output_is_shown(opcl):
    lines = ["hello from 0", "hello from 1"]
    assert sorted(opcl.json("run", CASES / "hello.cl", "--global", "2")["output"].splitlines()) == lines
    assert sorted(opcl("run", CASES / "hello.cl", "--global", "2", status=0).stdout.splitlines()[:2]) == lines


def test_matrix_is_printed_in_rows(opcl):
    outcome = opcl("run", CASES / "transpose.cl", "--arg", "in=iota:2x3", "--arg", "out=zeros:3x2", "--global", "3,2",
                   "--print", "out", status=0)
    assert outcome.stdout.endswith("out:\n0 3\n1 4\n2 5\n")


def test_write_past_the_end_names_buffer_and_index(opcl):
    outcome = opcl("run", CASES / "off-by-one.cl", status=1)
    assert re.search(r"out-of-bounds: .*\bout\b.*1024", outcome.stdout)
    finding, = opcl.json("run", CASES / "off-by-one.cl", status=1)["findings"]
    assert (finding["kind"], finding["buffer"], finding["index"]) == ("out-of-bounds", "out", 1024)


@pytest.mark.parametrize("case, status", [("off-by-one.cl", 1), ("wild-write.cl", 3)])
def test_fault_names_the_guesses_and_says_nothing_twice(opcl, case, status):
    outcome = opcl("run", CASES / case, status=status)
    assert outcome.stderr.count("out=") == 1
    assert (outcome.stdout + outcome.stderr).count("Kernel ") == 1


def test_crash_points_to_check(opcl):
    result = opcl.json("run", CASES / "wild-write.cl", status=3)
    assert not result["ok"] and "opcl check" in result["error"]["message"]


def test_endless_kernel_times_out_and_leaves_no_process(opcl, sandbox):
    result = opcl.json("run", CASES / "never-ends.cl", "--arg", "flag=zeros:1", "--timeout", "2", status=3, timeout=30)
    assert "2" in result["error"]["message"]
    assert not sandbox.processes()


def test_columns_count_characters(opcl):
    outcome = opcl("build", "error-after-accents.cl", cwd=CASES, status=1)
    assert outcome.stdout.startswith("error-after-accents.cl:3:24: error: ")


@pytest.mark.parametrize("cwd, path", [
    (CASES, "header folder/error-in-header.cl"),
    (CASES / "header folder", "error-in-header.cl"),
    (None, CASES / "header folder" / "error-in-header.cl"),
])
def test_error_in_header_is_placed_from_any_folder(opcl, cwd, path):
    error = opcl.json("build", path, cwd=cwd, status=1)["diagnostics"][0]
    assert error["file"].endswith("helpers.h")
    assert (error["severity"], error["line"], error["column"]) == ("error", 3, 14)


def test_pi_is_right_to_twelve_places(opcl):
    result = opcl.json("run", EXAMPLES / "pi.opcl", "--print", "total")
    assert f"{result['buffers']['total']['values'][0]:.12f}" == f"{math.pi:.12f}" == "3.141592653590"
    assert [step["kernel"] for step in result["steps"]] == ["integrate", "sum"]
    assert result["guesses"] == []
