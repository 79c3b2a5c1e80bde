"""Whatever is kept from run to run, each gives what a fresh process would."""

import random

import numpy as np
import pytest

from support.drivers import MAIN_KEY
from support.paths import BUILD, CASES

TRUST = CASES / "trust"
COUNTERS = {
    "global": (TRUST / "counter.cl").read_text(),
    "static": "int next (void) { static int n; return ++n; }\nkernel void k (global int *out) { *out = next (); }",
    "static in a kernel": "kernel void k (global int *out) { static global int n = 0; *out = ++n; }",
}
# Each driver has variables outside functions in one version of the language only.
STANDARD = "-cl-std=CL3.0" if MAIN_KEY == "conda-pocl" else "-cl-std=CL2.0"
COUNT_ONCE = [f"--options={STANDARD}", "--global", "1", "--arg", "out=0", "--print", "out"]


def first_value(result, name="out"):
    return result["buffers"][name]["values"][0]


@pytest.mark.parametrize("kind", COUNTERS)
def test_a_programs_variables_start_anew_in_each_run(opcl, sandbox, kind):
    # PoCL 3.1 keeps a kernel's static variable in local memory, and never sets it. In a new process that memory is
    # zero, unless the sanitizer fills it.
    sandbox.env["ASAN_OPTIONS"] += ":max_malloc_fill_size=0"
    path = sandbox.write("k.cl", COUNTERS[kind])
    result = opcl.json("run", path, *COUNT_ONCE, "--repeat=2")
    assert (first_value(result), result["measurement"]["runs"]) == (1, 2)

    running = opcl.start("run", path, *COUNT_ONCE, "--watch", "--json")
    for text in (COUNTERS[kind] + "\n", COUNTERS[kind], ""):
        assert first_value(running.read_json()) == 1
        path.write_text(text)


def test_variables_start_anew_in_each_test_also_from_a_binary(opcl, sandbox):
    sandbox.write("k.cl", COUNTERS["global"])
    opcl("build", "k.cl", f"--options={STANDARD}", "-o", "k.clbin", status=0)
    for name, source in enumerate(["k.cl", "k.cl", "k.clbin", "k.clbin"]):
        sandbox.write(f"{name}.opcl", f"[experiment]\nsource={source}\noptions={STANDARD}\n"
                                      "[buffer out]\ndata=0\nexpect=1\n[step a]\nglobal=1\n")
    assert opcl.json("test", ".")["counts"]["passed"] == 4
    assert first_value(opcl.json("run", "3.opcl", "--repeat=3", "--print", "out")) == 1


def test_variables_last_through_the_passes_of_one_run(opcl, sandbox):
    sandbox.write("k.cl", COUNTERS["global"])
    sandbox.write("k.opcl", "[step a]\n[loop l]\nsteps=a\ncount=3\n")
    assert first_value(opcl.json("run", "k.opcl", *COUNT_ONCE, "--repeat=1")) == 3


def pose_as_gpu(sandbox):
    sandbox.env["LD_PRELOAD"] = str(BUILD / "tests" / "fakes" / "libas-gpu.so")
    sandbox.env["ASAN_OPTIONS"] += ":verify_asan_link_order=0"


@pytest.mark.drivers("pocl")
def test_write_through_const_is_seen_where_the_driver_drops_the_warning(opcl, sandbox):
    sandbox.add_driver("rusticl")
    result = opcl.json("run", TRUST / "writes-const.cl", "-d", "rusticl", "--arg", "in=fill:1000000:1", "--repeat=5")
    assert [(buffer["changed"], buffer["max"]) for buffer in result["buffers"].values()] == [(True, 2), (True, 2)]


@pytest.mark.parametrize("as_gpu", [False, True])
@pytest.mark.parametrize("at", [0, 2_500_000, 5_000_002])
def test_one_byte_written_through_const_is_seen_and_undone(opcl, sandbox, as_gpu, at):
    if as_gpu:
        pose_as_gpu(sandbox)
    sandbox.write("k.cl", """kernel void k (global const uchar *in, global const uchar *other, global int *out, int at)
        { union { global const uchar *a; global uchar *b; } p = { in }; *out = ++p.b[at] + other[at]; }""")
    result = opcl.json("run", "k.cl", "--global", "1", "--arg", "in=fill:5000003:1", "--arg", "other=fill:5000003:7",
                       "--arg", "out=0", "--arg", f"at={at}", "--repeat=3", "--print", "out")
    assert first_value(result) == 9
    assert [buffer["changed"] for buffer in result["buffers"].values()] == [True, False, True]


