"""King of Tokyo for two to six, whose power cards are in market.py. It knows nothing of kotx.

It has the habits of engines found in the wild: the roller may move into Tokyo before its dice are
done, an attack of zero is dealt like any other, health goes negative, `hurt` removes the dead, and
a yield is answered later through a flag.
"""

import random
from contextlib import suppress

FACES = ("1", "2", "3", "heart", "energy", "smash")
MAX_HP = 10
WINNING_VP = 20


def new_monster(name, hp=MAX_HP, vp=0, energy=0, zone=None):
    """`zone` is "city", "bay" or None. A monster with no hp is already out."""
    return {"name": name, "hp": hp, "vp": vp, "energy": energy, "zone": zone, "may_yield": False}


class Players:
    """The source of every throw and choice. Replace it to script a game, or to ask people."""

    def roll(self, monster, count):
        return random.choices(FACES, k=count)

    def rerolls(self, monster, loose_dice):
        return [die for die in loose_dice if random.random() < 0.4]

    def yields(self, monster):
        return monster["hp"] < random.randint(3, 9)

    def choose(self, monster, options):
        return random.choice(options)

    def shop(self, monster, options):
        return random.choice(options)

    def draw(self, monster, cards):
        return random.choice(cards)


class GameOver(Exception):
    pass


class Engine:
    def __init__(self, monsters, first=None, players=None, say=lambda words: None):
        self.seats = [{**monster, "seat": seat} for seat, monster in enumerate(monsters)]
        self.living = [monster for monster in self.seats if monster["hp"] > 0]
        self.roller = None if first is None else self.seats[first]
        self.players = players or Players()
        self.say = say
        self.dice = []
        self.may_enter = False
        self.winners = None

    def play(self):
        self.set_up()
        while self.winners is None:
            self.play_turn()

    def set_up(self):
        """Whoever throws most smashes starts. A game from a given table needs no set-up."""
        self.game_started()
        rivals = [self.roller] if self.roller else self.living
        while len(rivals) > 1:
            scores = [self.players.roll(monster, 6).count("smash") for monster in rivals]
            rivals = [m for m, score in zip(rivals, scores, strict=True) if score == max(scores)]
        self.roller = rivals[0]

    def play_turn(self):
        me = self.roller
        self.say(f"\n{me['name']}'s turn: {me['hp']} health, {me['vp']} stars.")
        self.may_enter = True
        with suppress(GameOver):
            if me["zone"]:
                me["vp"] += 2
            self.turn_started()
            if me["hp"] > 0:
                self.roll_dice()
                self.resolve_dice()
            self.answer_yields()
            self.take_tokyo()
            self.turn_ending()
            self.buy_cards()
            self.check_victory()
            self.pass_the_dice()

    def roll_dice(self):
        me = self.roller
        self.dice = [*self.players.roll(me, self.dice_count())]
        for _ in range(self.reroll_count()):
            locked = self.locked_faces()
            loose = sorted(die for die in self.dice if die not in locked)
            if not loose or not (picked := self.players.rerolls(me, loose)):
                break
            for die in picked:
                loose.remove(die)
            kept = [die for die in self.dice if die in locked] + loose
            self.dice = [*kept, *self.players.roll(me, len(picked))]
        self.say(f"{me['name']} rolls {' '.join(sorted(self.dice))}.")

    def resolve_dice(self):
        self.before_dice()
        self.read_dice()
        me, dice = self.roller, self.dice
        if me["hp"] > 0:
            for number in (1, 2, 3):
                if (count := dice.count(str(number))) >= 3:
                    me["vp"] += number + count - 3
            if not me["zone"]:
                me["hp"] = min(MAX_HP, me["hp"] + dice.count("heart"))
            self.strike(self.targets(), dice.count("smash"), me, attack=True)
            if not me["zone"] and not any(monster["may_yield"] for monster in self.living):
                self.take_tokyo()
        if me["hp"] > 0:
            me["energy"] += dice.count("energy")
        self.after_dice()

    def strike(self, victims, amount, source, attack):
        for victim in victims:
            self.hurt(victim, amount, source, attack)
        if len(self.living) < 5 and (monster := self.occupant("bay")):
            monster["zone"] = None if self.occupant("city") else "city"

    def hurt(self, victim, amount, source, attack):
        amount = self.before_hurt(victim, amount, source, attack)
        victim["hp"] -= amount
        if amount:
            self.say(f"{victim['name']} loses {amount} health.")
            victim["may_yield"] |= attack and bool(victim["zone"])
        if victim["hp"] <= 0:
            self.dying(victim)
        if victim["hp"] <= 0:
            self.say(f"{victim['name']} is out.")
            victim.update(zone=None, energy=0, may_yield=False)
            self.living.remove(victim)
        self.after_hurt(victim, amount, source, attack)

    def answer_yields(self):
        for monster in self.others():
            asked, monster["may_yield"] = monster["may_yield"], False
            if asked and monster["zone"] and self.players.yields(monster):
                self.say(f"{monster['name']} yields.")
                monster["zone"] = None
                self.yielded(monster)

    def take_tokyo(self):
        """The roller's one chance of the turn to enter."""
        if self.may_enter:
            self.before_entering()
        if self.may_enter and not self.roller["zone"] and self.roller["hp"] > 0:
            self.enter(self.roller)
        self.may_enter = False

    def enter(self, monster):
        for zone in ("city", "bay") if len(self.living) >= 5 else ("city",):
            if not self.occupant(zone):
                self.say(f"{monster['name']} enters Tokyo {zone.title()}.")
                monster.update(zone=zone, vp=monster["vp"] + 1)
                return

    def check_victory(self):
        most = max((monster["vp"] for monster in self.living), default=0)
        if self.roller["hp"] > 0 and self.roller["vp"] >= WINNING_VP:
            self.end_game([self.roller])
        elif most >= WINNING_VP or len(self.living) < 2:
            self.end_game([monster for monster in self.living if monster["vp"] == most])

    def end_game(self, winners):
        self.winners = winners
        self.say(f"Won by {' and '.join(monster['name'] for monster in winners) or 'nobody'}.")
        raise GameOver

    def pass_the_dice(self):
        self.roller = self.others()[0]

    def occupant(self, zone):
        return next((monster for monster in self.living if monster["zone"] == zone), None)

    def others(self):
        """The living, clockwise from the roller."""
        seat = self.roller["seat"]
        return [m for m in self.seats[seat + 1 :] + self.seats[:seat] if m["hp"] > 0]

    # For expansions to override.

    def dice_count(self):
        return 6

    def reroll_count(self):
        return 2

    def locked_faces(self):
        return ()

    def targets(self):
        return [m for m in self.others() if bool(m["zone"]) != bool(self.roller["zone"])]

    def before_hurt(self, victim, amount, source, attack):
        return amount

    def game_started(self): ...
    def turn_started(self): ...
    def before_dice(self): ...
    def read_dice(self): ...
    def dying(self, victim): ...
    def after_hurt(self, victim, amount, source, attack): ...
    def after_dice(self): ...
    def yielded(self, monster): ...
    def before_entering(self): ...
    def turn_ending(self): ...
    def buy_cards(self): ...
