"""The app as most people have it: on GTK's own choice of renderer, with animations and the default font."""

import re
from pathlib import Path

import pytest

import tour
from main_window import find_source, open_from_start_page, wait_for_status

# Mesa's software drivers, which draw where there is no GPU.
SOFTWARE_GPU = re.compile(r"swrast_dri|libgallium|libvulkan_lvp")
# Long enough to scroll.
SPIN = "kernel void spin (global volatile int *out)\n{\n  while (out[0] == 0)\n    ;\n}\n" + "".join(
    f"// Line {number}\n" for number in range(6, 200))


def count_colours(studio, window):
    return len(studio.desktop.capture(studio.screen_box(window)).getcolors(1 << 24))


@pytest.mark.drivers("pocl", "conda-pocl", "intel")
def test_the_first_start_ends_and_one_click_gives_a_result(start_studio, sandbox):
    # Mesa leaks, and is unloaded before a suppression could name it.
    sandbox.allow_leaks()
    studio = start_studio(gtk_defaults=True)
    open_from_start_page(studio, "Mandelbrot Set")
    assert SOFTWARE_GPU.search(Path(f"/proc/{studio.process.pid}/maps").read_text()), "GTK fell back to Cairo"
    studio.quit()


def test_stop_leaves_the_text_where_it_was(start_studio, sandbox):
    studio = start_studio(sandbox.write("spin.cl", SPIN), gtk_defaults=True)
    wait_for_status(studio, "^Built")
    source = find_source(studio, "spin")

    def look():
        """Where the text is, and the first line numbers in view, which lie clear of the blinking cursor."""
        left, top, _, _ = box = studio.screen_box(source)
        return box, studio.desktop.capture((left, top, left + 60, top + 100)).tobytes()

    studio.click(source)
    at_start = studio.wait_until_steady(look, pause=0.3)
    studio.key("ctrl+End")
    studio.wait_for(lambda: look() != at_start, "the text to scroll")
    at_end = studio.wait_until_steady(look, pause=0.5)

    studio.key("F5")
    wait_for_status(studio, "^Running")
    studio.click(studio.find("button", re.compile("Stop$")))
    wait_for_status(studio, "^Stopped")
    assert studio.wait_until_steady(look, pause=0.5) == at_end
    assert source.caret == len(source.text)


def test_each_view_opens_without_a_warning(start_studio, sandbox):
    studio = start_studio(tour.prepare(sandbox), gtk_defaults=True)
    for part in tour.show_main_window, tour.show_forms, tour.show_pages:
        for view, window in part(studio):
            studio.wait_for(lambda: count_colours(studio, window) > 20, f"{view} to be drawn")
