"""The example engine, with the pack glued on, plays the same games as kotx's own."""

import random
import re
import runpy
import sys
from collections import Counter
from pathlib import Path

import pytest
from host.engine import FACES, Engine, new_monster
from host.full_glue import FullGame
from host.tower_glue import TowerGame

import kotx
from kotx.core.chance import Throw
from kotx.core.words import slug
from kotx.embed import OutOfOrder, Pack
from kotx.formats.files import bundled_text
from kotx.kaiju import Damage, GainStars, Plugin, hook

EXAMPLES = Path(__file__).parents[2] / "examples"
RIVALS = ["gigazaur", "alienoid", "rob", "mantis", "king-kong"]
CARDS = [
    *("son-of-kong-kiko", "king-of-skull-island", "islander-sacrifice", "monkey-leap"),
    *("it-was-beauty-killed-the-beast", "jet-club", "8th-wonder-of-the-world", "climb-tokyo-tower"),
]
NO_DECK = ["rob", "mantis", "sheriff", "drakonis", "captain-fish"]
STAND_IN = [
    *("alien-scourge", "giant-banana", "electro-scratch", "detachable-tail"),
    *("alpha-male", "i-am-the-king", "heat-vision", "programmed-to-destroy"),
]
UNTIL_THE_NEXT_CALL = ("detachable-tail", "rabbits-foot")  # a pack ends them at start_of_turn
LOADED_DICE = [(*FACES, *extra.split()) for extra in ("1 1 1 1 1 1", "heart heart smash smash 3")]


class SeededPlayers:
    """Rng and choices from one stream a seat, so two engines that ask alike are told alike."""

    def __init__(self, seed, seats):
        self.streams = [random.Random(seed * 6 + seat) for seat in range(seats)]
        self.faces = LOADED_DICE[seed % 2]

    def roll(self, monster, count):
        return self.streams[monster["seat"]].choices(self.faces, k=count)

    def rerolls(self, monster, loose_dice):
        wanted = self.choose(monster, ("1", "heart", "smash", None, None, None))
        return [die for die in loose_dice if wanted and die != wanted]

    def yields(self, monster):
        return self.choose(monster, (True, False))

    def choose(self, monster, options):
        return self.streams[monster["seat"]].choice(options) if options[1:] else options[0]

    draw = choose


def answer(game, players):
    chance, actions = game.chance, None if game.chance else game.legal_actions()
    monster = {"seat": game.pending.seat}
    if isinstance(chance, Throw):
        return f"roll {' '.join(sorted(players.roll(monster, chance.count)))}"
    if chance:
        return f"draw {players.draw(monster, chance.cards)}"
    if actions[0] == "stop":
        picked = players.rerolls(monster, actions[-1].args)
        return f"reroll {' '.join(picked)}" if picked else "stop"
    if actions[0] == "stay":
        return "yield" if players.yields(monster) else "stay"
    return players.choose(monster, actions)


def play_to_the_next_turn(game, players):
    events = []
    while not game.over and game.pending.options.keys() != {"begin"}:
        events += game.apply(answer(game, players))
    return events


def standing_in_kotx(game):
    seats = {seat: {"lingering": [], **keys} for seat, keys in game.position()["seats"].items()}
    return seats, game.table.active, game.winners if game.over else None


def standing_in_host(host):
    seats = host.pack.position()["seats"]
    for keys, monster in zip(seats.values(), host.seats, strict=True):
        out = monster not in host.living
        keys["lingering"] = [c for c in keys.get("lingering", ()) if c not in UNTIL_THE_NEXT_CALL]
        keys.update(host.describe(monster), eliminated=out)
        keys.update(health=max(0, monster["hp"]), skips=0 if out else monster.get("skips", 0))
    return seats, host.roller["seat"], host.winners and [m["seat"] for m in host.winners]


