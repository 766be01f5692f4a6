"""`kotx odds`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from kotx.assembly.new import new_game
from kotx.assembly.packs import CITIES, load_content
from kotx.cli import duel
from kotx.cli.options import refuse_options
from kotx.core.chance import Dice
from kotx.core.dice import Die
from kotx.core.errors import BadInput, describe_unknown
from kotx.core.words import join_words, pluralize, slug
from kotx.kaiju.base.table import DICE, HEALTH, ROLLS, City
from kotx.odds import MAX_DICE, dice_shown, number_stars, solve
from kotx.tokyo import TOKYO

_DUEL = "duel"
_FOR_DICE = ("at_least", "face", "dice", "locked", "expansion")
_FOR_A_POSITION = ("health", "stars", "inside", "bottom", "middle", "tower", "wounded")
_Holder = Annotated[
    duel.Who | None, Option(case_sensitive=False, help="Duel: who holds this level of the tower.")
]


def odds(
    context: Context,
    game: Annotated[
        str, Argument(help=f"Whose dice: {' or '.join(CITIES)}. Or `duel`, for chances of winning.")
    ] = TOKYO.game,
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
    expansion: Annotated[
        list[str] | None,
        Option(metavar="FILE|NAME", help="Also throw this expansion's dice. May be repeated."),
    ] = None,
    health: Annotated[
        tuple[int, int], Option(metavar="YOU RIVAL", help="Duel: each monster's health.")
    ] = (HEALTH, HEALTH),
    stars: Annotated[
        tuple[int, int],
        Option(metavar="YOU RIVAL", help="Duel: their stars, with those for starting in Tokyo."),
    ] = (0, 0),
    inside: Annotated[
        duel.Who | None, Option(case_sensitive=False, help="Duel: who is in Tokyo.")
    ] = None,
    bottom: _Holder = None,
    middle: _Holder = None,
    tower: Annotated[bool, Option(help="Duel: play with Tokyo Tower.")] = True,
    wounded: Annotated[
        bool, Option("--wounded", help="Duel: you were just wounded in Tokyo, and may yield.")
    ] = False,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Duel: take the position from a save or record.")
    ] = None,
) -> None:
    """Print exact odds under best rerolling, or the exact chance of winning a plain duel."""
    if slug(game) != _DUEL:
        if (city := CITIES.get(slug(game))) is None:
            raise BadInput(describe_unknown("dice game", game, (*CITIES, _DUEL)))
        refuse_options(context, (*_FOR_A_POSITION, "save"), "this is for `kotx odds duel`")
        _print_goals(city, at_least, face, dice, rolls, roll, locked, expansion)
        return
    refuse_options(context, _FOR_DICE, "a duel has six ordinary dice, and its goal is to win")
    position = duel.Duel(health, stars, inside, bottom, middle, tower)
    if save:
        refuse_options(
            context, (*_FOR_A_POSITION, "roll", "rolls"), "--save gives the whole position"
        )
        duel.print_save(save)
    elif wounded:
        refuse_options(
            context, ("roll", "rolls"), "with --wounded, your rival's dice have resolved"
        )
        duel.print_yield(position)
    else:
        duel.print_roll(position, roll, rolls)


def _print_goals(
    city: City,
    at_least: int | None,
    face: str | None,
    dice: int | None,
    rolls: int | None,
    roll: str | None,
    locked: str,
    expansion: list[str] | None,
) -> None:
    from kotx.cli.screen import console, print_line, table

    if face is None:
        tower = load_content(city.game, cards=False).tower
        face = tower.face if tower else city.faces[0]
    if expansion:
        city = _city_with(city.game, expansion)
    if slug(face) not in city.dice_by_face:
        raise BadInput(f"face: {describe_unknown('face', face, city.dice_by_face)}")
    shown = None if roll is None else [slug(die) for die in roll.replace(",", " ").split()]
    extra = city.extra_dice if shown is None else dice_shown(shown, city.extra_dice)
    dice = dice or (len(shown) - len(extra) if shown else DICE)
    if rolls is None:
        rolls = ROLLS if shown is None else ROLLS - 1

    rows = table("Goal", "Odds", *([] if shown is None else ["Keep"]), numbers=["Odds"])
    for goal, payoff in _goals(city, slug(face), dice, extra, at_least).items():
        solution = solve(payoff, dice, faces=city.faces, locked=locked, extra=extra)
        row = [goal, f"{solution.value(shown, rolls):.7f}"]
        if shown is not None:
            kept = solution.keep(shown, rolls)
            row.append("all: stop" if len(kept) == len(shown) else " ".join(kept) or "nothing")
        rows.add_row(*row)
    pool = join_words([pluralize(dice, "die", "dice"), *(die.name for die in extra)])
    start = pool if shown is None else f"From {' '.join(shown)}"
    facts = [f"{pluralize(rolls, 'roll')} to come", *([f"{locked} locked"] if locked else [])]
    print_line(f"{start}, with {join_words(facts)}, rerolling for each goal alone\n")
    console.print(rows)


def _city_with(game: str, expansions: list[str]) -> City:
    """Return a game's city, with the dice that the expansions' plugins declare."""
    monsters = {"a": "king-kong", "b": "king-kong"}
    city: City = new_game(game, monsters, expansions=expansions).table.city
    return city


def _goals(
    city: City, face: str, dice: int, extra: tuple[Die, ...], at_least: int | None
) -> dict[str, Callable[[Dice], float]]:
    """Return the payoff of the requested goal, or of each standard goal, by its label."""

    def showing(hand: Dice) -> int:
        return (city.counted(hand) if face in city.faces else hand).count(face)

    def enough(count: int) -> Callable[[Dice], float]:
        return lambda hand: showing(hand) >= count

    most = dice * (face in city.faces)
    most += sum(max(showing((side,)) for side in die.sides) for die in extra)
    counts = [at_least] if at_least else range(1, most + 1)
    goals = {f"At least {count} showing {face}": enough(count) for count in counts}
    if not at_least:
        goals["One of each face"] = lambda hand: {*city.counted(hand, True)} == {*city.faces}
        goals[f"Mean number showing {face}"] = showing
        if city.faces == TOKYO.faces:
            goals["Mean stars from numbers"] = lambda hand: number_stars(city.counted(hand))
    return goals
