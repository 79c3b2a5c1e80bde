"""`opcl lesson`: the course that ships, a teacher's own lessons, and grading a class."""

import csv
import io
import re
import shutil
from contextlib import suppress

import pytest

from support.paths import ROOT
from support.threads import list_threads
from support.waiting import wait_for

LESSONS = ROOT / "kernels" / "lessons"
IDS = sorted(folder.name for folder in LESSONS.iterdir())

EXPERIMENT = """[experiment]
source=solution.cl
reference=solution.cl
[lesson]
order=0
try=n=2,group=2; n=7; n=70,group=16
uses={uses}
[params]
n=5
group=4
[buffer in]
data=random:{{n}}
[buffer out]
data=zeros:{{n}}
expect=reference
[step shift]
kernel=shift
global={{roundup(n, group)}}
local={{group}}
arg.n={{n}}
"""


def kernel(body, before=""):
    return (f"{before}kernel void shift (global const int *in, global int *out, int n)\n"
            f"{{ int i = get_global_id (0), l = get_local_id (0), g = get_local_size (0);\n"
            f"local int t[16]; {body} }}\n")


# Each element takes the value of its group's first.
FILL = "t[l] = i < n ? min (in[i], 1000) : 0;"
WAIT = "barrier (CLK_LOCAL_MEM_FENCE);"
TAKE = "if (i < n) out[i] = t[0];"
RIGHT = kernel(FILL + WAIT + TAKE)
PLAIN = "if (i < n) out[i] = in[i - l];"


@pytest.fixture
def teach(sandbox):
    """Writes the lesson "mine"."""
    sandbox.env["OPCL_LESSON_PATH"] = f"{sandbox.work}/course"

    def write(uses="", starter=kernel(""), solution=RIGHT):
        sandbox.write("course/mine/lesson.md", "\ufeff# Mine\r\n\r\nShift it.\r\n\r\n## Hint\r\n\r\nSecret.\r\n")
        sandbox.write("course/mine/starter.cl", starter)
        sandbox.write("course/mine/solution.cl", solution)
        return sandbox.write("course/mine/lesson.opcl", EXPERIMENT.format(uses=uses))
    return write


def grade(opcl, sandbox, answers, *flags):
    """Checks that each answer passes, where it is paired with None, or else fails with the text."""
    names = [sandbox.write(f"{number}.cl", text).name for number, (text, _) in enumerate(answers)]
    results = opcl.json("lesson", "grade", "mine", *names, *flags, status=1, timeout=300)["results"]
    for result, (text, wanted) in zip(results, answers, strict=True):
        assert result["passed"] == (wanted is None) and (wanted or "") in result["message"], (text, result)


def test_the_course_lists_each_of_its_folders(opcl):
    ids = [lesson["id"] for lesson in opcl.json("lesson", "list")["lessons"]]
    assert len(ids) >= 20 and sorted(ids) == IDS


@pytest.mark.parametrize("name", IDS)
def test_a_solution_passes_and_its_starter_and_wrong_answers_fail(opcl, name):
    """An answer's first line is "// passes", or "// fails with: TEXT"."""
    answers = sorted((ROOT / "tests" / "lessons" / name).glob("*.cl"))
    assert len(answers) >= 2
    solution, starter, *results = opcl.json("lesson", "grade", name, LESSONS / name / "solution.cl",
                                            LESSONS / name / "starter.cl", *answers, "-j1", "--seed=1",
                                            status=1, timeout=300)["results"]
    assert solution["passed"], solution
    assert not starter["passed"], starter
    for path, result in zip(answers, results, strict=True):
        wanted = re.match(r"// (?:passes|fails with: (.+))", path.read_text())[1]
        assert result["passed"] == (wanted is None) and (wanted or "") in result["message"], result


