"""A match seats people and bots, judges each move, and stores it before anyone is told."""

import json
import random
import re

import pytest
from hypothesis import given, settings
from playing import seeds, setups

import kotx
from kotx.match import Folder, Match, StaleMove, new_match, offered_games

QUIET = "1 1 2 2 3 3"
DUEL = ["king-kong", "gigazaur"]


def duel(kong=None, rival=None, played_by="human", dice=(QUIET,), table=None, **options):
    position = {"active": 0, "seats": [kong or {}, rival or {}], **(table or {})}
    return new_match("tokyo", DUEL, played_by, position=position, dice=dice, seed=1, **options)


def new_york(kong=None, dice="energy energy energy heal heal heal", table=None, others=()):
    seats = [{"place": "queens", **(kong or {})}, {"place": "lower"}, *others]
    position = {"active": 0, "seats": seats, "market": [], **(table or {})}
    players = [None] * len(seats)
    return new_match("new-york", players, "human", position=position, dice=[dice], seed=1)


def play(match, *actions):
    for action in actions:
        update = match.move(match.game.decider, match.revision, action)
    return update


def finish(match, seed=1):
    luck = random.Random(seed)
    while not match.game.over:
        play(match, luck.choice(match.game.legal_actions()))
    return match


# Seats, bots and forced passes.


def test_a_person_has_the_first_seat_and_the_best_bot_the_others():
    assert new_match("race", ["a", "b", "c"]).played_by == ("human", "racer", "racer")


def test_bots_play_until_the_person_must_choose():
    match = duel(played_by=["human", "brawler"], evolutions=False, cards=False)
    update = play(match, "stop")
    assert (update.view.turn, update.waiting.seat) in [(2, 0), (3, 0)]
    assert "Gigazaur begins turn 2." in map(str, update.events)


def test_bots_alone_play_to_the_end():
    assert new_match("tokyo", DUEL, "brawler", seed=1).game.over


def test_nobody_is_asked_only_to_pass():
    match = duel({"hand": ["son-of-kong-kiko"]})
    assert match.update(0).view.moment == "roll"
    assert "king-kong: pass" in match.game.record.moves


def test_a_paced_match_waits_to_pass_among_several_people_but_not_for_one():
    assert duel({"hand": ["son-of-kong-kiko"]}, None, ["human", "random"], paced=True).due is None
    match = duel({"hand": ["son-of-kong-kiko"]}, paced=True)
    assert match.due == "pass"
    match.step()
    assert (match.due, match.revision, match.update(0).view.moment) == (None, 1, "roll")


def test_in_a_paced_match_a_forced_pass_and_a_chosen_one_look_alike_to_a_rival():
    forced, chosen = (duel({"hand": [c]}, paced=True) for c in ("son-of-kong-kiko", "jet-club"))
    assert forced.update(1).to_dict() == chosen.update(1).to_dict()
    forced.step()
    play(chosen, "pass")
    assert forced.update(1).to_dict() == chosen.update(1).to_dict()


def test_each_step_of_paced_bots_has_something_to_show():
    match = new_match("tokyo", DUEL, "brawler", seed=2, paced=True)
    while match.due:
        since = match.revision
        match.step()
        assert match.update(None, since).events
    assert match.game.story == new_match("tokyo", DUEL, "brawler", seed=2).game.story


def test_your_own_bot_can_have_a_seat_but_a_file_never_names_it_for_import():
    class First:
        def choose(self, view):
            return view.actions[0]

    text = duel(played_by=["human", First]).dumps()
    with pytest.raises(kotx.BadInput, match="never imports code"):
        Match.loads(text)
    assert Match.loads(text, ["human", First]).people == (0,)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"played_by": "humen"}, "did you mean 'human'"),
        ({"played_by": ["human"] * 3}, "2 seats, not 3"),
        ({"played_by": ["human", "racer"]}, "racer cannot play tokyo"),
        ({"played_by": 5}, "played_by: expected a list"),
        ({"chance": "manual"}, "waits for a program"),
    ],
)
def test_a_bad_set_up_is_refused(options, message):
    with pytest.raises(kotx.BadInput, match=message):
        new_match("tokyo", DUEL, **options)


