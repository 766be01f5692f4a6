"""Every error that kotx raises on purpose."""

from collections.abc import Iterable
from itertools import islice

MAX_FAULTS = 100


class KotxError(Exception):
    """The base of every error that kotx raises on purpose."""


class BadInput(KotxError, ValueError):
    """A file, position or argument that cannot be used."""

    def __init__(self, *faults: str, source: str = "") -> None:
        super().__init__(*faults)
        self.faults = faults
        """One message for each thing that is wrong."""
        self.source = source
        """The file or other input that the faults are in, such as `position`, or ""."""

    def __str__(self) -> str:
        prefix = f"{self.source}: " if self.source else ""
        return "\n".join(prefix + fault for fault in self.faults)


class IllegalAction(KotxError, ValueError):
    """An action that is not legal now. The game is unchanged."""


class MalformedAction(IllegalAction):
    """Text that is not an action of this game at any time."""


class PluginError(KotxError):
    """A plugin misused the hook system, for example by listening to an unknown hook."""


def raise_if_errors(faults: Iterable[str], source: str = "") -> None:
    """Raise BadInput with these faults, if there are any."""
    if found := tuple(islice(faults, MAX_FAULTS)):
        if len(found) == MAX_FAULTS:
            found += (f"only the first {MAX_FAULTS} faults are listed",)
        raise BadInput(*found, source=source)


def describe_unknown(kind: str, word: object, known: Iterable[str]) -> str:
    """Return an error message for an unknown word, with the closest of the `known` words."""
    from difflib import get_close_matches

    choices = list(known)
    shown = quote(word)
    typed = word if isinstance(word, str) else shown
    if close := get_close_matches(typed[:80].lower(), choices, n=1):
        return f"unknown {kind} {shown}; did you mean {close[0]!r}?"
    if not choices:
        return f"unknown {kind} {shown}; there is none here"
    more = ", ..." if len(choices) > 20 else ""
    return f"unknown {kind} {shown}; expected one of {', '.join(choices[:20])}{more}"


def quote(value: object) -> str:
    """Return a value as a message shows it: escaped, and cut if it is long."""
    from reprlib import Repr

    quoter = Repr()
    quoter.maxstring = quoter.maxother = 70
    if isinstance(value, int) and value.bit_length() > 10_000:
        return "a huge number"
    try:
        return quoter.repr(value)
    except ValueError:  # before 3.14, for such a number inside a list or table
        return "a value with a huge number"
