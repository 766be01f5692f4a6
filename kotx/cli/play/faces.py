"""The names of the dice's faces, and what each does."""

from collections import Counter

from kotx.core.words import capitalise, join_words, slug
from kotx.kaiju import City, Die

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


def short_name(city: City, face: str) -> str:
    """Return a face without the id of its die: `ankh` for `fate-ankh`."""
    return face if face in city.faces else face.removeprefix(f"{city.die_of(face).id}-")


def title(city: City, face: str) -> str:
    """Return a face as the row of dice shows it: `smash`, or `Fate: ankh`."""
    if face in city.faces:
        return face
    return f"{capitalise(city.die_of(face).id)}: {short_name(city, face)}".replace("-", " ")


def extra_dice(city: City) -> dict[str, str]:
    """Return the text of each extra die, by its name."""
    return {capitalise(die.name): _describe(city, die) for die in city.extra_dice}


def explain(city: City, word: str) -> dict[str, str]:
    """Return the text of the ordinary face, or else of each extra die, that a word names."""
    if word in city.faces:
        return {f"[{word}]": _ORDINARY[word].format(centre=city.centre)}
    return {
        capitalise(die.name): _describe(city, die)
        for die in city.extra_dice
        if word in (die.id, slug(die.name), *die.faces, *(short_name(city, f) for f in die.faces))
    }


def _describe(city: City, die: Die) -> str:
    sides = []
    for face, count in Counter(die.sides).items():
        name, counts_as = short_name(city, face), " ".join(city.counts_as(face))
        notes = [f"on {count} sides"] * (count > 1)
        notes += [f"counts as {counts_as}"] * (counts_as not in ("", name))
        sides.append(name.replace("-", " ") + (f" ({', '.join(notes)})" if notes else ""))
    fixed = "" if die.changeable else " No card can change it."
    return f"{die.text} Its faces are {join_words(sides)}.{fixed}".lstrip()
