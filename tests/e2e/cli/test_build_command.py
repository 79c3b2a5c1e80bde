"""Building, and the flags that reach the compiler."""

import pytest

from support.paths import CASES

STORE = "kernel void store (global int *out) { out[0] = VALUE; }\n"


def stored(opcl, *words):
    return opcl.json("run", *words, "--global", "1", "--print", "out")["buffers"]["out"]["values"][0]


def test_build_lists_the_kernels(opcl):
    assert opcl("build", CASES / "add.cl", status=0).stdout.splitlines()[0] \
        == "kernel add (global const float *a, global const float *b, global float *c, int n)"
    kernel, = opcl.json("build", CASES / "add.cl")["kernels"]
    assert kernel["parameters"][2:] == [{"name": "c", "type": "float*", "address": "global"},
                                        {"name": "n", "type": "int", "address": "private"}]


def test_warning_does_not_fail_the_build(opcl, sandbox):
    sandbox.write("k.cl", "#warning careful\nkernel void k () {}\n")
    assert opcl("build", "k.cl", status=0).stdout.startswith("k.cl:1:2: warning: careful")
    opcl("build", "k.cl", "--options", "-Werror", status=1)


def test_one_bad_file_does_not_hide_the_others(opcl):
    result = opcl.json("build", "--each", "error-after-accents.cl", "add.cl", "hello.cl", cwd=CASES, status=1)
    assert [(kernel["file"], kernel["name"]) for kernel in result["kernels"]] \
        == [("add.cl", "add"), ("hello.cl", "hello")]
    assert result["diagnostics"][0]["file"] == "error-after-accents.cl" and "error" in result["log"]
    assert "missing.cl" in opcl("build", "--each", "error-after-accents.cl", "missing.cl", cwd=CASES, status=2).stderr


@pytest.mark.parametrize("flags", [["-DVALUE=7"], ["-D", "VALUE=7"], ["--options", "-DVALUE=7 -w"],
                                   ["-D", "VALUE=(int[]){3,7}[1]"]])
def test_define_reaches_the_compiler_as_typed(opcl, sandbox, flags):
    sandbox.write("k.cl", STORE)
    assert stored(opcl, "k.cl", *flags) == 7


def test_define_overrides_the_experiment(opcl, sandbox):
    sandbox.write("k.cl", STORE)
    sandbox.write("k.opcl", "[experiment]\nformat=1\nsource=k.cl\noptions=-Werror -DVALUE={1 + 2}\n")
    assert stored(opcl, "k.opcl") == 3
    assert stored(opcl, "k.opcl", "-DVALUE=4") == 4


@pytest.mark.parametrize("flags", [["-I", "my {own}"], ["-Imy {own}"], ["--options", "-I 'my {own}'"]])
def test_include_folder_is_relative_to_the_working_folder(opcl, sandbox, flags):
    sandbox.write("deep/k.cl", '#include "value.h"\n' + STORE)
    sandbox.write("deep/k.opcl", "[experiment]\nformat=1\nsource=k.cl\noptions=-I theirs\n")
    sandbox.write("deep/theirs/value.h", "#define VALUE 1\n")
    sandbox.write("my {own}/value.h", "#define VALUE 2\n")
    assert stored(opcl, "deep/k.opcl", *flags) == 2


def test_path_is_found_from_a_working_folder_that_was_entered_by_a_link(opcl, sandbox):
    sandbox.write("real/k.cl", "kernel void k (global int *out) { *out += 1; }\n")
    sandbox.write("real/data/in.csv", "6\n")
    link = sandbox.work / "link"
    link.symlink_to("real/data")
    document = opcl.json("run", "../k.cl", "--arg", "out=@in.csv", "--print", "out", cwd=link, env={"PWD": str(link)})
    assert document["buffers"]["out"]["values"] == [7]
