"""Each way to make a program, through the command."""

import pytest

from support.drivers import MAIN_DRIVER, MAIN_KEY
from support.paths import ROOT

MAIN = """#include "own.h"
int twice (int x);
kernel void k (global int *out) { out[get_global_id (0)] = twice (get_global_id (0)) + OWN; }
"""
TWICE = '#include "own.h"\nint twice (int x) { return OWN * x; }\n'
SOURCES = ["a.cl", "my lib/b.cl"]
SPIRV = ROOT / "tests" / "opcl" / "scale.spv"


@pytest.fixture(autouse=True)
def sources(sandbox):
    sandbox.write("a.cl", MAIN)
    sandbox.write("own.h", "#define OWN 100\n")
    sandbox.write("my lib/b.cl", TWICE)
    sandbox.write("my lib/own.h", "#define OWN 2\n")


def use(sandbox, driver):
    sandbox.remove_drivers()
    sandbox.add_driver(driver)
    sandbox.env["OPCL_DEVICE"] = "0"


def values(opcl, *words, name="out"):
    return opcl.json("run", *words, "--global", "3", "--print", name)["buffers"][name]["values"]


def places(opcl, *words):
    return [(item["severity"], item.get("file"), item.get("line"), item["message"])
            for item in opcl.json("build", *words, status=1)["diagnostics"]]


@pytest.mark.parametrize("driver", [MAIN_KEY, "oclgrind"])
def test_sources_libraries_and_binaries_give_the_same_values(opcl, sandbox, driver):
    use(sandbox, driver)
    assert values(opcl, *SOURCES) == [100, 102, 104]
    opcl("build", "my lib/b.cl", "--library", "-o", "b.clbin", status=0)
    opcl("build", "a.cl", "b.clbin", "-o", "whole.clbin", status=0)
    assert values(opcl, "whole.clbin") == [100, 102, 104]
    assert "finished program" in opcl("build", "whole.clbin", "b.clbin", status=2).stderr


def test_header_edited_alone_reaches_the_next_run(opcl, sandbox):
    sandbox.write("e.opcl", "[experiment]\nformat=1\nsource=a.cl; my lib/b.cl\n")
    sandbox.write("one.cl", '#include "my lib/own.h"\nkernel void k (global int *out) { *out = OWN; }\n')
    for factor in 2, 5:
        sandbox.write("my lib/own.h", f"#define OWN {factor}\n")
        assert values(opcl, "e.opcl") == [100, 100 + factor, 100 + 2 * factor]
        assert values(opcl, "one.cl")[0] == factor


@pytest.mark.parametrize("driver", [MAIN_KEY, "oclgrind"])
def test_each_message_is_in_its_own_file(opcl, sandbox, driver):
    use(sandbox, driver)
    sandbox.write("bad.cl", "#warning one\nint f (void) { return x; }\n")
    sandbox.write("worse.cl", "\n\nint g (void) { return y; }\n")
    assert sorted(place[:3] for place in places(opcl, "bad.cl", "worse.cl")) \
        == [("error", "bad.cl", 2), ("error", "worse.cl", 3), ("warning", "bad.cl", 1)]

    sandbox.write("again.cl", "#define A \\\n 1\nint twice (int x) { return x; }\n")
    error, note = places(opcl, *SOURCES, "again.cl")
    assert error[:3] == ("error", "again.cl", 3) and '"twice" is defined in both' in error[3]
    assert note[:3] == ("note", "my lib/b.cl", 2)


@pytest.mark.parametrize("driver", [MAIN_KEY, "oclgrind"])
def test_missing_function_and_definition_in_a_header_are_explained(opcl, sandbox, driver):
    use(sandbox, driver)
    sandbox.write("c.cl", "static int twice (int x) { return x; }\n")
    error, = places(opcl, "a.cl", "c.cl")
    assert error[:3] == ("error", "a.cl", 2) and '"twice" is called' in error[3]

    sandbox.write("own.h", "#define OWN 1\nint twice (int x) { return x; }\n")
    sandbox.write("c.cl", '#include "own.h"\n')
    error, = places(opcl, "a.cl", "c.cl")
    assert error[:3] == ("error", "own.h", 2) and "both a.cl and c.cl include" in error[3]


