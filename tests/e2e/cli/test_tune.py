"""opcl tune."""

import pytest

MODES = """
kernel void k (global float *out)
{
  size_t i = get_global_id (0);
  volatile float x = 0;
  for (int n = 0; n < WORK; n++)
    x += 1;
#if MODE == 1
  out[i] = i + 1;
#elif MODE == 2
  *(volatile global float *) 8 = 1;
#elif MODE == 3
  while (x >= 0) x = 1;
#elif MODE == 4
#error no such mode
#else
  out[i] = i;
#endif
}
"""

SPIN = """
kernel void spin (global int *out, int a, int b, int c)
{
  volatile int x = 0;
  for (int n = 0; n < 30000 * (1 + abs (a - 5) + abs (b - 2) + abs (c - 4)); n++)
    x++;
  out[0] = a == 6 ? 0 : 7;
}
kernel void plain (global int *out) { out[0] = 7; }
"""

SUM = """
kernel void part (global const int *in, global int *partial, local int *scratch)
{
  scratch[get_local_id (0)] = in[get_global_id (0)];
  barrier (CLK_LOCAL_MEM_FENCE);
  for (int i = 0; get_local_id (0) == 0 && i < get_local_size (0); i++)
    partial[get_group_id (0)] += scratch[i];
}
kernel __attribute__ ((reqd_work_group_size (1, 1, 1)))
void finish (global const int *partial, global int *total, int count)
{
  for (int i = 0; i < count; i++)
    total[0] += partial[i];
}
"""


def outcomes(answer, name):
    return {trial["defines"][name]: trial["outcome"] for trial in answer["trials"]}


def test_faulty_variants_are_named_and_never_win(opcl, sandbox):
    sandbox.write("k.cl", MODES)
    answer = opcl.json("tune", "k.cl", "--global", "4", "--keep-local", "-D", "WORK=(MODE ? 1 : 10000)", "-D", "MODE=0",
                       "--vary", "MODE=1,2,3,4,0", "--timeout", "6")
    assert outcomes(answer, "MODE") == {"0": "timed", "1": "wrong", "2": "crashed", "3": "timed-out",
                                        "4": "unbuildable"}
    assert answer["best"]["defines"] == {"MODE": "0"} and answer["best"]["start"]
    assert "out[0] is 1, but 0 was expected" in answer["trials"][1]["message"]


@pytest.mark.parametrize("start, tried, words", [(3000000, 10, "The start took"), (10, 3000000, "Nothing is clearly")])
def test_a_start_outside_the_search_is_beaten_only_by_something_faster(opcl, sandbox, start, tried, words):
    sandbox.write("k.cl", f"#ifndef WORK\n#define WORK {start}\n#endif\n{MODES}")
    assert words in opcl("tune", "k.cl", "--global", "2", "--keep-local", "--vary", f"WORK={tried}").stdout


def test_the_winner_is_written_although_the_source_needs_the_macro_to_build(opcl, sandbox):
    sandbox.write("k.cl", MODES)
    flags = ["tune", "k.cl", "--global", "2", "--vary", "WORK=3000000,10", "--write"]
    answer = opcl.json(*flags)
    assert {tuple(trial["local"] or ()) for trial in answer["trials"]} == {(), (1,), (2,)}
    assert answer["best"]["defines"] == {"WORK": "10"}
    assert "-DWORK=10" in (sandbox.work / "k.opcl").read_text()
    assert opcl.json("run", "k.cl")["buffers"]["out"]["sum"] == 1
    assert "would replace k.opcl" in opcl(*flags, "--no-experiment", status=2).stderr


