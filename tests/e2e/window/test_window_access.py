"""Every view, as a person meets it who has no pointer, reads by ear, or needs large text."""

import re

import tour
from support.keyboard import Audit
from support.paths import ROOT

SCREEN = (1366, 768)
WINDOW_TITLE = re.compile(r'"\w+Window"[^>]*>\s*<property name="title"[^>]*>([^<]+)')


def test_every_control_has_a_name_and_a_way_by_tab_and_every_window_fits_large_text(sandbox, start_studio):
    studio = start_studio(tour.prepare(sandbox), high_contrast=True, text_scale=1.5, size=SCREEN)
    sizes = {}
    with Audit(studio) as audit:
        for part in tour.PARTS:
            for view, window in part(studio):
                list(audit.visit(view, window))
                sizes[view, window.name] = window.extents[2:]

    assert not audit.faults, "\n".join(audit.faults)
    assert not {view: size for view, size in sizes.items() if size[0] > SCREEN[0] or size[1] > SCREEN[1]}
    titles = {title for path in (ROOT / "src/app").rglob("*.ui") for title in WINDOW_TITLE.findall(path.read_text())}
    assert len(titles) > 10
    assert not titles - {title for _, title in sizes}, "tour.py does not show these windows"
