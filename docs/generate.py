"""Write schema.json, and the reference pages below their mark, from the code and its data.

./dev python docs/generate.py

Signatures and docstrings are read from the source, so the adapters need not be imported.
"""

import ast
import json
import re
from functools import cache
from importlib import import_module
from pathlib import Path
from textwrap import indent

import attrs
import typer.main

import kotx
import kotx.cli
from kotx.core.hooks import Moment, StartOfGame, Trigger
from kotx.core.steps import Step
from kotx.games.packs import CITIES, load_content
from kotx.kaiju.effects import Effect
from kotx.new_york.rules import NewYork
from kotx.tokyo.rules import Tokyo

DOCS = Path(__file__).parent
MARK = "<!-- generate.py writes what follows. -->\n"
MODULES = [
    *("kotx", "kotx.embed", "kotx.bots", "kotx.odds", "kotx.simulation", "kotx.testing"),
    *("kotx.conformance", "kotx.server", "kotx.kaiju", "kotx.cards", "kotx.new_york"),
    *("kotx.towers", "kotx.evolutions"),
]
ADAPTERS = {"kotx.adapters.pettingzoo": ["env", "Env"], "kotx.adapters.openspiel": ["State"]}
MACHINERY = ("tag", "also_in_dict", "sparse", "pickler", "replayer")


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
    yield f"\n## King of {title(city)}\n"
    yield f"{sum(card.copies for card in deck.cards)} cards.\n"
    yield header("Card", "Cost", "Kind", "What it does", "Basis")
    for card in sorted(deck.cards, key=lambda card: card.id):
        name = card.name + (f" ({card.copies} copies)" if card.copies > 1 else "")
        yield row(name, card.cost, card.kind.title(), card.text, card.basis)
    yield "\n" + header("Token", "What it does", "Basis")
    for token in deck.tokens:
        yield row(token.name, token.text, token.basis)


@for_each_city
def evolutions(city):
    content = load_content(city.game)
    for monster, deck in content.evolutions.items():
        if monster != "king-kong":
            name = content.monsters.get(monster) or f"The stand-in for {title(city)}"
            yield f"\n## {name}\n"
            yield header("Card", "Kind", "What it does", "Basis")
            yield from (row(card.name, card.kind.title(), card.text, card.basis) for card in deck)


def events():
    definitions = kotx.json_schema()["$defs"]
    yield "\n" + header("`type`", "Fields", "What happened")
    for reference in definitions["Event"]["anyOf"]:
        event = definitions[name := reference["$ref"].rpartition("/")[2]]
        fields = (f"`{key}`" for key in event["properties"] if key not in ("type", "text"))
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


# Reading the source.


@cache
def parse(module):
    path = DOCS.parent.joinpath(*module.split("."))
    file = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    return ast.parse(file.read_text("utf-8"))


def definitions_in(scope):
    """Return the node and the docstring of each name that a module or a class defines."""
    found = {}
    for node, after in zip(scope.body, [*scope.body[1:], None], strict=True):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            if not any(ast.unparse(d).endswith(".setter") for d in node.decorator_list):
                found[node.name] = node, ast.get_docstring(node) or ""
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            text = ast.get_docstring(ast.Module([after], []))
            found[ast.unparse(target)] = node, text or ""
    return found


def find(module, name):
    """Follow imports to a name's definition, and return its module, node and docstring."""
    if found := definitions_in(parse(module)).get(name):
        return module, *found
    for node in ast.walk(parse(module)):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("kotx."):
            for alias in node.names:
                if name == (alias.asname or alias.name):
                    return find(node.module, alias.name)
    return None


def signature(node):
    """Return the head of a definition as code."""
    if isinstance(node, ast.ClassDef):
        bases = ", ".join(map(ast.unparse, node.bases))
        return f"class {node.name}({bases})".removesuffix("()")
    if isinstance(node, ast.FunctionDef):
        returns = f" -> {ast.unparse(node.returns)}" if node.returns else ""
        if any(ast.unparse(d).endswith("property") for d in node.decorator_list):
            return node.name + returns.replace(" ->", ":")
        arguments = re.sub(r"^(self|cls)\b(, /)?(, )?", "", ast.unparse(node.args))
        return f"{node.name}({arguments}){returns}"
    code = ast.unparse(node)
    return code if len(code) < 100 and "field(" not in code else code.partition(" = ")[0]


