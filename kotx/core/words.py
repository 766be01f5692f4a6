"""Ids made from names, and the small grammar that sentences need."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """The id of a name: lower case, with hyphens, and without punctuation or accents."""
    plain = re.sub(r"[^\w\s-]", "", unicodedata.normalize("NFKD", name).casefold())
    return unicodedata.normalize("NFC", re.sub(r"[\s_-]+", "-", plain).strip("-"))


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last
