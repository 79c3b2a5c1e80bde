"""opcl check: what it finds, how it tells it, and what it admits to having left out."""

import re

import pytest

from support.paths import CASES

CHECK = CASES / "check"


def places(result):
    return [(finding["kind"], finding["line"]) for finding in result["findings"]]


def test_correct_kernel_has_no_finding(opcl):
    result = opcl.json("check", CASES / "add.cl", "--print", "c[0:2]")
    assert (result["findings"], result["notes"], result["partial"]) == ([], [], False)
    assert result["buffers"]["c"]["values"] == [100, 102]


@pytest.mark.parametrize("device", [[], ["-d", "oclgrind"]], ids=["main", "oclgrind"])
def test_stray_write_is_told_in_the_users_names(opcl, sandbox, device):
    if device:
        sandbox.add_driver("oclgrind")
    [finding] = opcl.json("check", *device, CASES / "off-by-one.cl", status=1)["findings"]
    assert finding["message"] == "line 4 writes out[1024], but out has 1024 elements (work-item 1023)."
    assert [finding[key] for key in ("kind", "line", "buffer", "index", "work_item", "count")] == [
        "out-of-bounds", 4, "out", 1024, [1023], 1]
    assert finding["explanation"] and finding["cure"]


def test_race_is_one_finding_with_a_count_and_its_cure(opcl):
    [finding] = opcl.json("check", CASES / "racing-sum.cl", "--global", "64", status=1)["findings"]
    assert (finding["kind"], finding["line"]) == ("data-race", 3) and finding["count"] >= 63
    assert "atomic" in finding["cure"]


def test_a_global_id_in_a_tile_is_cured_by_the_local_one(opcl, sandbox):
    sandbox.write("k.cl", "kernel void k (global int *out) { local int tile[8]; tile[get_global_id (0)] = 1; }")
    [finding] = opcl.json("check", "k.cl", "--global", "16", "--local", "8", status=1)["findings"]
    assert "get_local_id" in finding["cure"]


def test_return_before_barrier(opcl):
    result = opcl.json("check", CASES / "return-before-barrier.cl", "--global", "8", "--local", "8",
                       "--arg", "tile=local:8", "--arg", "n=6", status=1)
    assert places(result) == [("barrier-divergence", 7)]


def test_missing_barrier_shows_both_places(opcl):
    outcome = opcl("check", CASES / "missing-barrier.cl", status=1)
    assert re.findall(r"^\S*missing-barrier\.cl:(\d+):\d+: ([\w-]+):", outcome.stdout, re.M)[:2] == [
        ("5", "data-race"), ("6", "note")]


def test_flood_of_one_fault_hides_no_other(opcl):
    result = opcl.json("check", CASES / "two-faults.cl", "--global", "4096", status=1)
    assert [(each["line"], each["buffer"], each["count"]) for each in result["findings"]] == [
        (4, "in", 4096), (5, "out", 1)]


@pytest.mark.parametrize("arguments", [
    [CASES / "correct-but-awkward.cl"],
    [CHECK / "clamped.cl", "--arg", "in=iota:8x8"],
    [CHECK / "float-sum.cl", "--arg", "in=fill:64:1", "--arg", "sum=0"],
    [CASES / "add.cl", "--options=-cl-std=CL3.0"],
], ids=lambda arguments: arguments[0].stem)
def test_what_only_looks_wrong_is_clean(opcl, arguments):
    result = opcl.json("check", *arguments)
    assert (result["findings"], result["unchecked"]) == ([], [])


@pytest.mark.parametrize("name, kernel, kind, line", [
    ("unset", "by_macro", "uninitialized", 2),
    ("unset", "aligned", "uninitialized", 3),
    ("unset", "itself", "uninitialized", 4),
    ("barriers", "two_calls", "barrier-divergence", 1),
    ("barriers", "two_passes", "barrier-divergence", 1),
    ("images", "shift", "out-of-bounds", 4),
    ("arithmetic", "divide", "arithmetic", 1),
    ("arithmetic", "convert", "arithmetic", 2),
])
def test_a_hidden_fault_is_found(opcl, name, kernel, kind, line):
    flags = ["--arg", "a=7,7", "--arg", "b=2,0"] * (name == "arithmetic")
    assert places(opcl.json("check", CHECK / f"{name}.cl", "-k", kernel, *flags, status=1)) == [(kind, line)]


