"""Write the JSON schemas, and the reference pages below their mark, from the code and its data.

./dev python docs/generate.py

griffe reads signatures and docstrings from the source, so the adapters need not be imported.
"""

import ast
import inspect
import json
import re
import runpy
from importlib import import_module
from pathlib import Path
from textwrap import indent

import attrs
import griffe
import typer.main

import kotx
import kotx.cli
from kotx.assembly.discovery import Behaviours, bundled_expansions
from kotx.assembly.packs import CITIES, load_content
from kotx.core.hooks import Moment, StartOfGame, Trigger
from kotx.core.steps import Step
from kotx.evolutions.decks import STAND_IN
from kotx.evolutions.hand import HandRuleId, OwnMoment
from kotx.kaiju import WINDOWS, CardRule, Held, rule_id
from kotx.kaiju.base.effects import Effect
from kotx.kaiju.base.hooks import VALUE_HOOKS
from kotx.kaiju.runtime.hooks import MARKET_HOOKS, RUNTIME_HOOKS
from kotx.kaiju.runtime.hooks import VALUE_HOOKS as MARKET_VALUES
from kotx.new_york.hooks import VALUE_HOOKS as NEW_YORK_VALUES
from kotx.new_york.rules import NewYork
from kotx.tokyo.rules import VALUE_HOOKS as TOKYO_VALUES
from kotx.tokyo.rules import Tokyo

DOCS = Path(__file__).parent
MARK = "<!-- generate.py writes what follows. -->\n"
MODULES = [
    *(
        "kotx",
        "kotx.match",
        "kotx.embed",
        "kotx.bots",
        "kotx.odds",
        "kotx.simulation",
        "kotx.testing",
    ),
    *("kotx.conformance", "kotx.server", "kotx.kaiju", "kotx.cards", "kotx.new_york"),
    *("kotx.towers", "kotx.evolutions"),
    *(f"kotx.expansions.{name}" for name in bundled_expansions()),
]
ADAPTERS = {"kotx.adapters.pettingzoo": ["env", "Env"], "kotx.adapters.openspiel": ["State"]}
INTERNAL = {  # members that kotx's own modules share, and users have no call for
    "Ability": "effect_names faults times matches targets effects",
    "BaseTable": "states listeners collect",
    "Beauty": "seat_keys dice_count on_damage on_elimination give",
    "Brawler": "choose_move gains weighed",
    "Card": "faults",
    "CardRule": "until listens_in listeners",
    "CardSource": "adopted_by runtime",
    "Berserk": "seat_keys extra_dice on_attack before_resolve on_gain after_resolve on_elimination",
    "Curses": "extra_dice before_resolve",
    "Die": "faults",
    "Forms": "seat_keys on_elimination",
    "Scarab": "seat_keys opening on_elimination",
    "Interpreter": "first_effects use use_or_pass",
    "Piles": "without_in_hand with_spent public",
    "Cards": "seat_keys table_keys buy start",
    "Case": "dealt setup outside turn_label",
    "Chance": "check",
    "Choice": "applies_to forbids",
    "City": "words crowding with_dice_of",
    "Decision": "to_dict effects",
    "Evolutions": (
        "seat_keys decks start_of_game after_resolve on_elimination start"
        " draw take keepable keep play give"
    ),
    "Game": "rules check_whole plugin_views restore run waiting push push_all ask finish"
    " all_or_nothing",
    "Listener": "rule owner key",
    "Moment": "offers ask",
    "Outcome": "actions",
    "Pause": "options",
    "Record": "opened replayer rewinder run mark go_back attach",
    "Result": "evidence comparison",
    "Rng": "key counter manual supplied log copy",
    "Rule": "is_outside rule_id hook_methods register asker works_for resume_at",
    "Script": "start",
    "Simulation": "setup plugins start",
    "Table": "begin_turn after_changes gains",
    "Tower": "faults",
    "Towers": "seat_keys start_of_turn after_resolve on_elimination",
    "Trigger": "notify",
    "View": "make_prompt",
}
BEHAVIOURS = {
    "kotx.cards.tokyo": "Tokyo's power cards and tokens",
    "kotx.cards.new_york": "New York's power cards and tokens",
    "kotx.evolutions": "Evolutions",
    "kotx.expansions.anubis": "Curses, with the expansion anubis",
    "kotx.expansions.transformation": "With the expansion transformation",
}
SOURCE = griffe.load("kotx", search_paths=[DOCS.parent]).modules_collection


