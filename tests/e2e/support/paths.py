"""Where the sources and the built programs are."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("G_TEST_BUILDDIR", ROOT / "build")).resolve()
CASES = ROOT / "tests" / "cases"
EXAMPLES = ROOT / "kernels" / "examples"
# Where build-aux/dev unpacks the servers that the system lacks. Installing them would start them as services.
# "meson dist" tests in a build folder of its own, within that one.
SERVERS = Path(str(BUILD).removesuffix("/meson-private/dist-build")) / "servers"
