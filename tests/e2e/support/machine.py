"""A machine for the Doctor to examine."""

import os
from pathlib import Path
from typing import Any

from support.command import Opcl
from support.paths import BUILD

FAKES = BUILD / "tests" / "fakes"
LOADER = next(Path("/usr/lib").glob("*-linux-gnu/libOpenCL.so.1"))
NVIDIA, AMD, INTEL, MATROX = 0x10de, 0x1002, 0x8086, 0x102b


class Machine:
    """A fake /sys, /dev, /proc, /etc and /usr with no driver, for a user whom permission bits bind."""

    def __init__(self, opcl: Opcl) -> None:
        self.opcl, self.sandbox = opcl, opcl.sandbox
        self.env, self.vendors = self.sandbox.env, self.sandbox.vendors
        self.env["OPCL_SYSTEM_ROOT"] = str(self.sandbox.work)
        self.sandbox.remove_drivers()

    def add_gpu(self, address: str, vendor: int, module: str = "some-module", device: int = 0x9a49,
                pci_class: int = 0x030200) -> None:
        folder = self.sandbox.write(f"sys/bus/pci/devices/{address}/vendor", f"{vendor:#06x}\n").parent
        (folder / "class").write_text(f"{pci_class:#08x}\n")
        (folder / "device").write_text(f"{device:#06x}\n")
        (folder / "driver").symlink_to(f"../../drivers/{module}")

    def add_loader(self, content: bytes) -> Path:
        """Puts another libOpenCL.so.1 first on the library path."""
        loader = self.sandbox.write("other/libOpenCL.so.1", content)
        self.env["LD_LIBRARY_PATH"] = str(loader.parent)
        return loader

    def examine(self, **variables: str) -> Any:
        bound = ["--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
        with Opcl(self.sandbox, Path("setpriv")) as opcl:
            return opcl.json(*bound, BUILD / "opcl", "doctor", status=1, env=variables)["problems"]

    def diagnose(self, kind: str, *named: object, **variables: str) -> Any:
        """The only problem, which must name all of `named`. That a fake device cannot build does not count."""
        problems = [problem for problem in self.examine(**variables) if "cannot-build" not in problem["kind"]]
        assert [problem["kind"] for problem in problems] == [kind]
        assert all(str(name) in problems[0]["message"] for name in named), problems
        assert problems[0]["fix"]
        return problems[0]
