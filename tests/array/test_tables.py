"""Python's csv module and NumPy are the judges of our tables."""

import csv
import io
import random
from pathlib import Path

import numpy as np
import pytest
from test_numpy import PARTICLE, TYPES, assert_same, random_bits, tool


def attempt(text, name, columns=None, path="in.csv"):
    Path(path).write_bytes(text.encode() if isinstance(text, str) else text)
    return tool(name, path, "out.npy", *([columns] if columns else []))


def read(*arguments, **options):
    result = attempt(*arguments, **options)
    assert result.returncode == 0, (result.stderr, arguments)
    return np.load("out.npy")


@pytest.mark.parametrize("extension, delimiter", [("csv", ","), ("tsv", "\t"), ("txt", " ")])
def test_every_value_survives_both_ways(extension, delimiter):
    for name, dtype in TYPES.items():
        for shape, width in [((50,), ""), ((300, 7), ""), ((9, 3), "3"), ((4, 5, 2), "2")]:
            data = random_bits(dtype, shape).copy()
            data[data != data] = 0
            np.save("in.npy", data)
            assert tool(name + width, "in.npy", f"t.{extension}").returncode == 0
            assert_same(np.loadtxt(f"t.{extension}", dtype, delimiter=delimiter).reshape(shape), data)
            assert tool(name + width, f"t.{extension}", "out.npy").returncode == 0
            assert_same(np.load("out.npy"), data)


def test_decimals_round_to_the_nearest():
    rng = random.Random(3)
    texts = [f"{rng.randrange(10 ** rng.randint(1, 20))}e{rng.randint(-30, 18)}" for _ in range(30_000)]
    texts += [str(2**53 + odd) for odd in range(1, 99, 2)] + ["-0.0"]
    assert_same(read("\n".join(texts), "double"), np.array([float(text) for text in texts]))
    near_ties = "16777217\n16777217.00000000001\n16777219\n16777218.99999999999"
    assert read(near_ties, "float").tolist() == [16777216, 16777218, 16777220, 16777218]


def test_struct_fields_are_named_columns():
    data = read("mass,ID,position.x,position.y,position.z\n0.5,1,2,3,4\n", "Particle")
    assert (data.dtype, data.tolist()) == (PARTICLE, [(1, 2, 3, 4, 0.5)])
    assert tool("Particle", "out.npy", "out.csv").returncode == 0
    assert Path("out.csv").read_text() == "id,position.x,position.y,position.z,mass\n1,2,3,4,0.5\n"


def make_spreadsheet(rng, data):
    delimiter = rng.choice(",;\t")
    mark = "." if delimiter == "," else rng.choice(".,")
    left, right = [""] * rng.randrange(2), [""] * rng.randrange(2)
    rows = [["Run 2, with\n\"notes\"; more"]] * rng.randrange(2)
    rows += [[f"größe {i}" for i in range(data.shape[1])]] * rng.randrange(2)
    rows += [[f"{value:.2f}".replace(".", mark) for value in row] for row in data]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator=rng.choice(["\n", "\r\n"]),
                        quoting=rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]))
    for row in rows:
        writer.writerows([left + row + right] + rng.choice([[], [], [[]], [["", ""]]]))
    return text.getvalue().encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


def test_any_spreadsheet_gives_its_numbers_and_any_damage_a_message():
    rng = random.Random(1)
    for seed in range(200):
        data = np.random.default_rng(seed).integers(-9999, 9999, (rng.randint(2, 6), rng.randint(2, 5))) / 4
        text = make_spreadsheet(rng, data)
        assert read(text, "double").tolist() == data.tolist(), text
        at = rng.randrange(len(text))
        result = attempt(text[:at] + bytes([rng.choice(b'",;\t\n\r #\0\xff')]) + text[at + rng.randrange(9):], "double")
        assert result.returncode == 0 or (result.returncode == 2 and "in.csv" in result.stderr)


@pytest.mark.parametrize("text, name, columns, values", [
    ("Report,2024\nday,x,y\nMon,1,2\nTue,3,\"4\"\n", "int2", "Y; x", [[2, 1], [4, 3]]),
    ("Mon,1,2\nTue,3,\n", "int", "2", [1, 3]),
    ("# x y\n 1   2\n# note 3\n3\t4 \n5 6", "int", None, [[1, 2], [3, 4], [5, 6]]),
    ("sep=:\r1:2\r3:4", "int", None, [[1, 2], [3, 4]]),
    (",x\n" + "".join(f"{i},{i}.5\n" for i in range(12)), "float", None, [i + 0.5 for i in range(12)]),
    ('"","y","x"\n"1",5,6\n"2",7,8\n', "int2", None, [[6, 5], [8, 7]]),
    (",0,1\n0,5,6\n1,7,8\n", "int", None, [[5, 6], [7, 8]]),
    (",0,1\n,5,6\n", "int", None, [[0, 1], [5, 6]]),
    (",x\n0,5\n1,7\n", "int", "1", [0, 1]),
    ("1,2,3", "int", None, [1, 2, 3]),
    ("x\n\"1,5\"\n", "float", None, [1.5]),
    ("1,125;2\n3;4\n", "float", None, [[1.125, 2], [3, 4]]),
])
def test_layout_is_understood(text, name, columns, values):
    assert read(text, name, columns).tolist() == values


