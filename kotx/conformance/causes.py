"""Grouping an engine's failures by what the experiments blame for them."""

from collections.abc import Sequence

import attrs

from kotx.conformance.results import ERRORS, FAILS_RUN, FAILURES, Blame, Result
from kotx.conformance.verdicts import size


@attrs.frozen(repr=False)
class Cause:
    """A group of failures that one bug in the engine would explain."""

    clause: str
    """The clause that the engine breaks, or "" for a crash or if only cards can be named."""
    card: str | None
    """The card to blame, if any. `jets+wings` needs both cards, and `heal|tank` either."""
    words: str
    """When the engine goes wrong, or its crash's message."""
    results: tuple[Result, ...]
    """The failures, simplest first."""

    @property
    def fails(self) -> bool:
        """True if these failures fail the run, and are not only differences from our rulings."""
        return any(result.verdict in FAILS_RUN for result in self.results)

    def __str__(self) -> str:
        crashed = self.results[0].verdict in ERRORS
        return " ".join(filter(None, ("crash" if crashed else self.clause, self.card))) or "unknown"

    def __repr__(self) -> str:
        return f"<Cause {self}, in {len(self.results)} of the cases>"


def find_causes(results: Sequence[Result]) -> list[Cause]:
    """Group an engine's failures by their cause.

    The causes that fail the run come first, and then those that explain the most cases.
    """
    failures = [(r, r.blame) for r in results if r.blame and r.verdict in FAILURES]
    disagreements = [blame for result, blame in failures if result.verdict not in ERRORS]
    groups: dict[tuple[str, str], list[Result]] = {}
    for result, blame in failures:
        if result.verdict in ERRORS:
            name = "+".join(blame.cards), blame.words
        else:
            name = _cards_to_name(blame, disagreements), blame.clause * (not blame.cards)
        groups.setdefault(name, []).append(result)
    causes = [_cause(card, group) for (card, _), group in groups.items()]
    return sorted(causes, key=lambda cause: (not cause.fails, -len(cause.results)))


def _cards_to_name(blame: Blame, blames: Sequence[Blame]) -> str:
    """Name one card of a pair if it fails without the other too, and join those that are alike."""
    cards = blame.cards
    others = {other.cards for other in blames} - {cards}
    alone = [card for card in cards if (card,) in others]
    shared = [card for card in cards if any(card in other for other in others)]
    if cards[1:] and (alone or len(shared) == 1):
        cards = ((alone or shared)[0],)
    alike = {*cards}
    for other in blames if len(cards) == 1 else ():
        if other.alike and alike & (group := {*other.cards, *other.alike}):
            alike |= group
    return ("|" if len(cards) == 1 else "+").join(sorted(alike))


def _cause(card: str, results: list[Result]) -> Cause:
    results.sort(key=lambda result: (result.verdict not in FAILS_RUN, *size(result)))
    first = results[0]
    assert first.blame
    if first.verdict in ERRORS:
        return Cause("", card or None, first.blame.words, tuple(results))
    if card and not first.case.generated:
        return Cause("".join(first.case.rules[:1]), card, first.case.says, tuple(results))
    by_its_case = not first.case.generated and not first.blame.confirmed
    words = first.case.says if by_its_case else first.blame.words
    return Cause(first.blame.clause, card or None, words, tuple(results))
