"""A view says what is asked, so that a front end needs no rules."""

from hypothesis import given
from playing import NOTHING, duel, random_actions, seeds, setups

import kotx


def until(game, moment):
    while (view := game.view(game.decider)).moment != moment:
        game.apply(view.actions[0])
    return view.prompt


def option(prompt, action):
    return next(option for option in prompt.options if option.action == action)


@given(setups(), seeds)
def test_only_the_decider_has_a_prompt_with_one_distinct_label_for_each_action(setup, seed):
    game = kotx.new_game(**setup)
    cards = kotx.catalogue(game).cards
    for action in random_actions(game, seed, most=150):
        for seat in (None, *range(len(game.players))):
            prompt = game.view(seat).prompt
            assert (prompt is not None) == (seat == game.decider)
            if prompt:
                assert prompt.text != "What do you do?"
                assert tuple(option.action for option in prompt.options) == game.legal_actions()
                assert len({option.label for option in prompt.options}) == len(prompt.options)
                keys = {key for option in prompt.options for key in (option.card, option.target)}
                assert keys | {prompt.card} <= {None, *cards}
        game.apply(action)


def test_a_price_is_what_the_buyer_really_pays():
    seats = [{"cards": ["alien-origin"], "energy": 9}, {}]
    game = duel(position={"seats": seats, "market": ["wings"]}, dice=[NOTHING])
    prompt = until(game, "buy")
    wings = option(prompt, "buy wings")
    assert (wings.label, wings.card, wings.price) == ("Buy Wings", "cards:wings", 6 - 1)
    assert wings.detail.startswith("5 energy, Keep.")
    assert option(prompt, "sweep").price == 2


def test_a_reroll_has_its_dice_and_any_price():
    seats = [{"place": "bronx", "tokens": {"curse": 1}, "energy": 1}, {"place": "queens"}]
    dice = ["ouch heal heal energy energy attack"]
    game = kotx.new_game("new-york", [None, None], position={"seats": seats}, dice=dice)
    prompt = until(game, "roll")
    assert [(o.dice, o.price) for o in prompt.options if o.action == "reroll heal ouch"] == [
        (("heal", "ouch"), 1)
    ]
    assert option(prompt, "reroll heal").price == 0


def test_a_tile_costs_the_faces_that_are_really_spent():
    seats = [{"place": "bronx", "cards": ["can-opener"]}, {"place": "queens"}]
    position = {"seats": seats, "stacks": {"bronx": [["hospital-2"]]}, "units": {"bronx": ["tank"]}}
    dice = ["destruction destruction destruction energy energy energy"]
    prompt = until(kotx.new_game("new-york", [None, None], position=position, dice=dice), "destroy")
    assert option(prompt, "destroy tank").dice == ("destruction",) * (4 - 1)


def test_a_defence_names_the_attacker():
    victim = {"place": "city", "cards": ["wings"], "energy": 2}
    game = duel({}, victim, dice=["smash smash 1 1 2 2"])
    prompt = until(game, "before-loss")
    assert prompt.text == "You have 10 health, and are about to lose 2 to King Kong's attack."
    assert (prompt.attacker, option(prompt, "use wings").price) == (0, 2)
    assert until(game, "yield").attacker == 0


def test_a_choice_names_the_card_that_asks_and_the_card_that_it_is_used_on():
    prompt = until(duel({"cards": ["metamorph", "wings"]}, dice=[NOTHING]), "choice")
    sale = option(prompt, "use metamorph wings")
    assert prompt.card == sale.card == "cards:metamorph"
    assert (sale.label, sale.target) == ("Use Metamorph: sell Wings", "cards:wings")
