"""For Python adapters: the dice and choices of the turn in progress, and what is left of them."""

from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from kotx.conformance.case import Choice
from kotx.conformance.protocol import Message
from kotx.conformance.referee import OffScript
from kotx.core.actions import PASSIVE_VERBS, Action, action
from kotx.core.words import pluralize
from kotx.new_york import NEW_YORK

_DEFAULTS = (*PASSIVE_VERBS, *(f"resolve {face}" for face in NEW_YORK.faces))


class Script:
    """Call it wherever the engine would throw, draw or ask. Seats may be asked in any order."""

    def load(self, turn: Message) -> None:
        self._dice = deque([turn["dice"]] if turn["dice"] else [])
        self._throws = deque(turn["throws"])
        self._draws = deque(turn["draws"])
        self._spins = deque(turn["spins"])
        self._choices = [*map(_choice, turn["choices"])]
        self._attempts = [*map(_choice, turn["attempts"])]
        self._accepted: set[Choice] = set()

    def attempts(self) -> list[str]:
        """An attempt at a question that was never asked is refused."""
        return ["accepted" if tried in self._accepted else "refused" for tried in self._attempts]

    def leftovers(self) -> list[str]:
        return [
            *map(str, self._choices),
            *(f"roll {' '.join(throw)}" for throw in (*self._dice, *self._throws)),
            *(f"spin {outer} {inner}" for outer, inner in self._spins),
            *(f"draw {card}" for card in self._draws),
        ]

    # Chance.

    def first_roll(self, count: int) -> list[str]:
        return self._faces(self._dice, count, "the first roll")

    def throw(self, count: int) -> list[str]:
        """Any other throw: a reroll, dice for a card, or the throw for the first turn."""
        return self._faces(self._throws, count, "a throw")

    def draw(self, cards: Sequence[str]) -> str:
        """The card or tile that comes from a shuffled pile."""
        if len(cards) == 1:
            return cards[0]
        card: str = self._next(self._draws, "a draw")
        if card not in cards:
            raise OffScript(f"'{card}' is to be drawn, but the pile holds {', '.join(cards)}")
        return card

    def spin(self) -> tuple[int, int]:
        """The outer and the inner number."""
        outer, inner = self._next(self._spins, "a spin")
        return outer, inner

    def _faces(self, throws: deque[Any], count: int, what: str) -> list[str]:
        if not count:
            return []
        dice = pluralize(count, "die", "dice")
        faces: list[str] = self._next(throws, f"{what} of {dice}")
        if len(faces) != count:
            raise OffScript(f"{what} should be of {len(faces)}, but the engine throws {dice}")
        return faces

    def _next(self, queue: deque[Any], what: str) -> Any:
        if not queue:
            raise OffScript(f"the engine asks for {what}, which the script does not have")
        return queue.popleft()

    # Decisions.

    def wish(self, seat: str, moment: str, allows: Callable[[Action], object]) -> Action | None:
        """The seat's next choice at this moment if the engine allows it, or None for the default.

        For an engine that cannot list its legal moves. `allows` also judges the attempts.
        """
        self._try(seat, moment, lambda attempt: allows(attempt.action))
        return self._take(seat, moment, allows)

    def choose(self, seat: str, moment: str, options: Iterable[str]) -> str:
        """One of the legal actions, which are words such as `stay` and `flee queens`."""
        legal = {action(option): option for option in options}
        self._try(seat, moment, lambda attempt: any(map(attempt.bars, legal)))
        if len(legal) == 1:
            return next(iter(legal.values()))
        for chosen in (self._take(seat, moment, legal.__contains__), *map(Action, _DEFAULTS)):
            if chosen is not None and chosen in legal:
                return legal[chosen]
        raise OffScript(f"the script has no answer for {seat} @{moment}: {', '.join(legal)}")

    def yields(self, seat: str) -> bool:
        return self.choose(seat, "yield", ("stay", "yield")) == "yield"

    def reroll(self, seat: str, dice: Sequence[str], locked: Collection[str] = ()) -> list[str]:
        """The faces to throw again, or none to stop."""
        loose = Counter(face for face in dice if face not in locked)

        def allows(wish: Action) -> bool:
            rerolls = wish.verb == "reroll" and bool(loose) and Counter(wish.args) <= loose
            return rerolls or wish == "stop"

        wish = self.wish(seat, "roll", allows)
        return [*wish.args] if wish else []

    def reroll_indices(
        self, seat: str, dice: Sequence[str], locked: Collection[str] = ()
    ) -> list[int]:
        """As `reroll`, but the places of those dice in `dice`."""
        picked = Counter(self.reroll(seat, dice, locked))
        return [n for n, face in enumerate(dice) if dice[:n].count(face) < picked[face]]

    def _try(self, seat: str, moment: str, accepts: Callable[[Choice], object]) -> None:
        due = (attempt for attempt in self._attempts if attempt.concerns(seat, moment))
        self._accepted.update(filter(accepts, due))

    def _take(self, seat: str, moment: str, allows: Callable[[Action], object]) -> Action | None:
        choice = next((c for c in self._choices if c.concerns(seat, moment)), None)
        if choice is None or not allows(choice.action):
            return None
        self._choices.remove(choice)
        return choice.action


def _choice(raw: Message) -> Choice:
    return Choice(raw["seat"], action(" ".join([raw["verb"], *raw["args"]])), raw["moment"])
