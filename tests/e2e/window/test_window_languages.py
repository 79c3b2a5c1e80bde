import pytest

from support.languages import LANGUAGES, read_catalogue, speak
from support.paths import CASES


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_window_runs_a_kernel_and_fits_a_small_screen(start_studio, sandbox, tmp_path, language):
    sandbox.env |= speak(language, tmp_path)
    studio = start_studio(CASES / "add.cl")
    words = read_catalogue(language)

    studio.find(name=words.gettext("No Results Yet"))
    studio.key("F5")
    studio.find(name=words.gettext("Histogram"))
    width, height = studio.screenshot().size
    assert width <= 1366 and height <= 768
