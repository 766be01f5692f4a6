"""Every Python example in the manual runs, and prints what the manual says."""

import doctest
import re
import runpy

import pytest
from manual import PAGES, PYTHON, ROOT, as_module, blocks, name_of, require_tools
from playing import pure_only

import kotx
from kotx.assembly.packs import CITIES, load_content


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, PYTHON)], ids=name_of)
def test_the_examples_on_a_page_run_in_order(page, tmp_path, monkeypatch):
    require_tools(as_module(page))
    monkeypatch.chdir(tmp_path)
    names = {"__name__": page.stem}
    for block in blocks(page, PYTHON):
        if block.startswith(">>>"):
            test = doctest.DocTestParser().get_doctest(block, names, page.name, None, 0)
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert not doctest.DocTestRunner(optionflags=flags).run(test, clear_globs=False).failed
            names = test.globs
        else:
            exec(compile(block, page.name, "exec"), names)


@pytest.mark.parametrize("text", blocks(ROOT / "docs" / "reference" / "pack-file.md", "toml"))
def test_the_pack_files_in_the_manual_are_valid(text):
    file = ("page", text)
    pack, expansions = (file, ()) if "tower]" in text else (None, (file,))
    assert any(load_content(game, pack, expansions).brought_by.get("page") for game in CITIES)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_within_the_project_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pure_only
def test_the_generated_pages_are_up_to_date():
    script = runpy.run_path(str(ROOT / "docs" / "generate.py"))
    for path in script["PAGES"]:
        assert path.read_text("utf-8") == script["page"](path), "run docs/generate.py"


@pytest.mark.parametrize("game", CITIES)
def test_the_manual_lists_every_hook(game):
    page = (ROOT / "docs" / "reference" / "hooks.md").read_text("utf-8")
    hooks = kotx.new_game(game, ["rob", "kong"]).rules.hooks
    assert [name for name in hooks if f"\n| `{name}` |" not in page] == []
