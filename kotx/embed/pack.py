"""The hooks that a host calls. Each takes a description of the host's table as it is now."""

from collections.abc import Iterable, Sequence
from typing import Any

from kotx.core.chance import Dice
from kotx.core.errors import BadInput, KotxError, quote
from kotx.core.hooks import StartOfGame
from kotx.core.steps import Step
from kotx.core.table import parse_seat
from kotx.embed.description import Description, read_dice, read_table
from kotx.embed.host import ENDED, FORCED_OUT, IDLE, AwaitDamage, HostTable, MarkPlace, Phase
from kotx.embed.moments import OutOfOrder, needs_opening
from kotx.embed.omissions import check_omissions, note_call, overdue_calls
from kotx.embed.requests import describe_request
from kotx.embed.state import Answer, PackState
from kotx.kaiju.base import hooks
from kotx.kaiju.base.damage import Settle
from kotx.kaiju.base.rolling import dice_count
from kotx.kaiju.base.table import DICE, HEALTH, Loss, Monster

Seat = int | str
_IN_A_TURN: tuple[Phase, ...] = ("rolling", "resolving", "resolved")
_AFTER_THE_ROLL: tuple[Phase, ...] = ("resolving", "resolved")
_BEFORE_A_TURN: tuple[Phase, ...] = ("set-up", "between-turns", "resolved")
_ROLLING: tuple[Phase, ...] = ("rolling",)
_IN_A_BLOW = ("before_loss", "loss", "at_zero", "on_damage", "on_elimination", "max_health")
_BEFORE_ALL_HAVE_FALLEN = (*_IN_A_BLOW, "after_yield")
_INSTEAD = {
    "set-up": "call start_of_game if you have it, and then start_of_turn",
    "between-turns": "call start_of_turn first",
    "rolling": "call before_resolve first, with the final dice",
    "resolving": "the dice are resolving; call after_resolve first, even if the roller is out",
    "resolved": "this turn's dice have resolved; call start_of_turn to begin the next",
}


