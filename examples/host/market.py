"""Sixteen of the power cards, for the engine. Like it, they know nothing of kotx."""

from host.engine import MAX_HP, Engine

DISCARD = {
    "apartment-building": {"cost": 5, "vp": 3},
    "commuter-train": {"cost": 4, "vp": 2},
    "corner-store": {"cost": 3, "vp": 1},
    "skyscraper": {"cost": 6, "vp": 4},
    "energize": {"cost": 8, "energy": 9},
    "heal": {"cost": 3, "hp": 2},
    "nuclear-power-plant": {"cost": 6, "vp": 2, "hp": 3},
    "national-guard": {"cost": 3, "vp": 2, "hurts_buyer": 2},
    "tanks": {"cost": 4, "vp": 4, "hurts_buyer": 3},  # by the first edition's names
    "fire-blast": {"cost": 3, "hurts_others": 2},
}
KEEP = {
    "alien-origin": {"cost": 3},
    "alpha-monster": {"cost": 5},
    "extra-head": {"cost": 7},
    "giant-brain": {"cost": 5},
    "gourmet": {"cost": 4},
    "solar-powered": {"cost": 2},
}
CARDS = DISCARD | KEEP
SWEEP_COST = 2


class MarketGame(Engine):
    """`piles` has the market, the deck from the top unless it is shuffled, and the discards."""

    def __init__(self, monsters, piles=None, **options):
        super().__init__([{"cards": [], **monster} for monster in monsters], **options)
        self.piles = piles or {"market": [], "deck": [], "deck_shuffled": False, "discards": []}

    def dice_count(self):
        return super().dice_count() + self.roller["cards"].count("extra-head")

    def reroll_count(self):
        return super().reroll_count() + self.roller["cards"].count("giant-brain")

    def read_dice(self):
        me = self.roller
        if "alpha-monster" in me["cards"] and "smash" in self.dice:
            me["vp"] += 1
        if "gourmet" in me["cards"] and self.dice.count("1") >= 3:
            me["vp"] += 2

    def hurt(self, victim, amount, source, attack):
        super().hurt(victim, amount, source, attack)
        if victim["hp"] <= 0:
            self.piles["discards"] += victim["cards"]
            victim["cards"] = []

    def price(self, card):
        return CARDS[card]["cost"] - self.roller["cards"].count("alien-origin")

    def buy_cards(self):
        me, market = self.roller, self.piles["market"]
        while me["hp"] > 0:
            options = [f"buy {card}" for card in market if self.price(card) <= me["energy"]]
            options += ["sweep"] * (me["energy"] >= SWEEP_COST)
            match self.players.shop(me, ["pass", *options]).split():
                case ["buy", card]:
                    self.buy(card)
                case ["sweep"]:
                    me["energy"] -= SWEEP_COST
                    self.piles["discards"] += market
                    market.clear()
                    self.turn_up(3)
                case _:
                    break
        if "solar-powered" in me["cards"] and not me["energy"]:
            me["energy"] += 1

    def buy(self, card):
        me, effects = self.roller, CARDS[card]
        self.say(f"{me['name']} buys {card}.")
        me["energy"] -= self.price(card)
        self.piles["market"].remove(card)
        self.turn_up(1)
        (me["cards"] if card in KEEP else self.piles["discards"]).append(card)
        me["vp"] += effects.get("vp", 0)
        me["energy"] += effects.get("energy", 0)
        me["hp"] = min(MAX_HP, me["hp"] + effects.get("hp", 0))
        for victims, key in ((self.others(), "hurts_others"), ([me], "hurts_buyer")):
            for victim in victims if key in effects else ():
                self.strike([victim], effects[key], me, attack=False)

    def turn_up(self, count):
        piles = self.piles
        for _ in range(count):
            if not piles["deck"]:
                piles.update(deck=piles["discards"], discards=[], deck_shuffled=True)
            if deck := piles["deck"]:
                card = self.players.draw(self.roller, deck) if piles["deck_shuffled"] else deck[0]
                deck.remove(card)
                piles["market"].append(card)
