"""A turn of the race: spin, move, meet what is there, and then Kong moves or fights back."""

from functools import cache

from kotx.core.actions import PASS, Action, action
from kotx.core.chance import Deck
from kotx.core.events import TurnStarted
from kotx.core.game import Game
from kotx.core.rules import Rules
from kotx.core.steps import Decision, Options, Step, step
from kotx.core.turns import NextTurn
from kotx.race.events import DangerDrawn, KongAttacked, KongMoved, MarkerMoved, Spun
from kotx.race.plan import BUILDING, HOSPITAL, RED_CROSS, START
from kotx.race.table import RaceTable


def spin(game: Game[RaceTable], seat: int) -> tuple[int, int]:
    """Spin for a seat, log the event, and return the outer and inner number."""
    board = game.table.board
    outer, inner = numbers = board.sectors[game.rng.draw(board.dial, seat, "the spinner", "spin")]
    game.events.append(Spun(seat, outer, inner))
    return numbers


@step("race.begin-turn")
class BeginTurn(Step):
    """The step that starts a seat's turn."""

    seat: int

    def run(self, game: Game[RaceTable]) -> None:
        table = game.table
        table.active = self.seat
        table.turn += 1
        game.events.append(TurnStarted(self.seat, table.turn))
        game.agenda.append(_ASK_SPIN)


@step("race.ask-spin")
class _AskSpin(Step):
    """Asks for the spin even though it is forced, so that every turn has a pause."""

    def run(self, game: Game[RaceTable]) -> Decision | None:
        if game.table.active in game.table.resigned:
            game.rules.pass_turn(game)
            return None
        return _spin_decision(game.table.active)


@cache
def _spin_decision(seat: int) -> Decision:
    return Decision(seat, "spin", {action("spin"): (_Spin(),)})


@step("race.spin")
class _Spin(Step):
    def run(self, game: Game[RaceTable]) -> None:
        table = game.table
        seat, board = table.active, table.board
        if seat in table.resigned:  # while its spin was awaited
            game.rules.pass_turn(game)
            return
        outer, _ = table.spin = spin(game, seat)
        space, home = table.markers[seat], table.kong == BUILDING
        if space == HOSPITAL:  # RACE-16, DANGER-2
            game.agenda.append(_KONG_WALKS)
            _move_marker(game, seat, RED_CROSS, "steps out to")
        elif table.skips[seat]:  # RACE-29
            game.agenda.append(_KONG_WALKS)
            _add_skips(table, seat, -1)
            _move_marker(game, seat, space, "loses this turn at")
        else:
            in_range = home and board.distance[space] <= board.reach  # RACE-34, RACE-35
            game.agenda.append(_KONG_FIGHTS if in_range else _KONG_WALKS)
            ends = board.destinations(space, outer, home)
            if not ends:
                _move_marker(game, seat, space, "waits at")
            elif len(ends) == 1 and not game.stepwise:
                _land(game, ends[0])
            else:
                game.agenda.append(_PickRoute(ends))


@step("race.pick-route")
class _PickRoute(Step):
    ends: tuple[str, ...]

    def run(self, game: Game[RaceTable]) -> Decision | None:
        options: Options = {action(f"move {end}"): (_Land(end),) for end in self.ends}
        return game.ask(game.table.active, "move", options)

    def lapses(self, game: Game[RaceTable], seat: int) -> bool:
        return seat == game.table.active


@step("race.land")
class _Land(Step):
    space: str

    def run(self, game: Game[RaceTable]) -> None:
        _land(game, self.space)


def _land(game: Game[RaceTable], space: str) -> None:
    seat = game.table.active
    _move_marker(game, seat, space, "moves to")
    if space == BUILDING:
        game.finish([seat], "capture", "by capturing King Kong")
    elif (kind := game.table.board.kinds[space]) == "face":
        game.agenda.append(_DrawDanger())
    elif kind == "footprint":
        _hit_footprint(game, seat)


def _hit_footprint(game: Game[RaceTable], seat: int) -> None:
    """Send a marker on a footprint to the Hospital, or to Start if Kong is there (RACE-13)."""
    table = game.table
    if table.board.plan.kong.crossings.get(table.kong) == table.markers[seat]:
        _move_marker(game, seat, START, "runs into Kong and goes back to")
    else:
        _move_marker(game, seat, HOSPITAL, "falls into a footprint and goes to")


@step("race.draw")
class _DrawDanger(Step):
    """RACE-23 to RACE-28: the card goes under the deck, and leads to no second card."""

    def run(self, game: Game[RaceTable]) -> None:
        table = game.table
        seat, board = table.active, table.board
        card = board.cards[drawn := game.rng.draw(table.deck.next, seat, "a Danger card")]
        rest = table.deck.after_drawing(drawn)
        table.deck = Deck(rest.top, rest.pool, (*rest.bottom, drawn))
        game.events.append(DangerDrawn(seat, drawn, card.name, card.text))
        if card.lose_turn:
            _add_skips(table, seat, 1)
        if (space := board.after_card(table.markers[seat], card)) != table.markers[seat]:
            _move_marker(game, seat, space, "goes to")
            if board.kinds[space] == "footprint":
                _hit_footprint(game, seat)

    def lapses(self, game: Game[RaceTable], seat: int) -> bool:
        return seat == game.table.active


@step("race.kong-walks")
class _KongWalks(Step):
    """Moves Kong and passes the turn to the next seat."""

    def run(self, game: Game[RaceTable]) -> None:
        table = game.table
        if (footprint := table.board.kong_after(table.kong, table.spin[1])) != table.kong:
            table.kong = footprint
            game.events.append(KongMoved(footprint, footprint in table.board.plan.kong.arrows))
        seat = (table.active + 1) % len(table.markers)
        rules: Rules[RaceTable] = game.rules
        game.agenda.append(NextTurn(seat) if game.stepwise or table.resigned else rules.turns[seat])


@step("race.kong-fights")
class _KongFights(Step):
    """Offers an attack on a marker exactly the inner number away (RACE-37 to RACE-39, R-13)."""

    def run(self, game: Game[RaceTable]) -> Decision | None:
        table = game.table
        if table.active in table.resigned:
            game.push(_KONG_WALKS)
            return None
        options: dict[Action, tuple[Step, ...]] = {PASS: (_KONG_WALKS,)}
        for seat, space in enumerate(table.markers):
            if space != START and table.board.is_exactly_away(space, table.spin[1]):
                options[action(f"attack {table.players[seat].id}")] = (_Strike(seat), _KONG_WALKS)
        return game.ask(table.active, "attack", options)


@step("race.strike")
class _Strike(Step):
    seat: int

    def run(self, game: Game[RaceTable]) -> None:
        game.table.markers[self.seat] = HOSPITAL
        game.events.append(KongAttacked(self.seat))


def _move_marker(game: Game[RaceTable], seat: int, space: str, how: str) -> None:
    game.table.markers[seat] = space
    game.events.append(MarkerMoved(seat, space, game.table.board.names[space], how))


def _add_skips(table: RaceTable, seat: int, turns: int) -> None:
    table.skips = (*table.skips[:seat], table.skips[seat] + turns, *table.skips[seat + 1 :])


_ASK_SPIN, _KONG_WALKS, _KONG_FIGHTS = _AskSpin(), _KongWalks(), _KongFights()
