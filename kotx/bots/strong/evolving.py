"""Which evolution to keep, and when to play one."""

from math import fsum

from kotx.bots.shopping import LOW_HEALTH
from kotx.bots.strong.outlook import Change, Outlook
from kotx.bots.strong.values import gained, lasting, points
from kotx.core.actions import Action
from kotx.evolutions import Evolutions
from kotx.kaiju import BeforeLoss, Card
from kotx.kaiju.view import CityView


def best_evolution(view: CityView) -> Action | None:
    seen = view.plugins.get(Evolutions.name)
    texts = seen.cards[view.seat] if seen else {}
    offers: dict[Action, Card] = {
        offer: texts[card]
        for offer in view.actions
        if offer.startswith(("keep ", "play ")) and (card := offer.args[0]) in texts
    }
    if not offers:
        return None
    outlook = Outlook(view)
    if view.moment == "keep":
        return max(offers, key=lambda keep: _promise(outlook, offers[keep]))
    return next((play for play, card in offers.items() if _is_time(outlook, card)), None)


def _promise(outlook: Outlook, card: Card) -> float:
    once = fsum(points(outlook, ability) for ability in card.effects if ability.when == "played")
    return once + lasting(outlook, card)


def _is_time(outlook: Outlook, card: Card) -> bool:
    me, about = outlook.me, outlook.view.about
    if card.play == "at-zero":
        return True
    if card.kind == "temporary" and card.behaviour:  # it is taken to be help in need
        loss = about.amount if isinstance(about, BeforeLoss) else 0
        return me.health <= LOW_HEALTH + 2 or loss >= me.health
    change = gained(outlook, card)
    if card.kind == "temporary" and change.heal and not change.win:
        wasted = min(change.heal, LOW_HEALTH) > me.max_health - me.health
        if wasted and outlook.after(change) < 1:
            return False
    return outlook.after(change) > outlook.after(Change())
