from collections.abc import Iterator

import pytest

from support.sandbox import Sandbox

# GLib abandons its first table of quarks once a program has more than 2,048, as every GTK app does. The allocation has
# no symbol that a suppression could name.
ONLY_THE_QUARK_TABLE = "SUMMARY: AddressSanitizer: 16384 byte(s) leaked in 1 allocation(s)."


@pytest.fixture
def sandbox(sandbox: Sandbox) -> Iterator[Sandbox]:
    """Judges the app's leaks by their report, not by its exit status. Any other report still fails the test."""
    sandbox.env["LSAN_OPTIONS"] = f"{sandbox.env.get('LSAN_OPTIONS', '')}:exitcode=0"
    yield sandbox
    for report in sandbox.logs.glob("sanitizer.*"):
        text = report.read_text(errors="replace")
        if ONLY_THE_QUARK_TABLE in text and text.count("ERROR:") == 1 and " in g_malloc " in text:
            report.unlink()
