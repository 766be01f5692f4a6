"""Write the tables at the end of cards.md from the decks' data.

./dev python docs/card_tables.py
"""

from pathlib import Path

from kotx.games.packs import CITIES, load_content

PAGE = Path(__file__).with_name("cards.md")
MARK = "<!-- card_tables.py writes what follows. -->\n"


def row(*cells):
    return f"| {' | '.join(map(str, cells))} |"


def tables(city):
    deck = load_content(city.game)
    yield f"\n## King of {city.game.replace('-', ' ').title()}\n"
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


def page():
    prose = PAGE.read_text("utf-8").partition(MARK)[0]
    return prose + MARK + "".join(f"{line}\n" for city in CITIES.values() for line in tables(city))


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
