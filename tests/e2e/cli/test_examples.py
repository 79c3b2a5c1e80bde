"""The ladders' edges: less than one vector, and exactly whole tiles. Their own sizes lie in between."""

import pytest

from support.paths import EXAMPLES

EDGES = [(name, [f"n={n}"]) for name in ("copy", "reduction", "prefix-sum", "histogram") for n in (3, 1024)]
EDGES += [("transpose", ["width=1", "height=3"]), ("transpose", ["width=64", "height=64"])]


@pytest.mark.parametrize("name, settings", EDGES)
def test_every_rung_is_right_and_stays_in_its_buffers(opcl, name, settings):
    result = opcl.json("check", EXAMPLES / f"{name}.opcl", *(f"--set={setting}" for setting in settings))
    assert result["findings"] == []
    assert not result["partial"]
