"""Content and code that a designer adds to a game."""

import pickle

import pytest
from designing import NOTHING, card, duel, token, turn, write

import kotx
from kotx.embed import Pack
from kotx.kaiju import (
    CardRule,
    ChangeDice,
    GainEnergy,
    GainStars,
    Offer,
    Plugin,
    SeatMoment,
    Trigger,
    hook,
    step,
)
from kotx.simulation import simulate

SEED = token("Seed", {"when": "any-time", "spend": True, "energy": 2})
GARDEN = {
    "monsters": ["Triffid"],
    "tokyo": {
        "tokens": [SEED],
        "cards": [card("Greenhouse", {"when": "end-of-turn", "token": "seed"}, cost=1)],
        "evolutions": {"triffid": [card("Bloom", {"when": "start-of-turn", "token": "seed"})]},
    },
}
PLAYERS = ["triffid", "king-kong"]


@pytest.fixture
def garden(tmp_path):
    return write(tmp_path / "garden.toml", **GARDEN)


def test_an_expansion_adds_to_the_box(garden):
    game = kotx.new_game("tokyo", PLAYERS, expansions=[garden], position={"market": []})
    position = game.position()
    assert {"greenhouse", "wings"} <= {*position["deck"]}
    assert position["seats"]["triffid"]["evolution_deck"] == ["bloom"]
    assert len(position["seats"]["king-kong"]["evolution_deck"]) == 8
    assert "tower" in game.view(0).plugins


def test_a_later_expansion_uses_the_monsters_and_tokens_of_an_earlier_one(garden, tmp_path):
    tokyo = {"evolutions": {"rob": [card("Sow", {"token": "seed"})]}}
    both = [garden, write(tmp_path / "more.toml", tokyo=tokyo)]
    position = {"seats": [{"hand": ["sow"]}, {}]}
    game = kotx.new_game("tokyo", ["rob", "triffid"], expansions=both, position=position)
    game.apply("play sow")
    assert "use seed" in game.legal_actions()


def test_it_travels_in_saves_records_and_pickles(garden):
    game = kotx.new_game("tokyo", PLAYERS, expansions=[garden], seed=3, record=True)
    garden.unlink()
    for _ in range(40):
        game.apply(game.legal_actions()[-1])
    copies = [
        kotx.loads(kotx.dumps(game)),
        kotx.loads(kotx.dumps(game.record)),
        kotx.replay(game.record),
        pickle.loads(pickle.dumps(game)),
    ]
    assert [kotx.dumps(copy) for copy in copies] == [kotx.dumps(game)] * 4


def test_it_travels_to_other_processes(garden):
    one, two = (
        simulate("tokyo", PLAYERS, "random", 8, jobs=jobs, chunk=2, expansions=[garden])
        for jobs in (1, 2)
    )
    assert one == two


@pytest.mark.parametrize(
    ("tables", "what"),
    [
        ({"monsters": ["Triffid"]}, "monster 'triffid'"),
        ({"tokyo": {"tokens": [SEED]}}, "token 'seed'"),
        ({"tokyo": {"cards": [card("Greenhouse", {"stars": 1})]}}, "card 'greenhouse'"),
        ({"tokyo": {"evolutions": {"rob": [card("Bloom", {"stars": 1})]}}}, "evolution 'bloom'"),
        ({"tokyo": {"evolutions": {"triffid": [card("Wilt", {"stars": 1})]}}}, "for 'triffid'"),
    ],
)
def test_a_clash_names_both_files(garden, tmp_path, tables, what):
    other = write(tmp_path / "other.toml", **tables)
    with pytest.raises(kotx.BadInput, match=rf"{what} is in both .*garden.toml and .*other.toml"):
        kotx.new_game("tokyo", PLAYERS, expansions=[garden, other])


def test_a_clash_with_the_box_names_its_file(tmp_path):
    path = write(tmp_path / "x.toml", tokyo={"cards": [card("Wings", {"stars": 1})]})
    with pytest.raises(kotx.BadInput, match=r"both tokyo_cards.toml and .*x.toml"):
        duel(path)


def test_a_name_that_is_not_installed_is_refused():
    with pytest.raises(kotx.BadInput, match="unknown installed expansion 'gardn'"):
        duel("gardn")


def test_tokens_work_in_an_embedded_pack(garden):
    position = {"seats": {"triffid": {"evolutions": ["bloom"]}}}
    pack = Pack("tokyo", PLAYERS, expansions=[garden], position=position)
    table = [{"health": 10, "inside": False}] * 2
    assert pack.start_of_turn(table, 0) == []
    assert pack.position()["seats"]["triffid"]["tokens"] == {"seed": 1}
    [request] = pack.before_roll(table)
    assert request.options == ("pass", "use seed")
    assert Pack.loads(pack.dumps()).answer("use seed") == [GainEnergy(0, 2, "Seed")]


class LateBloomer(CardRule):
    numbers = ("energy",)

    @hook
    def end_of_turn(self, table, event):
        yield GainEnergy(self.seat, self.number("energy") * table.turn, self.why)


@pytest.mark.parametrize("sort", ["cards", "evolutions"])
def test_a_behaviour_is_passed_as_a_class(tmp_path, sort):
    deck = [card("Bud", behaviour="late-bloomer", numbers={"energy": 3})]
    path = write(tmp_path / "x.toml", tokyo={sort: deck if sort == "cards" else {"rob": deck}})
    with pytest.raises(kotx.BadInput, match="unknown behaviour 'late-bloomer'"):
        duel(path)
    game = duel(path, {sort: ["bud"]}, plugins=[LateBloomer])
    with pytest.raises(kotx.BadInput, match="pass it in plugins"):
        kotx.loads(kotx.dumps(game))
    for copy in (
        kotx.loads(kotx.dumps(game), plugins=[LateBloomer]),
        pickle.loads(pickle.dumps(game)),
    ):
        assert turn(copy)[0]["energy"] == 3