def row(*cells):
    texts = (" ".join(str(cell).split()).replace("|", r"\|") for cell in cells)
    return f"| {' | '.join(texts)} |"


def header(*cells):
    return f"{row(*cells)}\n|{'---|' * len(cells)}"


def title(city):
    return city.game.replace("-", " ").title()


# Cards, events and commands.


def for_each_city(write):
    return lambda: (line for city in CITIES.values() for line in write(city))


@for_each_city
def power_cards(city):
    deck = load_content(city.game)
    runtime = kotx.new_game(city.game, ["rob", "kong"]).rules.plugins["cards"].runtime
    yield f"\n## King of {title(city)}\n"
    yield f"{sum(card.copies for card in deck.cards)} cards.\n"
    yield header("Card", "Cost", "Kind", "What it does", "Asks at", "Basis")
    for card in sorted(deck.cards, key=lambda card: card.id):
        name = card.name + (f" ({card.copies} copies)" if card.copies > 1 else "")
        asks = asks_at(runtime, f"cards:{card.id}")
        yield row(name, card.cost, card.kind.title(), card.text, asks, card.basis)
    yield "\n" + header("Token", "What it does", "Asks at", "Basis")
    for token in deck.tokens:
        yield row(token.name, token.text, asks_at(runtime, f"tokens:{token.id}"), token.basis)


@for_each_city
def evolutions(city):
    content = load_content(city.game)
    without_deck = next(name for name in content.monsters if name not in content.evolutions)
    monsters = [without_deck if name == STAND_IN else name for name in content.evolutions]
    for monster, (owner, deck) in zip(monsters, content.evolutions.items(), strict=True):
        name = content.monsters.get(owner, "The stand-in")
        in_both = all(owner in load_content(game).evolutions for game in CITIES)
        yield f"\n## {name}{f' for {title(city)}' * in_both}\n"
        yield header("Card", "Kind", "What it does", "Played at", "Asks at", "Basis")
        # A card that copies can be played at the moments of any rival's card.
        games = [kotx.new_game(city.game, [monster, rival]) for rival in {*monsters} - {monster}]
        plugins = [game.rules.plugins["evolutions"] for game in games]
        for card in deck:
            asks = asks_at(plugins[0].runtime, plugins[0].keys[0][card.id])
            played = played_at(plugins, card)
            yield row(card.name, card.kind.title(), card.text, played, asks, card.basis)


def expansions():
    rules = kotx.new_game("tokyo", ["rob", "kong"], expansions=bundled_expansions()).rules
    for source in rules.plugins["cards"].runtime.sources.values():
        if source.table_wide:
            yield f"\n## {source.name.title()}\n"
            yield header("Card", "What it does", "Basis")
            yield from (row(c.name, c.text, c.basis) for c in source.catalogue.values())


def behaviours():
    """List each bundled behaviour, by the folder that it is in."""
    games = [kotx.new_game("tokyo", ["rob", "kong"], expansions=bundled_expansions())]
    cards = [card for game in games for card in kotx.catalogue(game).cards.values()]
    for content in map(load_content, CITIES):
        cards += (*content.cards, *content.tokens, *sum(content.evolutions.values(), ()))
    found = {name: cls for name, cls in Behaviours().items() if cls.__module__.startswith("kotx.")}
    for folder, heading in BEHAVIOURS.items():
        yield f"\n## {heading}\n"
        yield header("`behaviour`", "What it does", "Used by", "With")
        for name, cls in sorted(found.items()):
            if cls.__module__.startswith(folder):
                users = [card for card in cards if card.behaviour == name]
                what = docstring(SOURCE[f"{cls.__module__}.{cls.__name__}"])
                names = ", ".join(dict.fromkeys(card.name for card in users))
                yield row(f"`{name}`", what, names, keys_of(users[0]))


