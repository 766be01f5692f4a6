"""Tokyo Tower and Beauty. `pack` holds options for Pack, such as Beauty's first holder."""

from host.engine import Engine
from kotx.embed import GainEnergy, GainStars, Heal, Pack, Win

COUNTERS = {Heal: "hp", GainEnergy: "energy", GainStars: "vp"}


class TowerGame(Engine):
    moments = ("start_of_turn", "dice_count", "before_resolve", "on_damage", "after_resolve")

    def __init__(self, monsters, pack=(), **options):
        super().__init__(monsters, **options)
        pack = {"evolutions": "start_of_game" in self.moments, "chance": "manual", **dict(pack)}
        self.pack = Pack("tokyo", [m["name"] for m in monsters], moments=self.moments, **pack)

    def table(self):
        return {m["seat"]: self.describe(m) for m in self.living}

    def describe(self, m):
        place = m["zone"] or "outside"
        return {"health": m["hp"], "stars": m["vp"], "energy": m["energy"], "place": place}

    def apply(self, effects):
        for event in self.pack.events:
            self.say(event)
        for effect in effects:
            self.carry_out(effect, self.seats[effect.seat])

    def carry_out(self, effect, monster):
        if isinstance(effect, Win):
            self.end_game([monster])
        else:
            monster[COUNTERS[type(effect)]] += effect.amount

    def turn_started(self):
        self.apply(self.pack.start_of_turn(self.table(), self.roller["seat"]))

    def dice_count(self):
        return self.pack.dice_count(self.table(), super().dice_count())

    def before_dice(self):
        self.apply(self.pack.before_resolve(self.table(), self.dice))

    def after_hurt(self, victim, amount, source, attack):
        seat, by = victim["seat"], source and source["seat"]
        self.apply(self.pack.on_damage(self.table(), seat, amount, source=by, attack=attack))

    def after_dice(self):
        self.apply(self.pack.after_resolve(self.table()))
