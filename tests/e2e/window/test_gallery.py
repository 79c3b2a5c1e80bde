"""The gallery of examples."""

from support.paths import EXAMPLES


def browse(studio):
    studio.focus(studio.window)
    studio.key("alt+e")
    studio.find("menu item", "Browse Examples…").activate()
    return studio.find_window("Examples")


def test_the_gallery_has_every_example_and_opens_one_by_click_or_by_keys(studio):
    gallery = browse(studio)
    cards = gallery.find(name="Mandelbrot Set").parent.children
    assert len(cards) == len(list(EXAMPLES.glob("*.opcl"))) >= 15
    assert all(card.name and card.description for card in cards)
    studio.click(gallery.find(name="Game of Life"))
    studio.find_window("life.cl – OPCL Studio")

    browse(studio)
    studio.key("Right", "Return")
    studio.find_window("julia.cl – OPCL Studio")
    studio.wait_for(lambda: len(studio.app.children) == 1, "the gallery to close")