class Pack(PackState):
    """The King Kong pack for one game that another engine, the host, runs.

    The host calls the methods in `MOMENTS` as its turn goes on, passing a `Description` of its
    table, and applies the effects that come back. A call at the wrong time raises OutOfOrder. After
    each call that returns an `Answer`, the attribute `events` lists the events that it caused.
    """

    def start_of_game(self, table: Description) -> Answer:
        """Draw the opening evolutions. Call this once, before the first turn."""
        host = self._game.table
        if host.stage != "set-up":
            raise OutOfOrder("start_of_game comes once, first, and not in a game from a position")
        fallen = self._read_table("start_of_game", table, ("set-up",))
        host.stage = "between-turns"
        return self._play([*fallen, StartOfGame()])

    def start_of_turn(self, table: Description, seat: Seat) -> Answer:
        """Begin a seat's turn. Call this after the centre's income, and not for a skipped turn."""
        game, seat = self._game, self._seat(seat)
        host = game.table
        if game.over:
            raise OutOfOrder("the game ended with the Win effect; no turn follows it")
        if host.stage == "set-up" and needs_opening(game.rules):
            raise OutOfOrder("call start_of_game before the first turn, for the opening draw")
        stages = _BEFORE_A_TURN
        if host.stage not in stages and self._may_skip_resolving(table):
            stages += (host.stage,)
        if host.missing or not host.monsters[seat].alive:
            self._check_order("start_of_turn", stages)
            check_omissions(game.rules, host)
        if host.monsters[seat].alive and self._update("start_of_turn", table, stages):
            fallen = self._arrivals() if host.arrivals else []
        else:
            fallen = self._read_with_falls("start_of_turn", table, living=seat)
        if host.missing:
            host.overdue = overdue_calls(host)
        host.begin_turn(seat)
        host.stage = "rolling"
        if hooks.AfterTurn.hook in host.listeners:  # the last turn's effects expire
            fallen.append(hooks.AfterTurn(seat))
        if host.is_heard(hooks.BeforeTurn.hook, seat):  # a card played now hears the start
            fallen.append(hooks.BeforeTurn(seat))
        return self._run(fallen, hooks.StartOfTurn, seat)

    def before_roll(self, table: Description) -> Answer:
        """Let the roller play evolutions. Call this before `dice_count`."""
        return self._on_turn(hooks.BeforeRoll, table, _ROLLING)

    def dice_count(self, table: Description, dice: int = DICE) -> int:
        """Return how many dice the roller throws, given how many it would without the pack."""
        usual = _number(dice, "dice")
        host = self._read_for_query("dice_count", table, _ROLLING)
        return dice_count(host, host.active, usual)

    def locked_faces(self, table: Description) -> Dice:
        """Return the faces that the roller may not reroll."""
        host = self._read_for_query("locked_faces", table, _ROLLING)
        return host.collect("locked_faces", host.active)

    def after_roll(self, table: Description, dice: Iterable[Any]) -> Answer:
        """Let the roller play evolutions. Call this after the last roll."""
        host = self._game.table
        final = read_dice(host.city, dice)
        fallen = self._read_table("after_roll", table, _ROLLING)
        host.dice = final
        return self._run(fallen, hooks.AfterRoll, host.active)

    def before_resolve(self, table: Description, dice: Iterable[Any]) -> Answer:
        """Report the final dice, before any resolves or anyone moves. The pack may add faces."""
        host = self._game.table
        final = read_dice(host.city, dice)
        fallen = self._read_table("before_resolve", table, _ROLLING)
        host.dice, host.stage = final, "resolving"
        host.roller_place = host.monsters[host.active].place
        if host.is_heard(hooks.BeforeResolve.hook, host.active):
            fallen += (hooks.BeforeResolve(host.active), MarkPlace())
        return self._play(fallen)

    def attack_targets(self, table: Description, targets: Iterable[Seat]) -> list[int]:
        """Return the seats that the attack hits, given those that it would without the pack."""
        if isinstance(targets, str) or not hasattr(targets, "__iter__"):
            raise BadInput(f"targets: expected a list of seats, not {quote(targets)}")
        usual = tuple(map(self._seat, targets))
        host = self._read_for_query("attack_targets", table, _IN_A_TURN)
        return [*host.value("attack_targets", host.active, usual)]

    def before_loss(
        self, table: Description, seat: Seat, amount: int, *, source: Seat | None, attack: bool
    ) -> Answer:
        """Let a monster play evolutions before it loses health. `source` caused the loss."""
        loss = self._loss(seat, amount, source, attack)
        fallen = self._read_table("before_loss", table, None, loss.attack)
        if not loss.amount:
            return self._play(fallen)
        return self._run(fallen, hooks.BeforeLoss, loss.seat, loss.amount, loss.source, loss.attack)

    def loss(
        self, table: Description, seat: Seat, amount: int, *, source: Seat | None, attack: bool
    ) -> int:
        """Return how much of a loss the cards leave unprevented. Call `before_loss` first."""
        loss = self._loss(seat, amount, source, attack)
        return self._read_for_query("loss", table, None).after_prevention(loss).amount

    def at_zero(self, table: Description, seat: Seat) -> Answer:
        """Offer a rescue to a monster at 0 health or less. Call this before you remove it."""
        seat = self._seat(seat)
        self._check_order("at_zero", None)
        steps = self._read_with_falls("at_zero", table, attack=True, dying=seat)
        host = self._game.table
        steps.append(hooks.AtZero(seat))
        monster = host.monsters[seat]
        if monster.alive and not monster.health and seat not in host.offered_rescue:
            steps.append(hooks.OnZero(seat))
        host.offered_rescue += (seat,)
        host.notes += (FORCED_OUT,)
        return self._play(steps)

    def on_damage(
        self, table: Description, seat: Seat, amount: int, *, source: Seat | None, attack: bool
    ) -> Answer:
        """Report a loss of health, after any rescue. A monster still at 0 or less is eliminated.

        So is one that the description omits.
        """
        game, loss = self._game, self._loss(seat, amount, source, attack)
        steps = self._read_table("on_damage", table, None, loss.attack, loss.seat)
        if loss.amount:
            loss.inside = game.table.inside(loss.seat)
            game.table.losses += (loss,)
            if hooks.OnDamage.hook in game.table.listeners:
                steps.append(Settle((loss,)))
        if not loss.attack and game.agenda[-1] == AwaitDamage(loss.seat):
            game.agenda[-1:] = steps[::-1]
            return self._go_on()
        return self._play(steps)

    def on_elimination(self, table: Description, seat: Seat, *, attack: bool = True) -> Answer:
        """Report an elimination. This is optional, since later descriptions also show it."""
        seat = self._seat(seat)
        self._check_order("on_elimination", None)
        return self._play(
            self._read_with_falls("on_elimination", table, attack=bool(attack), out=seat)
        )

    def after_resolve(self, table: Description) -> Answer:
        """Report that the dice have resolved. Call this even if they eliminated the roller."""
        host = self._game.table
        fallen = self._read_table("after_resolve", table, ("resolving",))
        host.stage = "resolved"
        return self._run(fallen, hooks.AfterResolve, host.active, host.dice, host.roller_place)

    def after_yield(self, table: Description, seat: Seat) -> Answer:
        """Report that a wounded monster chose to leave the centre, once it has left."""
        seat = self._seat(seat)
        host = self._game.table
        if seat in host.stayed_out:
            self._check_order("after_yield", None)
            cause = (
                f"seat {seat} has not been in {host.city.centre} since the start or its last yield"
            )
            raise OutOfOrder(f"after_yield cannot come now: {cause}")
        fallen = self._read_table("after_yield", table, None, True)
        if not host.inside(seat):
            host.stayed_out += (seat,)
        return self._run(fallen, hooks.AfterYield, seat)

    def before_enter(self, table: Description) -> Answer:
        """Report that the roller is about to enter the centre. Another may enter in its place."""
        return self._on_turn(hooks.BeforeEnter, table, _IN_A_TURN)

    def buy(self, table: Description) -> Answer:
        """Let the active monster play evolutions. Call this in the buy phase."""
        return self._on_turn(hooks.Buy, table, self._once_rolled(table))

    def end_of_turn(self, table: Description) -> Answer:
        """End the turn. Call this once, after any entry and before victory is checked."""
        host = self._game.table
        if ENDED in host.notes and not self._game.over:
            self._check_order("end_of_turn", None)
            raise OutOfOrder("end_of_turn cannot come again: call start_of_turn to begin the next")
        steps = self._read_table("end_of_turn", table, self._once_rolled(table))
        host.notes += (ENDED,)
        if hooks.TurnEnding.hook in host.listeners:
            steps.append(hooks.TurnEnding(host.active))
        return self._run(steps, hooks.EndOfTurn, host.active)

    def max_health(self, table: Description, seat: Seat, health: int = HEALTH) -> int:
        """Return a monster's maximum health, given the usual one."""
        seat, usual = self._seat(seat), _number(health, "health")
        return self._read_for_query("max_health", table, None).value("max_health", seat, usual)

    def _once_rolled(self, table: Description) -> Sequence[Phase]:
        """Return the stages at which a call that follows the dice may come."""
        is_rolling = self._game.table.stage == "rolling"
        return _IN_A_TURN if is_rolling and self._may_skip_resolving(table) else _AFTER_THE_ROLL

    def _may_skip_resolving(self, table: Description) -> bool:
        """Return True if nothing reads this turn's dice, or if the turn never got to them."""
        host = self._game.table
        if not {*self._game.rules.setup.moments} >= {"before_resolve", "after_resolve"}:
            return True
        if host.stage == "resolving":
            return False
        unread = hooks.AfterResolve.hook not in host.listeners
        return unread or not host.turn or not read_table(host, table)[0][host.active].health

    def _on_turn(self, hook: Any, table: Description, stages: Sequence[Phase]) -> Answer:
        return self._run(self._read_table(hook.hook, table, stages), hook, self._game.table.active)

    def _run(self, steps: list[Step], hook: Any, seat: int, *fields: Any) -> Answer:
        """Play the steps, and then a seat's hook. Most calls have neither steps nor a listener."""
        if steps or self._game.table.is_heard(hook.hook, seat):
            return self._play([*steps, hook(seat, *fields)])
        self.events = []
        return []

    def _play(self, steps: list[Step]) -> Answer:
        game = self._game
        if not steps or game.over:
            self.events = []
            return []
        game.push_all(steps)
        return self._go_on()

    def _go_on(self) -> Answer:
        """Run the agenda. If a plugin fails, the pack is left as it was before the call."""
        try:
            events = self._game.run()
        except BaseException:
            if self._before_call:
                self._game.restore(self._before_call)
                self._made.clear()
            self._reader.forget()
            raise
        return self._hand_over(events)

    def _check_order(self, call: str, stages: Sequence[Phase] | None) -> None:
        game = self._game
        if call not in game.rules.setup.moments:
            raise OutOfOrder(f"{call} is not among the moments that were declared; add it to them")
        if game.over:  # a host may play out the turn in which it was won
            return
        if game.pending is not IDLE:
            if (request := self.request) is None:
                raise KotxError("an error stopped the pack half-way; go back to a host or save")
            raise OutOfOrder(f"{call} cannot come yet: answer {describe_request(request)} first")
        if type(awaited := game.agenda[-1]) is AwaitDamage and call not in _IN_A_BLOW:
            report = f"report the Damage to seat {awaited.seat} with on_damage and attack=False"
            raise OutOfOrder(f"{call} cannot come yet: {report}, even if it lost 0")
        if stages is not None and game.table.stage not in stages:
            raise OutOfOrder(f"{call} cannot come now: {_INSTEAD[game.table.stage]}")

    def _update(self, call: str, table: Description, stages: Sequence[Phase] | None) -> bool:
        """Check the call, and take in the table. Return False to ask for `_read_with_falls`."""
        game, reader = self._game, self._reader
        host, is_known = game.table, call in self._made
        is_idle = game.pending is IDLE and len(game.agenda) == 1
        if not (is_known and is_idle and (stages is None or host.stage in stages)):
            self._check_order(call, stages)
        if not game.rules.trusted:
            self._before_call = game.clone()
        try:
            is_same = table == reader.last
        except Exception:  # a value of the host's own, such as an array
            return False
        if is_same is not True and (host.offered_rescue or not reader.update(host, table)):
            return False
        if not is_known:
            self._note(call)
        return True

    def _note(self, call: str) -> None:
        self._made.add(call)
        note_call(self._game.table, call)

    def _read_for_query(
        self, call: str, table: Description, stages: Sequence[Phase] | None
    ) -> HostTable:
        """Take in the described table. Eliminations wait for a call that gives effects."""
        host = self._game.table
        if not self._update(call, table, stages):
            monsters, maxima = read_table(host, table)
            for monster, known in zip(monsters, host.monsters, strict=True):
                monster.alive = known.alive
            self._take(call, monsters, maxima)
        return host

    def _take(self, call: str, monsters: list[Monster], maxima: tuple[int, ...]) -> None:
        host = self._game.table
        for monster in monsters:
            host.replace_monster(monster)
        host.maxima = maxima
        self._reader.forget()
        self._note(call)

    def _read_table(
        self,
        call: str,
        table: Description,
        stages: Sequence[Phase] | None,
        attack: bool = False,
        victim: int | None = None,
    ) -> list[Step]:
        """Take in the described table. Return a trigger for each entry and elimination."""
        if self._update(call, table, stages):
            return self._arrivals() if self._game.table.arrivals else []
        return self._read_with_falls(call, table, attack=attack, victim=victim)

    def _arrivals(self) -> list[Step]:
        host = self._game.table
        seats, host.arrivals, outside = host.arrivals, (), host.city.outside[0]
        return [hooks.OnMove(seat, outside, host.monsters[seat].place, "enter") for seat in seats]

    def _read_with_falls(
        self,
        call: str,
        table: Description,
        *,
        attack: bool = False,
        living: int | None = None,
        victim: int | None = None,
        out: int | None = None,
        dying: int | None = None,
    ) -> list[Step]:
        """Do as `_read_table` does, for a table on which a monster may have fallen.

        In the middle of a blow, one at 0 health may yet be rescued, unless it is the `victim`.
        While one is `dying`, the others' triggers wait for a call that says what struck them.
        """
        if not self._game.rules.trusted:
            self._before_call = self._game.clone()
        host = self._game.table
        monsters, maxima = read_table(host, table)
        if living is not None and not monsters[living].health:
            raise BadInput(f"seat {living} is eliminated and takes no turn", source="table")
        fallen: list[Step] = []
        for monster in monsters:
            seat = monster.seat
            if (monster.health and seat != out) or not host.monsters[seat].alive:
                continue
            if monster.alive and call in _BEFORE_ALL_HAVE_FALLEN and seat not in (victim, out):
                continue
            if not monster.health:
                self._check_rescue_was_offered(seat)
            if dying not in (None, seat):
                monster.alive = True
                continue
            monsters[seat] = Monster(seat, 0, monster.stars, alive=False)
            to_a_card = AwaitDamage(seat) in self._game.agenda
            fallen.append(hooks.OnElimination(seat, attack and not to_a_card))
        self._take(call, monsters, maxima)
        host.notes += (FORCED_OUT,) * bool(fallen)
        if offered := host.offered_rescue:
            host.offered_rescue = tuple(
                seat for seat in offered if monsters[seat].alive and not monsters[seat].health
            )
        return self._arrivals() + fallen

    def _check_rescue_was_offered(self, seat: int) -> None:
        game = self._game
        if game.over or seat in game.table.offered_rescue or seat not in game.rules.told_of_zero:
            return
        cure = f"call at_zero for seat {seat} before you remove it or report the blow"
        raise OutOfOrder(f"{cure}; {game.rules.needed['at_zero']} needs it")

    def _loss(self, seat: Seat, amount: int, source: Seat | None, attack: bool) -> Loss:
        if attack and source is None:
            raise BadInput("source: an attack has one; give the attacker's seat")
        players = self._game.table.players
        source = None if source is None else parse_seat(source, players, "source")
        return Loss(
            parse_seat(seat, players, "seat"), _number(amount, "amount"), source, bool(attack)
        )


def _number(value: Any, name: str) -> int:
    if type(value) is int and value >= 0:
        return value
    if not hasattr(value, "__index__") or value < 0:
        raise BadInput(f"{name}: expected a whole number, 0 or more, not {quote(value)}")
    return int(value)
