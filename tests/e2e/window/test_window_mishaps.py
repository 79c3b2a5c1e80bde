"""The window with a full disk, a read-only home, a twin, killed workers, wrong files and a decimal comma."""

import re

from main_window import answer, find_field, find_source, wait_for_status
from support.desktop import Desktop
from support.mishaps import (UNPRIVILEGED, WRONG_KINDS, fill_disk, kill_workers, make_comma_locale, make_wrong_file,
                             read_tree, wrap)
from support.studio import Studio
from support.threads import wait_until_quiet
from test_window_session import wait_until_stored

KERNEL = "#ifdef cl_khr_fp64\n#define BASE 300\n#else\n#define BASE 120\n#endif\n" \
    "kernel void k (global float *x, float f) { x[0] = f + BASE; }\n"
EXPERIMENT = "[params]\nf=0.5\n[sliders]\nf=0 to 1 step 0.25\n[step k]\narg.x=zeros:1\n"


def append(studio, text):
    studio.focus(studio.window)
    studio.click(find_source(studio))
    studio.key("ctrl+End")
    studio.type(text)
    find_source(studio, text)


def test_a_full_disk_and_killed_workers_cost_nothing(start_studio, sandbox):
    source, experiment = sandbox.write("k.cl", KERNEL), sandbox.write("k.opcl", EXPERIMENT)
    before = read_tree(sandbox.work)
    fill_disk(sandbox)
    studio = start_studio(source)
    wait_for_status(studio, "^Built")
    kill_workers(sandbox, keepers=True)
    wait_until_quiet(studio.process.pid, 0.05)
    studio.key("F5")
    studio.find("label", "x[0] = 300.5")

    fill_disk(sandbox, sandbox.work)
    studio.fill(find_field(studio, "f"), "0.75")
    studio.key("ctrl+s")
    studio.find("label", re.compile("k.opcl.*disk is full"))
    answer(studio, "Could Not Save the Experiment", "Escape")
    append(studio, "// mine")
    studio.key("ctrl+s")
    answer(studio, "Could Not Save “k.cl”", "Escape")
    assert read_tree(sandbox.work) == before

    wait_until_stored(studio, "// mine")
    fill_disk(sandbox, sandbox.home / ".local")
    studio.type("!")
    studio.find("label", re.compile("disk is full"))
    answer(studio, "Unsaved Text Would Not Survive a Crash", "Escape")
    wait_until_stored(studio, "// mine")
    studio.key("ctrl+s")
    studio.wait_for(lambda: "f=0.75" in experiment.read_text(), "the save")
    assert "// mine!" in source.read_text()


def test_two_instances_on_one_file_lose_no_text(start_studio, sandbox, opcl):
    source = sandbox.write("k.cl", KERNEL)
    watcher = opcl.start("run", source, "--watch", "--json")
    watcher.read_json()
    first = start_studio(source)
    append(first, "// first")
    # A second login has a bus of its own, so its app does not hand the file to the first.
    with Desktop() as login, Studio(sandbox, login, source) as second:
        assert "// first" not in find_source(second).text
        append(second, "// second")
        second.key("ctrl+s")
        assert watcher.read_json()["ok"]

        answer(first, "Reload the File?", "Escape")
        first.key("ctrl+s")
        answer(first, "Overwrite the File?", "Escape")
        append(second, ", unsaved")
        for studio, text in (first, "// first"), (second, ", unsaved"):
            wait_until_stored(studio, text)
            studio.kill()

    third = start_studio()
    third.wait_for(lambda: len(list(sandbox.home.glob(".local/state/opcl-studio/sessions/*"))) == 1, "one session")
    for text in "// first", ", unsaved":
        wait_until_stored(third, text)
    assert source.read_text().endswith("// second\n")


def test_a_read_only_home_and_a_decimal_comma_change_nothing(start_studio, sandbox, tmp_path):
    source, experiment = sandbox.write("k.cl", KERNEL), sandbox.write("k.opcl", EXPERIMENT)
    sandbox.add_driver("rusticl")
    sandbox.write("../home/.Xdefaults", "")
    sandbox.write("../home/.config/gtk-4.0/settings.ini", "")
    sandbox.write("../home/.config/glib-2.0/settings/keyfile", "")
    for folder in sandbox.home, sandbox.home / ".config", sandbox.home / ".config/glib-2.0/settings":
        folder.chmod(0o500)
    sandbox.env |= make_comma_locale(tmp_path)
    studio = start_studio(source, program=wrap(sandbox, "opcl-studio", UNPRIVILEGED))
    studio.find("label", re.compile("read-only"))
    answer(studio, "Unsaved Text Would Not Survive a Crash", "Escape")
    studio.key("F5")
    wait_for_status(studio, r"Ran in \d+\.\d+ ms")

    slider = studio.find("slider", "f")
    studio.click(slider)
    studio.key("Right")
    studio.find("label", "x[0] = 300.75")
    studio.key("ctrl+s")
    studio.wait_for(lambda: "f=0.75\n" in experiment.read_text(), "the save")

    studio.click(studio.find("combo box", "Device"))
    studio.find("label", re.compile("^rusticl"))
    studio.screenshot()
    studio.key("Down", "Return")
    studio.wait_for(lambda: studio.key("F5") or studio.find_all("label", "x[0] = 120.75"), "a run with no doubles")


def test_files_of_the_wrong_kind_are_refused_by_name(start_studio, sandbox):
    paths = [make_wrong_file(sandbox.work / f"{kind}.{extension}", kind)
             for kind in WRONG_KINDS for extension in ("cl", "opcl")]
    studio = start_studio(*paths, program=wrap(sandbox, "opcl-studio", UNPRIVILEGED))
    for path in paths:
        if path.name == "utf-16.cl":
            find_source(studio, "kernel void k")
        else:
            studio.find("label", f"Could Not Open “{path.name}”")
