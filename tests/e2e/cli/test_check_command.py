"""opcl check: the faults that people report, large problems, and the simulator's own failures."""

import re

import pytest

from support.paths import CASES, EXAMPLES


@pytest.fixture(autouse=True)
def simulator(sandbox):
    del sandbox.env["OPCL_SIMULATOR"]


def write(sandbox, name, text):
    (sandbox.work / name).write_text(text)
    return name


def places(result):
    return [(finding["kind"], finding["line"]) for finding in result["findings"]]


def test_correct_kernel_has_no_finding(opcl):
    result = opcl.json("check", CASES / "add.cl", "--print", "c[0:2]")
    assert (result["findings"], result["notes"], result["partial"]) == ([], [], False)
    assert result["buffers"]["c"]["values"] == [100, 102]


@pytest.mark.parametrize("command", [["check"], ["run", "-d", "oclgrind"]])
def test_stray_write_is_told_in_the_users_names(opcl, command):
    [finding] = opcl.json(*command, CASES / "off-by-one.cl", status=1)["findings"]
    assert finding["message"] == "line 4 writes out[1024], but out has 1024 elements (work-item 1023)."
    assert [finding[key] for key in ("kind", "line", "buffer", "index", "work_item", "count")] == [
        "out-of-bounds", 4, "out", 1024, [1023], 1]
    assert finding["explanation"] and finding["cure"]


def test_race_is_one_finding_with_a_count(opcl):
    result = opcl.json("check", CASES / "racing-sum.cl", "--global", "64", status=1)
    assert places(result) == [("data-race", 3)]
    assert result["findings"][0]["count"] >= 63


def test_return_before_barrier(opcl):
    result = opcl.json("check", CASES / "return-before-barrier.cl", "--global", "8", "--local", "8",
                       "--arg", "tile=local:8", "--arg", "n=6", status=1)
    assert places(result) == [("barrier-divergence", 7)]


def test_missing_barrier_shows_both_places(opcl):
    outcome = opcl("check", CASES / "missing-barrier.cl", status=1)
    assert re.findall(r"missing-barrier\.cl:(\d+):\d+: ([\w-]+):", outcome.stdout) == [
        ("5", "data-race"), ("6", "note")]


def test_flood_of_one_fault_hides_no_other(opcl):
    result = opcl.json("check", CASES / "two-faults.cl", "--global", "4096", status=1)
    assert [(each["line"], each["buffer"], each["count"]) for each in result["findings"]] == [
        (4, "in", 4096), (5, "out", 1)]


def test_simulators_failure_is_not_blamed_on_the_kernel(opcl):
    result = opcl.json("check", CASES / "correct-but-awkward.cl")
    assert result["findings"] == [] and result["buffers"]["out"]["changed"]
    assert "could not run" in result["notes"][0]


def test_unset_local_memory(opcl):
    result = opcl.json("check", CASES / "unset-local.cl", "--global", "8", "--local", "8", status=1)
    assert places(result) == [("uninitialized", 5), ("uninitialized", 7)]


def test_padding_is_no_finding_but_an_unset_field_is(opcl, sandbox):
    source = write(sandbox, "k.cl", """typedef struct { char a; int b; } Padded;
        typedef struct { int a, b; } Tight;
        kernel void k (global Padded *padded, global Tight *tight) {
          Padded p; p.a = 1; p.b = 2; padded[0] = p;
          Tight t; t.a = 1; tight[0] = t;
        }""")
    assert places(opcl.json("check", source, "--global", "1", status=1)) == [("uninitialized", 5)]


def test_fault_in_a_header_has_its_column_in_characters(opcl, sandbox):
    write(sandbox, "put.h", "\nvoid put (global int *p) { /* é */ p[-1] = 1; }\n")
    source = write(sandbox, "k.cl", '#include "put.h"\nkernel void k (global int *out) { put (out); }')
    [finding] = opcl.json("check", source, "--global", "1", status=1)["findings"]
    assert [finding[key] for key in ("file", "line", "column", "buffer", "index")] == ["put.h", 2, 42, "out", -1]


