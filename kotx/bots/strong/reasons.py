"""The chances that the strong bot compared, and one line that says why it chose as it did."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from kotx.bots.changes import NOTHING, Change, Hit, combine
from kotx.bots.monster import STAY, game_moves
from kotx.bots.strong.bot import HOPELESS, Strong, reroll_values
from kotx.bots.strong.hands import all_hands
from kotx.bots.strong.turn import Turn, pool_of
from kotx.core.actions import Action
from kotx.core.errors import BadInput
from kotx.kaiju.view import CityView

_NEARLY = 0.999  # the most that an estimate, or a rounded figure, may claim
_SLIGHT = 1e-9
_FIXED_RULES = {
    "roll": "With too many dice for exact odds, it keeps attacks and the hearts that it can use.",
    "resolve": "It follows a fixed order, with Ouch! early unless that would cost it health.",
    "destroy": "That begins the set of targets that pays most for its Destruction faces.",
}
_OF_OFFERS = {
    "win": "for the win",
    "stars": "for the stars",
    "energy": "for the energy",
    "heal": "for the healing",
    "damage": "for the health that it saves",
    "enter": "to enter the centre",
    "leave": "to leave the centre",
    "extra_turn": "for the extra turn",
    "hits": "for what it costs its rivals",
    "points": "for what the card or effect will bring",
    "borough": "for the borough's buildings and units",
    "added": "for the faces that it gains",
    "rerolled": "for the new throw",
    "rolls": "for the extra roll",
}
_OF_DICE = {
    "attacks": "the attack",
    "hearts": "the healing",
    "energy": "the energy",
    "destruction": "the destruction",
    "celebrity": "the fame",
    "ouches": "the Ouch! faces",
    "claims": "a level of the tower",
    "draws": "an evolution draw",
    "stars": "the stars",
    **dict.fromkeys(("health", "damage", "extra_turn", "wins"), "what its cards make of the roll"),
    "shown": "what the extra dice do",
}


class Advice(NamedTuple):
    """Holds the strong bot's choice, and a sentence that says why."""

    action: Action
    reason: str


def chances(view: CityView) -> dict[Action, float]:
    """Return the seat's chance of winning after each action that the strong bot weighs, best first.

    They are exact in a plain Tokyo duel, and otherwise estimates. A chance is 1 only if the win is
    certain. Where a fixed rule decides there are none. Raise BadInput if the seat has no decision.
    """
    bot, _, turn = _consult("chances", view)
    return _stated(bot, turn)


def explain(view: CityView) -> Advice:
    """Return the strong bot's choice and its reason. Raise BadInput if the seat has no decision."""
    bot, choice, turn = _consult("explain", view)
    stated, moves = _stated(bot, turn), [*game_moves(view)]
    others = [action for action in stated if action != choice]
    if len(view.actions) == 1:
        reason = "There is no other choice."
    elif view.moment in ("keep", "draft") and choice in moves and len(moves) > 1:
        cards = (turn.appraisal.evolutions[move.args[0]] for move in moves)
        ranked = sorted(((turn.appraisal.card_points(c), c.name) for c in cards), reverse=True)
        best, second = (f"{name} at {points:.1f}" for points, name in ranked[:2])
        reason = f"It values {best} and {second}, where 1 is about a star or a health."
    elif choice not in bot.weighed:
        waiting = "It saves paid changes of dice until the free rerolls are over."
        reason = _FIXED_RULES.get(str(view.moment), waiting)
    elif choice not in stated:
        reason = "It sees no way to avoid losing, and takes what is worth most otherwise."
    elif not others:
        reason = "It sees no way to avoid losing after anything else."
    else:
        rolling = view.moment == "roll" and choice in moves
        other = next((a for a in others if a in ("stop", STAY) and choice in moves), others[0])
        why = _why_reroll(turn, choice, moves) if rolling else _why(bot, turn, choice, other)
        start = "Its chance of winning is" if turn.is_exact else "It puts its chance of winning at"
        mine, theirs = (_percent(stated[action]) for action in (choice, other))
        reason = f"{start} {mine}, against {theirs} for `{other}`{why and ', mostly '}{why}."
    return Advice(choice, reason)