# Judging a move.


def test_a_repeated_pass_acts_neither_for_the_next_player_nor_again():
    match = duel({"hand": ["jet-club"]})
    match.move(0, 0, "pass")
    before = match.dumps()
    with pytest.raises(StaleMove):
        match.move(0, 0, "pass")
    with pytest.raises(kotx.IllegalAction, match="for King Kong to decide, not Gigazaur"):
        match.move(1, 1, "stop")
    assert match.dumps() == before


def test_nobody_moves_for_a_bot_or_after_the_end():
    match = duel(played_by=["human", "random"])
    with pytest.raises(kotx.IllegalAction, match="played by a bot"):
        match.resign(1)
    assert match.resign(0).view.outcome.winners == (1,)
    with pytest.raises(kotx.IllegalAction, match="over"):
        match.move(0, match.revision, "stop")


@pytest.mark.parametrize("revision", [None, "0", True, -1, 5])
def test_a_revision_is_a_number_that_the_match_has_had(revision):
    with pytest.raises(kotx.BadInput, match="revision: expected a whole number"):
        duel().move(0, revision, "stop")


@pytest.mark.parametrize(
    ("before", "action", "reason"),
    [
        (["stop"], "buy wings", "Wings costs 6, and you have 3."),
        (["stop"], "Buy Extra Head", "Extra Head is not on sale."),
        (["stop"], "play jet-club", "Jet Club is not in your hand."),
        (["stop"], "play monkey-leap", "You cannot play Monkey Leap now."),
        (["stop"], "reroll 1", "You are not rolling now."),
        ([], "buy heal", "You cannot buy Heal now."),
        ([], "reroll 1 1 1", "You have 2 dice showing 1."),
    ],
)
def test_a_refusal_gives_its_reason(before, action, reason):
    match = duel({"energy": 3, "hand": ["monkey-leap"]}, table={"market": ["wings", "heal"]})
    with pytest.raises(kotx.IllegalAction, match=re.escape(reason)):
        play(match, *before, action)


def test_new_yorks_refusals_give_their_reasons():
    match = new_york(others=[{"place": "bronx"}, {"place": "bronx"}])
    with pytest.raises(kotx.IllegalAction, match="The Bronx is full"):
        play(match, "stop", "move bronx")
    city = {"stacks": {"queens": [["high-rise-1"], ["hospital-2"], ["hospital-3"]]}}
    match = new_york(None, "destruction destruction heal heal heal heal", city)
    with pytest.raises(kotx.IllegalAction, match="takes 3 faces, and you have 2"):
        play(match, "stop", "destroy hospital-3")


def test_the_rest_of_the_faces_can_resolve_in_the_usual_order():
    city = {"stacks": {"queens": [["high-rise-1"]]}, "units": {"queens": ["jet"]}}
    match = new_york({"health": 2}, "heal attack destruction ouch energy energy", city)
    assert match.update(0).shortcut is None
    shortcut = play(match, "stop").shortcut
    assert shortcut.detail == "heal, then attack, then destruction, then ouch"
    assert match.update(1).shortcut is None
    play(match, shortcut.action, "stay")  # the rival is asked in the middle
    assert (match.update(0).view.moment, match.update(0).view.me.health) == ("move", 2 + 1 - 2)


def test_undoing_the_usual_order_returns_to_where_it_was_chosen():
    city = {"stacks": {"queens": [["high-rise-1"]]}, "units": {"queens": ["jet"]}}
    match = new_york({"health": 2}, "heal destruction ouch energy energy energy", city)
    asked = play(match, "stop")
    play(match, asked.shortcut.action)
    match = Match.loads(match.dumps())
    assert match.undo(0, match.revision).view == asked.view


