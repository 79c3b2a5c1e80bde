"""A worker may be on another machine, so nothing that it answers may crash or hang the command.

OPCL_TEST_SEEDS=200 makes a longer hunt."""

import os

import pytest

from support.paths import BUILD, CASES

SEEDS = range(int(os.environ.get("OPCL_TEST_SEEDS", "2")))
KERNEL = """kernel void k (global const float *a, global float *out, local float *spare, int n, global int *flag) {
  spare[get_local_id (0)] = a[get_global_id (0)]; out[get_global_id (0)] = spare[get_local_id (0)] + n; }
"""
LOOP = "[step k]\nglobal=8\narg.a=iota:8\narg.out=zeros:8\narg.spare=local:8\narg.n=1\narg.flag=zeros:1\n"
TUNE = "tune k.cl --global 4 --budget 1"
CHECK = "check faulty.cl"
CASES_BY_METHOD = {
    "FindDrivers": ["devices", "doctor"],
    "Load": ["info -d 0", "run k.cl", TUNE],
    "Describe": ["info", "info -d 0", "run image.cl"],
    "Build": ["build k.cl", "run k.cl", "export k.cl -o host", TUNE],
    "Run": ["run k.cl --repeat 3", "run loop.opcl", CHECK, TUNE],
    "Fetch": ["build k.cl -o k.clbin"],
    "Measure": ["bench"],
    "Survey": ["doctor"],
    "TryTogether": ["doctor"],
}


@pytest.fixture(autouse=True)
def garbling(sandbox):
    sandbox.env["OPCL_HELPER_DIR"] = str(BUILD / "tests" / "fakes")
    sandbox.write("k.cl", KERNEL)
    sandbox.write("loop.opcl", "[experiment]\nsource=k.cl\n" + LOOP + "[loop l]\nsteps=k\ncount=3\n")
    sandbox.write("image.cl", "kernel void k (write_only image2d_t out) { write_imagef (out, (int2) 0, 1.0f); }\n")
    sandbox.write("faulty.cl", (CASES / "two-faults.cl").read_text())


def test_the_commands_work_while_the_worker_is_honest(opcl, sandbox):
    sandbox.env["OPCL_TEST_GARBLE"] = "honest"
    for command in sorted({command for commands in CASES_BY_METHOD.values() for command in commands} - {CHECK}):
        opcl(*command.split(), status=0)
    assert opcl(*CHECK.split(), "--json").json["findings"]


@pytest.mark.parametrize("method, command", [(m, c) for m, commands in CASES_BY_METHOD.items() for c in commands])
def test_any_reply_gives_a_result_or_a_message(opcl, sandbox, method, command):
    for seed in SEEDS:
        as_json = seed % 2 == 1
        words = command.replace("host", f"host{seed}").split() + ["--json"] * as_json
        outcome = opcl(*words, env={"OPCL_TEST_GARBLE": f"{method} {seed}{command.replace(' ', '')}"})
        text = outcome.stdout + outcome.stderr
        assert outcome.status in (0, 1, 2, 3) and text, f"Seed {seed}: {outcome}"[:4000]
        assert "\033" not in text and "\a" not in text, f"Seed {seed}"
        if as_json:
            assert isinstance(outcome.json, dict)


@pytest.mark.parametrize("command, change, words", [
    ("run k.cl", "Run ms [nan]", "impossible time"),
    (TUNE, "Run repeats (@u 0, @u 9, [1.0])", "times of the repeats"),
    ("run k.cl", "Run changed [uint32 0]", "did not arrive"),
    ("build k.cl", "Build kernels [('k', [" + ", ".join(["('', '', @u 0, @u 0, @u 0)"] * 4097)
     + "], @t 1, @t 1, (@t 0, @t 0, @t 0), @t 0, @t 0)]", "far too long"),
    ("bench", "nothing", "no figure"),
], ids=["time", "repeats", "buffer", "list", "bench"])
def test_nonsense_is_refused_in_words(opcl, command, change, words):
    assert words in opcl(*command.split(), status=2, env={"OPCL_TEST_GARBLE": change}).stderr


def test_unfit_names_and_groups_give_way_to_harmless_ones(opcl):
    parameters = "[('../up', 'int*', @u 0x119b, @u 0, @u 0), ('a', 'int', 0, 0, 0), ('a', 'int', 0, 0, 0)]"
    change = f"Build kernels [('x/y\\nz', {parameters}, @t 0, @t 0, (@t 4, @t 0, @t 0), @t 0, @t 0)]"
    result = opcl.json("run", "k.cl", status=2, env={"OPCL_TEST_GARBLE": change})
    [kernel] = result["kernels"]
    assert kernel["name"] == "x_y z" and [parameter["name"] for parameter in kernel["parameters"]] == ["0", "a", "2"]
    assert "no kernel" in result["error"]["message"]


def test_a_log_cannot_point_at_a_file_that_was_not_sent(opcl, sandbox):
    sandbox.write("private.txt", "secret\n")
    change = {"OPCL_TEST_GARBLE": "Build log b'opcl-include-0/private.txt:1:1: warning: look'"}
    [diagnostic] = opcl.json("build", "k.cl", env=change)["diagnostics"]
    assert diagnostic.get("file") is None and "private.txt:1: look" in diagnostic["message"]
