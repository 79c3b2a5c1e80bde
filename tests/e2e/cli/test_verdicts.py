"""What was not looked at, or is wrong, never passes; and the tuner claims only gains that are real."""

import numpy
import pytest

LARGE_VALUES = """
kernel void growth (global float *out) { int i = get_global_id (0); out[i] = exp (i * 0.05f); }
kernel void growth_lost (global float *out) { int i = get_global_id (0); out[i] = i < 700 ? 0 : exp (i * 0.05f); }
kernel void move (global float4 *body) { int i = get_global_id (0); body[i].x += body[i].y; }
kernel void move_wrongly (global float4 *body) { int i = get_global_id (0); body[i].x -= 100 * body[i].y; }
"""

PATHS = """
kernel void right (global float *d) { int i = get_global_id (0); d[i] = i % 200 ? 1e9f : 1 + i % 7; }
kernel void paths (global float *d) { int i = get_global_id (0); d[i] = i % 200 ? 1e9f : LOSE ? 0 : 1 + i % 7; }
"""

PATHS_EXPERIMENT = ("[experiment]\noptions=-DLOSE={lose}\n[params]\nlose=1\n"
                    "[buffer d]\ndata=zeros:1024\nexpect=reference:right\n[step paths]\nglobal=1024\n")

PRODUCT = """
kernel void product (global const float *a, global const float *b, global float *c)
{
  int x = get_global_id (0), y = get_global_id (1);
  for (int k = 0; k < 128; k++)
    c[y * 128 + x] += a[y * 128 + k] * b[k * 128 + x];
}
"""

OUTPUTS = """
kernel void one (global const int *in, global int *out) { out[get_global_id (0)] = in[get_global_id (0)] + 1; }
kernel void two (global const int *in, global int *out, global int *extra)
{ out[get_global_id (0)] = in[get_global_id (0)] + 1; extra[0] = 7; }
kernel void turned (global int *to, global const int *from) { to[get_global_id (0)] = from[get_global_id (0)] + 1; }
kernel void real (global const int *in, global float *out) { out[get_global_id (0)] = in[get_global_id (0)] + 1; }
kernel void idle (global const int *in, global int *out) { }
kernel void lazy (global const int *in, global int *out) { }
"""

WASTE = "kernel void k (global float *x) { for (volatile int n = 0; n < WASTE; n++); x[get_global_id (0)] = 1; }"
WASTE_EXPERIMENT = ("[experiment]\nformat=1\noptions=-DWASTE={{waste}}\n\n[params]\nwaste={}\n\n"
                    "[buffer x]\ndata=zeros:2\n\n[step k]\nglobal=2\n")


@pytest.mark.parametrize("flags", [["-k", "growth", "-k", "growth_lost"],
                                   ["-k", "move", "-k", "move_wrongly", "--arg", "body=fill:64:1,2,0,6e24"]])
def test_large_values_excuse_small_ones_only_when_asked_to(opcl, sandbox, flags):
    sandbox.write("k.cl", LARGE_VALUES)
    assert "a tolerance of rms would pass" in opcl("compare", "k.cl", *flags, status=1).stdout
    opcl("compare", "k.cl", *flags, "--tolerance", "rms", status=0)


@pytest.mark.parametrize("value", ["i", "i * 1000.f", "i * 0.37f", "i - 500000"])
def test_the_top_of_a_ramp_does_not_excuse_its_foot(opcl, sandbox, value):
    start = f"(global float *out) {{ int i = get_global_id (0); float right = {value}; out[i] ="
    sandbox.write("k.cl", f"kernel void a {start} right; }} kernel void b {start} right == 0 ? 1 : right; }}")
    opcl("compare", "k.cl", "-k", "a", "-k", "b", "--arg", "out=zeros:1000000", status=1)


def test_markers_excuse_nothing_in_any_command(opcl, sandbox):
    sandbox.write("k.cl", PATHS)
    sandbox.write("k.opcl", PATHS_EXPERIMENT)
    opcl("test", "k.opcl", status=1)
    opcl("compare", "k.cl", "--no-experiment", "-D", "LOSE=1", "-k", "right", "-k", "paths", status=1)
    answer = opcl.json("tune", "k.opcl", "--keep-local", "--vary", "lose=0,1")
    assert [(trial["defines"]["lose"], trial["outcome"]) for trial in answer["trials"]] == [("1", "wrong"),
                                                                                            ("0", "timed")]
    sandbox.write("k.opcl", PATHS_EXPERIMENT.replace("expect=", "tolerance=rms\nexpect="))
    opcl("test", "k.opcl", status=0)


