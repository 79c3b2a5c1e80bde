"""The real OpenCL drivers that tests can use, and the one that this run is on."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from support.paths import ROOT

DEBIAN = Path("/etc/OpenCL/vendors")
CONDA = Path(os.environ.get("OPCL_TEST_CONDA", ROOT / "build-conda-drivers"))


@dataclass(frozen=True)
class Driver:
    icd: Path
    platform: str
    # What makes it show a device on the CPU.
    variables: dict[str, str] = field(default_factory=dict)


DRIVERS = {
    "pocl": Driver(DEBIAN / "pocl.icd", "Portable Computing Language"),
    "rusticl": Driver(DEBIAN / "rusticl.icd", "rusticl", {"RUSTICL_ENABLE": "llvmpipe"}),
    "clover": Driver(DEBIAN / "mesa.icd", "Clover", {"LP_CL": "1"}),
    "conda-pocl": Driver(CONDA / "conda-pocl/etc/OpenCL/vendors/pocl.icd", "Portable Computing Language"),
    "intel": Driver(CONDA / "intel/etc/OpenCL/vendors/intel-ocl-cpu.icd", "Intel(R) OpenCL"),
}
# The driver that each sandbox starts with: its key in the table, the name by which opcl knows it, and its platform's.
MAIN_KEY = os.environ.get("OPCL_TEST_DRIVER", "pocl")
MAIN_DRIVER = DRIVERS[MAIN_KEY].icd.stem
MAIN_PLATFORM = DRIVERS[MAIN_KEY].platform
# Where the distribution lacks it, build-aux/dev sets this, which leaves out the tests with "oclgrind" in their names.
HAS_OCLGRIND = "OPCL_TEST_WITHOUT_OCLGRIND" not in os.environ
