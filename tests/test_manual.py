"""The README and the manual say what the code does."""

import re
from pathlib import Path

import pytest

from bot import features
from bot.chat.routes import INSTALLED
from bot.cli.main import COMMANDS

features.install()
ROOT = Path(__file__).parent.parent
MANUAL = sorted(ROOT.glob("docs/*.md"))
PAGES = [
    *MANUAL,
    *sorted(ROOT.glob("*.md")),
    ROOT / "tests/README.md",
    ROOT / "benchmarks/README.md",
]


def first_cells(name):
    return " ".join(re.findall(r"^\|([^|]*)\|", (ROOT / "docs" / name).read_text(), re.MULTILINE))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_manual_lists_every_chat_command_and_no_other():
    assert set(re.findall(r"`/(\w+)", first_cells("play.md"))) == set(INSTALLED.commands)


def test_the_manual_lists_every_subcommand_and_no_other():
    cells = first_cells("use-the-command-line.md")
    assert set(re.findall(r"`wordnight ([\w-]+)", cells)) == set(COMMANDS)


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\((docs/[\w-]+\.md)", (ROOT / "README.md").read_text()))
    assert linked == {f"docs/{page.name}" for page in MANUAL}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    links = re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', page.read_text())
    for path, anchor in links:
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
