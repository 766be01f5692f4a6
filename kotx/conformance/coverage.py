"""How much of an engine a run has tested, and what would let it test more."""

from collections import Counter
from collections.abc import Iterator

from kotx.assembly.packs import CITIES, load_content
from kotx.conformance.case import Case
from kotx.conformance.case_files import bundled_cases
from kotx.conformance.names import todays_ids
from kotx.conformance.needs import cards_of
from kotx.conformance.parts import all_parts, expansions_in
from kotx.conformance.requests import options_of, other_monsters
from kotx.conformance.results import Result, Run, Verdict
from kotx.core.errors import describe_unknown

_NOT_JUDGED = (Verdict.UNSUPPORTED, Verdict.NOT_RUN)


def part_of(case: Case) -> str:
    """Return what a case is scored under: its game, and the last of the parts that it uses."""
    return " ".join([case.game, *[part for part in all_parts() if part in case.uses][-1:]])


def scores(run: Run) -> dict[str, Counter[Verdict]]:
    """Return the verdicts for each part of each game that the engine has."""
    found: dict[str, Counter[Verdict]] = {}
    for result in run.results:
        games = run.capabilities.games if run.capabilities else [result.case.game]
        if result.case.game in games and not result.case.generated:
            found.setdefault(part_of(result.case), Counter())[result.verdict] += 1
    return dict(sorted(found.items()))


def next_steps(run: Run) -> list[tuple[str, int]]:
    """Return each thing that the engine's games lack, with the cases that wait for it alone."""
    games = run.capabilities.games if run.capabilities else ()
    waiting = (r for r in run.results if len(r.needs) == 1 and r.case.game in games)
    return Counter(result.needs[0] for result in waiting).most_common()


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


def unchecked(run: Run) -> dict[str, list[str]]:
    """Return, for each declared card, what no required case has shown to be right or wrong."""
    points: dict[tuple[str, str, str], list[Result]] = {}
    for result in run.results:
        case = result.case
        if (card := case.price_of or case.effect_of or "") in run.cards and _is_declared(run, case):
            point = "the price" if case.price_of else f"sentence {case.sentence}"
            points.setdefault((card, case.game, point), []).append(result)
    found: dict[str, list[str]] = {}
    for (card, game, point), results in points.items():
        if gap := _gap(card, results):
            where = f" in {game}" if len({g for c, g, _ in points if c == card}) > 1 else ""
            found.setdefault(card, []).append(f"{point}{where} {gap}")
    written = {case.price_of or case.effect_of for case in bundled_cases()}
    for card in run.cards - written - {card for card, _, _ in points}:
        found[card] = ["it has no written case"]
    return dict(sorted(found.items()))


def _gap(card: str, results: list[Result]) -> str | None:
    if not (required := [result for result in results if result.case.required]):
        return "is open to dispute"
    for result in required:
        if result.verdict in _NOT_JUDGED or (result.verdict == Verdict.PASS and result.reason):
            partly = any(other.verdict not in _NOT_JUDGED for other in required)
            return f"is {'checked in part' if partly else 'not checked'} ({result.reason})"
        if result.blame and result.blame.name and card not in result.blame.cards:
            return f"is hidden by {result.blame.name}"
    return None


def _is_declared(run: Run, case: Case) -> bool:
    """Return True if the engine says that it has the game and the deck of a card's case."""
    engine = run.capabilities
    assert engine
    decks = expansions_in(case.uses) or ["evolutions" if "evolutions" in case.uses else "cards"]
    has_monsters = {*other_monsters(case)} <= {*engine.monsters}
    return case.game in engine.games and {*decks} <= {*engine.parts} and has_monsters


def unknown_words(run: Run) -> Iterator[str]:
    """Yield a message for each card or monster in the handshake that kotx does not know."""
    if (engine := run.capabilities) is None or not (engine.cards or engine.monsters):
        return
    contents = [load_content(game) for game in CITIES]
    cards = {c.id for x in contents for deck in (x.cards, *x.evolutions.values()) for c in deck}
    cards |= run.cards | {card.id for part in all_parts().values() for card in part.cards}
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
