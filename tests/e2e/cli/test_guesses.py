"""What nobody gave is guessed from the data and the parameters' names, and the result says so."""

import numpy as np
import pytest
from PIL import Image

from support.paths import CASES

TRUST = CASES / "trust"


def guesses(result):
    return {guess["name"]: guess["value"] for guess in result["guesses"]}


@pytest.mark.parametrize("launch", [[], ["--global", "32,32", "--local", "16,16"], ["--local", "16,16"],
                                    ["--global", "256,256"],
                                    ["--global", "32,32", "--arg", "width=30", "--arg", "height=20"]])
def test_picture_is_flipped_whatever_the_range(opcl, sandbox, launch):
    result = opcl.json("run", TRUST / "pictures.cl", "-k", "flip", "--arg", f"in=@{TRUST / 'wide.png'}", *launch,
                       "--save", "out=out.npy")
    assert result["buffers"]["out"]["shape"] == [20, 30]
    picture = np.array(Image.open(TRUST / "wide.png").convert("RGBA"))
    assert np.array_equal(np.load(sandbox.work / "out.npy"), picture[::-1])


@pytest.mark.parametrize("dimensions, parameters, flags, right", [
    (1, "int n", "in=iota:1000 --global 1024", {"n": "1000", "out": "zeros:1000"}),
    (1, "uint count", "in=iota:1000 --global 64", {"count": "1000"}),
    (1, "int rows, int cols, int n", "in=iota:3x5", {"rows": "3", "cols": "5", "n": "15"}),
    (1, "int M, int N", "in=iota:3x5", {"M": "3", "N": "5"}),
    (1, "int n", "in=iota:6x5 --global 6", {"n": "5"}),
    (2, "int n, int total", "in=iota:6x6 --global 8,8", {"n": "6", "total": "36", "out": "zeros:6x6"}),
    (2, "int numRows, int num_cols", "in=iota:3x5", {"numRows": "3", "num_cols": "5"}),
    (2, "int2 size", "in=iota:3x5 --global 8,8", {"size": "5,3"}),
    (2, "int w, int h", "in=iota:12 --arg w=4 --global 8,8", {"h": "3"}),
    (2, "int width, int height", "in=iota:12 --global 4,3", {"width": "4", "height": "3"}),
    (2, "int width, int height, int channels", "in=iota:4x5x3",
     {"global": "5,4", "width": "5", "height": "4", "channels": "3"}),
    (3, "int nx, int ny, int nz", "in=iota:4x5x3", {"nx": "3", "ny": "5", "nz": "4"}),
    (2, "constant int *mask, int mask_width, int width", "mask=iota:3x3 --arg in=iota:7x9",
     {"mask_width": "3", "width": "9"}),
    (2, "global const int *b, int M, int N, int K", "in=iota:2x3 --arg b=iota:3x4",
     {"global": "4,2", "M": "2", "N": "4", "K": "3", "out": "zeros:2x4"}),
    (2, "int width, int height", "width=30 --arg height=20", {"global": "30,20", "out": "zeros:20x30"}),
])
def test_sizes_come_from_the_data_and_the_names(opcl, sandbox, dimensions, parameters, flags, right):
    sandbox.write("k.cl", f"kernel void k (global const int *in, global int *out, {parameters})"
                          f"{{ if (get_global_id ({dimensions - 1}) == 0) out[0] = 1; }}")
    assert guesses(opcl.json("run", "k.cl", "--arg", *flags.split())).items() >= right.items()


def test_kernel_without_a_size_gets_an_element_for_each_work_item(opcl, sandbox):
    sandbox.write("k.cl", "kernel void k (global const int *in, global int *out) { out[get_global_id (0)] = in[0]; }")
    assert guesses(opcl.json("run", "k.cl", "--arg", "in=iota:6", "--global", "8"))["out"] == "zeros:8"


def test_unused_name_close_to_a_guessed_one_is_refused(opcl, sandbox):
    message = opcl.json("run", TRUST / "typo.opcl", status=2)["error"]["message"]
    assert "typo.opcl:5" in message and '"pases"' in message and '"passes"' in message

    sandbox.write("k.cl", "kernel void k (global int *input, int passes) { *input = passes; }")
    sandbox.write("k.opcl", "[buffer Input]\ndata=1,2\n")
    assert 'Nothing uses "Input"' in opcl("run", "k.opcl", status=2).stderr
    sandbox.write("k.opcl", "[params]\npases=3\nother=1\n[buffer input]\ndata=zeros:{pases}\n")
    opcl("run", "k.opcl", status=0)


def test_met_expectation_is_told_with_the_sizes_that_were_guessed(opcl):
    flags = ["run", CASES / "add.cl", "--arg", "a=1,2", "--arg", "b=3,4", "--expect", "c=4,6"]
    assert 'The expectation of "c" is met. Guessed sizes: global=2, c=2, n=2.\n' in opcl(*flags, status=0).stdout
    given = [*flags, "--global", "2", "--arg", "c=0,0", "--arg", "n=2"]
    assert 'The expectation of "c" is met.\n' in opcl(*given, status=0).stdout
    assert opcl.json(*given)["buffers"]["c"]["as_expected"] is True


def test_agreement_is_told_with_the_sizes_that_were_guessed(opcl, sandbox):
    sandbox.write("k.cl", "kernel void a (global int *x) { *x = 7; } kernel void b (global int *x) { *x = 7; }")
    assert "Guessed sizes: global=1." in opcl("compare", "k.cl", "-k", "a", "-k", "b", "--arg", "x=0", status=0).stdout
