"""Expansion files written from Python data, and short games to try their cards in."""

import json

import kotx

NOTHING = "1 1 2 2 3 3"
SMASH = "smash smash 1 1 2 2"


def inline(value):
    """Return a value as inline TOML."""
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {inline(v)}' for key, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(inline, value)) + "]"
    return json.dumps(value)


def write(path, **tables):
    """Write an expansion file, and return its path."""
    path.write_text("".join(f"{k.replace('_', '-')} = {inline(v)}\n" for k, v in tables.items()))
    return path


def card(name, *effects, **keys):
    """Return a card's data: by default a free Keep card, or a permanent evolution."""
    usual = {"name": name, "kind": "keep", "cost": 0, "basis": "adapted"}
    return usual | {"effects": [*effects]} | keys


def token(name, *effects, **keys):
    return {"name": name, "basis": "adapted", "effects": [*effects], **keys}


def duel(path, me=None, rival=None, dice=(), table=None, monster="rob", **options):
    """Begin a game of two in Tokyo. It waits at every decision, and between turns."""
    position = {"seats": [me or {}, rival or {}], **(table or {})}
    options = {"seed": 1, "tower": False, "stepwise": True, "position": position, **options}
    dice = [*dice, *[NOTHING] * 4]
    return kotx.new_game("tokyo", [monster, "mantis"], expansions=[path], dice=dice, **options)


def reach(game, action):
    """Do the passive thing until an action is legal. Return False if the turn ends first."""
    if game.legal_actions() == ("begin",) and action != "begin":
        game.apply("begin")
    while action not in game.legal_actions():
        if game.over or game.legal_actions() == ("begin",):
            return False
        game.apply(game.legal_actions()[0])
    return True


def take(game, *actions):
    """Take each action as soon as it is legal, within one turn."""
    for action in actions:
        assert reach(game, action), f"{action} was never legal"
        game.apply(action)


def turn(game, *actions):
    """Play to the end of a turn with these actions. Return the keys of each seat."""
    if game.legal_actions() == ("begin",):
        game.apply("begin")
    take(game, *actions)
    reach(game, "begin")
    return [*game.position()["seats"].values()]
