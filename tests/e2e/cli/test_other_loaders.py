"""Loaders that were built for another folder, a vendor's library in the loader's place, and drivers' own libstdc++."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support.machine import FAKES, LOADER, Machine

OCLGRIND = Path("/usr/lib/oclgrind/liboclgrind-rt.so")


@pytest.fixture
def machine(opcl):
    return Machine(opcl)


def list_drivers(opcl):
    return [device["driver"] for device in opcl.json("devices")["devices"]]


def build_loader_for(machine, folder):
    machine.add_loader(LOADER.read_bytes().replace(b"/etc/OpenCL/vendors", b"/nowhere/to/be/seen")
                       + b"\0" + os.fsencode(folder) + b"\0")
    del machine.env["OCL_ICD_VENDORS"]


def test_drivers_are_those_of_the_folder_that_the_loader_was_built_for(machine, opcl, sandbox):
    folder = sandbox.write("città/etc/OpenCL/vendors/own.icd", f"{sandbox.add_fake('linked')}-own.so").parent
    shutil.copy(FAKES / "libfake-driver.so", (folder / "own.icd").read_text())
    build_loader_for(machine, folder)
    assert list_drivers(opcl) == ["own"]
    (folder / "ocl-icd-system").symlink_to(sandbox.vendors)
    assert list_drivers(opcl) == ["own", "linked"]


def test_loader_with_an_empty_folder_of_its_own(machine, sandbox):
    build_loader_for(machine, "/run/opengl-driver/etc/OpenCL/vendors")
    machine.diagnose("no-driver", "/run/opengl-driver/etc/OpenCL/vendors")
    hidden = sandbox.write("etc/OpenCL/vendors/gpu.icd", "libgpu.so\n")
    assert "OCL_ICD_VENDORS=/etc/" in machine.diagnose("loader-looks-elsewhere", hidden, "/run/opengl")["command"]


def test_drivers_of_the_active_conda_environment_are_listed_after_the_system_s(machine, opcl, sandbox):
    sandbox.write("env/etc/OpenCL/vendors/extra.icd", str(sandbox.add_fake("plain")))
    del machine.env["OCL_ICD_VENDORS"]
    system = list_drivers(opcl)
    machine.env["CONDA_PREFIX"] = str(sandbox.work / "env")
    assert list_drivers(opcl) == [*system, "extra"]
    assert [problem["kind"] for problem in machine.examine() if "extra.icd" in problem["message"]] == [
        "device-cannot-build"]


@pytest.mark.drivers("conda-pocl")
def test_conda_s_loader_shows_its_drivers(opcl, sandbox):
    prefix = Path(next(sandbox.vendors.iterdir()).read_text().strip()).parents[1]
    sandbox.write("lib/libOpenCL.so.1", (prefix / "lib" / "libOpenCL.so.1").read_bytes())
    sandbox.env["LD_LIBRARY_PATH"] = str(sandbox.work / "lib")
    del sandbox.env["OCL_ICD_VENDORS"]
    listed = subprocess.run(["clinfo", "-l"], env=sandbox.env, capture_output=True, text=True, check=True).stdout
    devices = opcl.json("devices")["devices"]
    assert len(devices) == listed.count("Device #") > 0 and all(device["name"] in listed for device in devices)


def test_a_library_such_as_oclgrind_in_the_loader_s_place_is_the_only_driver(machine, opcl, sandbox):
    loader = machine.add_loader(OCLGRIND.read_bytes())
    sandbox.add_driver("oclgrind")
    sandbox.write("k.cl", 'kernel void k () { printf ("ran %d\\n", 6 * 7); }')
    assert "ran 42" in opcl("run", "k.cl", "--global", "1", status=0).stdout
    assert opcl.json("doctor")["ok"]

    sandbox.add_icd("same", loader)
    assert opcl.json("doctor")["ok"]

    sandbox.add_fake("plain")
    listed = opcl.json("devices")
    assert [device["name"] for device in listed["devices"]] == ["Oclgrind Simulator"]
    assert listed["failed"][0]["driver"] == "plain" and str(loader) in listed["failed"][0]["message"]
    machine.diagnose("loader-shadowed", loader)


def test_link_to_oclgrind_in_the_loader_s_place_runs_and_checks(machine, opcl, sandbox):
    loader = machine.add_loader(b"")
    loader.unlink()
    loader.symlink_to(OCLGRIND)
    sandbox.add_driver("oclgrind")
    assert list_drivers(opcl) == ["oclgrind"]
    for command in "run", "check":
        opcl(command, sandbox.copy_case("add.cl"), status=0)
    assert opcl.json("doctor")["ok"]


def test_driver_that_needs_a_newer_libstdcxx_than_programs_load(machine, sandbox):
    """The driver finds its runtime beside itself, which stands in for libstdc++ and is not loaded under that name."""
    new, old = ((FAKES / f"libfake-runtime-{age}.so").read_bytes() for age in ("new", "old"))
    sandbox.add_icd("cxx", sandbox.write("env/lib/libcxx.so", (FAKES / "libcxx-driver.so").read_bytes()))
    sandbox.write("env/lib/libfake-runtime-new.so", new)
    own = sandbox.write("env/lib/libstdc++.so.6", new)

    sandbox.write("usr/lib/libstdc++.so.6", new)
    assert [problem["kind"] for problem in machine.examine()] == ["device-cannot-build"]
    sandbox.write("usr/lib/libstdc++.so.6", old.replace(b"runtime-old.so", b"runtime-new.so"))
    assert machine.diagnose("libstdcxx-older", "cxx.icd", "GLIBCXX_99")["command"] == f"export LD_PRELOAD={own}"


@pytest.mark.drivers("intel")
def test_advice_on_libstdcxx_fits_what_a_cxx_program_sees(opcl, sandbox):
    def sees_intel(preloaded):
        return "Intel" in subprocess.run(["clinfo", "-l"], env=sandbox.env | {"LD_PRELOAD": preloaded},
                                         capture_output=True, text=True, check=True).stdout

    sandbox.env["OPCL_SYSTEM_ROOT"] = str(sandbox.work)
    problems = opcl("doctor", "--json").json["problems"]
    assert [problem["kind"] for problem in problems] == ([] if sees_intel("libstdc++.so.6") else ["libstdcxx-older"])
    for problem in problems:
        own = problem["command"].removeprefix("export LD_PRELOAD=")
        assert sees_intel(own) and opcl.json("doctor", env={"LD_PRELOAD": own})["ok"]
