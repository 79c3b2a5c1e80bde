"""GPUs on a chip, accelerators and Intel's older generations, on mock machines."""

import pytest

from support.machine import AMD, FAKES, INTEL, Machine


@pytest.fixture
def machine(opcl):
    return Machine(opcl)


def add_chip_gpu(machine, module, folder="bus/platform/devices/fb000000.gpu"):
    machine.sandbox.write(f"sys/{folder}/uevent", "").with_name("driver").symlink_to(f"../../drivers/{module}")


def add_gpu_driver(machine, library, device):
    machine.sandbox.add_icd("gpu", machine.sandbox.write(library, (FAKES / "libnamed-gpu.so").read_bytes()))
    machine.env["FAKE_GPU_NAME"] = device


def assert_healthy(machine):
    assert [problem["kind"] for problem in machine.examine()] == ["device-cannot-build"]


@pytest.mark.parametrize("module, name, folder", [
    ("panfrost", "panfrost", "bus/platform/devices/fb000000.gpu"),
    ("panthor", "panfrost", "class/drm/renderD128/device"),
    ("adreno", "freedreno", "bus/platform/devices/3d00000.gpu"), ("asahi", "asahi", "class/drm/renderD128/device"),
    ("v3d", "v3d", "bus/platform/devices/fec00000.v3d")])
def test_gpu_on_the_chip_gets_its_own_driver_of_mesa(machine, sandbox, module, name, folder):
    add_chip_gpu(machine, module, folder)
    assert "mesa-opencl-icd" in machine.diagnose("gpu-unserved", folder)["command"]
    sandbox.add_fake("RusticlOpenCL.so-idle")
    assert machine.diagnose("rusticl-disabled")["command"] == f"export RUSTICL_ENABLE={name}"
    assert "version" in machine.diagnose("gpu-unserved", RUSTICL_ENABLE=name)["fix"]


def test_mali_with_arm_s_module(machine, sandbox):
    sandbox.add_fake("RusticlOpenCL.so-idle")
    node = sandbox.write("dev/mali0", "")
    assert "libmali" in machine.diagnose("gpu-unserved", node)["fix"]
    assert "mali.icd" in machine.diagnose("driver-unregistered", sandbox.write("usr/lib/libmali.so", ""))["command"]

    sandbox.add_fake("mali-valhall-idle")
    node.chmod(0)
    machine.diagnose("no-permission", node)
    node.unlink()
    add_chip_gpu(machine, "mali")
    assert "container" in machine.diagnose("mali-node-missing", "/dev/mali0")["fix"]


def test_arm_s_driver_on_a_kernel_with_panfrost(machine, sandbox):
    sandbox.add_fake("MaliOpenCL-idle")
    add_chip_gpu(machine, "panfrost")
    assert "mesa-opencl-icd" in machine.diagnose("mali-node-missing", "/dev/mali0")["command"]
    add_gpu_driver(machine, "libRusticlOpenCL.so.1", "Mali-G52 r1 (Panfrost)")
    assert_healthy(machine)


def test_hardware_without_opencl_raises_no_alarm(machine, sandbox):
    sandbox.add_fake("plain")
    sandbox.add_fake("mali-idle")
    add_chip_gpu(machine, "lima")
    machine.add_gpu("0000:00:0b.0", INTEL, "intel_vpu", 0x7d1d, pci_class=0x120000)
    machine.add_gpu("0000:00:02.0", INTEL, "i915", 0x0412)
    assert_healthy(machine)


def test_advice_for_rusticl_switches_nothing_off(machine):
    def advise(**variables):
        return machine.diagnose("rusticl-disabled", **variables)["command"].removeprefix("export RUSTICL_ENABLE=")

    add_gpu_driver(machine, "libRusticlOpenCL.so.1", "AMD Radeon RX 6600 (radeonsi, navi23)")
    machine.add_gpu("0000:03:00.0", AMD)
    assert_healthy(machine)
    machine.add_gpu("0000:00:02.0", INTEL)
    assert advise() == "radeonsi,iris"
    assert advise(RUSTICL_ENABLE="radeonsi:0,2,zink") == "radeonsi:0,2,zink,iris"
    assert advise(RUSTICL_ENABLE="lp", FAKE_GPU_NAME="llvmpipe") == "lp,radeonsi,iris"
    unknown = machine.diagnose("rusticl-disabled", FAKE_GPU_NAME="Novel 9")
    assert "Novel 9" in unknown["fix"] and not unknown.get("command")


def test_processor_is_advised_only_without_a_gpu(machine, sandbox):
    sandbox.add_fake("RusticlOpenCL.so-idle")
    assert machine.diagnose("rusticl-disabled")["command"] == "export RUSTICL_ENABLE=llvmpipe"
    add_chip_gpu(machine, "asahi")
    sandbox.write("dev/dri/renderD128", "").chmod(0)
    machine.diagnose("no-permission")


def test_amd_accelerator_needs_rocm(machine, sandbox):
    sandbox.add_fake("RusticlOpenCL.so-idle")
    machine.add_gpu("0000:05:00.0", AMD, "amdgpu", 0x74a1, pci_class=0x120000)
    assert "rocm" in machine.diagnose("gpu-unserved", "AMD", "0000:05:00.0")["command"]
    add_gpu_driver(machine, "libamdocl64.so", "gfx942:sramecc+:xnack-")
    assert_healthy(machine)


@pytest.mark.parametrize("device, suffix", [(0x1616, "-legacy1"), (0x5917, "-legacy1"), (0x0a84, "-legacy1"),
                                            (0x8a52, "-legacy1"), (0x4e61, "-legacy1"), (0x46a6, ""), (0x56a0, "")])
def test_intel_gpu_gets_the_package_of_its_generation(machine, device, suffix):
    machine.add_gpu("0000:00:02.0", INTEL, "i915", device)
    assert machine.diagnose("gpu-unserved")["command"] == f"sudo apt install intel-opencl-icd{suffix}"


def test_intel_s_new_runtime_on_gen9(machine, sandbox):
    machine.add_gpu("0000:00:02.0", INTEL, "i915", 0x3e92)
    sandbox.add_fake("igdrcl.so-idle")
    sandbox.add_fake("RusticlOpenCL.so-idle")
    assert "24.35" in machine.diagnose("gpu-unserved")["fix"]
    add_gpu_driver(machine, "libigdrcl_legacy1.so", "Intel(R) UHD Graphics 630")
    assert_healthy(machine)


@pytest.mark.parametrize("device, lines", [("Mali-G610 r0p0", 1), ("Another GPU", 0)])
def test_only_arm_s_driver_gets_a_callback_for_printf(machine, opcl, device, lines):
    add_gpu_driver(machine, "libbuiltin.so", device)
    output = opcl("run", "builtin:fake.add", "--parameters", "int *a, int *b, int *out", "--global", "4", status=0)
    assert output.stdout.count("printed by the kernel\n") == lines and "past the end" not in output.stdout
