"""Whether to hold the centre or leave it."""

from functools import cache
from math import fsum
from typing import NamedTuple

import attrs

from kotx import odds
from kotx.bots.changes import NOTHING, Change, combine
from kotx.bots.monster import escapable_loss
from kotx.bots.strong.evaluator import Evaluator, attack_chance, income
from kotx.bots.strong.turn import TurnSolver
from kotx.bots.valuation import Valuation
from kotx.core.actions import Action
from kotx.kaiju.base.table import OUTSIDE, STARS_TO_WIN, Reward
from kotx.kaiju.view import CityView, MonsterView


class Verdict(NamedTuple):
    """Says whether to stay in the centre, and why."""

    stay: bool
    reason: str


def weigh_yield(valuation: Valuation, way_out: Action) -> Verdict:
    """Return whether staying beats the move that leaves."""
    view, evaluator = valuation.view, Evaluator(valuation)
    refuge, loss = (*way_out.args, OUTSIDE)[0], escapable_loss(view, way_out)
    me, attacker = attrs.evolve(view.me, health=view.me.health - loss), view.monsters[view.active]
    if loss and me.health <= 0:
        return Verdict(False, "The attack would knock it out if it stayed.")
    stars = attacker.stars + view.city.entry.stars
    if "stars" in valuation.limits(attacker.seat).barred:
        stars = attacker.stars
    if not attacker.inside and attacker.stars < STARS_TO_WIN <= stars:
        return Verdict(True, f"If it left, {attacker.name} would win with the star for entering.")
    entrant = attrs.evolve(attacker, place=view.city.inside[0], inside=True, stars=stars)
    staked = max(0, valuation.foreseen_stars("always"))
    kept = me.stars + valuation.foreseen_stars("leave")
    exile = attrs.evolve(view.me, place=refuge, inside=False, stars=kept)
    gone = _with_monsters(view, entrant, exile)
    outside = Evaluator(Valuation(gone))
    rescues = [outside.valuation.of_play(c) for c in valuation.hand if c.play == "after-yield"]
    relief = max([NOTHING, *rescues], key=outside.after)

    seats = len(view.monsters)
    waiting = [
        rival
        for rival in evaluator.rivals
        if (rival.seat - view.active - 1) % seats < (me.seat - view.active - 1) % seats
        and not rival.inside
        and not rival.skips
    ]
    due = income(view.city, me)
    due = Reward(due.stars + staked // 2, due.energy)  # about half comes before its turn
    paid = attrs.evolve(me, stars=me.stars + due.stars, energy=me.energy + due.energy)
    if not waiting and relief == NOTHING and 0 <= me.dice <= odds.MAX_DICE:
        stay, leave = _next_turn(_with_monsters(view, paid)), _next_turn(gone)
        return Verdict(
            stay >= leave, _compare("its next turn from inside and outside", stay, leave)
        )

    def leaving(health: int) -> float:
        return outside.after(combine((relief, Change(damage=view.me.health - health))))

    @cache
    def staying(health: int, attacks: int) -> float:
        """Return the chance after so many attacks. The bot may leave after each later one."""
        if attacks == len(waiting):
            return evaluator.after(Change(due.stars, due.energy, damage=view.me.health - health))
        dice, added = evaluator.attack_of(waiting[attacks], False)
        return fsum(
            (attack_chance(hits, dice) - attack_chance(hits + 1, dice))
            * max(staying(left, attacks + 1), leaving(left) if left < health else 0)
            for hits in range(dice + 1)
            if (left := health - hits - added) > 0
        )

    stay, leave = staying(me.health, 0), leaving(view.me.health)
    return Verdict(stay > leave, _compare("the income against the attacks to come", stay, leave))


def _compare(what: str, stay: float, leave: float) -> str:
    chances = f"{stay:.1%} if it stays and {leave:.1%} if it leaves"
    return f"Weighing {what}, it puts its chance of winning at {chances}."


def _next_turn(view: CityView) -> float:
    return TurnSolver(view).solution(view.me.dice).value()


def _with_monsters(view: CityView, *changed: MonsterView) -> CityView:
    by_seat = {monster.seat: monster for monster in changed}
    return attrs.evolve(view, monsters=tuple(by_seat.get(m.seat, m) for m in view.monsters))
