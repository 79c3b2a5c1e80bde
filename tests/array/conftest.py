import os

import pytest


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ARRAY_TOOL", os.path.abspath(os.environ["ARRAY_TOOL"]))
    monkeypatch.chdir(tmp_path)