# What a seat is told.


def test_everyone_is_told_what_kind_of_decision_is_being_made_and_which_dice_were_kept():
    match = duel()
    play(match, "reroll 1 1 2")
    update = match.update(None)
    assert (update.waiting.moment, update.waiting.text) == ("roll", "King Kong is rolling.")
    assert update.kept == update.events[-1].kept == ("2", "3", "3")


def test_a_card_has_one_key_in_the_market_the_options_the_events_and_in_play():
    match = duel({"energy": 6}, table={"market": ["wings", "extra-head"]})
    update = play(match, "stop")
    wings, head = update.cards
    assert (wings.key, wings.price, wings.refusal) == ("cards:wings", 6, "")
    assert head.refusal == "Extra Head costs 7, and you have 6."
    option = next(option for option in update.view.prompt.options if option.card == wings.key)
    update = play(match, option.action)
    assert update.events[0].key == wings.key
    assert [(c.key, c.seat) for c in update.cards if c.place == "play"] == [(wings.key, 0)]


@settings(max_examples=12)
@given(setups(), seeds)
def test_every_event_of_a_card_has_its_key_in_the_catalogue(setup, seed):
    match = Match(kotx.new_game(**setup | {"chance": "seeded"}), "random", bot_seed=seed)
    cards = match.catalogue().cards
    for event in match.update(None).events:
        if cards and (card := getattr(event, "card", getattr(event, "token", None))):
            assert cards[event.key].id == card


def options_of(match):
    return {option.action: option for option in match.game.view(0).prompt.options}


def test_an_option_has_its_verb_target_new_face_and_borough():
    match = duel({"cards": ["plot-twist"]})
    play(match, "stop")
    change = options_of(match)["use plot-twist 1 smash"]
    assert (change.verb, change.dice, change.new_dice) == ("use", ("1",), ("smash",))
    match = duel({"cards": ["parasitic-tentacles"], "energy": 6}, {"cards": ["wings"]})
    play(match, "stop")
    assert options_of(match)["buy wings"].seat == 1
    assert options_of(match)["buy wings"].label == "Buy Wings from Gigazaur"
    match = duel({"cards": ["healing-ray"]}, {"health": 5}, dice=["heart 1 1 2 2 3"])
    play(match, "stop")
    assert {option.seat for option in options_of(match).values() if option.card} == {1}

    city = {"stacks": {"queens": [["high-rise-1"], ["hospital-2"]]}}
    match = new_york(None, "destruction destruction heal heal heal heal", city)
    play(match, "stop")
    wreck = options_of(match)["destroy hospital-2"]
    assert (wreck.place, wreck.tile, wreck.stack) == ("queens", "hospital-2", 1)
    play(match, wreck.action)
    assert options_of(match)["move bronx"].place == "bronx"


def test_events_are_read_from_a_cursor():
    match, log, since = duel(), [], None
    for _ in range(20):
        update = match.update(1, since)
        assert update.start == len(log)
        log, since = [*log, *update.events], update.revision
        assert match.update(1, since).events == ()
        play(match, match.game.legal_actions()[0])
    assert [*log, *match.update(1, since).events] == match.game.story


def test_a_hint_has_an_option_a_reason_and_exact_odds():
    match = duel({"place": "city"}, dice=["1 1 1 smash smash smash"])
    hint = match.hint(0)
    assert hint.option in match.update(0).view.prompt.options
    assert "`" not in hint.reason
    claim = hint.goals[0]
    assert (claim.value, claim.keep) == (pytest.approx(1 - (5 / 6) ** 6), ("1", "1", "1"))
    with pytest.raises(kotx.IllegalAction, match="for King Kong to decide"):
        match.hint(1)


