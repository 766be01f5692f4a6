"""The effects that a plugin has in any game: keeping state, going on later, and requests."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any

from kotx.core import native
from kotx.core.errors import PluginError
from kotx.core.hooks import Kind, as_list
from kotx.core.steps import Decision, Step, step

if TYPE_CHECKING:
    from kotx.core.game import Game


def _as_tuples(raw: Any) -> Any:
    return tuple(map(_as_tuples, raw)) if isinstance(raw, list | tuple) else raw


Arguments = Annotated[tuple[Any, ...], _as_tuples]
"""Numbers, text, booleans, None and tuples of them."""
RuleId = Annotated[Any, _as_tuples]
"""A plugin's name, or for a rule that it brings, a named tuple that begins with that name."""


@step("store")
class Store(Step):
    """Replace a plugin's state. Made by `Plugin.store`."""

    plugin: str
    state: Any

    def run(self, game: "Game[Any]") -> None:
        game.rules.update(game, self.plugin, self.state)


@step("remember")
class Remember(Step):
    """Add a note to `table.notes`, which is cleared when the next turn starts."""

    note: str

    def run(self, game: "Game[Any]") -> None:
        game.table.notes += (self.note,)


@step("call")
class Call(Step):
    """Call a rule's resumable method, after the earlier effects. Build it with `call`."""

    rule: RuleId
    function: str
    args: Arguments

    def answer(self, game: "Game[Any]", *outcome: object) -> list[Any]:
        """Call the function, with any dice or card last, and return its effects."""
        return self.answer_as("trigger", game, outcome)

    def answer_as(self, kind: Kind, game: "Game[Any]", outcome: tuple[object, ...]) -> list[Any]:
        """Call the function, which answers as a listener to this kind of hook does."""
        function = game.last_caller = game.rules.function(self.rule, self.function, kind)
        return as_list(function.call(game.table, *self.args, *outcome) or (), function)

    def run(self, game: "Game[Any]") -> None:
        game.push_all(self.answer_as("trigger", game, ()))

    def lapses(self, game: "Game[Any]", seat: int) -> bool:
        return game.rules.rule(self.rule).works_for(seat)


def call(function: Callable[..., Any], *args: object) -> Call:
    """Return the effect that calls a rule's `@resumable` method with the table and `args`.

    Raise PluginError if the method is not resumable.
    """
    rule: Any = getattr(function, "__self__", None)
    if rule is not None and function.__name__ in resumables(rule.__class__):
        return Call(rule.rule_id(), function.__name__, args)
    name = getattr(function, "__qualname__", function)
    raise PluginError(f"{name} cannot be saved: pass a rule's method marked @resumable")


@cache
def resumables(cls: Any) -> frozenset[str]:
    """Return the names of a rule's resumable methods, and so of any that override them."""
    members = (member for base in cls.__mro__ for member in vars(base).items())
    return frozenset(name for name, member in members if native.mark_of(member, "resumable"))


@step("choose")
class Choose(Step):
    """Have a seat take one of the offers that the call `offers` returns. A lone offer is automatic.

    With `secret`, the seat is asked even if all its offers are the same action, since not asking
    would reveal that.
    """

    offers: Call
    moment: str = "choice"
    secret: bool = False

    def run(self, game: "Game[Any]") -> Decision | None:
        made = self.offers.answer_as("moment", game, ())
        offers = [offer for offer in made if offer.seat not in game.table.resigned]
        if not offers:
            return None
        offers.sort(key=lambda offer: offer.action.verb not in game.rules.passive_verbs)
        options = {offer.action: offer.effects for offer in offers}
        about = game.rules.rule(self.offers.rule).asker()
        if self.secret and len(offers) > 1:
            return Decision(offers[0].seat, self.moment, options, about)
        return game.ask(offers[0].seat, self.moment, options, about)

    def lapses(self, game: "Game[Any]", seat: int) -> bool:
        return self.offers.lapses(game, seat)


@step("draw")
class Draw(Step):
    """Draw one of `cards` at random and unseen, then call `then` with it as the last argument."""

    seat: int
    cards: tuple[str, ...]
    then: Call
    why: str = "a card"

    def run(self, game: "Game[Any]") -> None:
        card = game.rng.draw(self.cards, self.seat, self.why)
        game.push_all(self.then.answer(game, card))

    def lapses(self, game: "Game[Any]", seat: int) -> bool:
        return self.then.lapses(game, seat)


@step("skip")
class Skip(Step):
    """Drop the waiting steps, up to and including the next with the tag `past`, and do `instead`.

    If no such step is waiting, nothing happens.
    """

    past: str
    instead: tuple[Step, ...] = ()

    def run(self, game: "Game[Any]") -> None:
        if (index := _next_with_tag(game, self.past)) is not None:
            game.agenda[index:] = self.instead[::-1]


@step("postpone")
class Postpone(Step):
    """Do `effect` just before the next waiting step with the tag `until`, if there is one."""

    until: str
    effect: Step

    def run(self, game: "Game[Any]") -> None:
        if (index := _next_with_tag(game, self.until)) is not None:
            game.agenda.insert(index + 1, self.effect)


def _next_with_tag(game: "Game[Any]", tag: str) -> int | None:
    return max((n for n, waiting in enumerate(game.agenda) if waiting.tag == tag), default=None)
