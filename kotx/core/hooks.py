"""The three kinds of hook: triggers to react to, values to modify, moments to offer actions at.

Values are passed along by `BaseTable.value`. Triggers and moments are steps, and live here.
"""

from bisect import bisect
from collections.abc import Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from kotx.core.actions import PASS, action
from kotx.core.errors import PluginError, quote
from kotx.core.steps import Decision, Options, Step, step
from kotx.core.table import BaseTable, Listener

if TYPE_CHECKING:
    from kotx.core.game import Game

Kind = Literal["trigger", "value", "moment"]
Effects = Iterable[Step]
"""What a trigger's listener returns or yields."""
_KEY = attrgetter("key")
_NO_STEPS: tuple[Step, ...] = ()
_NOBODY: tuple[Listener, ...] = ()


def as_list(answer: Any, source: object) -> list[Any]:
    """Return the effects or offers that a rule's function returned or yields."""
    try:
        return list(answer)
    except TypeError:
        if hasattr(answer, "__iter__"):
            raise
        cause = f"{source} returned {quote(answer)}; yield each one, or return a list"
        raise PluginError(cause) from None


class Trigger(Step):
    """The base of the hooks that rules react to with effects.

    One listener's effects are applied before the next listener is called.
    """

    __slots__ = ()
    hook: ClassVar[str]
    follows: ClassVar[str] = ""
    """A hook of the turn, such as `before_roll`, after which kotx fires this one with the seat."""
    reaches_new_rules: ClassVar[bool] = False
    """True if a rule that the last listener brings into force hears the trigger too."""

    def run(self, game: "Game[Any]") -> None:
        if listeners := game.table.listeners.get(self.hook):
            self.notify(game, listeners)

    def notify(self, game: "Game[Any]", listeners: tuple[Listener, ...]) -> None:
        """Call listeners in order, up to the first that has effects, and queue the rest."""
        table = game.table
        for listener in listeners:
            if listener.seat is not None and listener.seat != getattr(self, "seat", listener.seat):
                continue
            answer = listener.call(table, self)
            if answer and (effects := as_list(answer, listener)):
                if listener is not listeners[-1] or self.reaches_new_rules:
                    order, rule, number = listener.key
                    game.agenda.append(_NotifyRest(self, order, rule, number))
                game.last_caller = listener
                game.push_all(effects)
                return


@step("notify-rest")
class _NotifyRest(Step):
    """Goes on after one listener, with those now in force: a card just lost no longer reacts."""

    trigger: Trigger
    order: int
    rule: str
    number: int

    def run(self, game: "Game[Any]") -> None:
        done = (self.order, self.rule, self.number)
        listeners = game.table.listeners.get(self.trigger.hook, _NOBODY)
        self.trigger.notify(game, listeners[bisect(listeners, done, key=_KEY) :])

    def lapses(self, game: "Game[Any]", seat: int) -> bool:
        return self.trigger.lapses(game, seat)


@step("start-of-game")
class StartOfGame(Trigger):
    """A game is being set up. This is skipped if the game starts from a position."""

    hook = "start_of_game"


class Offer:
    """An action that a seat may take, and the effects of taking it."""

    __slots__ = ("action", "effects", "seat")

    def __init__(self, seat: int, text: str, *effects: Step) -> None:
        """Offer `seat` the action `text`, such as `use wings`, which has these effects."""
        self.seat = seat
        self.action = action(text)
        self.effects = effects

    def __repr__(self) -> str:
        return f"Offer({self.seat}, {str(self.action)!r}, *{self.effects})"


Offers = Iterable[Offer]
"""What a moment's listener returns or yields."""


class Moment(Step):
    """The base of the hooks at which rules offer actions.

    Seats are asked clockwise, the active one last, and each until it passes. A seat with no offer
    is not asked. So if an offer depends on a secret, offer `pass` to every seat that might have had
    it (R-14).
    """

    __slots__ = ()
    hook: ClassVar[str]
    follows: ClassVar[str] = ""
    """A hook of the turn, such as `before_roll`, after which kotx fires this one with the seat."""

    def now(self, table: Any) -> Self | None:
        """Return the moment with its fields up to date, or None if it no longer applies."""
        return self

    def order(self, table: BaseTable) -> tuple[int, ...]:
        """Return the seats in the order in which they are asked."""
        return table.clockwise(table.active + 1)

    def offers(self, table: BaseTable) -> list[Offer]:
        """Collect the offers of every listener."""
        offers: list[Offer] = []
        seat: int | None = getattr(self, "seat", None)
        for listener in table.listeners.get(self.hook, _NOBODY):
            if listener.seat != seat and listener.seat is not None and seat is not None:
                continue
            if answer := listener.call(table, self):
                offers += as_list(answer, listener)
        return offers

    def run(self, game: "Game[Any]") -> Decision | None:
        if self.hook not in game.table.listeners:
            return None
        return self.ask(game, ())

    def ask(self, game: "Game[Any]", passed: tuple[int, ...]) -> Decision | None:
        """Ask the next seat that has an offer and has not passed, if there is one."""
        table = game.table
        if (moment := self.now(table)) is None or not (offers := moment.offers(table)):
            return None
        order, waiting = self.order(table), set()
        for offer in offers:
            if offer.seat not in passed and offer.seat not in table.resigned:
                waiting.add(offer.seat)
        for seat in order:
            if seat in waiting:
                break
        else:
            return None
        place = order.index(seat)
        rest = (_AskRest(self, order[: place + 1]),) if len(waiting) > 1 else _NO_STEPS
        options: Options = {PASS: rest}
        again = _NO_STEPS
        for offer in offers:
            if offer.seat == seat and offer.action not in options:
                again = again or (_AskRest(self, order[:place]),)
                options[offer.action] = offer.effects + again
        return Decision(seat, self.tag, options, moment)


@step("ask-rest")
class _AskRest(Step):
    moment: Moment
    passed: tuple[int, ...]

    def run(self, game: "Game[Any]") -> Decision | None:
        return self.moment.ask(game, self.passed)