def test_a_class_is_graded_rightly_into_csv_that_stays_text(opcl, sandbox, teach):
    teach()
    answers = [(kernel("for (;;) printf (\"x\");"), "timed out"), (kernel("out[(1L << 40) + i] = 1;"), "outside"),
               (kernel("__builtin_trap ();"), ""), (kernel("oops"), "error"), (b"\0\1\2", ""), ("", ""),
               (kernel("out[0] = f (n);", "int f (int);"), ""), (kernel(FILL + TAKE), "race"),
               (kernel(PLAIN + '\n__asm__ volatile ("");'), "Line 4: "), (RIGHT, None)]
    starts = ["=cmd|'calc'!A1", "+1", "-2", "@SUM(A1)", "\t=1", "a,b", 'say "hi"', "two\nlines", "Zoë", "plain"]
    names = [sandbox.write(f"{start}.cl", text).name for start, (text, _) in zip(starts, answers, strict=True)]

    output = opcl("lesson", "grade", "--csv", "--seed=7", "--timeout=2", "--", "mine", *names, status=1,
                  timeout=300).stdout
    for row, name, (_, wanted) in zip(csv.DictReader(io.StringIO(output)), names, answers, strict=True):
        assert row["file"] == ("'" + name if name[0] in "=+-@\t" else name)
        assert row["passed"] == ("true" if wanted is None else "false") and row["seed"] == "7", row
        assert row["message"] and (wanted or "") in row["message"], row


def test_each_answer_has_a_confined_worker_that_gets_no_other_text(opcl, sandbox, teach):
    solution = teach(solution=RIGHT + "// by the teacher\n").with_name("solution.cl")
    for name in "ada", "bob":
        sandbox.write(f"{name}.cl", kernel("for (;;) *(volatile global int *) out;") + f"// by the {name}\n")
    running = opcl.start("lesson", "grade", "mine", "ada.cl", "bob.cl", "-j1", "--timeout=1")
    authors, seen_from_within = {}, set()

    def look():
        """At each worker's files, through its own root."""
        for thread in list_threads(running.process.pid):
            with suppress(OSError):
                for copy in (thread / "root/tmp/opcl-worker").rglob("your-answer.cl"):
                    authors.setdefault(thread, set()).update(re.findall(r"by the (\w+)", copy.read_text()))
                    seen_from_within.update(path for path in (solution, sandbox.home)
                                            if (thread / f"root{path}").exists())
        return any("bob" in names for names in authors.values())

    wait_for(look, "the second answer's worker")
    assert {tuple(names) for names in authors.values() if names} == {("teacher",), ("ada",), ("bob",)}
    assert not seen_from_within
    assert running.stop().status != 0
    wait_for(lambda: not any(thread.exists() for thread in authors), "the workers to end")


def test_where_answers_cannot_be_confined_none_runs_unless_told_to(opcl, sandbox, teach):
    folder = teach().parent
    sandbox.write("ada.cl", RIGHT)
    sandbox.forbid_confinement()
    for words in ["grade", "mine", "ada.cl"], ["verify", folder]:
        refusal = opcl("lesson", *words, status=2)
        assert "No permissions" in refusal.stderr and "--unconfined" in refusal.stderr and not refusal.stdout
    assert "bubblewrap" in opcl("lesson", "grade", "mine", "ada.cl", env={"PATH": "/nowhere"}, status=2).stderr
    opcl("lesson", "grade", "mine", "ada.cl", "--unconfined", status=0)


def test_what_must_be_used_has_to_take_part_in_the_work(opcl, sandbox, teach):
    teach("local;barrier;parallel;min")
    serial = "if (i == n - 1) { int j = 0; do out[j] = in[j - j % g]; while (++j < n); }"
    grade(opcl, sandbox, [
        (kernel("for (int j = l; j < g; j += g)" + FILL + WAIT + TAKE + 'printf ("%d", i);'), None),
        (kernel(f"\n#pragma unroll\nfor (int j = 0; j < 1; j++) {FILL} goto on; on: {WAIT} {TAKE}"), None),
        (kernel(f"{FILL} {WAIT} {PLAIN}"), "must use local"),
        (kernel(f"t[l] = i < n ? in[i - l] : 0; {WAIT} if (i < n) out[i] = t[l];"), "must use a barrier"),
        (kernel(f"if (n < 0) min (1, n); t[l] = i < n ? in[i] : 0; {WAIT} {TAKE}"), "must use min"),
        (kernel(serial), "one work-item"),
        (kernel("for (int j = 0; j < n; j++) if (i == 0) out[j] = in[j - j % g];"), "one work-item"),
    ])


