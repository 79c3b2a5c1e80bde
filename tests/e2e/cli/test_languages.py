"""The translations are whole, and change nothing but words."""

import subprocess

import pytest

from support.languages import LANGUAGES, read_catalogue, speak
from support.paths import ROOT


def test_every_string_is_translated_into_each_language(tmp_path):
    template = tmp_path / "template.pot"
    subprocess.run(["xgettext", "--from-code=UTF-8", "-k_", "-kN_", "-kC_:1c,2", "-kNC_:1c,2", "-kg_dngettext:2,3",
                    "-f", "po/POTFILES", "-o", template], cwd=ROOT, check=True)
    assert {"hu", "it", "ja", "ru"} <= set(LANGUAGES)
    for language in LANGUAGES:
        catalogue = ROOT / "po" / f"{language}.po"
        for command in (["msgcmp", "-N", catalogue, template], ["msgfmt", "-c", "-o", tmp_path / "mo", catalogue]):
            done = subprocess.run(command, capture_output=True, text=True)
            assert done.returncode == 0, f'Run "build-aux/dev pot", and translate what is new.\n{done.stderr[-2000:]}'


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_changes_messages_and_no_result(opcl, sandbox, tmp_path, language):
    add = sandbox.copy_case("add.cl").name
    run = ["run", add, "--arg", "a=0.5,1.25", "--arg", "b=1000,2000", "--print", "c"]
    sandbox.env |= speak(language, tmp_path)

    assert opcl.json(*run)["buffers"]["c"]["values"] == [1000.5, 2001.25]
    assert "1000.5" in opcl(*run, status=0).stdout
    assert opcl("run", "--repeat", add, status=0).stdout

    english = "Run sources, a binary or an experiment. What is not given is guessed."
    translated = read_catalogue(language).gettext(english)
    assert translated != english and translated in opcl("run", "--help", status=0).stdout

    refusal = opcl.json("run", sandbox.copy_case("off-by-one.cl").name, status=1)
    assert refusal["findings"][0]["kind"] == "out-of-bounds"
