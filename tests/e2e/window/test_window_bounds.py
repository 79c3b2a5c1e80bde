"""The check of bounds that follows each run: its verdict in the status line, its marks, and what it lets be kept."""

import os
import re
import signal
from contextlib import suppress

from main_window import (can_keep, count_wakeups, find_field, find_marked_lines, has_tick, list_problems, pick,
                         wait_for_status)

# Reads past the end for a shift above 0, which no guard zone shows. Crashes for one of 9.
SHIFTED = """kernel void shifted (global const int *in, global int *out, int shift)
{
  int i = get_global_id (0);
  out[i] = i < 8 ? in[i] + shift : in[i + shift] > 0;
  if (shift == 9)
    out[(i + 1L) << 40] = 1;
}
"""
EXPERIMENT = """[params]
shift=0
[sliders]
shift=-8 to 8
[step shifted]
global=16
arg.in=iota:16
arg.out=zeros:16
"""
CLEAN = r"^Ran in [\d.]+ ms\. All within bounds\.$"


def open_shifted(sandbox, start_studio):
    sandbox.write("shifted.opcl", EXPERIMENT)
    studio = start_studio(sandbox.write("shifted.cl", SHIFTED), checks_bounds=True)
    wait_for_status(studio, "^Built")
    return studio


def shift_by(studio, shift):
    find_field(studio, "shift").set_text(str(shift))


def test_only_a_clean_verdict_gets_the_tick(sandbox, start_studio):
    studio = open_shifted(sandbox, start_studio)
    run_workers = set(sandbox.workers())
    studio.key("F5")
    wait_for_status(studio, CLEAN)
    assert has_tick(studio) and can_keep(studio)

    # The result does not wait for the check, whose worker is held here.
    check_workers = set(sandbox.workers()) - run_workers
    for pid in check_workers:
        os.kill(pid, signal.SIGSTOP)
    shift_by(studio, -1)
    studio.find("label", "out[0] = -1")
    wait_for_status(studio, r"^Ran in [\d.]+ ms\. Checking bounds…$")
    assert not has_tick(studio) and not can_keep(studio)

    studio.key("shift+F5")
    for pid in check_workers:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGCONT)
    wait_for_status(studio, r"^Ran in [\d.]+ ms\. Bounds unchecked: The check was stopped\.$")
    assert not has_tick(studio) and list_problems(studio) == []

    shift_by(studio, 1)
    wait_for_status(studio, r"in\[16\]")
    studio.find("label", "out[0] = 1")
    assert [problem.split(":")[:2] for problem in list_problems(studio)] == [["shifted.cl", "4"]]
    assert find_marked_lines(studio, "shifted", 1) == {4}
    assert not has_tick(studio) and not can_keep(studio)

    shift_by(studio, 9)
    wait_for_status(studio, r"crashed.*The likely cause is at shifted\.cl:\d")
    assert any(problem.startswith("shifted.cl:6:") for problem in list_problems(studio))

    shift_by(studio, 0)
    wait_for_status(studio, CLEAN)
    assert list_problems(studio) == [] and find_marked_lines(studio, "shifted", 1) == set()

    pick(studio, "More Ways to Run", "o")
    studio.key("F5")
    wait_for_status(studio, r"Bounds unchecked: The check is off\.$")
    assert not has_tick(studio)


def test_a_drag_moves_nothing_and_the_window_then_rests(sandbox, start_studio):
    studio = open_shifted(sandbox, start_studio)
    studio.key("F5")
    wait_for_status(studio, CLEAN)
    status, slider = studio.find("group", "Status"), studio.find("slider", "shift")
    summary, message = studio.find("label", re.compile("^min ")), status.find("label")
    left, top, right, bottom = studio.screen_box(slider)
    places, texts = {status.extents}, set()

    def shows_another(old):
        places.add(status.extents)
        texts.add(message.text)
        return summary.text != old

    studio.point(slider)
    studio.desktop.xdotool("mousedown", 1)
    for step in range(1, 5):
        old = summary.text
        studio.desktop.xdotool("mousemove", (left + right) // 2 - step * (right - left) // 9, (top + bottom) // 2)
        studio.wait_for(lambda: shows_another(old), "the next result")
    studio.desktop.xdotool("mouseup", 1)
    wait_for_status(studio, CLEAN)
    assert places == {status.extents}
    assert not any("unchecked" in text for text in texts), texts
    studio.wait_for(lambda: count_wakeups(studio) == 0, "the window to rest")
