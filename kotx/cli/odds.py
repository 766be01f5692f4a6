"""`kotx odds`."""

from collections.abc import Callable
from typing import Annotated

from typer import Argument, Option

from kotx.assembly.packs import CITIES, load_content
from kotx.core.chance import Dice
from kotx.core.errors import BadInput, describe_unknown
from kotx.core.words import join_words, pluralize, slug
from kotx.kaiju.base.table import DICE, ROLLS
from kotx.odds import MAX_DICE, number_stars, solve
from kotx.tokyo import TOKYO


def odds(
    game: Annotated[str, Argument(help=f"Whose dice: {' or '.join(CITIES)}.")] = TOKYO.game,
    at_least: Annotated[
        int | None,
        Option(metavar="N", min=1, max=MAX_DICE, help="Only the chance of N or more."),
    ] = None,
    face: Annotated[
        str | None,
        Option("--face", metavar="FACE", help="The face to collect. By default the tower's."),
    ] = None,
    dice: Annotated[
        int | None,
        Option(metavar="N", min=1, max=MAX_DICE, help="By default 6, or those of --roll."),
    ] = None,
    rolls: Annotated[
        int | None, Option(metavar="N", help="Rolls to come. By default 3, or 2 after --roll.")
    ] = None,
    roll: Annotated[
        str | None,
        Option(metavar="FACES", help='Say what to keep of a roll, such as "1 1 2 3 smash heart".'),
    ] = None,
    locked: Annotated[
        str, Option(metavar="FACES", help="Faces that may not be thrown again.")
    ] = "",
) -> None:
    """Print exact odds under best rerolling."""
    from kotx.cli.screen import console, print_line, table

    if (city := CITIES.get(slug(game))) is None:
        raise BadInput(describe_unknown("dice game", game, CITIES))
    if face is None:
        tower = load_content(city.game, cards=False).tower
        face = tower.face if tower else city.faces[0]
    if slug(face) not in city.faces:
        raise BadInput(f"face: {describe_unknown('face', face, city.faces)}")
    shown = None if roll is None else [slug(die) for die in roll.replace(",", " ").split()]
    dice = dice or len(shown or ()) or DICE
    if rolls is None:
        rolls = ROLLS if shown is None else ROLLS - 1

    rows = table("Goal", "Odds", *([] if shown is None else ["Keep"]), numbers=["Odds"])
    for goal, payoff in _goals(city.faces, slug(face), dice, at_least).items():
        solution = solve(payoff, dice, faces=city.faces, locked=locked)
        row = [goal, f"{solution.value(shown, rolls):.7f}"]
        if shown is not None:
            kept = solution.keep(shown, rolls)
            row.append("all: stop" if len(kept) == dice else " ".join(kept) or "nothing")
        rows.add_row(*row)
    start = pluralize(dice, "die", "dice") if shown is None else f"From {' '.join(shown)}"
    facts = [f"{pluralize(rolls, 'roll')} to come", *([f"{locked} locked"] if locked else [])]
    print_line(f"{start}, with {join_words(facts)}, rerolling for each goal alone\n")
    console.print(rows)


def _goals(
    faces: Dice, face: str, dice: int, at_least: int | None
) -> dict[str, Callable[[Dice], float]]:
    """Return the payoff of the requested goal, or of each standard goal, by its label."""
    counts = [at_least] if at_least else range(1, dice + 1)
    goals = {f"At least {count} showing {face}": _showing(face, count) for count in counts}
    if not at_least:
        goals["One of each face"] = lambda hand: len(set(hand)) == len(faces)
        goals[f"Mean number showing {face}"] = lambda hand: hand.count(face)
        if faces == TOKYO.faces:
            goals["Mean stars from numbers"] = number_stars
    return goals


def _showing(face: str, count: int) -> Callable[[Dice], float]:
    return lambda hand: hand.count(face) >= count
