"""Actions: what a seat, or chance, does at a pause. An action is its own text."""

from functools import lru_cache

from kotx.core.errors import MalformedAction, describe_unknown, quote
from kotx.core.words import slug

PASSIVE_VERBS = ("stop", "stay", "pass")
CHANCE_VERBS = ("roll", "draw")
VERBS = (
    *("begin", "reroll", "resolve", "destroy", "yield", "flee", "move"),
    *("buy", "sweep", "play", "keep", "use", "choose", "spin", "attack"),
    *PASSIVE_VERBS,
    *CHANCE_VERBS,
)
_FACES_IN_ANY_ORDER = ("reroll", "roll")
_LONGEST = 500


class Action(str):
    """A verb and its words, such as `reroll 2 smash`. It equals its text."""

    __slots__ = ()

    @property
    def verb(self) -> str:
        return self.partition(" ")[0]

    @property
    def args(self) -> tuple[str, ...]:
        return tuple(self.split()[1:])

    def __repr__(self) -> str:
        return f"Action({str(self)!r})"


@lru_cache(maxsize=16384)
def action(text: str) -> Action:
    """Read an action, whatever its letter case, spacing and order of faces."""
    if len(text) > _LONGEST:
        raise MalformedAction(f"an action has at most {_LONGEST} characters, not {len(text)}")
    words = [word for word in map(slug, text.replace(",", " ").split()) if word]
    if not words:
        raise MalformedAction(f"{quote(text)} is no action: it has no verb")
    verb, *args = words
    if verb not in VERBS:
        raise MalformedAction(
            f"{quote(text)} is no action: {describe_unknown('verb', verb, VERBS)}"
        )
    if verb in _FACES_IN_ANY_ORDER:
        args.sort()
    return Action(" ".join((verb, *args)))


PASS = action("pass")
