"""An engine is certified on the bundled expansions that it declares, and hears of no other."""

import json

import pytest
from designing import write
from engines import KeepsToItself, Twin, play_on_kotx, random_games

from kotx.conformance import (
    Adapter,
    bundled_cases,
    certify,
    check,
    coverage,
    load_cases,
    read_cases,
)
from kotx.conformance.case_files import select
from kotx.conformance.export import export
from kotx.conformance.parts import SWITCHES, all_parts, expansions_in
from kotx.conformance.saving import save_generated
from kotx.expansions.anubis import Curses
from kotx.expansions.berserk import Berserk
from kotx.expansions.transformation import Forms, Transform
from kotx.kaiju import Damage, Die, Stage, TableDeck, hook

CASES = {case.id: case for case in bundled_cases() if expansions_in(case.uses)}
PLAIN = [case for case in CASES.values() if case.source == "plain-expansions.toml"]
EXPANSIONS = expansions_in(all_parts())
OWN = """
[[case]]
id = "mine"
says = "A case."
game = "tokyo"
seats = ["a", "b"]
{}
[[case.turn]]
by = "a"
dice = "1 1 2 2 3 3 fate-snake"
expect.a.health = 10
"""


def twin(*bugs, **limits):
    return Twin(bugs, **{"games": ["tokyo"], "monsters": [], "parts": EXPANSIONS} | limits)


def failures(run):
    return [result for result in run.results if result.verdict not in ("pass", "unsupported")]


def test_no_curse_is_in_force_unless_a_case_gives_one():
    (case,) = read_cases(OWN.format('uses = ["anubis"]'))
    assert check(case) is None


def test_a_bundled_expansion_among_the_options_must_be_declared_too():
    cases = read_cases(OWN.format('options.expansions = ["anubis"]'))
    assert certify(twin(parts=[]), cases).results[0].reason == "needs the anubis part"


def test_an_engine_that_declares_no_expansion_is_sent_none():
    engine = twin(parts=[*SWITCHES], cards=["jets", "sets-storm"])
    run = certify(engine, PLAIN, scenarios=40)
    assert run.counts == {"unsupported": len(PLAIN)}
    sent = json.dumps(engine.sent)
    words = [word for name in EXPANSIONS for word in (name, *all_parts()[name].keys)]
    assert engine.sent
    assert [word for word in words if f'"{word}' in sent] == []


def test_an_engine_with_two_curses_is_sent_only_those():
    curses = ["sets-storm", "pharaonic-ego"]
    engine = KeepsToItself(games=["tokyo"], parts=["anubis"], cards=curses, keys=None, moments=None)
    engine.capabilities |= {"min_seats": 2, "max_seats": 6}
    run = certify(engine, PLAIN, scenarios=40, strict=True)
    assert run.counts.keys() == {"pass", "unsupported"}
    assert {case["position"]["table"].get("curse") for case in engine.sent} == {*curses, None}
    assert coverage.unchecked(run) == {}
    assert [*coverage.unknown_words(run)] == []


def test_the_transformation_card_comes_with_its_part():
    run = certify(twin(cards=[]), [CASES["effect.transformation.turning"]])
    assert run.counts == {"pass": 1}


def test_an_engine_without_the_curse_deck_is_told_each_curse_that_is_drawn():
    engine = twin(keys=["health", "curse", "curse_discards"])
    run = certify(engine, [], scenarios=30, selection=select(parts=["anubis"]), strict=True)
    assert run.ok
    assert all(case["position"]["table"]["curse_deck_shuffled"] for case in engine.sent)
    assert any(turn["draws"] for case in engine.sent for turn in case["turns"])


def test_the_export_says_which_part_card_and_faces_a_case_needs():
    (entry,) = json.loads(export([CASES["effect.curse.sets-storm.ankh"]]))["cases"]
    assert (entry["needs"]["parts"], entry["needs"]["cards"]) == (["anubis"], ["sets-storm"])
    assert "fate-ankh" in entry["needs"]["faces"]
    assert entry["case"]["position"]["table"]["curse"] == "sets-storm"


@pytest.mark.slow
def test_our_own_rules_pass_scenarios_and_whole_games():
    engine, selection = Twin(games=["tokyo"]), select(parts=EXPANSIONS)
    run = certify(engine, [], scenarios=300, selection=selection, strict=True)
    assert (run.results, run.scenarios > 250) == ((), True)
    assert random_games(engine, 8, parts=EXPANSIONS).counts == {"pass": 8}


