"""The hooks of a monster game, and the record that each one passes to its listeners."""

from typing import Any, Self

from kotx.core.chance import Dice
from kotx.core.game import Game
from kotx.core.hooks import Moment, Offer, Trigger
from kotx.core.steps import step
from kotx.core.table import BaseTable, Listener
from kotx.kaiju.base.table import Cause, GainKind, Loss, Table


@step("start-of-turn")
class StartOfTurn(Trigger):
    """A turn has begun, and the centre has paid its income."""

    hook = "start_of_turn"
    seat: int


@step("before-resolve")
class BeforeResolve(Trigger):
    """The final dice are in `table.dice`, and have not resolved. Rules may still add faces."""

    hook = "before_resolve"
    reaches_new_rules = True
    seat: int


@step("after-resolve")
class AfterResolve(Trigger):
    """The dice have resolved, even if they eliminated the roller. `place` is where it had stood."""

    hook = "after_resolve"
    seat: int
    dice: Dice
    place: str

    def lapses(self, game: Game[Any], seat: int) -> bool:
        return seat == self.seat


@step("on-attack")
class OnAttack(Trigger):
    """An attack is about to hit `targets`, which may be empty. `ChangeLoss` changes its damage."""

    hook = "on_attack"
    seat: int
    targets: tuple[int, ...]


@step("on-threat")
class OnThreat(Trigger):
    """A monster is about to take the loss `table.threat(seat)`. `before_loss` comes next."""

    hook = "on_threat"
    seat: int


@step("on-late-threat")
class _OnLateThreat(OnThreat):
    """DMG-8: a defence that was gained at `before_loss` hears of that loss too."""

    heard: tuple[str, ...]

    def notify(self, game: Game[Any], listeners: tuple[Listener, ...]) -> None:
        if game.table.threat(self.seat):
            OnThreat.notify(self, game, tuple([n for n in listeners if n.rule not in self.heard]))


@step("on-zero")
class OnZero(Trigger):
    """A monster reached 0 health, and its `at_zero` moment is over. It may have been revived."""

    hook = "on_zero"
    seat: int

    def lapses(self, game: Game[Any], seat: int) -> bool:
        return seat == self.seat


@step("on-move")
class OnMove(Trigger):
    """A monster moved from `origin` to `place`.

    `reason` is `enter`, `yield`, `leave`, `advance`, `move` or `start`.
    """

    hook = "on_move"
    seat: int
    origin: str
    place: str
    reason: str


@step("on-stay")
class OnStay(Trigger):
    """A wounded monster could have left the centre, and chose to stay."""

    hook = "on_stay"
    seat: int


@step("on-gain")
class OnGain(Trigger):
    """A monster gained `health`, `energy` or `stars`, which is the `kind`. See `Gain`."""

    hook = "on_gain"
    seat: int
    kind: GainKind
    amount: int
    source: int | None = None
    cause: Cause = "effect"


@step("before-buy")
class BeforeBuy(Trigger):
    """The buy phase begins."""

    hook = "before_buy"
    seat: int


@step("on-damage")
class OnDamage(Trigger):
    """A monster lost `amount` health, after all prevention. `lethal` means it was eliminated."""

    hook = "on_damage"
    seat: int
    amount: int
    source: int | None
    attack: bool
    lethal: bool


@step("on-elimination")
class OnElimination(Trigger):
    """A monster is out of the game. This comes before the `on_damage` for the same loss."""

    hook = "on_elimination"
    seat: int
    attack: bool
    resigned: bool = False
    """True if the player resigned, in which case no rule should reward anyone (R-16)."""


@step("after-losses")
class AfterLosses(Trigger):
    """A group of simultaneous losses has landed, and every rule has reacted to them."""

    hook = "after_losses"
    losses: tuple[Loss, ...] = ()


@step("on-debt")
class OnDebt(Trigger):
    """A payment exceeded a monster's energy by `amount`. The rule that raised `funds` covers it."""

    hook = "on_debt"
    seat: int
    amount: int
    why: str


@step("end-of-turn")
class EndOfTurn(Trigger):
    """The turn is ending. Victory is checked afterwards."""

    hook = "end_of_turn"
    seat: int


@step("after-turn")
class AfterTurn(Trigger):
    """Every `end_of_turn` listener has run, and the effects that last for a turn expire."""

    hook = "after_turn"
    seat: int


class SeatMoment(Moment):
    """A moment that concerns one monster, and ends if that monster is eliminated."""

    __slots__ = ()
    seat: int

    def now(self, table: Table) -> Self | None:
        return self if table.monsters[self.seat].alive and self.lasts(table) else None

    def lasts(self, table: Table) -> bool:
        """Return False to end the moment early."""
        return True


@step("before-turn")
class BeforeTurn(SeatMoment):
    """A turn has begun, and no `start_of_turn` listener has run."""

    hook = "before_turn"
    seat: int


@step("before-roll")
class BeforeRoll(SeatMoment):
    """The turn's income has been paid, and the dice have not been counted."""

    hook = "before_roll"
    seat: int


@step("rolling")
class Rolling(SeatMoment):
    """The roller has just rolled. Offers appear beside its rerolls, and after the last roll too."""

    hook = "rolling"
    seat: int


