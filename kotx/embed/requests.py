"""What the pack asks of its host, as data."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar

import attrs

from kotx.core.actions import Action
from kotx.core.chance import Pick, Throw
from kotx.core.errors import MalformedAction, quote
from kotx.core.plain import Plain
from kotx.core.steps import Decision, Pause, Step
from kotx.core.table import shallow_copy


@attrs.frozen
class Choose(Plain):
    """A request that a seat take one of `options`. If the seat may decline, `pass` comes first."""

    tag: ClassVar = "choose"
    seat: int
    moment: str
    """The kind of decision, such as `keep` or `before-loss`."""
    options: tuple[Action, ...]
    about: Step | None = None
    """The details of the decision, such as a coming loss of health."""


@attrs.frozen
class Roll(Plain):
    """A request to throw `count` dice. Answer with their faces."""

    tag: ClassVar = "roll"
    seat: int
    count: int
    why: str
    """What the throw is for, in words."""


@attrs.frozen
class Draw(Plain):
    """A request to pick one of `cards` at random. Answer with the card."""

    tag: ClassVar = "draw"
    seat: int
    cards: tuple[str, ...]


Request = Choose | Roll | Draw
"""A question from the pack, which the host answers with `Pack.answer`."""
Policy = Callable[[Any], Any]
"""A function that takes a request and returns its answer, or None to leave the request open."""


def request_at(pause: Pause) -> Request | None:
    """Return the request for a pause, or None if the pack waits for nothing."""
    if isinstance(pause, Decision):
        return Choose(
            pause.seat, pause.moment, pause.actions, pause.about and shallow_copy(pause.about)
        )
    if isinstance(pause, Throw):
        return Roll(pause.seat, pause.count, pause.why)
    return Draw(pause.seat, pause.cards) if isinstance(pause, Pick) else None


def describe_request(request: Request) -> str:
    """Name a request in a message. Its options and cards are left out, since they show a hand."""
    return f"the {type(request).__name__} request for seat {request.seat}"


def as_action(request: Request, answer: object) -> str:
    """Return a host's answer to a request as the text of an action."""
    if isinstance(request, Roll) and isinstance(answer, Iterable) and not isinstance(answer, str):
        answer = " ".join(map(str, answer))
    if not isinstance(answer, str):
        raise MalformedAction(f"{quote(answer)} is no answer to {describe_request(request)}")
    return answer if isinstance(request, Choose) else f"{request.tag} {answer}"
