"""Which of New York's faces used to resolve unasked, when each card said where order mattered."""

from typing import Any

from kotx.core.game import Game
from kotx.kaiju import Held, cards_in_play
from kotx.kaiju.runtime.effects import runtime_of
from kotx.new_york import NEW_YORK, NewYorkTable
from kotx.new_york.order import interacting_faces, may_fall, victims

_OWN_PAIRS = {
    "carapace": [("ouch", "heal")],
    "tesla-antennae": [("attack", "heal"), ("attack", "destruction"), ("attack", "ouch")],
}
_OUCH_AND_ATTACK = ("carapace", "of-another-world", "tourist")


def unasked_faces(game: Game[Any]) -> list[str]:
    """Return the unresolved faces that format 1 resolved before it asked, in their order."""
    table = game.table
    cards = [held for held in cards_in_play(table) if held.zone != "token"]
    own = [held.id for held in cards if held.holder == table.active]
    hit = table.unresolved.count("attack") + own.count("tesla-antennae")
    hit *= 2 ** (own.count("shadow-double") + own.count("antimatter-pellets"))
    asked = {*interacting_faces(table, hit)}
    for held in cards:
        mine = held.holder == table.active
        pairs = (
            _OWN_PAIRS.get(held.id, [])
            if mine
            else [("ouch", "attack")] * (held.id in _OUCH_AND_ATTACK)
        )
        asked.update(*(pair for pair in pairs if {*pair} <= {*table.unresolved}))
        occasions = {ability.when for ability in runtime_of(game).catalogue[held.key].effects}
        wounds = held.id != "trash-thrower" and ("wounding" if mine else "wounded") in occasions
        if (wounds and "attack" in table.unresolved) or _orders_all(table, held, hit):
            return []
    return [face for face in NEW_YORK.faces if face in table.unresolved and face not in asked]


def _orders_all(table: NewYorkTable, held: Held, hit: int) -> bool:
    faces, seat, mine = {*table.unresolved}, held.holder, held.holder == table.active
    challenged = table.unresolved.count("celebrity") >= 3 and table.superstar not in (
        None,
        table.active,
    )
    match held.id:
        case "seismic-ray":
            return mine and {"destruction", "ouch"} <= faces
        case "chameleon":
            return mine and "celebrity" in faces
        case "diva":
            return table.superstar == seat and challenged and bool(may_fall(table, hit))
        case "violent-star":
            return (mine or table.superstar == seat) and challenged
        case "drain":
            return (table.monsters[table.active].energy < 2 or "ouch" in faces) and seat in victims(
                table
            )
        case "power-tap":
            return (
                "toll" in table.listeners
                or "funds" in table.listeners
                or bool(may_fall(table, hit))
            )
        case "subway":
            return mine and "subway" in table.notes
        case "stink-attack":
            army = bool(faces & {"destruction", "ouch"}) and table.inside(seat)
            return army and (seat in victims(table) or bool(may_fall(table, hit)))
    return False
