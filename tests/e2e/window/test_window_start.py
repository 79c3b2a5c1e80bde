"""The start page, and where it leads: examples, templates, preferences and the manual."""

import re

import numpy as np
from PIL import Image

from main_window import (choose_file, expect_title, find_field, find_source, open_from_start_page, pick,
                         set_preferences, wait_for_status)
from support.paths import EXAMPLES

ENDLESS = "kernel void k (global int *a)\n{\n  for (;;) *(volatile global int *) a;\n}\n"


def read_params(studio, *names):
    return [float(find_field(studio, name).text) for name in names]


def test_an_example_opens_with_a_large_picture_that_the_mouse_steers(studio):
    page = studio.find("group", "Start Page")
    page.find("button", "No Problems Found")
    cards = page.find(name="Matrix Multiplication").parent.children
    assert len(cards) == len(list(EXAMPLES.glob("*.opcl"))) and all(card.name and card.description for card in cards)
    open_from_start_page(studio, "Mandelbrot Set")
    studio.find("label", "uchar4, 960 × 640")
    assert not studio.find_all("text box", "Global")
    picture = studio.find("image", "Buffer image")
    assert len({pixel for pixel in studio.screenshot(node=picture).getdata() if max(pixel) - min(pixel) > 40}) > 50
    width, height = picture.extents[2:]
    height = min(height, width / 1.5)
    assert 1.5 * height * height >= 0.3 * 1366 * 768

    # The point under the pointer stays there.
    middle = picture.extents[2] // 2, picture.extents[3] // 2
    studio.click(picture, (middle[0] + 100, middle[1] - 50), button=4)
    studio.wait_for(lambda: read_params(studio, "zoom") == [1.25], "the zoom")
    place = np.array([-0.7 + 100 * 0.5 / height, 50 * 0.5 / height])
    assert np.allclose(read_params(studio, "centre_x", "centre_y"), place, atol=0.005)

    studio.desktop.xdotool("mousedown", 1, "mousemove_relative", 60, 0, "mouseup", 1)
    studio.wait_for(lambda: np.isclose(read_params(studio, "centre_x")[0], place[0] - 60 * 2 / height, atol=0.01))

    # Playing is no unsaved work.
    studio.key("ctrl+w")
    studio.find("group", "Start Page")
    studio.quit()


def test_ones_own_picture_is_blurred_and_saved_with_no_spec(start_studio, sandbox):
    sandbox.allow_leaks()
    pixels = np.random.default_rng(1).integers(0, 256, (70, 90, 3), dtype=np.uint8)
    Image.fromarray(pixels).save(sandbox.work / "photo.png")
    padded = np.pad(pixels.astype(int), ((4, 4), (4, 4), (0, 0)), mode="edge")
    blurred = sum(padded[y:y + 70, x:x + 90] for y in range(9) for x in range(9)) / 81

    studio = start_studio()
    open_from_start_page(studio, "2D Image")
    studio.click(studio.find("button", "Choose a File for in"))
    choose_file(studio, "Open File", sandbox.work / "photo.png")
    studio.find("label", "The file photo.png")
    studio.find("label", "uchar4, 90 × 70")
    studio.click(studio.find(name="Save Picture"))
    choose_file(studio, "Save As", sandbox.work / "blurred.png")
    studio.find("label", re.compile("^Saved blurred.png"))
    assert np.allclose(np.asarray(Image.open(sandbox.work / "blurred.png"))[..., :3], blurred, atol=0.51)

    # Two buffers side by side have one cursor.
    studio.click(studio.find(name="Side by Side"))
    studio.wait_for(lambda: len(studio.find_all("image", "Buffer image")) == 2, "two pictures")
    studio.point(studio.find("image", "Buffer image"))
    row, column = re.findall(r"\[(\d+)]", studio.find("label", re.compile(r"^out\[\d+]\[\d+] = ")).name)
    studio.find("label", re.compile(rf"^in\[{row}]\[{column}] = \({pixels[int(row), int(column), 0]}, "))

    # A picture that is opened goes the same way.
    studio.key("ctrl+o")
    choose_file(studio, "Open File", sandbox.work / "blurred.png")
    expect_title(studio, "blur-2.cl")
    studio.find("label", "The file blurred.png")


def test_a_buffer_is_set_and_read_in_words_in_a_narrow_window(start_studio):
    studio = start_studio(size=(800, 768))
    open_from_start_page(studio, "1D Array")
    assert studio.screenshot().width == 800
    assert studio.screen_box(find_source(studio))[3] < studio.screen_box(studio.find("group", "Status"))[1]
    studio.find("label", "1024 random floats")
    studio.find("label", "1024 zeros (guessed)")

    pick(studio, "Choices for in", "u")
    studio.fill(find_field(studio, "Size"), "5 x 3")
    studio.fill(find_field(studio, "First Value"), "10\n")
    studio.find("label", "5 × 3 values, counting from 10")
    assert find_field(studio, "in").text == "iota:3x5:10"
    studio.find("label", re.compile("^min 20 +max 48 "))


def test_preferences_take_effect_and_help_shows_the_manual(start_studio, sandbox):
    studio = start_studio(sandbox.write("k.cl", ENDLESS))
    wait_for_status(studio, "^Built")
    set_preferences(studio, {"Colours": "End", "Indent": "End", "Time Limit": "Home"})
    assert max(studio.screenshot(node=find_source(studio)).getpixel((300, 300))) < 80
    studio.click(find_source(studio))
    studio.key("ctrl+End", "Tab", "F5")
    assert find_source(studio).text.endswith("}\t")
    wait_for_status(studio, "timed out: it was stopped after 5 s")

    studio.key("shift+F1")
    manual = studio.find_window("Help")
    studio.click(manual.find("list item", "Keys"))
    manual.find("label", "Show or hide the fields")
