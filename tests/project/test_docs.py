"""Every Python example in the manual runs, and prints what the manual says."""

import doctest
import re
import runpy
from pathlib import Path

import pytest

from kotx import kaiju
from kotx.games.packs import read_pack
from kotx.kaiju.effects import Effect
from kotx.new_york.rules import NewYork

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "py(?:thon|con)")], ids=str)
def test_the_examples_on_a_page_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": page.stem}
    for block in blocks(page, "py(?:thon|con)"):
        if block.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert not doctest.DocTestRunner(optionflags=flags).run(test, clear_globs=False).failed
            names = test.globs
        else:
            exec(compile(block, page.name, "exec"), names)


@pytest.mark.parametrize("text", blocks(ROOT / "docs" / "pack-file.md", "toml"))
def test_the_pack_files_in_the_manual_are_valid(text):
    assert any(half.tower or half.evolutions for half in read_pack(text, "page").games.values())


@pytest.mark.parametrize("page", PAGES, ids=str)
def test_links_within_the_project_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_card_tables_are_up_to_date():
    script = runpy.run_path(str(ROOT / "docs" / "card_tables.py"))
    assert script["PAGE"].read_text("utf-8") == script["page"](), "run docs/card_tables.py"


def test_the_manual_lists_every_hook_and_effect():
    page = (ROOT / "docs" / "plugins.md").read_text("utf-8")
    effects = [
        effect.__name__ for effect in Effect.__subclasses__() if effect.__name__ in kaiju.__all__
    ]
    assert [name for name in (*NewYork.hooks, *effects) if f"`{name}" not in page] == []
