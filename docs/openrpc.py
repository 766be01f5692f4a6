"""Write the OpenRPC document that `rpc.discover` returns. generate.py runs this.

It comes from the methods' signatures and docstrings, which a compiled build does not have.
"""

import inspect
import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, Self, get_args, get_origin, get_type_hints

import attrs

import kotx
from kotx.assembly.catalogue import Catalogue
from kotx.assembly.discovery import PluginLike, bundled_expansions
from kotx.assembly.new import Players, Source
from kotx.assembly.packs import CITIES
from kotx.assembly.setups import GAMES
from kotx.core.chance import Chance
from kotx.core.components import MID_TURN
from kotx.embed import MOMENTS, Answer, Description, Pack, Request
from kotx.embed.host import PackView
from kotx.kaiju.base.table import Extra
from kotx.match import Match
from kotx.server import Server
from kotx.server.schema import Writer

PATH = Path(__file__).parents[1] / "kotx" / "server" / "openrpc.json"
ABOUT = (
    "King of Tokyo, King of New York, their King Kong pack and the 1963 race. `kotx serve` reads"
    " one request a line from stdin, and writes one reply a line to stdout. A method such as"
    " `pack_start_of_turn` may also be called as `pack.start_of_turn`."
)
NULL = {"type": "null"}


def ref(name):
    return {"$ref": f"#/$defs/{name}"}


def any_of(*schemas):
    return {"anyOf": [*schemas]}


def array(items):
    return {"type": "array", "items": items}


def record(description, properties, required=(), closed=False):
    keys = {"description": description, "type": "object", "properties": properties}
    return keys | {"required": [*required], "additionalProperties": not closed}


def by_seat(item):
    return any_of(array(item), {"type": "object", "additionalProperties": item})


class TypeWriter(Writer):
    """Also knows the types that only parameters and results have."""

    def of(self, kind):
        for known, schema in NAMED:
            if kind == known:
                return schema
        if get_origin(kind) is Iterable:
            return array(self.of(*get_args(kind)))
        return super().of(kind)


of = (WRITER := TypeWriter({})).of
EXPANSIONS = array(any_of({"type": "string"}, ref("FileContents")))
NAMED = [
    (Players, ref("Players")),
    (Description, ref("Table")),
    (Answer, ref("Answer")),
    (int | str, ref("Seat")),
    (int | str | None, any_of(ref("Seat"), NULL)),
    (Iterable[PluginLike], array({"type": "string"})),
    (Iterable[Source], EXPANSIONS),
    (Sequence[Source], EXPANSIONS),
    (Source | None, any_of(ref("FileContents"), NULL)),
    (Iterable[Any], ref("Faces")),
    (kotx.Event, ref("Event")),
    (Request | None, any_of(ref("Request"), NULL)),
    (Chance, ref("Chance")),
    (PackView, ref(PackView.tag)),
    (Extra, ref("TurnOwed")),
]
# Where an annotation says too little. The keys are a parameter's name, or a method's and that.
PARAMETERS = {
    "game.new game": of(Literal[*GAMES]),
    "match.new game": of(Literal[*GAMES]),
    "played_by": any_of(of(str), of(list[str]), NULL),
    "pack.new game": of(Literal[*CITIES]),
    "moments": of(list[Literal[*MOMENTS]]),
    "position": any_of(ref("Position"), NULL),
    "answer": any_of(of(str), ref("Faces")),
    "state": ref("State"),
    "id": of(int),
}
RESULTS = {
    "game.view": ref("View"),
    "game.over": of(bool),
    "game.position": ref("Position"),
    "pack.position": ref("Position"),
}
DESCRIPTIONS = {
    "game.over": "True once the game has ended.",
    "game.decider": "The seat that must decide, -1 for a throw or draw, or null once it is over.",
    "pack.new": "Set up the King Kong pack for one game that another engine, the host, runs.",
    "id": "What the call that opened it returned. A pack takes this or `state`.",
    "state": "The `state` of the pack's last reply, in place of an `id`.",
    "stateless": "Keep nothing on the server, and return a `state` in place of an `id`.",
    "pack": "The contents of a pack file of your own, in place of King Kong's.",
    "board": "The contents of a board file of your own, for the race.",
    "plugins": "The names of installed plugins.",
}


def definitions():
    """Return the schemas of what a client sends, and of the replies that wrap a result."""
    games = [kotx.new_game(name, ["kraken", "cyber-bunny"], seed=1) for name in GAMES]
    games.append(kotx.new_game("tokyo", ["kraken", "cyber-bunny"], expansions=bundled_expansions()))
    parts = [part for game in games for part in game.rules.components]
    of_a_seat = {key: of(kind) for part in parts for key, kind in part.seat_keys.items()}
    of_the_table = {key: of(kind) for part in parts for key, kind in part.table_keys.items()}
    position = {"active": ref("Seat"), "seats": by_seat(ref("SeatPosition")), MID_TURN: of(bool)}
    monster = dict.fromkeys(("health", "max_health", "stars", "energy"), of(int))
    monster |= {"place": of(str | None), "inside": of(bool | None), "eliminated": of(bool)}
    somewhere = any_of({"required": ["place"]}, {"required": ["inside"]})
    gone = {"eliminated": {"type": "boolean", "const": True}}
    pair = {"type": "array", "items": [of(str), of(str | None)], "minItems": 2, "maxItems": 2}
    extra = {field.name: of(field.type) for field in attrs.fields(Extra)}
    return {
        "Seat": {"description": "A seat's number, id or name."} | any_of(of(int), of(str)),
        "Players": any_of(array(any_of(of(str), NULL, pair)), of(dict[str, str | None])),
        "Faces": array(any_of(of(str), of(int))),
        "FileContents": {"description": "The keys of a TOML file.", "type": "object"},
        "Table": {"description": "The host's monsters, in seat order or keyed by seat."}
        | by_seat(any_of(ref("HostMonster"), ref("EliminatedMonster"), NULL)),
        "HostMonster": record("It has a `place` or `inside`.", monster, ["health"]) | somewhere,
        "EliminatedMonster": record("A monster that is out.", gone, gone),
        "Position": record("A table. A plugin may add keys.", position | of_the_table),
        "SeatPosition": record("A seat in a position. A plugin may add keys.", of_a_seat),
        "TurnOwed": record(Extra.__doc__, extra, ["seat"], closed=True),
        "Answer": {"description": "Effects to apply in order, and then at most one request."}
        | array(any_of(ref("Effect"), ref("Request"))),
        "State": {"description": "A whole pack, secrets included.", "type": "string"},
        "Opened": record(
            "A game, match or pack that the server keeps.", {"id": of(int)}, ["id"], True
        ),
    }


