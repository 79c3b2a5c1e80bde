"""What the Tools window does with files and with the main window. tests/app has the tests of its pages."""

import json
import re

from main_window import type_file_name, wait_for_question


def choose_report(studio, title, path):
    type_file_name(studio, title, path)
    studio.wait_for(lambda: title not in [window.name for window in studio.app.children], "the dialog to close")


def test_reports_are_saved_and_compared_and_a_device_is_used(start_studio, sandbox):
    sandbox.remove_drivers()
    sandbox.add_fake("first")
    sandbox.add_fake("hostile")
    studio = start_studio()
    studio.key("ctrl+i")
    tools = studio.find_window("Tools")
    hostile = re.compile("Fake hostile device .*<b>&amp;</i>")
    tools.find("label", re.compile("Fake first device"))
    studio.click(tools.find("label", hostile))
    studio.screenshot(node=tools)
    # A search through all the attributes can outlast the toast.
    above = [tools.find("button", "Use This Device")]
    while above[-1] != tools:
        above.append(above[-1].parent)
    before = {child for each in above for child in each.children}
    studio.key("alt+u")
    toast = studio.wait_for(lambda: {child for each in above for child in each.children} - before, "the toast").pop()
    toast.find("label", re.compile("Kernels now run on " + hostile.pattern))
    studio.window.find("label", re.compile("Fake hostile device"))

    studio.key("ctrl+f")
    studio.type("-54")
    tools.find("label", re.compile("The local size does not divide"))

    saved, markdown = sandbox.work / "mine.json", sandbox.work / "mine.md"
    for path in saved, markdown:
        studio.key("ctrl+s")
        choose_report(studio, "Save As", path)
        studio.wait_for(path.exists, "the report")
        studio.focus(tools)
    assert re.search(r"\|.*CL_DEVICE_NAME.*\|.*Fake first device", markdown.read_text())

    report = json.loads(saved.read_text())
    properties = report["platforms"][0]["devices"][0]["properties"]
    assert properties["CL_DEVICE_NAME"] == "Fake first device"
    properties |= {"CL_DEVICE_NAME": "Their <device>", "CL_DEVICE_MAX_COMPUTE_UNITS": 731}
    studio.key("ctrl+o")
    choose_report(studio, "Open File", sandbox.write("theirs.json", json.dumps(report)))
    studio.focus(tools)
    tools.find("label", re.compile("Their <device>\n.*\ntheirs.json"))
    studio.key("alt+d", "ctrl+f")
    studio.type("compute units")
    tools.find("label", "731")

    studio.key("ctrl+o")
    choose_report(studio, "Open File", sandbox.write("cut.json", '{"platforms": ['))
    wait_for_question(studio, "Cannot Open the Report")
    studio.find("label", re.compile("cut.json"))
