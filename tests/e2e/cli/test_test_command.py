"""`opcl test`, references and `opcl run --keep`."""

import json
from xml.etree import ElementTree

import numpy

from support.paths import EXAMPLES, ROOT

SOURCE = """
kernel void fast (global const int *a, global int *c, int k) { c[get_global_id (0)] = a[get_global_id (0)] << k; }
kernel void plain (global int *c, int k, global const int *a) { c[get_global_id (0)] = a[get_global_id (0)] * 2 * k; }
kernel void wild (global int *c) { c[(1L << 40) + get_global_id (0)] = 1; }
kernel void spin (volatile global int *c) { while (c[0] == 0) ; }
kernel void race (global int *c) { c[0] = get_global_id (0) / 64; c[1] += 0; }
"""
FAST = "[step fast]\narg.a=1,2,3\narg.c=zeros:3\narg.k={k}\n"


def write(sandbox, name, text, k=1, head=""):
    sandbox.write("k.cl", SOURCE)
    return sandbox.write(name, f"[experiment]\nsource={sandbox.work}/k.cl\n{head}[params]\nk={k}\n{text}")


def outcomes(document):
    return {result["file"]: result["outcome"] for result in document["results"]}


def test_every_shipped_experiment_passes_and_checks_clean(opcl):
    document = opcl.json("test", "kernels/examples", "kernels/lessons", "--check", cwd=ROOT, timeout=300)
    assert set(outcomes(document).values()) == {"passed"}
    for source in EXAMPLES.glob("*.cl"):
        experiment = source.with_suffix(".opcl")
        assert str(experiment.relative_to(ROOT)) in outcomes(document)
        assert "[check]" in experiment.read_text()


def test_every_template_checks_clean(opcl):
    """They guess their sizes, so as to follow the user's data, and are therefore no tests."""
    templates = list((ROOT / "kernels/templates").glob("*.opcl"))
    assert [opcl.json("check", template)["findings"] for template in templates] == [[]] * 4