@step("test.dusk")
class Dusk(SeatMoment):
    hook = "dusk"
    seat: int


@step("test.on-howl")
class OnHowl(Trigger):
    hook = "on_howl"
    seat: int


class Moon(Plugin):
    name = "moon"
    new_hooks = (Dusk, OnHowl, "howl_energy")
    new_verbs = ("howl",)

    @hook
    def end_of_turn(self, table, event):
        yield Dusk(event.seat)

    @hook
    def dusk(self, table, moment):
        if not table.monsters[moment.seat].energy:
            energy = GainEnergy(moment.seat, table.value("howl_energy", moment.seat, 1))
            yield Offer(moment.seat, "howl", energy, OnHowl(moment.seat))


class Wolf(CardRule):
    @hook
    def howl_energy(self, table, seat, energy):
        return energy + 4

    @hook
    def on_howl(self, table, event):
        yield GainStars(self.seat, 7)


def test_a_card_listens_to_the_hooks_of_a_plugin_with_its_own_verb(tmp_path):
    path = write(tmp_path / "x.toml", tokyo={"cards": [card("Wolf", behaviour="wolf")]})
    plugins = [Moon, Wolf]
    game = duel(path, {"cards": ["wolf"]}, {"place": "city"}, [NOTHING], plugins=plugins)
    while "howl" not in game.legal_actions():
        game.apply(game.legal_actions()[0])
    game = kotx.loads(kotx.dumps(game), plugins=plugins)
    assert game.view(0).moment == "test.dusk"
    turn(game, "howl")
    me, rival = turn(game, "howl")
    assert (me["energy"], me["stars"], rival["energy"], rival["stars"]) == (5, 7, 1, 2)


STUMP = {"name": "Stump", "face": "2", "count": 3, "levels": [{"name": "top"}], "basis": "adapted"}


def test_an_expansions_tower_replaces_the_bundled_one_but_not_another_expansions():
    stump, log = ({"tokyo": {"tower": STUMP | {"name": name}}} for name in ("Stump", "Log"))
    game = kotx.new_game("tokyo", ["rob", "mantis"], expansions=[stump])
    assert game.view(0).plugins["tower"].tower.name == "Stump"
    with pytest.raises(kotx.BadInput, match="the tower is in both"):
        kotx.new_game("tokyo", ["rob", "mantis"], expansions=[stump, log])


def test_a_pack_with_only_a_tower_leaves_the_other_monsters_their_evolutions():
    pack = {"tokyo": {"tower": STUMP}}
    game = kotx.new_game("tokyo", ["gigazaur", "alienoid"], pack=pack, position={})
    assert "detachable-tail" in game.position()["seats"]["gigazaur"]["evolution_deck"]
    assert game.view(0).plugins["evolutions"].hearts == 3
    assert "evolutions" not in Pack("tokyo", ["king-kong", None], pack=pack).view(0)


class Billboard(CardRule):
    @hook(zone="market")
    def start_of_turn(self, table, event):
        yield GainStars(event.seat, 1)


def test_a_card_on_sale_hears_about_every_monster(tmp_path):
    file = write(tmp_path / "a.toml", tokyo={"cards": [card("Ad", behaviour="billboard", cost=9)]})
    table = {"market": ["ad"], "deck": [], "active": 1}
    game = duel(file, {"place": "city"}, table=table, plugins=[Billboard])
    assert turn(game)[1]["stars"] == 1


def hosted(evolution, place, tokens=()):
    """Return a pack in which Rob has one evolution, in his `hand` or among his `evolutions`."""
    file = {"tokyo": {"tokens": [*tokens], "evolutions": {"rob": [evolution]}}}
    position = {"seats": [{place: ["mine"]}, {}]}
    return Pack("tokyo", ["rob", None], expansions=[file], position=position, tower=False)


def test_a_host_is_offered_a_card_after_a_loss_as_the_turn_ends():
    pack = hosted(card("Mine", {"heal": 1}, kind="temporary", play="after-loss"), "hand")
    table = [{"health": 8, "inside": True}, {"health": 10, "inside": False}]
    pack.start_of_turn(table, 1)
    pack.before_resolve(table, "1 1 2 2 smash smash")
    pack.on_damage(table, 0, 2, source=1, attack=True)
    pack.after_resolve(table)
    assert pack.end_of_turn(table)[-1].options == ("pass", "play mine")


def test_a_host_may_describe_health_that_a_card_allows():
    pack = hosted(card("Mine", {"when": "always", "max_health": 2}), "evolutions")
    table = [{"health": 12, "inside": True}, {"health": 10, "inside": False}]
    assert pack.max_health(table, 0) == 12


def test_a_host_is_told_of_a_token_that_a_token_gives():
    egg = token("Egg", {"when": "end-of-turn", "token": "chick"})
    chick = token("Chick", {"when": "start-of-turn", "extra_turn": True})
    with pytest.raises(kotx.BadInput, match="no call for extra_turn"):
        hosted(card("Mine", {"token": "egg"}), "hand", [egg, chick])


def test_changing_a_die_that_is_not_there_names_the_plugin():
    class Early(Plugin):
        name = "early"

        @hook
        def start_of_turn(self, table, event):
            yield ChangeDice(event.seat, ("1",), ("2",))

    with pytest.raises(kotx.PluginError, match=r"early.start_of_turn used a die showing '1'"):
        kotx.new_game("tokyo", ["rob", "mantis"], plugins=[Early], position={})
