"""The script player that kotx's engine and Python engines share, and the adapter built on it."""

import json
import sys
import traceback
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from typing import Any

from kotx.conformance.case import Choice, Turn
from kotx.conformance.protocol import PROTOCOL, Message, Unsupported
from kotx.core.actions import Action, action
from kotx.core.chance import Dice
from kotx.core.errors import KotxError
from kotx.core.words import pluralize
from kotx.formats.files import with_ints
from kotx.new_york import NEW_YORK

_DEFAULTS = ("stop", "stay", "pass", *(f"resolve {face}" for face in NEW_YORK.faces))


class OffScript(KotxError):
    """The game does not go as a turn's script says."""


def default_action(legal: Collection[Action]) -> Action | None:
    """Return the legal action that does nothing or keeps the usual order of faces, if any."""
    return next((action(default) for default in _DEFAULTS if default in legal), None)


class Script:
    """One turn's scripted dice and choices. Call it wherever your engine would throw, draw or ask.

    Seats may be asked in any order. A method raises OffScript if the script has no answer that
    fits, and an `Adapter` then reports the engine as stuck.
    """

    def __init__(self, *, strict: bool = False, skipping: Collection[str] = ()) -> None:
        """Create an empty script. An `Adapter` creates and loads its own.

        Args:
            strict: take the choices only in their listed order, and raise OffScript if a `never`
                choice is legal.
            skipping: the moments at which `choose` ignores the listed choices if several actions
                are legal.
        """
        self._strict, self._skipping = strict, skipping
        self.start(Turn())

    def start(self, turn: Turn) -> None:
        """Replace the script with that of a case's turn."""
        self._dice = deque([turn.dice] if turn.dice else [])
        self._throws = deque(filter(None, turn.throws))
        self._spins = deque(turn.spins)
        self.draws = deque(turn.draws)
        self.choices = [*turn.choices]
        self._attempts = turn.never
        self._accepted: set[Choice] = set()

    def load(self, message: Message) -> None:
        """Replace the script with that of a turn in a protocol request."""
        turn = Turn(
            dice=tuple(message["dice"] or ()),
            throws=tuple(map(tuple, message["throws"])),
            spins=tuple(f"{outer} {inner}" for outer, inner in message["spins"]),
            draws=tuple(message["draws"]),
            choices=tuple(map(_read_choice, message["choices"])),
            never=tuple(map(_read_choice, message["attempts"])),
        )
        self.start(turn)

    def attempts(self) -> list[str]:
        """Return `accepted` or `refused` for each choice that the engine should have refused.

        An attempt that never came up counts as refused.
        """
        return ["accepted" if tried in self._accepted else "refused" for tried in self._attempts]

    def leftovers(self) -> list[str]:
        """Return the choices, throws, spins and draws that have not been used."""
        return [
            *map(str, self.choices),
            *(f"roll {' '.join(throw)}" for throw in (*self._dice, *self._throws)),
            *(f"spin {spin}" for spin in self._spins),
            *(f"draw {card}" for card in self.draws),
        ]

    def first_roll(self, count: int) -> list[str]:
        """Return the faces of the turn's first roll."""
        return _pop_throw(self._dice, count, "the first roll")

    def throw(self, count: int, why: str = "a throw") -> list[str]:
        """Return the faces of any other throw, such as a reroll. `why` names it in errors."""
        return _pop_throw(self._throws, count, why)

    def draw(self, cards: Sequence[str]) -> str:
        """Return the card or tile that is drawn from a shuffled pile."""
        if len(cards) == 1:
            return cards[0]
        if not self.draws:
            raise OffScript("no draw is given")
        if (card := self.draws.popleft()) not in cards:
            raise OffScript(f"the script draws '{card}', but the pile holds {', '.join(cards)}")
        return card

    def spin(self) -> tuple[int, int]:
        """Return the outer and inner number of the next spin."""
        if not self._spins:
            raise OffScript("no spin is given")
        outer, inner = map(int, self._spins.popleft().split())
        return outer, inner

    def wish(self, seat: str, moment: str, allows: Callable[[Action], object]) -> Action | None:
        """Return the seat's next choice at this moment if `allows` accepts it, or else None.

        Use this if your engine cannot list its legal actions. `allows` also judges the attempts.
        """
        self._check_attempts(seat, moment, lambda attempt: allows(attempt.action))
        return self._take(seat, moment, allows)

    def choose(self, seat: str, moment: str, options: Iterable[str]) -> str:
        """Return the scripted one of the legal `options`, such as `stay` and `flee queens`.

        If the script has none, return the only option or the passive one.
        """
        legal = {action(option): option for option in options}
        self._check_attempts(seat, moment, lambda attempt: any(map(attempt.forbids, legal)))
        forced = len(legal) == 1
        may_take = self._strict if forced else moment not in self._skipping
        chosen = self._take(seat, moment, legal.__contains__) if may_take else None
        chosen = chosen or (next(iter(legal)) if forced else default_action(legal))
        if chosen is None:
            raise OffScript(f"{seat} must choose one of: {', '.join(legal)}")
        return legal[chosen]

    def yields(self, seat: str) -> bool:
        """Return True if the seat leaves Tokyo."""
        return self.choose(seat, "yield", ("stay", "yield")) == "yield"

    def reroll(self, seat: str, dice: Sequence[str], locked: Collection[str] = ()) -> list[str]:
        """Return the faces to throw again, or an empty list to stop."""
        unlocked = Counter(face for face in dice if face not in locked)

        def allows(wish: Action) -> bool:
            rerolls = wish.verb == "reroll" and bool(unlocked) and Counter(wish.args) <= unlocked
            return rerolls or wish == "stop"

        wish = self.wish(seat, "roll", allows)
        return [*wish.args] if wish else []

    def reroll_indices(
        self, seat: str, dice: Sequence[str], locked: Collection[str] = ()
    ) -> list[int]:
        """Return the indices in `dice` to throw again, or an empty list to stop."""
        picked = Counter(self.reroll(seat, dice, locked))
        return [n for n, face in enumerate(dice) if dice[:n].count(face) < picked[face]]

    def _check_attempts(self, seat: str, moment: str, accepts: Callable[[Choice], object]) -> None:
        for attempt in self._attempts:
            if attempt.applies_to(seat, moment) and accepts(attempt):
                if self._strict:
                    raise OffScript(f"'{attempt}' must never be legal, but it is at @{moment}")
                self._accepted.add(attempt)

    def _take(self, seat: str, moment: str, allows: Callable[[Action], object]) -> Action | None:
        candidates = self.choices[:1] if self._strict else self.choices
        choice = next((c for c in candidates if c.applies_to(seat, moment)), None)
        if choice is None or not allows(choice.action):
            return None
        self.choices.remove(choice)
        return choice.action


