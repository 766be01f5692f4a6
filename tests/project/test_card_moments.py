"""The manual lists the moments at which each card is played or asks for a choice."""

import re
from collections import defaultdict

import pytest
from manual import ROOT

from kotx.conformance import bundled_cases
from kotx.conformance.referee import play
from kotx.core.words import slug

COLUMNS = {"use": "Asks at", "play": "Played at"}


def listed_moments():
    """The moments in the manual's tables, by verb and card."""
    moments = defaultdict(set)
    for page in ("cards.md", "evolutions.md"):
        text = (ROOT / "docs" / "reference" / page).read_text("utf-8")
        for table in re.findall(r"(?m)(?:^\|.*\n)+", text):
            head, _, *rows = (line[2:].split(" | ") for line in table.splitlines())
            for verb, column in COLUMNS.items():
                for row in rows if column in head else ():
                    card = slug(row[0].partition(" (")[0])
                    moments[verb, card] |= {*re.findall("`@(.+?)`", row[head.index(column)])}
    return moments


@pytest.mark.parametrize(
    ("verb", "card", "moments"),
    [
        ("use", "acid-attack", ""),
        ("use", "wings", "before-loss"),
        ("use", "jets", "yield"),
        ("use", "smoke-cloud", "roll"),
        ("use", "metamorph", "choice"),
        ("use", "poison", "resolving"),
        ("play", "son-of-kong-kiko", "at-zero"),
        ("play", "jet-club", "before-roll after-roll buy before-loss"),
        ("play", "bamboo-supply", "before-turn before-roll after-roll buy before-loss"),
    ],
)
def test_a_card_has_only_the_moments_that_the_rules_give_it(verb, card, moments):
    assert dict(listed_moments())[verb, card] == {*moments.split()}


@pytest.mark.slow
def test_every_offer_in_the_bundled_cases_comes_at_a_listed_moment():
    offers = {
        (action.verb, action.args[0], answer.choice.moment)
        for case in bundled_cases()
        if case.setup.pack is None and not case.setup.expansions
        for turn in play(case)
        for answer in turn.asked
        for action in answer.legal
        if action.verb in COLUMNS
    }
    listed = {(*key, moment) for key, moments in listed_moments().items() for moment in moments}
    assert {verb for verb, _, _ in offers} == {*COLUMNS}
    assert offers - listed == set()
