"""Why the strong bot chose as it did, in one line, from the figures that it compared."""

from collections import defaultdict
from collections.abc import Mapping
from math import fsum
from typing import Any, NamedTuple

from kotx.bots.changes import NOTHING, replace_dice
from kotx.bots.monster import Weighed, game_moves
from kotx.bots.strong import boroughs
from kotx.bots.strong.bot import Strong, can_solve, rerolls_left, way_out
from kotx.bots.strong.evaluator import Evaluator
from kotx.bots.strong.hands import Tally
from kotx.bots.strong.turn import TurnSolver, pool_of
from kotx.bots.strong.yielding import weigh_yield
from kotx.bots.valuation import Valuation
from kotx.core.actions import PASS, Action
from kotx.core.chance import Dice
from kotx.core.errors import BadInput
from kotx.kaiju.view import CityView
from kotx.new_york.view import NewYorkView

_FIXED_RULES = {
    "roll": "With too many dice for exact odds, it keeps attacks and the hearts that it can use.",
    "resolve": "It follows a fixed order, with Ouch! early unless that would cost it health.",
    "destroy": "That begins the set of targets that pays most for its Destruction faces.",
}
_GAINS = {
    "win": "the win",
    "stars": "the stars",
    "energy": "the energy",
    "heal": "the healing",
    "damage": "the health that it saves",
    "enter": "entering the centre",
    "leave": "leaving the centre",
    "hits": "what it costs its rivals",
    "points": "its estimate of what the card or effect will bring",
}


class Advice(NamedTuple):
    """Holds the strong bot's choice, and a sentence that says why."""

    action: Action
    reason: str


def explain(view: CityView) -> Advice:
    """Return the strong bot's choice and its reason. Raise BadInput if the seat has no decision."""
    if not isinstance(view, CityView) or not view.actions:
        raise BadInput("explain: expected the view of a monster that has a decision to make")
    bot = Strong()
    choice, valuation, moves = bot.choose(view), Valuation(view), [*game_moves(view)]
    if len(view.actions) == 1:
        reason = "There is no other choice."
    elif choice not in moves:
        reason = _offer(bot, valuation, choice, bot.weighed)
    elif len(moves) == 1:
        reason = "No offer would raise its chance of winning now."
    elif view.moment in ("keep", "draft"):
        cards = (valuation.evolutions[move.args[0]] for move in moves)
        ranked = sorted(cards, key=valuation.card_points, reverse=True)
        best, second = (f"{card.name} at {valuation.card_points(card):.1f}" for card in ranked[:2])
        reason = f"It values {best} and {second}, where 1 is about a star or a health."
    elif view.moment == "roll" and can_solve(view):
        reason = _reroll(view, choice, moves)
    elif view.moment == "yield" and "stay" in moves:
        reason = weigh_yield(valuation, way_out(view, moves)).reason
    elif view.moment in _FIXED_RULES or not isinstance(view, NewYorkView):
        reason = _FIXED_RULES[str(view.moment)]
    else:
        other = boroughs.best_borough(view, [move for move in moves if move != choice])
        reason = f"It weighs each borough's buildings against its units. Next best is `{other}`."
    return Advice(choice, reason)


def _offer(bot: Strong, valuation: Valuation, choice: Action, weighed: Weighed) -> str:
    others = {offer: gain for offer, (gain, _) in weighed.items() if offer != choice}
    if not others:
        return "It saves paid changes of dice until the free rerolls are over."
    other, (gain, change) = max(others, key=others.__getitem__), weighed[choice]
    name = f"`{other}`" if other in valuation.view.actions else "declining"
    now = Evaluator(valuation).after(valuation.baseline())
    if not now:
        return f"It faces elimination as things stand, and rates this no worse than {name}."
    ends_turn = change.ends_turn or weighed[other][1].ends_turn
    if ends_turn or change.changes_dice or weighed[other][1].changes_dice:
        lead = f"{gain - others[other]:.1%}"
        verdict = "as good as" if lead == "0.0%" else f"{lead} likelier to win than"
        basis = "what its turn would bring" if ends_turn else "the dice that each leaves"
        return f"By {basis}, it rates this {verdict} {name}."
    sentence = _chances(now + gain, now + others[other], name)
    parts: dict[Any, Any] = {
        words: change._replace(**{field: getattr(NOTHING, field)})
        for field, words in _GAINS.items()
    }
    alone, without = bot.gains(valuation, {PASS: change})[PASS], bot.gains(valuation, parts)
    if gain > alone + 1e-9:
        return f"{sentence}, counting what it can buy next."
    most = min(without, key=without.__getitem__)
    return f"{sentence}, mostly for {most}." if without[most] < alone else f"{sentence}."