def test_a_product_of_matrices_with_mixed_signs_passes(opcl, sandbox):
    a, b = numpy.random.default_rng(1).normal(size=(2, 128, 128)).astype("f4")
    for name, values in ("a", a), ("b", b), ("c", (a.astype("f8") @ b).astype("f4")):
        numpy.save(sandbox.work / f"{name}.npy", values)
    sandbox.write("k.cl", PRODUCT)
    flags = ["run", "k.cl", "--global", "128,128", "--arg", "a=@a.npy", "--arg", "b=@b.npy", "--arg", "c=zeros:128x128",
             "--expect", "c=@c.npy"]
    opcl(*flags, status=0)
    opcl(*flags, "--tolerance", "0.002%", status=1)


@pytest.mark.parametrize("first, second, status, words", [
    ("one", "two", 2, 'The output "extra"'), ("two", "one", 2, 'The reference\'s output "extra"'),
    ("one", "real", 2, "same type and length"), ("idle", "lazy", 2, "nothing to compare"),
    ("one", "idle", 1, "differ"), ("idle", "one", 1, "differ")])
def test_rows_agree_only_when_every_output_was_compared(opcl, sandbox, first, second, status, words):
    sandbox.write("k.cl", OUTPUTS)
    text = opcl("compare", "k.cl", "-k", first, "-k", second, status=status).stdout
    assert words in text and ("agrees" in text) == (status == 0)


def test_outputs_pair_with_outputs_whatever_their_order(opcl, sandbox):
    sandbox.write("k.cl", OUTPUTS)
    experiment = "[experiment]\nsource=k.cl\n[step {}]\nglobal=4\narg.{}=iota:4\narg.{}=zeros:4\n"
    sandbox.write("a.opcl", experiment.format("one", "in", "out"))
    sandbox.write("b.opcl", experiment.format("turned", "from", "to"))
    [pair] = opcl.json("compare", "a.opcl", "b.opcl")["rows"][1]["buffers"]
    assert (pair["name"], pair["against"], pair["ok"]) == ("to", "out", True)


def test_a_buffer_between_two_steps_needs_no_counterpart(opcl, sandbox):
    sandbox.write("k.cl", OUTPUTS)
    start = "[experiment]\nsource=k.cl\n[buffer out]\ndata=zeros:4\n"
    sandbox.write("a.opcl", start + "[buffer in]\ndata=iota:4:1\n[step one]\nglobal=4\n")
    sandbox.write("b.opcl", start + "[buffer in]\ndata=iota:4\n[buffer half]\ndata=zeros:4\n"
                  "[step one]\nglobal=4\narg.out=half\n[step again]\nkernel=one\nglobal=4\narg.in=half\n")
    assert '"half" is not compared' in opcl("compare", "a.opcl", "b.opcl", status=0).stdout


@pytest.mark.parametrize("start, tried, saved", [(1, "2000000,4000000", 1), (4000000, "1,2000000", 1)])
def test_the_start_competes_and_goes_only_when_beaten(opcl, sandbox, start, tried, saved):
    sandbox.write("k.cl", WASTE)
    path = sandbox.write("k.opcl", WASTE_EXPERIMENT.format(start))
    answer = opcl.json("tune", "k.opcl", "--keep-local", "--vary", f"waste={tried}", "--write")
    assert answer["trials"][0]["start"] and answer["best"]["start"] == (start == saved)
    assert path.read_text() == WASTE_EXPERIMENT.format(saved)


def test_variants_that_are_alike_gain_nothing(opcl, sandbox):
    sandbox.write("k.cl", WASTE + "// SAME")
    path = sandbox.write("k.opcl", WASTE_EXPERIMENT.format(1))
    text = opcl("tune", "k.opcl", "--keep-local", "--vary", "SAME=1,2,3", "--write").stdout
    assert "Nothing is clearly faster" in text
    assert path.read_text() == WASTE_EXPERIMENT.format(1)


def test_no_variant_is_saved_where_there_is_nothing_to_judge_it_by(opcl, sandbox):
    sandbox.write("k.cl", WASTE.replace("= 1;", "= 0;"))
    path = sandbox.write("k.opcl", WASTE_EXPERIMENT.format(4000000))
    answer = opcl.json("tune", "k.opcl", "--keep-local", "--vary", "waste=1", "--write", status=2)
    assert "No buffer changed" in answer["notes"][0] and path.read_text() == WASTE_EXPERIMENT.format(4000000)