@step("resolving")
class Resolving(SeatMoment):
    """`table.unresolved` is about to resolve. In New York this recurs between kinds of face."""

    hook = "resolving"
    seat: int


@step("after-roll")
class AfterRoll(SeatMoment):
    """The roller has made its last roll."""

    hook = "after_roll"
    seat: int


@step("before-loss")
class BeforeLoss(SeatMoment):
    """A monster is about to lose health."""

    hook = "before_loss"
    seat: int
    amount: int
    source: int | None
    attack: bool

    def now(self, table: Table) -> Self | None:
        if not table.incoming:  # a host keeps its own
            left = table.after_prevention(Loss(self.seat, self.amount, self.source, self.attack))
            return SeatMoment.now(self, table) if left.amount else None
        loss = table.threat(self.seat) if table.monsters[self.seat].health else None
        if loss is None:
            return None
        if loss.amount == self.amount:
            return self
        return type(self)(self.seat, loss.amount, self.source, self.attack)

    def offers(self, table: BaseTable) -> list[Offer]:
        offers = SeatMoment.offers(self, table)
        if not offers or not any(offer.effects for offer in offers):
            return offers
        heard = tuple([listener.rule for listener in table.listeners.get(OnThreat.hook, ())])
        late = _OnLateThreat(self.seat, heard)
        return [Offer(o.seat, o.action, *o.effects, late) if o.effects else o for o in offers]


@step("attacked")
class Attacked(BeforeLoss):
    """An attack is about to hit a monster, and nothing has been prevented yet (DMG-6)."""

    hook = "attacked"

    def now(self, table: Table) -> Self | None:
        return self if table.monsters[self.seat].health else None

    def offers(self, table: BaseTable) -> list[Offer]:
        return SeatMoment.offers(self, table)  # `on_threat` is still to come


@step("at-zero")
class AtZero(SeatMoment):
    """A monster has no health left, and is eliminated unless it is revived now."""

    hook = "at_zero"
    seat: int

    def lasts(self, table: Table) -> bool:
        return not table.monsters[self.seat].health


@step("after-yield")
class AfterYield(SeatMoment):
    """A wounded monster has chosen to leave the centre."""

    hook = "after_yield"
    seat: int


@step("before-move")
class BeforeMove(Moment):
    """The dice have resolved, and the wounded monsters have yielded or stayed."""

    hook = "before_move"
    seat: int


@step("before-enter")
class BeforeEnter(SeatMoment):
    """The active monster is about to move, and the centre is vacant."""

    hook = "before_enter"
    seat: int

    def lasts(self, table: Table) -> bool:
        return table.is_vacant()


@step("after-enter")
class AfterEnter(SeatMoment):
    """The active monster has had its chance to enter the centre, or to move."""

    hook = "after_enter"
    seat: int


@step("turn-ending")
class TurnEnding(Moment):
    """The turn is about to end. This is the last chance to act in it."""

    hook = "turn_ending"
    seat: int


@step("buy")
class Buy(SeatMoment):
    """The active monster is in its buy phase."""

    hook = "buy"
    seat: int


VALUE_HOOKS = {
    "dice_count": ("The roller's seat", "Dice in the first roll, at most 20"),
    "roll_count": ("The roller's seat", "Its number of rolls, at least 1"),
    "locked_faces": ("The roller's seat", "A tuple of faces that cannot be rerolled"),
    "reroll_options": (
        "The roller's seat",
        "A mapping from each legal `reroll`, and `stop`, to its steps. Return a new one.",
    ),
    "extra_dice": ("The roller's seat", "A tuple of the ids of the extra dice in its first roll"),
    "counted_faces": (
        "The roller's seat",
        "A tuple of the ordinary faces that its roll resolves as",
    ),
    "hearts_heal": ("The roller's seat", "True if its hearts heal it and remove tokens"),
    "attack_targets": ("The attacker's seat", "A tuple of the seats that it hits"),
    "loss": ("The `Loss`", "Its amount, after the rules that prevent by themselves"),
    "final_loss": ("The `Loss`", "Its amount, if any is left after all prevention"),
    "yield_choices": (
        "A wounded monster's seat",
        "Which of `stay`, `yield` and `leave` are open to it",
    ),
    "max_health": ("A seat", "Its maximum health"),
    "gain": ("A seat", "The `Gain` that it is about to have. Another `seat` passes it on."),
    "funds": ("A seat", "The most that it can pay"),
}
"""The subject and the value of each value hook."""
HOOKS = (
    *(StartOfTurn, BeforeResolve, AfterResolve, EndOfTurn, AfterTurn),
    *(OnAttack, OnThreat, OnZero, OnDamage, OnElimination, AfterLosses, OnMove, OnStay),
    *(OnGain, OnDebt, BeforeBuy),
    *(BeforeRoll, Rolling, AfterRoll, Resolving, Attacked, BeforeLoss, AtZero),
    *(AfterYield, BeforeEnter, Buy),
    *(BeforeTurn, BeforeMove, AfterEnter, TurnEnding),
    *VALUE_HOOKS,
)
