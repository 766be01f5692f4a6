"""`check_plugin` passes sound plugins, and names the property that a faulty one breaks."""

import random
import re
import subprocess
import sys

import attrs
import pytest
from jackpot import Jackpot, Pot

import kotx
from kotx.assembly.packs import CITIES
from kotx.kaiju import Choose, Draw, GainEnergy, Offer, Plugin, Said, call, hook, resumable
from kotx.testing import check_plugin

OMENS = ("sun", "moon", "star", "storm")


class Omens(Plugin[tuple[str, ...]]):
    """Each seat draws an omen that only it sees."""

    name = "omens"

    def words(self):
        return {"omen": OMENS}

    def start(self, table, position):
        return ("",) * len(table.players)

    @hook
    def start_of_game(self, table, event):
        return [self.draw(seat) for seat in table.clockwise(0)]

    def draw(self, seat):
        return Draw(seat, OMENS, call(self.take, seat))

    @resumable
    def take(self, table, seat, omen):
        omens = self.state(table)
        yield self.store((*omens[:seat], omen, *omens[seat + 1 :]))

    def view(self, table, seat):
        return self.state(table)[seat]

    def redeal(self, table, seat, luck):
        omens = enumerate(self.state(table))
        return tuple(luck.shuffled(OMENS)[0] if o and n != seat else o for n, o in omens)


# Sound plugins that come close to a fault.


class RevealsAndDrawsAgain(Omens):
    @hook
    def end_of_turn(self, table, event):
        yield Said(event.seat, f"reveals {self.state(table)[event.seat]}")
        yield self.draw(event.seat)


class PaysForASecret(Omens):
    @hook
    def end_of_turn(self, table, event):
        if self.state(table)[event.seat] == "sun":
            yield GainEnergy(event.seat, 1)


class OffersFromTheHand(Omens):
    @hook
    def before_roll(self, table, moment):
        for seat, omen in enumerate(self.state(table)):
            if omen == "storm":
                yield Offer(seat, "use storm", call(self.take, seat, ""), GainEnergy(seat, 2))
            elif omen:
                yield Offer(seat, "pass")


class DrawsFaceUp(Omens):
    """Views differ between seats and there is no `redeal`, but nothing is secret."""

    redeal = Plugin.redeal

    @resumable
    def take(self, table, seat, omen):
        yield from super().take(table, seat, omen)
        yield Said(seat, f"draws {omen}")


class Shown:
    def __init__(self, energy):
        self.energy = energy


class CachesAndShowsAPlainObject(Jackpot):
    def __init__(self):
        self.views = {}

    def view(self, table, seat):
        energy = self.state(table).energy
        return Shown(self.views.setdefault(energy, str(energy)))


class ShowsASeatItsOwnEvolutions(Plugin):
    name = "mirror"

    def view(self, table, seat):
        return table.states["evolutions"][seat].hand


SOUND = [
    Omens,
    RevealsAndDrawsAgain,
    PaysForASecret,
    OffersFromTheHand,
    DrawsFaceUp,
    CachesAndShowsAPlainObject,
    ShowsASeatItsOwnEvolutions,
]


def test_the_example_passes_in_one_line():
    """The manual's copy of it is checked with the default number of games."""
    check_plugin(Jackpot, games=1)


@pytest.mark.slow
@pytest.mark.parametrize("plugin", SOUND)
def test_a_sound_plugin_passes(plugin):
    check_plugin(plugin, players=3, games=2)


@pytest.mark.slow
@pytest.mark.parametrize("game", CITIES)
@pytest.mark.parametrize("name", ["tower", "evolutions", "beauty", "cards"])
def test_the_bundled_plugins_pass(game, name):
    players = ["king-kong", "rob", "king-kong"]
    pack = dict(kotx.new_game(game, players, beauty=0).rules.plugins)
    plugin = pack.pop(name)
    del pack[kotx.kaiju.IN_PLAY]  # every game with cards makes its own
    others = {"tower": False, "evolutions": False, "cards": False, "plugins": pack.values()}
    check_plugin(plugin, game, players, games=2, **others)


# Faulty plugins.


class UsesRandom(Plugin):
    name = "faulty"

    @hook
    def end_of_turn(self, table, event):
        yield GainEnergy(event.seat, random.randrange(1000))


