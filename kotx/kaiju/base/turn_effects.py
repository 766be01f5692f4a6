"""Effects that need kotx's own turn: its dice, payments, losses and order of play."""

from kotx.core.chance import Dice, without
from kotx.core.errors import PluginError
from kotx.core.game import Game
from kotx.core.steps import step
from kotx.core.table import replace
from kotx.kaiju.base.effects import Effect
from kotx.kaiju.base.events import DiceChanged, EnergyChanged, ExtraTurnEarned, Paid, TurnSkipped
from kotx.kaiju.base.gains import trim_health
from kotx.kaiju.base.hooks import OnDebt
from kotx.kaiju.base.table import MAX_TURNS_OWED, Extra, Loss, Monster, Table
from kotx.kaiju.base.turn import EndTurn


@step("pay")
class Pay(Effect):
    """Make a monster pay energy. Check `table.funds` first: any shortfall triggers `on_debt`."""

    seat: int
    amount: int
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        energy = max(0, min(self.amount, monster.energy))
        monster.energy -= energy
        if energy:
            game.events.append(Paid(self.seat, energy, 0, self.why))
        if energy < self.amount:
            game.agenda.append(OnDebt(self.seat, self.amount - energy, self.why))

    def price_to(self, seat: int) -> int:
        return self.amount if seat == self.seat else 0


@step("take-energy")
class TakeEnergy(Effect):
    """Give a monster energy that was set aside, without calling `energy_gain` or `on_energy`."""

    seat: int
    amount: int
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        if self.amount > 0:
            monster.energy += self.amount
            game.events.append(EnergyChanged(self.seat, self.amount, self.why))


@step("trim")
class Trim(Effect):
    """Lower a monster's health to its maximum, if it is above that. This is not damage."""

    seat: int
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        trim_health(game, monster)


@step("change-loss")
class ChangeLoss(Effect):
    """Add to the loss that a monster is about to take. A negative amount prevents some of it.

    A monster that was to lose nothing takes a side loss, which is not an attack. Side losses with
    the same `why` are one loss, and others are separate (R-17).
    """

    seat: int
    amount: int
    why: str = ""

    def applies(self, table: Table, monster: Monster) -> bool:
        return monster.alive and bool(table.incoming)

    def apply(self, game: Game[Table], monster: Monster) -> None:
        table = game.table
        losses = [*table.incoming[-1]]
        own = [loss for loss in losses if loss.seat == self.seat]
        joined = [loss for loss in own if not loss.side or loss.why == self.why or self.amount < 0]
        if joined:
            amount = max(0, joined[0].amount + self.amount)
            losses[losses.index(joined[0])] = replace(joined[0], amount=amount)
        elif self.amount > 0:
            losses.append(Loss(self.seat, self.amount, table.active, False, self.why, side=True))
        order = table.clockwise(table.active + 1)
        losses = [loss for seat in order for loss in losses if loss.seat == seat]
        table.incoming = (*table.incoming[:-1], tuple(losses))


@step("change-dice")
class ChangeDice(Effect):
    """Replace the faces `old` in the roller's dice with the faces `new`."""

    seat: int
    old: Dice
    new: Dice
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        table = game.table
        table.dice = _swapped(game, table.dice, self.old, self.new)
        if table.unresolved:
            table.unresolved = _swapped(game, table.unresolved, self.old, self.new)
        game.events.append(DiceChanged(self.seat, table.dice, self.why))

    def dice_used(self) -> Dice:
        return self.old


@step("spend-dice")
class SpendDice(Effect):
    """Use up unresolved faces, which then do nothing else. They still count as rolled."""

    seat: int
    faces: Dice
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        game.table.unresolved = _swapped(game, game.table.unresolved, self.faces, ())

    def dice_used(self) -> Dice:
        return self.faces


def _swapped(game: Game[Table], dice: Dice, old: Dice, new: Dice) -> Dice:
    for face in old:
        if face not in dice:
            raise PluginError(f"{game.last_caller} used a die showing {face!r}, but none is left")
        dice = without(dice, face)
    return tuple(sorted((*dice, *new)))


@step("extra-roll")
class ExtraRoll(Effect):
    """Give the roller one more reroll. Offer it from the `rolling` hook."""

    seat: int
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        game.table.rolls_left += 1


@step("extra-turn")
class ExtraTurn(Effect):
    """Give a monster an extra turn after this one. `note` is added to that turn's `table.notes`."""

    seat: int
    why: str = ""
    fewer_dice: int = 0
    note: str = ""

    def applies(self, table: Table, monster: Monster) -> bool:
        return super().applies(table, monster) and len(table.extra_turns) < MAX_TURNS_OWED

    def apply(self, game: Game[Table], monster: Monster) -> None:
        table = game.table
        owed = (*table.extra_turns, Extra(self.seat, self.fewer_dice, self.note))
        # TIM-7: the active monster's come first, and of those the ones with fewer dice.
        table.extra_turns = tuple(
            sorted(owed, key=lambda e: (e.seat != table.active, -e.fewer_dice))
        )
        game.events.append(ExtraTurnEarned(self.seat, self.why))


@step("move-in")
class MoveIn(Effect):
    """Move a monster from outside into any free place in the centre, with the reward.

    Unlike `Enter`, this does not stop the active monster from entering too.
    """

    seat: int
    why: str = ""

    def applies(self, table: Table, monster: Monster) -> bool:
        return monster.alive and not table.inside(self.seat) and table.has_room()

    def apply(self, game: Game[Table], monster: Monster) -> None:
        game.rules.enter(game, monster)


@step("end-turn-now")
class EndTurnNow(Effect):
    """Skip the rest of the active monster's turn, including its `end_of_turn` hook."""

    seat: int
    why: str = ""

    def applies(self, table: Table, monster: Monster) -> bool:
        return table.active == self.seat and not table.incoming

    def apply(self, game: Game[Table], monster: Monster) -> None:
        game.events.append(TurnSkipped(self.seat, begun=True))
        game.agenda[:] = [EndTurn()]
