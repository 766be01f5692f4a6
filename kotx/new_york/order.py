"""Which faces the roller must put in order. In doubt it is asked, so no choice is lost."""

from collections.abc import Iterator

from kotx.core.game import Game
from kotx.kaiju.base.damage import attack_targets
from kotx.kaiju.base.table import MONSTERS_FOR_TWO_INSIDE
from kotx.new_york import faces
from kotx.new_york.board import BOROUGH_OF
from kotx.new_york.destruction import targets
from kotx.new_york.table import NewYorkTable

_OUTSIDE_RESOLUTION = frozenset(
    {
        *("start_of_game", "start_of_turn", "before_roll", "dice_count", "roll_count"),
        *("locked_faces", "reroll_options", "rolling", "after_roll", "before_resolve"),
        *("after_resolve", "before_enter", "before_buy", "buy", "price", "for_sale", "peeks"),
        *("on_purchase", "on_reveal", "new_cards", "end_of_turn", "after_turn"),
        *("before_turn", "before_move", "after_enter", "before_purchase", "turn_ending"),
        *("extra_dice", "counted_faces", "may_sweep"),
    }
)
"""The hooks that are never called while the dice resolve. Any other may be."""


def faces_to_order(game: Game[NewYorkTable]) -> tuple[str, ...]:
    """Return the unresolved faces whose order can change what happens. It uses nothing secret."""
    table = game.table
    if _a_rule_listens(game):
        return table.unresolved
    return interacting_faces(table, table.unresolved.count("attack"))


def _a_rule_listens(game: Game[NewYorkTable]) -> bool:
    """Only Attack and Ouch! reach a rule that hears about another monster alone."""
    table = game.table
    reaches_others = "attack" in table.unresolved or "ouch" in table.unresolved
    for hook, listeners in table.listeners.items():
        if hook in _OUTSIDE_RESOLUTION:
            continue
        for listener in listeners:
            hears = reaches_others or listener.seat is None or listener.seat == table.active
            if hears and not listener.owner.ignores_face_order:
                return True
    return False


def interacting_faces(table: NewYorkTable, hit: int) -> tuple[str, ...]:
    """Return the faces whose order matters in the base game, if an attack costs `hit` health."""
    if table.second == table.active and _second_track_may_close(table, hit):
        return _faces_that_depend_on_place(table)
    if "ouch" in table.unresolved and (others := [*_interacting_with_ouch(table, hit)]):
        return (*others, "ouch")
    return ()


def _second_track_may_close(table: NewYorkTable, hit: int) -> bool:
    """NY-44: a roller on it would then resolve its other faces in another borough."""
    living = sum(monster.alive for monster in table.monsters)
    return living - len(may_fall(table, hit)) < MONSTERS_FOR_TWO_INSIDE


def _faces_that_depend_on_place(table: NewYorkTable) -> tuple[str, ...]:
    """Celebrity is one if the roller may not live through the fire in its new borough."""
    fame = ("celebrity",) if "ouch" in table.unresolved and _scores_fame(table) else ()
    return ("heal", "attack", "destruction", "ouch", *fame)


def _interacting_with_ouch(table: NewYorkTable, hit: int) -> Iterator[str]:
    """NY-16, NY-39: the faces that may do otherwise before the army's fire than after it."""
    count, seat, falling = table.unresolved.count, table.active, may_fall(table, hit)
    inside, wrecks = table.inside(seat), _wrecks(table)
    lethal = seat in falling  # and a rescue may take the roller out of Manhattan
    if wrecks or (count("destruction") and lethal and inside):
        yield "destruction"
    healed = table.monsters[seat].health + count("heal") + wrecks  # no tile heals above its cost
    overflows = not inside and healed > table.max_health(seat)
    if count("heal") and (lethal or (overflows and _most_fire(table, seat))):
        yield "heal"
    if lethal and _scores_fame(table):
        yield "celebrity"
    if count("attack") and (lethal or _fire_meets_attack(table, falling)) and victims(table):
        yield "attack"


def _fire_meets_attack(table: NewYorkTable, falling: list[int]) -> bool:
    """Whether a monster may flee into the fire or out of it, or fall to the one or the other."""
    ouches = table.unresolved.count("ouch")
    if ouches >= faces.FACES_FOR_CITY_FIRE:
        if table.statue in falling:
            return True
        fire = _wrecks(table) or any(table.units.values())
    else:
        fire = ouches >= faces.FACES_FOR_BOROUGH_FIRE and _most_fire(table, table.active)
    return bool(fire and (falling or any(map(table.inside, victims(table)))))


def may_fall(table: NewYorkTable, hit: int) -> list[int]:
    """Return the monsters that the unresolved faces could bring to 0 health where they stand."""
    count = table.unresolved.count
    if _all_are_safe(table, hit):
        return []
    losses = dict.fromkeys(victims(table), hit)
    if count("ouch"):
        for seat in faces.under_fire(table, table.active, count("ouch")):
            losses[seat] = losses.get(seat, 0) + _most_fire(table, seat)
    return [seat for seat, loss in losses.items() if loss >= table.monsters[seat].health]


def _all_are_safe(table: NewYorkTable, hit: int) -> bool:
    """The usual case, and quick to see: nobody is that low, whatever hits it."""
    worst = hit + table.unresolved.count("destruction")
    for monster in table.monsters:
        if monster.alive and monster.health <= worst + len(table.units[BOROUGH_OF[monster.place]]):
            return False
    return True


def victims(table: NewYorkTable) -> list[int]:
    """Return the monsters that the unresolved Attack faces would hit."""
    return attack_targets(table, table.active) if "attack" in table.unresolved else []


def _most_fire(table: NewYorkTable, seat: int) -> int:
    """The units in a monster's borough, and one for each face that may be spent there."""
    borough = table.borough(seat)
    arriving = _wrecks(table) if borough == table.borough(table.active) else 0
    return len(table.units[borough]) + arriving


def _wrecks(table: NewYorkTable) -> int:
    """The unresolved Destruction faces, if they can destroy anything."""
    count = table.unresolved.count("destruction")
    return count if targets(table, count) else 0


def _scores_fame(table: NewYorkTable) -> bool:
    needed = 1 if table.superstar == table.active else faces.FACES_FOR_SUPERSTAR
    return table.unresolved.count("celebrity") >= needed
