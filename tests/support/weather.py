"""An invented expansion with a die and a table-wide deck, of which kotx knows nothing."""

from kotx.kaiju import Die, TableDeck, hook

WIND = Die(
    id="d4",
    name="the wind die",
    sides=("d4-calm", "d4-calm", "d4-2", "d4-strong-gust"),
    counts_as={"d4-2": ("2",), "d4-strong-gust": ("energy", "energy")},
    text="Everyone rolls it.",
)


class Weather(TableDeck):
    name = "weather"
    word = "forecast"
    new_dice = (WIND,)

    @hook
    def extra_dice(self, table, seat, dice):
        return (*dice, WIND.id)


def _card(name, gain):
    effects = [{"when": "start-of-turn", gain: 1}]
    return {"name": name, "text": f"Gain 1 {gain} a turn.", "basis": "ruling", "effects": effects}


CARDS = [_card("Sunshine", "stars"), _card("Thunder", "energy"), _card("Drizzle", "heal")]
WEATHER = {"plugins": [Weather], "expansions": [{"tokyo": {"weather": CARDS}}]}
"""The options of `new_game` that add it."""