def keys_of(card):
    """Write the keys that go with a card's behaviour, as its file does."""
    keys = [] if card.kind in ("token", "table") else [f'kind = "{card.kind}"']
    keys += [f'play = "{card.play}"'] * (card.play not in (None, "any-time"))
    keys += [f"counters = {card.counters}"] * bool(card.counters)
    numbers = ", ".join(f"{key} = {number}" for key, number in card.numbers.items())
    keys += [f"numbers = {{ {numbers} }}"] * bool(numbers)
    return ", ".join(f"`{key}`" for key in keys)


def played_at(plugins, card):
    """List the moments at which the first seat can play an evolution from its hand."""
    rules = (OwnMoment(plugin, HandRuleId(plugin.name, 0, "", card.id)) for plugin in plugins)
    own = (listener.hook for rule in rules for listener in rule.listeners())
    return list_moments(moments_of([*WINDOWS[card.play].hooks, *own]))


def asks_at(runtime, key):
    """List the moments at which a card's rule asks for a choice, once it is bought or played."""
    zones = ["effect", "market", *["play"] * runtime.catalogue[key].stays]
    rules = [runtime.rule(rule_id(Held(key, 0, 0, zone=zone))) for zone in zones]
    moments = moments_of(listener.hook for rule in rules for listener in rule.listeners())
    return list_moments({*moments, *questions(rules[0])})


def moments_of(hooks):
    moments = {cls.hook: [cls.tag] for cls in hook_records() if issubclass(cls, Moment)}
    moments["rolling"] = ["roll"]  # beside the rerolls
    moments["bargains"] = ["buy", "new-cards", "choice"]  # wherever a card can be bought
    return {moment for hook in hooks for moment in moments.get(hook, ())}


def questions(rule):
    """Yield the moment of each `Choose` that a card's data or its behaviour's source can make."""
    if any(ability.optional and ability.when not in WINDOWS for ability in rule.card.effects):
        yield "choice"
    classes = type(rule.behaviour).__mro__
    for cls in classes[: classes.index(CardRule)]:
        for node in ast.walk(ast.parse(inspect.getsource(cls))):
            match node:
                case ast.Call(func=ast.Name("Choose"), args=[_, ast.Constant(moment)]):
                    yield moment
                case ast.Call(func=ast.Name("Choose")):
                    yield "choice"


def list_moments(moments):
    """Write moments in the order of their table in cases.md, which follows a turn."""
    order = re.findall(r"(?m)^\| `@(.+?)`", (DOCS / "reference" / "cases.md").read_text("utf-8"))
    return ", ".join(f"`@{moment}`" for moment in sorted(moments, key=order.index))


def events():
    definitions = kotx.json_schema()["$defs"]
    yield "\n" + header("`type`", "Fields", "What happened")
    for reference in definitions["Event"]["anyOf"]:
        event = definitions[name := reference["$ref"].rpartition("/")[2]]
        fields = (f"`{key}`" for key in event["properties"] if key not in ("type", "text", "minor"))
        yield row(f"`{name}`", ", ".join(fields), event["description"])


def commands():
    for name, command in typer.main.get_command(kotx.cli.app).commands.items():
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        options = [p for p in command.params if p not in arguments and not p.hidden]
        usage = [usage_of(p) if p.required else f"[{usage_of(p)}]" for p in arguments]
        yield f"\n## kotx {name}\n"
        yield f"```text\n{' '.join(['kotx', name, *usage, *['[OPTIONS]'] * bool(options)])}\n```\n"
        yield command.help
        if command.params:
            yield "\n" + header("Argument or option", "Default", "Meaning")
        for p in (*arguments, *options):
            default = "" if p.default is None or p.default is False else f"`{p.default}`"
            if p.secondary_opts and p.default is not None:
                default = f"`{(p.opts if p.default else p.secondary_opts)[0]}`"
            yield row(f"`{usage_of(p)}`".replace("|", " or "), default, p.help or "")


