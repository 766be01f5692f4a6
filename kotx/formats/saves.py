"""A paused game as plain data, and back."""

import json
import zlib
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from functools import cache
from types import NoneType
from typing import TYPE_CHECKING, Any, get_args, get_origin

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
_VERIFIED = object()  # takes the place of a checksum that was found to be right
_CHECKED = ("setup", "start", "moves", "story", "state")
encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_canonical = json.JSONEncoder(separators=(",", ":"), check_circular=False, sort_keys=True).encode


@attrs.frozen
class _Paused:
    table: Any
    plugins: dict[str, Any]
    agenda: tuple[Step, ...]
    rng: Rng
    stepwise: bool


class _SaveReader(Reader):
    def converter(self, detailed: bool) -> "Converter":
        return _converter(detailed)


def plain(record: object) -> Any:
    """Return a record as JSON data. Fields at their default are left out."""
    return _converter(False).unstructure(record)


def round_trip(value: object, kind: Any, written_as: Any) -> Any:
    """Return a value as a save would load it into a field of this type, or raise an error."""
    reader = _SaveReader()
    text = encode(_converter(False).unstructure(value, written_as))
    loaded = reader.read(parse_any_json(text, ""), kind, "")
    raise_if_errors(reader.faults[:1])
    return loaded


def write(kind: str, **fields: object) -> str:
    """Return the text of a file of this kind."""
    return encode({"format": f"kotx-{kind}", "version": VERSION, **fields})


def read(text: str, kinds: tuple[str, ...], source: str) -> tuple[str, dict[str, Any]]:
    """Return the kind of a file, and its fields, among them its `version`."""
    fields = parse_json(text, source)
    kind = slug(str(fields.pop("format", ""))).removeprefix("kotx-")
    if kind not in kinds:
        expected = " or ".join(f"'kotx-{kind}'" for kind in kinds)
        raise BadInput(f"format: this is not a file of the format {expected}", source=source)
    check_version(fields.get("version"), VERSION, source)
    if _is_untouched(text, kind, fields):
        fields["checksum"] = _VERIFIED
    elif ".0" in text:  # up to 0.2.0, the checksum was of a plugin's 1.0 as it was written
        as_written = _checked_text(json.loads(text.removeprefix("\ufeff")))
        if fields.get("checksum") == zlib.crc32(as_written.encode()):
            fields["checksum"] = _VERIFIED
    return kind, fields


def _is_untouched(text: str, kind: str, fields: Mapping[str, Any]) -> bool:
    """Try the checksum on the very text of `write_game`, which is quicker than encoding it anew."""
    if type(number := fields.get("checksum")) is not int:
        return False
    body = text.removeprefix(_head(kind)).removesuffix(f',"checksum":{number}}}')
    for key in fields.keys() & _CHECKED:
        body = body.replace(f'"{key}":', "", 1)
    return body.isascii() and number == zlib.crc32(f"[{body}]".encode())


def is_whole(fields: Mapping[str, Any]) -> bool:
    """Return True if the fields that `read` gave have not been edited."""
    return (given := fields.get("checksum")) is _VERIFIED or given == checksum(fields)


def write_game(kind: str, game: Game[Any], setup: object, **history: object) -> str:
    """Return the text of a file with a game's plain set-up, any history, its state and a checksum.

    Most fields are written with sorted keys, as the checksum takes them, and so are encoded once.
    The order of the keys may matter in a position, and in the state of an outside plugin.
    """
    fields = {"setup": setup, **history, "state": plain_state(game)}
    try:
        texts = {key: _canonical(fields[key]) for key in _CHECKED if key in fields}
        number = _checksum_of(f"[{','.join(texts.values())}]", fields)
    except (TypeError, ValueError, RecursionError) as error:
        raise PluginError(f"the game holds something that is not plain data: {error}") from None
    for key in fields.keys() & (("start", "state") if game.rules.outside else ("start",)):
        texts[key] = encode(fields[key])
    body = "".join([f'"{key}":{text},' for key, text in texts.items()])
    return f'{_head(kind)}{body}"checksum":{number}}}'


def _head(kind: str) -> str:
    return f'{{"format":"kotx-{kind}","version":{VERSION},'


def plain_state(game: Game[Any]) -> dict[str, Any]:
    """Return all that changes in a game, as JSON data."""
    game.check_whole()
    plain = _converter(False).unstructure
    state: dict[str, Any] = plain(
        _Paused(game.table, {}, tuple(game.agenda), game.rng, game.stepwise)
    )
    state["plugins"] = {name: plain(value) for name, value in game.table.states.items()}
    return state


def from_fields(
    rules: Rules[T], fields: Mapping[str, Any], source: str, *, check: bool = True
) -> Game[T]:
    """Return the game that `write_game` described.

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
    if not is_whole(fields) or not paused.agenda:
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
    return _checksum_of(_checked_text(fields), fields)


def _checksum_of(text: str, fields: Mapping[str, Any]) -> int:
    if ".0" in text:  # a JSON library may write 1.0 back as 1
        text = _checked_text(with_ints(fields))
    return zlib.crc32(text.encode())


def _checked_text(fields: Mapping[str, Any]) -> str:
    return _canonical([fields[key] for key in _CHECKED if key in fields])


@cache
def _converter(detailed: bool) -> "Converter":
    """Return a converter that also knows the types that only saves hold."""
    from cattrs.fns import identity

    shared = new_converter(detailed)
    writer_of: Callable[[Any], Any] = cache(shared.get_unstructure_hook)
    reader_of: Callable[[Any], Any] = cache(shared.get_structure_hook)

    def write_step(step: Step) -> dict[str, Any]:
        return {"step": step.tag, **writer_of(type(step))(step)}

    def write_items(kind: Any) -> Callable[[Any], Any]:
        if (item := get_args(kind)[0]) in (str, int):
            return identity
        write_item = shared.get_unstructure_hook(item, cache_result=False)
        return lambda items: [*map(write_item, items)]

    def read_step(raw: Any, base: type) -> Step:
        fields = dict(raw if type(raw) is dict else shared.structure(raw, dict[str, Any]))
        tag = fields.pop("step", None)
        if not isinstance(tag, str) or not issubclass(cls := STEPS.get(tag, NoneType), base):
            raise ValueError(describe_unknown("step", tag, STEPS))
        step: Step = reader_of(cls)(fields, cls)
        if isinstance(step, Store):
            plugins = _rules.get().plugins
            if step.plugin not in plugins:
                raise ValueError(describe_unknown("plugin", step.plugin, plugins))
            step.state = shared.structure(step.state, plugins[step.plugin].state_type)
        return step

    def is_family(kind: Any) -> bool:
        return isinstance(kind, type) and issubclass(kind, Step) and not attrs.has(kind)

    def is_row(kind: Any) -> bool:
        return get_origin(kind) is tuple and get_args(kind)[1:] == (...,)

    exact: dict[Any, Callable[[Any, Any], Any]] = {
        Action: lambda raw, _: action(shared.structure(raw, str)),
        NoneType: lambda raw, _: _read_null(raw),
    }
    shared.register_unstructure_hook_factory(is_row, write_items)
    shared.register_unstructure_hook_func(is_family, write_step)
    shared.register_structure_hook_func(is_family, read_step)
    for kind, hook in exact.items():
        shared.register_structure_hook(kind, hook)
    return shared


def _read_null(raw: object) -> None:
    if raw is not None:
        raise ValueError(f"expected null, not {quote(raw)}")
