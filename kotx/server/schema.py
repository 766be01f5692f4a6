"""The JSON Schema of all that `to_dict` gives, generated from the same classes."""

import dataclasses
import inspect
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import attrs

from kotx.assembly.catalogue import Catalogue
from kotx.assembly.discovery import Behaviours
from kotx.core.chance import Pick, Throw
from kotx.core.converting import added_keys, is_sparse, sent_fields
from kotx.core.errors import quote, raise_if_errors
from kotx.core.events import Event
from kotx.core.hooks import Moment
from kotx.core.native import return_type
from kotx.core.plugins import Plugin
from kotx.core.steps import STEPS, Step
from kotx.core.view import PluginViews, Prompt
from kotx.embed import Request
from kotx.embed.host import PackView
from kotx.kaiju import CardAsks
from kotx.match import Hint, OfferedGame, StoredMatch, Update
from kotx.migrations import old_rulings  # noqa: F401 - a view of an old save may show its step
from kotx.new_york.destruction import Destroy
from kotx.new_york.view import NewYorkView
from kotx.race import plan
from kotx.race.view import RaceView
from kotx.tokyo.view import TokyoView

Schema = dict[str, Any]
_PROPERTIES: dict[str, Any] = {"prompt": Prompt | None, "ids": list[str], "minor": bool}
"""The types of those in `also_in_dict` that are not text."""
_SCALARS = {bool: "boolean", int: "integer", float: "number", str: "string", NoneType: "null"}


def json_schema(packages: Sequence[str] = ()) -> Schema:
    """Return the JSON Schema of views, events, effects, requests and catalogues.

    Its `$defs` has `View`, `Event`, `Effect`, `Request`, `Chance`, `Catalogue` and `Match`. To add
    the views, events and effects of other plugins, import them and name their `packages`.
    """
    missing = (name for name in packages if name not in sys.modules)
    raise_if_errors(f"packages: import {quote(name)} first" for name in missing)
    len(Behaviours())  # imports the cards and the expansions, with their steps and plugins

    def is_wanted(cls: type) -> bool:
        return cls.__module__.partition(".")[0] in ("kotx", *packages)

    steps = [STEPS[tag] for tag in sorted(STEPS) if is_wanted(STEPS[tag])]
    events = [cls for cls in steps if issubclass(cls, Event)]
    effects = [cls for cls in steps if cls.visible]
    about = [cls for cls in steps if issubclass(cls, (Moment, Destroy, CardAsks))]
    writer = Writer(_view_types(filter(is_wanted, _subclasses(Plugin))))
    pack_view = {"type": {"const": PackView.tag}, "plugins": writer.of(PluginViews)}
    writer.definitions[PackView.tag] = _object(PackView, pack_view, pack_view)
    views = [*map(writer.of, (TokyoView, NewYorkView, RaceView)), _reference(PackView.tag)]
    groups = {
        "View": {"anyOf": views},
        "Event": writer.any_of(events),
        "Effect": writer.any_of(effects),
        "Step": {"anyOf": [_reference("Effect"), *map(writer.of, about)]},
        "Request": writer.of(Request),
        "Chance": writer.any_of((Throw, Pick)),
        "Catalogue": writer.of(Catalogue),
        "Match": writer.any_of((Update, Hint, OfferedGame, StoredMatch)),
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "kotx's data",
        "anyOf": [_reference(name) for name in groups if name != "Step"],
        "$defs": groups | dict(sorted(writer.definitions.items())),
    }


def _subclasses(cls: Any) -> Iterator[type]:
    for child in cls.__subclasses__():
        yield from (child, *_subclasses(child))


def _view_types(plugins: Iterable[Any]) -> dict[str, list[Any]]:
    """Return what each plugin's `public_view` and `view` are declared to return, by its name."""
    found: dict[str, dict[Any, None]] = {}
    for cls in plugins:
        own = [m for m in ("public_view", "view") if getattr(cls, m) is not getattr(Plugin, m)]
        if own and isinstance(name := getattr(cls, "name", None), str):
            kinds = [return_type(cls, method) for method in own]
            kinds += [] if "public_view" in own else [NoneType]
            found.setdefault(name, {}).update(dict.fromkeys(kinds))
    return {n: [*kinds] for n, kinds in sorted(found.items()) if not kinds.keys() & {Any, object}}


class Writer:
    """Turns type annotations into schemas, and collects a definition for each record."""

    def __init__(self, plugin_views: Mapping[str, Sequence[Any]]) -> None:
        self.plugin_views = plugin_views
        self.definitions: dict[str, Schema] = {}

    def of(self, kind: Any) -> Schema:
        origin, inner = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self.of(inner[0])
        if origin in (Union, UnionType):
            return self.any_of(inner)
        if origin is Literal:
            return {"enum": [*inner]}
        if origin is tuple and len({*inner} - {...}) > 1:
            return {"type": "array", "prefixItems": [*map(self.of, inner)]}
        if origin in (tuple, list, Sequence, set, frozenset, Set):
            return {"type": "array", "items": self.of(inner[0])}
        if origin in (dict, Mapping):
            return {"type": "object", "additionalProperties": self.of(inner[1])}
        if not isinstance(kind, type):
            return {}
        if kind in (Step, Event):
            return _reference(kind.__name__)
        if kind is PluginViews:
            views = {
                name: self.any_of(kinds) if kinds[1:] else self.of(kinds[0])
                for name, kinds in self.plugin_views.items()
            }
            return {"type": "object", "properties": views}
        for scalar, name in _SCALARS.items():
            if issubclass(kind, scalar):
                return {"type": name}
        is_record = attrs.has(kind) or dataclasses.is_dataclass(kind) or hasattr(kind, "_asdict")
        return self._record(kind) if is_record else {}

    def any_of(self, kinds: Iterable[Any]) -> Schema:
        return {"anyOf": [*map(self.of, kinds)]}

    def _record(self, cls: Any) -> Schema:
        tag = getattr(cls, "tag", None)
        name = tag or ("Danger" if cls is plan.Card else "") + cls.__name__
        if not tag and not cls.__module__.startswith("kotx."):  # it may share a name with ours
            name = f"{cls.__module__}.{name}"
        if name not in self.definitions:
            self.definitions[name] = {}  # it may hold more of its own kind
            keys = {"type": {"const": tag}} if tag else {}
            for key, attribute in added_keys(cls).items():
                if key != "type":
                    keys[key] = self.of(_PROPERTIES.get(attribute, str))
            optional = []
            if attrs.has(cls):
                keys |= {field.name: self.of(field.type) for field in sent_fields(cls)}
                defaults = (f.name for f in attrs.fields(cls) if f.default is not attrs.NOTHING)
                optional = [*defaults] if is_sparse(cls) else []
            else:
                keys |= {field: self.of(kind) for field, kind in get_type_hints(cls).items()}
            self.definitions[name] = _object(cls, keys, (k for k in keys if k not in optional))
        return _reference(name)


def _object(cls: type, keys: Mapping[str, Schema], required: Iterable[str]) -> Schema:
    return {
        "description": (inspect.getdoc(cls) or "").partition("\n")[0],
        "type": "object",
        "properties": keys,
        "required": [*required],
        "additionalProperties": False,
    }


def _reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}
