"""`opcl run` shows its result, and then checks bounds."""

import pytest

from support.waiting import wait_for

# The loop ends in the plain run, which reads a guard zone, but not in the check, which gives zero for that read.
ENDLESS_IN_CHECK = """kernel void k (global volatile int *a) {
  int beyond = a[1];
  while (beyond == 0 && a[0] == 0) ;
  a[0] = 7;
}"""


@pytest.fixture(autouse=True)
def checks_bounds(opcl):
    opcl.checks_bounds = True


def places(document):
    return [(each["kind"], each["line"], each["buffer"], each["index"], each["work_item"][0])
            for each in document["findings"]]


@pytest.mark.parametrize("kernel, line, array, index, work_item", [
    ("past_end", 1, "in", 1024, 1023),
    ("before_start", 2, "in", -1, 0),
    ("far_write", 3, "out", 14000, 700),
    ("private_array", 4, "t", 4, 4),
])
def test_an_access_that_no_guard_zone_sees_is_found(opcl, sandbox, kernel, line, array, index, work_item):
    document = opcl.json("run", sandbox.copy_case("check/silent.cl"), "-k", kernel, status=1)
    assert places(document) == [("out-of-bounds", line, array, index, work_item)]
    assert (document["bounds"], document["partial"]) == ("faulty", False)


def test_a_run_with_a_finding_is_not_kept(opcl, sandbox):
    source = sandbox.copy_case("check/silent.cl")
    assert "not kept" in opcl("run", source, "-k", "past_end", "--keep", "out", status=1).stderr
    assert list(source.parent.iterdir()) == [source]


def test_the_line_replaces_what_the_guard_zones_saw(opcl, sandbox):
    sandbox.write("k.cl", "kernel void k (global const float *in, global float *out) {\n"
                          "  int i = get_global_id (0);\n"
                          "  float next = in[i + 1];\n"
                          "  out[i] = next;\n"
                          "  if (i == 0) out[6] = 1;\n}")
    flags = ["run", "k.cl", "--global", "6", "--arg", "in=iota:2x3", "--arg", "out=zeros:6"]
    assert len(opcl.json(*flags, "--no-check", status=1)["findings"]) == 2
    document = opcl.json(*flags, status=1)
    assert sorted(places(document)) == [("out-of-bounds", 3, "in", 6, 5), ("out-of-bounds", 5, "out", 6, 0)]
    assert [each.get("position") for each in document["findings"] if each["buffer"] == "in"] == [[2, 0]]
    assert document["buffers"]["out"]["nan"] == 1, "The buffers are those of the plain run"


def test_a_crash_names_its_line(opcl, sandbox):
    sandbox.write("k.cl", "kernel void k (global int *a) {\n  a[(1L << 40) + get_global_id (0)] = 1;\n}")
    outcome = opcl("run", "k.cl", "--global", "1", status=3)
    assert "k.cl:2:" in outcome.stdout and "crashed" in outcome.stderr and "opcl check" not in outcome.stderr


def test_a_finding_in_a_loop_has_its_step_and_pass(opcl, sandbox):
    sandbox.write("k.cl", "kernel void k (global const int *a, global int *b, int t) { b[0] = a[t]; }")
    sandbox.write("k.opcl", "[buffer a]\ndata=1,2,3\n[buffer b]\ndata=0\n[step pick]\nkernel=k\nglobal=1\narg.t={t}\n"
                            "[loop all]\nsteps=pick\ncount=5\n")
    finding, = opcl.json("run", "k.opcl", status=1)["findings"]
    assert (finding["step"], finding["pass"], finding["index"]) == ("pick", 3, 3)
    assert "pass 3" in opcl("run", "k.opcl", status=1).stdout


def test_a_run_says_whether_it_was_checked(opcl, sandbox):
    source = sandbox.copy_case("add.cl")
    document = opcl.json("run", source)
    assert (document["bounds"], document["unchecked"], document["partial"]) == ("clean", [], False)

    opcl("build", source, "-o", "add.clbin", status=0)
    for flags, env in [([source, "--no-check"], {}), ([source], {"OPCL_BOUNDS_SECONDS": "1e-6"}), (["add.clbin"], {})]:
        document = opcl.json("run", *flags, env=env)
        assert (document["bounds"], document["partial"]) == ("unchecked", True)
        assert document["unchecked"][0]["reason"] in opcl("run", *flags, env=env, status=0).stderr


def test_a_check_that_outlasts_its_forecast_is_stopped(opcl, sandbox):
    sandbox.write("k.cl", ENDLESS_IN_CHECK)
    flags = ["run", "k.cl", "--global", "1", "--arg", "a=0"]
    opcl(*flags, "--no-check", status=0)
    document = opcl.json(*flags, env={"OPCL_BOUNDS_SECONDS": "2"})
    assert document["bounds"] == "unchecked" and document["buffers"]["a"]["max"] == 7


def test_the_result_comes_first_and_a_save_ends_its_check(opcl, sandbox):
    sandbox.write("k.cl", ENDLESS_IN_CHECK)
    experiment = sandbox.write("k.opcl", "[step k]\nglobal=1\narg.a=0\n")
    watching = opcl.start("run", experiment, "--watch")
    assert "ms on" in watching.read_line() and watching.read_line().split()[-1] == "7"

    experiment.write_text("[step k]\nglobal=1\narg.a=0,9\n")
    assert "ms on" in watching.read_line() and "max 9" in watching.read_line()
    wait_for(lambda: "Bounds checked" in watching.stderr, "the second run's verdict")
    assert "The check was stopped" in watching.stderr
