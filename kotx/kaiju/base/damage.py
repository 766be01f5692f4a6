"""Losing health, in the order of R-10.

Victims defend, their losses land together, the fallen are rescued or eliminated, and rules react.
"""

from kotx.core.chance import less
from kotx.core.effects import Postpone
from kotx.core.game import Game
from kotx.core.steps import Step, step
from kotx.kaiju.base.events import Damaged, Eliminated
from kotx.kaiju.base.game import MonsterGame
from kotx.kaiju.base.hooks import (
    AfterLosses,
    Attacked,
    AtZero,
    BeforeLoss,
    OnAttack,
    OnDamage,
    OnElimination,
    OnThreat,
    OnZero,
    TurnEnding,
)
from kotx.kaiju.base.table import OUTSIDE, Loss, Monster, Table
from kotx.kaiju.base.turn import EndTurn

NO_TARGETS = "no-targets"
"""The note of a turn in which an attack hits nobody, unless a rule says otherwise."""


def attack_targets(table: Table, seat: int) -> list[int]:
    """Return the seats that an attack hits: from the centre those outside, and the reverse."""
    monsters, centre = table.monsters, table.city.inside
    inside = monsters[seat].place in centre
    targets = []
    for other in () if NO_TARGETS in table.notes else table.clockwise(seat):
        if (monsters[other].place in centre) != inside and monsters[other].alive:
            targets.append(other)
    if "attack_targets" in table.listeners:
        chosen = table.value("attack_targets", seat, tuple(targets))
        targets = [other for other in table.others(seat) if other in chosen]
    return targets


def attack(game: Game[Table], seat: int, strength: int) -> None:
    """Attack with so many faces."""
    table = game.table
    targets = attack_targets(table, seat)
    losses = [Loss(target, strength, seat, True, "", "dice") for target in targets]
    if "on_attack" in table.listeners:
        table.incoming += (tuple(losses),)
        game.push(OnAttack(seat, tuple(targets)), _DEFEND)
    elif losses:
        hurt(game, losses)


def hurt(game: Game[Table], losses: list[Loss]) -> None:
    """Have some losses land together, once their victims have had their chance to defend."""
    table = game.table
    heard = table.listeners
    if "before_loss" in heard or "loss" in heard or "on_threat" in heard or "attacked" in heard:
        table.incoming += (tuple(losses),)
        game.agenda.append(_DEFEND)
    else:
        land(game, losses)


@step("brace")
class _Defend(Step):
    def run(self, game: Game[Table]) -> None:
        table = game.table
        listeners, losses = table.listeners, table.incoming[-1]
        if len(losses) > 1 and (later := _second_losses(losses)):
            losses = less(losses, later)
            table.incoming = (*table.incoming[:-1], later, losses)
            game.agenda.append(self)
        game.agenda.append(_LAND)
        for loss in reversed(losses):
            if "before_loss" in listeners:
                game.agenda.append(BeforeLoss(loss.seat, loss.amount, loss.source, loss.attack))
            if "on_threat" in listeners:
                game.agenda.append(OnThreat(loss.seat))
            if "attacked" in listeners and loss.attack and loss.amount:
                game.agenda.append(Attacked(loss.seat, loss.amount, loss.source, True))


def _second_losses(losses: tuple[Loss, ...]) -> tuple[Loss, ...]:
    """R-17: a monster takes separate losses one after the other, and may defend against each."""
    later: tuple[Loss, ...] = ()
    for index in range(1, len(losses)):
        if losses[index].seat == losses[index - 1].seat:
            later += (losses[index],)
    return later


@step("land")
class _LandLosses(Step):
    def run(self, game: Game[Table]) -> None:
        table = game.table
        losses = [table.after_prevention(loss) for loss in table.incoming[-1]]
        table.incoming = table.incoming[:-1]
        land(game, losses)


_DEFEND = _Defend()
_LAND = _LandLosses()


def after_defences(effect: Step) -> Postpone:
    """Return the effect that puts `effect` off until every victim has finished defending."""
    return Postpone(_LandLosses.tag, effect)


def land(game: Game[Table], losses: list[Loss]) -> None:
    """Take the health, with no more chance to defend."""
    table = game.table
    landed: tuple[Loss, ...] = ()
    rescues: list[Step] = []
    for loss in losses:
        seat, monster = loss.seat, table.monsters[loss.seat]
        amount = loss.amount
        if amount > 0 and "final_loss" in table.listeners:
            amount = table.value("final_loss", loss, amount)
        if amount > monster.health:
            amount = monster.health
        if amount > 0:
            inside = monster.place in table.city.inside
            loss = Loss(seat, amount, loss.source, loss.attack, loss.why, loss.cause, inside)
            monster.health -= amount
            landed += (loss,)
            game.events.append(
                Damaged(seat, loss.amount, monster.health, loss.source, loss.attack, loss.why)
            )
            if not monster.health:
                rescues += (AtZero(seat), OnZero(seat))
    table.losses += landed
    if rescues or "on_damage" in table.listeners or "after_losses" in table.listeners:
        game.agenda.append(Settle(landed))
        game.push_all(rescues)


@step("settle")
class Settle(Step):
    """Eliminate those that no rescue saved, and let the rules react."""

    losses: tuple[Loss, ...]

    def run(self, game: Game[Table]) -> None:
        monsters = game.table.monsters
        eliminations: list[Step] = []
        reactions: list[Step] = []
        for loss in self.losses:
            monster = monsters[loss.seat]
            if monster.alive and not monster.health:
                take_off_the_table(game.table, monster)
                game.events.append(Eliminated(loss.seat))
                in_attack = any(other.attack for other in self.losses)
                eliminations.append(OnElimination(loss.seat, in_attack))
            lethal = not monster.alive and loss.seat not in game.table.resigned
            reactions.append(OnDamage(loss.seat, loss.amount, loss.source, loss.attack, lethal))
        if eliminations:
            eliminations.append(AfterElimination())
            _reopen_turn_ending(game)
        reactions.append(AfterLosses(self.losses))
        game.push_all(eliminations + reactions)


def unfinished_losses(game: Game[Table]) -> list[Loss]:
    """Return the losses that have yet to land, or to which rules have yet to react."""
    landed = [s.losses for s in game.waiting(Settle)] + [
        s.losses for s in game.waiting(AfterLosses)
    ]
    return [loss for losses in (*game.table.incoming, *landed) for loss in losses]


def take_off_the_table(table: Table, monster: Monster) -> None:
    """Put a monster out of the game. Only its stars stay, for the record."""
    table.left += (monster.seat,) * table.inside(monster.seat)
    monster.alive, monster.place = False, OUTSIDE
    monster.health = monster.energy = monster.skips = 0
    if monster.seat == table.active:
        table.rolls_left = 0


def _reopen_turn_ending(game: Game[Table]) -> None:
    """Give one more chance to act on an elimination that follows the turn's last moment."""
    if "turn_ending" not in game.table.listeners or game.waiting(TurnEnding):
        return
    if any(not end.expired for end in game.waiting(EndTurn)):  # a host runs its own turns
        game.push(TurnEnding(game.table.active))


@step("shrink")
class AfterElimination(Step):
    """Close Tokyo Bay, or Manhattan's second track, if four or fewer monsters are left."""

    def run(self, game: MonsterGame) -> None:
        game.rules.after_elimination(game)
