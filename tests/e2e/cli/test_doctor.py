"""opcl doctor on broken installs. PoCL's compiler is slow, so it is there only where a test needs it."""

import os
import shutil
import subprocess

import pytest

from support.command import Opcl
from support.machine import AMD, FAKES, INTEL, LOADER, MATROX, NVIDIA, Machine
from support.paths import BUILD


@pytest.fixture
def machine(opcl):
    return Machine(opcl)


def test_healthy_machine_gets_no_false_alarm(machine, opcl, sandbox):
    sandbox.add_driver("pocl")
    del sandbox.env["OPCL_SIMULATOR"]
    for idle in ("mesa.icd", "rusticl.icd"):
        shutil.copy(f"/etc/OpenCL/vendors/{idle}", sandbox.vendors)
    machine.add_gpu("0000:03:00.0", MATROX)
    machine.add_gpu("0000:04:00.0", NVIDIA, "vfio-pci")
    sandbox.write("etc/OpenCL/vendors/left-out.icd", "libleft-out.so\n")
    sandbox.write("opt/rocm/lib/libamdocl64.so", "")

    checkup = opcl.json("doctor")
    assert checkup["ok"] and checkup["problems"] == []
    assert sum("builds and runs" in line for line in checkup["passed"]) == 2
    assert sum("is idle" in line for line in checkup["notes"]) == 2


def test_crash_and_hang_are_named_after_eight_seconds_and_hold_up_no_run(machine, opcl, sandbox):
    sandbox.add_driver("pocl")
    sandbox.add_fake("crash")
    sandbox.add_fake("hang")
    doctor, devices = opcl.start("doctor", "--json"), opcl.start("devices", "--json")

    opcl("run", "-d", "pocl", sandbox.copy_case("add.cl"), status=0, env={"OPCL_DRIVER_TIMEOUT": "600"})
    checkup, listed = doctor.wait().json, devices.wait().json
    assert "no answer within 8 s" in listed["failed"][1]["message"]
    assert [device["driver"] for device in listed["devices"]] == ["pocl"]
    assert [failed["driver"] for failed in listed["failed"]] == ["crash", "hang"]
    assert any("(pocl) builds and runs" in line for line in checkup["passed"])
    assert [(problem["kind"], problem["message"].split()[0]) for problem in checkup["problems"]] == [
        ("driver-crashes", f"{sandbox.vendors}/crash.icd"), ("driver-hangs", f"{sandbox.vendors}/hang.icd")]


def test_each_broken_icd_file_and_library_gets_its_own_diagnosis(machine, sandbox):
    def copy(source, name):
        return sandbox.write(name, source.read_bytes())

    idle = (FAKES / "libfake-driver.so").read_bytes()
    copy(FAKES / "libfake-runtime-old.so", "old/libfake-runtime-new.so")
    cases = {
        "gone": ("/opt/rocm-0.1/libamdocl64.so\n", "library-gone", "/opt/rocm-0.1/libamdocl64.so"),
        "unknown": ("libno-such-driver.so\n", "library-gone", "libno-such-driver.so"),
        "missing": (copy(FAKES / "libneedy-driver.so", "libneedy.so"), "library-needs-missing", "libfake-runtime-new"),
        "outdated": (copy(FAKES / "libneedy-driver.so", "old/libneedy.so"), "library-needs-newer", "libstdc++"),
        "narrow": (sandbox.write("lib32.so", idle[:4] + b"\1" + idle[5:]), "library-wrong-class", "32-bit"),
        "text": (sandbox.write("libtext.so", "text " * 99), "library-unloadable", "libtext.so"),
        "stranger": (FAKES / "libfake-runtime-old.so", "driver-fails", "not an OpenCL driver"),
        "empty": ("\n", "icd-empty", "empty"),
        "secret": ("libsecret.so\n", "icd-unreadable", "permission"),
        "crlf": (f"{sandbox.write('libidle1.so', idle)}\r\n", "icd-stray-characters", "CRLF"),
        "space": (f"{sandbox.write('libidle2.so', idle)} \n", "icd-stray-characters", "space"),
        "bom": (f"\ufeff{sandbox.write('libidle3.so', idle)}\n", "icd-stray-characters", "invisible"),
        "loader": ("libOpenCL.so.1\n", "icd-names-loader", "loader itself"),
    }
    for name, (content, _, _) in cases.items():
        (machine.vendors / f"{name}.icd").write_text(str(content))
    (machine.vendors / "secret.icd").chmod(0)
    (machine.vendors / "dangling.icd").symlink_to("nowhere")
    cases["dangling"] = (None, "icd-gone", "link")

    problems = machine.examine()
    assert len(problems) == len(cases)
    for name, (_, kind, words) in cases.items():
        [problem] = [problem for problem in problems if f"/{name}.icd" in problem["message"]]
        assert problem["kind"] == kind and words in problem["message"] and problem["command"], problem


