"""The Measure page and the Benchmark page. No time is asserted."""

import re

from main_window import back_to_window, find_source, quit_without_saving, show_page, wait_for_status

KERNELS = """kernel void scale (global float *a) { a[get_global_id (0)] *= 2; }
kernel void shift (global float *a) { a[get_global_id (0)] += 1; }
"""

EXPERIMENT = """[params]
n=65536

[buffer a]
data=iota:{n}

[step first]
kernel=scale
global={n}

[step second]
kernel=shift
global={n}
"""

ENDLESS = "kernel void spin (global volatile int *a)\n{\n  while (a[0] >= 0)\n    ;\n}\n"
CHANGE = r"(no clear difference|[\d.]+× (faster|slower))\."


def enter_operations(studio, text):
    studio.key("alt+p", "ctrl+a")
    studio.type(text)
    studio.key("Return")


def measure_until_stopped(studio):
    show_page(studio, "F6", "Measure")
    if not studio.find_all("label", "Measuring…"):
        return False
    studio.key("shift+F5")
    return studio.find("label", "Nothing was measured.")


def test_edits_are_judged_and_placed_under_the_peak(start_studio, sandbox):
    sandbox.add_driver("rusticl")
    sandbox.write("pair.opcl", EXPERIMENT)
    studio = start_studio(sandbox.write("spin.cl", ENDLESS), sandbox.write("pair.cl", KERNELS))
    find_source(studio, "scale")
    wait_for_status(studio, "Built")
    window = show_page(studio, "F6", "Measure")
    window.find("label", "1. First on this device")
    for name in "first", "second", "Upload", "Download":
        window.find("label", name)
    window.find("label", re.compile("peak is not known yet"))

    enter_operations(studio, "{2*m}")
    window.find("label", re.compile("Could not measure, so these are the earlier figures"))
    enter_operations(studio, "{2*n}")
    window.find("label", re.compile("After the edit of the settings: " + CHANGE))
    window.find("label", re.compile(r"[\d.,]+ GFLOPS"))

    studio.key("alt+m")
    window.find("label", re.compile(r"[\d.]+% of [\d.,]+ GFLOPS"), timeout=120)

    studio.click(find_source(studio, "scale"))
    studio.key("ctrl+End")
    studio.type("// edited")
    window = show_page(studio, "F6", "Measure")
    window.find("label", re.compile("After the edit of the code: " + CHANGE))
    window.find("label", "2. Settings edited")

    studio.key("ctrl+i")
    tools = studio.find_window("Tools")
    studio.key("alt+4")
    tools.find("label", re.compile("Measured on "))
    tools.find("label", re.compile(r"[\d.,]+ GFLOPS"))
    tools.find("label", "Not measured yet.")
    start = tools.find("button", re.compile("Start$"))
    studio.click(start)
    studio.click(tools.find("button", re.compile("Stop$")))
    tools.find("label", re.compile("Each ticked device"))
    tools.find("label", "Not measured yet.")
    studio.click(start)
    studio.key("Escape")
    back_to_window(studio)

    # An endless kernel keeps a measurement under way for Stop and for quitting.
    studio.key("alt+1")
    wait_for_status(studio, "Built")
    studio.wait_for(lambda: measure_until_stopped(studio), "the closed window's benchmark to end")
    studio.key("F6")
    studio.find("label", "Measuring…")
    quit_without_saving(studio)