def test_unset_local_memory(opcl):
    result = opcl.json("check", CASES / "unset-local.cl", "--global", "8", "--local", "8", status=1)
    assert places(result) == [("uninitialized", 5), ("uninitialized", 7)]


def test_padding_is_no_finding_but_an_unset_field_is(opcl, sandbox):
    sandbox.write("k.cl", """typedef struct { char a; int b; } Padded;
        typedef struct { int a, b; } Tight;
        kernel void k (global Padded *padded, global Tight *tight) {
          Padded p; p.a = 1; p.b = 2; padded[0] = p;
          Tight t; t.a = 1; tight[0] = t;
        }""")
    assert places(opcl.json("check", "k.cl", "--global", "1", status=1)) == [("uninitialized", 5)]


def test_fault_in_a_header_has_its_column_in_characters(opcl, sandbox):
    sandbox.write("put.h", "\nvoid put (global int *p) { /* é */ p[-1] = 1; }\n")
    sandbox.write("k.cl", '#include "put.h"\nkernel void k (global int *out) { put (out); }')
    [finding] = opcl.json("check", "k.cl", "--global", "1", status=1)["findings"]
    assert [finding[key] for key in ("file", "line", "column", "buffer", "index")] == ["put.h", 2, 42, "out", -1]


def test_a_pointer_is_followed_into_a_linked_source(opcl, sandbox):
    sandbox.write("a.cl", "int next (global int *p);\nkernel void k (global int *out) { out[0] = next (out + 3); }")
    sandbox.write("b.cl", "\n\nint next (global int *p) { return p[1]; }")
    [finding] = opcl.json("check", "a.cl", "b.cl", "--global", "1", "--arg", "out=zeros:4", status=1)["findings"]
    assert [finding[key] for key in ("file", "line", "buffer", "index")] == ["b.cl", 3, "out", 4]


def test_one_race_among_a_million_work_items_is_found(opcl):
    result = opcl.json("check", CHECK / "middle-group.cl", "--global", "1048576", status=1)
    [finding] = result["findings"]
    assert (finding["kind"], finding["buffer"], finding["index"], result["partial"]) == ("data-race", "out", 7, False)


@pytest.mark.parametrize("victim", [5, 4000])
def test_a_buffer_too_large_for_its_shadows_is_checked_in_slices(opcl, sandbox, victim):
    sandbox.write("k.cl", "kernel void k (global int *out, int to) { int i = get_global_id (0); out[i ? i : to] = i; }")
    result = opcl.json("check", "k.cl", "--global", "4096", "--arg", f"to={victim}", status=1,
                       env={"OPCL_SHADOW_BYTES": "12000"})
    assert [(each["kind"], each["index"]) for each in result["findings"]] == [("data-race", victim)]
    assert not result["partial"]


def test_a_later_step_sees_all_that_an_earlier_one_wrote(opcl):
    assert "PASS" in opcl("test", CHECK / "indirect.opcl", "--check", status=0).stdout


def test_the_cause_comes_before_its_echoes(opcl):
    first = opcl.json("check", CHECK / "buried.opcl", status=1)["findings"][0]
    assert [first[key] for key in ("kind", "line", "step", "pass")] == ["data-race", 2, "b", 0]


def test_a_swapped_buffer_has_its_parameters_name(opcl):
    [finding] = opcl.json("check", CHECK / "swapped.opcl", status=1)["findings"]
    assert "writes to[8]" in finding["message"] and finding["pass"] == 1


def test_hundreds_of_faulty_places_are_each_found(opcl, sandbox):
    sandbox.write("k.cl", "kernel void k (global int *out) {\n" + "out[9] = 1;\n" * 200 + "}")
    result = opcl.json("check", "k.cl", "--global", "1", "--arg", "out=zeros:1", status=1)
    assert places(result) == [("out-of-bounds", line) for line in range(2, 202)]


