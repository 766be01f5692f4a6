"""Whether to hold the centre or leave it."""

from functools import cache
from math import fsum

import attrs

from kotx import odds
from kotx.bots.strong.outlook import Change, Outlook, at_least, combined, income
from kotx.bots.strong.turn import Turn
from kotx.bots.strong.values import gained
from kotx.kaiju.table import STARS_TO_WIN
from kotx.kaiju.view import CityView, MonsterView


def should_stay(view: CityView, refuge: str) -> bool:
    outlook, me, attacker = Outlook(view), view.me, view.monsters[view.active]
    if "jets" in outlook.kit.behaviours:  # it is asked before the blow lands
        added = outlook.blows(attacker, False)[1] if attacker.seat in outlook.kits else 0
        me = attrs.evolve(me, health=me.health - max(view.dice.count(view.city.attack), added))
        if me.health <= 0:
            return False
    stars = attacker.stars + view.city.entry.stars
    if not attacker.inside and attacker.stars < STARS_TO_WIN <= stars:
        return True
    entrant = attrs.evolve(attacker, place=view.city.inside[0], inside=True, stars=stars)
    gone = _with(view, entrant, attrs.evolve(view.me, place=refuge, inside=False))
    outside = Outlook(gone)
    rescues = [gained(outside, card) for card in outlook.kit.hand if card.play == "after-yield"]
    relief = max([Change(), *rescues], key=outside.after)

    seats = len(view.monsters)
    waiting = [
        rival
        for rival in outlook.rivals
        if (rival.seat - view.active - 1) % seats < (me.seat - view.active - 1) % seats
        and not rival.inside
        and not rival.skips
    ]
    due = income(view.city, me)
    paid = attrs.evolve(me, stars=me.stars + due.stars, energy=me.energy + due.energy)
    if not waiting and relief == Change() and 0 <= outlook.kit.dice <= odds.MAX_DICE:
        return _next_turn(_with(view, paid)) >= _next_turn(gone)

    def leaving(health: int) -> float:
        return outside.after(combined(relief, Change(damage=view.me.health - health)))

    @cache
    def staying(health: int, attacks: int) -> float:
        """With so many attacks behind it. It may leave after each of the others."""
        if attacks == len(waiting):
            return outlook.after(Change(due.stars, due.energy, damage=view.me.health - health))
        dice, added = outlook.blows(waiting[attacks], False)
        return fsum(
            (at_least(hits, dice) - at_least(hits + 1, dice))
            * max(staying(left, attacks + 1), leaving(left) if left < health else 0)
            for hits in range(dice + 1)
            if (left := health - hits - added) > 0
        )

    return staying(me.health, 0) > leaving(view.me.health)


def _next_turn(view: CityView) -> float:
    turn = Turn(view)
    return turn.solution(turn.kit.dice).value()


def _with(view: CityView, *changed: MonsterView) -> CityView:
    by_seat = {monster.seat: monster for monster in changed}
    return attrs.evolve(view, monsters=tuple(by_seat.get(m.seat, m) for m in view.monsters))