def test_a_search_finds_the_valley_in_a_part_of_the_space_and_heeds_the_reference(opcl, sandbox):
    sandbox.write("spin.cl", SPIN)
    sandbox.write("spin.opcl", "[params]\na=6\nb=0\nc=0\n[buffer out]\ndata=zeros:1\nexpect=reference:plain\n"
                               "when=testing\n[step spin]\nglobal=1\nlocal=1\n")
    flags = ["tune", "spin.opcl", "--keep-local", *(f"--vary={name}=0,1,2,3,4,5,6" for name in "abc")]
    answer = opcl.json(*flags)
    assert answer["variants"] == 343 and len(answer["trials"]) < 343 / 2
    assert answer["best"]["defines"] == {"a": "5", "b": "2", "c": "4"}
    assert all((trial["outcome"] == "wrong") == (trial["defines"]["a"] == "6") for trial in answer["trials"])
    assert any(trial["outcome"] == "slow" for trial in answer["trials"])

    hurried = opcl.json(*flags, "--set", "a=0", "--exhaustive", "--budget", "0.001")
    assert hurried["out_of_time"] and len(hurried["trials"]) == 1
    assert "None of the variants" in opcl("tune", "spin.opcl", "--vary", "b=0,1", status=1).stderr


def test_ranges_and_scratch_buffers_follow_a_param(opcl, sandbox):
    sandbox.write("sum.cl", SUM)
    sandbox.write("sum.opcl", "[params]\ngroup=4\ncount={8 / group}\n[buffer in]\ndata=iota:8\n"
                              "[buffer partial]\ndata=zeros:{count}\n[buffer total]\ndata=zeros:1\n"
                              "[step part]\nglobal=8\nlocal={group}\narg.scratch=local:{group}\n"
                              "[step finish]\nglobal=1\n")
    answer = opcl.json("tune", "sum.opcl")
    assert {group for group, outcome in outcomes(answer, "group").items() if outcome != "illegal"} == set("1248")
    assert all(trial["outcome"] in ("timed", "slow", "illegal") for trial in answer["trials"])

    outcome = opcl("tune", "sum.opcl", "--vary", "group=4,3", "--vary", "GRUOP=1", status=0)
    text = outcome.stdout
    assert '"GRUOP" is no param' in outcome.stderr
    assert opcl.json("tune", "sum.opcl", "--step", "finish")["variants"] == 1
    assert "Tried 2 of 2 variants" in text and "Best: group=4" in text and "not allowed" in text


def test_bad_values_to_vary_are_refused(opcl, sandbox):
    sandbox.write("k.cl", MODES)
    for flags, words in [(["--vary", "WORK"], "TILE=8,16,32"), (["--vary", "WORK=,"], "no values"),
                         (["--vary", "A=1", "--vary", "A=2"], "twice"), (["--budget", "-1"], "--budget")]:
        answer = opcl.json("tune", "k.cl", *flags, status=2)
        assert words in answer["error"]["message"] and answer["best"] is None


def test_a_variant_that_overruns_an_array_but_gives_the_right_answer_does_not_win(opcl, sandbox):
    sandbox.copy_case("check/small-tile.cl")
    experiment = sandbox.copy_case("check/small-tile.opcl")
    answer = opcl.json("tune", experiment, "--write")
    assert answer["best"]["local"][0] <= 4 and f"local={answer['best']['local'][0]}\n" in experiment.read_text()
    assert all(trial["local"][0] > 4 for trial in answer["trials"] if trial["outcome"] == "faulty")


def test_the_fastest_variant_is_faulty_if_it_races(opcl, sandbox):
    sandbox.write("k.cl", "kernel void k (global int *out, global const int *in) {\n"
                          "  local int last;\n"
                          "  if (MODE == 1) last = get_local_id (0);\n"
                          "  for (volatile int n = 0; n < (MODE ? 1 : 1000000); n++) ;\n"
                          "  out[get_global_id (0)] = MODE == 2 ? 5 + 0 * in[9] : 5;\n}")
    flags = ["tune", "k.cl", "--global", "2", "--local", "2", "--arg", "in=1,2", "--keep-local", "--vary", "MODE=1,2"]
    answer = opcl.json(*flags, "-D", "MODE=0")
    assert outcomes(answer, "MODE") == {"0": "timed", "1": "faulty", "2": "faulty"}
    assert answer["best"]["start"] and "k.cl:3" in answer["trials"][1]["message"]
    assert "none wins" in opcl(*flags, "-D", "MODE=1", status=1).stderr
