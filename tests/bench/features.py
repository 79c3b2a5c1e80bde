"""Each feature, as it is used through the command, libopcl and the window."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy
from inputs import functions, long_source
from support.paths import ROOT
from trial import EDIT_SECONDS, EXPERIMENT, LIBRARY, Trial

MI = 1 << 20


def open_file(trial: Trial) -> None:
    """A header, since opening a kernel also builds it."""
    trial.write_project(16)
    path = trial.sandbox.write("long.h", functions(trial.size, trial.seed))
    with trial.window() as window:
        window.time(partial(trial.desktop.bus.call, "org.opcl.Studio", "/org/opcl/Studio",
                            "org.freedesktop.Application.Open", "asa{sv}", [path.as_uri()], {}), quiet=EDIT_SECONDS)
        assert window.studio.window.name.startswith(path.name)


def add_drivers(trial: Trial) -> None:
    trial.write_project(16)
    for number in range(1, trial.size):
        trial.sandbox.add_fake(f"extra{number}")


def info(trial: Trial) -> None:
    add_drivers(trial)
    trial.command("info", prints="Vendor ID")
    trial.library("info", prints=f"^{trial.size}$")
    with trial.window() as window:
        window.time(window.action("tools"), "Portable Computing Language", "Tools")


def doctor(trial: Trial) -> None:
    """The fake drivers cannot build, so each is a problem."""
    add_drivers(trial)
    trial.sandbox.env["OPCL_SYSTEM_ROOT"] = str(trial.sandbox.work)
    trial.command("doctor", prints="right result", status=int(trial.size > 1))
    with trial.window() as window:
        window.time(window.action("doctor"), "Problems? Found", "Tools")


def build(trial: Trial) -> None:
    """Each interface gets a text that no cache has seen."""
    texts = [long_source(trial.size, trial.seed + number) for number in range(3)]
    for number, text in enumerate(texts):
        trial.sandbox.write(f"{number}.cl", text)
    trial.command("build", "0.cl", prints="scale")
    trial.library("build", "1.cl", prints="^1$")
    with trial.window("2.cl") as window:
        editor, start = window.studio.find("text box", "Source"), texts[2].index("10000.0f);")
        window.time_edit(partial(editor.replace_text, start, start + 5, "10001"), "build", "^Built")


def run(trial: Trial) -> None:
    right = trial.write_project()
    numpy.load(trial.sandbox.work / "in.npy").tofile(trial.sandbox.work / "in.bin")
    trial.prepare("run", "job.cl")
    assert numpy.float32(json.loads(trial.command("run", "job.cl", "--json"))["buffers"]["out"]["max"]) == right.max()
    trial.prepare("run", "job.cl", "in.bin", program=LIBRARY)
    assert numpy.float32(trial.library("run", "job.cl", "in.bin")) == right[-1]
    with trial.window() as window:
        window.time(window.action("run"), "^Ran in")


def read_file(trial: Trial, extension: str) -> None:
    right = trial.write_project()
    values, path = numpy.load(trial.sandbox.work / "in.npy"), trial.sandbox.work / f"data.{extension}"
    if extension == "csv":
        path.write_text("\n".join(map(str, values)))
    else:
        numpy.save(path, values)
    trial.prepare("run", "job.cl")
    printed = trial.command("run", "job.cl", "--arg", f"in=@{path.name}", "--json")
    assert numpy.float32(json.loads(printed)["buffers"]["out"]["max"]) == right.max()
    with trial.window() as window:
        window.time_edit(partial(window.studio.find("text box", "in").set_text, f"@{path.name}"), "run", "^Ran in")


def write_file(trial: Trial, extension: str, place_in_menu: int) -> None:
    right = trial.write_project()
    paths = [trial.sandbox.work / f"{name}.{extension}" for name in ("command", "window")]
    trial.prepare("run", "job.cl")
    trial.command("run", "job.cl", "--save", f"out={paths[0]}")
    with trial.window() as window:
        window.do(window.action("run"))
        window.studio.click(window.studio.find(name="Save Buffer"))
        window.studio.find("menu item")
        window.studio.key(*["Down"] * place_in_menu, "Return")
        window.studio.fill_chooser("Save As", paths[1])
        window.time(window.key("Return"))
    assert paths[0].read_bytes() == paths[1].read_bytes()
    assert numpy.array_equal(numpy.loadtxt(paths[0], "f4") if extension == "csv" else numpy.load(paths[0]), right)


def view(trial: Trial, name: str, flags: list[str]) -> None:
    trial.write_project(trial.size // 1024, 1024)
    trial.sandbox.write("job.opcl", EXPERIMENT.format("@in.npy") + f"global={trial.size}\n")
    trial.prepare("run", "job.cl")
    if flags:
        trial.command("run", "job.cl", *flags)
    with trial.window() as window:
        window.do(window.action("run"))
        other, button = (window.studio.find(name=each) for each in ("Plot" if name == "Table" else "Table", name))
        window.do(other.activate)
        window.time(button.find_action())


def check(trial: Trial) -> None:
    trial.write_project()
    trial.command("check", "job.cl", "--full")
    with trial.window() as window:
        window.time(window.action("check-full"), "^The check found nothing wrong")


def compare(trial: Trial) -> None:
    trial.write_project()
    arguments = ["compare", "job.cl", "-d", "pocl", "-k", "plain", "-k", "other"]
    trial.prepare(*arguments)
    trial.command(*arguments)
    with trial.window() as window:
        window.do(window.action("compare"))
        window.do(window.key("alt+w"))
        window.time(window.key("alt+a"), "All elements are equal")


def test(trial: Trial) -> None:
    numpy.save(trial.sandbox.work / "right.npy", trial.write_project(1024))
    for number in range(trial.size):
        trial.sandbox.write(f"suite/{number}.opcl", "[experiment]\nsource=../job.cl\n[buffer out]\n"
                            "data=zeros:1024\nexpect=@../right.npy\n" + EXPERIMENT.format("@../in.npy\nglobal=1024"))
    trial.prepare("run", "job.cl")
    trial.command("test", "suite")
    with trial.window() as window:
        window.action("test-folder")()
        window.studio.fill_chooser("Choose a Folder", trial.sandbox.work / "suite")
        window.time(window.key("Return"), f"^Passed: {trial.size}\\.", "Tests")


def measure(trial: Trial) -> None:
    trial.write_project()
    trial.prepare("run", "job.cl")
    trial.command("run", "job.cl", "--repeat", "--json", prints="median_ms")
    with trial.window() as window:
        window.time(window.action("measure"), "First on this device")


def tune(trial: Trial) -> None:
    trial.write_project(1 << 16)
    trial.sandbox.write("job.opcl", "[params]\nvariant=0\n" + EXPERIMENT.format("@in.npy"))
    values = ",".join(map(str, range(trial.size)))
    trial.prepare("run", "job.cl")
    trial.command("tune", "job.cl", "--keep-local", "--vary", f"variant={values}")
    with trial.window() as window:
        window.do(window.action("tune"))
        field = window.studio.find("text box", re.compile("^variant"))
        window.studio.key("alt+w")
        field.set_text(values)
        window.time(window.key("alt+a"), f"of {trial.size} variants. The best is")


def export(trial: Trial) -> None:
    trial.write_project(1 << 16)
    trial.sandbox.write("job.opcl", "[buffer in]\ndata=@in.npy\n"
                        + "".join(f"[step s{number}]\nkernel=plain\n" for number in range(trial.size)))
    trial.prepare("build", "job.cl")
    trial.command("export", "job.cl", "-o", "host")
    with trial.window() as window:
        window.time(window.action("host-code"))
        window.studio.find(None, "Host Program", re.compile("clCreateKernel"), timeout=0)


def write_answer(trial: Trial, name: str, lines: int, number: int = 0) -> str:
    solution = (ROOT / "kernels/lessons/reduction/solution.cl").read_text()
    return str(trial.sandbox.write(name, functions(lines, trial.seed + number) + solution))


def grade(trial: Trial) -> None:
    path = write_answer(trial, "../home/.local/share/opcl-studio/lessons/reduction/reduction.cl", trial.size)
    trial.command("lesson", "grade", "reduction", path)
    with trial.window(path) as window:
        window.do(window.key("ctrl+shift+l"))
        window.do(window.key("alt+1"))
        window.time(window.action("submit"), "^Passed")


def grade_class(trial: Trial) -> None:
    trial.command("lesson", "grade", "reduction",
                  *(write_answer(trial, f"{number}.cl", 10, number) for number in range(trial.size)))


def bench(trial: Trial) -> None:
    trial.write_project(16)
    trial.command("bench", prints="GFLOPS")
    with trial.window() as window:
        window.do(window.action("benchmark"))
        window.find("Tools")
        window.time(window.key("alt+s"), "^Measured on", "Tools")


@dataclass
class Feature:
    name: str
    use: Callable[[Trial], None]
    size: int = 0  # 0 where it has none
    unit: str = ""


FEATURES = [
    Feature("Open a file", open_file, 1000, "lines"),
    Feature("Devices and info", info, 1, "driver"),
    Feature("Doctor", doctor, 1, "driver"),
    Feature("Build", build, 200, "lines"),
    Feature("Run", run, MI, "floats"),
    Feature("Read .npy", partial(read_file, extension="npy"), MI, "floats"),
    Feature("Read .csv", partial(read_file, extension="csv"), 200_000, "floats"),
    Feature("Write .npy", partial(write_file, extension="npy", place_in_menu=0), MI, "floats"),
    Feature("Write .csv", partial(write_file, extension="csv", place_in_menu=1), 200_000, "floats"),
    Feature("Table", partial(view, name="Table", flags=["--print", "out[0:4096]"]), MI, "floats"),
    Feature("Plot", partial(view, name="Plot", flags=[]), MI, "floats"),
    Feature("Image", partial(view, name="Image", flags=["--save", "out=out.png"]), MI, "floats"),
    Feature("Histogram", partial(view, name="Histogram", flags=["--histogram", "out"]), MI, "floats"),
    Feature("Check", check, 4096, "work-items"),
    Feature("Compare", compare, MI, "floats"),
    Feature("Test", test, 10, "experiments"),
    Feature("Measure", measure, MI, "floats"),
    Feature("Tune", tune, 4, "variants"),
    Feature("Export", export, 5, "steps"),
    Feature("Grade an answer", grade, 30, "lines"),
    Feature("Grade a class", grade_class, 3, "answers"),
    Feature("Bench", bench),
]
