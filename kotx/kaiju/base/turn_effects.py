"""Effects that need kotx's own turn: its payments, losses and order of play."""

from kotx.core.effects import Skip
from kotx.core.game import Game
from kotx.core.steps import step
from kotx.core.table import replace
from kotx.kaiju.base.damage import land
from kotx.kaiju.base.effects import DISPLACED, KEPT_OUT, Effect, is_kept_out
from kotx.kaiju.base.events import ExtraTurnEarned, Paid, TurnSkipped
from kotx.kaiju.base.gains import gain
from kotx.kaiju.base.game import MonsterGame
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
    """Give a monster energy that was set aside. The gain's cause is `stored`."""

    seat: int
    amount: int
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        gain(game, monster, "energy", max(0, self.amount), self.why, "stored")


@step("give-up-health")
class GiveUpHealth(Effect):
    """Make a monster lose health with no source, and with no choice of a defence."""

    seat: int
    amount: int
    why: str = ""

    def apply(self, game: Game[Table], monster: Monster) -> None:
        loss = Loss(self.seat, self.amount, None, False, self.why)
        land(game, [game.table.after_prevention(loss)])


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

    One in Tokyo Bay moves up to an empty City. Unlike `Enter`, this does not stop the active
    monster from entering too.
    """

    seat: int
    why: str = ""

    def applies(self, table: Table, monster: Monster) -> bool:
        has_place = table.is_vacant() if table.inside(self.seat) else table.has_room()
        return monster.alive and has_place and not is_kept_out(table, self.seat)

    def apply(self, game: MonsterGame, monster: Monster) -> None:
        game.rules.enter(game, monster)


@step("keep-out")
class KeepOut(Effect):
    """Keep the active monster from entering the centre in this turn, by any means."""

    seat: int
    why: str = ""

    def applies(self, table: Table, monster: Monster) -> bool:
        return table.active == self.seat

    def apply(self, game: Game[Table], monster: Monster) -> None:
        game.table.notes += (DISPLACED, KEPT_OUT)


@step("end-turn-now")
class EndTurnNow(Effect):
    """Skip the rest of the active monster's turn, including its `end_of_turn` hook."""

    seat: int
    why: str = ""

    def applies(self, table: Table, monster: Monster) -> bool:
        return table.active == self.seat and not table.incoming

    def apply(self, game: Game[Table], monster: Monster) -> None:
        game.events.append(TurnSkipped(self.seat, begun=True))
        game.push(Skip(EndTurn.tag, (EndTurn(),)))