def usage_of(parameter):
    value = parameter.metavar or parameter.name.upper()
    if parameter.param_type_name == "argument":
        return value + "..." * (parameter.nargs < 0 and not value.endswith("..."))
    names = ", ".join([*parameter.opts, *parameter.secondary_opts])
    return names if parameter.is_flag else f"{names} {value}"


# Hooks and effects.


def exports():
    """Yield the module, the name and the value of everything public but the adapters."""
    for module in map(import_module, MODULES):
        yield from ((module.__name__, name, getattr(module, name)) for name in module.__all__)


def summary(cls):
    """Return a record's docstring, and then those of its fields."""
    source = SOURCE[f"{cls.__module__}.{cls.__name__}"]
    fields = (field for field in source.attributes.values() if field.name in attrs.fields_dict(cls))
    notes = (f"`{field.name}`: {field.docstring.value}" for field in fields if field.docstring)
    return " ".join([docstring(source), *notes])


def hook_records():
    hooks = (StartOfGame, *Tokyo.new_hooks, *NewYork.new_hooks, *MARKET_HOOKS, *expansion_hooks())
    return dict.fromkeys(hook for hook in hooks if is_step(hook))


def expansion_hooks():
    packages = (import_module(f"kotx.expansions.{name}") for name in bundled_expansions())
    return [hook for package in packages for plugin in package.PLUGINS for hook in plugin.new_hooks]


def hooks():
    yield "\n## Values\n"
    yield header("Hook", "Subject", "Value", "Only in")
    for only, values in (
        ("", VALUE_HOOKS | RUNTIME_HOOKS | MARKET_VALUES),
        ("Tokyo", TOKYO_VALUES),
        ("New York", NEW_YORK_VALUES),
    ):
        yield from (row(f"`{name}`", *about, only) for name, about in values.items())
    for kind in (Trigger, Moment):
        yield f"\n## {kind.__name__}s\n"
        yield header("Hook", "Record", "When")
        for cls in hook_records():
            if issubclass(cls, kind):
                yield row(f"`{cls.hook}`", constructor(cls), only_in(cls) + summary(cls))


def only_in(hook):
    _, package, name, *_ = hook.__module__.split(".")
    return {"new_york": "New York only. ", "expansions": f"With `{name}` only. "}.get(package, "")


def is_step(value):
    return isinstance(value, type) and issubclass(value, Step) and "tag" in vars(value)


def is_effect(value):
    runs = is_step(value) and value.run is not Step.run
    return runs and not issubclass(value, Trigger | Moment | kotx.Event)


def constructor(cls):
    fields = (
        field.name + ("" if field.default is attrs.NOTHING else f"={field.default!r}")
        for field in attrs.fields(cls)
    )
    return f"`{cls.__name__}({', '.join(fields)})`"


def effects():
    for module in MODULES[MODULES.index("kotx.kaiju") :]:
        if found := [cls for home, _, cls in exports() if home == module and is_effect(cls)]:
            yield f"\n## {module}\n"
            yield header("Effect", "What it does", "In an embedded pack")
            for cls in found:
                yield row(
                    constructor(cls), summary(cls), cls.in_host if issubclass(cls, Effect) else ""
                )


# The API.


def api():
    tabled = [*hook_records(), *(value for _, _, value in exports() if is_effect(value))]
    links = {
        f"{cls.__module__}.{cls.__name__}": "effects.md" if is_effect(cls) else "hooks.md"
        for cls in tabled
    } | {module: f"#{module.replace('.', '')}" for module in MODULES}
    public = {module: import_module(module).__all__ for module in MODULES} | ADAPTERS
    sources = {m: {name: find(f"{m}.{name}") for name in names} for m, names in public.items()}
    listed = {source.path for names in sources.values() for source in names.values()}
    for module, names in sources.items():
        yield f"\n## {module}\n\n{docstring(SOURCE[module])}"
        if elsewhere := [f"[`{n}`]({links[s.path]})" for n, s in names.items() if s.path in links]:
            yield f"\nIt also exports {', '.join(elsewhere)}."
        for name, source in names.items():
            if source.path not in links:
                links[source.path] = f"#{module}{name}".replace(".", "").lower()
                yield f"\n### {module}.{name}\n\n```py\n{signature(source, wrap=True)}\n```"
                yield from [f"\n{as_markdown(docstring(source))}"] if source.docstring else []
                if source.is_class and (found := members(source, listed)):
                    yield ""
                    yield from map(bullet, found.values())


