"""Games share what was read from files, but never what their plugins make different."""

import pytest
from designing import card, duel, turn, write

import kotx
from kotx.kaiju import CardRule, Die, GainEnergy, Occasion, Plugin, TableDeck, hook

BARE = {"evolutions": False, "cards": False}


class Tip(Plugin):
    name = "tip"

    def __init__(self, energy=0, **declared):
        self.energy = energy
        vars(self).update(declared)

    @hook
    def end_of_turn(self, table, event):
        yield GainEnergy(event.seat, self.energy, "a tip")


class Omens(TableDeck):
    name = "omens"
    word = "omen"


def deck(**declared):
    return type("Omens", (Omens,), declared)()


def omens(path, when, energy=1):
    plenty = {"name": "Plenty", "basis": "adapted", "effects": [{"when": when, "energy": energy}]}
    return write(path / "omens.toml", tokyo={"omens": [plenty]})


def energy_from(file, plugin):
    return turn(duel(file, table={"omen": "plenty"}, plugins=[plugin], **BARE))[0]["energy"]


def test_instances_share_the_cards_and_each_plays_by_its_own_attributes(tmp_path):
    file = write(tmp_path / "x.toml", monsters=["Triffid"])
    games = [duel(file, plugins=[Tip(energy)], evolutions=False) for energy in (1, 3)]
    one, other = (game.view(0).plugins["cards"].cards["wings"] for game in games)
    assert one is other
    assert [turn(game)[0]["energy"] for game in games] == [1, 3]


def test_each_instance_has_only_its_own_faces(tmp_path):
    ability = {"when": "roll", "rolled": {"storm-bolt": 1}, "energy": 1}
    file = write(tmp_path / "x.toml", tokyo={"cards": [card("Rod", ability)]})
    bolt, calm = (Die("storm", "the storm die", (face,)) for face in ("storm-bolt", "storm-calm"))
    duel(file, plugins=[Tip(new_dice=[bolt])])
    for other in (Tip(new_dice=[calm]), Tip(new_dice=[bolt], games=["new-york"]), Tip()):
        with pytest.raises(kotx.BadInput, match="unknown face 'storm-bolt'"):
            duel(file, plugins=[other])


def test_each_instance_has_only_its_own_section_and_occasions(tmp_path):
    file = omens(tmp_path, "dusk")
    dusk, never = Occasion(("end_of_turn",)), Occasion(("on_elimination",))
    assert energy_from(file, deck(occasions={"dusk": dusk})) == 1
    assert energy_from(file, deck(occasions={"dusk": never})) == 0
    with pytest.raises(kotx.BadInput, match="unknown value 'dusk'"):
        energy_from(file, Omens())
    with pytest.raises(kotx.BadInput, match="unknown key 'omens'"):
        energy_from(file, deck(name="signs", occasions={"dusk": dusk}))


def test_a_file_is_read_again_once_it_has_changed(tmp_path):
    assert [energy_from(omens(tmp_path, "end-of-turn", n), Omens()) for n in (1, 2)] == [1, 2]


def test_behaviours_of_one_name_are_kept_apart(tmp_path):
    def bloomer(key):
        class Bloomer(CardRule):
            numbers = (key,)

            @hook
            def end_of_turn(self, table, event):
                yield GainEnergy(self.seat, self.number(key), self.why)

        return Bloomer

    bud = card("Bud", behaviour="bloomer", numbers={"energy": 3})
    file = write(tmp_path / "x.toml", tokyo={"cards": [bud]})
    game = duel(file, {"cards": ["bud"]}, plugins=[Tip(), bloomer("energy")])
    assert turn(game)[0]["energy"] == 3
    with pytest.raises(kotx.BadInput, match="the key 'stars' is missing"):
        duel(file, plugins=[Tip(), bloomer("stars")])


def test_a_new_hook_that_clashes_with_our_cards_is_refused_at_the_start():
    with pytest.raises(kotx.PluginError, match="discard: this is the name of a hook"):
        kotx.new_game("tokyo", ["king-kong", "rob"], plugins=[Tip(new_hooks=("discard",))])
