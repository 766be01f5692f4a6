"""The JSON Schema of all that `to_dict` gives, generated from the same classes."""

import inspect
import sys
from collections.abc import Iterable, Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import attrs

from kotx.assembly.catalogue import Catalogue
from kotx.assembly.discovery import Behaviours
from kotx.cards import Cards, CardsView
from kotx.core.chance import Pick, Throw
from kotx.core.converting import added_keys, is_sparse, sent_fields
from kotx.core.errors import quote, raise_if_errors
from kotx.core.events import Event
from kotx.core.hooks import Moment
from kotx.core.steps import STEPS, Step
from kotx.core.view import PluginViews, Prompt
from kotx.embed import Request
from kotx.embed.host import PackView
from kotx.evolutions import Beauty, BeautyView, Evolutions, EvolutionsView
from kotx.kaiju import CardAsks
from kotx.kaiju.runtime.plugin import CardsInPlay, InPlayView
from kotx.migrations import old_rulings  # noqa: F401 - a view of an old save may show its step
from kotx.new_york.destruction import Destroy
from kotx.new_york.view import NewYorkView
from kotx.race import plan
from kotx.race.view import RaceView
from kotx.tokyo.view import TokyoView
from kotx.towers import Towers, TowerView

Schema = dict[str, Any]
_PLUGIN_VIEWS = {
    Beauty.name: BeautyView,
    Cards.name: CardsView,
    CardsInPlay.name: InPlayView,
    Evolutions.name: EvolutionsView,
    Towers.name: TowerView,
}
_PROPERTIES: dict[str, Any] = {"prompt": Prompt | None, "ids": list[str]}
"""The types of those in `also_in_dict` that are not text."""
_SCALARS = {bool: "boolean", int: "integer", float: "number", str: "string", NoneType: "null"}


def json_schema(packages: Sequence[str] = ()) -> Schema:
    """Return the JSON Schema of views, events, effects, requests and catalogues.

    Its `$defs` has `View`, `Event`, `Effect`, `Request`, `Chance` and `Catalogue`. To add the
    events and effects of other plugins, import them and name their `packages`.
    """
    missing = (name for name in packages if name not in sys.modules)
    raise_if_errors(f"packages: import {quote(name)} first" for name in missing)
    len(Behaviours())  # imports the cards, some of which have steps of their own
    steps = [STEPS[tag] for tag in sorted(STEPS)]
    steps = [cls for cls in steps if cls.__module__.partition(".")[0] in ("kotx", *packages)]
    events = [cls for cls in steps if issubclass(cls, Event)]
    effects = [cls for cls in steps if cls.visible]
    about = [cls for cls in steps if issubclass(cls, (Moment, Destroy, CardAsks))]
    writer = _Writer()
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
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "kotx's data",
        "anyOf": [_reference(name) for name in groups if name != "Step"],
        "$defs": groups | dict(sorted(writer.definitions.items())),
    }


class _Writer:
    """Turns type annotations into schemas, and collects a definition for each record."""

    def __init__(self) -> None:
        self.definitions: dict[str, Schema] = {}

    def of(self, kind: Any) -> Schema:
        origin, inner = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self.of(inner[0])
        if origin in (Union, UnionType):
            return self.any_of(inner)
        if origin is Literal:
            return {"enum": [*inner]}
        if origin in (tuple, list, Sequence):
            return {"type": "array", "items": self.of(inner[0])}
        if origin in (dict, Mapping):
            return {"type": "object", "additionalProperties": self.of(inner[1])}
        if kind in (Any, object):
            return {}
        if kind is Step:
            return _reference("Step")
        if kind is PluginViews:
            views = {name: self.of(view) for name, view in _PLUGIN_VIEWS.items()}
            return {"type": "object", "properties": views}
        for scalar, name in _SCALARS.items():
            if issubclass(kind, scalar):
                return {"type": name}
        return self._record(kind)

    def any_of(self, kinds: Iterable[Any]) -> Schema:
        return {"anyOf": [*map(self.of, kinds)]}

    def _record(self, cls: Any) -> Schema:
        tag = getattr(cls, "tag", None)
        name = tag or ("Danger" if cls is plan.Card else "") + cls.__name__
        if name not in self.definitions:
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