def play_in_both(host_type, seed, rivals=RIVALS, decks=("king-kong",), **options):
    """Play one game, comparing the tables after every turn. Returns what happened in it."""
    names = rivals[: 1 + seed % 5]
    names.insert(seed // 5 % (len(names) + 1), "king-kong")
    evolutions = issubclass(host_type, FullGame)
    options["evolutions"] = evolutions and decks
    options["beauty"] = False if evolutions else seed // 7 % len(names)
    players = SeededPlayers(seed, len(names))
    host = host_type([*map(new_monster, names)], options, players=SeededPlayers(seed, len(names)))
    if options.pop("stand_in", False):  # in a game, New York's monsters have that deck anyway
        options["evolutions"] = True
    game = kotx.new_game("tokyo", names, chance="manual", stepwise=True, cards=False, **options)

    host.set_up()
    events = play_to_the_next_turn(game, players)
    while not game.over:
        host.play_turn()
        events += game.apply("begin") + play_to_the_next_turn(game, players)
        assert standing_in_host(host) == standing_in_kotx(game), f"seed {seed}, turn {game.turn}"
    return [game.outcome.reason, *map(kind_of, events)]


def kind_of(event):
    match type(event).__name__:
        case "EvolutionPlayed":
            return event.card
        case "LevelClaimed":
            return "claim" if event.seized_from is None else "seizure"
        case "BeautyMoved":
            return f"Beauty to {event.side}"
        case "Moved":
            return "Bay closes" if "closes" in event.how else "move"
        case other:
            return other


ALWAYS = [
    *("stars", "last-standing", "tower", "claim", "seizure", "Bay closes", "Eliminated"),
    *("Beauty to king-kong", "Beauty to other-monsters", "Beauty to None"),
]
WITH_EVOLUTIONS = [*ALWAYS, *CARDS, "Revived", "TurnSkipped", "FacesAdded", "evolution"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("host_type", "seeds", "expected"),
    [(TowerGame, range(400), ALWAYS), (FullGame, range(400, 1000), WITH_EVOLUTIONS)],
    ids=["tower and Beauty", "everything"],
)
def test_a_thousand_games_agree_after_every_turn(host_type, seeds, expected):
    seen = Counter(kind for seed in seeds for kind in play_in_both(host_type, seed))
    assert [kind for kind in expected if not seen[kind]] == []


class Together(FullGame):
    """A host whose victims lose their health at once, as kotx's do."""

    def strike(self, victims, amount, source, attack):
        losses = [(victim, self.before_hurt(victim, amount, source, attack)) for victim in victims]
        for victim, lost in losses:
            victim["hp"] -= lost
            victim["may_yield"] |= attack and bool(lost and victim["zone"])
        for victim in victims:
            if victim["hp"] <= 0:
                self.dying(victim)
        for victim in victims:
            if victim["hp"] <= 0:
                victim.update(zone=None, energy=0, may_yield=False)
                self.living.remove(victim)
        for victim, lost in losses:
            self.after_hurt(victim, lost, source, attack)
        super().strike([], 0, source, attack)  # which closes the Bay


@pytest.mark.slow
@pytest.mark.parametrize("skip_passes", [False, True])
def test_they_agree_on_the_stand_in_deck(skip_passes):
    options = {"stand_in": True, "skip_passes": skip_passes}
    seen = {k for seed in range(150) for k in play_in_both(Together, seed, NO_DECK, **options)}
    assert seen >= {*STAND_IN}


@pytest.mark.slow
def test_they_agree_on_every_evolution_that_set_up_does_not_name(tmp_path):
    monsters = ["gigazaur", "alienoid", "cyber-kitty", "the-king", "space-penguin", "pandakai"]
    monsters += ["meka-dragon", "kraken", "cyber-bunny"]
    cards = bundled_text("evolutions.toml").split("\n[[")[1:]
    playable = []
    for monster in monsters:
        with pytest.raises(kotx.BadInput, match="cannot work") as refusal:
            Pack("tokyo", [monster, None], evolutions=[monster], moments=FullGame.moments)
        own = (card for card in cards if card.startswith(f"tokyo.evolutions.{monster}]]"))
        playable += [card for card in own if repr(id_of(card)) not in str(refusal.value)]
    playable = [card for card in playable if "Mega Purr" not in card]  # this host pays energy last
    (path := tmp_path / "playable.toml").write_text("\n[[".join(["", *playable]), "utf-8")
    seen = set()
    for seed in range(150):
        rivals = random.Random(seed).sample(monsters, 5)
        seen.update(play_in_both(Together, seed, rivals, monsters, expansions=[path]))
    assert {*map(id_of, playable)} <= seen


def id_of(card):
    return slug(re.search('name = "(.*)"', card)[1])


class Quake(Plugin):
    """No bundled card deals damage outside an attack, so this does."""

    name = "quake"

    @hook
    def start_of_turn(self, table, event):
        yield Damage(event.seat, 1)
        yield GainStars(event.seat, 1)


def test_they_agree_on_a_plugin_that_deals_damage():
    seen = [kind for seed in range(30) for kind in play_in_both(FullGame, seed, plugins=[Quake])]
    assert "Eliminated" in seen


def forgetting(call):
    return type("Forgetful", (FullGame,), {call: getattr(Engine, call)})


@pytest.mark.parametrize("call", ["locked_faces", "turn_ending"])
def test_glue_that_forgets_a_call_plays_another_game(call):
    with pytest.raises(AssertionError, match=r"seed \d+, turn \d+"):
        all(play_in_both(forgetting(call), seed) for seed in range(300))


@pytest.mark.parametrize(
    ("glue", "call", "card"),
    [
        ("dice_count", "dice_count", "Beauty|Beast"),
        ("targets", "attack_targets", "It Was Beauty Killed the Beast"),
        ("before_hurt", "before_loss", "Detachable Tail"),
        ("after_hurt", "on_damage", ""),
        ("yielded", "after_yield", "King of Skull Island"),
        ("before_entering", "before_enter", "Monkey Leap"),
        ("check_victory", "end_of_turn", "I Am the King"),
    ],
)
def test_the_pack_tells_glue_that_forgets_a_call(glue, call, card):
    random.seed(1)
    monsters = [*map(new_monster, ["king-kong", "rob", "mantis"])]
    hosts = [forgetting(glue)(monsters) for _ in range(10)]
    for seed, host in enumerate(hosts):  # a pack that is told no moments
        host.pack = Pack("tokyo", [m["name"] for m in monsters], stand_in=True, seed=seed)
    with pytest.raises(OutOfOrder, match=f"{call}.*({card})"):
        [host.play() for host in hosts]


def lines_of(name):
    return [line for line in (EXAMPLES / "host" / name).read_text("utf-8").split("\n") if line]


def test_the_glue_is_short():
    tower, evolutions = len(lines_of("tower_glue.py")), len(lines_of("full_glue.py"))
    assert tower <= 40
    assert tower + evolutions <= 100


def test_the_engine_imports_only_the_standard_library():
    imported = {line.split()[1] for line in lines_of("engine.py") if "import " in line}
    assert imported == {"random", "contextlib"}


def test_a_host_can_start_from_a_given_table():
    class FourOnes(SeededPlayers):
        def roll(self, monster, count):
            return ["1", "1", "1", "1", "2", "3"]

        def rerolls(self, monster, loose_dice):
            return []

    monsters = [new_monster("rob", hp=3, zone="city"), new_monster("king-kong")]
    position = {"seats": {"rob": {"levels": ["bottom", "middle"]}}}
    host = FullGame(monsters, {"position": position}, first=0, players=FourOnes(0, 2))
    host.play_turn()
    assert [(m["name"], m["hp"], m["vp"], m["energy"]) for m in host.winners] == [("rob", 5, 4, 1)]


def test_the_example_narrates_a_game(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["play_host.py", "1"])
    runpy.run_path(str(EXAMPLES / "play_host.py"), run_name="__main__")
    story = capsys.readouterr().out
    assert "King Kong draws 2 evolutions and keeps one." in story
    assert story.splitlines()[-1].startswith("Won by")


class Reloading(Together):
    """A host whose pack has no memory of earlier tables but what a save holds."""

    def table(self):
        vars(self.pack).update(vars(Pack.loads(self.pack.dumps())))
        return super().table()


@pytest.mark.slow
def test_they_agree_if_the_pack_is_saved_and_loaded_before_every_call():
    seen = {k for seed in range(10) for k in play_in_both(Reloading, seed, NO_DECK, stand_in=True)}
    assert "Eliminated" in seen
