"""Generates cards from the vocabulary, and looks for a game that each of their effects changes.

Such a game is a witness. It is played twice, with the card and with a twin that lacks the effect.
"""

import random
from collections import Counter
from functools import cache
from itertools import cycle, islice, product
from types import SimpleNamespace

import attrs

from kotx import kaiju
from kotx.assembly.packs import CITIES, Content
from kotx.assembly.setups import Setup, players_of, plugins_for
from kotx.cards.effects import BuyCard
from kotx.cards.market import price
from kotx.core.record import Start
from kotx.evolutions import PowerUp
from kotx.formats.reading import Reader
from kotx.formats.starting import begin
from kotx.kaiju import Ability, Card, Stage, hook
from kotx.kaiju.runtime.abilities import _NOT_EFFECTS, MODIFIERS
from kotx.kaiju.runtime.occasions import OCCASIONS, WINDOWS
from kotx.new_york import BOROUGHS
from kotx.new_york.moving import MovePhase
from kotx.new_york.rules import NewYork
from kotx.tokyo import Tokyo

# The vocabulary.

TARGETS = ("self", "others", "outside", "everyone", "them")
UNTILS = (None, "end-of-turn", "next-turn")
PLAYS = [window for window in WINDOWS if window != "rolling"]
TIMINGS = [
    *({"kind": kind, "when": "played"} for kind in ("keep", "discard")),
    *(
        {"kind": kind, "when": "played", "play": play}
        for kind, play in product(("discard", "temporary", "permanent"), PLAYS)
    ),
    *(
        {"kind": kind, "when": when}
        for kind, when in product(("keep", "permanent", "token"), ("always", *OCCASIONS))
    ),
]


OVERLAPS = [{"heal_fully", "heal"}, {"heal_fully", "revive"}, {"one_roll", "rolls"}]
OVERLAPS += [{"immune", "prevent"}, {"immune", "damage"}]
"""Pairs of effects of which one hides the other, as a win hides any. They are not generated."""


def effects(city):
    """Return each effect as a key and a value, with both signs where it has two."""
    values = {"token": ["spore"], "weakens": [["jet"]] if city.tiles else [], "damage": [2]}
    values |= {"revive": [4]}
    values |= {name: [[city.attack]] for name in ("add", "change_die", "locked")}
    values |= {name: [1, -1] for name in ("stars", "energy", "dice", "rolls", "discount")}
    fields = attrs.fields_dict(Ability)
    names = [name for name in fields if name not in _NOT_EFFECTS]
    return [
        (name, value)
        for name in names
        for value in values.get(name, [True if fields[name].default is False else 1])
    ]


def facts(city):
    return [f for f in city.words()["fact"] if f == "destroyed-jet" or "destroyed" not in f]


def conditions(city):
    """Return each condition, choice and price as a key and a value."""
    return [
        *(("given", fact) for fact in facts(city)),
        *[("inside", True), ("inside", False)] * 2,
        *[("rolled", {city.attack: 2}), ("alike", 3), ("per", "energy"), ("least", 2)],
        *[("of", ["jet"])] * bool(city.tiles),
        *[("once", True), ("may", True), ("cost", 1), ("spend", True), ("name", "it")],
    ]


def gadget(city, kind, play=None, keys=(), **ability):
    """Return a card with one ability, which is limited to one use if its window needs that."""
    if ability.get("when") in WINDOWS and not ability.keys() & {"cost", "spend", "discard"}:
        ability["once"] = True
    if kind in ("temporary", "permanent"):
        play = play or "any-time"
    raw = {"name": "Gadget", "basis": "adapted", "kind": kind, "play": play, "effects": [ability]}
    raw |= {"counters": 3 * ("spend" in ability and kind != "token"), **dict(keys)}
    reader = Reader(**city.words(), token=["spore"])
    card = reader.read(raw, Card, "")
    assert not reader.faults, reader.faults
    return card


