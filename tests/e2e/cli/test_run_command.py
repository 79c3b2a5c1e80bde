"""Arguments, files, steps, expectations and printing."""

import numpy as np
import pytest

from support.paths import CASES

ADD = CASES / "add.cl"
SCALARS = {"char": np.int8, "uchar": np.uint8, "short": np.int16, "ushort": np.uint16, "int": np.int32,
           "uint": np.uint32, "long": np.int64, "ulong": np.uint64, "float": np.float32, "double": np.float64}
WIDTHS = [1, 2, 3, 4, 8, 16]

PIPELINE = """[experiment]
format=1
source=steps.cl
[params]
n=4
[buffer data]
data=iota:{n}
[step first]
kernel=scale
arg.by=2
[step second]
kernel=shift
arg.by=1
"""


@pytest.fixture
def pipeline(sandbox):
    sandbox.write("deep/steps.cl", "kernel void scale (global int *data, int by) { data[get_global_id (0)] *= by; }\n"
                                   "kernel void shift (global int *data, int by) { data[get_global_id (0)] += by; }\n")
    sandbox.write("deep/steps.opcl", PIPELINE)
    return "deep/steps.opcl"


@pytest.mark.parametrize("scalar", SCALARS)
def test_every_type_makes_the_round_trip(opcl, sandbox, scalar):
    kind = SCALARS[scalar]
    limits = np.finfo(kind) if scalar in ("float", "double") else np.iinfo(kind)
    values = np.array([limits.max, limits.min, *range(1, 15)], kind)
    types = {width: scalar + (str(width) if width > 1 else "") for width in WIDTHS}
    parameters = ", ".join(f"{name} v{width}, global {name} *out{width}" for width, name in types.items())
    sandbox.write("k.cl", f"kernel void k ({parameters}) {{ {' '.join(f'*out{w} = v{w};' for w in WIDTHS)} }}")

    flags = [f"--arg=v{w}={','.join(map(str, values[:w]))}" for w in WIDTHS] + [f"--print=out{w}" for w in WIDTHS]
    buffers = opcl.json("run", "k.cl", "--global", "1", *flags)["buffers"]
    for width, name in types.items():
        assert buffers[f"out{width}"]["type"] == name
        assert np.array_equal(np.array(buffers[f"out{width}"]["values"], kind), values[:width])


def test_constant_local_half_and_null_pointers(opcl, sandbox):
    sandbox.write("k.cl", """kernel void k (constant float *in, local float *tile, global half *out, global int *none)
        { int i = get_local_id (0); tile[i] = in[i]; barrier (CLK_LOCAL_MEM_FENCE);
          vstore_half (tile[3 - i] + (none != 0), i, out); }""")
    result = opcl.json("run", "k.cl", "--arg", "in=0.5,1,2,3", "--arg", "tile=local:4", "--arg", "none=null",
                       "--local", "4", "--print", "out")
    assert result["buffers"]["out"]["values"] == [3, 2, 1, 0.5]


def test_offset_moves_the_ids(opcl):
    result = opcl.json("run", CASES / "hello.cl", "--global", "1", "--offset", "5")
    assert result["output"] == "hello from 5\n"


def test_summary_leaves_out_what_is_not_finite(opcl):
    words = ["run", ADD, "--arg", "a=nan,inf,-inf,1,2", "--arg", "b=zeros:5", "--print", "c"]
    buffers = opcl.json(*words)["buffers"]
    assert buffers["c"] == {"type": "float", "shape": [5], "changed": True, "min": 1, "max": 2, "mean": 1.5, "sum": 3,
                            "deviation": 0.5, "nan": 1, "inf": 2, "values": ["nan", "inf", "-inf", 1, 2]}
    assert buffers["b"]["changed"] is False and "values" not in buffers["b"]
    assert "min 1  max 2  mean 1.5  1 nan  2 inf" in opcl(*words, status=0).stdout
    assert opcl.json("run", ADD, "--arg", "a=nan,nan")["buffers"]["c"]["mean"] == "nan"


def test_run_that_changes_nothing_says_so(opcl):
    note, = opcl.json("run", ADD, "--arg", "n=0")["notes"]
    assert note in opcl("run", ADD, "--arg", "n=0", status=0).stderr


def test_files_go_in_and_out(opcl, sandbox):
    a, b = np.random.default_rng(1).random((2, 6, 5), np.float32)
    np.save(sandbox.work / "a {1}.npy", a)
    b.tofile(sandbox.work / "b.bin")
    opcl("run", ADD, "--arg", "a=@a {1}.npy", "--arg", "1=@b.bin", "--save", "c=c.npy", "--save", "2=c.bin", status=0)
    assert np.array_equal(np.load(sandbox.work / "c.npy").ravel(), (a + b).ravel())
    assert (sandbox.work / "c.bin").read_bytes() == (a + b).tobytes()


