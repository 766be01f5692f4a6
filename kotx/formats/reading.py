"""Turning plain data into records, strictly, with every fault reported at its place."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args, get_origin

import attrs

from kotx.core.errors import MAX_FAULTS, describe_unknown, quote
from kotx.core.words import slug
from kotx.formats.files import as_int

if TYPE_CHECKING:
    from cattrs import Converter

_words: ContextVar[Mapping[str, Sequence[str]]] = ContextVar("words")
_NAMES = {int: "a whole number", str: "text", bool: "true or false", list: "a list"}
_TEXT = {str}
_JOINERS = dict.fromkeys((0x200C, 0x200D))  # invisible, but part of emoji and of some scripts


def known(kind: str) -> Callable[[object], str]:
    """Return a validator for `Annotated` that accepts the game's ids of a kind, such as `face`.

    A plugin adds kinds of its own with `words`.
    """
    return lambda raw: _one_of(kind, raw, _words.get().get(kind, ()))


def one_of(*choices: str, also: str = "") -> Callable[[object], str]:
    """Return a parser, for `Annotated`, of these words, and the game's of the kind `also`."""
    return lambda raw: _one_of("value", raw, (*choices, *_words.get({}).get(also, ())))


def between(least: int, most: int) -> Callable[[object], int]:
    """Return a validator for `Annotated` that accepts a whole number from `least` to `most`."""

    def read(raw: object) -> int:
        number = raw if type(raw) is int else as_int(raw)
        if type(number) is not int or not least <= number <= most:
            raise ValueError(f"expected a whole number from {least} to {most}, not {quote(raw)}")
        return number

    return read


def _name(raw: object) -> str:
    name = unicodedata.normalize("NFC", " ".join(_exactly(str, raw).split()))
    if not slug(name) or len(name) > 80:
        raise ValueError(
            f"a name has a letter, digit or emoji, and at most 80 characters: {quote(raw)}"
        )
    if not name.translate(_JOINERS).isprintable():
        raise ValueError(f"a name cannot hold control characters: {quote(raw)}")
    return name


def _id(raw: object) -> str:
    return slug(_name(raw))


Name = Annotated[str, _name]
"""A printable name of at most 80 characters."""
Id = Annotated[str, _id]
"""A name in lower case, with hyphens for spaces and no punctuation."""
Basis = Literal["rulebook", "ruling", "adapted"]
"""Where a rule or card comes from: a rulebook, our ruling, or our adaptation."""


class Reader:
    """Reads data piece by piece and collects the faults. Keywords give the ids for `known`."""

    def __init__(self, **words: Sequence[str]) -> None:
        self.words = words
        self.faults: list[str] = []

    def fault(self, place: str, cause: str) -> None:
        """Note a fault at a place in the data."""
        fault = f"{place}: {cause}" if place else cause
        self.faults.append(fault.encode(errors="backslashreplace").decode())

    @property
    def full(self) -> bool:
        """True once it has as many faults as an error lists, so that reading on is a waste."""
        return len(self.faults) >= MAX_FAULTS

    def converter(self, detailed: bool) -> "Converter":
        """Return the cattrs converter that it reads with."""
        return converter(detailed)

    def words_for(self, kind: Any) -> Mapping[str, Sequence[str]]:
        """Return the ids that a value of this type may use."""
        return self.words

    def read(self, raw: object, kind: Any, place: str) -> Any:
        """Return the value as this type, or note its faults and return None."""
        if self.full:
            return None
        token = _words.set(self.words_for(kind))
        try:
            try:
                return self.converter(False).structure(raw, kind)
            except Exception:  # read it again, to learn of every fault and its place
                return self.converter(True).structure(raw, kind)
        except (ExceptionGroup, ValueError, RecursionError) as error:
            for where, cause in islice(_explain(error, raw, place), MAX_FAULTS):
                self.fault(where.lstrip("."), cause)
            return None
        finally:
            _words.reset(token)

    def keys(self, raw: object, kinds: Mapping[str, Any], place: str) -> dict[str, Any]:
        """Read a table whose keys are all optional, leaving out those with faults."""
        values = {}
        for given, value in (self.read(raw, dict[Any, Any], place) or {}).items():
            if self.full:
                break
            key = _key(given, kinds)
            before = len(self.faults)
            if key not in kinds:
                self.fault(place, self.unknown_key(str(given), kinds))
            elif key in values:
                self.fault(place, f"{key!r} is given twice, in two spellings")
            else:
                value = self.read(value, kinds[key], f"{place}.{key}")
            if len(self.faults) == before:
                values[key] = value
        return values

    def unknown_key(self, key: str, keys: Iterable[str]) -> str:
        """Return the message for a key that is not known."""
        return describe_unknown("key", key, keys)


