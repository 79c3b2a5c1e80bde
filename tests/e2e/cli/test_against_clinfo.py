"""`opcl info` knows what clinfo knows."""

import json
import subprocess

from support import clinfo
from support.drivers import HAS_OCLGRIND, MAIN_KEY, MAIN_PLATFORM

OCLGRIND = "/usr/lib/oclgrind/liboclgrind-rt-icd.so"


def test_every_property_that_clinfo_prints_has_the_same_value(opcl, sandbox):
    platforms = {MAIN_PLATFORM}
    # clinfo loads all drivers into one process, where those of Debian and of conda-forge can crash together.
    if MAIN_KEY == "pocl":
        sandbox.add_driver("rusticl")
        sandbox.add_driver("clover")
        platforms |= {"rusticl", "Clover"}
    if MAIN_KEY == "pocl" and HAS_OCLGRIND:
        sandbox.add_icd("oclgrind", OCLGRIND)
        platforms.add("Oclgrind")
    # PoCL's memory size otherwise follows the machine's, which can change between two programs.
    sandbox.env |= {"POCL_DEVICES": "pthread basic", "POCL_MEMORY_LIMIT": "1"}
    theirs = subprocess.run(["clinfo", "--raw"], env=sandbox.env, cwd=sandbox.work, capture_output=True, text=True,
                            check=True).stdout
    ours = opcl.json("info")

    result = clinfo.compare(theirs, json.dumps(ours))
    assert result.differences == []
    assert set(result.compared) == platforms
    assert min(result.compared.values()) > 60

    # The comparison itself notices a wrong value and a missing one.
    properties = ours["platforms"][0]["devices"][0]["properties"]
    properties["CL_DEVICE_SINGLE_FP_CONFIG"] ^= 1
    del properties["CL_DEVICE_VENDOR"]
    assert len(clinfo.compare(theirs, json.dumps(ours)).differences) == 2