def test_command_repairs_a_file_with_an_awkward_name_and_the_doctor_does_not(machine, sandbox):
    library = sandbox.add_fake("it's $a b")
    icd = machine.vendors / "it's $a b.icd"
    icd.write_bytes(os.fsencode(library) + b"\r\n")
    command = machine.diagnose("icd-stray-characters", icd)["command"]
    assert icd.read_bytes().endswith(b"\r\n")
    subprocess.run(command.replace("sudo ", ""), shell=True, check=True, cwd=sandbox.work)
    assert icd.read_bytes() == os.fsencode(library) + b"\n"


def test_no_driver_and_only_idle_drivers(machine, opcl, sandbox):
    assert "pocl-opencl-icd" in machine.diagnose("no-driver", machine.vendors)["command"]
    assert "opcl doctor" in opcl("run", sandbox.copy_case("add.cl"), status=2).stderr
    sandbox.add_fake("idle")
    machine.diagnose("no-device", machine.vendors)


def test_device_that_cannot_build_is_named_safely(machine, opcl, sandbox):
    sandbox.add_fake("hostile")
    [problem] = machine.examine()
    assert problem["kind"] == "device-cannot-build"
    assert all(part in problem["message"] for part in ("hostile.icd", "<b>&amp;", "%s%n", "fake-builtins.bc"))
    text = opcl("doctor", status=1).stdout
    assert problem["command"] in text and "\x1b" not in text


def test_compiler_that_hangs_is_given_up(machine, sandbox):
    sandbox.add_fake("stuck")
    [problem] = machine.examine(OPCL_DRIVER_TIMEOUT="1")
    assert problem["kind"] == "device-hangs" and "stuck.icd" in problem["message"]


def test_drivers_that_crash_only_together(machine, sandbox):
    sandbox.add_driver("pocl")
    sandbox.add_fake("idle")
    sandbox.add_fake("jealous")
    assert "idle.icd" not in machine.diagnose("drivers-clash", "jealous.icd", "pocl.icd")["message"]


def test_platform_listed_twice(machine, sandbox):
    sandbox.add_fake("twin-new")
    sandbox.add_fake("twin-old")
    machine.diagnose("platform-twice", "Fake twin", "twin-new.icd", "twin-old.icd")


def test_pocl_cache_that_cannot_be_written(machine, sandbox):
    sandbox.add_driver("pocl")
    (sandbox.work / "locked").mkdir(mode=0o500)
    machine.diagnose("pocl-cache", sandbox.work / "locked", POCL_CACHE_DIR=f"{sandbox.work}/locked/cache")


def test_gpu_without_a_device(machine, sandbox):
    machine.add_gpu("0000:00:02.0", INTEL)
    assert "intel-opencl-icd" in machine.diagnose("gpu-unserved", "Intel", "0000:00:02.0")["command"]
    node = sandbox.write("dev/dri/renderD128", "")
    node.chmod(0)
    machine.diagnose("no-permission", node)
    node.chmod(0o666)
    node = sandbox.write("dev/kfd", "")
    node.chmod(0o444)
    machine.diagnose("no-permission", node)