def random_card(rng):
    """Return a city and a well-formed card, which may have conditions or two effects."""
    while True:
        city = rng.choice([*CITIES.values()])
        ability = dict(rng.sample(effects(city), rng.choice((1, 1, 2))))
        if len(ability) > 1 and ("win" in ability or {*ability} in OVERLAPS):
            continue
        ability |= rng.sample(conditions(city), rng.choice((0, 1, 1, 2)))
        untils = UNTILS if ability.keys() & MODIFIERS.keys() else [None]
        ability |= {"to": rng.choice(("self", *TARGETS)), "until": rng.choice(untils)}
        keys = [("only_given", rng.choice(facts(city)))] * (rng.random() < 0.1)
        for timing in rng.sample(TIMINGS, 5):  # since most would be malformed
            card = gadget(city, **timing, keys=keys * (timing["kind"] != "token"), **ability)
            if not any(card.faults()):
                return city, card


# The games.

TURNS = 4
_HABITS = {"hurt_early": 0.3, "hurt_before_roll": 0.2, "hurt_late": 0.2, "pay": 0.5, "rescue": 0.7}
_HABITS |= {"hit_all": 0.3, "leap": 0.3, "snatch": 0.3, "reroll": 0.5, "eager": 0.7, "again": 0.2}
_HABITS |= {"skip": 0.1, "armour": 0.1}
_MOVES = ["clear", "vacate", "in", "clear in", "clear in out", "clear in on", "clear in on on"]
_TRINKET = Card(
    name="Trinket", basis="adapted", kind="discard", cost=2, copies=9, effects=(Ability(stars=1),)
)
_SPORE = Card(name="Spore", basis="adapted", kind="token")


class OtherCards(kaiju.Plugin):
    """Does what other cards might, on the turns for which `plan` says so."""

    name = "other-cards"
    plan = None

    def once(self, table, seat, action, *effects):
        if action not in table.notes and table.in_game(seat):
            yield kaiju.Offer(seat, action, kaiju.Remember(action), *effects)

    def hurt(self, table):
        return [kaiju.Damage(m.seat, 2, self.plan[table.turn].source) for m in table.monsters]

    def moves(self, table, moves):
        steps = {"clear": [kaiju.Leave(m.seat) for m in table.monsters], "in": [kaiju.MoveIn(0)]}
        steps |= {"out": [kaiju.Leave(0)], "on": [MovePhase()] * bool(table.city.tiles)}
        steps["vacate"] = [kaiju.Leave(m.seat) for m in table.monsters if m.place == "city"]
        return [step for move in moves.split() for step in steps[move]]

    @hook(order=Stage.EARLY)
    def start_of_turn(self, table, event):
        return self.hurt(table) if self.plan[table.turn].hurt_early else ()

    @hook
    def before_roll(self, table, moment):
        turn = self.plan[table.turn]
        moves = self.moves(table, turn.move_early) + self.hurt(table) * turn.hurt_before_roll
        return self.once(table, table.active, "use other move", *moves) if moves else ()

    @hook
    def rolling(self, table, moment):
        if self.plan[table.turn].snatch:
            seat = table.active
            yield from self.once(table, seat, "use other roll", kaiju.ExtraRoll(seat))

    @hook
    def attacked(self, table, moment):
        if moves := self.moves(table, self.plan[table.turn].move_in_attack):
            yield from self.once(table, moment.seat, "use other dodge", *moves)

    @hook(order=Stage.FIRST)
    def attack_targets(self, table, seat, targets):
        return table.others(seat) if self.plan[table.turn].hit_all else targets

    @hook(order=Stage.FIRST)
    def yield_choices(self, table, seat, choices):
        return ("stay", "yield") if self.plan[table.turn].hit_all else choices

    @hook
    def loss(self, table, loss, amount):
        hurt = any(earlier.seat == loss.seat for earlier in table.losses)
        return 0 if hurt and self.plan[table.turn].armour else amount

    @hook(order=Stage.FIRST)
    def on_zero(self, table, event):
        if self.plan[table.turn].rescue and table.notes.count("rescued") < 9:
            yield from (kaiju.Remember("rescued"), kaiju.Revive(event.seat, 2))

    @hook(order=Stage.FIRST)
    def on_move(self, table, event):
        if self.plan[table.turn].snatch and event.place == "bay":
            yield from self.moves(table, "vacate")

    @hook
    def before_enter(self, table, moment):
        if self.plan[table.turn].leap and moment.seat != 0:
            yield from self.once(table, 0, "use other leap", kaiju.Enter(0))

    @hook
    def after_enter(self, table, moment):
        if moves := self.moves(table, self.plan[table.turn].move_late):
            yield from self.once(table, table.active, "use other late", *moves)

    @hook
    def before_buy(self, table, event):
        turn = self.plan[table.turn]
        yield from self.hurt(table) if turn.hurt_late else ()
        yield from [kaiju.SkipTurn(0)] * turn.skip

    @hook
    def new_cards(self, table, moment):
        for seat in table.others(table.active) if self.plan[table.turn].snatch else ():
            for card in table.states["cards"].market:
                cost = price(table, seat, self.cards[card])
                wanted = seat == 0 or card != "gadget"
                if wanted and cost is not None and cost <= table.funds(seat):
                    yield from self.once(table, seat, f"buy {card}", BuyCard(seat, card, cost))

    @hook(order=Stage.LAST)
    def end_of_turn(self, table, event):
        for monster in table.monsters if self.plan[table.turn].pay else ():
            seat, heal = monster.seat, self.plan[table.turn].heal
            yield from (kaiju.Heal(seat, heal), kaiju.GainEnergy(seat, 1), kaiju.Damage(seat, 2))
        if self.plan[table.turn].again:
            yield kaiju.ExtraTurn(table.active)


