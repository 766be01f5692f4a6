"""How a turn begins and ends, and who plays next."""

from kotx.core.events import TurnStarted
from kotx.core.game import Game
from kotx.core.steps import Step, step
from kotx.core.turns import NextTurn
from kotx.kaiju.base.events import TurnSkipped
from kotx.kaiju.base.gains import trim_health
from kotx.kaiju.base.game import MonsterGame
from kotx.kaiju.base.hooks import AfterTurn
from kotx.kaiju.base.table import STARS_TO_WIN, Monster, Table


@step("begin-turn")
class BeginTurn(Step):
    """Start a seat's turn, and pay the centre's income."""

    seat: int

    def run(self, game: MonsterGame) -> None:
        table, seat = game.table, self.seat
        table.begin_turn(seat)
        if table.extra_turns or table.interrupted is not None:
            _take_extra_turn(table)
        game.events.append(TurnStarted(seat, table.turn))
        if "max_health" in table.listeners:  # a plugin may have lowered it
            trim_health(game)
        rules = game.rules
        game.agenda.extend(rules.agendas[seat])
        if table.monsters[seat].place in table.city.inside:
            rules.pay_income(game, table.monsters[seat])


@step("end-turn")
class EndTurn(Step):
    """Let the turn's effects expire, check for victory, and pass the turn on."""

    expired: bool = False

    def run(self, game: MonsterGame) -> None:
        table = game.table
        if "after_turn" in table.listeners and not self.expired:
            game.push(AfterTurn(table.active), EndTurn(True))
            return
        living = 0
        famous = False
        for monster in table.monsters:
            if monster.alive:
                living += 1
                famous = famous or monster.stars >= STARS_TO_WIN
        if famous or living < 2:
            _end_game(game, [monster for monster in table.monsters if monster.alive])
        else:
            seat = _next_seat(game)
            game.agenda.append(NextTurn(seat) if game.stepwise else game.rules.turns[seat])


def _take_extra_turn(table: Table) -> None:
    if not table.extra_turns:
        table.interrupted = None
        return
    extra, table.extra_turns = table.extra_turns[0], table.extra_turns[1:]
    table.fewer_dice = extra.fewer_dice
    table.notes += (extra.note,) if extra.note else ()


def _next_seat(game: Game[Table]) -> int:
    """Extra turns come first. Then the order goes on after the monster that they interrupted."""
    table = game.table
    seat = table.active if table.interrupted is None else table.interrupted
    while table.extra_turns:
        table.interrupted = seat
        if _plays(game, table.monsters[table.extra_turns[0].seat]):
            return table.extra_turns[0].seat
        table.extra_turns = table.extra_turns[1:]
    while True:
        seat = (seat + 1) % len(table.monsters)
        if _plays(game, table.monsters[seat]):
            return seat


def _plays(game: Game[Table], monster: Monster) -> bool:
    if not monster.skips:
        return monster.alive
    monster.skips -= 1
    game.events.append(TurnSkipped(monster.seat))
    return False


def _end_game(game: Game[Table], living: list[Monster]) -> None:
    """R-7: at 20 stars the active monster wins, or else those with the most."""
    most = max([monster.stars for monster in living]) if living else 0
    active = game.table.monsters[game.table.active]
    if active.alive and active.stars >= STARS_TO_WIN:
        game.finish([active.seat], "stars", f"with {active.stars} stars")
    elif most >= STARS_TO_WIN:
        game.finish([m.seat for m in living if m.stars == most], "stars", f"with {most} stars")
    elif living:
        game.finish([living[0].seat], "last-standing", "as the last monster standing")
    else:
        game.finish([], "no-survivor", "every monster is eliminated")