@pytest.mark.drivers("pocl", "conda-pocl")
def test_kept_binary_is_not_used_under_other_settings_of_the_driver(opcl, sandbox):
    sandbox.write("k.cl", "kernel void k (global int *out) { *out = V; }")

    def run(flags):
        return first_value(opcl.json("run", "k.cl", "--global", "1", "--arg", "out=0", "--print", "out",
                                     env={"POCL_EXTRA_BUILD_FLAGS": flags}))
    assert [run(f"-DV={value}") for value in (1, 1, 1, 2)] == [1, 1, 1, 2]

    sandbox.write("k.cl", "#include <opcl-v.h>\nkernel void k (global int *out) { *out = V; }")
    for value in (3, 3, 4):
        sandbox.write("far/opcl-v.h", f"#define V {value}\n")
        assert run(f"-I{sandbox.work}/far") == value


BODIES = [
    "out[i] = in[i] * k + H;",
    "out[i] += in[i] + D;",
    "out[i] = ((global int *) in)[i] += k;",
    "if (i == 0) out[0] += ++launches;",
    "if (i % 2) out[i] = k;",
    "out[i + 1] = k;",
    "out[i] = undeclared;",
]
CHOICES = {
    "body": BODIES, "header": [1, 2, 3], "table": [1, 2, 3], "define": [0, 5], "k": [1, 2, 3], "n": [8, 9, 1_100_000],
    "in": ["iota:{n}", "random:{n}", "zeros:{n}", "@in.npy", "expr:{n}:i % 7"],
    "out": ["zeros:{n}", "fill:{n}:4", "iota:{n}"],
    "loop": ["", "count=3", "count=2\nswap=in;out", "count=2\nreset=out"],
    "expect": ["", "expect=reference", "expect=zeros:{n}"],
}


def write_changes(sandbox, state, name):
    """Writes the one file that holds the choice of this name."""
    if name == "body":
        variable = "global int launches;" if "launches" in state["body"] else ""
        sandbox.write("k.cl", f"""#include "k.h"\n{variable}
            kernel void f (global const int *in, global int *out, int k, int n)
            {{ int i = get_global_id (0); if (i < n) {{ {state["body"]} }} }}""")
    elif name == "header":
        sandbox.write("k.h", f"#define H {state['header']}\n")
    elif name == "table":
        np.save(sandbox.work / "new.npy", np.full(CHOICES["n"][-1], state["table"], np.int32))
        (sandbox.work / "new.npy").replace(sandbox.work / "in.npy")
    else:
        loop = f"[loop l]\nsteps=f\n{state['loop']}" if state["loop"] else ""
        sandbox.write("k.opcl", f"[experiment]\noptions={STANDARD} -DD={state['define']}\n"
                                f"[params]\nk={state['k']}\nn={state['n']}\n[buffer in]\ndata={state['in']}\n"
                                f"[buffer out]\ndata={state['out']}\n{state['expect']}\n"
                                f"[step f]\nglobal={{n}}\n{loop}\n")


@pytest.mark.parametrize("seed, as_gpu", [(1, False), (2, False), (3, True)])
def test_random_edits_give_what_a_fresh_process_does(opcl, sandbox, seed, as_gpu):
    if as_gpu:
        pose_as_gpu(sandbox)
    chance = random.Random(seed)
    state = {name: chance.choice(values[:4]) for name, values in CHOICES.items()} | {"n": CHOICES["n"][-1]}
    for name in ("body", "header", "table", "k"):
        write_changes(sandbox, state, name)

    command = ["run", "k.opcl", "--json", "--print", "out[0:8]", "--print", "in[0:8]"]
    warm, n_good = opcl.start(*command, "--watch"), 0
    for turn in range(14):
        ours = warm.read_json()
        fresh = opcl(*command, env={"XDG_CACHE_HOME": str(sandbox.home / f"cache-{turn}")}).json
        for member in ("ok", "buffers", "findings", "error"):
            assert ours.get(member) == fresh.get(member), (turn, state)
        n_good += bool(ours.get("buffers"))

        reads_table = state["in"] == "@in.npy" and "undeclared" not in state["body"]
        name = chance.choice([name for name in [*CHOICES, "body", "k"] if name != "table" or reads_table])
        state[name] = chance.choice([value for value in CHOICES[name] if value != state[name]])
        write_changes(sandbox, state, name)
    assert n_good >= 5