class OtherCardsInNewYork(OtherCards):
    @hook
    def on_destroy(self, table, event):
        return self.hurt(table) * 2 if self.plan[table.turn].hurt_late else ()


def scene(city, card, seed):
    """Return a position and each turn's plan. They are random, but lean to what the card needs."""
    rng, (ability,) = random.Random(seed), card.effects
    needs = {ability.when, card.play, ability.given, card.only_given, *ability.effect_names()}
    count, named = rng.choice((3, 5, 6)), needs & {*city.inside, *city.outside}
    while True:
        inside = [rng.choice(city.main), city.inside[-1]][: rng.choice((0, 1, count // 2))]
        places = (inside + rng.sample(city.outside * 2, 2 * len(city.outside)) * 3)[:count]
        rng.shuffle(places)
        fits = places[0] in needs or (places[0] in city.inside and not named)
        if fits or rng.random() < (0.02 if named else 0.4):
            break
    healths = (2, 2, 6) if needs & {"zero", "at-zero", "rescued"} else (2, 6, 8, 10)
    seats = [{"place": p, "health": rng.choice(healths), "energy": 7, "stars": 2} for p in places]
    if city.tiles:
        seats[0] |= {title: title in needs - {ability.when} for title in ("superstar", "statue")}
    position = {"seats": seats, "active": rng.choice((0, 0, count - 1, count - 1, 1))}
    faces = [city.attack] * 5 + [*city.faces]
    if city.tiles:
        position["stacks"] = {borough: [["high-rise-1"]] for borough in BOROUGHS}
        position["units"] = {borough: ["jet"] * 2 for borough in BOROUGHS}
        faces += ["destruction"] * 10 * len(needs & {"destroy", "destroyed-jet", "weakens"})
        faces += ["celebrity"] * 10 * (ability.when == "superstar")
    moving = 0.6 if "entered" in needs else 0.15
    plan = [
        SimpleNamespace(
            **{habit: rng.random() < chance for habit, chance in _HABITS.items()},
            **{
                when: rng.choice(_MOVES) if rng.random() < chance else ""
                for when, chance in (("move_early", moving), ("move_in_attack", moving / 2))
            },
            move_late=rng.choice(_MOVES[:4]) if rng.random() < 0.25 else "",
            leave=[rng.random() < 0.55 for _ in range(count)],
            borough=rng.choice(sorted(named) or city.outside),
            heal=rng.choice((1, 1, 20)),
            source=rng.choice((0, 1, count - 1)),
            dice=[*(rng.choices(faces, k=2) * 3)[: rng.choice((4, 5, 6, 6))], "energy", city.heal],
            patience=rng.choice((0, 0, 0, 1, 2, 3)),
        )
        for _ in range(TURNS + 2)
    ]
    return position, plan


class Trial:
    """Short games with one card, which seat 0 holds or can get."""

    def __init__(self, city, card):
        self.city, self.card = city, card
        self.others = OtherCardsInNewYork() if city.tiles else OtherCards()
        self.others.cards = {"gadget": card, "trinket": _TRINKET}
        self.rules = cache(self._rules)

    def _rules(self, count):
        card, game = self.card, self.city.game
        evolution = card.kind in ("temporary", "permanent")
        content = Content(self.city, {"rob": "Rob"}, market=4, sweep_cost=99)
        content.power_up = PowerUp(hearts=20, draw=1, basis="adapted")
        content.evolutions = {"rob": (card,) if evolution else ()}
        content.cards = (_TRINKET, *[card] * (card.kind in ("keep", "discard")))
        content.tokens = (_SPORE, *[card] * (card.kind == "token"))
        seats = ((None, "rob"), *((f"p{seat}", None) for seat in range(1, count)))
        setup = Setup(game=game, seats=seats, tower=False, evolutions=evolution)
        players = players_of(setup, content)
        plugins = plugins_for(setup, content, players, (self.others,))
        return (NewYork if self.city.tiles else Tokyo)(players, plugins, setup)

    def start(self, position):
        card, (ability,) = self.card, self.card.effects
        me, market = {}, ["trinket"] * 3
        if card.kind == "token":
            me = {"tokens": {"gadget": 3 if ability.spend else 1}}
        elif card.kind in ("temporary", "permanent"):
            me = {"hand" if ability.when == "played" else "evolutions": ["gadget"]}
        elif ability.when == "played" and not card.waits:
            market.append("gadget")
        else:
            me = {"cards": ["gadget"]}
        mine, *rivals = position["seats"]
        position = position | {"seats": [mine | me, *rivals], "market": market}
        start = Start(1, position | {"deck": ["trinket"] * 6}, None, (), "manual", True)
        return begin(self.rules(len(position["seats"])), start)

    def play(self, position, plan):
        """Yield the table after each turn, without the card's own lasting effect."""
        self.others.plan = plan
        game, asked, throws = self.start(position), Counter(), []
        while True:
            table, turn = game.table, plan[game.turn]
            if chance := game.chance:
                if chance.verb == "roll":
                    throws.append(chance.count)
                    game.apply(" ".join(["roll", *islice(cycle(turn.dice), chance.count)]))
                else:
                    game.apply(f"draw {chance.cards[0]}")
                continue
            if game.over or game.legal_actions() == ("begin",):
                held = [(h.id, h.holder) for h in kaiju.cards_in_play(table) if h.zone != "effect"]
                yield [m.copy() for m in table.monsters], table.active, table.dice, held, [*throws]
                yield game.winners, table.extra_turns, getattr(table, "wrecked", ())
                if game.over or game.turn == TURNS:
                    return
            game.apply(choose(game, turn, asked))


def choose(game, turn, asked):
    """Return the action that a turn's plan calls for."""
    actions = game.legal_actions()
    if others := [action for action in actions if action.startswith("use other")]:
        return others[0]
    if game.decider == 0 and (uses := [action for action in actions if "gadget" in action]):
        asked[game.turn] += 1
        if turn.eager and turn.patience < asked[game.turn] <= turn.patience + 2:
            return uses[0]
    asked[game.turn, "buys"] += "buy trinket" in actions
    wishes = ["destroy jet", *["buy trinket"] * (asked[game.turn, "buys"] < 4)]
    wishes += ["reroll"] * turn.reroll
    wishes += ["yield", f"flee {turn.borough}", "flee"] * turn.leave[game.decider]
    wishes += ["resolve destruction"] * (turn.source == 0)
    return next((a for wish in wishes for a in actions[::-1] if a.startswith(wish)), actions[0])


def has_witness(city, card, name, tries):
    """Return True if some game differs between a card and its twin without one effect."""
    (ability,) = card.effects
    without = attrs.evolve(ability, **{name: attrs.fields_dict(Ability)[name].default})
    if without.waits and not ability.waits:  # `until` was for the effect that has gone
        without = attrs.evolve(without, until=None)
    trial, twin = Trial(city, card), Trial(city, attrs.evolve(card, effects=(without,)))
    for seed in range(tries):
        game = scene(city, card, seed)
        if any(a != b for a, b in zip(trial.play(*game), twin.play(*game), strict=True)):
            return True
    return False


def idle_effects(city, card, tries):
    """Return the effects of a card that changed no game."""
    names = card.effects[0].effect_names()
    return [name for name in names if not has_witness(city, card, name, tries)]
