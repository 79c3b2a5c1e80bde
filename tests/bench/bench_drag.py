"""Times what a frame of a drag on a 512 × 512 image adds to the kernel's own time, in the real window."""

import re
import time
from collections import defaultdict

from harness import REST_SECONDS, WARM_UP_ROUNDS, Probe, Row, Samples, open_sandbox, parse_rounds, report
from support.desktop import Desktop
from support.studio import Studio

TARGET_MS = 10
KERNEL = """kernel void shade (global uchar4 *picture, int blue)
{
  int x = get_global_id (0), y = get_global_id (1);
  picture[y * 512 + x] = (uchar4) (x / 2, y / 2, blue, 255);
}
"""
EXPERIMENT = """[params]
blue=128
[sliders]
blue=0 to 255
[buffer picture]
data=zeros:512x512
"""


def main() -> None:
    rounds = parse_rounds(__doc__, 21)
    samples: Samples = defaultdict(list)

    with open_sandbox() as sandbox, Desktop() as desktop:
        probe = Probe(sandbox)
        sandbox.write("shade.opcl", EXPERIMENT)
        with Studio(sandbox, desktop, sandbox.write("shade.cl", KERNEL), size=(1366, 900)) as studio:
            slider, blue = studio.find("slider", "blue"), studio.find("text box", "blue")
            status = studio.find("group", "Status").find("label")
            studio.key("F5")
            summary = studio.find("label", re.compile("^min "))
            studio.screenshot()
            left, top, right, bottom = studio.screen_box(slider)
            studio.point(slider)
            desktop.xdotool("mousedown", 1)

            for number in range(WARM_UP_ROUNDS + rounds):
                time.sleep(REST_SECONDS)
                probe.take("paints")
                desktop.xdotool("mousemove", (left + right) // 2 + 10 * (number % 10 + 1), (top + bottom) // 2)
                time.sleep(REST_SECONDS)
                paint = studio.wait_for(lambda: probe.take("paints"), "the picture")[-1]
                mean = float(summary.text.split("mean ")[1].split()[0])
                assert abs(mean - (127.5 + 127.5 + int(blue.text) + 255) / 4) < 0.001

                kernel = float(status.text.split()[2])
                result, layout = probe.take("results")[-1] - kernel, probe.take("layouts")[-1]
                if number >= WARM_UP_ROUNDS:
                    for name, ms in {"Kernel": kernel, "Drag to result": result, "Layout and picture": layout,
                                     "Added": result + layout, "Drawing in software": paint}.items():
                        samples[name].append(ms)
            desktop.xdotool("mouseup", 1)

    report(samples, [Row(name, at_most=TARGET_MS if name == "Added" else None) for name in samples])


if __name__ == "__main__":
    main()
