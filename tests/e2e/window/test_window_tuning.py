"""The Tune window."""

import re

from main_window import back_to_window, wait_for_status

KERNEL = """kernel void twice (global int *out)
{
  int i = get_global_id (0);
  out[i] = 2 * i + (MODE == 2);
  if (MODE == 3)
    *(volatile global int *) 8 = 1;
  while (MODE == 4)
    ((volatile global int *) out)[i]++;
}
"""

EXPERIMENT = """[experiment]
options=-DMODE={mode}

[params]
mode=0

[buffer out]
data=zeros:4

[step main]
global=4
"""


def search(studio, window, modes):
    studio.fill(window.find("text box", re.compile(r"mode \(now")), modes)
    studio.key("Return")


def test_tuning_shows_faults_and_writes_a_right_variant(sandbox, start_studio):
    experiment = sandbox.write("twice.opcl", EXPERIMENT)
    studio = start_studio(sandbox.write("twice.cl", KERNEL))
    studio.key("F5")
    wait_for_status(studio, "Ran in")
    studio.key("shift+F6")
    window = studio.find_window("Tune")

    studio.key("alt+w")
    search(studio, window, "1,2,3")
    summary = window.find("label", re.compile(r"The best is mode=[01],"))
    window.find("label", "wrong")
    window.find("label", "crashed")

    studio.key("alt+w")
    search(studio, window, "1")
    window.find("label", re.compile(r"The best is mode=\d, local"))
    mode, local = re.search(r"is mode=(\d), local=(\w+)", summary.text).groups()
    studio.key("alt+u")
    window.find("label", re.compile("The experiment now has"))
    studio.key("Escape")
    back_to_window(studio)
    studio.key("ctrl+s")
    studio.wait_for(lambda: f"mode={mode}" in experiment.read_text(), "the param to be saved")
    studio.wait_for(lambda: not local.isdigit() or f"local={local}" in experiment.read_text(), "the size to be saved")

    studio.key("shift+F6")
    window = studio.find_window("Tune")
    for ending in "alt+s", "Escape":
        search(studio, window, "4")
        window.find("progress bar")
        studio.key(ending)
        if ending == "alt+s":
            window.find("label", re.compile("^Stopped"))
    back_to_window(studio)

    studio.key("shift+F6")
    window = studio.find_window("Tune")
    search(studio, window, "4")
    window.find("label", re.compile("The best so far"))
    studio.focus(studio.window)
    studio.quit()
