"""A program with probes in it computes what the plain one does, and finds what Oclgrind finds."""

import os

import pytest

from support.generated_kernels import generate
from support.oclgrind import ask_oclgrind
from support.paths import CASES

SEEDS = range(int(os.environ.get("OPCL_TEST_KERNELS", 6)))
LAUNCH = ["--global", "16", "--local", "8", "--arg", "in=random:16", "--arg", "out=zeros:16", "--print", "out"]
NEWER = [CASES / "rewriter/version-2.cl", "--options=-cl-std=CL2.0", "--global", "16", "--local", "8",
         "--arg", "in=iota:8", "--arg", "out=zeros:16", "--arg", "total=0", "--print", "out"]


def assert_clean_and_equal(opcl, *arguments):
    plain = opcl.json("run", *arguments)["buffers"]
    for flags in [], ["--bounds"]:
        assert opcl.json("check", *arguments, *flags, timeout=200)["buffers"] == plain


def test_each_construct_of_the_language_keeps_its_value(opcl):
    assert_clean_and_equal(opcl, CASES / "rewriter/language.opcl")


@pytest.mark.drivers("intel")
def test_opencl_c_2_is_checked(opcl):
    assert_clean_and_equal(opcl, *NEWER)
    findings = opcl.json("check", *NEWER, "-DFAULT=7", status=1)["findings"]
    assert {(each["kind"], each["line"]) for each in findings} == {("out-of-bounds", 6)}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_generated_kernel_keeps_its_values_or_shows_its_fault(opcl, sandbox, seed):
    kernel = generate(seed)
    source = sandbox.write("k.cl", kernel.text)
    if kernel.fault is None:
        assert_clean_and_equal(opcl, source, *LAUNCH)
    else:
        findings = opcl.json("check", source, *LAUNCH, status=1)["findings"]
        assert {(each["kind"], each["line"]) for each in findings} == {kernel.fault}


@pytest.mark.drivers("pocl")
def test_oclgrind_finds_the_same_in_generated_kernels(sandbox):
    kernels = {sandbox.write(f"{seed}.cl", kernel.text): kernel for seed in SEEDS for kernel in [generate(seed)]}
    for source, found in ask_oclgrind(sandbox, kernels, "--data-races").items():
        assert {(kind, line) for _, line, kind in found} == {kernels[source].fault} - {None}, kernels[source].text