def members(module, node, listed):
    """Return a class's public members, and those of its bases that are not `listed` themselves."""
    found = {}
    for base in reversed(node.bases):
        parent = find(module, ast.unparse(base).partition("[")[0])
        if parent and isinstance(parent[1], ast.ClassDef) and parent[1] not in listed:
            found |= members(*parent[:2], listed)
    for name, (member, text) in definitions_in(node).items():
        private = name.startswith("_") and name not in ("__init__", "__call__")
        if not private and (text or name not in MACHINERY):
            found[name] = member, text or found.get(name, (None, ""))[1]
    return found


def exports():
    """Yield the module, the name and the value of everything public but the adapters."""
    for module in map(import_module, MODULES):
        yield from ((module.__name__, name, getattr(module, name)) for name in module.__all__)


# Hooks, effects and the API.


def summary(cls):
    """Return a record's docstring, and then those of its fields."""
    _, node, text = find(cls.__module__, cls.__name__)
    notes = (
        f"`{name}`: {note}"
        for name, (member, note) in definitions_in(node).items()
        if note and isinstance(member, ast.AnnAssign)
    )
    return " ".join([text, *notes])


def hook_records():
    return dict.fromkeys(
        hook for hook in (StartOfGame, *Tokyo.new_hooks, *NewYork.new_hooks) if is_step(hook)
    )


def hooks():
    for kind in (Trigger, Moment):
        yield f"\n## {kind.__name__}s\n"
        yield header("Hook", "Record", "When")
        for cls in hook_records():
            if issubclass(cls, kind):
                only = "New York only. " * cls.__module__.startswith("kotx.new_york")
                yield row(f"`{cls.hook}`", constructor(cls), only + summary(cls))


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


def api():
    tabled = {cls.__name__: "hooks.md" for cls in hook_records()}
    tabled |= {name: "effects.md" for _, name, value in exports() if is_effect(value)}
    public = {module: import_module(module).__all__ for module in MODULES} | ADAPTERS
    sources = {
        module: {name: found for name in names if (found := find(module, name))}
        for module, names in public.items()
    }
    listed = {node for names in sources.values() for _, node, _ in names.values()}
    pages = {}  # where each definition has been described
    for module, names in sources.items():
        yield f"\n## {module}\n\n{ast.get_docstring(parse(module))}"
        links = {name: tabled.get(name) or pages.get(found[1]) for name, found in names.items()}
        if elsewhere := [f"[`{name}`]({link})" for name, link in links.items() if link]:
            yield f"\nIt also exports {', '.join(elsewhere)}."
        for name, (home, node, text) in names.items():
            if not links[name]:
                pages[node] = f"#{module}{name}".replace(".", "").lower()
                yield f"\n### {module}.{name}\n\n```py\n{wrapped(node)}\n```"
                yield from [f"\n{as_markdown(text)}"] * bool(text)
                if isinstance(node, ast.ClassDef) and (found := members(home, node, listed)):
                    yield ""
                    yield from (bullet(*member) for member in found.values())


def wrapped(node):
    """Return a signature, with a line for each argument if it is long."""
    code = signature(node)
    if len(code) <= 100 or not isinstance(node, ast.FunctionDef):
        return code
    arguments = re.split(r", (?=\*|\w+:)", ast.unparse(node.args))
    lines = "".join(f"    {argument},\n" for argument in arguments)
    return f"{node.name}(\n{lines}) -> {ast.unparse(node.returns)}"


def as_markdown(docstring):
    """Turn a docstring's `Args:` section into a list."""
    text, found, arguments = docstring.partition("Args:\n")
    arguments = re.sub(r"\n {8}", " ", arguments)
    arguments = re.sub(r"(?m)^ {4}([\w, ]+):", r"- `\1`:", arguments)
    return text + "Arguments:\n\n" * bool(found) + arguments


def bullet(node, text):
    return f"- `{signature(node)}`" + (f" —{indent(as_markdown(text), '    ')[3:]}" if text else "")


PAGES = {
    DOCS / "reference" / "api.md": api,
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