def test_an_answer_is_only_its_own_text(opcl, sandbox, teach):
    solution = teach().with_name("solution.cl")
    sandbox.write("1.opcl", "[params]\nn=1\n[buffer out]\nexpect=0\n")
    grade(opcl, sandbox, [
        ("\ufeff// #include <x.h>\r\n" + RIGHT.replace("\n", "\r\n"), None),
        (kernel(""), "was expected"),
        (RIGHT.replace("global int *out", "global uint *out"), "parameters"),
        (RIGHT.replace("int n)", "int n, int more)"), "parameters"),
        (RIGHT.replace("shift", "other"), "name"),
        (RIGHT + "//" * 200000, "KiB"),
        *((f'{directive} "{solution}"\n', "#include") for directive in (
            "#include", " # /**/ include", "%:include", "??=include", "#inc\\\nlude", "#import",
            "#warning /*\n#include")),
    ])


def test_a_seed_repeats_the_inputs_and_feedback_shows_the_smallest_case(opcl, sandbox, teach):
    teach()
    sandbox.write("late.cl", kernel("if (i < n) out[i] = in[i - l] + (i == 5);"))
    first = opcl.json("lesson", "grade", "mine", "late.cl", status=1)
    message = first["results"][0]["message"]
    given, expected, yours = ([int(value) for value in re.search(rf"{label}: +\w+ = (.*)", message)[1].split(", ")]
                              for label in ("Input", "Expected", "Yours"))
    assert message.startswith("It fails with n=7.")
    assert expected == [given[0]] * 4 + [given[4]] * 3 and yours[5] == expected[5] + 1

    again = opcl("lesson", "grade", "mine", "late.cl", "gone.cl", f"--seed={first['seed']}", status=2).stdout
    assert message.replace("\n", "\n    ") in again and f"--seed {first['seed']}" in again and "gone.cl" in again
    other = opcl.json("lesson", "grade", "mine", "late.cl", f"--seed={first['seed'] + 1}", status=1)
    assert other["results"][0]["message"] != message


def test_start_gives_a_runnable_starter_and_keeps_the_students_work(opcl, sandbox, teach):
    teach()
    assert opcl.json("lesson", "list")["lessons"][0]["title"] == "Mine"
    shown = opcl("lesson", "start", "mine", "my work", status=0).stdout
    assert "Shift it." in shown and "Secret" not in shown
    answer = sandbox.work / "my work" / "mine.cl"
    assert answer.read_text() == kernel("")

    answer.write_text(RIGHT)
    assert opcl.json("lesson", "start", "mine", "my work")["resumed"]
    assert answer.read_text() == RIGHT
    assert "expect=reference" in answer.with_suffix(".opcl").read_text()
    opcl("run", answer, status=0)


def test_a_handout_runs_without_its_lesson_and_holds_no_answer(opcl, sandbox, teach):
    path = teach()
    sandbox.write("course/mine/data/in.csv", "\n".join(["7"] * 300))
    path.write_text(path.read_text().replace("data=random:{n}", "data=@data/in.csv", 1))
    del sandbox.env["OPCL_LESSON_PATH"]
    opcl("lesson", "handout", "course/mine", "out", status=0)
    assert "not empty" in opcl("lesson", "handout", "course/mine", "out", status=2).stderr

    shutil.rmtree(sandbox.work / "course")
    moved = (sandbox.work / "out").rename(sandbox.work / "elsewhere")
    assert not re.search("solution|expect|reference|try=", (moved / "mine.opcl").read_text())
    assert opcl.json("run", moved / "mine.cl")["buffers"]["in"]["max"] == 7


