"""Ids made from names, and the small grammar that sentences need."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_ACCENTS = re.compile(r"[\u0300-\u036f\ufe00-\ufe0f]")  # with the marks that style an emoji


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """Return the id of a name: lower case, with hyphens, and without punctuation or accents.

    The vowel signs of scripts such as Devanagari stay, and so do emoji if there is no letter.
    """
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", name).casefold())
    kinds = ("L", "N", "M") if any(map(str.isalnum, text)) else ("So", "Sk")
    words = (
        "".join(c for c in word if c.isalnum() or (c > "~" and _is_of(c, kinds)))
        for word in re.split(r"[\s_-]", text)
    )
    return unicodedata.normalize("NFC", "-".join(filter(None, words)))


def _is_of(character: str, kinds: tuple[str, ...]) -> bool:
    return unicodedata.category(character).startswith(kinds)


def pluralize(number: int, one: str, many: str = "") -> str:
    """Return a number and its noun, such as `2 stars`."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def join_words(words: Iterable[str]) -> str:
    """Join words as a sentence does: `a, b and c`."""
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def capitalise(text: str) -> str:
    """Return the text with its first letter in upper case."""
    return text[:1].upper() + text[1:]


def mark_adapted(text: str, basis: str) -> str:
    """Return the text, followed by `(our adaptation)` if `basis` is `adapted`."""
    return f"{text} (our adaptation)" if basis == "adapted" else text


def printable(text: str) -> str:
    """Escape the control characters in text, so that it is safe for a terminal or XML."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
