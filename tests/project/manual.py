"""The pages of the manual, and the code blocks on them."""

import doctest
import os
import re
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PYTHON = "py(?:thon|con)"
OPTIONAL = {  # a library, and the signs that some code needs it
    "pyspiel": r"pyspiel|open_?spiel",
    "pettingzoo": r"pettingzoo|gymnasium",
    "matplotlib": r"matplotlib|--plot",
    "distributed": r"\bdask\b|from distributed",
}


def name_of(page):
    """Return a page's path within the project."""
    return page.relative_to(ROOT).as_posix()


def require_tools(code):
    """Skip the test if the code needs an optional library, Node or Gson, which is not installed."""
    for library, signs in OPTIONAL.items():
        if re.search(signs, code):
            pytest.importorskip(library)
    has = {r"\bnode\b": shutil.which("node"), "gson": os.path.exists("/usr/share/java/gson.jar")}
    if any(re.search(sign, code) and not has[sign] for sign in has) and not os.environ.get("CI"):
        pytest.skip("Node, or Java's Gson, is not installed")


def numbered_blocks(page, language):
    """Yield each fenced block in a language, after the number of lines that precede it."""
    text = page.read_text("utf-8")
    for match in re.finditer(rf"^```{language}\n(.*?)^```", text, re.M | re.S):
        yield text.count("\n", 0, match.start(1)), match[1]


def blocks(page, language):
    """Return the text of each fenced block in a language."""
    return [block for _, block in numbered_blocks(page, language)]


def as_module(page):
    """Return a page's Python as one module, with each line where it is on the page."""
    source = ""
    for start, block in numbered_blocks(page, PYTHON):
        pieces = [(0, block)]
        if block.startswith(">>>"):
            pieces = [(e.lineno, e.source) for e in doctest.DocTestParser().get_examples(block)]
        for offset, code in pieces:
            source += "\n" * (start + offset - source.count("\n")) + code
    return source