class RemembersOnItself(Plugin):
    name = "faulty"

    @hook
    def start_of_turn(self, table, event):
        self.began = table.turn

    @hook
    def end_of_turn(self, table, event):
        yield GainEnergy(event.seat, self.began)


class RedealsWithRandom(Omens):
    def redeal(self, table, seat, luck):
        return super().redeal(table, seat, luck.seeded(random.randrange(1000)))


@attrs.define
class Tally:
    turns: int = 0


class EditsItsState(Plugin[Tally]):
    name = "faulty"

    @hook
    def end_of_turn(self, table, event):
        self.state(table).turns += 1


class EditsAnOldState(Plugin[Tally]):
    """Its own game has done with that state, but the game that it was cloned from has not."""

    name = "faulty"
    old = Tally()

    @hook
    def start_of_game(self, table, event):
        yield self.store(Tally())

    @hook
    def end_of_turn(self, table, event):
        self.old = self.state(table)
        yield self.store(Tally())

    @hook
    def start_of_turn(self, table, event):
        self.old.turns += 1


class EditsTheTable(Plugin):
    name = "faulty"

    @hook
    def end_of_turn(self, table, event):
        table.monsters[event.seat].energy += 1
        yield Said(event.seat, "finds an energy")


class EditsTheTableInAValue(Plugin):
    name = "faulty"

    @hook
    def dice_count(self, table, seat, dice):
        table.monsters[seat].stars += 1
        return dice


class EditsTheTableOnResuming(Omens):
    @resumable
    def take(self, table, seat, omen):
        table.states = {**table.states, self.name: (omen,) * len(table.players)}


class BringsARuleThatEdits(Plugin):
    name = "dealer"

    def in_force(self, state):
        return ("dealer/card",)

    def rule(self, name):
        card = EditsTheTable()
        card.name = name
        return card


class StoresAnotherType(Jackpot):
    @hook
    def end_of_turn(self, table, event):
        yield self.store(Pot(self.state(table).energy + 0.5))


class PassesAList(Plugin):
    """A list comes back from a save as a tuple."""

    name = "faulty"

    @hook
    def start_of_turn(self, table, event):
        yield Choose(call(self.options, event.seat, ["sun"]))

    @resumable
    def options(self, table, seat, omens):
        yield Offer(seat, "choose nothing")
        yield Offer(seat, "choose more" if omens == ["sun"] else "choose less")


class ShowsEveryOmen(Omens):
    def view(self, table, seat):
        return self.state(table)


class ShowsKongsHand(Plugin):
    name = "faulty"

    def view(self, table, seat):
        return table.states["evolutions"][0].hand


class OffersByAnothersOmen(Omens):
    @hook
    def start_of_turn(self, table, event):
        yield Choose(call(self.guesses, event.seat))

    @resumable
    def guesses(self, table, seat):
        return [Offer(seat, "pass"), Offer(seat, f"choose {self.state(table)[seat - 1]}")]


class TellsAnOmen(Omens):
    @hook
    def end_of_turn(self, table, event):
        yield Said(event.seat, f"thinks of {self.state(table)[event.seat]}")


class TellsKongsHand(Plugin):
    name = "faulty"

    @hook
    def end_of_turn(self, table, event):
        yield Said(0, f"holds {table.states['evolutions'][0].hand}")


class AsksOnlyWhoHoldsIt(OffersFromTheHand):
    @hook
    def before_roll(self, table, moment):
        return [offer for offer in super().before_roll(table, moment) if offer.action != "pass"]


class TellsADraw(DrawsFaceUp):
    redeal = Omens.redeal


class DrawsInSecretWithNoRedeal(Omens):
    redeal = Plugin.redeal


class HidesADrawFromAll(DrawsInSecretWithNoRedeal):
    view = Plugin.view


class ChoosesInSecretWithNoRedeal(DrawsInSecretWithNoRedeal):
    def draw(self, seat):
        return Choose(call(self.options, seat))

    @resumable
    def options(self, table, seat):
        return [Offer(seat, f"choose {omen}", call(self.take, seat, omen)) for omen in OMENS]


class OffersAnUnlistedWord(Plugin):
    name = "faulty"

    @hook
    def before_roll(self, table, moment):
        yield Offer(table.active, "use wand")


class DrawsAnUnlistedWord(Omens):
    words = Plugin.words


