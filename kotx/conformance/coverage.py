"""How much of an engine a run has tested, and what would let it test more."""

from collections import Counter
from collections.abc import Iterator

from kotx.conformance.case import Case
from kotx.conformance.case_files import PARTS
from kotx.conformance.names import todays_ids
from kotx.conformance.needs import cards_of
from kotx.conformance.requests import options_of, other_monsters
from kotx.conformance.results import Run, Verdict
from kotx.core.errors import describe_unknown
from kotx.games.packs import CITIES, load_content

_NOT_JUDGED = (Verdict.UNSUPPORTED, Verdict.NOT_RUN)


def part_of(case: Case) -> str:
    """Return what a case is scored under: its game, and the last of the parts that it uses."""
    return " ".join([case.game, *[part for part in PARTS if part in case.uses][-1:]])


def scores(run: Run) -> dict[str, Counter[Verdict]]:
    """Return the verdicts for each part of each game that the engine has."""
    found: dict[str, Counter[Verdict]] = {}
    for result in run.results:
        if run.capabilities is None or result.case.game in run.capabilities.games:
            found.setdefault(part_of(result.case), Counter())[result.verdict] += 1
    return dict(sorted(found.items()))


def next_steps(run: Run) -> list[tuple[str, int]]:
    """Return each thing that the engine lacks, with the cases that wait for it alone."""
    return Counter(r.needs[0] for r in run.results if len(r.needs) == 1).most_common()


def untested(run: Run) -> Iterator[str]:
    """Yield what the engine declared, and no case that it ran is about."""
    if (engine := run.capabilities) is None:
        return
    cases = [result.case for result in run.results if result.verdict not in _NOT_JUDGED]
    for kind, declared, tested in (
        ("the game {}", engine.games, {case.game for case in cases}),
        ("the {} part", engine.parts, {part for case in cases for part in case.uses}),
        ("the option {}", engine.options, {name for case in cases for name in options_of(case)}),
        ("the evolutions of {}", engine.monsters, {m for c in cases for m in other_monsters(c)}),
    ):
        yield from (kind.format(name) for name in declared if name not in (*tested, "king-kong"))
    declared_cards = None if engine.cards is None else todays_ids(engine.cards)
    for key, words in (("price_of", "the price"), ("effect_of", "the effect")):
        offered = {
            (result.case.game, card): None
            for result in run.results
            if (card := getattr(result.case, key)) and _is_declared(run, result.case)
        }
        shown = {(case.game, getattr(case, key)) for case in cases}
        for game, card in offered:
            if (game, card) not in shown and (declared_cards is None or card in declared_cards):
                yield f"{words} of {card}"


def _is_declared(run: Run, case: Case) -> bool:
    """Return True if the engine says that it has the game and the deck of a card's case."""
    engine = run.capabilities
    assert engine
    deck = "evolutions" if "evolutions" in case.uses else "cards"
    has_monsters = {*other_monsters(case)} <= {*engine.monsters}
    return case.game in engine.games and deck in engine.parts and has_monsters


def unknown_words(run: Run) -> Iterator[str]:
    """Yield a message for each card or monster in the handshake that kotx does not know."""
    if (engine := run.capabilities) is None or not (engine.cards or engine.monsters):
        return
    contents = [load_content(game) for game in CITIES]
    cards = {c.id for x in contents for deck in (x.cards, *x.evolutions.values()) for c in deck}
    cards.update(*(cards_of(r.case) for r in run.results if r.case.options or r.case.outside))
    monsters = {
        monster for result in run.results for _, monster in result.case.setup.seats if monster
    }
    monsters.update(contents[0].monsters)
    for kind, declared, known in (
        ("card", todays_ids(engine.cards or ()), cards),
        ("monster", engine.monsters, monsters),
    ):
        yield from (describe_unknown(kind, w, sorted(known)) for w in declared if w not in known)