def _key(given: object, keys: Mapping[str, Any]) -> str:
    """Return the key that was meant, whatever its letter case, spaces and hyphens."""
    typed = slug(str(given))
    return typed if typed in keys else typed.replace("-", "_")


def _exactly(kind: type, raw: Any) -> Any:
    if not isinstance(raw, kind) or (kind is int and isinstance(raw, bool)):
        raise ValueError(f"expected {_NAMES[kind]}, not {quote(raw)}")
    return raw


def _text(raw: object, kind: type[str]) -> str:
    text: str = raw if type(raw) is str else _exactly(str, raw)
    if not text.isascii() and any("\ud800" <= character <= "\udfff" for character in text):
        raise ValueError(f"half of a Unicode surrogate pair is not valid text: {quote(raw)}")
    return kind(text)


def _whole(raw: object, kind: type[int]) -> int:
    number: int = raw if type(raw) is int else _exactly(int, as_int(raw))
    if number.bit_length() > 64:
        raise ValueError(f"a number has at most 64 bits, not {number.bit_length()}")
    return number if kind is int else kind(number)


class _Unknown(ValueError):
    """Finding what was meant is slow, so it waits until the fault is shown."""

    def __str__(self) -> str:
        return describe_unknown(*self.args)


def _one_of(kind: str, raw: object, choices: Sequence[str]) -> str:
    if isinstance(raw, str) and raw in choices:
        return str(raw)
    raw = as_int(raw)
    if type(raw) not in (str, int) or (word := slug(str(raw))) not in choices:
        raise _Unknown(kind, raw, choices)
    return word


def _table(raw: object) -> Mapping[Any, Any]:
    if type(raw) is not dict and not isinstance(raw, Mapping):
        raise ValueError(f"expected a table of keys, not {quote(raw)}")
    return raw


@cache
def converter(detailed: bool) -> "Converter":
    """Return the strict converter that all threads share."""
    return new_converter(detailed)


