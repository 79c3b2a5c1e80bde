"""Listing devices, choosing one, and running on each driver."""

import os

import pytest

from support.drivers import MAIN_DRIVER, MAIN_PLATFORM
from support.paths import CASES


def test_devices_lists_the_driver_oclgrind_and_each_failure(opcl, sandbox):
    sandbox.add_driver("oclgrind")
    sandbox.add_icd("gone", sandbox.work / "libgone.so")
    listed = opcl.json("devices")
    assert [(d["index"], d["driver"], d["type"], d["default"]) for d in listed["devices"]] \
        == [(0, MAIN_DRIVER, "cpu", True), (1, "oclgrind", "simulator", False)]
    failure, = listed["failed"]
    assert "libgone.so" in failure["message"]

    outcome = opcl("devices", status=0)
    assert all(device["name"] in outcome.stdout for device in listed["devices"])
    assert "libgone.so" in outcome.stderr
    assert opcl.json("info")["failed"] == listed["failed"]


def test_machine_without_drivers_is_told_what_to_install(opcl, sandbox):
    sandbox.remove_drivers()
    assert opcl.json("devices")["devices"] == []
    assert opcl.json("info")["platforms"] == []
    assert "PoCL" in opcl("devices", status=0).stderr
    assert "PoCL" in opcl("run", CASES / "add.cl", status=2).stderr


def test_info_has_platform_context_and_device(opcl):
    platform, = opcl.json("info")["platforms"]
    assert platform["properties"]["CL_PLATFORM_NAME"] == MAIN_PLATFORM
    assert platform["context"]["properties"]["CL_CONTEXT_NUM_DEVICES"] == 1
    device = platform["devices"][0]["properties"]
    assert 1 <= device["CL_DEVICE_MAX_COMPUTE_UNITS"] <= os.cpu_count()
    assert device["CL_DEVICE_AVAILABLE"] is True
    assert len(device["CL_DEVICE_MAX_WORK_ITEM_SIZES"]) == 3

    text = opcl("info", status=0).stdout
    assert device["CL_DEVICE_NAME"] in text and "Local memory" in text


@pytest.mark.drivers("pocl", "conda-pocl")
def test_info_shows_only_the_chosen_device(opcl, sandbox):
    sandbox.add_driver("rusticl")
    sandbox.env["POCL_DEVICES"] = "pthread basic"
    devices = opcl.json("devices")["devices"]
    assert len(devices) == 3
    for device in devices:
        platform, = opcl.json("info", "-d", str(device["index"]))["platforms"]
        assert [each["properties"]["CL_DEVICE_NAME"] for each in platform["devices"]] == [device["name"]]


@pytest.mark.parametrize("driver", ["oclgrind", "rusticl"])
def test_other_drivers_build_and_run(opcl, sandbox, driver):
    sandbox.add_driver(driver)
    result = opcl.json("run", CASES / "add.cl", "-d", driver.upper(), "--print", "c[0:4]")
    assert result["device"]["driver"] == driver
    assert result["buffers"]["c"]["values"] == [100, 102, 104, 106]

    failed = opcl.json("build", CASES / "error-after-accents.cl", env={"OPCL_DEVICE": driver}, status=1)
    assert failed["device"]["driver"] == driver
    assert (failed["diagnostics"][0]["line"], failed["diagnostics"][0]["column"]) == (3, 24)
