"""Looking up texts: those of cards, tokens, dice, and the pack's other parts."""

from collections.abc import Iterable

from rich.console import RenderableType

from kotx.assembly.catalogue import Catalogue
from kotx.assembly.glossary import die_text, short_name
from kotx.cli.screen import label_grid
from kotx.core.errors import IllegalAction, describe_unknown
from kotx.core.words import capitalise, mark_adapted, pluralize, slug
from kotx.kaiju import Card, TableDeckView
from kotx.kaiju.view import CityView
from kotx.match import Update


def list_visible(view: CityView, update: Update, catalogue: Catalogue) -> RenderableType:
    """List the text of every card on the table or in the seat's hand, and of the extra dice."""
    texts = _in_sight(update, catalogue) | _dice(view)
    return label_grid(texts.items()) if texts else "This game has no cards."


def look_up(view: CityView, update: Update, catalogue: Catalogue, typed: str) -> RenderableType:
    """Explain the deck, face, die, place, cards or label that the typed text names."""
    wanted, near, cards = slug(typed), _in_sight(update, catalogue), catalogue.cards
    # Of cards with one name, a later one here wins: the seat's own evolution over a rival's.
    own = (cards[key] for key in catalogue.evolutions[view.my_seat].values())
    on_sale = (card for card in cards.values() if card.kind in ("keep", "discard"))
    texts = _texts([*cards.values(), *own, *on_sale]) | near
    in_force = _texts(cards[card.key] for card in update.cards if card.place == "table")
    labels = {label for monster in view.monsters for label in monster.status}

    def titled(cards: dict[str, str]) -> dict[str, str]:
        return {title: text for title, text in cards.items() if _has_start(title, wanted)}

    def mentioning(cards: dict[str, str]) -> dict[str, str]:
        last = wanted.rpartition("-")[2]
        return {title: text for title, text in cards.items() if _has_start(text, last)}

    if exact := _dice(view, wanted):
        exact |= mentioning(in_force)
    elif term := catalogue.glossary.get(wanted):
        exact = {f"[{wanted}]" if wanted in view.city.faces else term.name: term.text}
    for found in (
        _decks(view, catalogue, wanted) | exact | {t: texts[t] for t in texts if slug(t) == wanted},
        mentioning(in_force) | (titled(near) or titled(texts)),
        titled({term.name: term.text for term in catalogue.glossary.values()}),
        mentioning(texts) if any(_has_start(label, wanted) for label in labels) else {},
    ):
        if found and wanted:
            return label_grid(found.items())
    raise IllegalAction(describe_unknown("card", typed, (*map(slug, texts), *catalogue.glossary)))


def _has_start(text: str, start: str) -> bool:
    """Return True if the text has words that start like this id."""
    return f"-{start}" in f"-{slug(text)}"


def _texts(cards: Iterable[Card]) -> dict[str, str]:
    return {
        card.name: mark_adapted(card.text, card.basis) if card.kind == "table" else card.summary()
        for card in cards
    }


def _in_sight(update: Update, catalogue: Catalogue) -> dict[str, str]:
    offered = (option.card for option in update.view.make_prompt().options if option.card)
    keys = (*(card.key for card in update.cards), *offered)
    pack = filter(None, map(catalogue.glossary.get, ("tower", "beauty")))
    return _texts(catalogue.cards[key] for key in keys) | {term.name: term.text for term in pack}


def _dice(view: CityView, word: str | None = None) -> dict[str, str]:
    """Return the text of each extra die, or of those that a word names, by a name or a face."""
    city = view.city
    return {
        capitalise(die.name): die_text(city, die)
        for die in city.extra_dice
        if word not in city.faces
        if word
        in (None, die.id, slug(die.name), *die.faces, *(short_name(city, f) for f in die.faces))
    }


def _decks(view: CityView, catalogue: Catalogue, wanted: str) -> dict[str, str]:
    """Return the card in force and the piles of a table-wide deck with this name or word."""
    texts: dict[str, str] = {}
    for name, deck in view.plugins.items():
        if isinstance(deck, TableDeckView) and wanted in (name, slug(deck.word)):
            texts |= _texts(filter(None, [catalogue.cards.get(f"{name}:{deck.card}")]))
            discards = ", ".join(catalogue.cards[f"{name}:{card}"].name for card in deck.discards)
            texts["Deck"] = f"{pluralize(deck.deck_size, 'card')}. Discarded: {discards or 'none'}."
    return texts