def test_a_crash_or_a_hang_does_not_stop_the_others(opcl, sandbox):
    write(sandbox, "s/1.opcl", "[step wild]\narg.c=zeros:1\n")
    write(sandbox, "s/2.opcl", "[step spin]\narg.c=zeros:1\n")
    write(sandbox, "s/3.opcl", FAST + "[buffer c]\nexpect=2,4,7\n[buffer a]\nexpect=1,2,3\n")
    write(sandbox, "s/4.opcl", FAST)
    write(sandbox, "s/5.opcl", "[step fast]\narg.c=zeros:3\n[buffer c]\nexpect=0,2,4\n")
    sandbox.write("s/6.opcl", "[nonsense]\n")
    write(sandbox, "s/deep/7.OPCL", FAST + "[buffer c]\nexpect=2,4,6\n")
    write(sandbox, "s/.hidden/8.opcl", FAST)
    (sandbox.work / "s/loop").symlink_to(".")

    document = opcl.json("test", "s", "s/4.opcl", "--timeout", "6", "-j2", "--junit", "out.xml", status=3)
    results = document["results"]
    assert [result["outcome"] for result in results] == \
        ["error", "error", "failed", "untested", "error", "error", "passed"]
    for result, words in zip(results, ["crashed", "timed out", "c[2] is 6", "no expectation", "guessed", "nonsense"]):
        assert words in result["message"]
    assert {each["buffer"]: each["passed"] for each in results[2]["expectations"]} == {"a": True, "c": False}

    suite = ElementTree.parse(sandbox.work / "out.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == ["7", "1", "4", "1"]
    assert "Nothing was tested" in opcl("test", "s/4.opcl", status=2).stderr


def test_names_stay_text_in_tap_and_junit(opcl, sandbox):
    write(sandbox, 's/a # TODO <&">\x01\nok 9.opcl', FAST + "[buffer c]\nexpect=0,0,0\n")
    write(sandbox, "s/b.opcl", FAST)
    lines = opcl("test", "s", "--tap", "--junit", "out.xml", status=1).stdout.splitlines()
    points = [line for line in lines if not line.startswith("#")]
    assert points[:2] == ["TAP version 13", "1..2"] and points[3:] == ["ok 2 - s/b.opcl # SKIP"]
    assert points[2].startswith("not ok 1 - s/a \\# TODO")
    assert '<&">' in ElementTree.parse(sandbox.work / "out.xml").find(".//testcase").get("name")


def test_bad_requests_are_refused(opcl, sandbox):
    experiment = write(sandbox, "a.opcl", FAST)
    (sandbox.work / "empty").mkdir()
    assert "no experiment" in opcl("test", "empty", status=2).stderr
    assert "no file or folder" in opcl("test", "missing", status=2).stderr
    assert ".xml" in opcl("test", "--junit", experiment, ".", status=2).stderr


def test_the_check_fails_a_race_that_gives_the_right_answer(opcl, sandbox):
    experiment = write(sandbox, "a.opcl", "[step race]\nglobal=8\narg.c=zeros:2\n[buffer c]\nexpect=0,0\n")
    assert "PASS" in opcl("test", experiment, status=0).stdout
    assert "k.cl:6" in opcl("test", experiment, "--check", status=1).stdout


def test_a_reference_runs_on_the_same_inputs(opcl, sandbox):
    expect = "[buffer c]\nexpect=reference\n"
    sandbox.write("s/other.cl", "kernel void fast (global int *a, global int *c, int k)"
                                "{ c[get_global_id (0)] = a[get_global_id (0)] * 8; }")
    sandbox.write("s/broken.cl", "kernel void fast () { x; }")
    loop = "[loop twice]\nsteps=fast\ncount=2\nswap=a;c\n"
    cases = {
        "kernel": ("passed", FAST + "[buffer c]\nexpect=reference:plain\n", 2, ""),
        "differs": ("failed", FAST + "[buffer c]\nexpect=reference:plain\n", 3, ""),
        "loop": ("passed", FAST + loop + "[buffer a]\nexpect=reference:plain\n", 2, ""),
        "steps": ("passed", FAST + expect + "[reference one]\nkernel=plain\narg.k=1\n"
                  "[reference two]\nkernel=plain\narg.a=c\narg.k=2\n", 3, ""),
        "file": ("passed", FAST + expect, 3, "reference=other.cl\n"),
        "file-differs": ("failed", FAST + expect, 2, "reference=other.cl\n"),
        "broken": ("error", FAST + expect, 1, "reference=broken.cl\n"),
        "crashes": ("error", FAST + "[buffer c]\nexpect=reference:wild\n", 1, ""),
        "none": ("error", FAST + expect, 1, ""),
    }
    for name, (_, text, k, head) in cases.items():
        write(sandbox, f"s/{name}.opcl", text, k, head)
    document = opcl.json("test", "s", "-j1", status=2)
    assert outcomes(document) == {f"s/{name}.opcl": case[0] for name, case in cases.items()}
    assert "c[0] is 8, but 6 was expected" in json.dumps(document) and "broken.cl:1" in json.dumps(document)


def test_a_reference_in_a_loop_follows_the_index_unasked(opcl, sandbox):
    sandbox.write("a.cl", "kernel void fast (global int *c, int t, int twice) { c[0] += t + twice; }"
                          "kernel void plain (global int *c, int t, int twice) { c[0] += 2 * t + twice / 2; }")
    sandbox.write("a.opcl", "[params]\ntwice={2 * t}\n[buffer c]\ndata=0\nexpect=reference:plain\n"
                            "[step fast]\nkernel=fast\n[loop l]\nsteps=fast\ncount=4\n")
    assert opcl.json("run", "a.opcl", "--print", "c", status=0)["buffers"]["c"]["values"] == [18]


def test_a_reference_runs_again_only_when_it_or_its_inputs_change(opcl, sandbox):
    """This reference reads the clock, so each of its runs gives another answer."""
    clock = "kernel void fast (global long *c) { c[0] = __builtin_readcyclecounter (); }"
    reference = sandbox.write("clock.cl", clock)
    source = sandbox.write("a.cl", "kernel void fast (global long *c) { c[0] = -1; }")
    text = "[experiment]\nreference=clock.cl\n[buffer c]\ndata={}\nexpect=reference\n"
    experiment = sandbox.write("a.opcl", text.format(0))
    watching = opcl.start("run", experiment, "--watch", "--json")

    def expected():
        return watching.read_json()["findings"][0]["message"].split("but")[1]

    first = expected()
    source.write_text(source.read_text().replace("-1", "-2"))
    assert expected() == first
    experiment.write_text(text.format(1))
    second = expected()
    assert second != first
    reference.write_text(clock + "\n")
    assert expected() != second


def test_keep_makes_a_test_and_spares_other_files(opcl, sandbox):
    source = sandbox.write("a.cl", "kernel void a (global int *c) { c[get_global_id (0)] = 7; }")
    other = sandbox.write("a.c.expected.npy", "someone's")
    assert "flags set was saved" in opcl("run", "a.cl", "--global", "4", "--keep", "c", status=0).stderr
    opcl("test", ".", status=0)

    source.write_text(source.read_text().replace("7", "8"))
    opcl("test", ".", status=1)
    assert "flags" not in opcl("run", "a.cl", "--keep", "c", status=0).stderr
    assert numpy.load(sandbox.work / "a.c.expected-2.npy").tolist() == [8] * 4
    assert other.read_text() == "someone's" and len(list(sandbox.work.glob("*.npy"))) == 2
    assert "would replace" in opcl("run", "a.cl", "--no-experiment", "--keep", "c", status=2).stderr


def test_a_kept_result_leaves_the_check_sizes_working(opcl, sandbox):
    sandbox.write("a.cl", "kernel void a (global int *c) { c[get_global_id (0)] = 7; }")
    sandbox.write("a.opcl", "[params]\nn=64\n[check]\nn=8\n[buffer c]\ndata=zeros:{n}\n")
    opcl("run", "a.opcl", "--keep", "c", status=0)
    assert "was not judged" in opcl("test", ".", "--check", status=0).stdout


def test_a_step_is_checked_on_all_that_the_step_before_wrote(opcl, sandbox):
    sandbox.copy_case("check/indirect.cl")
    assert "PASS" in opcl("test", sandbox.copy_case("check/indirect.opcl"), "--check", status=0).stdout


def test_a_partial_check_is_incomplete_and_counts_least(opcl, sandbox):
    write(sandbox, "crash.opcl", "[step wild]\narg.c=zeros:1\n")
    opcl("build", "k.cl", "-o", "k.clbin", status=0)
    sandbox.write("binary.opcl", f"[experiment]\nsource=k.clbin\n[params]\nk=1\n{FAST}[buffer c]\nexpect=2,4,6\n")
    assert outcomes(opcl.json("test", "binary.opcl", "--check", status=4)) == {"binary.opcl": "incomplete"}
    assert opcl.json("check", "binary.opcl", status=4)["partial"]

    document = opcl.json("test", "binary.opcl", "crash.opcl", "--check", status=3)
    assert document["counts"]["incomplete"] == 1 and "k.cl:4" in json.dumps(document["results"][1])
