"""How a turn begins and ends, and who plays next."""

from kotx.core.events import TurnStarted
from kotx.core.game import Game
from kotx.core.steps import Step, step
from kotx.core.turns import NextTurn
from kotx.kaiju.events import TurnSkipped
from kotx.kaiju.table import STARS_TO_WIN, Monster, Table


@step("begin-turn")
class BeginTurn(Step):
    seat: int

    def run(self, game: Game[Table]) -> None:
        table, seat = game.table, self.seat
        table.begin_turn(seat)
        game.events.append(TurnStarted(seat, table.turn))
        game.agenda += game.rules.agendas[seat]
        if table.monsters[seat].place in table.city.inside:
            game.rules.pay_income(game, table.monsters[seat])


@step("end-turn")
class EndTurn(Step):
    def run(self, game: Game[Table]) -> None:
        table = game.table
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


def _next_seat(game: Game[Table]) -> int:
    monsters, seat = game.table.monsters, game.table.active
    while True:
        seat = (seat + 1) % len(monsters)
        if monsters[seat].skips:
            monsters[seat].skips -= 1
            game.events.append(TurnSkipped(seat))
        elif monsters[seat].alive:
            return seat


def _end_game(game: Game[Table], living: list[Monster]) -> None:
    """R-7: at 20 stars the active monster wins, or else those with the most."""
    most = max((monster.stars for monster in living), default=0)
    active = game.table.monsters[game.table.active]
    if active.alive and active.stars >= STARS_TO_WIN:
        game.finish([active.seat], "stars", f"with {active.stars} stars")
    elif most >= STARS_TO_WIN:
        game.finish([m.seat for m in living if m.stars == most], "stars", f"with {most} stars")
    elif living:
        game.finish([living[0].seat], "last-standing", "as the last monster standing")
    else:
        game.finish([], "no-survivor", "every monster is eliminated")
