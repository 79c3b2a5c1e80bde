"""What a desktop, a software centre and man read, each put to its usual validator."""

import re
import shutil
import subprocess
from configparser import ConfigParser
from xml.etree import ElementTree

import pytest

from support.paths import EXAMPLES, ROOT

APP_ID = "org.opcl.Studio"


def output_of(*command, **options):
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


def read_manual(page):
    return " ".join(re.sub(".\b", "", output_of("mandoc", "-Tutf8", "-Owidth=1000", page)).split())


@pytest.fixture
def data(folders):
    return folders["datadir"]


def test_desktop_file_is_valid_and_has_both_icons(data):
    assert output_of("desktop-file-validate", data / "applications" / f"{APP_ID}.desktop") == ""
    for icon in (f"scalable/apps/{APP_ID}.svg", f"symbolic/apps/{APP_ID}-symbolic.svg"):
        assert ElementTree.parse(data / "icons" / "hicolor" / icon).getroot().tag.endswith("svg")


def test_metainfo_is_valid_with_and_without_its_screenshots(data, tmp_path):
    installed = data / "metainfo" / f"{APP_ID}.metainfo.xml"
    published = tmp_path / installed.name
    template = (ROOT / "data" / f"{installed.name}.in.in").read_text()
    published.write_text(re.sub(r"@\w+@", "", template.replace("@screenshots_url@", "https://example.org/docs")))

    for path in (installed, published):
        # Newer validators warn of a missing homepage, which the project does not have.
        report = subprocess.run(["appstreamcli", "validate", "--no-net", "--no-color", path], capture_output=True,
                                text=True, env={"LC_ALL": "C.UTF-8"}).stdout
        assert "Validation" in report
        assert not re.findall(r"^[EW]: (?!.*url-homepage-missing).*", report, re.MULTILINE)
    pictures = [image.text.removeprefix("https://example.org/") for image in ElementTree.parse(published).iter("image")]
    assert pictures and all((ROOT / picture).is_file() for picture in pictures)


def test_sources_and_experiments_get_the_types_that_the_app_opens(data, tmp_path):
    shutil.copytree(data / "mime", tmp_path / "mime")
    env = {"XDG_DATA_HOME": str(tmp_path), "XDG_DATA_DIRS": str(tmp_path)}
    assert output_of("update-mime-database", tmp_path / "mime", env=env) == ""

    told = output_of("gio", "info", "-a", "standard::content-type", EXAMPLES / "pi.cl", EXAMPLES / "pi.opcl", env=env)
    desktop = ConfigParser(interpolation=None)
    desktop.read(data / "applications" / f"{APP_ID}.desktop")
    assert re.findall(r"content-type: (\S+)", told) == desktop["Desktop Entry"]["MimeType"].split(";")[:-1]


def test_each_record_of_releases_starts_with_this_version(opcl, data):
    version = opcl("--version", status=0).stdout.split()[1]
    assert ElementTree.parse(data / "metainfo" / f"{APP_ID}.metainfo.xml").find("*/release").get("version") == version
    assert re.search(r"\((.+?)\)", (ROOT / "debian" / "changelog").read_text())[1] == version
    assert re.search(r"\n## (\d.+)", (ROOT / "CHANGELOG.md").read_text())[1] == version


def test_man_pages_are_valid(folders):
    pages = sorted(folders["mandir"].glob("*/*"), key=lambda page: page.name)
    assert [page.name for page in pages] == ["opcl-studio.1", "opcl.1", "opcl.5"]
    assert output_of("mandoc", "-Tlint", "-Wwarning", *pages) == ""


def test_man_page_has_each_command_and_flag_of_the_manual(folders):
    page = read_manual(folders["mandir"] / "man1" / "opcl.1")
    manual = (ROOT / "docs" / "command.md").read_text()
    words = set(re.findall(r"`(opcl [a-z]+|--[a-z-]+)", manual))
    assert len(words) > 30 and not [word for word in words if word not in page]
    assert "--host=USER@BOX" in read_manual(folders["mandir"] / "man1" / "opcl-studio.1")


def test_man_page_of_experiments_loses_no_code_of_the_manual(folders):
    page = read_manual(folders["mandir"] / "man5" / "opcl.5")
    manual = (ROOT / "docs" / "experiments.md").read_text().replace("…", "...").replace(r"\|", "|")
    pieces = re.findall(r"`([^`\n]+)`", manual)
    assert len(pieces) > 100 and not [piece for piece in pieces if " ".join(piece.split()) not in page]
    assert "](" not in page
