"""A match: the one place where a person's move is judged, carried out and stored."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, Self

from attrs import evolve

from kotx.assembly.adaptations import adaptation_warnings
from kotx.assembly.catalogue import Catalogue, catalogue
from kotx.assembly.discovery import PluginLike
from kotx.assembly.new import Players, new_game
from kotx.assembly.storage import load_text
from kotx.bots import ask
from kotx.core.actions import PASS, Action, action
from kotx.core.chance import less
from kotx.core.errors import BadInput, IllegalAction, KotxError, MalformedAction, quote
from kotx.core.events import Event
from kotx.core.game import Game
from kotx.core.steps import Decision
from kotx.core.table import parse_seat
from kotx.formats import records
from kotx.formats.files import as_int
from kotx.kaiju.view import CityView
from kotx.match import files
from kotx.match.hints import Hint, make_hint
from kotx.match.refusals import reason_against
from kotx.match.seats import PlayedBy, Seats
from kotx.match.undoing import UndoRequest, before_last_choice, must_agree
from kotx.match.updates import USUAL_ORDER, Update, make_update, shortcut

MAX_MOVES = 30_000
"""The most revisions of a match, and the most moves in one. A long game has some 2,000."""
Store = Callable[[str], object]


class StaleMove(IllegalAction):
    """A move that answers an earlier revision, as a repeated or late one does."""


class Match:
    """A game with a person or a bot in each seat, which plays on until a person must choose.

    A call that raises an error changes nothing. Use a match from one thread at a time.
    """

    def __init__(
        self,
        game: Game[Any],
        played_by: PlayedBy | None = None,
        *,
        bot_seed: int | None = None,
        paced: bool = False,
        store: Store | None = None,
    ) -> None:
        """Seat the players, and play on. From now on, change the game only through the match.

        Args:
            game: a game with seeded chance. Undoing and reviewing need `record=True`.
            played_by: for each seat `"human"`, or a bot as `make_bot` takes it. One name stands for
                all seats. By default a person has the first seat, and the best bot the others.
            bot_seed: the same seed has the bots make the same choices.
            paced: wait for `step` before a bot moves, and before a forced pass if several people
                play. A front end can then show the moves one by one, and hide who had no choice.
            store: a function that keeps the match's text, which has every secret. It is called
                before any change is reported. If it raises an error, the change is not made.
        """
        self._seat_players(game, played_by, bot_seed, paced, store)
        self._change(lambda: None)

    def _seat_players(
        self,
        game: Game[Any],
        played_by: PlayedBy | None,
        bot_seed: int | None,
        paced: bool,
        store: Store | None,
    ) -> None:
        if not isinstance(game, Game):
            raise BadInput(f"game: expected what new_game returns, not {quote(game)}")
        if not isinstance(paced, bool):
            raise BadInput(f"paced: expected True or False, not {quote(paced)}")
        if game.rng.manual:
            raise BadInput("this game waits for a program to throw its dice")
        self.game = game
        """The game, with every secret. Show a seat only what `update` returns."""
        self.store = store
        """The function that keeps the match's text, if any."""
        self._seats, self._paced = Seats(game, played_by, bot_seed), paced
        self._events = [] if game.record else [*game.events]  # a record keeps its own
        self._lengths: tuple[int, ...] = ()
        self._undo: UndoRequest | None = None
        self._usual_order_in: int | None = None  # the turn in which it was chosen
        self._automatic: tuple[int, ...] = ()
        self._history: list[tuple[Game[Any], int]] = []

    # Reading the match.

    @property
    def revision(self) -> int:
        """A number that rises with each change, a move that is taken back included."""
        return len(self._lengths) - 1

    @property
    def played_by(self) -> tuple[str, ...]:
        """For each seat, `human` or the name of its bot."""
        return self._seats.names

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that people play."""
        return self._seats.people

    @property
    def notices(self) -> list[str]:
        """Sentences that tell the players which parts of the game are our adaptation."""
        return adaptation_warnings(self.game, with_option=False)

    @property
    def due(self) -> Literal["bot", "pass"] | None:
        """What `step` would play: a bot's move, a person's forced pass, or nothing.

        Tell the players of no `pass`, since it shows that the person has no card to play.
        """
        if self._undo or self.game.over:
            return None
        if self.game.decider in self._seats.bots:
            return "bot"
        return "pass" if self.game.legal_actions() == (PASS,) else None

    @property
    def _story(self) -> list[Event]:
        return self.game.record.story if self.game.record else self._events

    def catalogue(self) -> Catalogue:
        """Return the game's fixed data, such as card texts and the board. It holds no secret."""
        return catalogue(self.game)

    def update(self, seat: int | str | None, since: int | None = None) -> Update:
        """Return what a seat, or with None a spectator, may know.

        It has the events that followed the revision `since`, or without that every event.
        """
        start = 0 if since is None else min(self._lengths[_number(since, self.revision, "since") :])
        seat = None if seat is None else self._seat(seat)
        return make_update(self.game, seat, self._story, start, self.revision, self._undo)

    def hint(self, seat: int | str) -> Hint:
        """Return the best bot's advice. Raise IllegalAction unless the seat must decide."""
        return make_hint(self.game.view(self._decider(self._person(seat))))

    @property
    def steps(self) -> int:
        """The number of steps that `review` can show, or 0 while the game goes on."""
        if self.game.over and self.game.record and not self._history:
            # Of the decisions between two events, the last one stands for all.
            games = {
                told: game for game, told in records.history(self.game.rules, self.game.record)
            }
            self._history = [(game, told) for told, game in games.items()]
        return len(self._history)

    def review(self, seat: int | str | None, step: int) -> Update:
        """Return what a seat knew at a step of the finished game, with the events of that step."""
        if not self.steps:
            raise IllegalAction("only a finished game with a record can be reviewed")
        game, told = self._history[step := _number(step, self.steps - 1, "step")]
        start = self._history[step - 1][1] if step else 0
        seat = None if seat is None else self._seat(seat)
        return make_update(game, seat, self._story[:told], start, self.revision)

    # Playing it.

    def move(self, seat: int | str, revision: int, action: str) -> Update:
        """Take a person's action, play on, store the match, and return that person's update.

        Raise StaleMove if `revision` is not the latest, and IllegalAction with the reason if it is
        not the seat's move or the action is not legal. A move ends any request to undo.
        """
        seat = self._person(seat)
        self._check_latest(revision)
        chosen = self._legal_action(self._decider(seat), action)

        def play() -> None:
            self._undo = None
            if chosen == USUAL_ORDER:
                self._usual_order_in = self.game.turn
            self._apply(self.game.legal_actions()[0] if chosen == USUAL_ORDER else chosen)

        return self._change_for(seat, play)

    def step(self) -> None:
        """Play what is `due` in a paced match: a forced pass, or bots until something happens."""

        def play() -> None:
            told = len(self._story)
            if self.due == "pass":
                self._apply(PASS)
            else:
                self._play_while(lambda: self.due == "bot" and len(self._story) == told)

        if self.due:
            self._change(play)

    def resign(self, seat: int | str) -> Update:
        """Take a person out of the game, whoever is deciding, and return that person's update."""
        seat = self._person(seat)

        def leave() -> None:
            self._undo = None
            self._events += self._unrecorded(self.game.resign(seat))

        return self._change_for(seat, leave)

    def undo(self, seat: int | str, revision: int) -> Update:
        """Take back a person's last choice and all that followed, or ask the others to agree.

        Nobody is asked if nothing has been revealed since. Otherwise the update's `undo` lists
        the people who must call `answer_undo`. Raise IllegalAction if there is no such choice.
        """
        seat = self._person(seat)
        self._check_latest(revision)
        if self._undo:
            raise IllegalAction(f"{self._name(self._undo.seat)} has asked to undo already")
        earlier = before_last_choice(self.game, seat, self._automatic)
        request = UndoRequest(
            seat,
            earlier.turn,
            len(earlier.story),
            must_agree(self.game, earlier, seat, self.people),
        )
        return self._change_for(seat, lambda: self._undo_if_agreed(request))

    def answer_undo(self, seat: int | str, revision: int, agree: bool) -> Update:
        """Agree to the request to undo, or end it. The person who asked can end it too."""
        seat = self._person(seat)
        self._check_latest(revision)
        if not isinstance(agree, bool):
            raise BadInput(f"agree: expected True or False, not {quote(agree)}")
        if not (asked := self._undo) or seat not in (asked.seat, *asked.waiting_for):
            raise IllegalAction("no request to undo waits for your answer")
        request = evolve(asked, waiting_for=less(asked.waiting_for, [seat]))

        def answer() -> None:
            self._undo = None
            if agree:
                self._undo_if_agreed(request)

        # The others answer the same revision, so it stays until the request is settled.
        return self._change_for(seat, answer, revises=not (agree and request.waiting_for))

    # Judging a move.

    def _seat(self, seat: object) -> int:
        return parse_seat(seat, self.game.players, "seat")

    def _name(self, seat: int) -> str:
        return self.game.players[seat].name

    def _person(self, seat: object) -> int:
        if (number := self._seat(seat)) not in self.people:
            raise IllegalAction(f"{self._name(number)} is played by a bot")
        if self.game.over:
            raise IllegalAction("the game is over")
        return number

    def _check_latest(self, revision: object) -> None:
        if _number(revision, self.revision, "revision") != self.revision:
            raise StaleMove(f"the game has moved on, from revision {revision} to {self.revision}")

    def _decider(self, seat: int) -> int:
        if (decider := self.game.decider) != seat and decider is not None:
            raise IllegalAction(
                f"it is for {self._name(decider)} to decide, not {self._name(seat)}"
            )
        return seat

    def _legal_action(self, seat: int, text: str) -> Action:
        try:
            return self.game.parse_action(text)
        except MalformedAction:
            raise
        except IllegalAction:
            view = self.game.view(seat)
            if action(text) == USUAL_ORDER and shortcut(view):
                return USUAL_ORDER
            if isinstance(view, CityView) and (reason := reason_against(self.game, view, text)):
                raise IllegalAction(reason) from None
            raise

    # Changing the match.

    def _change_for(self, seat: int, change: Callable[[], None], revises: bool = True) -> Update:
        since = self.revision
        self._change(change, revises)
        return self.update(seat, since)

    def _change(self, change: Callable[[], None], revises: bool = True) -> None:
        """Make a change, play on and store the match, or else leave it all as it was."""
        if self.revision >= MAX_MOVES:
            raise KotxError(f"a match has at most {MAX_MOVES:,} revisions")
        before = {**vars(self), "_events": [*self._events]}

        def change_and_store() -> None:
            change()
            self._play_while(self._goes_on_at_once)
            if revises:
                self._lengths += (len(self._story),)
            if self.store:
                self.store(self.dumps())

        try:
            self.game.all_or_nothing(change_and_store)
        except BaseException:
            vars(self).update(before)
            raise

    def _goes_on_at_once(self) -> bool:
        if due := self.due:
            return not self._paced or (due == "pass" and len(self.people) == 1)
        asked = self.game.pending
        in_usual_order = self._usual_order_in == self.game.turn and not self._undo
        return in_usual_order and isinstance(asked, Decision) and asked.moment == "resolve"

    def _play_while(self, goes_on: Callable[[], bool]) -> None:
        """Play the bots' moves, and for a person the first action: the pass, or the next face."""
        game = self.game
        for _ in range(MAX_MOVES):
            if not goes_on():
                return
            if game.record and not self.due:
                self._automatic += (len(game.record.moves),)
            bot = self._seats.bots.get(game.decider or 0)
            self._apply(ask(bot, game) if bot else game.legal_actions()[0])
        raise KotxError(f"the bots made {MAX_MOVES:,} moves, and no person was asked")

    def _apply(self, chosen: str) -> None:
        self._events += self._unrecorded(self.game.apply(chosen))

    def _unrecorded(self, events: list[Event]) -> Sequence[Event]:
        return () if self.game.record else events

    def _undo_if_agreed(self, request: UndoRequest) -> None:
        if request.waiting_for:
            self._undo = request
        else:
            self.game.restore(before_last_choice(self.game, request.seat, self._automatic))
            made = len(self.game.record.moves) if self.game.record else 0
            self._automatic = tuple(place for place in self._automatic if place < made)
            self._usual_order_in = None
            self._seats.renew_bots()

    # Storing it.

    def dumps(self) -> str:
        """Return the match as versioned JSON, with every secret. `kotx.loads` opens its game."""
        summary = files.Summary.of(self.game)
        state = files.State(
            files.VERSION, self._lengths, self._automatic, self._paced, self._undo, summary
        )
        return files.write(self.game, self.played_by, state)

    @classmethod
    def loads(
        cls,
        text: str,
        played_by: PlayedBy | None = None,
        *,
        plugins: Iterable[PluginLike] = (),
        bot_seed: int | None = None,
        paced: bool | None = None,
        store: Store | None = None,
        source: str = "match",
    ) -> Self:
        """Go on with a match that `dumps` wrote, or with a game's save or record.

        `played_by` and `paced` replace what is stored. The first is needed for a bot of your own.
        `plugins` is as for `kotx.loads`, and errors name the text as `source`.
        """
        played, state = files.read(text, source)
        if played_by is None:
            files.check_names_no_code(played, source)
        match = cls.__new__(cls)
        game = load_text(text, plugins, source)
        paced = state.paced if paced is None else paced
        match._seat_players(game, played_by or played or None, bot_seed, paced, store)
        match._automatic = state.automatic
        match._lengths = tuple(min(length, len(match._story)) for length in state.lengths)
        if (asked := state.undo) and {asked.seat, *asked.waiting_for} <= {*match.people}:
            match._undo = asked
        if not match._lengths or match._goes_on_at_once():
            match._change(lambda: None)
        return match

    def __repr__(self) -> str:
        return f"<match of {self.game.rules.title}, at revision {self.revision}>"


def new_match(
    game: str,
    players: Players,
    played_by: PlayedBy | None = None,
    *,
    paced: bool = False,
    store: Store | None = None,
    **options: Any,
) -> Match:
    """Begin a recorded game, and return its match. Raise BadInput for an invalid option.

    `game`, `players` and the `options` are those of `new_game`, and the rest are those of `Match`.
    A `seed` also fixes the bots' choices.
    """
    options["record"] = True
    begun = new_game(game, players, **options)
    return Match(begun, played_by, bot_seed=options.get("seed"), paced=paced, store=store)


def _number(given: object, most: int, name: str) -> int:
    if type(number := as_int(given)) is not int or not 0 <= number <= most:
        raise BadInput(f"{name}: expected a whole number from 0 to {most}, not {quote(given)}")
    return number