@pytest.mark.parametrize("action", ["start", "handout"])
def test_a_starter_comes_with_its_own_headers_and_not_the_solutions(opcl, sandbox, teach, action):
    teach(starter=kernel("if (i < n) out[i] = GIVEN;", '#include "lib/given.h"\n'),
          solution='#include "key.h"\n' + RIGHT)
    for name, text in ("lib/given.h", '#include "../more.h"\n'), ("more.h", "#define GIVEN 7\n"), ("key.h", ""):
        sandbox.write(f"course/mine/{name}", text)
    opcl("lesson", action, "mine", "out", status=0)
    assert opcl.json("run", "out/mine.cl", status=int(action == "start"))["buffers"]["out"]["max"] == 7
    assert not (sandbox.work / "out/key.h").exists()


def test_an_added_lesson_is_listed_until_it_is_removed(opcl, sandbox, teach):
    path = teach()
    del sandbox.env["OPCL_LESSON_PATH"]
    assert "opcl lesson add" in opcl("lesson", "start", "course/mine", "work", status=2).stderr
    assert "no lesson in" in opcl("lesson", "add", ".", status=2).stderr
    for folder in "course", "course/mine/", sandbox.home / ".local/share/opcl-studio/added-lessons":
        assert opcl.json("lesson", "add", folder)["lessons"] == [{"id": "mine"}]
    opcl("lesson", "start", "mine", "work", status=0)
    assert "was expected" in opcl("run", "work/mine.cl", status=1).stdout

    opcl("lesson", "remove", "mine", status=0)
    assert path.exists() and "mine" not in opcl("lesson", "list", status=0).stdout.split()
    assert "none to remove" in opcl("lesson", "remove", "guards", status=2).stderr


def test_a_folder_of_hand_ins_gives_each_student_a_row_and_clutter_none(opcl, sandbox, teach):
    teach()
    for name in "Ada L/week 1/mine.CL", "dora.cl.txt", "__MACOSX/mine.cl", ".DS_Store", "marks.csv", "dora.cl~":
        sandbox.write(f"in/{name}", RIGHT)
    for name in "Ada L/report.pdf", "bob/mine.docx", "carl.zip":
        sandbox.write(f"in/{name}", "PK\0\0")
    results = opcl.json("lesson", "grade", "course/mine", "in", status=1)["results"]
    assert [(result["file"], result["passed"]) for result in results] == [
        ("in/Ada L/week 1/mine.CL", True), ("in/bob", False), ("in/carl.zip", False), ("in/dora.cl.txt", True)]
    assert "no .cl file" in results[1]["message"]


def test_verify_names_what_is_wrong_with_a_lesson(opcl, teach):
    folder = teach().parent
    assert "was expected" in opcl.json("lesson", "verify", folder)["starter"]
    teach(starter=RIGHT)
    assert "passes already" in opcl("lesson", "verify", folder, status=1).stderr
    teach("atomic")
    assert "must use an atomic" in opcl("lesson", "verify", folder, status=1).stderr
    teach(solution=kernel("oops"))
    assert "is faulty" in opcl("lesson", "grade", "mine", folder / "starter.cl", status=2).stderr

    for old, new, wanted in [("n=7", "m=7", 'lesson.opcl:6: A case can only change a param'),
                             ("expect=reference", "", "expectation"),
                             ("order=0", "order=first", "whole number")]:
        path = teach()
        path.write_text(path.read_text().replace(old, new))
        assert wanted in opcl("lesson", "verify", folder, status=2).stderr
    listed = opcl("lesson", "list", status=0)
    assert "whole number" in listed.stderr and "guards" in listed.stdout


def test_bad_requests_are_refused(opcl, sandbox):
    sandbox.remove_drivers()
    for words, wanted in [(["start", "gaurds", "x"], '"guards"'), (["grade", "guards"], "grade ID FILE"),
                          (["lsit"], "list"), (["grade", "guards", "x.cl", "--seed=-1"], "--seed"),
                          (["grade", "guards", LESSONS / "guards" / "solution.cl"], "Install PoCL")]:
        assert wanted in opcl("lesson", *words, status=2).stderr
