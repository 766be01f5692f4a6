"""Steps that let a turn begun in an older release end with nothing done twice or left out."""

from typing import Any

from kotx.core.game import Game
from kotx.core.steps import Step, step
from kotx.core.table import replace
from kotx.kaiju import Table, cards_in_play
from kotx.kaiju.base.gains import trim_health
from kotx.kaiju.runtime.effects import runtime_of
from kotx.kaiju.runtime.held import Zone

_FREEZE_TIME = "cards:freeze-time"
_ONCE_BEFORE_THE_LOSS = ("cards:drain", "cards:trash-thrower")


def finish_old_turn(state: dict[str, Any]) -> None:
    """Add to the agenda of a plain state what the rest of its turn needs."""
    agenda, table = state["agenda"], state["table"]

    def tags() -> list[str]:
        return [waiting["step"] for waiting in agenda]

    if "end-of-turn" in tags() and "before-resolve" not in tags():
        agenda.insert(tags().index("end-of-turn") + 1, {"step": _EarnFrozenTurn.tag})
    attacking = any(loss["attack"] for blow in table.get("incoming", ()) for loss in blow)
    if attacking and "land" in tags() and "on-attack" not in tags():
        land = tags().index("land")
        on, off = ({"step": _SwitchCards.tag, "zone": zone} for zone in ("play", "market"))
        agenda[land : land + 1] = on, agenda[land], off


@step("migrations.earn-frozen-turn")
class _EarnFrozenTurn(Step):
    """Freeze Time used to act as the turn ended, and now acts on the roll."""

    def run(self, game: Game[Table]) -> None:
        for held in cards_in_play(game.table):
            if held.acts_as == _FREEZE_TIME:
                game.push(*runtime_of(game).first_effects(game, held, _FREEZE_TIME))


@step("migrations.switch-cards")
class _SwitchCards(Step):
    """Two cards used to act before a loss, and now act after it. In a market they have no hooks."""

    zone: Zone

    def run(self, game: Game[Table]) -> None:
        for held in cards_in_play(game.table):
            if held.key in _ONCE_BEFORE_THE_LOSS:
                runtime_of(game).swap(game, held, replace(held, zone=self.zone))


@step("trim")
class _Trim(Step):
    """A plugin used to yield this after it had lowered a monster's maximum health."""

    seat: int
    why: str = ""

    def run(self, game: Game[Table]) -> None:
        trim_health(game)
