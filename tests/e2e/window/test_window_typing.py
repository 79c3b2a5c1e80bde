"""What the editor says and offers while a kernel is typed."""

import os
import re
import signal

from main_window import find_source, wait_for_status

HEADER = "// Doubles a number.\nfloat twice (float x)\n{\n    return 2 * x;\n}\n"
SOURCE = '#include "maths.h"\nkernel void fill (global float *out)\n{\n    float4 colour = twice (1);\n    \n}\n'


def open_kernel(sandbox, start_studio):
    sandbox.write("maths.h", HEADER)
    studio = start_studio(sandbox.write("fill.cl", SOURCE))
    editor = find_source(studio, "colour")
    wait_for_status(studio, "^Built")
    studio.key("ctrl+End", "Up", "End")
    return studio, editor


def is_underlined(editor, word):
    return word in editor.text and editor.text_attributes(editor.text.rindex(word)).get("underline") == "error"


def take_first_proposal(studio, name):
    """The label may be left from an earlier list, so the window has to come to rest as well."""
    studio.find("label", name)
    studio.screenshot()
    studio.key("Tab")


def find_helpers(sandbox):
    return [pid for pid, command in sandbox.processes().items() if "opcl-assist" in command]


def test_typing_brings_errors_fixes_completion_and_definitions(sandbox, start_studio):
    studio, editor = open_kernel(sandbox, start_studio)

    # With the driver stopped, only the assistant can have found it.
    for pid in (workers := sandbox.workers()):
        os.kill(pid, signal.SIGSTOP)
    try:
        studio.type("out[0] = color.x;")
        studio.wait_for(lambda: is_underlined(editor, "color"), "the underline")
        studio.find("label", re.compile("did you mean 'colour'"))
    finally:
        for pid in workers:
            os.kill(pid, signal.SIGCONT)
    wait_for_status(studio, "failed with 1 error")
    assert len(studio.find_all("label", re.compile("undeclared identifier 'color'"))) == 1

    studio.key("ctrl+k")
    studio.find("button", "Replace “color” with “colour”")
    studio.key("Escape", "alt+Return")
    find_source(studio, "out[0] = colour.x;")
    wait_for_status(studio, "^Built")
    assert not is_underlined(editor, "colour")

    studio.key("End", "Return")
    studio.type("out[1] = get_num_gr")
    take_first_proposal(studio, "get_num_groups")
    studio.type(" (0) + twi")
    take_first_proposal(studio, "twice")
    studio.type(" (2); /* sum */")
    find_source(studio, "out[1] = get_num_groups (0) + twice (2); /* sum */\n")

    studio.key(*["Left"] * 17, "ctrl+k")
    studio.find("label", "Doubles a number.")
    studio.key("Escape", "F12")
    header = find_source(studio, "return 2 * x")
    studio.wait_for(lambda: header.caret == HEADER.index("twice"), "the cursor at the definition")

    # "out" is declared nowhere that the header can see.
    studio.key("Down", "End", "Return")
    studio.type("x = out;")
    studio.wait_for(lambda: is_underlined(header, "out"), "the underline in the header")


def test_comments_typed_in_one_burst_are_closed_once(sandbox, start_studio):
    studio, editor = open_kernel(sandbox, start_studio)
    text = " /* one */ /* two */ // not /*!"
    studio.key("Up", "End")
    studio.process.send_signal(signal.SIGSTOP)
    studio.type(text)
    studio.process.send_signal(signal.SIGCONT)
    find_source(studio, "!")
    assert f"(1);{text}\n" in editor.text


def test_editing_and_building_outlive_the_helper(sandbox, start_studio):
    studio, editor = open_kernel(sandbox, start_studio)
    for pid in studio.wait_for(lambda: find_helpers(sandbox), "the helper"):
        os.kill(pid, signal.SIGKILL)

    studio.type("out[0] = missing;")
    wait_for_status(studio, "failed with 1 error")
    studio.wait_for(lambda: is_underlined(editor, "missing"), "the underline")
    studio.key(*["BackSpace"] * 8)
    studio.type("7;")
    studio.key("F5")
    wait_for_status(studio, "^Ran")
    studio.wait_for(lambda: studio.key("space") or find_helpers(sandbox), "a new helper")


def test_cuda_word_gets_its_equivalent_while_typing(sandbox, start_studio):
    studio, editor = open_kernel(sandbox, start_studio)
    studio.type("__syncthreads ();")
    hint = re.compile("__syncthreads is CUDA. In OpenCL C, write barrier")
    studio.window.find("label", hint)
    wait_for_status(studio, "failed with")
    studio.key("Home", "Right", "ctrl+k")
    studio.wait_for(lambda: len(studio.find_all("label", hint)) == 2, "the hint on the card as well")


def test_the_assistant_sees_the_drivers_macros(sandbox, start_studio):
    studio = start_studio(sandbox.write("native.cl", "#if defined __x86_64__ || defined __aarch64__\n"
                                        "constant float colour = 1;\n#endif\n"
                                        "kernel void k (global float *out)\n{\n\n}\n"))
    find_source(studio, "colour")
    wait_for_status(studio, "^Built")
    studio.key("ctrl+End", "Up", "Up")
    studio.type("out[0] = color;")
    wait_for_status(studio, "failed with 1 error")

    # Only the assistant has fixes.
    def is_fixed():
        studio.key("alt+Return")
        return "= colour;" in find_source(studio, "out[0]").text
    studio.wait_for(is_fixed, "the fix")
