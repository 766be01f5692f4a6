"""The whole pack: the evolutions, on top of the tower and Beauty."""

from host.tower_glue import TowerGame
from kotx import embed


class FullGame(TowerGame):
    moments = tuple(m for m in embed.MOMENTS if m != "max_health")

    def carry_out(self, effect, monster):
        match effect:
            case embed.Choose(options=options):
                self.apply(self.pack.answer(self.players.choose(monster, options)))
            case embed.Roll(count=count):
                self.apply(self.pack.answer(self.players.roll(monster, count)))
            case embed.Draw(cards=cards):
                self.apply(self.pack.answer(self.players.draw(monster, cards)))
            case embed.Damage(amount=amount, source=by):
                self.strike([monster], amount, None if by is None else self.seats[by], False)
            case embed.AddFaces(faces=faces):
                self.dice += faces
            case embed.Revive(health=health):
                monster["hp"] = health
            case embed.Leave():
                monster["zone"] = None
            case embed.Enter():
                self.enter(monster)
                self.may_enter = False
            case embed.SkipTurn():
                monster["skips"] = monster.get("skips", 0) + 1
            case _:
                super().carry_out(effect, monster)

    def pass_the_dice(self):
        super().pass_the_dice()
        while self.roller.get("skips"):
            self.roller["skips"] -= 1
            super().pass_the_dice()

    def game_started(self):
        self.apply(self.pack.start_of_game(self.table()))

    def turn_started(self):
        super().turn_started()
        self.apply(self.pack.before_roll(self.table()))

    def locked_faces(self):
        return self.pack.locked_faces(self.table())

    def before_dice(self):
        self.apply(self.pack.after_roll(self.table(), self.dice))
        super().before_dice()

    def targets(self):
        usual = [monster["seat"] for monster in super().targets()]
        return [self.seats[seat] for seat in self.pack.attack_targets(self.table(), usual)]

    def before_hurt(self, victim, amount, source, attack):
        seat, by = victim["seat"], source and source["seat"]
        self.apply(self.pack.before_loss(self.table(), seat, amount, source=by, attack=attack))
        return self.pack.loss(self.table(), seat, amount, source=by, attack=attack)

    def dying(self, victim):
        self.apply(self.pack.at_zero(self.table(), victim["seat"]))

    def yielded(self, monster):
        self.apply(self.pack.after_yield(self.table(), monster["seat"]))

    def before_entering(self):
        self.apply(self.pack.before_enter(self.table()))

    def turn_ending(self):
        self.apply(self.pack.buy(self.table()))

    def check_victory(self):
        self.apply(self.pack.end_of_turn(self.table()))
        super().check_victory()
