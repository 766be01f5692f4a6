"""What the roller's final dice do to a position."""

from collections.abc import Iterator, Sequence

import numpy as np

from kotx.bots.changes import NOTHING, Change, combine
from kotx.bots.strong import boroughs
from kotx.bots.strong.appraisal import Appraisal
from kotx.bots.strong.hands import ExtraFace, HandScorer, Shown, Tally
from kotx.bots.strong.net import Array
from kotx.bots.strong.positions import OUT_FOR_GOOD, Positions, as_array
from kotx.evolutions import Evolutions
from kotx.new_york import faces
from kotx.new_york.board import BOROUGH_OF
from kotx.new_york.view import NewYorkView
from kotx.towers import Towers


def scorer_for(roller: Appraisal, cards_have_acted: bool) -> HandScorer:
    """Return what tallies the roller's hands."""
    view, me = roller.view, roller.me
    tower, piles = view.plugins.get(Towers.name), view.plugins.get(Evolutions.name)
    claim = (tower.tower.face, tower.tower.count) if tower and me.inside else None
    draw = (view.city.heal, piles.hearts) if piles else None
    if cards_have_acted:
        return HandScorer(view.city, "", claim, draw)
    abilities, extra = tuple(roller.abilities(me.seat, "roll")), tuple(_extra_faces(roller))
    place = me.place if abilities or extra else ""  # so that more turns share their tallies
    blank = roller.blank_faces() + roller.limits(me.seat).blank
    return HandScorer(view.city, place, claim, draw, abilities, roller.frozen_dice(), blank, extra)


def _extra_faces(roller: Appraisal) -> Iterator[ExtraFace]:
    for die in roller.view.city.extra_dice:
        for face in die.faces:
            change, abilities = roller.of_face(face)
            limits = roller.limits(roller.me.seat, face)
            differs = limits != roller.limits(roller.me.seat)
            is_plain = die.counts_as.get(face) and face not in die.harm
            if differs or abilities or change != NOTHING or not is_plain:
                blank = roller.blank_faces() + limits.blank if differs else None
                yield ExtraFace(face, abilities, blank)


def resolve(
    roller: Appraisal, seats: Sequence[int], p: Positions, t: Tally, shown: Sequence[Shown]
) -> None:
    """Resolve one tally in each position."""
    view, me = roller.view, roller.me
    changes, terms = zip(*[_of_extra_faces(roller, *each) for each in shown], strict=True)
    if len(shown) > 1:
        p.change(as_array(changes, me.seat, seats).take(t.shown, 2), view.city.entry)
    harm, heals_out, heals_in, gets_stars, gets_energy, lifted = np.array(terms).T.take(t.shown, 1)
    inside, standing = p.zone[0] > 0, p.health[0] > 0
    stars, energy, hearts = t.stars, t.energy, t.hearts

    cures = roller.curable_tokens() if roller.limits(me.seat).hearts_work(me.inside) else ()
    for token in sorted(cures, key=roller.lasting_points):
        cured, hearts = hearts > 0, np.maximum(hearts - 1, 0)
        p.due[0] -= cured * sum(a.damage for a in token.effects if a.when == "end-of-turn")
        p.points[0] -= cured * roller.lasting_points(token, 1)
    more = sum(ability.extra_healing for ability in roller.abilities(me.seat, "always"))
    healing = (hearts + more * (hearts > 0)) * np.where(inside, heals_in, heals_out) + t.health

    named = np.array([seat in view.targets for seat in seats])[:, None]
    wounds = t.attacks * np.where(inside == me.inside, named, (p.zone > 0) != inside)
    losses = wounds + t.damage
    losses[0] = 0
    if isinstance(view, NewYorkView) and me.place in BOROUGH_OF:  # it has none if it has fallen
        fame, loot, cure, fire = _new_york(view, seats, p, t)
        stars, energy, healing, losses = stars + fame, energy + loot, healing + cure, losses + fire
    for row, seat in enumerate(seats if roller.on_table else ()):
        if "losses" in roller.limits(seat).barred:
            wounds[row], losses[row] = wounds[row] * lifted, losses[row] * lifted
    p.health -= losses
    p.health[0] = np.minimum(p.health[0] + healing * standing, p.max_health[0])
    p.due[0] = np.maximum(p.due[0], 0) + harm
    p.may_yield[:] = wounds > 0
    _take(p.beauty, (p.beauty * wounds * (p.health > 0)).any(0))
    p.stars[0] += stars * gets_stars
    p.energy[0] += energy * gets_energy
    p.points[0] += t.draws * p.evolves[0] * roller.draw_points()
    p.again[0] += t.extra_turn

    claims = (t.claims > 0) & inside
    tower = view.plugins.get(Towers.name)
    for level, holds in zip(tower.tower.levels[:-1] if tower else (), p.levels, strict=False):
        takes = claims & (holds[0] == 0)
        claims = claims & ~takes
        p.points[0] += takes * level.stars * roller.turns  # the net knows no level that pays stars
        _take(holds, takes)
    if (wins := standing & (claims | (t.wins > 0))).any():  # even if these dice fell it
        p.health[1:, wins], p.health[0, wins], p.due[0, wins] = -OUT_FOR_GOOD, 1, 0


