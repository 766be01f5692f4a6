"""Every card has cases for its price and for its text, that an engine with few cards can run."""

import attrs
import pytest

from kotx.assembly import setups
from kotx.assembly.discovery import bundled_expansions
from kotx.assembly.new import make_setup
from kotx.assembly.packs import CITIES, load_content
from kotx.conformance import bundled_cases, check, referee
from kotx.conformance.needs import dry_run, needs_of
from kotx.conformance.parts import all_parts
from kotx.core.chance import without
from kotx.core.errors import BadInput

# The sentences that no engine can be held to. The case files say why the two power cards' are here.
NOT_REQUIRED = {
    ("tokyo", "cards"): {("battery-monster", 1)},
    ("new-york", "cards"): {("drink-the-hudson", 1)},
    ("new-york", "evolutions"): {  # adapted
        ("8th-wonder-of-the-world", 1),
        ("climb-manhattan", 1),
        ("islander-sacrifice", 1),
        ("islander-sacrifice", 2),
        ("it-was-beauty-killed-the-beast", 1),
        ("it-was-beauty-killed-the-beast", 2),
        ("jet-club", 1),
        ("king-of-skull-island", 1),
        ("monkey-leap", 1),
        ("son-of-kong-kiko", 1),
    },
}

SILENCED = {"effect.curse.gaze-of-the-sphinx.standing": {"extra-head"}}
"""The cases of a card that switches off others, and so can be shown only with one."""

UNDOING = ("effect.curse.buried-in-sand.ankh", "effect.curse.body-spirit-and-ka.ankh")
"""The cases of a sentence that undoes the card's first, and so does as a blank card would."""

CONTENT_OF = setups.content_of
PRICED = [(game, part) for game in CITIES for part in ("cards", "evolutions")]
EXPANSIONS = [(game, part) for part in bundled_expansions() for game in all_parts()[part].games]
each_priced_deck = pytest.mark.parametrize(("game", "part"), PRICED)
each_deck = pytest.mark.parametrize(("game", "part"), PRICED + EXPANSIONS)


def cards_of(game, part):
    """A part's cards by id. The stand-in deck repeats others', and so has no cases of its own."""
    if part in bundled_expansions():
        content = CONTENT_OF(*make_setup(game, [None, None], expansions=[part]))
        return {card.id: card for deck in content.decks.values() for card in deck}
    content = load_content(game)
    own = (c for name, deck in content.evolutions.items() if name != "stand-in" for c in deck)
    return {card.id: card for card in (content.cards if part == "cards" else own)}


def cases_of(game, part, key):
    """The cases whose `key` names one of a part's cards, each with that card."""
    cards = cards_of(game, part)
    return [
        (case, cards[getattr(case, key)])
        for case in bundled_cases()
        if case.game == game and part in case.uses and getattr(case, key) in cards
    ]


def fails_with(case, card, monkeypatch, **changes):
    def changed(deck):
        return tuple(attrs.evolve(card, **changes) if each == card else each for each in deck)

    content = CONTENT_OF(case.setup, case.outside)
    decks = {name: changed(deck) for name, deck in content.decks.items()}
    evolutions = {monster: changed(deck) for monster, deck in content.evolutions.items()}
    content = attrs.evolve(
        content, cards=changed(content.cards), evolutions=evolutions, decks=decks
    )
    monkeypatch.setattr(setups, "content_of", lambda *_: content)
    monkeypatch.setattr(referee, "rules_for", setups.rules_for.__wrapped__)
    try:
        return check(case) is not None
    except BadInput:  # its position is no longer possible
        return True


@each_priced_deck
def test_every_card_has_a_case_for_its_price(game, part):
    shown = {card.id for _, card in cases_of(game, part, "price_of")}
    assert shown == cards_of(game, part).keys()


@each_deck
def test_every_sentence_has_a_case_which_is_required_unless_adapted_or_disputed(game, part):
    cards, cases = cards_of(game, part), cases_of(game, part, "effect_of")
    sentences = {(c.id, n) for c in cards.values() for n, _ in enumerate(c.text.split(". "), 1)}
    assert {(card.id, case.sentence) for case, card in cases} == sentences
    required = {(card.id, case.sentence) for case, card in cases if case.required}
    assert sentences - required == NOT_REQUIRED.get((game, part), set())


@each_deck
@pytest.mark.parametrize(("key", "most_seats"), [("price_of", 2), ("effect_of", 3)])
def test_a_case_needs_few_seats_and_no_other_particular_card(game, part, key, most_seats):
    for case, card in cases_of(game, part, key):
        needs = needs_of(case, dry_run(case))
        assert needs.seats <= most_seats, case.id
        assert (needs.setup, needs.options) == (False, ()), case.id
        others = {*needs.cards} - {*case.any_card} - {card.id}
        assert others == SILENCED.get(case.id, set()), case.id
        assert card.id in needs.cards or part == card.id, case.id
        assert not (case.agreed and case.basis == "adapted"), case.id


@each_priced_deck
def test_a_price_case_fails_at_any_other_price(game, part, monkeypatch):
    for case, card in cases_of(game, part, "price_of"):
        for cost in {card.cost + 1, max(0, card.cost - 1), 0} - {card.cost}:
            assert fails_with(case, card, monkeypatch, cost=cost), (case.id, cost)


@each_deck
def test_a_case_of_each_sentence_fails_if_the_card_is_blank(game, part, monkeypatch):
    caught = {}
    for case, card in cases_of(game, part, "effect_of"):
        if case.id in UNDOING:
            continue
        if not caught.get(sentence := (card.id, case.sentence)):
            caught[sentence] = fails_with(case, card, monkeypatch, effects=(), behaviour=None)
    assert [sentence for sentence, failed in caught.items() if not failed] == []


@pytest.mark.parametrize(("sentence", "face"), [(2, "fate-ankh"), (3, "fate-snake")])
def test_the_case_of_an_ankh_or_a_snake_fails_on_the_river(sentence, face):
    cases = [c for c, _ in cases_of("tokyo", "anubis", "effect_of") if c.sentence == sentence]
    assert len(cases) == 24
    for case in cases:
        first, *rest = case.turns
        river = attrs.evolve(first, dice=(*without(first.dice, face), "fate-river"))
        assert check(attrs.evolve(case, turns=(river, *rest))), case.id


def with_a_number_raised(card):
    for name, number in card.numbers.items():
        yield {"numbers": {**card.numbers, name: number + 1}}
    for n, ability in enumerate(card.effects):
        for name, number in attrs.asdict(ability).items():
            if type(number) is int and number:
                raised = attrs.evolve(ability, **{name: number + 1})
                yield {"effects": (*card.effects[:n], raised, *card.effects[n + 1 :])}


@pytest.mark.slow
@pytest.mark.parametrize(("game", "part"), EXPANSIONS)
def test_some_case_fails_if_a_number_on_an_expansions_card_is_raised(game, part, monkeypatch):
    missed = []
    for card in cards_of(game, part).values():
        cases = [c for c in bundled_cases() if part in c.uses and card.id in f"{c.id} {c.position}"]
        cases.sort(key=lambda case: not case.required)
        for changes in with_a_number_raised(card):
            if not any(fails_with(case, card, monkeypatch, **changes) for case in cases):
                missed.append((card.id, changes))
    assert missed == []
