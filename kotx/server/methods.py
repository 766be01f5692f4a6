"""The server's methods, each made from the Python call that it mirrors."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from inspect import Parameter
from typing import Any, cast

import attrs

import kotx
from kotx.core.errors import BadInput, describe_unknown, quote, raise_if_errors
from kotx.core.game import Game
from kotx.core.words import pluralize
from kotx.embed import Pack
from kotx.match import Match, offered_games

_OF_A_GAME = (
    *("apply", "resign", "undo", "clone", "view", "position", "legal_actions"),
    *("players", "turn", "decider", "chance", "over", "winners", "outcome", "story"),
)
_OF_A_MATCH = (
    *("update", "move", "resign", "undo", "answer_undo", "hint", "step", "review", "catalogue"),
    *("revision", "played_by", "notices", "due", "steps"),
)
_NOT_IN_MATCH = ("chance", "record")
_NOT_JSON = ("policy",)
_ID = Parameter("id", Parameter.KEYWORD_ONLY, annotation=int)
_STATE = Parameter("state", Parameter.KEYWORD_ONLY, annotation=str, default=None)
_STATELESS = Parameter("stateless", Parameter.KEYWORD_ONLY, annotation=bool, default=False)
_NAMING: dict[type | None, list[Parameter]] = {
    Game: [_ID],
    Match: [_ID],
    Pack: [_ID.replace(default=None), _STATE],
    None: [],
}


@attrs.frozen
class Method:
    """A function to call. If it has a `receiver`, an `id` or a `state` gives its first argument."""

    function: Callable[..., Any]
    receiver: type[Any] | None
    parameters: Mapping[str, Parameter]
    """In the order in which a list gives them: those without a default come first."""
    for_server: tuple[str, ...]
    """The parameters that the function does not take."""

    def read(self, params: object) -> dict[str, Any]:
        """Return a request's parameters by name, or raise BadInput. The function checks values."""
        if isinstance(params, list):
            if len(params) > (most := len(self.parameters)):
                raise BadInput(f"params: expected at most {pluralize(most, 'parameter')}")
            pairs = zip(self.parameters.values(), params, strict=False)
            params = {p.name: v for p, v in pairs if v is not None or p.default is p.empty}
        if not isinstance(params, dict):
            raise BadInput(f"params: expected an object or a list, not {quote(params)}")
        raise_if_errors(self._faults(params))
        return params

    def _faults(self, given: Mapping[str, Any]) -> Iterator[str]:
        for name, value in given.items():
            if name not in self.parameters:
                yield describe_unknown("parameter", name, self.parameters)
            elif self.parameters[name].annotation is bool and type(value) is not bool:
                yield f"{name}: expected true or false, not {quote(value)}"
        for name, parameter in self.parameters.items():
            if name not in given and parameter.default is parameter.empty:
                yield f"the parameter {name!r} is missing"
        if self.receiver is Pack and (given.get("id") is None) == (given.get("state") is None):
            yield "give either the pack's 'id' or its 'state'"


def method(function: Any, receiver: type | None = None, *more: Parameter) -> Method:
    """Return the method for a function, a class or a property."""
    if inspect.isdatadescriptor(function):
        function, own = cast(Any, function).__get__, []
    else:
        own = [*inspect.signature(function).parameters.values()][bool(receiver) :]
    if own and own[-1].kind is Parameter.VAR_KEYWORD:  # `match.new` takes a game's options
        options = inspect.signature(kotx.new_game).parameters.values()
        own[-1:] = [p for p in options if p.kind is p.KEYWORD_ONLY and p.name not in _NOT_IN_MATCH]
    added = [p for p in (*_NAMING[receiver], *more) if p.name not in (each.name for each in own)]
    ordered = sorted((*added, *own), key=lambda p: p.default is not p.empty)
    parameters = {p.name: p for p in ordered if p.name not in _NOT_JSON}
    return Method(function, receiver, parameters, tuple(p.name for p in added))


def last_events(owner: Game | Pack) -> list[kotx.Event]:
    """Return what the last call made happen."""
    return owner.events


def library_methods() -> dict[str, Method]:
    """Return the methods of games, matches and packs, by name."""
    of_a_pack = [name for name in dir(Pack) if name[0] != "_" and name not in ("dumps", "loads")]
    return {
        "game.new": method(kotx.new_game),
        "game.load": method(kotx.loads),
        "game.save": method(kotx.dumps, Game),
        "game.catalogue": method(kotx.catalogue, Game),
        "game.events": method(last_events, Game),
        **{f"game.{name}": method(getattr(Game, name), Game) for name in _OF_A_GAME},
        "match.save": method(Match.dumps, Match),
        **{f"match.{name}": method(getattr(Match, name), Match) for name in _OF_A_MATCH},
        "kotx.games": method(offered_games),
        "pack.new": method(Pack, None, _STATELESS),
        "pack.load": method(Pack.loads, None, _STATELESS),
        "pack.save": method(Pack.dumps, Pack),
        "pack.events": method(last_events, Pack),
        **{f"pack.{name}": method(getattr(Pack, name), Pack) for name in of_a_pack},
    }
