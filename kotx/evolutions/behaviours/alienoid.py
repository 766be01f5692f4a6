"""Alienoid's evolutions."""

from kotx.cards import BuyCard, MarketRule, MoveFromDeck, Sweep, TakeFree, price
from kotx.kaiju import (
    AfterResolve,
    BeforeRoll,
    Buy,
    CardRule,
    ChangeLoss,
    CityView,
    Damage,
    Dice,
    DiscardCard,
    Draw,
    Effects,
    Forecast,
    GainEnergy,
    Held,
    NewCards,
    Offer,
    Offers,
    OnAttack,
    Pay,
    Remember,
    Roll,
    Stage,
    StartOfTurn,
    Table,
    call,
    hook,
    replace,
    resumable,
)


class PrecisionFieldSupport(MarketRule):
    """Goes through the deck, once at most, for a cheap Keep card."""

    numbers = ("cost",)
    worth = 0.7

    def can_play(self, table: Table, moment: object) -> bool:
        return bool(self.market(table).deck.next)

    def played(self, table: Table) -> Effects:
        if cards := self.market(table).deck.next:
            yield Draw(self.seat, cards, call(self.turned_up), "a power card")

    @resumable
    def turned_up(self, table: Table, card: str) -> Effects:
        """Take the card if it fits, or else discard it and go on."""
        data = self.power_card(card)
        if data.kind == "keep" and data.cost <= self.number("cost"):
            return [TakeFree(self.seat, card, "deck")]
        return MoveFromDeck(card, "discards"), self.again()


class AngerBatteries(CardRule):
    """Turns the health lost in this turn into energy."""

    numbers = ("energy",)
    worth = 0.4
    also_needs = ("turn_ending",)

    def played(self, table: Table) -> Effects:
        lost = sum(loss.amount for loss in table.losses if loss.seat == self.seat)
        yield GainEnergy(self.seat, lost * self.number("energy"), self.why)


class AdaptingTechnology(MarketRule):
    """Spends a counter for a free sweep."""

    worth = 0.2

    @hook
    def buy(self, table: Table, moment: Buy) -> Offers:
        may_sweep = table.value("may_sweep", self.seat, True)
        if may_sweep and self.market(table).cards and self.held(table).counters:
            yield self.offer(self.spend(table), Sweep(self.seat, 0))


class FunnyLookingButDangerous(CardRule):
    """DMG-5: its loss lands with the attack if there is one, and by itself if not."""

    numbers = ("twos", "damage")
    worth = 0.4

    @hook
    def on_attack(self, table: Table, event: OnAttack) -> Effects:
        return [ChangeLoss(seat, self.number("damage"), self.why) for seat in self._victims(table)]

    @hook
    def after_resolve(self, table: Table, event: AfterResolve) -> Effects:
        for seat in () if self.city.attack in event.dice else self._victims(table):
            yield Damage(seat, self.number("damage") * self.multiple(table), self.seat, self.why)

    def _victims(self, table: Table) -> list[int]:
        return table.others(self.seat) if table.faces().count("2") >= self.number("twos") else []


class ExoticArms(CardRule):
    """Stakes energy on a roll of enough smash dice."""

    numbers = ("stake", "smashes", "damage", "penalty")
    worth = 0.3

    @hook
    def before_roll(self, table: Table, moment: BeforeRoll) -> Offers:
        if not self.noted(table) and self.can_pay(table, stake := self.number("stake")):
            yield self.offer(self.note(), Remember(self.card.id), Pay(self.seat, stake, self.why))

    @hook
    def on_attack(self, table: Table, event: OnAttack) -> Effects:
        if self._won(table):
            yield GainEnergy(self.seat, self.number("stake"), self.why)
            yield from (ChangeLoss(seat, self.number("damage"), self.why) for seat in event.targets)

    @hook
    def after_resolve(self, table: Table, event: AfterResolve) -> Effects:
        """R-17: the stakes on the card and on its copy cost one loss."""
        lost = f"{self.card.id}-lost"
        if self.noted(table) and not self._won(table) and lost not in table.notes:
            stakes = max(1, table.notes.count(self.card.id))
            yield Remember(lost)
            yield Damage(self.seat, self.number("penalty") * stakes, self.seat, self.why)
        elif self._won(table) and self.city.attack not in event.dice:  # the attack was barred
            yield GainEnergy(self.seat, self.number("stake"), self.why)

    def _won(self, table: Table) -> bool:
        smashes = table.rolled_dice(singles=True).count(self.city.attack)
        return self.noted(table) and smashes >= self.number("smashes")

    def foresee(self, view: CityView, when: str) -> Forecast | None:
        if not when.startswith("use "):
            return None
        least, damage, penalty = (self.number(key) for key in ("smashes", "damage", "penalty"))
        kills = any(least < view.monsters[s].health <= least + damage for s in view.targets)
        left = view.me.health - penalty
        loss = 10 if left <= 0 else penalty * (2.5 if left <= 5 else 0.7)
        return Forecast(0.2 + (damage + 5 * kills - loss) / 2)  # three smashes are an even bet


class SuperiorAlienTechnology(MarketRule):
    """`use superior-alien-technology CARD` buys at half price, and marks the card."""

    numbers = ("cards",)
    worth = 0.6

    @hook
    def buy(self, table: Table, moment: Buy) -> Offers:
        for sale in self.sales(table, self.seat):
            yield from (way for way in self.ways_to_buy(table, sale) if way.action.verb == "use")

    @hook(zone="hand")
    def new_cards(self, table: Table, moment: NewCards) -> Offers:
        """R-6: Opportunist lets its holder buy now, so the half price would be on offer."""
        own = (self.catalogue[h.acts_as] for h in self.keep_cards(table) if h.holder == self.seat)
        if any(card.behaviour == "opportunist" for card in own):
            for card in moment.still_in(self.market(table).market):
                if (cost := price(table, self.seat, self.power_card(card))) is not None:
                    yield from self.bargains(table, BuyCard(self.seat, card, cost), [])

    @hook
    def bargains(self, table: Table, purchase: BuyCard, offers: list[Offer]) -> list[Offer]:
        half = replace(purchase, price=(purchase.price + 1) // 2, marks=(self.card.id,))
        if (
            self.power_card(purchase.card).kind == "keep"
            and len(self._marked(table)) < self.number("cards")
            and self.can_pay(table, half.price)
        ):
            return [*offers, self.offer(half, words=purchase.card)]
        return offers

    @hook(order=Stage.EARLY)  # TIM-1: before the marked cards pay
    def start_of_turn(self, table: Table, event: StartOfTurn) -> Effects:
        for held in self._marked(table):
            yield Roll(self.seat, 1, call(self.tested, held.ref), self.catalogue[held.key].name)

    @resumable
    def tested(self, table: Table, ref: str, dice: Dice) -> Effects:
        """Discard the card on a smash."""
        return [DiscardCard(self.seat, ref, self.why)] if self.city.attack in dice else ()

    def _marked(self, table: Table) -> list[Held]:
        return [
            h for h in self.keep_cards(table) if h.holder == self.seat and self.card.id in h.marks
        ]