def _reroll(view: CityView, choice: Action, moves: list[Action]) -> str:
    """Compare a reroll with stopping, or else with the best other reroll."""
    turn = TurnSolver(view)
    keeps = turn.solution(*pool_of(view.city, view.dice)).keeps(view.dice, rerolls_left(view))
    kept = {move: replace_dice(view.dice, move.args) for move in moves}
    others = (move for move in moves if move != choice and kept[move] in keeps)
    other = max(others, key=lambda move: (move == "stop", keeps[kept[move]]))
    mine, theirs = _outcomes(turn, kept[choice]), _outcomes(turn, kept[other])
    shift = {tally: mine.get(tally, 0) - theirs.get(tally, 0) for tally in {**mine, **theirs}}
    names = {
        "attacks": f"{view.city.attack} faces",
        "hearts": f"{view.city.heal} faces",
        "claims": "tower levels",
        "stars": "stars",
        "ouches": "ouch faces",
        "extra_turn": "extra turns",
        "wins": "wins by a card",
        **{face: f"{face} faces" for face in ("energy", "destruction", "celebrity")},
    }

    faces = {face for tally in shift for face in tally.extra}
    more = {f: fsum(p * tally.extra.count(f) for tally, p in shift.items()) for f in faces}
    extra = {face: mean for face, mean in more.items() if abs(mean) >= 0.01}
    names |= {face: f"{face} faces" for face in sorted(extra)}

    def without(tally: Tally, field: str) -> Tally:
        if field in extra:
            return tally._replace(extra=(), times=()) if field in tally.extra else tally
        zero: dict[str, Any] = {field: False}
        return tally._replace(**zero)

    def share(field: str) -> float:
        """Return how much of the gap between the two chances would go if a field were 0."""
        return fsum(
            p * (turn.result(tally)[0] - turn.result(without(tally, field))[0])
            for tally, p in shift.items()
        )

    def amount(field: str) -> str:
        mean = extra.get(field) or fsum(p * getattr(tally, field) for tally, p in shift.items())
        size = f"{abs(mean):.{1 if abs(mean) >= 0.1 else 2}f}"
        return f"{size} {'more' if mean > 0 else 'fewer'} {names[field]}"

    shares = {field: share(field) for field in names}
    gained, lost = max(shares, key=shares.__getitem__), min(shares, key=shares.__getitem__)
    sentence = _chances(keeps[kept[choice]], keeps[kept[other]], f"`{other}`")
    if shares[gained] <= 1e-9:
        return f"{sentence}."
    price = f", which outweighs {amount(lost)}" if shares[lost] < -1e-9 else ""
    return f"{sentence}: it expects {amount(gained)}{price}."


def _outcomes(turn: TurnSolver, kept: Dice) -> Mapping[Tally, float]:
    """Return the chance of each result, if the bot keeps these dice and then rerolls as it does."""
    view, size = turn.view, len(turn.view.dice)
    city = view.city
    solution = turn.solution(*pool_of(city, view.dice))
    dice = [city.die_of(face) for face in view.dice]
    hands = {kept: 1.0}
    for left in reversed(range(rerolls_left(view) * (len(kept) < size))):
        for count in range(size):
            for hand in [hand for hand in hands if len(hand) == count]:
                lacking = dice.copy()
                for face in hand:
                    lacking.remove(city.die_of(face))
                faces = lacking[0].sides
                chance = hands.pop(hand) / len(faces)
                for face in faces:
                    more = replace_dice(hand, (), (face,))
                    hands[more] = hands.get(more, 0) + chance
        thrown, hands = hands, defaultdict(float)
        for hand, chance in thrown.items():
            hands[solution.keep(hand, left)] += chance
    tallies: dict[Tally, float] = defaultdict(float)
    for hand, chance in hands.items():
        tallies[turn.scorer.tally(hand)] += chance
    return tallies


def _chances(chosen: float, second: float, other: str) -> str:
    return f"It puts its chance of winning at {chosen:.1%}, against {second:.1%} for {other}"