def test_a_racers_hint_names_the_other_choice_by_its_label():
    match = new_match("race", ["a", "b"], first=0, dice=["3 1"], seed=1)
    play(match, "spin")
    assert '"Move to ' in match.hint(0).reason


def test_the_catalogue_has_the_winning_score_and_a_term_for_each_face_and_place():
    for match in (duel(dice=(), expansions=["anubis"]), new_york()):
        known = match.catalogue()
        assert known.stars_to_win == 20
        assert {*known.city.dice_by_face, *known.city.inside, "tower"} <= {*known.glossary}


def test_whatever_is_offered_can_be_set_up():
    tokyo, new_york, race = offered_games()
    assert [choice.id for choice in tokyo.expansions] == ["anubis", "berserk", "transformation"]
    assert (new_york.expansions, race.monsters, race.most_seats) == ((), (), 4)
    for game in (tokyo, new_york):
        options = {option.id: True for option in game.options}
        monsters = [monster.id for monster in game.monsters[: game.fewest_seats]]
        assert new_match(game.id, monsters, game.bots[0], paced=True, **options).due == "bot"


def test_a_finished_game_can_be_stepped_through_as_each_seat_saw_it():
    match = duel({"hand": ["jet-club"]})
    with pytest.raises(kotx.IllegalAction, match="finished"):
        match.review(0, 0)
    match = Match.loads(finish(match).dumps())
    steps = [match.review(1, step) for step in range(match.steps)]
    assert [event for step in steps for event in step.events] == match.game.story
    assert (steps[0].view.turn, steps[-1].view.outcome) == (1, match.game.outcome)
    assert "jet-club" in json.dumps(match.review(0, 0).to_dict())
    assert "jet-club" not in json.dumps(steps[0].to_dict())


# Undoing.


def test_a_move_that_revealed_nothing_is_taken_back_alone():
    match = duel({"energy": 2})
    before = match.update(0)
    stopped = play(match, "stop")
    update = match.undo(0, match.revision)
    assert (update.undo, update.view, update.revision) == (None, before.view, 2)
    assert match.update(1, stopped.revision).start == len(before.events)


@pytest.mark.parametrize(
    "moves",
    [["reroll 1"], ["stop", "buy heal"], ["stop", "pass"]],
    ids=["a throw", "a card whose place in the deck was fixed", "the next player's roll"],
)
def test_once_something_is_revealed_the_others_must_agree(moves):
    match = duel({"energy": 3}, table={"market": ["heal"], "deck": ["wings", "jets", "tank"]})
    after = play(match, *moves).view
    update = match.undo(0, match.revision)
    assert (update.undo.waiting_for, update.undo.turn, update.view) == ((1,), 1, after)
    assert match.answer_undo(1, update.revision, False).view == match.game.view(1)
    assert match.update(0).view == after
    match.answer_undo(1, match.undo(0, match.revision).revision, True)
    assert moves[-1] in match.update(0).view.actions


def three_people():
    position = {"active": 0, "seats": [{}, {}, {}]}
    match = new_match("tokyo", [None] * 3, "human", position=position, dice=[QUIET], seed=1)
    play(match, "reroll 1")
    return match


def test_every_other_person_must_agree_and_a_request_outlasts_a_load():
    match = three_people()
    revision = match.undo(0, match.revision).revision
    assert match.answer_undo(0, revision, True).undo.waiting_for == (1, 2)
    assert match.answer_undo(1, revision, True).undo.waiting_for == (2,)
    match = Match.loads(match.dumps())
    assert match.answer_undo(2, revision, True).view.rolls_left == 2
    with pytest.raises(StaleMove):
        match.answer_undo(1, revision, True)


def test_someone_who_had_left_is_not_asked_and_a_move_ends_the_request():
    match = three_people()
    with pytest.raises(kotx.IllegalAction, match="you have resigned"):
        match.undo(2, match.resign(2).revision)
    play(match, "reroll 2 2")
    assert match.undo(0, match.revision).undo.waiting_for == (1,)
    assert play(match, match.game.legal_actions()[0]).undo is None


