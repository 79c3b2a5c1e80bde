"""The menu of the Build button, and the pages that describe a build."""

import re

from main_window import back_to_window, choose_file, find_field, read_cell, wait_for_status

SCALE = """#include "bias.h"
int twice (int x);
kernel void scale (global int *out)
{
  int i = get_global_id (0);
  out[i] = twice (i) * FACTOR + BIAS + START;
}
"""

HALVE = """#warning mind the doubles
__attribute__ ((reqd_work_group_size (4, 2, 1))) kernel void halve (global double *x)
{
  local double tile[256];
  tile[get_local_id (0)] = x[get_global_id (0)];
  barrier (CLK_LOCAL_MEM_FENCE);
  x[get_global_id (0)] = tile[x[0] > 0] / 2;
}
"""


def turn_to(studio, page):
    studio.click(studio.find("tab", page))


def pick_from_run_menu(studio, mnemonic):
    studio.click(studio.find("button", "More Ways to Run"))
    studio.screenshot()
    studio.key(mnemonic)


def add_setting(studio, button, text):
    rows = len(studio.find_all("button", "Remove"))
    studio.find("button", button).activate()
    studio.wait_for(lambda: len(studio.find_all("button", "Remove")) > rows)
    studio.type(text)


def test_settings_link_a_program_whose_binary_runs_too(start_studio, sandbox, opcl):
    source = sandbox.write("scale.cl", SCALE)
    sandbox.write("my headers/bias.h", "#define BIAS 100\n")
    sandbox.write("twice.cl", "int twice (int x) { return 2 * x; }\n")
    experiment = sandbox.write("scale.opcl", "[experiment]\noptions=-D START={min(n, 9)} -w\n[params]\nn=5\n")
    studio = start_studio(source)
    wait_for_status(studio, "failed")

    studio.key("ctrl+shift+b")
    dialog = studio.find_window("Build Settings")
    add_setting(studio, "Add a Define", "FACTOR=1 + 2")
    add_setting(studio, "Add an Include Folder", "my headers")
    add_setting(studio, "Add a Linked File", "twice.cl")
    dialog.find("switch", "Assume no NaN or infinity").activate()
    dialog.find("label", text=re.compile("^Built"))
    studio.key("Escape")
    back_to_window(studio)
    studio.key("F5")
    read_cell(studio, "out[3] = 113", "Down", "Down", "Down")

    studio.key("ctrl+s")
    studio.wait_for(lambda: "twice.cl" in experiment.read_text())
    assert "-cl-finite-math-only" in experiment.read_text()
    assert opcl.json("run", experiment, "--print", "out[0:2]")["buffers"]["out"]["values"] == [107, 109]

    binary = sandbox.work / "saved.clbin"
    pick_from_run_menu(studio, "i")
    choose_file(studio, "Save As", binary)
    studio.wait_for(binary.exists)
    saved = binary.read_bytes()
    studio.key("ctrl+o")
    choose_file(studio, "Open File", binary)
    studio.find_window(re.compile("saved.clbin"))
    studio.key("ctrl+b")
    wait_for_status(studio, "Built")
    studio.fill(find_field(studio, "out"), "zeros:8\n")
    read_cell(studio, "out[7] = 121", "ctrl+End")
    studio.key("ctrl+s")
    studio.wait_for((sandbox.work / "saved.opcl").exists)
    assert binary.read_bytes() == saved


def test_a_build_shows_its_warnings_kernels_code_and_who_accepts_it(start_studio, sandbox):
    sandbox.add_driver("rusticl")
    studio = start_studio(sandbox.write("halve.cl", HALVE))
    studio.find("label", re.compile("mind the doubles"))

    turn_to(studio, "Build Log")
    studio.find("text box", "Build Log", re.compile("warning: .*mind the doubles"))
    turn_to(studio, "Kernels")
    studio.find("label", "exactly 4 × 2 × 1")
    studio.find("label", re.compile(r"^2\.0\sKiB$"))
    turn_to(studio, "Compiled Code")
    studio.find("text box", "Compiled Code", re.compile("define .*halve"))

    studio.key("shift+F7")
    devices = studio.find_window("Build on All Devices")
    devices.find("label", "Builds on 1 of 2 devices")
    devices.find("label", re.compile(r"Builds with warnings\nhalve.cl:1:"))
    devices.find("label", re.compile(r"Does not build\nhalve.cl:2:"))
    devices.find("text box", "Device’s Log", re.compile("cl_khr_fp64"))
