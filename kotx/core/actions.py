"""Actions: what a seat, or chance, does at a pause. An action is its own text."""

from functools import lru_cache

from kotx.core.errors import MalformedAction, quote
from kotx.core.words import slug

_MAX_LENGTH = 500


class Action(str):
    """A verb and its arguments, such as `reroll 2 smash`. It is a `str`, equal to its text."""

    __slots__ = ()

    @property
    def verb(self) -> str:
        """The first word."""
        return self.split(" ", 1)[0]

    @property
    def args(self) -> tuple[str, ...]:
        """The words after the verb."""
        return tuple(self.split()[1:])

    def __repr__(self) -> str:
        return f"Action({str(self)!r})"


@lru_cache(maxsize=16384)
def action(text: str) -> Action:
    """Parse an action, whatever its letter case and spacing. Rolled faces may be in any order."""
    if len(text) > _MAX_LENGTH:
        raise MalformedAction(f"an action has at most {_MAX_LENGTH} characters, not {len(text)}")
    words = [word for word in map(slug, text.replace(",", " ").split()) if word]
    if not words:
        raise MalformedAction(f"{quote(text)} is not an action: it has no verb")
    verb, *args = words
    return Action(" ".join((verb, *(sorted(args) if verb.endswith("roll") else args))))


PASS = action("pass")
RESIGN = "resign"
"""How a record writes `Game.resign`. It is never among the legal actions."""
