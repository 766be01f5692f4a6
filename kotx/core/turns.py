"""How any game begins, passes from turn to turn, and ends."""

from typing import TYPE_CHECKING, Any

from kotx.core.actions import action
from kotx.core.events import GoesFirst, Resigned
from kotx.core.steps import Decision, Outcome, Step, step

if TYPE_CHECKING:
    from kotx.core.game import Game


@step("contest")
class Contest(Step):
    """Each seat throws for the first turn, and those tied for the lead throw again."""

    seats: tuple[int, ...]
    scores: tuple[int, ...] = ()

    def run(self, game: "Game[Any]") -> None:
        seats, scores = self.seats, self.scores
        if game.table.resigned and not all(map(game.table.in_game, seats)):
            left = tuple(filter(game.table.in_game, seats))
            game.agenda.append(Contest(left or game.table.playing(seats[0])[:1]))
        elif len(seats) == 1:
            game.table.active = first = seats[0]
            opening = game.rules.all_opening_steps(game.table, first)
            game.push_all([GoesFirst(first), *opening, NextTurn(first)])
        elif len(scores) < len(seats):
            score = game.rules.roll_for_first_turn(game, seats[len(scores)])
            game.agenda.append(Contest(seats, (*scores, score)))
        else:
            best = max(scores)
            leaders = [seat for n, seat in enumerate(seats) if scores[n] == best]
            game.agenda.append(Contest(tuple(leaders)))


@step("next-turn")
class NextTurn(Step):
    """The gap between two turns, at which a stepwise game waits."""

    seat: int

    def run(self, game: "Game[Any]") -> Decision | None:
        game.table.active = self.seat
        if self.seat in game.table.resigned:
            game.rules.pass_turn(game)
            return None
        return game.ask(self.seat, "begin", {action("begin"): (game.rules.turns[self.seat],)})


@step("resign")
class Resign(Step):
    """R-16: a player leaves, at whatever point the game is."""

    seat: int

    def run(self, game: "Game[Any]") -> None:
        last = self.seat if game.rules.standing(game.table) == (self.seat,) else None
        for waiting in game.waiting(_WinIfAlone):
            if last is None:
                last = waiting.last_standing
        game.table.resigned += (self.seat,)
        game.events.append(Resigned(self.seat))
        game.agenda[:] = [step for step in game.agenda if not step.lapses(game, self.seat)]
        game.agenda.append(_WinIfAlone(last))
        game.rules.remove(game, self.seat)


@step("win-if-alone")
class _WinIfAlone(Step):
    """R-16: judge a resignation, once what happened before it has been settled."""

    last_standing: int | None = None
    """The seat that resigned, if no rival was standing by then."""

    def run(self, game: "Game[Any]") -> None:
        left = game.table.playing(0)
        unsettled = not left or left != game.rules.standing(game.table)
        if unsettled and len(game.agenda) > 1:  # the turn may yet bring a rescue, or a win
            game.agenda.insert(-1, self)
        elif len(left) == 1:
            game.finish(left, "resignation", "as the last one left")
        elif not left and self.last_standing is not None:
            game.finish([self.last_standing], "last-standing", "as the last monster standing")
        elif not left:
            game.finish([], "resignation", "nobody is left")

    def lapses(self, game: "Game[Any]", seat: int) -> bool:
        return True  # the later resignation is judged in its place


@step("over")
class Over(Step):
    """The last step of every game."""

    winners: tuple[int, ...]
    reason: str

    def run(self, game: "Game[Any]") -> Outcome:
        game.over = True
        return Outcome(self.winners, self.reason)
