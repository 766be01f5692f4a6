"""Which of its power cards' and tokens' offers the brawler takes."""

from kotx.bots.shopping import LOW_HEALTH, worth
from kotx.cards import CardsView
from kotx.core.actions import Action
from kotx.core.chance import Dice
from kotx.kaiju import BeforeLoss
from kotx.kaiju.view import CityView
from kotx.new_york.board import BOROUGH_OF
from kotx.new_york.view import NewYorkView


def best_use(
    view: CityView, seen: CardsView, choices: list[Action], unwanted: Dice
) -> Action | None:
    uses = [choice for choice in choices if choice.verb == "use"]

    def named(use: Action) -> float:
        return worth(view, seen.cards[use.args[1]])

    if losses := [use for use in uses if use.args[:1] == ("tesla-cannon",)]:
        return min(losses, key=named)
    mimic = seen.seats[view.seat].held("mimic")
    if mimic and not mimic.copying and (models := [u for u in uses if u.args[:1] == ("mimic",)]):
        return max(models, key=named)
    # Of a card's offers that differ in a number, the largest is the last.
    return next((use for use in reversed(uses) if _helps(view, use, unwanted)), None)


def _helps(view: CityView, use: Action, unwanted: Dice) -> bool:
    me, city = view.me, view.city
    loss = view.about.amount if isinstance(view.about, BeforeLoss) else 0
    low = me.health - loss <= LOW_HEALTH
    match use.args:
        case ["wings"]:
            return low or loss > 1
        case ["rapid-healing"] | ["of-another-world", _]:
            return low
        case ["carapace"]:
            return loss >= me.health
        case ["poison" | "web" | "background-dweller"]:
            return True
        case ["shrink" | "curse"]:
            return not low or me.inside
        case ["energy-drink" | "smoke-cloud"]:
            return not view.rolls_left and 2 * len(unwanted) >= len(view.dice)
        case ["psychic-probe", face]:
            return face == city.attack and me.inside != view.monsters[view.active].inside
        case ["stretchy" | "plot-twist" | "chameleon", old, new]:
            return old in unwanted and new == city.attack
        case ["artificial-heart" | "universal-soldier", new, dice]:
            return new != city.heal and int(dice) <= unwanted.count(city.heal)
        case ["hailing-cabs"]:
            return isinstance(view, NewYorkView) and bool(view.units[BOROUGH_OF[me.place]])
    return False
