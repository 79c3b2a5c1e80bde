import os
import re
import signal

from main_window import answer, find_field, find_source, quit_without_saving, wait_for_status


def wait_until_stored(studio, text):
    def is_stored():
        try:
            return any(text in manifest.with_name(name).read_text()
                       for manifest in studio.sandbox.home.glob(".local/state/opcl-studio/sessions/*/session.ini")
                       for name in re.findall(r"\w+\.txt", manifest.read_text()))
        except FileNotFoundError:
            return False
    studio.wait_for(is_stored, f"{text!r} to be stored")


def test_unsaved_text_and_fields_return_after_any_end(start_studio, sandbox):
    original = b"// caf\xe9\r\nkernel void k (global int *x, int n) { x[0] = n; }"
    path = sandbox.write("old.cl", original)
    studio = start_studio(path)
    studio.fill(find_field(studio, "n"), "12")
    studio.click(find_source(studio))
    studio.key("ctrl+End")
    studio.type(" // mine")
    studio.key("ctrl+n")
    studio.type("// nameless")
    studio.key("Left", "Left")
    wait_until_stored(studio, "nameless")
    studio.kill()

    studio = start_studio()
    source = find_source(studio, "// nameless")
    assert source.caret == len("// namele")
    studio.type("X")
    find_source(studio, "nameleXss")
    studio.kill(signal.SIGTERM)

    studio = start_studio()
    find_source(studio, "nameleXss")
    studio.key("ctrl+w")
    answer(studio, "Save Changes?", "alt+d")
    find_source(studio, "// mine")
    assert find_field(studio, "n").text == "12"
    assert path.read_bytes() == original
    studio.key("ctrl+s")
    studio.find("label", "Using old.opcl")
    assert path.read_bytes() == original + b" // mine"

    studio.fill(find_field(studio, "n"), "13")
    quit_without_saving(studio)

    studio = start_studio()
    source = find_source(studio, "// mine")
    assert source.caret == len(source.text)
    assert find_field(studio, "n").text == "12"
    studio.quit()
    assert len(list(sandbox.home.glob(".local/state/opcl-studio/sessions/*"))) == 1


def test_a_change_on_disk_reloads_or_asks(start_studio, sandbox):
    kernel = "kernel void k (global int *x, int n) { x[0] = n + %d; }\n"
    path = sandbox.write("k.cl", kernel % 1)
    experiment = sandbox.write("k.opcl", "[experiment]\nformat=1\n[step k]\narg.n=10\n")
    studio = start_studio(path)
    wait_for_status(studio, "^Built")

    os.replace(sandbox.write("new", kernel % 2), path)
    experiment.write_text(experiment.read_text().replace("10", "20"))
    find_source(studio, "n + 2")
    studio.find("text box", "n", "20")
    studio.key("F5")
    studio.find("label", "x[0] = 22")

    studio.key("ctrl+End")
    studio.type(" // mine")
    find_source(studio, "// mine")
    path.write_text(kernel % 3)
    answer(studio, "Reload the File?", "Escape")
    find_source(studio, "// mine")
    path.write_text(kernel % 4)
    answer(studio, "Reload the File?", "alt+r")
    assert find_source(studio, "n + 4").text + "\n" == kernel % 4
    studio.key("ctrl+z")
    find_source(studio, "// mine")
    studio.key("ctrl+shift+z")
    find_source(studio, "n + 4")

    for gone, kept in ((path, "n + 4"), (experiment, "arg.n=20")):
        gone.unlink()
        answer(studio, f"“{gone.name}” Was Deleted", "Escape")
        studio.key("ctrl+s")
        studio.wait_for(gone.exists)
        assert kept in gone.read_text()


def test_a_folder_that_went_to_the_trash_is_noticed(start_studio, sandbox):
    path = sandbox.write("folder/k.cl", "kernel void k (global int *x) { x[0] = 1; }\n")
    studio = start_studio(path)
    wait_for_status(studio, "^Built")
    studio.window.find_action("win.machines")()
    studio.find_window("Machines")

    path.parent.rename(sandbox.work / "trash")
    studio.focus(studio.window)
    studio.find("label", "“k.cl” Was Deleted")


def test_a_failed_save_says_why_and_leaves_the_file(start_studio, sandbox):
    path = sandbox.write("old.h", b"// caf\xe9\n")
    studio = start_studio(path)
    find_source(studio, "café").set_text("// café\n// λ")
    studio.key("ctrl+s")
    studio.find("label", re.compile("lacks the character “λ” in line 2"))
    answer(studio, "Could Not Save “old.h”", "Escape")
    assert path.read_bytes() == b"// caf\xe9\n"

    studio.key("ctrl+s")
    answer(studio, "Could Not Save “old.h”", "alt+u")
    studio.wait_for(lambda: path.read_bytes() == "// café\n// λ\n".encode())
