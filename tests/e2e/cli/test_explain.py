"""Statuses and usual mistakes are explained."""

import re
from pathlib import Path

import pytest

from support.drivers import MAIN_DRIVER

# Each line, and what a hint at it must say.
MISTAKES = [
    ("kernel void a (float *p) {}", "global float *data"),
    ("kernel void b (global float *p) { local float *q = p; }", "keeps its address space"),
    ("kernel void c (global float *p) { p[0] = max (p[0], 1); }", "max (x, 1.0f)"),
    ("kernel void d (global int *p) { p[0] = threadIdx.x; }", "get_local_id (0)"),
    ("kernel void e () { __syncthreads (); }", "barrier (CLK_LOCAL_MEM_FENCE"),
    ("kernel void f () { __shared__ float s[4]; }", "write local."),
    ("kernel void g (global float4 *p) { p[0] = make_float4 (1, 2, 3, 4); }", "(float4) ("),
    ("kernel void h () { half x = 1; }", "vload_half"),
    ("kernel void i () { local int n = 0; }", "without a value"),
    ("void j () { local int n[2]; }", "outermost block"),
    ("kernel void n (global uint32_t *p) {}", "write uint."),
    ("kernel void o (int n) { float t[n]; }", "constant size"),
    ("kernel void p (global int *p) { p[0] = BLOCK_SIZE; }", "-DBLOCK_SIZE=VALUE"),
    ("kernel void q (global float *p) { p = 1.0f; }", "result[0] = value"),
    ("kernel int r () { return 1; }", "kernel void"),
    ("__global__ void k () {}", "write kernel."),
]


def test_every_status_in_the_header_is_explained(opcl):
    header = Path("/usr/include/CL/cl.h").read_text().split("/* Error Codes */")[1].split("/* cl_bool */")[0]
    known = {row["name"]: row["status"] for row in opcl.json("explain")["statuses"] if row["meaning"] and row["fix"]}
    defined = {name: int(number) for name, number in re.findall(r"#define (CL_\w+) +(-?\d+)", header)}
    assert len(defined) > 60 and defined.items() <= known.items()


def test_status_is_found_by_name_or_number(opcl):
    for word in "-54", "54", "CL_INVALID_WORK_GROUP_SIZE", "invalid_work_group_size":
        assert opcl("explain", word, status=0).stdout.startswith("CL_INVALID_WORK_GROUP_SIZE (-54)\n  The local size")
    assert "Did you mean CL_INVALID_VALUE?" in opcl("explain", "CL_INVALID_VALEU", status=2).stderr
    assert "vendor" in opcl("explain", "-4242", status=2).stderr


@pytest.mark.parametrize("driver", [MAIN_DRIVER, "oclgrind", "rusticl"])
def test_usual_mistakes_get_a_hint(opcl, sandbox, driver):
    if driver != MAIN_DRIVER:
        sandbox.add_driver(driver)
    mistakes = MISTAKES + [("kernel void l (global double *p) {}", "no doubles")] * (driver == "rusticl")
    if driver == "intel-ocl-cpu":  # It has halves.
        mistakes = [(line, words) for line, words in mistakes if words != "vload_half"]
    sandbox.write("k.cl", "\n".join(line for line, _ in mistakes) + "\nkernel void m () { other = 1; }\n")
    diagnostics = opcl.json("build", "k.cl", "-d", driver, status=1)["diagnostics"]
    for number, (_, words) in enumerate(mistakes, 1):
        here = [item for item in diagnostics if item.get("line") == number]
        assert any(words in item.get("hint", "") for item in here), (number, here)
    other, = (item for item in diagnostics if "'other'" in item["message"])
    assert "hint" not in other


def test_cuda_that_does_not_parse_gets_a_hint(opcl, sandbox):
    for line, words in [('extern "C" __global__ void k () {}', "write kernel."), ('extern "C" { }', "Remove extern"),
                        ("kernel void __launch_bounds__ (256) k () {}", "reqd_work_group_size")]:
        sandbox.write("k.cl", f"\n{line}\n")
        assert words in opcl.json("build", "k.cl", status=1)["diagnostics"][0]["hint"]


def test_missing_header_of_the_host_is_told_from_one_of_the_program(opcl, sandbox):
    for header, words in ("<stdint.h>", "Remove it"), ('"chip.h"', "add its folder"):
        sandbox.write("k.cl", f"#include {header}\n")
        assert words in opcl.json("build", "k.cl", status=1)["diagnostics"][0]["hint"]


def test_values_written_as_in_c_or_python_get_their_own_fix(opcl, sandbox):
    sandbox.write("k.cl", "typedef struct { int rows; float step; } Chip;\n"
                          "kernel void k (global float *a, Chip chip) {}")
    for argument, words in [("a=[1, 2]", "brackets"), ("a=1 2 3", "commas"), ("a=2.5f", "suffix"),
                            ("a=data.CSV", "@ before"), ("a=zeros:4*4", "zeros:{"), ("chip=rows=1,step=2", "names"),
                            ("chip=1", "rows, step")]:
        assert words in opcl("run", "k.cl", "--arg", argument, status=2).stderr, argument


def test_hint_follows_its_message(opcl, sandbox):
    sandbox.write("k.cl", "__global__ void k () {}\n")
    outcome = opcl("build", "k.cl", status=1)
    assert "'__global__'\n  hint: __global__ is CUDA" in outcome.stdout + outcome.stderr


@pytest.mark.parametrize("name, words", [("builtin-abandons-illegal", "reports an illegal read or write"),
                                         ("builtin-abandons", "The driver does not say why"),
                                         ("builtin-abandons-watchdog", "its watchdog resets")])
def test_watchdog_is_told_from_a_stray_access(opcl, sandbox, name, words):
    sandbox.remove_drivers()
    sandbox.add_fake(name)
    assert words in opcl("run", "builtin:fake.add", "-d", "0", "--parameters", "int *a, int *b, int *out",
                         "--global", "4", status=3).stderr