def new_converter(detailed: bool) -> "Converter":
    """Return a cattrs converter that refuses where cattrs would coerce.

    One that is not `detailed` is quicker, but stops at the first fault, with any kind of error.
    """
    from cattrs import Converter
    from cattrs.cols import homogenous_tuple_structure_factory, mapping_structure_factory
    from cattrs.gen import make_dict_structure_fn

    strict = Converter(detailed_validation=detailed, forbid_extra_keys=True, omit_if_default=True)

    def record(cls: Any) -> Callable[[Any, Any], Any]:
        structure = make_dict_structure_fn(cls, strict, _cattrs_forbid_extra_keys=detailed)
        fields = attrs.fields_dict(cls)
        keys = frozenset(name for name in fields if fields[name].init)

        def read(raw: Any, _: Any) -> Any:
            if not keys.issuperset(raw if type(raw) is dict else _table(raw)):
                raw = _once_each(raw, {_key(key, fields): value for key, value in raw.items()})
                if not (detailed or keys.issuperset(raw)):
                    raise ValueError("an unknown key")
            return structure(raw, cls)

        return read

    def sequence(kind: Any) -> Callable[[Any, Any], Any]:
        item, *_, last = get_args(kind)
        factory: Any = homogenous_tuple_structure_factory if last is ... else _fixed
        structure = factory(kind, strict)
        of_text = (item, last) == (str, ...)

        def read(raw: Any, _: Any) -> Any:
            items = raw if type(raw) in (list, tuple) else _exactly(list, raw)
            if of_text and _TEXT.issuperset(map(type, items)) and "".join(items).isascii():
                return tuple(items)  # only ids, as in most of a save
            return structure(items, kind)

        return read

    def mapping(kind: Any) -> Callable[[Any, Any], Any]:
        structure: Any = mapping_structure_factory(kind, strict)
        return lambda raw, _: _once_each(raw, structure(_table(raw), kind))

    def annotated(kind: Any) -> Callable[[Any, Any], Any]:
        read = get_args(kind)[1]
        return lambda raw, _: read(raw)

    def made_of(origin: object) -> Callable[[Any], bool]:
        return lambda kind: get_origin(kind) is origin

    # By class, since cattrs' own hooks for these outrank a predicate.
    strict.register_structure_hook(int, _whole)
    strict.register_structure_hook(str, _text)
    strict.register_structure_hook(bool, lambda raw, _: _exactly(bool, raw))
    strict.register_structure_hook_func(
        made_of(Literal), lambda raw, kind: _one_of("value", raw, get_args(kind))
    )
    strict.register_structure_hook_factory(attrs.has, record)
    strict.register_structure_hook_factory(made_of(tuple), sequence)
    strict.register_structure_hook_factory(made_of(dict), mapping)
    strict.register_structure_hook_factory(made_of(Annotated), annotated)
    return strict


def _fixed(kind: Any, strict: "Converter") -> Callable[[Any, Any], Any]:
    kinds = get_args(kind)

    def read(raw: Any, _: Any) -> Any:
        if len(raw) != len(kinds):
            raise ValueError(f"expected a list of {len(kinds)}, not {quote(raw)}")
        return tuple(map(strict.structure, raw, kinds))

    return read


def _once_each(raw: Mapping[Any, Any], read: dict[Any, Any]) -> dict[Any, Any]:
    if len(read) < len(raw):
        raise ValueError("a key is given twice, in two spellings")
    return read


def _explain(error: BaseException, raw: Any, place: str) -> Iterator[tuple[str, str]]:
    """Flatten cattrs' tree of errors into places and causes."""
    from cattrs import ClassValidationError, ForbiddenExtraKeysError, IterableValidationError

    if isinstance(error, ClassValidationError):
        fields, rest = error.group_exceptions()
        for inner, field in fields:
            if isinstance(inner, KeyError):
                yield place, f"the key {field.name!r} is missing"
            else:
                yield from _explain(inner, _item(raw, field.name), f"{place}.{field.name}")
    elif isinstance(error, IterableValidationError):
        items, rest = error.group_exceptions()
        for inner, note in items:
            item = _item(raw, note.index)
            yield from _explain(inner, item, place + label(note.index, item))
    else:
        rest = []
        if isinstance(error, ForbiddenExtraKeysError):
            keys = [field.name for field in attrs.fields(error.cl) if field.init]
            yield from (
                (place, describe_unknown("key", key, keys)) for key in sorted(error.extra_fields)
            )
        else:
            yield place, "nested too deeply" if isinstance(error, RecursionError) else str(error)
    for inner in rest:
        yield from _explain(inner, raw, place)


def _item(raw: Any, key: int | str) -> Any:
    try:
        return raw[key]
    except (LookupError, TypeError):
        return None


def label(index: int | str, item: object) -> str:
    """Return how a message names an entry of a table or list: by key, by name, or as #1 onward."""
    if not isinstance(index, int):
        return f".{index}"
    name = _item(item, "name") or _item(item, "id")
    return f"[{quote(name)}]" if isinstance(name, str) else f"[#{index + 1}]"
