"""The Tune page."""

import re

from main_window import expect_title, show_page, wait_for_status

KERNEL = """kernel void twice (global int *out)
{
  int i = get_global_id (0);
  out[i] = 2 * i + (MODE == 2);
  if (MODE == 3)
    *(volatile global int *) 8 = 1;
  while (MODE == 4)
    ((volatile global int *) out)[i]++;
  if (MODE == 5)
    out[i + 1] = 2 * i + 2;
}
"""

EXPERIMENT = """[experiment]
options=-DMODE={mode}

[params]
mode=2

[buffer out]
data=zeros:4
expect=0,2,4,6

[step main]
global=4
"""

MANY_DEFINES = "A=0,1,2,3,4,5,6,7,8,9 B=0,1,2,3,4,5,6,7,8,9 C=0, 1, 2, 3, 4, 5, 6, 7, 8, 9"


def open_tune(studio):
    return show_page(studio, "shift+F6", "Tune")


def try_modes(studio, window, modes):
    studio.fill(window.find("text box", re.compile(r"mode \(now")), modes)
    studio.key("Return")


def use_the_only_right_variant(studio, experiment):
    window = open_tune(studio)
    studio.key("alt+w")
    try_modes(studio, window, "1,2,3,4,5")
    window.find("label", re.compile("Tried 5 of 5 variants. The best is mode=1,"))
    for verdict in "best", "wrong, as given", "crashed", "timed out", "faulty":
        window.find("label", verdict)

    studio.key("alt+u")
    window.find("text box", "mode (now 1)")
    studio.key("ctrl+s")
    studio.wait_for(lambda: "[params]\nmode=1\n" in experiment.read_text(), "the winner to be saved")


def start_a_long_search(studio):
    window = open_tune(studio)
    window.find("text box", re.compile(r"mode \(now")).set_text("")
    studio.key("alt+d", "ctrl+a")
    studio.type(MANY_DEFINES + "\n")
    window.find("label", re.compile(r"of \d000 variants\. The best so far"))
    return window


def test_tune_writes_a_right_variant_and_can_be_left_at_any_time(sandbox, start_studio):
    experiment = sandbox.write("twice.opcl", EXPERIMENT)
    sandbox.write("other.opcl", EXPERIMENT.replace("mode=2", "mode=0"))
    studio = start_studio(sandbox.write("other.cl", KERNEL), sandbox.write("twice.cl", KERNEL))
    expect_title(studio, "twice.cl")
    use_the_only_right_variant(studio, experiment)
    studio.key("F5")
    wait_for_status(studio, "Ran in")

    window = start_a_long_search(studio)
    studio.click(studio.find("button", "Stop"))
    window.find("label", re.compile("^Stopped.*The best so far"))
    studio.key("alt+a")
    window.find("progress bar")
    studio.key("ctrl+w")
    expect_title(studio, "other.cl")

    start_a_long_search(studio)
    studio.quit()


def test_a_slower_variant_cannot_be_used(sandbox, start_studio):
    sandbox.write("slow.opcl", EXPERIMENT)
    studio = start_studio(sandbox.write("slow.cl", "kernel void slow (global int *out)\n"
                                        "{ for (volatile int n = 0; n < MODE; n++);\n"
                                        "  out[get_global_id (0)] = 2 * get_global_id (0); }\n"))
    expect_title(studio, "slow.cl")
    window = open_tune(studio)
    studio.key("alt+w")
    try_modes(studio, window, "2000000,4000000")
    window.find("label", re.compile("Tried 2 of 2 variants. The best is mode=2,.*Nothing is clearly faster"))
