"""opcl bench: every figure, the check of each kernel's output, and the figures that are kept. No speed is asserted."""

import pytest

from support.drivers import MAIN_DRIVER

KERNEL_FIGURES = ["fp32_gflops", "fp64_gflops", "int32_giops", "memory_gbps", "local_memory_gbps"]
HOST_FIGURES = ["to_device_gbps", "from_device_gbps", "to_device_pinned_gbps", "from_device_pinned_gbps", "launch_us"]

# One gibibyte of device memory makes the buffers smaller.
SMALL = {"POCL_MEMORY_LIMIT": "1"}


def test_every_figure_is_measured_and_kept_for_that_device_alone(opcl, sandbox):
    assert "has not been measured" in opcl("bench", "--last", status=2).stderr

    result = opcl.json("bench", env=SMALL)
    assert all(result[key] > 0 for key in KERNEL_FIGURES + HOST_FIGURES)
    assert result["fp16_gflops"] or "lacks cl_khr_fp16" in result["notes"]["fp16_gflops"]

    assert opcl.json("bench", "--last") == result
    text = opcl("bench", "--last", status=0).stdout
    assert f"{result['fp32_gflops']:.1f} GFLOPS" in text and f"{result['launch_us']:.1f} µs" in text
    sandbox.add_driver("rusticl")
    assert "has not been measured" in opcl("bench", "--last", "-d", "rusticl", status=2).stderr
    if MAIN_DRIVER == "pocl":
        opcl("bench", "--last", status=2, env={"POCL_DEVICES": "basic", "RUSTICL_ENABLE": ""})


@pytest.mark.drivers("pocl", "conda-pocl")
def test_kernels_that_skip_their_work_get_no_figure(opcl):
    result = opcl.json("bench", status=1, env=SMALL | {"POCL_EXTRA_BUILD_FLAGS": "-Dget_global_id=get_local_id"})
    for key in KERNEL_FIGURES:
        assert result[key] is None and "wrong result" in result["notes"][key]
    assert all(result[key] > 0 for key in HOST_FIGURES)


def test_oclgrind_is_refused(opcl, sandbox):
    sandbox.add_driver("oclgrind")
    assert "says nothing about any hardware" in opcl("bench", "-d", "oclgrind", status=2).stderr
