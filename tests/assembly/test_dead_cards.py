"""Card data is refused if it can never act, and only then."""

import random

import pytest
from designing import card, token, write
from witnesses import idle_effects, random_card

import kotx
from kotx.assembly.dead_cards import dead_parts
from kotx.assembly.packs import CITIES, load_content, read_files
from kotx.embed import Pack

PLAYERS = ["rob", "mantis"]
FEWER_DICE = {"dice": -1, "to": "others", "until": "end-of-turn"}
LOCK = {"when": "end-of-turn", "locked": ["smash"], "until": "next-turn"}
ENTERED = {"when": "start-of-turn", "given": "entered", "stars": 1}


def expansion(folder, sort, gadget):
    deck = {"rob": [gadget]} if sort == "evolutions" else [gadget]
    return write(folder / "mine.toml", tokyo={sort: deck})


@pytest.mark.parametrize("sort", ["cards", "evolutions"])
@pytest.mark.parametrize(
    ("ability", "keys", "cause"),
    [
        (FEWER_DICE, {"kind": "discard"}, 'dice .* too late .* write until = "next-turn"'),
        (LOCK, {}, "locked .* counts only while a monster rerolls"),
        (ENTERED, {}, 'given = "entered" is never true at when = "start-of-turn"'),
        ({"when": "stay", "inside": False, "stars": 1}, {}, "inside = false is never true"),
        ({"when": "roll", "inside": False, "given": "bay", "stars": 1}, {}, "with inside = false"),
        ({"given": "city", "stars": 1}, {"only_given": "outside"}, '"city" is never true'),
        ({"when": "yield", "leave": True}, {}, "leave could do nothing"),
        ({"when": "roll", "given": "city", "enter": True}, {}, "enter could do nothing"),
        ({"when": "at-zero", "once": True, "damage": 1}, {}, "damage could do nothing"),
        ({"when": "always", "inside": False, "no_yield": True}, {}, "would never count"),
    ],
)
def test_a_dead_ability_is_refused_with_its_place(tmp_path, sort, ability, keys, cause):
    path = expansion(tmp_path, sort, card("Gadget", {"stars": 1}, ability, **keys))
    with pytest.raises(kotx.BadInput, match=rf"mine.toml: .*'Gadget'\].effects\[#2\]: .*{cause}"):
        kotx.new_game("tokyo", PLAYERS, expansions=[path])


@pytest.mark.parametrize(
    ("sort", "gadget", "key"),
    [
        ("tokens", token("Gadget", cost=1), "cost"),
        ("cards", card("Gadget", {"stars": 1}, cheaper_given=["tokyo"]), "cheaper_given"),
        (
            "evolutions",
            card("Gadget", {"stars": 1}, play="after-yield", only_given="tokyo"),
            "only_given",
        ),
    ],
)
def test_a_dead_key_is_refused(tmp_path, sort, gadget, key):
    with pytest.raises(kotx.BadInput, match=rf"'Gadget'\].{key}: "):
        kotx.new_game("tokyo", PLAYERS, expansions=[expansion(tmp_path, sort, gadget)])


def test_the_rest_of_a_card_can_make_a_condition_true(tmp_path):
    gadget = card("Gadget", {"when": "before-turn", "once": True, "enter": True}, ENTERED)
    position = {"seats": [{"cards": ["gadget"]}, {}]}
    path = expansion(tmp_path, "cards", gadget)
    game = kotx.new_game("tokyo", PLAYERS, seed=1, expansions=[path], position=position)
    game.apply("use gadget")
    assert game.view(0).monsters[0].stars == 2  # one for entering


def test_a_new_embedded_pack_refuses_a_dead_ability(tmp_path):
    with pytest.raises(kotx.BadInput, match="never true"):
        Pack("tokyo", PLAYERS, expansions=[expansion(tmp_path, "evolutions", card("X", ENTERED))])


def test_what_was_stored_with_a_dead_ability_still_loads(tmp_path, monkeypatch):
    options = {"expansions": [expansion(tmp_path, "evolutions", card("Old", LOCK))], "seed": 1}
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr("kotx.assembly.packs.dead_parts", lambda card, city: ())
        game = kotx.new_game("tokyo", PLAYERS, record=True, **options)
        pack = Pack("tokyo", PLAYERS, **options)
    read_files.cache_clear()
    for _ in range(20):
        game.apply(game.legal_actions()[-1])
    kotx.save(game, tmp_path / "game.json")
    assert kotx.load(tmp_path / "game.json").position() == game.position()
    assert kotx.replay(kotx.load(tmp_path / "game.json").record).position() == game.position()
    assert Pack.loads(pack.dumps()).position() == pack.position()
    with pytest.raises(kotx.BadInput, match="too late"):
        kotx.new_game("tokyo", PLAYERS, **options)


@pytest.mark.parametrize("game", CITIES)
def test_every_bundled_card_passes(game):
    content = load_content(game)
    evolutions = [card for deck in content.evolutions.values() for card in deck]
    for each in (*content.cards, *content.tokens, *evolutions):
        assert not [*dead_parts(each, content.city)], each.name


@pytest.mark.parametrize(
    ("seeds", "tries_if_refused"),
    [
        (range(12), 2),
        *(pytest.param(range(n, 600, 4), 20, marks=pytest.mark.slow) for n in range(4)),
    ],
)
def test_a_generated_ability_either_changes_some_game_or_is_refused(seeds, tries_if_refused):
    for seed in seeds:
        city, gadget = random_card(random.Random(seed))
        if not any(dead_parts(gadget, city)):
            assert not idle_effects(city, gadget, 20000), (seed, gadget)
        elif not needs_an_early_loss(gadget):
            assert idle_effects(city, gadget, tries_if_refused), (seed, gadget)


def needs_an_early_loss(gadget):
    """As the manual says, a card that waits for a loss before a rival rolls needs `before-loss`."""
    (ability,) = gadget.effects
    when = gadget.play if ability.when == "played" else ability.when
    on_rolls = ability.dice or ability.rolls or ability.one_roll or ability.locked
    return (
        (when, ability.until) == ("any-time", "end-of-turn") and ability.to != "self" and on_rolls
    )
