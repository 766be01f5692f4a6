"""The pack's state for one of a host's games: setting it up, reading, copying and saving it."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from typing import TYPE_CHECKING, Any, Literal, Self

from attrs import evolve

from kotx.assembly.discovery import PluginLike
from kotx.assembly.new import Players, Source, make_setup, with_beauty_given
from kotx.assembly.storage import outside_plugins, plain_setup, read_setup
from kotx.core.chance import Rng, is_manual
from kotx.core.errors import BadInput, quote
from kotx.core.events import Event
from kotx.core.game import Game
from kotx.core.steps import Decision
from kotx.core.table import parse_seat
from kotx.core.words import slug
from kotx.embed.description import TableReader
from kotx.embed.host import IDLE, HostRules, HostTable, PackView, Return
from kotx.embed.hosting import HostSetup, host_rules, with_decks
from kotx.embed.moments import MOMENTS, OutOfOrder
from kotx.embed.omissions import calls_to_watch
from kotx.embed.requests import Policy, Request, as_action, describe_request, request_at
from kotx.formats import saves
from kotx.formats.positions import PositionReader
from kotx.kaiju import IN_PLAY
from kotx.kaiju.base.effects import Effect
from kotx.migrations import upgrade

if TYPE_CHECKING:
    from kotx.assembly.catalogue import Catalogue

Answer = list[Effect | Request]
"""What a `Pack` call returns: effects to apply in order, and then at most one request."""
_SET_BY_ADOPTING = ("_game", "_reader", "_made", "_before_call", "events")


class PackState:
    """The part of Pack that keeps its state: set-up, requests, views, copies and saves."""

    def __init__(
        self,
        game: str,
        players: Players,
        *,
        moments: Iterable[str] | None = None,
        tower: bool = True,
        evolutions: bool | Sequence[str] = True,
        stand_in: bool = False,
        beauty: bool | int | str = False,
        skip_passes: bool = False,
        leave_out: Iterable[str] = (),
        tower_face: str | None = None,
        pack: Source | None = None,
        expansions: Iterable[Source] = (),
        plugins: Iterable[PluginLike] = (),
        position: Mapping[str, Any] | None = None,
        seed: int | None = None,
        chance: Literal["seeded", "manual"] = "seeded",
        policy: Policy | None = None,
    ) -> None:
        """Set the pack up. Raise BadInput if an option is invalid.

        Args:
            game: `"tokyo"` or `"new-york"`.
            players: the monsters in seat order, with None for any that kotx need not know; or a
                dict from players' names to their monsters.
            moments: the methods that the host will call. A part or card that needs any other is
                refused. Without it, the pack watches for a needed call that never comes.
            evolutions: True gives a deck to King Kong, and to any monster that has one in `pack` or
                `expansions`. A list names the monsters that have decks.
            stand_in: give the stand-in deck to every seat that `evolutions` gives none.
            skip_passes: send no request whose only option is `pass`, as in `new_game`.
            leave_out: the evolutions to play without.
            tower, beauty, tower_face, pack, expansions, plugins, seed: as for `new_game`.
            position: start from this state, with no set-up. If it has `active`, that seat's turn
                has already begun.
            chance: with `"manual"`, throws and draws come to the host as requests.
            policy: a function that answers requests as they arise, so that the host sees only
                effects. If it raises an error, the request stays open, and `answer` returns the
                effects that were held up.
        """
        options: dict[str, Any] = {"tower": tower, "evolutions": evolutions, "beauty": beauty}
        options |= {"pack": pack, "expansions": expansions, "tower_face": tower_face}
        options["skip_passes"] = skip_passes
        if not isinstance(stand_in, bool):
            raise BadInput(f"stand_in: expected true or false, not {quote(stand_in)}")
        game_setup, outside = make_setup(game, players, plugins=plugins, cards=False, **options)
        setup = HostSetup(
            with_decks(game_setup, outside, stand_in),
            MOMENTS if moments is None else _method_names(moments),
            _ids(leave_out, "leave_out"),
        )
        rules = host_rules(setup, outside)
        if setup.game.beauty is True:
            setup = evolve(setup, game=with_beauty_given(setup.game, rules, position))
            rules = host_rules(setup, outside)
        table: Any
        given = (
            rules.default_position if position is None else PositionReader(rules).position(position)
        )
        if position is None:
            table = rules.initial_table.copy()
            table.stage = "set-up"
        else:
            table = rules.table_at(given)
            rules.check(table, "position")
        table.missing = calls_to_watch(rules) if moments is None else ()
        if position and "active" in position:
            table.join_turn()
        else:
            table.stayed_out = tuple([n for n in range(len(rules.players)) if not table.inside(n)])
        agenda = [Return(), *rules.all_setup_steps(table, given)[::-1]]
        self._adopt(Game(rules, table, agenda, Rng.seeded(seed, is_manual(chance))), policy)
        self._game.run()

    def _adopt(self, game: Game[Any, Any, Any], policy: Policy | None) -> Self:
        if policy is not None and not callable(policy):
            raise BadInput(f"policy: expected a function of one request, not {quote(policy)}")
        self._game: Game[HostTable, Any, HostRules] = game
        self._reader = TableReader(len(game.table.monsters))
        self._made: set[str] = set()  # the calls that have been found among the declared moments
        self._before_call: Game[HostTable] | None = None
        self.policy = policy
        self.events: list[Event] = []
        """What the last call made happen, as sentences for a log."""
        return self

    @property
    def request(self) -> Request | None:
        """The request that waits for an answer, if any."""
        return request_at(self._game.pending)

    def answer(self, answer: object) -> Answer:
        """Answer the open request with an option, the faces thrown or the card drawn.

        Raise OutOfOrder if no request is open, and IllegalAction if the answer does not fit.
        """
        game = self._game
        if not (isinstance(game.pending, Decision) and isinstance(answer, str)):
            if (request := self.request) is None:
                raise OutOfOrder("there is no request to answer")
            answer = as_action(request, answer)
        return self._hand_over(game.apply(answer))

    def _hand_over(self, events: list[Event]) -> Answer:
        game = self._game
        self.events = events
        request = None
        try:
            while game.pending is not IDLE and (request := request_at(game.pending)):
                if not self.policy or (answer := self.policy(request)) is None:
                    break
                events += game.apply(as_action(request, answer))
                request = None
        finally:  # the effects have changed kotx's copy of the table
            for effect in game.table.outbox:
                self._reader.forget(effect.seat)
            if "max_health" in game.table.listeners:
                self._reader.forget()
        effects, game.table.outbox = game.table.outbox, ()
        return [*effects, request] if request else [*effects]

    def position(self) -> dict[str, Any]:
        """Return the levels, Beauty and cards, secrets included, in the form of `position=`."""
        return {"seats": self._game.position()["seats"]}

    def view(self, seat: int | str | None) -> PackView:
        """Return what a seat may know of each plugin. None gives a spectator's view."""
        return PackView(self._game.plugin_views(None if seat is None else self._seat(seat)))

    def catalogue(self) -> "Catalogue":
        """Return the game's fixed data, such as the card texts and the tower."""
        from kotx.assembly.catalogue import catalogue

        return catalogue(self._game)

    def copy(self, seed: int | None = None, *, seen_by: int | str | None = None) -> Self:
        """Return an independent copy that shares the policy and any attributes of your own.

        The arguments are as in `Game.clone`.
        """
        game = self._game.clone(seed, seen_by=None if seen_by is None else self._seat(seen_by))
        twin = object.__new__(type(self))._adopt(game, self.policy)
        for name, value in self._own_attributes().items():
            setattr(twin, name, value)
        return twin

    def _own_attributes(self) -> dict[str, Any]:
        """Return the policy, and whatever a host or a subclass has set on the pack."""
        state: Any = object.__getstate__(self)
        found = state[0] | state[1] if isinstance(state, tuple) else state  # the second are slots
        return {name: value for name, value in found.items() if name not in _SET_BY_ADOPTING}

    def dumps(self) -> str:
        """Return the pack's state as versioned JSON, an open request included."""
        game = self._game
        return saves.write_game("pack-state", game, plain_setup(game.rules.setup))

    @classmethod
    def loads(
        cls, text: str, *, policy: Policy | None = None, plugins: Iterable[PluginLike] = ()
    ) -> Self:
        """Return the pack in text that `dumps` wrote. Raise BadInput if the text is invalid."""
        source = "pack state"
        _, fields = saves.read(text, ("pack-state",), source)
        fields = upgrade(fields, source)
        setup = read_setup(saves.encode(fields.get("setup")), HostSetup, source)
        rules = host_rules(setup, outside_plugins(setup.game, plugins))
        return object.__new__(cls)._adopt(saves.from_fields(rules, fields, source), policy)

    def _seat(self, seat: object) -> int:
        return parse_seat(seat, self._game.table.players, "seat")

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self.copy()
        for name, value in self._own_attributes().items():
            setattr(twin, name, deepcopy(value, memo))  # a copied host's policy serves the copy
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        arguments = (type(self), self.dumps(), self._game.rules.outside)
        return _unpickle, arguments, (None, self._own_attributes())

    def __repr__(self) -> str:
        rules, request = self._game.rules, self.request
        waiting = f", waiting on {describe_request(request)}" if request else ""
        parts = ", ".join(name for name in rules.plugins if name != IN_PLAY)
        return f"<Pack for {rules.city.game} with {parts or 'nothing'}{waiting}>"


def _method_names(moments: Iterable[str]) -> tuple[str, ...]:
    return tuple([name.replace("-", "_") for name in _ids(moments, "moments")])


def _ids(names: Iterable[str], option: str) -> tuple[str, ...]:
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise BadInput(f"{option}: expected a list of names, not {quote(names)}")
    return tuple([slug(str(name)) for name in names])


def _unpickle(cls: type[PackState], text: str, plugins: Any) -> PackState:
    return cls.loads(text, plugins=plugins)
