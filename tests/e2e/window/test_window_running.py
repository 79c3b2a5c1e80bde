import os
import re
import subprocess
import time

from main_window import back_to_window, find_field, find_source, quit_without_saving, read_cell, wait_for_status
from support.paths import CASES, EXAMPLES
from support.sandbox import count_descriptors

# Crashes for mode 1, never ends for mode 2, and otherwise writes the mode.
MOODY = """kernel void moody (global volatile int *out, int mode)
{
  if (mode == 1)
    out[(get_global_id (0) + 1) << 40] = 1;
  while (mode == 2 && out[0] == 0)
    ;
  out[get_global_id (0)] = mode;
}
"""


def open_built(start_studio, path):
    studio = start_studio(path)
    wait_for_status(studio, "^Built")
    return studio


def run_with(studio, field, text):
    studio.fill(field, text)
    studio.key("F5")


def count_red(picture):
    return sum(red > green + 20 and red > blue + 15 and green > 200 for red, green, blue, *_ in picture.getdata())


def ask_clinfo_for_device(sandbox):
    listing = subprocess.run(["clinfo", "--list"], env=sandbox.env, capture_output=True, text=True, check=True).stdout
    return re.search(r"Device #0: (.*)", listing)[1].strip()


def test_inspect_edit_fix_run_stop_and_run_again(studio, sandbox):
    studio.find("group", "Start Page")
    studio.key("alt+t")
    studio.find("menu item", "Platforms and Devices").activate()
    studio.find_window("Tools").find("label", ask_clinfo_for_device(sandbox))
    studio.key("Escape")
    back_to_window(studio)

    studio.key("ctrl+w", "ctrl+n")
    source = studio.find("text box", "Source", "")
    assert count_red(studio.screenshot(node=source)) < 1000
    studio.fill(source, "kernel void triple (global int *out) {\nout[get_global_id (0)] = 3 * oops;\n}")
    studio.key("alt+b")
    wait_for_status(studio, "The build failed")
    problem = re.compile(r"untitled\.cl:2:34: error: .*oops")
    studio.find(name=problem)
    assert count_red(studio.screenshot(node=source)) > 4000

    studio.click(studio.find(name=problem))
    studio.wait_for(lambda: source.caret == source.text.index("oops"))
    studio.key(*["Delete"] * 4)
    studio.type("get_global_id (0)")
    studio.click(studio.find("button", re.compile("Run$")))
    wait_for_status(studio, r"^Ran in [\d.]+ ms")
    read_cell(studio, "out[1023] = 3069", "ctrl+End")

    studio.fill(source, "kernel void spin (global volatile int *out) { while (out[0] == 0); }")
    studio.key("F5")
    studio.find("label", "Running…")
    studio.click(studio.find("button", re.compile("Stop$")))
    wait_for_status(studio, "^Stopped")
    studio.find("label", "out[1023] = 3069")

    studio.fill(source, "kernel void seven (global int *out) { out[get_global_id (0)] = 7; }")
    studio.key("F5")
    read_cell(studio, "out[0] = 7")
    quit_without_saving(studio)


def test_opening_a_file_shows_its_parameters_and_does_not_run_it(start_studio):
    studio = open_built(start_studio, CASES / "wild-write.cl")
    assert find_field(studio, "out").description == "global int*"
    assert not studio.find_all(name=re.compile("crashed"))


def test_typed_arguments_survive_a_rebuild_and_a_parameter_that_comes_back(start_studio):
    studio = open_built(start_studio, CASES / "add.cl")
    source = find_source(studio, "add")
    original = source.text
    studio.fill(find_field(studio, "a"), "1,2,3")
    run_with(studio, find_field(studio, "b"), "10,20,30")
    studio.find("label", "c[0] = 11")

    source.set_text("kernel void add (global const float *a, global float *c) { c[0] = a[2]; }")
    studio.key("F5")
    studio.find("label", "c[0] = 3")
    assert not studio.find_all("text box", "b")

    source.set_text(original.replace("+", "*"))
    studio.key("F5")
    studio.find("label", "c[0] = 10")
    assert find_field(studio, "b").text == "10,20,30"


def test_failures_are_explained_while_the_last_good_result_stays(start_studio, sandbox):
    studio = open_built(start_studio, sandbox.write("moody.cl", MOODY))
    mode = find_field(studio, "mode")
    run_with(studio, mode, "5")
    studio.find("label", "out[0] = 5")

    run_with(studio, mode, "3000000000")
    wait_for_status(studio, "3000000000")
    run_with(studio, mode, "1")
    wait_for_status(studio, "crashed")
    studio.fill(find_field(studio, "Global"), "9")
    studio.fill(find_field(studio, "out"), "zeros:8")
    run_with(studio, mode, "6")
    wait_for_status(studio, r"out\b.*\b8\b|\b8\b.*out\b")
    studio.find("label", "out[0] = 5")

    run_with(studio, find_field(studio, "Global"), "8")
    studio.find("label", "out[0] = 6")


def test_a_run_ends_at_the_time_limit(start_studio, sandbox):
    sandbox.env["GSETTINGS_BACKEND"] = "keyfile"
    sandbox.write("../home/.config/glib-2.0/settings/keyfile", "[org/opcl/Studio]\ntime-limit=1\n")
    studio = open_built(start_studio, sandbox.write("moody.cl", MOODY))
    run_with(studio, find_field(studio, "mode"), "2")
    wait_for_status(studio, r"\b1 s")


