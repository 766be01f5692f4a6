"""The names and texts of cards: those of any deck, tokens, and the pack's other parts."""

from collections.abc import Iterator

from rich.console import RenderableType

from kotx.cards import Cards
from kotx.cli.play import faces
from kotx.cli.screen import label_grid
from kotx.core.errors import IllegalAction, describe_unknown
from kotx.core.words import capitalise, join_words, mark_adapted, pluralize, slug
from kotx.evolutions import Beauty, BeautyView, Evolutions
from kotx.kaiju import IN_PLAY, Card, TableDeckView, deck_of
from kotx.kaiju.view import CityView
from kotx.towers import Tower, Towers


def name_of_word(view: CityView, word: str) -> str:
    """Return the name of the monster or card with this id, or else the word itself."""
    if card := _all_cards(view).get(word):
        return card.name
    return next((monster.name for monster in view.monsters if monster.id == word), word)


def on_table(view: CityView) -> Iterator[tuple[str, Card]]:
    """Yield each card in force for the whole table, after its deck's word for it, if any."""
    if seen := view.plugins.get(IN_PLAY):
        for key in seen.on_table:
            deck = view.plugins.get(deck_of(key))
            yield deck.word if isinstance(deck, TableDeckView) else "", seen.catalogue[key]


def list_visible(view: CityView) -> RenderableType:
    """List the text of every card on the table or in the seat's hand, and of the extra dice."""
    texts = _visible_texts(view) | faces.extra_dice(view.city)
    return label_grid(texts.items()) if texts else "This game has no cards."


def look_up(view: CityView, typed: str) -> RenderableType:
    """Explain the deck, face, die, cards or label that the typed text names."""
    wanted, near = slug(typed), _visible_texts(view)
    texts = {card.name: _text(card) for card in _all_cards(view).values()} | near
    labels = {label for monster in view.monsters for label in monster.status}

    def titled(cards: dict[str, str]) -> dict[str, str]:
        return {title: text for title, text in cards.items() if _has_start(title, wanted)}

    def mentioning(cards: dict[str, str]) -> dict[str, str]:
        last = wanted.rpartition("-")[2]
        return {title: text for title, text in cards.items() if _has_start(text, last)}

    in_force = {card.name: _text(card) for _, card in on_table(view)}
    about_dice = faces.explain(view.city, wanted)
    if about_dice and wanted not in view.city.faces:
        about_dice |= mentioning(in_force)
    for found in (
        _decks(view, wanted) | about_dice | {t: texts[t] for t in texts if slug(t) == wanted},
        mentioning(in_force) | (titled(near) or titled(texts)),
        mentioning(texts) if any(_has_start(label, wanted) for label in labels) else {},
    ):
        if found and wanted:
            return label_grid(found.items())
    known = (*map(slug, texts), *view.city.dice_by_face)
    raise IllegalAction(capitalise(describe_unknown("card", typed, known)))


def _has_start(text: str, start: str) -> bool:
    """Return True if the text has words that start like this id."""
    return f"-{start}" in f"-{slug(text)}"


def _text(card: Card) -> str:
    return mark_adapted(card.text, card.basis) if card.kind == "table" else card.summary()


def _decks(view: CityView, wanted: str) -> dict[str, str]:
    """Return the card in force and the piles of a table-wide deck with this name or word."""
    texts = {}
    for name, deck in view.plugins.items():
        if isinstance(deck, TableDeckView) and wanted in (name, slug(deck.word)):
            catalogue = view.plugins[IN_PLAY].catalogue
            if card := catalogue.get(f"{name}:{deck.card}"):
                texts[card.name] = _text(card)
            discards = ", ".join(catalogue[f"{name}:{card}"].name for card in deck.discards)
            texts["Deck"] = f"{pluralize(deck.deck_size, 'card')}. Discarded: {discards or 'none'}."
    return texts


def _all_cards(view: CityView) -> dict[str, Card]:
    """Return every card by id. A seat's own evolution wins over a rival's of the same name."""
    catalogue = view.plugins[IN_PLAY].catalogue if IN_PLAY in view.plugins else {}
    every = {card.id: card for card in catalogue.values()}
    return every | _evolutions(view, view.my_seat) | _power_cards(view)


def _power_cards(view: CityView) -> dict[str, Card]:
    """Return the power cards and tokens by id. A card wins over a token of its name."""
    catalogue = view.plugins[IN_PLAY].catalogue if IN_PLAY in view.plugins else {}
    tokens = {card.id: card for card in catalogue.values() if card.kind == "token"}
    return tokens | (view.plugins[Cards.name].cards if Cards.name in view.plugins else {})


def _evolutions(view: CityView, seat: int) -> dict[str, Card]:
    seen = view.plugins.get(Evolutions.name)
    return dict(seen.cards[seat]) if seen else {}


def _visible_texts(view: CityView) -> dict[str, str]:
    return {card.name: _text(card) for card in _visible_cards(view)} | _pack(view)


def _visible_cards(view: CityView) -> Iterator[Card]:
    yield from (card for _, card in on_table(view))
    if seen := view.plugins.get(Cards.name):
        yield from (seen.cards[card] for card in seen.market + seen.peeked)
    if seen := view.plugins.get(IN_PLAY):
        yield from (seen.catalogue[held.key] for held in sorted(seen.held, key=lambda h: h.holder))
    if seen := view.plugins.get(Evolutions.name):
        for piles, deck in zip(seen.seats, seen.cards, strict=True):
            yield from (deck[card] for card in piles.shown)
        yield from (seen.cards[view.seat][card] for card in seen.hand + seen.drawn)


def _pack(view: CityView) -> dict[str, str]:
    texts = {}
    if seen := view.plugins.get(Towers.name):
        texts[capitalise(seen.tower.name)] = _tower(seen.tower, view.city.centre)
    if seen := view.plugins.get(Beauty.name):
        texts["Beauty"] = _beauty(seen)
    return texts


def _tower(tower: Tower, centre: str) -> str:
    *levels, top = tower.levels
    claim = f"In {centre}, {pluralize(tower.count, 'die', 'dice')} showing {tower.face}"
    sentences = [mark_adapted(f"{claim} claim the next level", tower.basis)]
    for level in levels:
        gains = [f"{level.heal} health", f"{level.energy} energy", pluralize(level.stars, "star")]
        if gains := [gain for gain in gains if not gain.startswith("0")]:
            sentences.append(
                f"The {level.name} gives {join_words(gains)} as its holder's turn starts"
            )
    return ". ".join([*sentences, f"The {top.name} wins the game."])


def _beauty(seen: BeautyView) -> str:
    dice = pluralize(seen.card.extra_dice, "more die", "more dice")
    rule = f"King Kong rolls {dice} with it. An attacker who wounds its holder takes it"
    return mark_adapted(rule, seen.card.basis) + "."
