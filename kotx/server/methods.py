"""The server's methods, each made from the Python call that it mirrors."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import attrs

import kotx
from kotx.core.errors import describe_unknown, quote, raise_if_errors
from kotx.core.game import Game
from kotx.core.native import method_doc
from kotx.embed import Pack

_OF_A_GAME = (
    *("apply", "resign", "undo", "clone", "view", "position", "legal_actions"),
    *("players", "turn", "decider", "chance", "over", "winners", "outcome", "story"),
)
_OVER = "True once the game has ended."  # an attribute's docstring is gone at run time
_NOT_JSON = ("policy",)


@attrs.frozen
class Method:
    """A function with named parameters. If it has a `receiver`, `id` gives its first argument."""

    function: Callable[..., Any]
    receiver: type[Any] | None
    parameters: Mapping[str, inspect.Parameter]

    def check(self, given: Mapping[str, Any]) -> None:
        """Raise BadInput unless these are its parameters. The function checks their values."""
        raise_if_errors(self._faults(given))

    def _faults(self, given: Mapping[str, Any]) -> Iterator[str]:
        for name, value in given.items():
            if name not in self.parameters:
                yield describe_unknown("parameter", name, self.parameters)
            elif self.parameters[name].annotation is bool and type(value) is not bool:
                yield f"{name}: expected true or false, not {quote(value)}"
        for name, parameter in self.parameters.items():
            if name not in given and parameter.default is parameter.empty:
                yield f"the parameter {name!r} is missing"

    def describe(self) -> dict[str, Any]:
        """Return what it does, and which parameters it must and may have."""
        required = [name for name, p in self.parameters.items() if p.default is p.empty]
        function = getattr(self.function, "func", self.function)
        about = inspect.getdoc(function) or method_doc(Game, function.__name__) or _OVER
        return {
            "about": about.partition("\n")[0],
            "required": ["id", *required] if self.receiver else required,
            "optional": [name for name in self.parameters if name not in required],
        }


def method(function: Any, receiver: type | None = None) -> Method:
    """Return the method for a function, a class or a property."""
    if inspect.isdatadescriptor(function):
        return Method(_getter(function), receiver, {})
    parameters = [*inspect.signature(function).parameters.values()][bool(receiver) :]
    return Method(function, receiver, {p.name: p for p in parameters if p.name not in _NOT_JSON})


def _getter(attribute: Any) -> Callable[[Any], Any]:
    def get(owner: Any) -> Any:
        return attribute.__get__(owner)

    get.__doc__, get.__name__ = attribute.__doc__, getattr(attribute, "__name__", "")
    return get


def last_events(owner: Game | Pack) -> list[kotx.Event]:
    """What the last call made happen."""
    return owner.events


def library_methods() -> dict[str, Method]:
    """Return the methods of games and packs, by name."""
    of_a_pack = [name for name in dir(Pack) if name[0] != "_" and name not in ("dumps", "loads")]
    return {
        "game.new": method(kotx.new_game),
        "game.load": method(kotx.loads),
        "game.save": method(kotx.dumps, Game),
        "game.catalogue": method(kotx.catalogue, Game),
        "game.events": method(last_events, Game),
        **{f"game.{name}": method(getattr(Game, name), Game) for name in _OF_A_GAME},
        "pack.new": method(Pack),
        "pack.load": method(Pack.loads),
        "pack.save": method(Pack.dumps, Pack),
        "pack.events": method(last_events, Pack),
        **{f"pack.{name}": method(getattr(Pack, name), Pack) for name in of_a_pack},
    }
