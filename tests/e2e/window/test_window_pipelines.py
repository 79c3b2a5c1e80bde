import re

import numpy as np

from main_window import choose_file, find_field, pick, wait_for_status

KERNELS = """kernel void square (global const int *in, global int *squares)
{
  squares[get_global_id (0)] = in[get_global_id (0)] * in[get_global_id (0)];
}

kernel void shift (global int *data, int by)
{
  data[get_global_id (0)] += by;
}
"""


def give_name(studio, question, name):
    studio.fill(find_field(studio, question), name)
    studio.key("Return")


def wait_for_text(studio, name, text):
    studio.find("text box", name, text)


def wait_for_steps(studio, *names):
    cards = studio.find("group", "Steps")
    studio.wait_for(lambda: [label.name for label in cards.find_all("label", re.compile(r"^\D+$"))] == [*names], names)


def test_a_pipeline_built_in_the_window_runs_the_same_from_its_file(start_studio, sandbox, opcl):
    sandbox.allow_leaks()
    source = sandbox.write("two.cl", KERNELS)
    experiment = sandbox.write("two.opcl", "# Squares first.\n[step main]\n# The first kernel.\nkernel=square\n")
    values = np.array([3, 1, 4, 1, 5], dtype=np.int32)
    np.save(sandbox.work / "digits.npy", values)
    studio = start_studio(source)
    wait_for_status(studio, "^Built")

    studio.fill(find_field(studio, "in"), "@absent.npy")
    wait_for_status(studio, r'[ "]absent\.npy')
    studio.fill(find_field(studio, "squares"), "zeros:many")
    for name, word in [("in", "absent.npy"), ("squares", "many")]:
        find_field(studio, name).parent.parent.parent.find("label", re.compile(word))
    pick(studio, "Choices for squares", "c")
    pick(studio, "Choices for in", "f")
    choose_file(studio, "Open File", sandbox.work / "digits.npy")
    wait_for_text(studio, "in", "@digits.npy")

    pick(studio, "Pipeline", "s")
    wait_for_steps(studio, "square", "shift")
    wait_for_status(studio, "^Built")
    studio.fill(find_field(studio, "data"), "squares")
    pick(studio, "Pipeline", "p")
    give_name(studio, "Name of the new param", "2k")
    studio.find("label", re.compile("^Start the name with a letter"))
    give_name(studio, "Name of the new param", "k")
    studio.fill(find_field(studio, "k"), "10")
    studio.fill(find_field(studio, "by"), "{k}")
    pick(studio, "Choices for k", "m")
    give_name(studio, "New name", "amount")
    wait_for_text(studio, "by", "{amount}")

    pick(studio, "Pipeline", "n")
    studio.fill(find_field(studio, "Count"), "3")
    studio.key("alt+Left")
    wait_for_steps(studio, "↻ shift", "square")
    studio.key("alt+Right")
    pick(studio, "Pipeline", "r")
    give_name(studio, "New name", "lift")
    wait_for_steps(studio, "square", "↻ lift")
    studio.key("F5")
    studio.find("label", "squares[0] = 39")

    studio.key("ctrl+s")
    studio.wait_for(lambda: "lift" in experiment.read_text(), "the experiment to be saved")
    assert "# Squares first.\n[step square]\n# The first kernel.\n" in experiment.read_text()
    studio.quit()
    opcl("run", experiment, "--save", "squares=out.npy", status=0)
    assert np.load(sandbox.work / "out.npy").tobytes() == (values * values + 30).tobytes()

    studio = start_studio(experiment, dark=True)
    wait_for_steps(studio, "square", "↻ lift")
    studio.key("F5")
    studio.find("label", "squares[0] = 39")
    studio.click(studio.find(name="Run to Here"))
    studio.find("label", "squares[0] = 9")

    pick(studio, "Pipeline", "b")
    give_name(studio, "Name of the new buffer", "spare")
    wait_for_text(studio, "spare", "zeros:5")
    pick(studio, "Choices for squares", "b")
    wait_for_text(studio, "squares", "spare")
    pick(studio, "Choices for spare", "o")
    pick(studio, "Pipeline", "v")
    wait_for_text(studio, "by", "{amount}")
