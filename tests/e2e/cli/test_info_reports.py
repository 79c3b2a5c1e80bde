"""Searching, comparing, saving and reading attributes; and drivers that misbehave."""

import json
import re

import pytest

from support.drivers import MAIN_DRIVER, MAIN_PLATFORM
from support.waiting import wait_for


def report(*devices):
    return json.dumps({"platforms": [{"driver": "theirs", "properties": {"CL_PLATFORM_NAME": "Theirs"},
                                      "devices": [{"properties": device} for device in devices]}]}, indent=1)


def test_saved_report_answers_as_the_driver_does(opcl, sandbox):
    assert opcl("info", "--report", "mine.JSON", status=0).stdout == ""
    saved = json.loads((sandbox.work / "mine.JSON").read_text())["platforms"]
    assert opcl.json("info", "--from", "mine.JSON")["platforms"] == saved
    assert saved[0]["loader"]["file"] and "image2d_t" in saved[0]["devices"][0]["image_formats"]["CL_RGBA CL_FLOAT"]

    device = saved[0]["devices"][0]["properties"]
    assert opcl("info", "-p", "local_mem_size", status=0).stdout == f"{device['CL_DEVICE_LOCAL_MEM_SIZE']}\n"
    assert opcl.json("info", "--against", "mine.JSON", "-s", "max_work")["differences"] == {}

    text = opcl("info", "--from", "mine.JSON", status=0).stdout
    assert text.startswith(device["CL_DEVICE_NAME"]) and text.index("Doubles") < text.index(f"Platform {MAIN_PLATFORM}")


def test_property_and_search(opcl, sandbox):
    sandbox.write("r.json", "\ufeff" + report(
        {"CL_DEVICE_NAME": "One", "CL_DEVICE_LOCAL_MEM_SIZE": "65536", "CL_DEVICE_MAX_WORK_ITEM_SIZES": [8.0, 4, 2]},
        {"CL_DEVICE_NAME": "Two", "CL_DEVICE_GLOBAL_MEM_SIZE": 2 ** 64 - 1, "CL_NEW": [1, {}]}).replace("\n", "\r\n"))

    def info(*words, status=0):
        return opcl("info", "--from", "r.json", *words, status=status)

    assert info("-p", "CL_DEVICE_MAX_WORK_ITEM_SIZES").stdout == "8 4 2\n"
    assert info("-p", "global_mem_size", "-d", "two").stdout == f"{2 ** 64 - 1}\n"
    missing = info("-p", "nonsense", status=2)
    assert missing.stdout == "" and "nonsense" in missing.stderr

    found = info("-s", "LOCAL 64", "--meanings").stdout
    assert "CL_DEVICE_LOCAL_MEM_SIZE = 65536" in found and "Two" not in found
    assert [list(d["properties"]) for d in info("-s", "cl_new", "--json").json["platforms"][0]["devices"]] \
        == [[], ["CL_NEW"]]
    assert ".json or .md" in info("--report", "r.txt", status=2).stderr


def test_diff_shows_only_differences(opcl, sandbox):
    common = {"CL_DEVICE_NAME": "Card", "CL_DEVICE_MAX_COMPUTE_UNITS": 4}
    sandbox.write("a.json", report(common | {"CL_DEVICE_EXTENSIONS": "cl_both cl_mine",
                                             "CL_DEVICE_BUILT_IN_KERNELS": "a;b",
                                             "CL_DEVICE_GLOBAL_MEM_SIZE": 2 ** 33}))
    sandbox.write("b.json", report(common | {"CL_DEVICE_EXTENSIONS": "cl_both", "CL_DEVICE_BUILT_IN_KERNELS": "b;a",
                                             "CL_DEVICE_GLOBAL_MEM_SIZE": 2 ** 33 + 1, "CL_NEW": True}))
    words = ["info", "--from", "a.json", "--against", "b.json"]
    assert opcl.json(*words)["differences"] == {"CL_DEVICE_GLOBAL_MEM_SIZE": [2 ** 33, 2 ** 33 + 1],
                                                "CL_DEVICE_EXTENSIONS": ["cl_both cl_mine", "cl_both"],
                                                "CL_NEW": [None, True]}
    text = opcl(*words, status=0).stdout
    assert "cl_mine" in text and "cl_both" not in text and str(2 ** 33 + 1) in text
    assert "two devices" in opcl("info", "--from", "a.json", "--diff", status=2).stderr


