"""Write the tables at the end of cards.md and evolutions.md from the decks' data.

./dev python docs/card_tables.py
"""

from pathlib import Path

from kotx.games.packs import CITIES, load_content

MARK = "<!-- card_tables.py writes what follows. -->\n"


def row(*cells):
    return f"| {' | '.join(map(str, cells))} |"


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


def evolutions(city):
    content = load_content(city.game)
    for monster, deck in content.evolutions.items():
        if monster != "king-kong":
            name = content.monsters.get(monster) or f"The stand-in for {title(city)}"
            yield f"\n## {name}\n"
            yield row("Card", "Kind", "What it does", "Basis")
            yield "|---|---|---|---|"
            yield from (row(card.name, card.kind.title(), card.text, card.basis) for card in deck)


def title(city):
    return city.game.replace("-", " ").title()


PAGES = {
    Path(__file__).with_name("cards.md"): power_cards,
    Path(__file__).with_name("evolutions.md"): evolutions,
}


def page(path):
    prose = path.read_text("utf-8").partition(MARK)[0]
    lines = (line for city in CITIES.values() for line in PAGES[path](city))
    return prose + MARK + "".join(f"{line}\n" for line in lines)


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(page(path), "utf-8")
