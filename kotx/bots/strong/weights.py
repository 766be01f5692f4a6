"""The bot's tastes. Most are in the logarithm of a monster's strength: 0.1 is a tenth more."""

import attrs

from kotx.kaiju.view import CityView


@attrs.frozen
class Weights:
    health: float
    """Strength grows as health to this power."""
    rest: float
    """The share of its wounds that a monster outside can hope to heal."""
    star: float
    sprint: float
    """What the last few stars add, beyond that."""
    energy: float
    point: float
    """A point of lasting advantage. Cards, levels and Beauty are valued in points."""
    centre: float
    """Standing in the centre, apart from its income."""
    caution: float
    """How likely a rival is to roll for nothing but attacks."""
    spite: float
    """How much of a rival's lost health counts, against the bot's own."""


_DUEL = Weights(
    health=1.5,
    rest=0.2,
    star=0.05,
    sprint=2,
    energy=0.06,
    point=0.14,
    centre=-0.05,
    caution=0.7,
    spite=1,
)
_CROWD = Weights(
    health=1.1,
    rest=0.25,
    star=0.07,
    sprint=2,
    energy=0.06,
    point=0.1,
    centre=-0.2,
    caution=0.45,
    spite=0.7,
)
WEIGHTS = {
    ("tokyo", "duel"): _DUEL,
    ("tokyo", "crowd"): _CROWD,
    ("new-york", "duel"): attrs.evolve(_DUEL, star=0.07, energy=0.05, centre=0.1, caution=0.85),
    ("new-york", "crowd"): attrs.evolve(_CROWD, star=0.08, energy=0.07, caution=0.55),
}


def weights_for(view: CityView) -> Weights:
    living = sum(monster.alive for monster in view.monsters)
    return WEIGHTS[view.city.game, "crowd" if living > 2 else "duel"]