def source_of(called):
    """Return the function that has a method's docstring and annotations."""
    function = called.function
    if function.__name__ == "__get__":
        return getattr(function.__self__, "fget", None)
    return Pack.__init__ if function is Pack else function


def described_arguments(function):
    """Return the sentence for each name under `Args:` in a docstring."""
    section = (inspect.getdoc(function) or "").partition("Args:\n")[2]
    entries = re.findall(r"^    ([\w, ]+): (.*(?:\n        .*)*)", section, re.M)
    texts = {name: " ".join(text.split()) for names, text in entries for name in names.split(", ")}
    return {n: t[0].upper() + t[1:] for n, t in texts.items() if not t.startswith("as for")}


def parameter(method, given, arguments):
    name = given.name
    schema = PARAMETERS.get(f"{method} {name}") or PARAMETERS.get(name) or of(given.annotation)
    described = {"name": name, "required": given.default is given.empty, "schema": schema}
    text = DESCRIPTIONS.get(name) or arguments.get(name, "")
    if given.default not in (given.empty, None, (), MOMENTS):
        text = f"{text} The default is {json.dumps(given.default)}.".strip()
    return described | ({"description": in_json_words(text)} if text else {})


def result(name, called):
    kind = None
    if name not in RESULTS:
        known = {"Catalogue": Catalogue}
        kind = get_type_hints(source_of(called), localns=known)["return"]
    opens = name == "pack.new" or kind in (Self, Match) or get_origin(kind) is kotx.Game
    schema = ref("Opened") if opens else RESULTS.get(name) or of(kind)
    if not name.startswith("pack."):
        return schema
    reply = {"state": ref("State"), "result": NULL if opens else schema}
    reply["events"] = array(ref("Event"))
    title = "Opened" if opens else "Answer" if kind == Answer else name.removeprefix("pack.")
    stateless = record("The reply to a call with a `state`.", reply, reply, closed=True)
    return any_of(schema, {"title": f"Stateless {title}"} | stateless)


def in_json_words(text):
    return re.sub(r"\bNone\b", "`null`", text)


def method(name, called):
    function = source_of(called)
    text = DESCRIPTIONS.get(name) or inspect.getdoc(function).partition("\n\nArgs:")[0]
    summary, _, rest = in_json_words(text).partition("\n\n")
    arguments = described_arguments(kotx.new_game) if name.endswith(".new") else {}
    arguments |= described_arguments(function)
    return {
        # @open-rpc/generator uses a name as an identifier, and cannot send parameters by name.
        "name": name.replace(".", "_"),
        "paramStructure": "either",
        "summary": summary,
        **({"description": rest} if rest else {}),
        "params": [parameter(name, given, arguments) for given in called.parameters.values()],
        "result": {"name": "result", "schema": result(name, called)},
    }


def for_generators(data):
    """Return schemas with OpenRPC's references, and in the forms that generators understand."""
    if isinstance(data, list):
        return [*map(for_generators, data)]
    if not isinstance(data, dict):
        return data
    data = {key: for_generators(value) for key, value in data.items()}
    if "$ref" in data:
        return {"$ref": data["$ref"].replace("$defs", "components/schemas")}
    if isinstance(data.get("const"), str) or "enum" in data:
        return {"type": "string"} | data
    keys = data.get("properties", {})
    if hyphenated := [key for key in keys if not key.isidentifier()]:
        data["patternProperties"] = {f"^{key}$": keys.pop(key) for key in hyphenated}
    return data


def document():
    """Return the document as text, with a line for each method and each schema."""
    served = sorted(Server()._methods.items())
    methods = [method(name, called) for name, called in served if name != "rpc.discover"]
    schemas = definitions() | WRITER.definitions | kotx.json_schema()["$defs"]
    del schemas["Catalogue"], schemas["Match"]  # only other names for what they list
    method_lines = ",\n".join(json.dumps(for_generators(each)) for each in methods)
    schema_lines = ",\n".join(
        f'"{name}": {json.dumps({"title": name} | for_generators(schema))}'
        for name, schema in schemas.items()
    )
    info = json.dumps({"title": "kotx", "description": ABOUT})  # the server adds its version
    return (
        f'{{"openrpc": "1.3.2", "info": {info},\n"methods": [\n{method_lines}\n],\n'
        f'"components": {{"schemas": {{\n{schema_lines}\n}}}}}}\n'
    )


if __name__ == "__main__":
    PATH.write_text(document(), "utf-8")