def find(path):
    """Return the definition of a name, wherever it was imported from."""
    found = SOURCE[path]
    return found.final_target if found.is_alias else found


def docstring(source):
    return source.docstring.value if source.docstring else ""


def members(cls, listed):
    """Return what a class has for its users, with what it inherits from bases not `listed`."""
    found = {}
    for base in reversed(cls.resolved_bases):
        found |= {} if base.path in listed else members(base, listed)
    for name, member in cls.members.items():
        is_public = not name.startswith("_") or name in ("__init__", "__call__")
        if is_public and (member.docstring or is_field(member)):
            found[name] = member
    hidden = " ".join(INTERNAL.get(owner.name, "") for owner in (cls, *cls.mro())).split()
    return {name: member for name, member in found.items() if name not in hidden}


def is_field(member):
    """Return True for a field of a record or a member of an enum, which need no docstring."""
    declared = re.match(r"\w+: (?!ClassVar)|[A-Z_]+ =", member.source)
    return member.is_attribute and bool(declared)


def signature(source, wrap=False):
    """Return the head of a definition as code, with a line for each argument if it is long."""
    if source.is_class:
        return f"class {source.name}({', '.join(map(str, source.bases))})".removesuffix("()")
    if source.is_function:
        code = re.sub(r"\((self|cls)\b(, /)?(, )?", "(", source.signature(), count=1)
        if not wrap or len(code) <= 100:
            return code
        arguments = code.partition("(")[2].rpartition(") -> ")[0]
        lines = "".join(f"    {argument},\n" for argument in re.split(r", (?=\*|\w+:)", arguments))
        return f"{source.name}(\n{lines}) -> {source.returns}"
    kind = re.sub(r"Annotated\[(\w+), .*\)\]", r"\1", str(source.annotation))
    head = f"{source.name}: {kind}" if source.annotation else source.name
    code = f"{head} = {source.value}"
    is_plain = source.value and "field(" not in code and not source.source.startswith("self.")
    return code if is_plain and len(code) < 100 else head


def as_markdown(docstring):
    """Turn a docstring's `Args:` section into a list."""
    text, found, arguments = docstring.partition("Args:\n")
    arguments = re.sub(r"\n {8}", " ", arguments)
    arguments = re.sub(r"(?m)^ {4}([\w, ]+):", r"- `\1`:", arguments)
    return text + "Arguments:\n\n" * bool(found) + arguments


def bullet(member):
    text = indent(as_markdown(docstring(member)), "    ").lstrip()
    return f"- `{signature(member)}`" + (f" — {text}" if text else "")


PAGES = {
    DOCS / "reference" / "api.md": api,
    DOCS / "reference" / "behaviours.md": behaviours,
    DOCS / "reference" / "expansions.md": expansions,
    DOCS / "reference" / "cards.md": power_cards,
    DOCS / "reference" / "commands.md": commands,
    DOCS / "reference" / "effects.md": effects,
    DOCS / "reference" / "events.md": events,
    DOCS / "reference" / "evolutions.md": evolutions,
    DOCS / "reference" / "hooks.md": hooks,
}


def page(path):
    prose = path.read_text("utf-8").partition(MARK)[0]
    return prose + MARK + "".join(f"{line}\n" for line in PAGES[path]())


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(page(path), "utf-8")
    schema = json.dumps(kotx.json_schema(), indent=1) + "\n"
    (DOCS / "schema.json").write_text(schema, "utf-8")
    runpy.run_path(str(DOCS / "openrpc.py"), run_name="__main__")