def test_million_racing_work_items_give_one_partial_finding(opcl, sandbox):
    source = write(sandbox, "k.cl", "kernel void k (global int *out) { out[0] = get_global_id (0); }")
    result = opcl.json("check", source, "--global", "1048576", "--arg", "out=zeros:1", "--expect", "out=-1", status=1)
    assert places(result) == [("data-race", 1)]
    assert result["partial"] and result["buffers"] == {} and "partial" in result["notes"][0]


def test_full_check_finds_a_fault_in_the_middle(opcl, sandbox):
    source = write(sandbox, "k.cl", "kernel void k (global int *out) { if (get_global_id (0) == 30000) out[1] = 1; }")
    flags = ["--global", "66000", "--arg", "out=zeros:1"]
    assert "first and last" in opcl("check", source, *flags, status=0).stdout
    assert opcl.json("check", source, *flags, "--full", status=1)["findings"][0]["work_item"] == [30000]


def test_endless_flood_is_reported_at_the_timeout(opcl, sandbox):
    source = write(sandbox, "k.cl", "kernel void k (global int *out) { for (long i = 1;; i++) out[i] = 1; }")
    result = opcl.json("check", source, "--global", "1", "--timeout", "3", status=3)
    assert places(result) == [("out-of-bounds", 1)]
    assert "[check]" in result["error"]["message"]


def test_check_sizes_apply_unless_a_flag_sets_the_param(opcl, sandbox):
    write(sandbox, "k.cl", "kernel void k (global int *out) { out[get_global_id (0)] = 1; }")
    write(sandbox, "k.opcl", "[params]\nn=100000000\n[check]\nn=8\n[step k]\nglobal={n}\narg.out=zeros:{n}\n")
    assert opcl.json("check", "k.opcl")["steps"][0]["global"] == [8]
    assert opcl.json("check", "k.opcl", "--set", "n=4")["steps"][0]["global"] == [4]
    assert "50 bytes for each byte" in opcl("check", "k.opcl", "--set", "n=2000000000", status=2).stderr


@pytest.mark.parametrize("example", sorted(EXAMPLES.rglob("*.opcl")), ids=lambda path: path.stem)
def test_examples_check_clean(opcl, example):
    assert opcl.json("check", example)["findings"] == []


def test_missing_simulator_comes_with_its_package(opcl):
    assert "package oclgrind" in opcl("check", CASES / "add.cl", env={"OPCL_SIMULATOR": ""}, status=2).stderr


def test_stray_read_on_a_real_device_offers_check(opcl):
    [finding] = opcl.json("run", CASES / "add.cl", "--arg", "a=iota:10", "--global", "1000", "--arg", "n=1000",
                          status=1)["findings"]
    assert (finding["kind"], finding["buffer"], finding["index"]) == ("out-of-bounds", "c", 10)
    assert "outside a," in finding["message"] and "opcl check" in finding["message"]
    opcl("run", CASES / "add.cl", "--arg", "a=nan,1", status=0)


def test_a_race_is_blamed_only_on_the_guesses_of_its_own_step(opcl, sandbox):
    write(sandbox, "two.cl", "kernel void calm (global int *a) { a[get_global_id (0)] = 1; }\n"
                             "kernel void racy (global int *b) { b[0] = get_global_id (0); }\n")
    steps = "[step calm]\n[step racy]\nglobal=8\nlocal=8\n"
    stated = opcl("check", write(sandbox, "two.opcl", steps + "arg.b=zeros:8\n"), status=1)
    assert "calm.a=" in stated.stderr and "may be the cause" not in stated.stderr
    guessed = str(opcl.json("check", write(sandbox, "two.opcl", steps), status=1)["error"])
    assert "racy.b=" in guessed and "calm.a=" not in guessed


@pytest.mark.parametrize("body, suggested", [("local int t; t = 1; x[0] = t;", True), ("x[0] = 1;", False)])
def test_a_wrong_value_suggests_a_check_where_memory_is_shared(opcl, sandbox, body, suggested):
    write(sandbox, "k.cl", f"kernel void k (global int *x) {{ {body} }}")
    notes = opcl.json("run", write(sandbox, "k.opcl", "[buffer x]\ndata=zeros:1\nexpect=2\n"), status=1)["notes"]
    assert any("opcl check" in note for note in notes) == suggested