def _pop_throw(throws: deque[Dice], count: int, why: str) -> list[str]:
    if not count:
        return []
    dice = pluralize(count, "die", "dice")
    if not throws:
        raise OffScript(f"no dice are given for {why}, which takes {dice}")
    if len(faces := throws.popleft()) != count:
        raise OffScript(f"{why} takes {dice}, but the script gives {len(faces)}")
    return [*faces]


def _read_choice(raw: Message) -> Choice:
    return Choice(raw["seat"], action(" ".join([raw["verb"], *raw["args"]])), raw["moment"])


Play = Callable[[Message, Script], Iterator[Message]]


class Adapter:
    """A wrapper for a Python engine, which `certify` can call and `serve` runs as a program."""

    def __init__(self, play: Play, **capabilities: Any) -> None:
        """Wrap an engine.

        Args:
            play: a generator function, `play(case, script)`. It plays one turn at a time, and after
                each yields a dict of `by`, `state` and `winners`. It may raise Unsupported.
            capabilities: the keys of the handshake, such as `name` and `games`.
        """
        self.play = play
        self.capabilities = capabilities

    def __call__(self, message: Message) -> Message:
        """Return the reply to a protocol message."""
        if message["type"] == "hello":
            return {"protocol": PROTOCOL, **with_ints(self.capabilities)}
        try:
            return {"seq": message["seq"], "turns": [*self._turns(message["case"])]}
        except Unsupported as lack:
            return {"seq": message["seq"], "unsupported": str(lack)}
        except Exception:
            return {"seq": message["seq"], "error": traceback.format_exc()}

    def serve(self) -> None:
        """Answer requests on stdout until stdin ends. What the engine prints goes to stderr."""
        for line in sys.stdin:
            with redirect_stdout(sys.stderr):
                reply = self(json.loads(line))
            print(json.dumps(reply), flush=True)

    def __repr__(self) -> str:
        return f"<Adapter for {self.capabilities.get('name', 'an engine')}>"

    def _turns(self, case: Message) -> Iterator[Message]:
        script = Script()
        game = self.play(case, script)
        for turn in case["turns"]:
            script.load(turn)
            try:
                played = next(game)
            except OffScript as error:
                yield {"stuck": str(error), "attempts": script.attempts()}
                return
            reply = {**played, "attempts": script.attempts(), "leftovers": script.leftovers()}
            # A copy, since the engine goes on with its state.
            yield json.loads(json.dumps(with_ints(reply)))
            if played.get("winners") is not None:
                return