def test_foreign_or_truncated_binary_is_refused(opcl, sandbox):
    opcl("build", *SOURCES, "-o", "k.clbin", status=0)
    whole = (sandbox.work / "k.clbin").read_bytes()
    for size in 0, 3, len(whole) - 1:
        sandbox.write("cut.clbin", whole[:size])
        assert "cut.clbin: " in opcl("run", "cut.clbin", status=2).stderr

    made_for = opcl.json("devices")["devices"][0]["name"]
    use(sandbox, "rusticl")
    assert made_for in opcl("run", "k.clbin", status=2).stderr


def test_output_does_not_replace_a_source(opcl, sandbox):
    assert "not a saved binary" in opcl("build", "-o", *SOURCES, status=2).stderr
    assert (sandbox.work / "a.cl").read_text() == MAIN


@pytest.mark.drivers("pocl")
def test_spirv_is_refused_by_a_driver_without_it(opcl):
    assert "SPIR-V" in opcl("build", SPIRV, status=2).stderr


def test_spirv_runs_with_the_types_of_the_module_or_of_the_step(opcl, sandbox):
    if MAIN_KEY == "pocl":
        use(sandbox, "clover")
    assert values(opcl, SPIRV, "--arg", "0=1,2,3", "--arg", "1=2.5", name="0") == [2.5, 5, 7.5]
    assert values(opcl, SPIRV, "--parameters", "global float *out, float by", "--arg", "by=3") == [0, 3, 6]
    assert "2 parameters, not 1" in opcl("run", SPIRV, "--parameters", "int n", status=2).stderr


def test_built_in_kernel_runs(opcl, sandbox):
    sandbox.remove_drivers()
    sandbox.add_fake("builtin")
    assert values(opcl, "builtin:fake.add", "-d", "0", "--parameters", "int *a, int *b, int *out",
                  "--arg", "a=1,2,3", "--arg", "b=10,20,30") == [11, 22, 33]
    assert "fake.add" in opcl("run", "builtin:other", "-d", "0", status=2).stderr


def test_all_devices_give_their_verdicts_and_logs(opcl, sandbox):
    sandbox.add_driver("rusticl")
    sandbox.write("k.cl", "#ifndef cl_khr_fp64\n#error no doubles\n#endif\nkernel void k () {}\n")
    result = opcl.json("build", "k.cl", "--all-devices", status=1)
    builds = {item["device"]["driver"]: item for item in result["builds"]}
    assert builds[MAIN_DRIVER]["ok"] and not builds["rusticl"]["ok"]
    assert "no doubles" in builds["rusticl"]["log"] and builds["rusticl"]["diagnostics"][0]["line"] == 2


@pytest.mark.parametrize("driver", [MAIN_KEY, "oclgrind"])
def test_code_limits_and_log_are_shown(opcl, sandbox, driver):
    use(sandbox, driver)
    sandbox.write("k.cl", "#warning careful\nkernel void share (global int *out) {\n  local int t[64];\n"
                          "  t[get_local_id (0)] = 12345; barrier (CLK_LOCAL_MEM_FENCE); *out = t[*out];\n}\n")
    shown = opcl("build", "k.cl", "--code", "--log", status=0)
    assert "@share(" in shown.stdout and "i32 12345" in shown.stdout and shown.stderr.count("careful") >= 2

    kernel, = opcl.json("build", "k.cl")["kernels"]
    device = opcl.json("info")["platforms"][0]["devices"][0]["properties"]
    assert kernel["local_memory"] == 256 and kernel["work_group_limit"] == device["CL_DEVICE_MAX_WORK_GROUP_SIZE"]


@pytest.mark.drivers("pocl", "conda-pocl")
def test_macro_include_is_built_once_for_print(opcl, sandbox):
    sandbox.write("k.cl", '#define NAME "own.h"\n#include NAME\nkernel void k (global int *out) { *out = OWN; }\n')
    cache = sandbox.home / "pocl"
    opcl("run", "k.cl", "--print", "out", status=0, env={"POCL_CACHE_DIR": str(cache)})
    assert len(list(cache.rglob("program.bc"))) == 1
