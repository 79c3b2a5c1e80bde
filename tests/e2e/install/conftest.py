import json
import subprocess
from pathlib import Path

import pytest

from support.paths import BUILD


@pytest.fixture(scope="session")
def folders(tmp_path_factory: pytest.TempPathFactory) -> dict[str, Path]:
    """Meson's folders, such as "bindir", in a private copy of the prefix."""
    stage = tmp_path_factory.mktemp("stage")
    subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--quiet", "--destdir", stage], check=True)
    options = json.loads((BUILD / "meson-info" / "intro-buildoptions.json").read_text())
    values = {option["name"]: option["value"] for option in options if option["section"] == "directory"}
    prefix = stage / Path(values["prefix"]).relative_to("/")
    return {name: prefix / value for name, value in values.items()}