@pytest.mark.parametrize("text, name, columns, words", [
    ("a,b\n\n1,2\n3,x\n", "int", None, 'Row 4, column 2 of "in.csv": "x" is not'),
    (",x\n0,1.5\n2,2.5\n", "float", None, 'Row 3, column 1 of "in.csv": This column has no name'),
    (",x\n7,1.5\n8,2.5\n", "float", None, 'Row 2, column 1 of "in.csv": This column has no name'),
    ("1,x\n3,4\n", "int", None, "Row 1, column 2"),
    ("#N/A\n3\n", "int", None, "Row 1, column 1"),
    ("1.2.3\n3\n", "float", None, "Row 1, column 1"),
    ("x\nabout 1.5\n3\n4\n", "float", None, "Row 2, column 1"),
    ("x\n１\n3\n", "float", None, "Row 2, column 1"),
    ("1\t4.000\n", "int", None, "thousands"),
    ("1\n2.5\n", "int", None, "2.5 does not fit type int"),
    ("1,2\n3\n4,5\n", "int", None, "Row 2, column 2 of \"in.csv\": The cell is empty"),
    (",2\n3,4\n", "int", None, "Row 1, column 1 of \"in.csv\": The cell is empty"),
    ('x\r\n1\r\n""\r\n3\r\n', "float", None, "Row 3, column 1 of \"in.csv\": The cell is empty"),
    ('x\n""\n3\n', "float", None, "Row 2, column 1 of \"in.csv\": The cell is empty"),
    ("1,2\n3,4,5\n", "int", None, "longer than the first"),
    ("1,2\n3,\"4\n5,6\n", "int", None, "never closes"),
    ("\"1,234\",5\n", "float", None, "thousands"),
    ("1.000;5\n", "int", None, "thousands"),
    ("1.234;5,5\n", "float", None, "points and commas"),
    ("x\n1,5\n2,5\n", "float", None, "decimal comma"),
    ("1,2,3\n", "float2", None, "type float2 has 2"),
    ("a,b\n1,2\n", "int", "c", '"a", "b"'),
    ("a,a\n1,2\n", "int", "a", "several columns"),
    ("a,b\n", "int", None, "no numbers"),
    (b"PK\x03\x04\0", "int", None, "not text"),
])
def test_doubtful_table_is_refused_with_the_place(text, name, columns, words):
    result = attempt(text, name, columns)
    assert result.returncode == 2 and words in result.stderr


def test_a_long_table_is_the_same_with_unusual_rows_among_plain_ones():
    """Rows are read on several cores, once there have been megabytes of them."""
    data = np.random.default_rng(5).integers(-4000, 4000, (1500, 6)) / 8
    plain = "".join(",".join(map(str, row)) + "\n" for row in data)
    unusual = '# note\n"1.5", 2 ,nan,+4,0x10,6\r\n\n'
    text = plain * 190 + unusual + plain
    expected = np.vstack([data] * 190 + [[1.5, 2, np.nan, 4, 16, 6], data]).astype(np.float32)
    assert np.array_equal(read(text, "float"), expected, equal_nan=True)
    assert "Row 285001, column 3 " in attempt(plain * 190 + "1,2,3x,4,5,6\n" + plain, "float").stderr


def test_a_part_of_a_long_table_is_read_as_what_came_before_it_says():
    plain = "1000001;2000002\n" * 400_000
    quoted = '3;"' + "4;5\n" * 1_000_000 + '"\n'
    assert read(plain * 2 + quoted + "6;7\n", "int", "1")[-3:].tolist() == [1000001, 3, 6]
    marks = plain * 2 + "1;2.5\n" + plain[:4_000_000] + "1;2,5\n"
    assert "Row 1050002, column 2 " in attempt(marks, "float").stderr


@pytest.mark.parametrize("row", [
    "1.5f,2.5f", "1u,2u", "0x1Fu,0x20u", "{1.5,2.5}", "[1,2]", "'1.5','2.5'", "1_000,2_000", "1.5 kg,2.5 kg", "€1,€2",
    "1/2,3/4", "1.5d0,2.5d0", "1+2j,3+4j", "<1,<2", "1.5f,x",
])
def test_a_first_row_that_looks_like_numbers_is_no_header(row):
    result = attempt(f"{row}\n3,4\n5,6\n", "float")
    assert result.returncode == 2 and "Row 1, column 1" in result.stderr


@pytest.mark.parametrize("row", ["x1,x2", "3D,mass", "2nd try,time (s)", "# 1st,2nd"])
def test_a_header_may_have_digits(row):
    assert read(f"{row}\n3,4\n5,6\n", "int").tolist() == [[3, 4], [5, 6]]
