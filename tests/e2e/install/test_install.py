"""The installed programs, far from the build tree and from the prefix that they were built for."""

import math
import subprocess
from pathlib import Path

import numpy
import pytest

from support.command import Opcl
from support.paths import EXAMPLES
from support.studio import Studio


@pytest.fixture
def installed(sandbox, folders):
    sandbox.env.pop("LD_LIBRARY_PATH", None)
    with Opcl(sandbox, folders["bindir"] / "opcl") as command:
        yield command


@pytest.fixture
def examples(folders):
    return folders["datadir"] / "opcl-studio" / "kernels" / "examples"


def test_command_uses_the_installed_worker_and_library(installed, sandbox, folders, examples):
    assert installed.start("run", examples / "vector-add.opcl", "--watch", "--json").read_json()["ok"]

    worker = Path(f"/proc/{sandbox.workers()[0]}")
    assert (worker / "exe").resolve().parent == folders["libexecdir"] / "opcl-studio"
    assert f"{folders['libdir']}/libopcl.so" in (worker / "maps").read_text()


def test_vector_addition_example_adds(installed, examples):
    result = installed.json("run", examples / "vector-add.opcl", "--print", "c")
    assert result["buffers"]["c"]["values"] == list(range(100, 1100))


@pytest.mark.parametrize("items", [40000, 777])
def test_pi_example_is_right_to_12_places(installed, examples, items):
    result = installed.json("run", examples / "pi.opcl", "--set", f"items={items}", "--print", "total")
    assert f"{result['buffers']['total']['values'][0]:.12f}" == f"{math.pi:.12f}"


@pytest.mark.parametrize("driver", ["pocl", "rusticl"])
def test_mandelbrot_example_shows_a_set_of_the_known_area(installed, sandbox, examples, driver):
    sandbox.add_driver(driver)
    installed("run", examples / "mandelbrot.opcl", "-d", driver, "--save", "picture=picture.npy", status=0)

    picture = numpy.load(sandbox.work / "picture.npy")
    assert picture.shape == (640, 960, 4)
    inside = (picture == picture[320, 600]).all(axis=2)
    assert inside.sum() * (2.5 / 640) ** 2 == pytest.approx(1.5066, rel=0.03)
    assert len(numpy.unique(picture.view("u4"))) > 1000


def test_app_finds_its_schema_examples_and_worker(sandbox, desktop, folders, examples):
    program = folders["bindir"] / "opcl-studio"
    # Meson leaves this step to the packager when it installs into a staging folder.
    subprocess.run(["glib-compile-schemas", folders["datadir"] / "glib-2.0" / "schemas"], check=True)
    source = "// The installed copy.\n" + (EXAMPLES / "mandelbrot.cl").read_text()
    (examples / "mandelbrot.cl").write_text(source)

    with Studio(sandbox, desktop, program=program) as studio:
        studio.click(studio.find(name="Mandelbrot Set"))
        studio.find(text=source.removesuffix("\n"))
        worker = studio.wait_for(sandbox.workers)[0]
        assert Path(f"/proc/{worker}/exe").resolve().parent == folders["libexecdir"] / "opcl-studio"