def _consult(name: str, view: CityView) -> tuple[Strong, Action, Turn]:
    if not isinstance(view, CityView) or not view.actions:
        raise BadInput(f"{name}: expected the view of a monster that has a decision to make")
    bot = Strong()
    return bot, bot.choose(view), bot.turn(bot.valuation(view))


def _stated(bot: Strong, turn: Turn) -> dict[Action, float]:
    scores = {a: score for a, (score, _) in bot.weighed.items() if a in turn.view.actions}
    ranked = sorted(scores.items(), key=lambda item: -item[1])
    is_plain = turn.evaluator.is_plain  # so that no card can overturn a result
    if max(scores.values(), default=0) < HOPELESS:
        return dict.fromkeys(scores, 0.0) if is_plain else {}
    return {action: chance if is_plain else _uncertain(chance) for action, chance in ranked}


def _uncertain(chance: float) -> float:
    return max(1 - _NEARLY, min(chance, _NEARLY))


def _percent(chance: float) -> str:
    return f"{chance:.0%}" if chance in (0, 1) else f"{_uncertain(chance):.1%}"


def _why(bot: Strong, turn: Turn, choice: Action, other: Action) -> str:
    """Name the part without which the choice would lose most of its lead."""
    view, mine, theirs = turn.view, bot.weighed[choice][1], bot.weighed[other][1]

    def without(change: Change, field: str) -> Change:
        nothing: dict[str, Any] = {field: getattr(NOTHING, field)}
        return change._replace(**nothing)

    if choice.verb == "sweep":
        return "to see new cards"
    own = [
        f for f in _OF_OFFERS if getattr(mine, f) not in (getattr(theirs, f), getattr(NOTHING, f))
    ]
    pairs = {_OF_OFFERS[field]: (without(mine, field), theirs) for field in own}
    if theirs.borough:
        pairs[_OF_OFFERS["borough"]] = mine, theirs._replace(borough=mine.borough)
    if theirs.energy < 0:
        pairs["to keep its energy"] = mine, without(theirs, "energy")
    if theirs.damage > 0:
        pairs["to keep its health"] = mine, without(theirs, "damage")
    if theirs.points < 0:
        pairs["to keep the card for later"] = mine, without(theirs, "points")
    if view.moment == "yield" and STAY in (choice, other):
        pay = turn.evaluator.zones[int(turn.now.zone[turn.row, 0]) - 1]
        unpaid, healthy = Change(-pay.stars, -pay.energy), Change(heal=view.me.max_health)
        no_star = Change(hits=(Hit(view.active, stars=view.city.entry.stars),))
        pairs = {
            "because its health is low": (combine((mine, healthy)), combine((theirs, healthy)))
        }
        if choice == STAY:
            pairs = {
                "for the centre's income": (combine((mine, unpaid)), theirs),
                "to deny the attacker the star for entering": (mine, combine((theirs, no_star))),
            }
    found = turn.chances([mine, theirs, *(change for pair in pairs.values() for change in pair)])
    lead, *leads = (a - b for a, b in zip(found[::2], found[1::2], strict=True))
    return _greatest({words: lead - left for words, left in zip(pairs, leads, strict=True)})


def _why_reroll(turn: Turn, choice: Action, moves: list[Action]) -> str:
    """Name the result of the dice without which the choice would be worst beside the others."""
    view, regrets = turn.view, {}
    pool = pool_of(view.city, view.dice)
    assert pool
    hands, chance = all_hands(turn.scorer, *pool), reroll_values(view, turn.solution(pool), moves)
    for words in dict.fromkeys(_OF_DICE.values()):
        tallies = hands.tallies._asdict()
        zeros = {f: 0 * tallies[f] for f in _OF_DICE if _OF_DICE[f] == words and tallies[f].any()}
        if zeros:
            _, payoffs = turn.play_out(hands._replace(tallies=hands.tallies._replace(**zeros)))
            values = reroll_values(view, turn.solve(pool, payoffs), moves)
            aim = "for" if values[choice] <= chance[choice] + _SLIGHT else "to avoid"
            moved = abs(chance[choice] - values[choice])  # which decides if the choice stays best
            regrets[f"{aim} {words}"] = max(values.values()) - values[choice] + moved / 100
    return _greatest(regrets)


def _greatest(shares: Mapping[str, float]) -> str:
    return max((w for w in shares if shares[w] > _SLIGHT), key=shares.__getitem__, default="")
