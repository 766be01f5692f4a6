"""The rest of a turn, played out in many positions at once to find the chance of winning."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from itertools import combinations, pairwise
from math import comb, fsum, prod

import numpy as np

from kotx import odds
from kotx.bots.changes import NOTHING, Change, combine, replace_dice, throws
from kotx.bots.strong import boroughs
from kotx.bots.strong.appraisal import Appraisal
from kotx.bots.strong.evaluator import Evaluator
from kotx.bots.strong.hands import Hands, HandScorer, Tally, all_hands
from kotx.bots.strong.net import Array
from kotx.bots.strong.positions import Positions, as_array
from kotx.bots.strong.resolving import resolve, scorer_for
from kotx.cards import Cards
from kotx.core.chance import Dice
from kotx.core.dice import Die
from kotx.kaiju import BeforeLoss
from kotx.kaiju.base.table import MONSTERS_FOR_TWO_INSIDE, City, Reward
from kotx.new_york.board import MANHATTAN, ZONES
from kotx.new_york.view import NewYorkView

Pool = tuple[int, tuple[Die, ...]]
"""The number of ordinary dice in a roll, and its extra dice."""
_MAX_HANDS = 120_000  # of all sizes; eight dice with Fate and Berserk make 90,090
_MAX_PURCHASES = 3
_UNRESOLVED = ("roll", "after-roll", "resolving")
_MOVED = ("move", "after-enter", "buy", "new-cards", "before-purchase", "turn-ending")


class Turn:
    """Finds the viewer's chance of winning after a choice, in its own turn or in a rival's."""

    def __init__(self, appraisal: Appraisal, solved: dict[Hashable, odds.Solution]) -> None:
        """`solved` keeps the best rerolling from one roll of a turn to the next."""
        view = appraisal.view
        self.appraisal, self.view, self.solved = appraisal, view, solved
        clockwise = view.monsters[view.active :] + view.monsters[: view.active]
        self.seats = [m.seat for m in clockwise if m.alive or m.seat in (view.active, view.seat)]
        self.row = self.seats.index(view.my_seat)
        self.new_york = view if isinstance(view, NewYorkView) else None
        self.unresolved = view.unresolved if isinstance(view, NewYorkView) else ()

    @cached_property
    def roller(self) -> Appraisal:
        """The active monster's appraisal."""
        return self.appraisal.for_seat(self.view.active)

    @cached_property
    def evaluator(self) -> Evaluator:
        """What judges the positions in which the turn can end."""
        return Evaluator(self.view, self.appraisal.net)

    @property
    def is_exact(self) -> bool:
        """True if the chances are those of perfect play, and no estimates."""
        return self.evaluator.is_plain and len(self.seats) == 2

    @cached_property
    def scorer(self) -> HandScorer:
        """What tallies the active monster's hands."""
        return scorer_for(self.roller, self.view.moment == "resolving" or bool(self.unresolved))

    @cached_property
    def now(self) -> Positions:
        """The position, with any loss that is about to land on the viewer still to come."""
        view, now = self.view, Positions.of(self.appraisal, self.seats)
        now.due[0] = self.roller.end_of_turn_damage()
        now.rescue[self.row] *= view.moment != "at-zero"
        if isinstance(view.about, BeforeLoss) and view.about.attack:
            for row, seat in enumerate(self.seats):
                now.may_yield[row] = seat in view.targets
                now.health[row] -= view.about.amount * (seat in view.targets and row != self.row)
        return now

    def chances(self, changes: Sequence[Change]) -> list[float]:
        """Return the viewer's chance of winning after each change, with best play to follow."""
        view, found = self.view, {}
        unresolved = view.moment in _UNRESOLVED or bool(self.unresolved)
        unresolved = unresolved or any(change.changes_dice for change in changes)
        # Before the first roll the net will do, unless the turn itself is at stake.
        solves = view.dice or any(change.ends_turn for change in changes)
        ending: list[int] = []
        resolving: list[int] = []
        others: list[int] = []
        for n, change in enumerate(changes):
            if change.ends_turn:
                ending.append(n)
            elif solves and (chance := self._with_rolls_to_come(change)) is not None:
                found[n] = chance
            else:
                (resolving if unresolved and view.dice else others).append(n)
        for some, judge in (
            (ending, lambda changes: self._after_ending(self.changed(changes))),
            (resolving, self._after_resolving),
            (others, self._after_other if view.dice else self._before_rolling),
        ):
            if some:
                found.update(zip(some, judge([changes[n] for n in some]), strict=True))
        return [float(found[n]) for n in range(len(changes))]

    def _with_rolls_to_come(self, change: Change) -> float | None:
        """Return the chance under best rerolling, or None unless the viewer can still roll."""
        view = self.view
        rolls = view.rolls_left * (view.moment == "roll") + change.rolls
        if self.row or (view.dice and not rolls):
            return None
        rest = change._replace(removed=(), added=(), rerolled=(), rolls=0)
        if not view.dice:
            return self.solution((min(view.me.dice, odds.MAX_DICE), ()), rest).value()
        hands = self._hands_after(change)
        if not (pool := pool_of(view.city, hands[0])):
            return None
        solution, rolls = self.solution(pool, rest), min(rolls, odds.MAX_ROLLS)
        return fsum(solution.value(hand, rolls) for hand in hands) / len(hands)

    def _hands_after(self, change: Change) -> list[Dice]:
        dice = replace_dice(self.unresolved or self.view.dice, change.removed, change.added)
        return throws(self.view.city, dice, change.rerolled)

    def _after_resolving(self, changes: Sequence[Change]) -> list[float]:
        results = [self._hands_after(change) for change in changes]
        hands = self.scorer.tally([hand for some in results for hand in some])
        sizes = [len(some) for some in results]
        positions = self.changed(changes).take(np.arange(len(changes)).repeat(sizes))
        tallies = Tally._make(counts[hands.which] for counts in hands.tallies)
        resolve(self.roller, self.seats, positions, tallies, hands.shown)
        chances = self.finish(positions)[1]
        return [fsum(chances[a:b]) / (b - a) for a, b in pairwise(np.cumsum([0, *sizes]))]

    def _after_other(self, changes: Sequence[Change]) -> Array:
        return self.finish(self.changed(changes))[1]

    def _after_ending(self, positions: Positions) -> Array:
        chances: Array = self.evaluator.after_turn(positions)[self.row]
        return chances

    def _before_rolling(self, changes: Sequence[Change]) -> Array:
        p = self.changed(changes)
        p.points[self.row] += [self.appraisal.dice_points(change) for change in changes]
        goes_on = (p.health[[0, self.row]] > 0).all(0) & (p.health[1:] > 0).any(0)
        chances = np.zeros(len(p)) if goes_on.all() else self._after_ending(p)
        if len(going := np.flatnonzero(goes_on)):
            chances[going] = self.evaluator.before_roll(p.take(going), 0 * going)[self.row]
        return chances

    def solution(self, pool: Pool, change: Change = NOTHING) -> odds.Solution:
        """Return the viewer's best rerolling after a change. Its values are chances of winning."""
        if (pool, change) not in self.solved:
            hands = all_hands(self.scorer, *pool)
            self.solved[pool, change] = self.solve(pool, self.play_out(hands, change)[1])
        return self.solved[pool, change]

    def solve(self, pool: Pool, values: Array) -> odds.Solution:
        """Return the best rerolling, given a value for each different tally."""
        (dice, extra), faces = pool, self.view.city.faces
        locked = {*self.view.locked} & {*faces, *(face for die in extra for face in die.sides)}
        payoffs = values[all_hands(self.scorer, *pool).which].tolist()
        return odds.solve(payoffs, dice, faces=faces, locked=locked, extra=extra)

    def play_out(self, hands: Hands, change: Change = NOTHING) -> tuple[Positions, Array]:
        """Resolve each different tally after a change, and `finish` the turn."""
        positions = self.changed([change]).take(np.zeros(len(hands.tallies.stars), int))
        resolve(self.roller, self.seats, positions, hands.tallies, hands.shown)
        return self.finish(positions)

    def changed(self, changes: Sequence[Change]) -> Positions:
        """Return the position after each of the viewer's changes, and after its coming loss."""
        loss, row = Change(damage=self.appraisal.loss), self.row
        changes = [combine((loss, change)) for change in changes]
        p = self.now.take(np.zeros(len(changes), int))
        p.change(as_array(changes, self.view.my_seat, self.seats), self._entry)
        market = [*self._prices]
        for n, change in enumerate(changes):
            p.may_yield[row, n] *= change.damage > 0
            if self.new_york and change.borough:
                p.units[row, n], p.loot[row, n] = boroughs.prospects(self.new_york, change.borough)
            if change.shops < 0 or (change.shops == 0 and self._may_not_buy):
                p.gone[0, n] = -1
            else:
                p.gone[0, n] = sum(1 << market.index(c) for c in {*change.gone} if c in market)
        return p

    def finish(self, p: Positions) -> tuple[Positions, Array]:
        """Let the wounded yield and the roller move and buy, each as suits it best.

        Return the positions before the purchases, and the viewer's chance in each.
        """
        chances = None
        for row in np.flatnonzero((p.may_yield * p.zone * (p.health > 0)).any(1)):
            asked = np.flatnonzero(p.may_yield[row] * p.zone[row] * (p.health[row] > 0))
            count = len(p)
            both = p.take(np.concatenate((np.arange(count), asked)))
            both.zone[row, count:] = 0
            if self.new_york:
                both.units[row, count:], both.loot[row, count:] = boroughs.refuge(self.new_york)
            chances = self.evaluator.after_turn(self._moved(both))
            best, leaves = np.arange(count), chances[row, count:] > chances[row, asked]
            best[asked[leaves]] = count + np.flatnonzero(leaves)
            p, chances = both.take(best), chances.take(best, 1)
        p = self._moved(p)
        return p, self._after_buying(p, chances)[self.row]

    def _moved(self, p: Positions) -> Positions:
        """Return the positions after the roller has entered the centre, if it must, or moved."""
        if self.view.moment in _MOVED:
            return p
        p, alive = Positions(p.data.copy()), p.health > 0
        room = 1 + (alive.sum(0) >= MONSTERS_FOR_TWO_INSIDE)
        enters = (p.zone[0] == 0) & ((alive & (p.zone > 0)).sum(0) < room)
        if self.new_york:
            refuge = boroughs.refuge(self.new_york)
            roams = (p.zone[0] == 0) & (p.units[0] > refuge[0])
            p.units[0, roams], p.loot[0, roams] = refuge
            p.units[0, enters], p.loot[0, enters] = boroughs.prospects(self.new_york, MANHATTAN)
            p.zone[0] += (p.zone[0] > 0) & (p.zone[0] < len(ZONES))
        p.zone[0] += enters
        p.stars[0] += enters * self._entry.stars
        p.energy[0] += enters * self._entry.energy
        return p

    def _after_buying(self, p: Positions, without: Array | None) -> Array:
        """Return all the chances after the roller's best purchases, given those without any."""
        funds, cards = p.energy[0] * (p.health[0] > 0), self.view.plugins.get(Cards.name)
        most, singles = funds.max(), []
        for bit, (card, price) in enumerate(self._prices.items()):
            if cards and price is not None and price <= most:
                singles.append((1 << bit, price, self.roller.of_buying(cards.cards[card], price)))
        sets = [
            (sum(bits), sum(prices), combine(changes))
            for size in range(1, _MAX_PURCHASES + 1)
            for bits, prices, changes in (zip(*s, strict=True) for s in combinations(singles, size))
            if sum(prices) <= most
        ]
        if not sets:
            return self.evaluator.after_turn(p) if without is None else without
        bits, prices, changes = zip((0, 0, NOTHING), *sets, strict=True)
        can = (funds >= np.array(prices)[:, None]) & (
            p.gone[0].astype(int) & np.array(bits)[:, None] == 0
        )
        can[0] = without is None
        chances = np.full((len(self.seats), *can.shape), -1.0)
        choice, column = np.nonzero(can)
        bought = p.take(column)
        bought.change(as_array(changes, self.view.active, self.seats).take(choice, 2), self._entry)
        if len(bought):
            chances[:, choice, column] = self.evaluator.after_turn(bought)
        if without is not None:
            chances[:, 0] = without
        return chances[:, chances[0].argmax(0), np.arange(len(p))]

    @cached_property
    def _prices(self) -> dict[str, int | None]:
        cards = self.view.plugins.get(Cards.name)
        return dict(cards.prices) if cards and self.view.moment != "turn-ending" else {}

    @cached_property
    def _may_not_buy(self) -> bool:
        return "purchases" in self.roller.limits(self.view.active).barred

    @cached_property
    def _entry(self) -> Reward:
        entry, barred = self.view.city.entry, self.roller.limits(self.view.active).barred
        return Reward(entry.stars * ("stars" not in barred), entry.energy)


def pool_of(city: City, roll: Dice) -> Pool | None:
    """Return the dice of a roll, or None if there are too many for exact odds to be quick."""
    extra = odds.dice_shown(roll, city.extra_dice)
    dice = len(roll) - len(extra)
    hands = comb(dice + len(city.faces), dice) * prod([len(die.faces) + 1 for die in extra])
    return (dice, extra) if dice <= odds.MAX_DICE and hands <= _MAX_HANDS else None
