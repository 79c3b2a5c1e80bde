"""Another machine in the window, through a real sshd."""

import os
import re
import signal

from main_window import back_to_window, find_field, find_source, show_page, wait_for_question, wait_for_status
from support.servers import write_script

KERNEL = """#include "value.h"
kernel void moody(global volatile int *out, int spin)
{
    while (spin == 2) out[0]++;
    out[get_global_id(0)] = VALUE;
}
"""
QUEUE = """echo "srun: job 7 queued and waiting for resources" >&2
while [ ! -e "$HOME/granted" ]; do sleep 0.1; done
exec "$@"
"""


def find_chosen(studio, pattern):
    return studio.find("combo box", "Device").children[0].find("label", re.compile(pattern))


def find_bar(studio):
    return studio.window.find("group", "Connection")


def open_kernel(start_studio, sandbox, *options):
    sandbox.write("value.h", "#define VALUE 731\n")
    return start_studio(*options, sandbox.write("moody.cl", KERNEL))


def find_spinning(sandbox):
    """The workers that have a thread on a processor."""
    def spins(pid):
        try:
            return any(open(f"/proc/{pid}/task/{task}/stat").read().rpartition(")")[2].split()[0] == "R"
                       for task in os.listdir(f"/proc/{pid}/task"))
        except OSError:
            return False
    return {pid for pid in sandbox.workers() if spins(pid)}


def test_a_machine_is_added_and_used_and_its_loss_is_survived(sshd, start_studio, sandbox):
    studio = open_kernel(start_studio, sandbox)
    wait_for_status(studio, "^Built")
    studio.click(studio.find("combo box", "Device"))
    studio.find("label", "Add a Machine…")
    studio.screenshot()
    studio.key("End", "Return")

    form = studio.find_window("Add a Machine")
    studio.type("refusing\n")
    form.find("label", re.compile("refused the login"))
    assert form.find("text box", "Host").text == "refusing"
    studio.key("ctrl+a")
    studio.type("box\n")
    back_to_window(studio)
    find_chosen(studio, "^box: pocl")
    studio.key("F5")
    studio.find("label", "out[0] = 731")

    # Both machines have a device of one name.
    compare = show_page(studio, "ctrl+shift+d", "Compare")
    studio.key("alt+a")
    compare.find("label", "All elements are equal.")
    assert len(compare.find_all("label", re.compile(" on box$"))) == 2
    studio.click(studio.find("tab", "Results"))

    # Stop ends the worker over there, and costs no login.
    studio.fill(find_field(studio, "spin"), "2\n")
    wait_for_status(studio, "^Running")
    spinning = studio.wait_for(lambda: find_spinning(sshd.remote), "the kernel to run over there")
    studio.key("shift+F5")
    wait_for_status(studio, "^Stopped")
    studio.wait_for(lambda: not spinning & set(sshd.remote.workers()), "the worker to end")
    studio.key("F5")
    studio.wait_for(lambda: find_spinning(sshd.remote), "the kernel to run again")
    assert sshd.count_logins() == 1

    # So does a dropped connection. The choice stays, and only Run connects again.
    os.kill(next(pid for pid, name in sandbox.processes().items() if name == "ssh"), signal.SIGKILL)
    find_bar(studio).find("label", re.compile("connection to box was lost"))
    studio.wait_for(lambda: not sshd.remote.processes(), "everything over there to end")
    find_chosen(studio, "^box: No Connection")
    studio.fill(find_field(studio, "spin"), "0")
    wait_for_status(studio, "^Press F5 to connect to box")
    assert sshd.count_logins() == 1
    studio.key("F5")
    wait_for_status(studio, "^Ran in")
    assert sshd.count_logins() == 2
    assert not studio.window.find_all("group", "Connection")

    # The other machine cannot see the header.
    sandbox.write("value.h", "\n\n#define VALUE 731\nint broken(void) { return missing; }\n")
    studio.key("F5")
    problem = studio.find("label", re.compile(r"value\.h:4"))
    wait_for_status(studio, "^(?!Ran|Running)")
    studio.click(problem)
    header = find_source(studio, "int broken")
    studio.wait_for(lambda: header.caret == header.text.index("missing"), "the cursor to be at the error")

    sshd.remote.add_icd("absent", "/nowhere/libabsent.so")
    studio.key("ctrl+i")
    tools = studio.find_window("Tools")
    studio.key("alt+2")
    tools.find("label", re.compile(r"\nPortable Computing Language\nbox$"))
    tools.find("label", re.compile(r"\nPortable Computing Language$"))
    studio.window.activate("win.doctor")
    tools.find("label", re.compile("commands are for box"))
    tools.find("label", re.compile(r"absent\.icd"))


def test_a_queue_is_waited_in_and_a_remembered_machine_waits_to_be_asked(sshd, start_studio, sandbox):
    write_script(sshd.bin / "queue", QUEUE)
    studio = open_kernel(start_studio, sandbox, "--host", "box", "--via", "queue")
    find_bar(studio).find("label", re.compile("Slurm's queue"))
    studio.key("F5")
    wait_for_status(studio, "Slurm's queue")
    studio.key("shift+F5")
    find_bar(studio).find("label", "box+queue is not connected.")
    studio.wait_for(lambda: not sshd.remote.processes(), "the launcher to leave the queue")
    studio.quit()

    studio = open_kernel(start_studio, sandbox)
    find_chosen(studio, r"^box\+queue: Not Connected")
    wait_for_status(studio, "^Press F5 to connect")
    assert sshd.count_logins() == 1
    studio.key("F5")
    wait_for_status(studio, "Slurm's queue")
    (sshd.remote.home / "granted").touch()
    studio.find("label", "out[0] = 731")

    studio.window.activate("win.machines")
    machines = studio.find_window("Machines")
    studio.click(machines.find("button", "Disconnect"))
    studio.wait_for(lambda: not sshd.remote.processes(), "everything over there to end")
    studio.focus(studio.window)
    studio.click(studio.window.find("label", "Compiled Code"))
    studio.window.find("label", re.compile("^The machine is not connected"))
    assert not sshd.remote.processes()
    studio.focus(machines)
    studio.click(machines.find("button", "Edit"))
    form = studio.find_window("Edit the Machine")
    assert form.find("text box", "Launcher").text == "queue"
    studio.key("alt+l", "ctrl+a", "BackSpace", "Return")
    find_chosen(studio, "^box: Not Connected")
    studio.focus(machines)
    studio.click(machines.find("button", "Remove"))
    wait_for_question(studio, "Remove the Machine?")
    studio.key("alt+r")
    machines.find("label", "No Other Machines")
    find_chosen(studio, "^pocl")
