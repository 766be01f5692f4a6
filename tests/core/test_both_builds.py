"""What must be the same in the plain and the compiled build. CI runs this on each."""

import copy
import signal
import sys
import typing
from contextlib import suppress
from unittest.mock import ANY

import attrs
import pytest

from kotx.core.chance import Deck, Rng
from kotx.core.events import Said
from kotx.core.steps import STEPS, Outcome, step
from kotx.evolutions.piles import Piles
from kotx.kaiju import AddFaces, Effect, GainStars, Heal


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no interval timer")
def test_ctrl_c_during_a_large_product_raises_keyboard_interrupt():
    def interrupted(luck):
        signal.setitimer(signal.ITIMER_REAL, 0.0002)
        while True:
            luck.below(6)

    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        for seed in range(100):
            with pytest.raises(KeyboardInterrupt):
                interrupted(Rng.seeded(seed))
    finally:
        signal.signal(signal.SIGALRM, before)


def test_records_match_by_position():
    match Heal(1, 2), Outcome((0,), "stars"):
        case Heal(seat, amount), Outcome(winners):
            assert (seat, amount, winners) == (1, 2, (0,))
        case _:
            pytest.fail("no match")
    for cls in STEPS.values():
        assert cls.__match_args__ == tuple(f.name for f in attrs.fields(cls) if f.init)


@step("test.both-builds")
class Outside(Effect):
    seat: int
    why: str = ""


@pytest.mark.parametrize("cls", [GainStars, AddFaces, Said, Outside])
@pytest.mark.parametrize("value", ["smash", ["smash"], 2.5, True, None])
def test_an_effect_holds_what_it_is_given(cls, value):
    assert all(held is value for held in attrs.astuple(cls(value, value), recurse=False)[:2])


def test_none_does_not_stand_for_a_default():
    assert Piles().deck == Deck()
    with suppress(TypeError):  # a compiled table's fields keep their types
        assert Piles(deck=None).deck is None


def test_a_record_lets_another_type_decide_whether_they_are_equal():
    assert Deck() == ANY
    assert Deck() != Outcome((), "")
    assert Deck() != Deck(("a",))


def test_a_frozen_record_refuses_changes_as_attrs_does():
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        Deck().top = ("a",)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        del Deck().top


def test_a_record_has_type_hints():
    assert typing.get_type_hints(Outcome)["winners"] == tuple[int, ...]


@pytest.mark.skipif(sys.version_info < (3, 13), reason="copy.replace is new in 3.13")
def test_copy_replace_works():
    assert copy.replace(Heal(0, 1), amount=2) == Heal(0, 2)
