"""The fixtures of the end-to-end tests. Each one checks, as it ends, that the product left nothing behind."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import pytest

from support.command import Opcl
from support.desktop import Desktop
from support.drivers import DRIVERS, HAS_OCLGRIND, MAIN_KEY
from support.sandbox import Sandbox
from support.slurm import Slurm
from support.sshd import Sshd
from support.studio import Studio


def drivers_of(test: pytest.Item) -> set[str]:
    """Those that its mark names. Without one, the command's tests are for any driver, and the others for PoCL."""
    if mark := test.get_closest_marker("drivers"):
        assert mark.args and set(mark.args) <= DRIVERS.keys(), f"{test.nodeid} must name some of {list(DRIVERS)}"
        return set(mark.args)
    return set(DRIVERS) if test.path.parent.name == "cli" else {"pocl"}


def is_wanted(test: pytest.Item) -> bool:
    return MAIN_KEY in drivers_of(test) and (HAS_OCLGRIND or "oclgrind" not in test.name)


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    config.hook.pytest_deselected(items=[test for test in items if not is_wanted(test)])
    items[:] = filter(is_wanted, items)


@pytest.fixture
def sandbox(tmp_path: Path) -> Iterator[Sandbox]:
    with Sandbox(tmp_path) as box:
        yield box


@pytest.fixture
def opcl(sandbox: Sandbox) -> Iterator[Opcl]:
    with Opcl(sandbox) as command:
        yield command


@pytest.fixture
def sshd(sandbox: Sandbox) -> Iterator[Sshd]:
    """Ask for it before `opcl` or `start_studio`, so that it outlasts what they start."""
    with Sshd(sandbox) as server:
        yield server


@pytest.fixture
def slurm(sandbox: Sandbox, sshd: Sshd) -> Iterator[Slurm]:
    """Both this machine and the host have srun and opcl."""
    sandbox.env["PATH"] = f"{sshd.bin}:{sandbox.env['PATH']}"
    with Slurm(sandbox, sshd.bin) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def desktop() -> Iterator[Desktop]:
    with Desktop() as started:
        yield started


@pytest.fixture
def start_studio(sandbox: Sandbox, desktop: Desktop) -> Iterator[Callable[..., Studio]]:
    """Opens the app; takes the arguments of Studio that follow the desktop.

    A check of bounds builds each program a second time, so it is off unless `checks_bounds=True`.
    """
    with ExitStack() as stack:
        def start(*arguments: str | Path, **options: Any) -> Studio:
            options.setdefault("checks_bounds", False)
            return stack.enter_context(Studio(sandbox, desktop, *arguments, **options))
        yield start


@pytest.fixture
def studio(start_studio: Callable[..., Studio]) -> Studio:
    """The app at its first start."""
    return start_studio()
