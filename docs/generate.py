"""Write schema.json, and the tables at the end of some pages, from the code and its data.

./dev python docs/generate.py
"""

import json
from pathlib import Path

import kotx
from kotx.games.packs import CITIES, load_content

MARK = "<!-- generate.py writes what follows. -->\n"


def row(*cells):
    return f"| {' | '.join(map(str, cells))} |"


def for_each_city(write):
    return lambda: (line for city in CITIES.values() for line in write(city))


@for_each_city
def power_cards(city):
    deck = load_content(city.game)
    yield f"\n## King of {title(city)}\n"
    yield f"{sum(card.copies for card in deck.cards)} cards.\n"
    yield row("Card", "Cost", "Kind", "What it does", "Basis")
    yield "|---|---|---|---|---|"
    for card in sorted(deck.cards, key=lambda card: card.id):
        name = card.name + (f" ({card.copies} copies)" if card.copies > 1 else "")
        yield row(name, card.cost, card.kind.title(), card.text, card.basis)
    yield "\n" + row("Token", "What it does", "Basis")
    yield "|---|---|---|"
    for token in deck.tokens:
        yield row(token.name, token.text, token.basis)


@for_each_city
def evolutions(city):
    content = load_content(city.game)
    for monster, deck in content.evolutions.items():
        if monster != "king-kong":
            name = content.monsters.get(monster) or f"The stand-in for {title(city)}"
            yield f"\n## {name}\n"
            yield row("Card", "Kind", "What it does", "Basis")
            yield "|---|---|---|---|"
            yield from (row(card.name, card.kind.title(), card.text, card.basis) for card in deck)


def events():
    definitions = kotx.json_schema()["$defs"]
    yield "\n" + row("`type`", "Fields", "What happened")
    yield "|---|---|---|"
    for reference in definitions["Event"]["anyOf"]:
        event = definitions[name := reference["$ref"].rpartition("/")[2]]
        fields = (f"`{key}`" for key in event["properties"] if key not in ("type", "text"))
        yield row(f"`{name}`", ", ".join(fields), event["description"])


def title(city):
    return city.game.replace("-", " ").title()


PAGES = {
    Path(__file__).with_name("cards.md"): power_cards,
    Path(__file__).with_name("evolutions.md"): evolutions,
    Path(__file__).with_name("json.md"): events,
}


def page(path):
    prose = path.read_text("utf-8").partition(MARK)[0]
    return prose + MARK + "".join(f"{line}\n" for line in PAGES[path]())


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(page(path), "utf-8")
    schema = json.dumps(kotx.json_schema(), indent=1) + "\n"
    Path(__file__).with_name("schema.json").write_text(schema, "utf-8")