def test_nvidia_unregistered_and_then_out_of_step(machine, sandbox):
    machine.add_gpu("0000:01:00.0", NVIDIA)
    real = sandbox.write("usr/lib64/libnvidia-opencl.so.550.54.15", "")
    link = real.with_name("libnvidia-opencl.so.1")
    link.symlink_to(real)
    assert "nvidia.icd" in machine.diagnose("driver-unregistered", link)["command"]

    sandbox.add_fake("nvidia-opencl.so-idle")
    sandbox.write("proc/driver/nvidia/version", "NVRM version: NVIDIA UNIX x86_64 Kernel Module  535.183.01  Sun May\n")
    machine.diagnose("nvidia-versions", "550.54.15", "535.183.01")


def test_rusticl_that_is_not_enabled(machine):
    shutil.copy("/etc/OpenCL/vendors/rusticl.icd", machine.vendors)
    machine.diagnose("rusticl-value", 'RUSTICL_ENABLE is "1"', RUSTICL_ENABLE="1")
    machine.add_gpu("0000:03:00.0", AMD)
    assert machine.diagnose("rusticl-disabled", "RUSTICL_ENABLE")["command"] == "export RUSTICL_ENABLE=radeonsi"


def test_variables_that_hide_drivers(machine, sandbox):
    library = sandbox.add_fake("plain")
    machine.diagnose("vendors-list", "OCL_ICD_VENDORS", OCL_ICD_VENDORS=f"{machine.vendors}:{sandbox.home}")
    machine.diagnose("filenames-ignored", "Fake plain", OCL_ICD_VENDORS=str(sandbox.home),
                     OCL_ICD_FILENAMES=str(library))
    hidden = sandbox.write("etc/OpenCL/vendors/gpu.icd", "libgpu.so\n")
    machine.diagnose("vendors-conda", "OCL_ICD_VENDORS", hidden, CONDA_PREFIX=str(machine.vendors.parent))
    machine.diagnose("vendors-hidden", "OCL_ICD_VENDORS", hidden, OCL_ICD_VENDORS=str(sandbox.home))


def test_other_loader_first_on_the_library_path(machine, sandbox):
    sandbox.add_fake("plain")
    machine.diagnose("loader-shadowed", machine.add_loader((FAKES / "libfake-driver.so").read_bytes()))

    # Without this variable, the system's loader passes for the Khronos one, and with another folder for conda's.
    khronos = LOADER.read_bytes().replace(b"OPENCL_VENDOR_PATH", b"UNUSED_VENDOR_PATH")
    loader = machine.add_loader(khronos.replace(b"/etc/OpenCL/vendors", b"/env/OpenCL/vendors"))
    machine.diagnose("vendors-file", loader, "plain.icd", OCL_ICD_VENDORS=f"{machine.vendors}/plain.icd")
    del machine.env["OCL_ICD_VENDORS"]
    machine.diagnose("loader-looks-elsewhere", loader, "/env/OpenCL/vendors", OPENCL_VENDOR_PATH=str(machine.vendors))


def test_loader_that_is_missing(machine, sandbox):
    worker = sandbox.write("helpers/opcl-worker", "#!/bin/sh\necho 'opcl-worker: error while loading shared libraries: "
                           "libOpenCL.so.1: cannot open shared object file: No such file or directory' >&2\nexit 127\n")
    worker.chmod(0o755)
    shutil.copy(BUILD / "opcl", worker.parent)
    with Opcl(sandbox, worker.with_name("opcl")) as opcl:
        checkup = opcl.json("doctor", status=1)
    assert [problem["kind"] for problem in checkup["problems"]] == ["loader-missing"]


def test_headers_without_the_library_to_link(machine, sandbox):
    sandbox.add_fake("plain")
    sandbox.write("usr/include/CL/cl.h", "")
    machine.diagnose("link-library-missing", "libOpenCL.so")
    sandbox.write("usr/lib/libOpenCL.so", "")
    assert [problem["kind"] for problem in machine.examine()] == ["device-cannot-build"]
