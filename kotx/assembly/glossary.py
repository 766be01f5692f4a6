"""Short explanations of what is on the table and is not a card: faces, places and the tower."""

from collections import Counter
from collections.abc import Iterator

import attrs

from kotx.core.words import capitalise, join_words, mark_adapted, pluralize
from kotx.evolutions import BeautyCard
from kotx.kaiju import City, Die
from kotx.kaiju.base.table import MONSTERS_FOR_TWO_INSIDE, Reward
from kotx.new_york import board, faces
from kotx.tokyo import places
from kotx.towers import Tower

_NUMBER = "Three of a number score that many stars, and each further one scores 1 more."
_ORDINARY = {
    **dict.fromkeys("123", _NUMBER),
    **dict.fromkeys(("heart", "heal"), "Heal 1, unless you are in {centre}."),
    **dict.fromkeys(
        ("smash", "attack"), "From outside {centre}, hit all in it for 1. From inside, all outside."
    ),
    "energy": "Gain 1 energy.",
    "destruction": "Spend these to destroy buildings and units in your borough.",
    "celebrity": "Three take the Superstar and 1 star, and each further one scores 1 more. "
    "While you hold it, every one scores 1.",
    "ouch": "One: your borough's units fire at you. Two: at all in your borough. "
    "Three: all units fire, and you take the Statue of Liberty.",
}


@attrs.frozen
class Term:
    """The name of something on the table, and what it does."""

    name: str
    text: str


def glossary(city: City, tower: Tower | None, beauty: BeautyCard | None) -> dict[str, Term]:
    """Return a term for each face and place by its id, and for the tower, Beauty and titles."""
    terms = {face: Term(face_name(city, face), face_text(city, face)) for face in city.dice_by_face}
    terms.update(_new_york() if city.game == board.NEW_YORK.game else _tokyo(city))
    if tower:
        terms["tower"] = Term(capitalise(tower.name), tower_text(tower, city.centre))
    if beauty:
        terms["beauty"] = Term("Beauty", beauty_text(beauty))
    return terms


def short_name(city: City, face: str) -> str:
    """Return a face without the id of its die: `ankh` for `fate-ankh`."""
    return face if face in city.faces else face.removeprefix(f"{city.die_of(face).id}-")


def face_name(city: City, face: str) -> str:
    """Return a face as the row of dice shows it: `smash`, or `Fate: ankh`."""
    if face in city.faces:
        return face
    return f"{capitalise(city.die_of(face).id)}: {short_name(city, face)}".replace("-", " ")


def face_text(city: City, face: str) -> str:
    """Return what an ordinary face does, or the text of the extra die that a face is on."""
    if face in city.faces:
        return _ORDINARY[face].format(centre=city.centre)
    return die_text(city, city.die_of(face))


def die_text(city: City, die: Die) -> str:
    """Return what an extra die is for, and its faces."""
    sides = []
    for face, count in Counter(die.sides).items():
        name, counts_as = short_name(city, face), " ".join(city.counts_as(face))
        notes = [f"on {count} sides"] * (count > 1)
        notes += [f"counts as {counts_as}"] * (counts_as not in ("", name))
        sides.append(name.replace("-", " ") + (f" ({', '.join(notes)})" if notes else ""))
    fixed = "" if die.changeable else " No card can change it."
    return f"{die.text} Its faces are {join_words(sides)}.{fixed}".lstrip()


def tower_text(tower: Tower, centre: str) -> str:
    """Return how a tower is claimed, and what its levels give."""
    *levels, top = tower.levels
    claim = f"In {centre}, {pluralize(tower.count, 'die', 'dice')} showing {tower.face}"
    sentences = [mark_adapted(f"{claim} claim the next level", tower.basis)]
    for level in levels:
        gains = [f"{level.heal} health", f"{level.energy} energy", pluralize(level.stars, "star")]
        if gains := [gain for gain in gains if not gain.startswith("0")]:
            sentences.append(
                f"The {level.name} gives {join_words(gains)} as its holder's turn starts"
            )
    return ". ".join([*sentences, f"The {top.name} wins the game."])


def beauty_text(card: BeautyCard) -> str:
    """Return what the Beauty card does."""
    dice = pluralize(card.extra_dice, "more die", "more dice")
    rule = f"King Kong rolls {dice} with it. An attacker who wounds its holder takes it"
    return mark_adapted(rule, card.basis) + "."


def _tokyo(city: City) -> Iterator[tuple[str, Term]]:
    pays = f"Entering gives {_reward(city.entry)}. {_income(city.income or Reward())}"
    opens = f"It is open while {MONSTERS_FOR_TWO_INSIDE} or more monsters are alive."
    yield places.CITY, Term(places.NAMES[places.CITY], pays)
    yield places.BAY, Term(places.NAMES[places.BAY], f"{opens} {pays}")
    yield city.outside[0], Term(f"Outside {city.centre}", "Hearts heal here.")


def _new_york() -> Iterator[tuple[str, Term]]:
    for zone in board.ZONES.values():
        yield zone.id, Term(zone.name, _income(Reward(zone.stars, zone.energy)))
    for borough, name in board.OUTER.items():
        yield borough, Term(capitalise(name), f"It has room for {board.ROOM} monsters.")
    yield "superstar", Term(faces.SUPERSTAR, "Its holder scores 1 star for each Celebrity face.")
    worth = f"It is worth {pluralize(faces.STATUE_STARS, 'star')} while it is held."
    yield "statue", Term(faces.STATUE.removeprefix("the "), worth)


def _income(reward: Reward) -> str:
    return f"Starting a turn here gives {_reward(reward)}."


def _reward(reward: Reward) -> str:
    stars = [pluralize(reward.stars, "star")] if reward.stars else []
    energy = [f"{reward.energy} energy"] if reward.energy else []
    return join_words([*stars, *energy] or ["nothing"])
