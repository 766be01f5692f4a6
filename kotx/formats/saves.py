"""A paused game as plain data, and back."""

import json
import zlib
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from functools import cache
from types import NoneType
from typing import TYPE_CHECKING, Any

import attrs

from kotx.core.actions import Action, action
from kotx.core.chance import Rng
from kotx.core.effects import Store
from kotx.core.errors import (
    BadInput,
    KotxError,
    PluginError,
    describe_unknown,
    quote,
    raise_if_errors,
)
from kotx.core.game import Game
from kotx.core.rules import Rules, T
from kotx.core.steps import STEPS, Step
from kotx.core.words import slug
from kotx.formats.files import check_version, parse_any_json, parse_json, with_ints
from kotx.formats.reading import Reader, new_converter

if TYPE_CHECKING:
    from cattrs import Converter

VERSION = 4
DAMAGED = "checksum: the save was edited or damaged; to set a table up by hand, use a position"
_rules: ContextVar[Rules[Any]] = ContextVar("rules")
_encode = json.JSONEncoder(separators=(",", ":")).encode
_canonical = json.JSONEncoder(separators=(",", ":"), sort_keys=True).encode


@attrs.frozen
class _Paused:
    table: Any
    plugins: dict[str, Any]
    agenda: tuple[Step, ...]
    rng: Rng
    stepwise: bool


class _SaveReader(Reader):
    def converter(self) -> "Converter":
        return _converter()


def plain(record: object) -> Any:
    """Return a record as JSON data. Fields at their default are left out."""
    return _converter().unstructure(record)


def round_trip(value: object, kind: Any, written_as: Any) -> Any:
    """Return a value as a save would load it into a field of this type, or raise an error."""
    reader = _SaveReader()
    text = _encode(_converter().unstructure(value, written_as))
    loaded = reader.read(parse_any_json(text, ""), kind, "")
    raise_if_errors(reader.faults[:1])
    return loaded


def write(kind: str, **fields: object) -> str:
    """Return the text of a file of this kind."""
    return _encode({"format": f"kotx-{kind}", "version": VERSION, **fields})


def read(text: str, kinds: tuple[str, ...], source: str) -> tuple[str, dict[str, Any]]:
    """Return the kind of a file, and its fields, among them its `version`."""
    fields = parse_json(text, source)
    kind = slug(str(fields.pop("format", ""))).removeprefix("kotx-")
    if kind not in kinds:
        expected = " or ".join(f"'kotx-{kind}'" for kind in kinds)
        raise BadInput(f"format: this is not a file of the format {expected}", source=source)
    check_version(fields.get("version"), VERSION, source)
    if ".0" in text:  # up to 0.2.0, the checksum was of a plugin's 1.0 as it was written
        as_written = _checked_text(json.loads(text.removeprefix("\ufeff")))
        if fields.get("checksum") == zlib.crc32(as_written.encode()):
            fields["checksum"] = checksum(fields)
    return kind, fields


def to_fields(game: Game[Any], setup: object, **history: object) -> dict[str, Any]:
    """Return a game's plain set-up, any history and all that changes in it, with a checksum."""
    game.check_whole()
    states = {name: plain(state) for name, state in game.table.states.items()}
    state = plain(_Paused(game.table, {}, tuple(game.agenda), game.rng, game.stepwise))
    state["plugins"] = states
    fields = {"setup": setup, **history, "state": state}
    try:
        return {**fields, "checksum": checksum(fields)}
    except (TypeError, ValueError) as error:
        raise PluginError(f"the game holds something that is not plain data: {error}") from None


def from_fields(
    rules: Rules[T], fields: Mapping[str, Any], source: str, *, check: bool = True
) -> Game[T]:
    """Return the game that `to_fields` described.

    A record's end is read without `check`, since today's rules need not allow its table.
    """
    token = _rules.set(rules)
    try:
        return _read_game(rules, fields, source, check)
    finally:
        _rules.reset(token)


def _read_game(rules: Rules[T], fields: Mapping[str, Any], source: str, check: bool) -> Game[T]:
    reader = _SaveReader()
    paused = reader.read(fields.get("state"), _Paused, "state")
    raise_if_errors(reader.faults, source)
    table = reader.read(paused.table, rules.table_type, "state.table")
    if paused.plugins.keys() != rules.plugins.keys():
        reader.fault("state.plugins", f"expected exactly {list(rules.plugins)}")
    states = {
        name: reader.read(paused.plugins.get(name), plugin.state_type, f"state.plugins.{name}")
        for name, plugin in rules.plugins.items()
    }
    raise_if_errors(reader.faults, source)
    # No rule can vouch for the steps of a half-played turn, so an edited save is refused.
    if fields.get("checksum") != checksum(fields) or not paused.agenda:
        raise BadInput(DAMAGED, source=source)
    game = Game(rules, table, list(paused.agenda), paused.rng, paused.stepwise)
    try:
        rules.attach(table, states)
        if check:
            rules.check(table, source)
        game.run(asking_again=True)
    except KotxError:
        raise
    except Exception as error:
        raise BadInput(
            f"state: it does not fit this game ({quote(error)})", source=source
        ) from error
    return game


def checksum(fields: Mapping[str, Any]) -> int:
    """Return the checksum of the fields that describe the game."""
    text = _checked_text(fields)
    if ".0" in text:  # a JSON library may write 1.0 back as 1
        text = _checked_text(with_ints(fields))
    return zlib.crc32(text.encode())


def _checked_text(fields: Mapping[str, Any]) -> str:
    keys = ("setup", "start", "moves", "story", "state")
    return _canonical([fields[key] for key in keys if key in fields])


@cache
def _converter() -> "Converter":
    """Return a converter that also knows the types that only saves hold."""
    shared = new_converter()

    def write_step(step: Step) -> dict[str, Any]:
        return {"step": step.tag, **shared.unstructure(step)}

    def read_step(raw: Any, base: type) -> Step:
        fields = dict(raw if type(raw) is dict else shared.structure(raw, dict[str, Any]))
        tag = fields.pop("step", None)
        if not isinstance(tag, str) or not issubclass(STEPS.get(tag, NoneType), base):
            raise ValueError(describe_unknown("step", tag, STEPS))
        step: Step = shared.structure(fields, STEPS[tag])
        if isinstance(step, Store):
            plugins = _rules.get().plugins
            if step.plugin not in plugins:
                raise ValueError(describe_unknown("plugin", step.plugin, plugins))
            step.state = shared.structure(step.state, plugins[step.plugin].state_type)
        return step

    def is_family(kind: Any) -> bool:
        return isinstance(kind, type) and issubclass(kind, Step) and not attrs.has(kind)

    exact: dict[Any, Callable[[Any, Any], Any]] = {
        Action: lambda raw, _: action(shared.structure(raw, str)),
        NoneType: lambda raw, _: _read_null(raw),
    }
    shared.register_unstructure_hook_func(lambda kind: kind == tuple[str, ...], lambda words: words)
    shared.register_unstructure_hook_func(is_family, write_step)
    shared.register_structure_hook_func(is_family, read_step)
    for kind, hook in exact.items():
        shared.register_structure_hook(kind, hook)
    return shared


def _read_null(raw: object) -> None:
    if raw is not None:
        raise ValueError(f"expected null, not {quote(raw)}")
