"""The manual's examples, run as a reader would run them."""

import re
import shlex
from pathlib import Path

import pytest
from PIL import Image

from tetrarium_launcher import online

ROOT = Path(__file__).parent.parent
PAGES = sorted((ROOT / "docs").rglob("*.md"))
# The paragraph before a block names the file that it goes into, if any.
BLOCK = re.compile(r"(?:`([\w/.-]+)`:\n\n)?```(\w+)\n(.*?)```", re.S)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```" in page.read_text("utf-8")], ids=lambda page: page.stem
)
def test_a_pages_examples_work(page, process, tmp_path):
    for file, language, text in BLOCK.findall(page.read_text("utf-8")):
        if file:
            with (tmp_path / file).open("a", encoding="utf-8") as target:
                target.write(text)
        elif language == "python":
            exec(text, {})
        elif language == "sh":
            for line in text.splitlines():
                program, *arguments = shlex.split(line, comments=True)
                done = process(*arguments)
                assert (program, done.status) == ("tetrarium", 0), f"{line}\n{done.err}"
                assert "broken" not in done.err


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *PAGES], ids=lambda page: f"{page.parent.name}/{page.stem}"
)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text("utf-8"), flags=re.S)
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in target.read_text("utf-8").lower()


def test_every_screenshot_is_shown_and_every_picture_exists():
    pages = [ROOT / "README.md", *PAGES]
    shown = {
        page.parent / path for page in pages for path in re.findall(r'src="(.*?)"', page.read_text("utf-8"))
    }
    assert shown == {
        path for kind in ("png", "webp") for path in (ROOT / "docs/screenshots").glob(f"*.{kind}")
    }


def test_the_readme_opens_with_a_small_animation():
    path = ROOT / re.findall(r'src="(.*?)"', (ROOT / "README.md").read_text("utf-8"))[0]
    with Image.open(path) as film:
        assert film.n_frames > 50
    assert path.stat().st_size <= 1_500_000


def test_commands_that_wait_for_players_are_well_formed():
    lines = re.findall(r"^    tetrarium (.*)", (ROOT / "docs/online.md").read_text("utf-8"), re.M)
    assert len(lines) > 2
    for name, *arguments in map(shlex.split, lines):
        getattr(online, name).make_context(name, arguments)