def test_an_endless_stray_loop_is_ended_and_reported(opcl, sandbox):
    sandbox.write("k.cl", "kernel void k (global int *out) { for (long i = 1;; i++) out[i] = 1; }")
    assert places(opcl.json("check", "k.cl", "--global", "1", status=1)) == [("out-of-bounds", 1)]


def test_check_sizes_apply_unless_a_flag_sets_the_param(opcl, sandbox):
    sandbox.write("k.cl", "kernel void k (global int *out) { out[get_global_id (0)] = 1; }")
    sandbox.write("k.opcl", "[params]\nn=1000\n[check]\nn=8\n[step k]\nglobal={n}\narg.out=zeros:{n}\n")
    for flags, size in [([], 8), (["--set", "n=4"], 4), (["--full"], 1000)]:
        assert opcl.json("check", "k.opcl", *flags)["steps"][0]["global"] == [size]


def test_an_array_gets_its_length_from_another_source(opcl, sandbox):
    sandbox.write("a.cl", "extern constant int t[];\nkernel void k (global int *o) { o[0] = t[o[0]]; }")
    sandbox.write("b.cl", "constant int t[4] = { 1, 2, 3, 4 };")
    opcl("check", "a.cl", "b.cl", "--global", "1", "--arg", "o=3", status=0)
    [finding] = opcl.json("check", "a.cl", "b.cl", "--global", "1", "--arg", "o=4", status=1)["findings"]
    assert (finding["kind"], finding["buffer"], finding["index"]) == ("out-of-bounds", "t", 4)


def test_a_binary_is_no_clean_pass(opcl):
    opcl("build", CASES / "add.cl", "-o", "add.clbin", status=0)
    result = opcl.json("check", "add.clbin", status=4)
    assert result["partial"] and "needs the source" in result["unchecked"][0]["reason"]


def test_what_cannot_be_followed_is_listed_at_its_line(opcl, sandbox):
    sandbox.write("k.cl", 'kernel void k (global int *out) {\n  __asm__ ("");\n  out[0] = 1;\n}')
    result = opcl.json("check", "k.cl", "--global", "1", status=4)
    assert [(each["file"], each["line"]) for each in result["unchecked"]] == [("k.cl", 2)]


def test_stray_read_that_was_not_checked_offers_check(opcl):
    [finding] = opcl.json("run", CASES / "add.cl", "--arg", "a=iota:10", "--global", "1000", "--arg", "n=1000",
                          status=1)["findings"]
    assert (finding["kind"], finding["buffer"], finding["index"]) == ("out-of-bounds", "c", 10)
    assert "outside a," in finding["message"] and "opcl check" in finding["message"]
    opcl("run", CASES / "add.cl", "--arg", "a=nan,1", status=0)


def test_a_race_is_blamed_only_on_the_guesses_of_its_own_step(opcl, sandbox):
    sandbox.write("two.cl", "kernel void calm (global int *a) { a[get_global_id (0)] = 1; }\n"
                            "kernel void racy (global int *b) { b[0] = get_global_id (0); }\n")
    steps = "[step calm]\n[step racy]\nglobal=8\nlocal=8\n"
    stated = opcl("check", sandbox.write("two.opcl", steps + "arg.b=zeros:8\n"), status=1)
    assert "calm.a=" in stated.stderr and "may be the cause" not in stated.stderr
    guessed = str(opcl.json("check", sandbox.write("two.opcl", steps), status=1)["error"])
    assert "racy.b=" in guessed and "calm.a=" not in guessed


@pytest.mark.parametrize("body, suggested", [("local int t; t = 1; x[0] = t;", True), ("x[0] = 1;", False)])
def test_a_wrong_value_suggests_a_check_where_memory_is_shared(opcl, sandbox, body, suggested):
    sandbox.write("k.cl", f"kernel void k (global int *x) {{ {body} }}")
    notes = opcl.json("run", sandbox.write("k.opcl", "[buffer x]\ndata=zeros:1\nexpect=2\n"), status=1)["notes"]
    assert any("opcl check" in note for note in notes) == suggested
