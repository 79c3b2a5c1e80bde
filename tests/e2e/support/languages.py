"""The translations, and running in one of them on a machine that lacks its locale."""

import gettext
from pathlib import Path

from support.paths import BUILD, ROOT

LANGUAGES = (ROOT / "po" / "LINGUAS").read_text().split()


def speak(language: str, folder: Path) -> dict[str, str]:
    """The variables for a locale that has the language's name, which picks the messages, and C's rules."""
    (folder / f"{language}.UTF-8").symlink_to("/usr/lib/locale/C.utf8")
    return {"LOCPATH": str(folder), "LC_ALL": f"{language}.UTF-8"}


def read_catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("opcl-studio", BUILD / "po", [language])
