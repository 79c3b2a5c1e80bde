"""The window's tick says what it rests on, and its warm runs are as good as fresh ones."""

import shutil

from main_window import read_cell, wait_for_status
from support.paths import CASES

TRUST = CASES / "trust"


def test_tick_names_the_sizes_that_were_guessed(start_studio, sandbox):
    for name in ("pictures.cl", "wide.png"):
        shutil.copy(TRUST / name, sandbox.work)
    sandbox.write("pictures.opcl", "[buffer in]\ndata=@wide.png\nexpect=@wide.png\n"
                                   "[step flip]\nglobal=32,32\nlocal=16,16\n")
    studio = start_studio(sandbox.work / "pictures.cl")
    wait_for_status(studio, "^Built")
    studio.key("F5")
    guessed = "Guessed sizes: out=20x30, width=30, height=20."
    wait_for_status(studio, rf"^Ran in [\d.]+ ms\. .* {guessed}$")
    studio.find("label", f"Passed: 1 expectation is met. {guessed}")
    studio.quit()


def test_each_run_finds_a_programs_variables_new(start_studio, sandbox):
    sandbox.write("k.cl", "global int n;\nkernel void k (global int *out, int k) { *out = k + ++n; }")
    sandbox.write("k.opcl", "[experiment]\noptions=-cl-std=CL2.0\n[step k]\nglobal=1\narg.k=10\narg.out=0,0\n")
    studio = start_studio(sandbox.work / "k.cl")
    wait_for_status(studio, "^Built")
    studio.key("F5")
    read_cell(studio, "out[0] = 11")
    studio.fill(studio.find("text box", "k"), "20")
    studio.key("F5")
    read_cell(studio, "out[0] = 21")
