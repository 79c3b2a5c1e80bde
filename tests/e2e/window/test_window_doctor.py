"""The main window and the Doctor on machines whose drivers are broken or missing."""

import re
import subprocess
import time
from contextlib import suppress

import pytest

from main_window import back_to_window, find_field, find_source, wait_for_status
from support.accessible import Gone

SEVENS = "kernel void sevens (global int *out) { out[0] = 7; }\n"


@pytest.fixture(autouse=True)
def hide_hardware(sandbox):
    sandbox.env["OPCL_SYSTEM_ROOT"] = str(sandbox.work)


def find_chosen(studio, pattern):
    button = studio.find("combo box", "Device").children[0]
    return button.find("label", re.compile(pattern))


def find_doctor(studio):
    """Searches breadth first, as it takes seconds to walk through the other pages' rows."""
    def search():
        nodes = [window]
        for node in nodes:
            with suppress(Gone):
                if node.name == "Checkup":
                    return node
                nodes += node.children
    window = studio.find_window("Tools")
    return studio.wait_for(search, "the Doctor's page")


def test_broken_drivers_are_named_and_hold_up_nothing(start_studio, sandbox):
    sandbox.add_fake("crash")
    sandbox.add_fake("hang")
    studio = start_studio(sandbox.write("sevens.cl", SEVENS))
    started = time.monotonic()
    find_chosen(studio, "^pocl")
    find_source(studio, "sevens")
    studio.key("F5")
    studio.find("label", "out[0] = 7")
    # The driver that hangs has not been given up yet.
    warning = studio.find("button", "A driver has failed: crash")

    studio.click(warning)
    doctor = find_doctor(studio)
    doctor.find("label", "Examining…")
    studio.wait_for(lambda: warning.name == "Drivers have failed: crash, hang", "both drivers to be named")
    assert time.monotonic() - started < 10
    doctor.find("label", "2 Problems Found")
    doctor.find("label", re.compile(r"crash\.icd"))
    doctor.find("label", re.compile(r"hang\.icd"))

    # The app ends cleanly in mid-examination.
    studio.key("alt+a")
    doctor.find("label", "Examining…")
    studio.quit()


def test_without_a_device_the_doctor_leads_to_a_repair(start_studio, sandbox):
    sandbox.remove_drivers()
    sandbox.add_icd("gone", sandbox.home / "libgone.so")
    studio = start_studio(sandbox.write("sevens.cl", SEVENS))
    find_chosen(studio, "^No Device$")
    wait_for_status(studio, "no OpenCL device")
    studio.click(studio.find("button", re.compile("Ask the _?Doctor$")))
    doctor = find_doctor(studio)
    doctor.find("label", re.compile(r"gone\.icd.*libgone\.so"))

    command = doctor.find("label", re.compile(r"\bmv .*gone\.icd"))
    studio.click(command.parent.find("button", "Copy Command"))
    studio.focus(studio.window)
    studio.click(field := find_field(studio, "Global"))
    studio.key("ctrl+v")
    copied = studio.wait_for(lambda: field.text, "the command to be pasted")
    assert copied == command.text
    studio.key("ctrl+a", "BackSpace")

    subprocess.run(copied.removeprefix("sudo "), shell=True, check=True)
    sandbox.add_driver("pocl")
    studio.find_window("Tools")
    studio.key("alt+a")
    doctor.find("label", re.compile("pocl.* builds and runs a kernel"))
    doctor.find("label", "No Problems Found")
    studio.key("Escape")
    back_to_window(studio)
    find_chosen(studio, "^pocl")
    studio.key("F5")
    studio.find("label", "out[0] = 7")


def test_hostile_names_stay_text_in_the_main_window(start_studio, sandbox):
    sandbox.add_fake("hostile")
    sandbox.add_fake("crash")
    studio = start_studio(sandbox.write("sevens.cl", SEVENS))
    find_chosen(studio, "^pocl")
    wait_for_status(studio, "^Built")
    chooser = studio.find("combo box", "Device")
    height = chooser.extents[3]

    studio.click(chooser)
    studio.find("label", re.compile("^crash · Failed"))
    studio.screenshot()
    studio.key("Home", "Return")
    find_chosen(studio, re.escape('''"q" 'a' \\ <b>&amp;</i> | `*_ %s%n'''))
    wait_for_status(studio, "^(?!Built|Building)")
    assert chooser.extents[3] == height
    assert studio.window.extents[2] <= 1366

    # The row of a failed driver opens the Doctor, and the choice stands.
    studio.click(chooser)
    studio.screenshot()
    studio.key("End", "Up", "Return")
    find_doctor(studio).find("label", re.compile(r"crash\.icd"))
    find_chosen(studio, "^hostile")