def test_quitting_ends_a_kernel_that_never_would(start_studio, sandbox):
    studio = open_built(start_studio, sandbox.write("moody.cl", MOODY))
    run_with(studio, find_field(studio, "mode"), "2")
    wait_for_status(studio, "^Running")
    quit_without_saving(studio)
    sandbox.assert_nothing_left()


def test_each_kernel_of_a_file_can_be_picked(start_studio, sandbox):
    text = "kernel void one (global int *p) { p[0] = 1; }\nkernel void two (global int *q) { q[0] = 2; }\n"
    studio = open_built(start_studio, sandbox.write("pair.cl", text))
    run_with(studio, find_field(studio, "p"), "zeros:4")
    studio.find("label", "p[0] = 1")
    studio.click(studio.find("combo box", "Kernel"))
    studio.screenshot()
    studio.key("Down", "Return")
    find_field(studio, "q")
    studio.key("F5")
    studio.find("label", "q[0] = 2")


def test_printf_output_is_shown(start_studio):
    studio = open_built(start_studio, CASES / "hello.cl")
    run_with(studio, find_field(studio, "Global"), "2")
    output = studio.find("text box", "Output", re.compile("hello"))
    assert sorted(output.text.splitlines()) == ["hello from 0", "hello from 1"]


def test_an_experiment_has_its_params_and_steps(start_studio):
    studio = open_built(start_studio, EXAMPLES / "pi.opcl")
    studio.find("label", "Using pi.opcl")
    studio.click(studio.find("group", "Steps").find(name="sum"))
    assert find_field(studio, "scratch").text == "local:{group}"
    run_with(studio, find_field(studio, "steps"), "1000000")
    studio.find("label", re.compile(r"^total\[0\] = 3\.14159265358"))


def test_a_buffer_is_filled_from_an_expression(start_studio, sandbox):
    text = "kernel void twice (global int *out) { out[get_global_id (0)] *= 2; }\n"
    studio = open_built(start_studio, sandbox.write("twice.cl", text))
    run_with(studio, find_field(studio, "out"), "expr:8:i * i")
    read_cell(studio, "out[7] = 98", "ctrl+End")


def test_choosing_oclgrind_runs_the_kernel_there(start_studio, sandbox):
    sandbox.add_driver("oclgrind")
    text = "kernel void version (global int *out) { out[0] = __OPENCL_VERSION__; }\n"
    studio = open_built(start_studio, sandbox.write("version.cl", text))
    studio.key("F5")
    studio.find("label", "out[0] = 300")
    studio.click(studio.find("combo box", "Device"))
    studio.find("label", re.compile("^oclgrind"))
    studio.screenshot()
    studio.key("Down", "Return")
    wait_for_status(studio, "^Built")
    studio.key("F5")
    studio.find("label", "out[0] = 120")


def test_crashes_and_stops_in_a_row_leave_nothing_behind(start_studio, sandbox):
    studio = open_built(start_studio, sandbox.write("moody.cl", MOODY))
    mode = find_field(studio, "mode")

    def run_well(value):
        run_with(studio, mode, str(value))
        studio.find("label", f"out[0] = {value}")

    def take_stock():
        return len(sandbox.processes()), count_descriptors(studio.process.pid), len(sandbox.temporary_files())

    run_well(5)
    before = take_stock()
    for turn in range(int(os.environ.get("OPCL_TEST_FAILURES", 6))):
        if turn % 2 == 0:
            run_with(studio, mode, "1")
            wait_for_status(studio, "crashed")
        else:
            run_with(studio, mode, "2")
            wait_for_status(studio, "^Running")
            # Stop must meet a worker that starts, one that builds and one that spins.
            time.sleep(turn % 6 * 0.1)
            studio.key("shift+F5")
            wait_for_status(studio, "^Stopped")
    run_well(6)
    studio.wait_for(lambda: all(now <= then for now, then in zip(take_stock(), before)), f"no more than {before}", 15)
    quit_without_saving(studio)
    sandbox.assert_nothing_left()


def test_a_long_failure_gets_the_whole_width_and_the_fields_can_make_room(sandbox, start_studio):
    studio = start_studio(sandbox.write("k.cl", "kernel void k (global int *out) { out[get_global_id (0) + 1] = 1; }"))
    wait_for_status(studio, "^Built")
    studio.key("F5")
    wait_for_status(studio, r"wrote out\[1024\]")
    status = studio.find("group", "Status")
    studio.wait_for(lambda: status.find("label").extents[2] > 0.8 * status.extents[2], "the message to widen")

    top = status.extents[1]
    studio.key("F8")
    studio.wait_for(lambda: status.extents[1] < top - 50, "the fields to go")
    studio.click(status.find(name="Fields"))
    studio.wait_for(lambda: status.extents[1] == top, "the fields to come back")


def test_typing_goes_on_in_a_field_that_a_build_replaces(start_studio, sandbox):
    sandbox.write("k.opcl", "[step k]\nglobal=1\narg.n=15\narg.out=zeros:1\n")
    sandbox.write("k.h", "#error not yet\n")
    studio = start_studio(sandbox.write("k.cl", '#include "k.h"\nkernel void k (global int *out, int n) { *out = n; }'))
    wait_for_status(studio, "failed")
    studio.click(find_field(studio, "n"))
    studio.key("Home", "Right", "2")
    sandbox.write("k.h", "")
    studio.key("F7")
    wait_for_status(studio, "^Built")
    studio.key("3", "Return")
    studio.find("label", "out[0] = 1235")
