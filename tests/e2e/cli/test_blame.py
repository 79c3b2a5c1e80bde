"""A cause is named only where there is evidence of it."""

import re

import pytest

from support.paths import CASES


@pytest.mark.drivers("pocl")
def test_large_private_arrays_run(opcl):
    result = opcl.json("run", CASES / "trust" / "large-private.cl", "--global", "4096", "--local", "4096")
    assert result["buffers"]["out"]["sum"] == sum((i + i % 2048) % 4096 for i in range(4096))


@pytest.mark.drivers("pocl")
def test_too_much_private_memory_is_named_with_a_local_size_that_works(opcl, sandbox):
    sandbox.write("k.cl", """kernel void k (global int *out) { int row[32768]; size_t i = get_global_id (0);
        row[out[i]] = 1; barrier (CLK_LOCAL_MEM_FENCE); out[i] += row[out[i]]; }""")
    flags = ["run", "k.cl", "--global", "4096", "--local"]
    message = opcl.json(*flags, "4096", status=3)["error"]["message"]
    assert "private memory" in message and "outside a buffer" not in message
    opcl(*flags, re.search(r"Use local size (\d+)", message)[1], status=0)


@pytest.mark.drivers("pocl")
def test_crash_that_is_no_bad_address_is_not_blamed_on_one(opcl, sandbox):
    sandbox.write("k.cl", "kernel void k (global int *out) { if (*out == 0) __builtin_trap (); }")
    message = opcl.json("run", "k.cl", "--global", "1", status=3)["error"]["message"]
    assert "crashed the driver" in message and "outside a buffer" not in message


@pytest.mark.parametrize("loop, where", [("", 'step "one"'), ("[loop l]\nsteps=one\ncount=3", 'step "one", pass 0')])
def test_launch_that_fails_before_others_succeed_is_an_error(opcl, sandbox, loop, where):
    sandbox.remove_drivers()
    sandbox.add_fake("builtin-drops")
    step = "global=4\nparameters=int *a, int *b, int *out\n"
    sandbox.write("k.opcl", f"[experiment]\nsource=builtin:fake.add\n[step one]\n{step}[step two]\n{step}{loop}\n")
    result = opcl.json("run", "k.opcl", "-d", "0", status=3)
    message = result["error"]["message"]
    assert where in message and "CL_INVALID_OPERATION" in message and "outside" not in message
    assert not any("time_ms" in step for step in result["steps"])


def test_mismatch_gives_its_step_row_and_column_and_no_idle_advice(opcl, sandbox):
    sandbox.write("k.cl", """
        kernel void make (global int *m) { m[get_group_id (0) * 4 + get_local_id (0)] = get_global_id (0) != 6; }
        kernel void total (global const int *m, global int *sum) { *sum = m[0]; }""")
    sandbox.write("k.opcl", "[buffer m]\ndata=zeros:3x4\nexpect=fill:12:1\n[buffer sum]\ndata=0\n"
                            "[step make]\nglobal=12\nlocal=4\n[step total]\nglobal=1\n")
    result = opcl.json("run", "k.opcl", status=1)
    [finding] = result["findings"]
    assert "m[6] (row 1, column 2) is 0" in finding["message"] and 'Step "make"' in finding["message"]
    assert (finding["step"], result.get("notes", [])) == ("make", [])


@pytest.mark.parametrize("barrier, words", [("", "has no barrier"), ("barrier (CLK_LOCAL_MEM_FENCE);", "whether they")])
def test_barrier_is_said_to_be_missing_only_where_there_is_none(opcl, sandbox, barrier, words):
    sandbox.write("k.cl", f"kernel void k (global int *a) {{ local int t[1]; t[0] = 5; {barrier} a[0] = t[0]; }}")
    [note] = opcl.json("run", "k.cl", "--arg", "a=0", "--expect", "a=1", status=1)["notes"]
    assert words in note and ("barrier" in note) == (not barrier)


def test_time_of_a_step_in_a_loop_is_called_a_total(opcl, sandbox):
    sandbox.write("k.cl", "kernel void k (global int *a) { a[get_global_id (0)]++; }")
    sandbox.write("k.opcl", "[buffer a]\ndata=zeros:8\n[step k]\nglobal={8 - t}\n[loop l]\nsteps=k\ncount=3\n")
    printed = opcl("run", "k.opcl", status=0).stdout
    assert re.search(r"ms in total for 3 passes on .* \(in the first: global 8,", printed)


@pytest.mark.parametrize("launch, status", [(["--global", "8"], 1), ([], 0)])
def test_packed_three_vectors_are_explained(opcl, sandbox, launch, status):
    sandbox.write("k.cl", "kernel void k (global uchar3 *v) { v[get_global_id (0)] += (uchar3) 1; }")
    sandbox.write("v.bin", bytes(range(1, 25)))
    told = opcl("run", "k.cl", "--arg", "v=@v.bin", *launch, status=status).stderr
    assert "A uchar3 takes 4 bytes" in told and "vload3" in told
