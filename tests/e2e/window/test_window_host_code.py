"""The Host Code page."""

import re

from main_window import find_source, show_page, type_file_name, wait_for_status


def test_host_code_is_shown_exported_and_copied(start_studio, sandbox):
    studio = start_studio(sandbox.write("add.cl", "kernel void add (global int *a) { a[get_global_id (0)] += 1; }\n"))
    find_source(studio, "add")
    wait_for_status(studio, "Built")
    window = show_page(studio, "ctrl+shift+h", "Host Code")
    window.find(None, "Host Program", re.compile(r'clCreateKernel \(program, "add"'))

    studio.click(window.find("combo box"))
    studio.screenshot()
    studio.key("End", "Return")
    window.find(None, "Host Program", re.compile("import pyopencl"))
    studio.key("alt+x")
    type_file_name(studio, "Choose a Folder", sandbox.work)
    window.find("label", "Exported to the folder “add-python”.")
    assert "import pyopencl" in (sandbox.work / "add-python/main.py").read_text()

    studio.focus(studio.window)
    studio.key("alt+c")
    window.find("label", re.compile("^Copied"))
    studio.click(find_source(studio, "add"))
    studio.key("ctrl+v")
    find_source(studio, "import pyopencl")
    studio.key("ctrl+z")
