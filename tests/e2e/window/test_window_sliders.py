import re
import time

from main_window import count_wakeups, find_field, find_source, wait_for_status

# Never ends for a level of 7.
FLAT = """kernel void flat (global volatile int *out, int level, int frame)
{
  while (level == 7 && out[0] == 0)
    ;
  out[get_global_id (1) * 64 + get_global_id (0)] = level * 1000 + frame;
}
"""
EXPERIMENT = """[params]
level=5
[sliders]
level=0 to 10
[step flat]
arg.out=zeros:64x64
arg.frame=0
"""


def test_drag_edit_and_play_run_again(start_studio, sandbox):
    experiment = sandbox.write("flat.opcl", EXPERIMENT)
    studio = start_studio(sandbox.write("flat.cl", FLAT))
    wait_for_status(studio, "^Built")
    slider, level = studio.find("slider", "level"), find_field(studio, "level")

    # A file that was only opened does not run.
    studio.fill(level, "4")
    time.sleep(0.6)
    wait_for_status(studio, "^Built")
    assert slider.value == 0.4

    studio.key("F5")
    summary = studio.find("label", re.compile("^min 4000 "))

    def wait_for_value(value):
        studio.wait_for(lambda: summary.text.startswith(f"min {value} "), f"the value {value}")

    left, top, right, bottom = studio.screen_box(slider)
    studio.point(slider, (int(0.4 * (right - left)), (bottom - top) // 2))
    studio.desktop.xdotool("mousedown", 1)
    studio.desktop.xdotool("mousemove", left, (top + bottom) // 2)
    wait_for_value(0)
    studio.desktop.xdotool("mouseup", 1)
    studio.key("Right")
    wait_for_value(1000)

    # The newest request wins over an endless one.
    studio.fill(level, "7")
    wait_for_status(studio, "^Running")
    studio.fill(level, "2")
    wait_for_value(2000)

    # The result stays through a failed build.
    source = find_source(studio, "flat")
    place = FLAT.index("1000")
    source.replace_text(place, place + 4, "oops")
    wait_for_status(studio, "^The build failed")
    wait_for_value(2000)
    source.replace_text(place, place + 4, "5000")
    wait_for_value(10000)

    studio.key("alt+i")
    studio.find("menu item", "frame").activate()
    play, status = studio.find("button", "Play frame"), studio.find("group", "Status").find("label")
    frame = find_field(studio, "frame")
    play.activate()
    statuses = set()
    studio.wait_for(lambda: statuses.add(status.text.split()[0]) or int(frame.text) > 10, "ten frames")
    assert statuses == {"Ran"}
    play.activate()
    studio.find("button", "Play frame")
    wait_for_value(10000 + int(frame.text))

    studio.key("ctrl+s")
    studio.wait_for(lambda: "frame=0 to 999 play 30" in experiment.read_text(), "the saved slider")
    assert "level=2\n" in experiment.read_text() and "arg.frame" not in experiment.read_text()
    studio.wait_for(lambda: count_wakeups(studio) < 3, "the paused app to rest")


def test_an_emptied_argument_stays_for_what_is_typed_next(start_studio, sandbox):
    source = sandbox.write("k.cl", "kernel void k (global int *out, int x, int y) { out[0] = 100 * x + y; }")
    sandbox.write("k.opcl", "[params]\nx=1\n[sliders]\nx=0 to 9\n[step k]\nglobal=1\narg.x=2\narg.2=3\n")
    studio = start_studio(source)
    wait_for_status(studio, "^Built")
    # Emptied, x follows its slider and y is guessed. The run makes the form catch up before the typing goes on.
    for name, old, emptied, new in ("x", "2", "103", "45"), ("y", "3", "4501", "67"):
        studio.fill(studio.find("text box", name, old), "")
        studio.key("F5")
        studio.find("label", f"out[0] = {emptied}")
        studio.type(new)
    studio.key("Return")
    studio.find("label", "out[0] = 4567")