class Crashes(Plugin):
    name = "faulty"

    @hook
    def end_of_turn(self, table, event):
        yield GainEnergy(event.seat, 1 // 0)


FAULTY = {
    UsesRandom: "determinism: the same seed and moves gave different events and table.*`random`",
    RemembersOnItself: "determinism: the same seed.*state kept on the plugin object",
    RedealsWithRandom: "determinism: `redeal` dealt differently",
    EditsItsState: "cloning: EditsItsState.end_of_turn edited its state.*edited in place",
    EditsAnOldState: "cloning: playing on a clone changed the original",
    EditsTheTable: "the read-only table: EditsTheTable.end_of_turn edited.*an effect",
    EditsTheTableInAValue: "the read-only table: EditsTheTableInAValue.dice_count edited",
    EditsTheTableOnResuming: "the read-only table: EditsTheTableOnResuming.take edited",
    BringsARuleThatEdits: "the read-only table: EditsTheTable.end_of_turn edited",
    StoresAnotherType: "play: .*returned Store .*energy: expected a whole number",
    PassesAList: "play: .*returned Call with args=.*expected only numbers",
    ShowsEveryOmen: r"secrecy: the view of seat \d changes.*shows what `redeal` hides",
    ShowsKongsHand: r"secrecy: the view of seat [1-5] changes.*another plugin's hand",
    OffersByAnothersOmen: r"secrecy: the legal actions of seat \d depend on what it cannot see",
    TellsAnOmen: r"secrecy: an event depends on what seat \d cannot see: .* thinks of",
    AsksOnlyWhoHoldsIt: "secrecy",
    TellsKongsHand: r"secrecy: an event depends on what seat [1-5] cannot see: .*King Kong holds",
    TellsADraw: r"secrecy: an event reveals what `redeal` hides from seat \d: .* draws",
    DrawsInSecretWithNoRedeal: "secrecy: its view hides something .* no `redeal`",
    HidesADrawFromAll: "secrecy: its view hides something .* no `redeal`",
    ChoosesInSecretWithNoRedeal: "secrecy: its view hides something .* no `redeal`",
    OffersAnUnlistedWord: r"spelling: 'wand' in the action 'use wand' has no number.*words\(\)",
    DrawsAnUnlistedWord: r"spelling: '\w+' in the action 'draw \w+' has no number",
    Crashes: "play: ZeroDivisionError",
}


@pytest.mark.parametrize("plugin", FAULTY)
def test_a_faulty_plugin_is_told_what_it_breaks(plugin):
    with pytest.raises(kotx.PluginError, match=f"(?s)^{plugin.name} breaks {FAULTY[plugin]}"):
        check_plugin(plugin)


def test_a_failure_says_where_it_can_be_met_again():
    class LateFault(EditsTheTable):
        @hook
        def end_of_turn(self, table, event):
            return super().end_of_turn(table, event) if len(table.players) == 4 else ()

    with pytest.raises(kotx.PluginError) as first:
        check_plugin(LateFault, "tokyo", seed=7)
    players = ["king-kong", "gigazaur", "alienoid", "cyber-kitty"]
    where = re.escape(f"Where: game='tokyo', players={players}, seed=7, at move ")
    assert re.search(where + r"\d+ \(\w.*\)", str(first.value))
    with pytest.raises(kotx.PluginError) as again:
        check_plugin(LateFault, game="tokyo", players=players, seed=7)
    assert str(again.value) == str(first.value)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": 0}, "games: expected a whole number from 1"),
        ({"game": []}, "game: expected some of tokyo"),
        ({"game": "paris"}, "game: expected some of tokyo"),
        ({"players": 9}, "players: expected 2 to 6 seats"),
        ({"players": ["rob", "bob"]}, "unknown monster 'bob'"),
        ({"seed": None}, "seed: expected a whole number"),
        ({"chance": "manual"}, "chance: the check plays seeded games"),
        ({"towers": False}, "unknown option 'towers'; did you mean 'tower'"),
    ],
)
def test_bad_arguments_are_not_blamed_on_the_plugin(arguments, message):
    with pytest.raises(kotx.BadInput, match=message):
        check_plugin(Jackpot, **arguments)


def test_the_check_needs_no_test_library():
    script = "import sys, kotx.testing; print({'pytest', 'hypothesis'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