def _take(title: Array, taken: Array) -> None:
    """Give the roller a thing that only one monster can hold, in some of the positions."""
    title *= ~taken
    title[0] += taken


def _new_york(
    view: NewYorkView, seats: Sequence[int], p: Positions, t: Tally
) -> tuple[Array, Array, Array, Array]:
    """Pass the titles, and return the roller's stars, energy and healing, and the army's fire."""
    counts = range(t.destruction.max() + 1)
    best = [[boroughs.best_rewards(view, n, firing) for n in counts] for firing in (False, True)]
    _, stars, energy, healing, units = np.array(best)[np.minimum(t.ouches, 1), t.destruction].T
    home = BOROUGH_OF[view.me.place]
    near = np.array([BOROUGH_OF.get(view.monsters[seat].place) == home for seat in seats])[:, None]
    needed = np.where(near, faces.FACES_FOR_BOROUGH_FIRE, faces.FACES_FOR_CITY_FIRE)
    needed[0] = 1
    # It faces the army before it raises units, and after it destroys some.
    fire = (p.units + near * np.minimum(units, 0)) * (t.ouches >= needed)
    p.units += near * units
    spare = np.maximum(t.celebrity - faces.FACES_FOR_SUPERSTAR + 1, 0)
    stars += np.where(p.superstar[0] > 0, t.celebrity, spare)
    _take(p.superstar, spare > 0)
    statue = (t.ouches >= faces.FACES_FOR_CITY_FIRE) & (p.statue[0] == 0)
    p.stars[:] = np.maximum(p.stars - faces.STATUE_STARS * statue * p.statue, 0)
    _take(p.statue, statue)
    return stars + faces.STATUE_STARS * statue, energy, healing, fire


def _of_extra_faces(
    roller: Appraisal, shown: tuple[str, ...], times: tuple[int, ...]
) -> tuple[Change, tuple[int, ...]]:
    """Return what extra faces do before the dice resolve, and the terms on which those do."""
    city, seat = roller.view.city, roller.me.seat
    abilities = [a for face in dict.fromkeys(shown) for a in roller.of_face(face)[1]]
    changes = [roller.of_ability(a, times=n) for a, n in zip(abilities, times, strict=False)]
    change = combine((*(roller.of_face(face)[0] for face in shown), *changes))
    if change.added:
        change = change._replace(points=change.points + roller.points(Change(added=change.added)))
    limits = roller.limits(seat, roller.limiting_face(shown))
    shielded = "losses" in limits.barred
    harm = sum(city.die_of(face).harm.get(face, 0) for face in shown) * (not shielded)
    # A shield goes with its card, and is taken to pass to the roller if the roller gains one.
    lifted = any(face in city.die_of(face).turns_up for face in shown)
    lifted = lifted or (shielded and "losses" not in roller.limits(seat).barred)
    gains = ("stars" not in limits.barred, "energy" not in limits.barred)
    return change, (harm, limits.heals(False), limits.heals(True), *gains, lifted)