def test_long_buffer_is_printed_in_full_and_in_order(opcl):
    count = 600_000
    expected = [100 + 2 * i for i in range(count)]
    words = ["run", ADD, "--global", str(count), "--print", "c"]
    assert opcl.json(*words)["buffers"]["c"]["values"] == expected
    lines = opcl(*words, status=0).stdout.split("c:\n")[1].splitlines()
    assert [float(word) for line in lines for word in line.split("]")[1].split()] == expected


@pytest.mark.parametrize("part, text", [("data", "0 2\n4 6\n\n8 10\n12 14"), ("data[2:6]", "4 6\n\n8 10"),
                                        ("data[1:4]", "2 4 6"), ("data[7]", "14"), ("0[:1]", "0"),
                                        ("data[5:]", "10 12 14")])
def test_whole_rows_are_printed_as_a_matrix(opcl, part, text):
    outcome = opcl("run", CASES / "windows.cl", "--arg", "data=iota:2x2x2", "--global", "8", "--print", part, status=0)
    assert [line.split() for line in outcome.stdout.split(":\n")[-1].splitlines()] \
        == [line.split() for line in text.splitlines()]


@pytest.mark.parametrize("flags, values", [
    ([], [1, 3, 5, 7]),
    (["--set", "n=2"], [1, 3]),
    (["--arg", "data=5,6"], [11, 13]),
    (["--arg", "by=10", "--step", "second"], [10, 12, 14, 16]),
    (["--step", "first", "--arg", "1=3", "--step", "second", "-k", "scale"], [0, 3, 6, 9]),
    (["--arg", "data=@in.npy"], [15, 17]),
])
def test_flags_override_an_experiment_of_several_steps(opcl, sandbox, pipeline, flags, values):
    np.save(sandbox.work / "in.npy", np.array([7, 8], np.int32))
    assert opcl.json("run", pipeline, *flags, "--print", "data")["buffers"]["data"]["values"] == values


def test_unclear_override_lists_the_choices(opcl, pipeline):
    assert "first, second" in opcl("run", pipeline, "--arg", "by=3", status=2).stderr
    assert "are: n" in opcl("run", pipeline, "--set", "m=3", status=2).stderr


def test_source_picks_up_its_experiment_and_says_so(opcl, pipeline):
    outcome = opcl("run", "deep/steps.cl", "--json", status=0)
    assert len(outcome.json["steps"]) == 2 and pipeline in outcome.stderr
    assert len(opcl.json("run", "deep/steps.cl", "--no-experiment", "-k", "shift")["steps"]) == 1


@pytest.mark.parametrize("flags, status", [
    (["--expect", "c=11,22"], 0),
    (["--expect", "2=11,22"], 0),
    (["--expect", "c=11,22.5"], 1),
    (["--expect", "2=11,22.5", "--tolerance", "0.6"], 0),
    (["--expect", "c=11,22.5", "--tolerance", "1%"], 1),
    (["--expect", "c=11,22.000002", "--tolerance", "4ulp"], 0),
])
def test_expectation_sets_the_exit_status(opcl, flags, status):
    result = opcl.json("run", ADD, "--arg", "a=1,2", "--arg", "b=10,20", *flags, status=status)
    assert [(f["kind"], f["buffer"], f["index"]) for f in result["findings"]] == [("mismatch", "c", 1)] * status
    assert result["ok"] == (status == 0) == ("error" not in result)


# Intel's build log is never empty, so none of its binaries is kept.
@pytest.mark.drivers("pocl", "conda-pocl")
def test_a_kept_binary_gives_way_to_an_edit_and_survives_damage(opcl, sandbox):
    sandbox.write("k.cl", '#include "v.h"\nkernel void f (global const float *in, global float *x) { x[0] = V; }')

    def run():
        return opcl.json("run", "k.cl", "--arg", "x=0", "--print", "x")

    sandbox.write("v.h", "#define V 1")
    first, _, third = run(), run(), run()
    assert (third["kernels"], third["buffers"]) == (first["kernels"], first["buffers"])
    [entry] = (sandbox.home / ".cache/opcl-studio/programs").iterdir()
    assert entry.stat().st_size > 1000

    entry.write_bytes(entry.read_bytes()[:-100])
    assert run()["buffers"]["x"]["values"] == [1]
    sandbox.write("v.h", "#define V 2")
    assert run()["buffers"]["x"]["values"] == [2]
