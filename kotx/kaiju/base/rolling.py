"""The roll phase: up to three rolls, each reroll of any of the dice."""

from collections import Counter
from functools import lru_cache
from itertools import product

from kotx.core.actions import Action, action
from kotx.core.chance import Dice
from kotx.core.game import Game
from kotx.core.steps import Decision, Options, Step, step
from kotx.kaiju.base.events import Rerolled, Rolled
from kotx.kaiju.base.hooks import Rolling
from kotx.kaiju.base.table import DICE, MAX_DICE, MAX_EXTRA_DICE, ROLLS, Table

FIRST_ROLL = "the first roll"
_NO_DICE: Dice = ()
_NO_EXTRA_DICE: tuple[Dice, ...] = ()
_MAX_CACHED = 10  # dice; 20 have thousands of rerolls, and caching those would take gigabytes


def dice_count(table: Table, seat: int, dice: int = DICE) -> int:
    """Return how many dice a monster throws, given how many it would without any card."""
    return max(0, min(table.value("dice_count", seat, dice), MAX_DICE))


def throw_again(game: Game[Table], seat: int, dice: Dice, why: str) -> Dice:
    """Throw the dice that show these faces, and return their new faces."""
    city = game.table.city
    extra = tuple([city.die_of(face).sides for face in dice if face not in city.faces])
    return game.rng.throw(city.faces, len(dice) - len(extra), seat, why, extra)


def ways_to_reroll(table: Table) -> list[Dice]:
    """Return each different choice of dice that the roller could throw again."""
    return [way.args for way in _list_rerolls(table.dice, table.locked(table.active)) if way.args]


@step("first-roll")
class FirstRoll(Step):
    """Throw the active monster's dice."""

    def run(self, game: Game[Table]) -> None:
        table = game.table
        seat = table.active
        if not table.monsters[seat].alive:
            return
        count, rolls = DICE, ROLLS
        if table.fewer_dice or "dice_count" in table.listeners:
            count = dice_count(table, seat, DICE - table.fewer_dice)
        if "roll_count" in table.listeners:
            rolls = max(1, table.value("roll_count", seat, rolls))
        city, extra = table.city, _NO_EXTRA_DICE
        if "extra_dice" in table.listeners:
            added = table.collect("extra_dice", seat)[:MAX_EXTRA_DICE]
            extra = tuple([city.extra_die(die).sides for die in sorted(added)])
        table.dice = tuple(sorted(game.rng.throw(city.faces, count, seat, FIRST_ROLL, extra)))
        table.rolls_left = rolls - 1
        game.events.append(Rolled(seat, table.dice))
        game.agenda.append(_ASK)


@step("roll")
class _AskReroll(Step):
    def run(self, game: Game[Table]) -> Decision | None:
        table = game.table
        seat, listeners = table.active, table.listeners
        if not table.monsters[seat].alive:
            return None
        locked = table.locked(seat) if "locked_faces" in listeners else _NO_DICE
        dice = table.dice if table.rolls_left else _NO_DICE
        if len(dice) <= _MAX_CACHED:
            decision = _decision(seat, dice, locked)
        else:
            decision = Decision(seat, "roll", _list_rerolls(dice, locked))
        if "rolling" in listeners or "reroll_options" in listeners:
            options = self._with_cards(table, decision)
            if options is not decision.options:
                return game.ask(seat, "roll", options)
        if len(decision.actions) > 1:
            return decision
        table.rolls_left = 0
        return None

    def _with_cards(self, table: Table, usual: Decision) -> Options:
        options = table.value("reroll_options", usual.seat, usual.options)
        offers = [offer for offer in Rolling(usual.seat).offers(table) if offer.seat == usual.seat]
        if offers:
            options = {**options, **{o.action: (*o.effects, self) for o in offers[::-1]}}
        return options


@step("stop")
class _Stop(Step):
    def run(self, game: Game[Table]) -> None:
        game.table.rolls_left = 0


_ASK = _AskReroll()
_STOP = _Stop()


@step("reroll")
class _Reroll(Step):
    kept: Dice
    picked: Dice

    def run(self, game: Game[Table]) -> None:
        table = game.table
        if table.city.extra_dice:
            thrown = throw_again(game, table.active, self.picked, "a reroll")
        else:
            thrown = game.rng.throw(table.city.faces, len(self.picked), table.active, "a reroll")
        table.dice = tuple(sorted(self.kept + thrown))
        table.rolls_left -= 1
        game.events.append(Rerolled(table.active, self.picked, table.dice, self.kept))
        if table.rolls_left or "rolling" in table.listeners:
            game.agenda.append(_ASK)

    def lapses(self, game: Game[Table], seat: int) -> bool:
        return seat == game.table.active


@lru_cache(maxsize=16384)
def _decision(seat: int, dice: Dice, locked: Dice) -> Decision:
    return Decision(seat, "roll", _rerolls(dice, locked))


@lru_cache(maxsize=4096)
def _rerolls(dice: Dice, locked: Dice) -> Options:
    return _list_rerolls(dice, locked)


def _list_rerolls(dice: Dice, locked: Dice) -> Options:
    """Return `stop`, and then each different reroll once: dice that show one face are alike."""
    splits = [
        [((face,) * (n - k), (face,) * k) for k in range(1 if face in locked else n + 1)]
        for face, n in Counter(dice).items()
    ]
    options: dict[Action, tuple[Step, ...]] = {}
    for split in product(*splits):
        kept: Dice = ()
        picked: Dice = ()
        for stay, go in split:
            kept += stay
            picked += go
        options[_reroll(picked)] = (_Reroll(_shared(kept), _shared(picked)) if picked else _STOP,)
    return options


@lru_cache(maxsize=16384)
def _shared(dice: Dice) -> Dice:
    """Return one tuple for all equal dice. Thousands of copies would crowd the CPU's cache."""
    return dice


@lru_cache(maxsize=16384)
def _reroll(picked: Dice) -> Action:
    return action(f"reroll {' '.join(picked)}" if picked else "stop")