def test_hostile_strings_stay_text(opcl, sandbox):
    sandbox.remove_drivers()
    sandbox.add_fake("hostile-failing")
    listed = opcl.json("info")["platforms"]
    device, = listed[0]["devices"]
    name = device["properties"]["CL_DEVICE_NAME"]
    assert "\"q\" 'a' \\ <b>&amp;</i> | `*_ %s%n \x01\x1b[31m\t\n \ufffd" in name
    assert device["errors"]["CL_DEVICE_MAX_CLOCK_FREQUENCY"] == "CL_OUT_OF_RESOURCES"
    assert "CL_OUT_OF_RESOURCES" in opcl("info", "-p", "max_clock_frequency", status=2).stderr

    for words in [["devices"], ["info", "--meanings"], ["info", "-p", "name"]]:
        text = opcl(*words, status=0).stdout
        assert "<b>&amp;</i>" in text and "%s%n" in text and not re.search("[\x00-\x08\x0b-\x1f]", text)

    sandbox.write("r.json", json.dumps({"platforms": listed}))
    assert opcl.json("info", "--from", "r.json")["platforms"] == listed
    opcl("info", "--report", "r.md", status=0)
    markdown = (sandbox.work / "r.md").read_text()
    assert r"\<b\>\&amp;\</i\> \| \`\*\_" in markdown
    for line in filter(None, re.sub(r"\\.", "", markdown).split("\n")):
        assert re.fullmatch(r"(#+|-) [^|<`*\x00-\x1f]+|(\| [^|<`*\x00-\x1f]+){2,3}\|", line), line


@pytest.mark.parametrize("command", ["info", "devices"])
def test_hanging_and_crashing_drivers_hold_up_nothing(opcl, sandbox, command):
    sandbox.add_fake("crash")
    sandbox.add_fake("hang")
    waiting = opcl.start(command, env={"OPCL_DRIVER_TIMEOUT": "600"})
    if command == "info":
        assert MAIN_PLATFORM in waiting.read_line()
    else:
        wait_for(lambda: f'"-d {MAIN_DRIVER}"' in waiting.stderr, "the working driver's device")
    waiting.stop()


def test_drivers_that_fail_are_named_after_eight_seconds(opcl, sandbox):
    sandbox.add_fake("crash")
    sandbox.add_fake("hang")
    commands = [opcl.start("info"), opcl.start("devices")]
    assert opcl.json("info", "-d", MAIN_DRIVER)["failed"] == []
    assert all(running.process.poll() is None for running in commands)

    for outcome in [running.wait() for running in commands]:
        assert outcome.status == 0 and MAIN_PLATFORM in outcome.stdout
        assert "driver crash failed" in outcome.stderr and "driver hang failed" in outcome.stderr
        assert "no answer within 8 s" in outcome.stderr


def test_a_report_has_the_doctors_findings_and_the_last_benchmark(opcl, sandbox):
    sandbox.add_icd("missing", "/nowhere/libmissing.so")
    peak = opcl.json("bench", timeout=300)["fp32_gflops"]
    for name in "mine.json", "mine.md":
        opcl("info", "--report", name)
    report = json.loads((sandbox.work / "mine.json").read_text())
    assert "libmissing.so" in report["doctor"]["problems"][0]["message"]
    assert [round(each["fp32_gflops"]) for each in report["benchmarks"]] == [round(peak)]
    assert re.search(r"(?s)## Doctor.*libmissing.*## Benchmark.*GFLOPS", (sandbox.work / "mine.md").read_text())


def test_a_search_knows_what_vendors_call_things(opcl):
    for word, name in ("vram", "global memory"), ("cores", "compute units"):
        assert name in opcl("info", "-s", word, status=0).stdout.lower()
