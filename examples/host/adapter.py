"""Certifies the host. In examples/, run `kotx conform --engine "python -m host.adapter"`."""

from host.engine import new_monster
from host.full_glue import FullGame
from host.market import CARDS, MarketGame
from kotx.conformance import Adapter, Unsupported

PARTS = ["tower", "beauty", "evolutions"]
EVOLUTIONS = """son-of-kong-kiko king-of-skull-island islander-sacrifice monkey-leap jet-club
    it-was-beauty-killed-the-beast 8th-wonder-of-the-world climb-tokyo-tower""".split()  # noqa: SIM905
KEYS = """health stars energy place eliminated skips levels beauty hand evolutions evolution_deck
    evolution_deck_shuffled evolution_discards cards market deck discards""".split()  # noqa: SIM905


class Scripted(FullGame, MarketGame):
    """The host as its own `players`, with every throw and choice taken from a script."""

    def __init__(self, case, script):
        self.script, self.first_roll, ids = script, False, case["seats"]
        given = [case["position"]["seats"][seat] for seat in ids] if case["position"] else None
        pack = {part: part in case["parts"] for part in PARTS} | case["options"]
        pack["position"] = given and {"seats": [*map(pack_keys, given)]}
        monsters = [monster_from(given and given[n], case, seat) for n, seat in enumerate(ids)]
        first = given and ids.index(case["turns"][0]["by"])
        piles = case["position"]["table"] if given and "cards" in case["parts"] else None
        super().__init__(monsters, pack, first=first, players=self, piles=piles)

    def roll_dice(self):
        self.first_roll = True
        super().roll_dice()

    def roll(self, monster, count):
        first, self.first_roll = self.first_roll, False
        return self.script.first_roll(count) if first else self.script.throw(count)

    def rerolls(self, monster, loose_dice):
        return self.script.reroll(monster["id"], loose_dice)

    def yields(self, monster):
        return self.script.yields(monster["id"])

    def choose(self, monster, options):
        return self.script.choose(monster["id"], self.pack.request.moment, options)

    def shop(self, monster, options):
        return self.script.choose(monster["id"], "buy", options)

    def draw(self, monster, cards):
        return self.script.draw(cards)

    def report(self, by):
        seats = {}
        for keys, m in zip(self.pack.position()["seats"].values(), self.seats, strict=True):
            out = m["hp"] <= 0
            keys.update(self.describe(m), health=max(0, m["hp"]), eliminated=out, cards=m["cards"])
            seats[m["id"]] = keys | {"skips": 0 if out else m.get("skips", 0)}
        winners = self.winners and [m["id"] for m in self.winners]
        return {"by": by["id"], "state": {"seats": seats, "table": self.piles}, "winners": winners}


def pack_keys(keys):
    return {key: value for key, value in keys.items() if key in KEYS and key != "cards"}


def monster_from(keys, case, seat):
    monster = new_monster("King Kong" if seat == case["king_kong"] else "Gigazaur") | {"id": seat}
    if keys:
        monster.update(hp=keys["health"], vp=keys["stars"], energy=keys["energy"])
        zone = None if keys["place"] == "outside" else keys["place"]
        monster.update(zone=zone, skips=keys["skips"], cards=keys.get("cards", []))
    return monster


def play(case, script):
    if case["position"] is None and "cards" in case["parts"]:
        raise Unsupported("its market is dealt by the caller")
    host = Scripted(case, script)
    if case["position"] is None:
        host.set_up()
        yield host.report(host.roller)
    while True:
        roller = host.roller
        host.play_turn()
        yield host.report(roller)


CAN = {"parts": [*PARTS, "cards"], "options": ["tower_face"], "refuses": True, "setup": True}
CAN |= {"cards": [*CARDS, *EVOLUTIONS], "keys": KEYS}
engine = Adapter(play, name="example host", games=["tokyo"], **CAN)

if __name__ == "__main__":
    engine.serve()
