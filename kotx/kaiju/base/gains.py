"""Gaining health, energy and stars, and losing the last two. Nothing goes below zero."""

from kotx.core.game import Game
from kotx.kaiju.base.events import EnergyChanged, GainBarred, Healed, HealthTrimmed, StarsChanged
from kotx.kaiju.base.hooks import OnGain
from kotx.kaiju.base.table import Cause, Gain, GainKind, Monster, Table


def gain(
    game: Game[Table],
    monster: Monster,
    kind: GainKind,
    amount: int,
    why: str,
    cause: Cause = "effect",
    source: int | None = None,
) -> None:
    """Give a monster what the rules make of a gain. A negative amount takes energy or stars."""
    table = game.table
    if "gain" in table.listeners and amount > 0:
        changed = table.after_changes(Gain(monster.seat, kind, amount, source, cause, why))
        monster, kind, source = table.monsters[changed.seat], changed.kind, changed.source
        amount = max(0, changed.amount) if monster.alive else 0
        if not amount and not table.may_gain(monster.seat, kind):
            game.events.append(GainBarred(monster.seat, kind, why))
    seat = monster.seat
    if kind == "stars":
        if amount < 0:
            amount = max(amount, -monster.stars)
        if amount:
            monster.stars += amount
            game.events.append(StarsChanged(seat, amount, why))
    elif kind == "energy":
        if amount < 0:
            amount = max(amount, -monster.energy)
        if amount:
            monster.energy += amount
            game.events.append(EnergyChanged(seat, amount, why))
    else:
        missing = table.max_health(seat) - monster.health
        if amount > missing:
            amount = missing
        if amount > 0:
            monster.health += amount
            game.events.append(Healed(seat, amount, why))
    if amount > 0:
        table.gains += ((seat, kind, amount),)
        if "on_gain" in table.listeners:
            game.agenda.append(OnGain(seat, kind, amount, source, cause))


def trim_health(game: Game[Table]) -> None:
    """Lower each monster's health to its maximum, if it is above that."""
    for monster in game.table.monsters:
        if (excess := monster.health - max(1, game.table.max_health(monster.seat))) > 0:
            monster.health -= excess
            game.events.append(HealthTrimmed(monster.seat, excess, monster.health))
