"""A private home, temporary folder and set of OpenCL drivers for the programs of one test."""

import os
import re
import shutil
import signal
from contextlib import suppress
from pathlib import Path

from support.drivers import DRIVERS, MAIN_KEY
from support.paths import BUILD, CASES
from support.waiting import wait_for

INHERITED = ("PATH", "LD_LIBRARY_PATH", "ASAN_OPTIONS", "LSAN_OPTIONS", "UBSAN_OPTIONS", "G_SLICE",
             "GIO_MODULE_DIR", "GSETTINGS_SCHEMA_DIR")

FAULT = re.compile(r"(Direct|Indirect) leak of|ERROR: (?!LeakSanitizer: detected)|runtime error:")
# GLib abandons its first table of quarks when a GTK app outgrows it. A suppression would need the slow unwinder to see
# past g_malloc, which makes the window's tests up to three times as slow.
QUARK_TABLE = re.compile(r"Direct leak of 16384 byte\(s\) in 1 object.*\n +#0 .*\n +#1 .* in g_malloc .*\n\n")


class Sandbox:
    """Programs start in `work` with `env`, which a test may change. They see the main driver and no other."""

    def __init__(self, folder: Path) -> None:
        self.work, self.home, self.tmp, self.runtime, self.vendors, self.logs = folders = [
            folder / name for name in ("work", "home", "tmp", "runtime", "vendors", "logs")]
        for each in folders:
            each.mkdir(mode=0o700)
        self.env = {name: os.environ[name] for name in INHERITED if name in os.environ} | {
            "HOME": str(self.home),
            "TMPDIR": str(self.tmp),
            "XDG_RUNTIME_DIR": str(self.runtime),
            "XDG_CACHE_HOME": str(self.home / ".cache"),
            "XDG_CONFIG_HOME": str(self.home / ".config"),
            "XDG_DATA_HOME": str(self.home / ".local" / "share"),
            "XDG_STATE_HOME": str(self.home / ".local" / "state"),
            "LC_ALL": "C.UTF-8",
            "G_DEBUG": "fatal-warnings",
            "OCL_ICD_VENDORS": str(self.vendors),
            "OPCL_SIMULATOR": "",
            "POCL_CACHE_DIR": str(BUILD / "pocl-cache"),
            # Whether a run is checked must not depend on the machine's load.
            "OPCL_BOUNDS_SECONDS": "100",
            "OPCL_TEST_SANDBOX": str(folder),
        }
        # Meson adds the folders of the build's libraries, where a fake driver would find what it is meant to miss.
        libraries = self.env.pop("LD_LIBRARY_PATH", "").split(":")
        if outside := [path for path in libraries if path and not Path(path).is_relative_to(BUILD)]:
            self.env["LD_LIBRARY_PATH"] = ":".join(outside)
        self._mark = os.fsencode(f"OPCL_TEST_SANDBOX={folder}")
        # A worker's stderr goes to the engine, so sanitizers report to files instead.
        for name in ("ASAN_OPTIONS", "UBSAN_OPTIONS"):
            self.env[name] = f"{self.env.get(name, '')}:log_path='{self.logs}/sanitizer'"
        self.add_driver(MAIN_KEY)

    def __enter__(self) -> "Sandbox":
        return self

    def __exit__(self, *exception: object) -> None:
        try:
            self.assert_nothing_left()
        finally:
            for pid in self.processes():
                with suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
        reports = [report.read_text(errors="replace") for report in self.logs.glob("sanitizer.*")]
        faults = [report for report in reports if FAULT.search(QUARK_TABLE.sub("", report))]
        assert not faults, "\n".join(faults)

    def allow_leaks(self) -> None:
        """For programs started from now on. GTK's file chooser, and its drag and drop, leak past any suppression."""
        self.env["ASAN_OPTIONS"] += ":detect_leaks=0"

    def add_driver(self, name: str) -> None:
        """Adds a real driver: "oclgrind", or a key of DRIVERS."""
        if name == "oclgrind":
            assert name in os.environ.get("PYTEST_CURRENT_TEST", name), "A test that needs Oclgrind must be named so."
            del self.env["OPCL_SIMULATOR"]
            return
        driver = DRIVERS[name]
        assert driver.icd.exists(), f'{driver.icd} is missing. "build-aux/dev test --newest" installs all the drivers.'
        shutil.copy(driver.icd, self.vendors)
        self.env.update(driver.variables)

    def add_icd(self, name: str, library: str | Path) -> None:
        """Registers a fake or missing driver as NAME.icd."""
        (self.vendors / f"{name}.icd").write_text(f"{library}\n")

    def add_fake(self, name: str) -> Path:
        """Registers the fake driver as NAME.icd. tests/fakes/fake-driver.c lists the words that NAME may hold."""
        library = self.home / f"lib{name}.so"
        shutil.copy(BUILD / "tests" / "fakes" / "libfake-driver.so", library)
        self.add_icd(name, library)
        return library

    def forbid_confinement(self) -> None:
        """Puts a bwrap first on the path that fails as the real one does where user namespaces are off."""
        program = self.write("../home/bin/bwrap", "#!/bin/sh\necho 'bwrap: No permissions' >&2\nexit 1\n")
        program.chmod(0o755)
        self.env["PATH"] = f"{program.parent}:{self.env['PATH']}"

    def remove_drivers(self) -> None:
        for icd in self.vendors.iterdir():
            icd.unlink()
        self.env["OPCL_SIMULATOR"] = ""

    def write(self, name: str, content: str | bytes) -> Path:
        """Writes a file in the working folder."""
        path = self.work / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def copy_case(self, name: str) -> Path:
        return self.write(name, (CASES / name).read_bytes())

    def processes(self) -> dict[int, str]:
        """The name of each live process that was started in this sandbox, or by one that was."""
        found = {}
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if self._mark in (process / "environ").read_bytes().split(b"\0"):
                    found[int(process.name)] = (process / "comm").read_text().strip()
        return found

    def workers(self) -> list[int]:
        return [pid for pid, name in self.processes().items() if name == "opcl-worker"]

    def temporary_files(self) -> list[Path]:
        return [*self.tmp.rglob("*"), *self.runtime.glob("opcl*")]

    def assert_nothing_left(self) -> None:
        wait_for(lambda: not self.processes(), lambda: f"these processes to end: {self.processes()}", timeout=15)
        assert not self.temporary_files(), f"Temporary files are left: {self.temporary_files()}"


def count_descriptors(pid: int) -> int:
    return len(os.listdir(f"/proc/{pid}/fd"))
