"""What cards are worth. A point is about a star or a health, and lasting effects pay each turn."""

from functools import cache
from math import fsum

from kotx import odds
from kotx.bots.strong.outlook import Change, Outlook, combined
from kotx.kaiju import Ability, Card
from kotx.kaiju.table import DICE, STARS_TO_WIN

DIE, TURN, TOKEN, ENERGY = 1.2, 5.0, 1.0, 0.5
_ATTACK, _ROLL, _SKIP, _WEAKNESS = 1.5, 0.7, 3.0, 0.1
_MAX_TURNS = 4
_NEVER = -99.0
_SIDES = range(1, 7)

_EACH_TURN = {
    **dict.fromkeys(("always", "start-of-turn", "roll", "end-of-turn"), 1.0),
    **dict.fromkeys(("attack", "wounding", "damaging", "wounded", "damaged"), 0.7),
}
"""How often an occasion comes. The others come one turn in four."""

BEHAVIOURS = {
    behaviour: points
    for points, behaviours in {
        3.0: "shadow-double",
        1.6: "wings jets",
        1.2: "camouflage it-has-a-child fire-breathing hunt-for-beauty",
        1.0: "battery-monster mimic stretchy energy-drink tourist",
        0.7: "nova-breath armor-plating rapid-healing background-dweller psychic-probe drain",
        0.6: "smoke-cloud of-another-world universal-soldier chameleon leveler tesla-antennae",
        0.5: "bulletproof carapace antimatter-pellets hailing-cabs",
        0.4: "plot-twist herd-culler rooting-for-the-underdog islander-sacrifice",
        0.3: "alien-origin solar-powered herbivore freeze-time fury jinx-aura",
        0.1: "energy-hoarder made-in-a-lab opportunist parasitic-tentacles scavenger diva "
        "artificial-heart sharp-shooter power-tap fireball violent-star",
        0.0: "healing-ray metamorph seismic-ray stink-attack super-speed marathon photo-op "
        "vast-storm tesla-cannon",
        -0.3: "overload",
        _NEVER: "air-force-one natural-selection next-stage",
    }.items()
    for behaviour in behaviours.split()
} | {"subway": TURN / _MAX_TURNS, "columbia-university": 0.6}
"""Points a turn for what a card's data does not say. These are judgements, not measurements."""
_UNKNOWN = 0.5


def turns_to_come(outlook: Outlook) -> float:
    leader = max(monster.stars for monster in (outlook.me, *outlook.rivals))
    fight = 1 + sum(rival.health for rival in outlook.rivals) / 3
    return max(0.5, min(_MAX_TURNS, fight, (STARS_TO_WIN - leader) / 2.5))


def gained(outlook: Outlook, card: Card) -> Change:
    """What buying or playing a card does: its effects now, and the points of those to come."""
    now = (_at_once(outlook, ability) for ability in card.effects if ability.when == "played")
    return combined(*now, Change(points=lasting(outlook, card)))


def lasting(outlook: Outlook, card: Card) -> float:
    if isinstance(card, Card) and not card.stacks and card in outlook.kit.cards:
        return 0
    unseen = BEHAVIOURS.get(card.behaviour, _UNKNOWN) if card.behaviour else 0
    later = (ability for ability in card.effects if ability.when != "played")
    seen = fsum(_frequency(outlook, ability) * points(outlook, ability) for ability in later)
    return turns_to_come(outlook) * (seen + unseen)


def points(outlook: Outlook, ability: Ability) -> float:
    """What an ability is worth each time that it acts, in no position in particular."""
    attacks = ability.add.count(outlook.view.city.attack)
    good = (
        ability.stars
        + ENERGY * ability.energy
        + ability.heal
        + 5 * ability.heal_fully
        + 1.5 * ability.revive
        - ability.damage
        + TURN * ability.extra_turn
        - _SKIP * ability.skip_turn
        + STARS_TO_WIN * ability.win
        + ability.enter
        + _ATTACK * attacks
        + 0.6 * (len(ability.add) - attacks + ability.extra_healing - len(ability.locked))
        + DIE * ability.dice
        + _ROLL * ability.rolls
        + 0.15 * ability.max_health
    )
    if isinstance(ability, Ability):
        good += ENERGY * ability.extra_energy + _WEAKNESS * len(ability.weakens)
        good -= 2 * TOKEN * bool(ability.token)
    return {"self": good, "everyone": 0}.get(ability.to, -good)


def _frequency(outlook: Outlook, ability: Ability) -> float:
    often = _EACH_TURN.get(ability.when, 0.25)
    if ability.inside is not None:
        often *= 0.5 if len(outlook.rivals) == 1 else 0.3 if ability.inside else 0.7
    if ability.given:
        often *= 0.3
    wanted = tuple(sorted(ability.rolled.values())) or (ability.alike or 0,)
    return often * _chance_of(wanted)


@cache
def _chance_of(counts: tuple[int, ...]) -> float:
    """Of so many of each of some faces. The harder a roll, the less often it is tried for."""
    wanted = list(zip("123456", counts, strict=False))
    best = odds.chance(lambda hand: all(hand.count(f) >= n for f, n in wanted), DICE, faces=_SIDES)
    return best * (0.4 + 0.5 * best) if any(counts) else 1


def _at_once(outlook: Outlook, ability: Ability) -> Change:
    me = outlook.me
    if ability.inside not in (None, me.inside):
        return Change()
    turns = TURN * ability.extra_turn - _SKIP * ability.skip_turn
    mine = Change(
        ability.stars,
        ability.energy,
        me.max_health if ability.heal_fully else ability.heal,
        ability.damage,
        turns,
        enter=ability.enter,
        leave=ability.leave,
        win=ability.win,
    )
    theirs = Change(
        points=-turns - ENERGY * ability.energy,
        blow=ability.damage - ability.heal,
        theft=-ability.stars,
        evict=ability.leave,
    )
    return {"self": mine, "everyone": combined(mine, theirs)}.get(ability.to, theirs)
