"""Keeping control characters, which a file, name or plugin may bring, away from the terminal."""

import re
from typing import TextIO

# All but tab and newline, and those that reorder a line. Joiners belong to emoji and some scripts.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def escape_controls(text: str) -> str:
    """Return the text with each control character escaped as in a Python string."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


class EscapedStream:
    """A text stream that escapes control characters. It has no `buffer` to bypass that."""

    def __init__(self, stream: TextIO) -> None:
        # Rich writes its colours straight to an attribute of this name.
        self.rich_proxied_file: TextIO = getattr(stream, "rich_proxied_file", stream)

    def write(self, text: str) -> int:
        """Write the text, escaped."""
        self.rich_proxied_file.write(escape_controls(text))
        return len(text)

    def __getattr__(self, name: str) -> object:
        if name == "buffer":
            raise AttributeError(name)
        return getattr(self.rich_proxied_file, name)