def test_a_person_who_has_resigned_since_must_agree_to_come_back():
    match = three_people()
    match.resign(2)
    revision = match.undo(0, match.revision).revision
    assert match.answer_undo(1, revision, True).undo.waiting_for == (2,)
    assert match.answer_undo(2, revision, True).view.resigned == ()


def test_alone_with_bots_a_person_needs_no_agreement():
    match = duel(played_by=["human", "brawler"])
    with pytest.raises(kotx.IllegalAction, match="no decision to take back"):
        match.undo(0, 0)
    play(match, "reroll 1")
    assert match.undo(0, 1).view.rolls_left == 2
    with pytest.raises(StaleMove):
        match.undo(0, 1)


# Storing.


def test_a_move_that_cannot_be_stored_is_not_made():
    def full(text):
        raise OSError("No space left")

    for record in (True, False):
        match = Match(kotx.new_game("tokyo", DUEL, seed=1, record=record), "human")
        before, match.store = (match.dumps(), match.update(0)), full
        with pytest.raises(OSError, match="No space"):
            play(match, match.game.legal_actions()[0])
        assert (match.dumps(), match.update(0)) == before


@settings(max_examples=8)
@given(setups(), seeds)
def test_a_stored_match_goes_on_as_it_would_have(setup, seed):
    stored, luck = [], random.Random(seed)
    match = new_match(**setup | {"chance": "seeded"}, played_by="human", store=stored.append)
    for _ in range(25):
        if not match.game.over:
            play(match, luck.choice(match.game.legal_actions()))
    twin = Match.loads(stored[-1])
    for since in (None, match.revision // 2):
        assert twin.update(0, since).to_dict() == match.update(0, since).to_dict()


def test_a_loaded_save_has_its_events_with_their_types_and_fields():
    game = finish(duel()).game
    loaded = kotx.loads(kotx.dumps(game))
    assert [e.to_dict() for e in loaded.story] == [e.to_dict() for e in game.story]


def test_a_plain_save_can_be_played_on_but_not_undone():
    match = Match.loads(kotx.dumps(kotx.new_game("race", ["a", "b"], first=0, seed=1)))
    assert play(match, "spin").events[0].tag == "event.spun"
    with pytest.raises(kotx.IllegalAction, match="without a record"):
        match.undo(0, match.revision)


def test_a_match_from_a_newer_kotx_is_refused():
    fields = json.loads(duel().dumps())
    with pytest.raises(kotx.BadInput, match="newer version"):
        Match.loads(json.dumps(fields | {"match": {"version": 2, "more": 1}}))


def test_a_folder_stores_lists_and_opens_matches(tmp_path):
    folder, match = Folder(tmp_path / "games"), duel()
    name = folder.add(match)
    play(match, "stop")
    (folder.path / "junk.json").write_text("{")
    listed = {stored.name: stored for stored in folder.matches()}
    assert (listed[name].summary.names, listed[name].summary.turn) == (("King Kong", "Gigazaur"), 2)
    assert "not valid JSON" in listed["junk"].fault
    assert folder.open(name).revision == 1
    assert kotx.load(folder.file(name)).turn == 2
    with pytest.raises(kotx.BadInput, match="name of a stored match"):
        folder.open(f"../games/{name}")


def test_a_match_that_is_open_twice_refuses_to_erase_the_others_move(tmp_path):
    folder, match = Folder(tmp_path), duel()
    name = folder.add(match)
    play(folder.open(name), "stop")
    with pytest.raises(kotx.BadInput, match="something else has changed"):
        play(match, "reroll 1")
    assert (match.revision, folder.open(name).game.turn) == (0, 2)


def test_a_paced_match_is_still_paced_after_a_load():
    assert Match.loads(new_match("race", ["a", "b"], "racer", paced=True).dumps()).due == "bot"
