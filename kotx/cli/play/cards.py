"""The names and texts of cards: power cards, tokens, evolutions, and the pack's other parts."""

from collections.abc import Iterator

from rich.console import RenderableType

from kotx.cards import Cards
from kotx.cli.screen import label_grid
from kotx.core.errors import IllegalAction, describe_unknown
from kotx.core.words import capitalise, join_words, mark_adapted, pluralize, slug
from kotx.evolutions import Beauty, BeautyView, Evolutions
from kotx.kaiju import IN_PLAY, Card
from kotx.kaiju.view import CityView
from kotx.towers import Tower, Towers


def name_of_word(view: CityView, word: str) -> str:
    """Return the name of the monster or card with this id, or else the word itself."""
    if card := _all_cards(view).get(word):
        return card.name
    return next((monster.name for monster in view.monsters if monster.id == word), word)


def list_visible(view: CityView) -> RenderableType:
    """List the text of every card on the table or in the seat's hand."""
    texts = _visible_texts(view)
    return label_grid(texts.items()) if texts else "This game has no cards."


def look_up(view: CityView, typed: str) -> RenderableType:
    """List the cards whose names match the typed text, preferring visible ones."""
    wanted = slug(typed)
    near = _visible_texts(view)
    texts = {card.name: card.summary() for card in _all_cards(view).values()} | near
    for found in (
        [title for title in texts if slug(title) == wanted],
        [title for title in near if f"-{wanted}" in f"-{slug(title)}"],
        [title for title in texts if f"-{wanted}" in f"-{slug(title)}"],
    ):
        if found and wanted:
            return label_grid((title, texts[title]) for title in found)
    raise IllegalAction(capitalise(describe_unknown("card", typed, map(slug, texts))))


def _all_cards(view: CityView) -> dict[str, Card]:
    """Return every card by id. A seat's own evolution wins over a rival's of the same name."""
    rivals = {id: card for m in view.monsters for id, card in _evolutions(view, m.seat).items()}
    return rivals | _evolutions(view, view.my_seat) | _power_cards(view)


def _power_cards(view: CityView) -> dict[str, Card]:
    """Return the power cards and tokens by id. A card wins over a token of its name."""
    catalogue = view.plugins[IN_PLAY].catalogue if IN_PLAY in view.plugins else {}
    tokens = {card.id: card for card in catalogue.values() if card.kind == "token"}
    return tokens | (view.plugins[Cards.name].cards if Cards.name in view.plugins else {})


def _evolutions(view: CityView, seat: int) -> dict[str, Card]:
    seen = view.plugins.get(Evolutions.name)
    return dict(seen.cards[seat]) if seen else {}


def _visible_texts(view: CityView) -> dict[str, str]:
    return {card.name: card.summary() for card in _visible_cards(view)} | _pack(view)


def _visible_cards(view: CityView) -> Iterator[Card]:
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