class Omens(TableDeck):
    name, word = "omens", "omen"
    new_dice = (Die("storm", "the storm die", ("storm-calm", "storm-bolt")),)

    @hook
    def extra_dice(self, table, seat, dice):
        return (*dice, "storm")

    @hook
    def after_resolve(self, table, event):
        return [self.turn_up()] * ("storm-bolt" in table.dice)


@pytest.mark.parametrize(("energy", "blamed"), [(1, set()), (2, {"plenty"})])
def test_a_strangers_deck_and_die_are_certified_as_ours_are(tmp_path, energy, blamed):
    def omens(name, energy):
        plenty = {"name": "Plenty", "effects": [{"when": "start-of-turn", "energy": energy}]}
        comet = {"name": "Comet", "effects": [{"to": "everyone", "damage": 1}]}
        cards = [card | {"basis": "adapted"} for card in (plenty, comet)]
        return write(tmp_path / name, tokyo={"omens": cards})

    def play(case, script):
        case["options"] |= {"expansions": [theirs], "plugins": [Omens]}
        return play_on_kotx(case, script)

    theirs, engine = omens("theirs.toml", energy), Adapter(play, games=["tokyo"], max_seats=2)
    run = certify(engine, [], scenarios=20, expansions=[omens("ours.toml", 1)], plugins=[Omens])
    assert run.scenarios
    assert {result.blame.name for result in run.results} == blamed


# Planted bugs.


class DeadlySkull(Berserk):
    @hook(order=Stage.EARLY + 5)
    def after_resolve(self, table, event):
        return [Damage(event.seat, 2, event.seat, "skull")] * ("berserk-skull" in table.dice)


class EndlessRage(Berserk):
    @hook
    def on_gain(self, table, event):
        return ()


class SkullSparesTheRich(Berserk):
    @hook(order=Stage.EARLY + 5)
    def after_resolve(self, table, event):
        return () if table.monsters[event.seat].stars > 9 else super().after_resolve(table, event)


class OrdealHasNoSnake(Curses):
    @hook(order=Stage.CHANGE_DICE)
    def before_resolve(self, table, event):
        is_ordeal = self.state(table).card == "ordeal-of-the-wealthy"
        spared = is_ordeal and "fate-snake" in table.dice
        return () if spared else super().before_resolve(table, event)


class FateSparesTheRich(Curses):
    @hook(order=Stage.CHANGE_DICE)
    def before_resolve(self, table, event):
        spared = table.monsters[event.seat].stars > 9 and "fate-snake" in table.dice
        return () if spared else super().before_resolve(table, event)


class HeartsTameTheBeast(Forms):
    @hook
    def after_resolve(self, table, event):
        tamed = event.seat in self.state(table).beasts and table.dice.count("heart") == 3
        return [Transform(event.seat)] * tamed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bug", "part", "name"),
    [
        (DeadlySkull, "berserk", "CYB-3"),
        (EndlessRage, "berserk", "CYB-4"),
        (OrdealHasNoSnake, "anubis", "ordeal-of-the-wealthy"),
    ],
)
def test_a_plain_bug_fails_the_written_cases_under_its_name(bug, part, name):
    run = certify(twin((part, bug)), PLAIN)
    assert not run.ok
    assert {result.blame.name for result in failures(run)} == {name}


@pytest.mark.slow
def test_a_waiver_for_one_rule_of_an_expansion_excuses_no_other():
    class Both(DeadlySkull, EndlessRage):
        pass

    run = certify(twin(("berserk", Both)), PLAIN, waive=["CYB-3"])
    assert {r.case.id: r.verdict for r in failures(run)} == {
        "plain.berserk.skull": "waived",
        "plain.berserk.ends": "fail",
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bug", "part", "name"),
    [
        (SkullSparesTheRich, "berserk", "berserk"),
        (FateSparesTheRich, "anubis", "sets-storm"),
        (HeartsTameTheBeast, "transformation", "transformation"),
    ],
)
@pytest.mark.parametrize("whole_games", [False, True])
def test_a_rare_bug_is_found_shrunk_and_saved(bug, part, name, whole_games, tmp_path):
    engine = twin((part, bug), parts=[part], cards=["sets-storm"])
    assert certify(engine, PLAIN).ok
    run = random_games(engine, 25) if whole_games else certify(engine, [], scenarios=500)
    assert not run.ok
    assert {result.blame.name for result in failures(run)} == {name}
    for result in failures(save_generated(run, tmp_path)):
        (case,) = load_cases(result.case.source)
        assert (len(case.turns), check(case)) == (1, None)
        assert certify(engine, [case], strict=True).results[0].verdict == "fail"
