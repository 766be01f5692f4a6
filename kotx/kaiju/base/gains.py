"""Gaining and losing stars and energy, and healing. Nothing goes below zero."""

from kotx.core.game import Game
from kotx.kaiju.base.events import EnergyChanged, Healed, HealthTrimmed, StarsChanged
from kotx.kaiju.base.hooks import Gain, OnEnergy
from kotx.kaiju.base.table import Cause, Monster, Table


def gain_stars(game: Game[Table], monster: Monster, amount: int, why: str) -> None:
    """Add stars, or with a negative amount take them."""
    if amount < -monster.stars:
        amount = -monster.stars
    if amount:
        monster.stars += amount
        game.events.append(StarsChanged(monster.seat, amount, why))


def gain_energy(
    game: Game[Table], monster: Monster, amount: int, why: str, cause: Cause = "effect"
) -> None:
    """Add energy, with whatever rules add to it, or with a negative amount take it."""
    listeners = game.table.listeners
    if amount > 0 and "energy_gain" in listeners:
        amount = max(0, game.table.value("energy_gain", Gain(monster.seat, why, cause), amount))
    elif amount < -monster.energy:
        amount = -monster.energy
    if amount:
        monster.energy += amount
        game.events.append(EnergyChanged(monster.seat, amount, why))
        if amount > 0 and OnEnergy.hook in listeners:
            game.agenda.append(OnEnergy(monster.seat, amount))


def heal(game: Game[Table], monster: Monster, amount: int, why: str) -> None:
    """Heal a monster, with whatever rules add to it, up to its maximum."""
    if amount > 0 and "healing" in game.table.listeners:
        amount = game.table.value("healing", monster.seat, amount)
    missing = game.table.max_health(monster.seat) - monster.health
    if amount > missing:
        amount = missing
    if amount > 0:
        monster.health += amount
        game.events.append(Healed(monster.seat, amount, why))


def trim_health(game: Game[Table], monster: Monster) -> None:
    """Lower a monster's health to its maximum, if it is above that."""
    if (excess := monster.health - game.table.max_health(monster.seat)) > 0:
        monster.health -= excess
        game.events.append(HealthTrimmed(monster.seat, excess, monster.health))
