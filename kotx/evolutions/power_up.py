"""Power Up!: each monster's own deck of evolutions, drawn at the start and on three hearts."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Annotated

import attrs

from kotx.evolutions.decks import EvolutionDeck, pooled
from kotx.evolutions.draft import Deal
from kotx.evolutions.events import (
    EvolutionDrawn,
    EvolutionPlayed,
    EvolutionReturned,
    EvolutionsShuffled,
    HandDiscarded,
)
from kotx.evolutions.hand import OWN_MOMENT, Hand, OwnMoment, missed_listeners
from kotx.evolutions.piles import NAME, EvolutionsView, Piles, State, redeal, with_piles
from kotx.kaiju import (
    AfterResolve,
    Basis,
    CardRule,
    CardSource,
    Choose,
    Deck,
    DiceCount,
    Draw,
    Effects,
    Game,
    Held,
    Keys,
    Offer,
    Offers,
    OnElimination,
    Pay,
    Position,
    Rng,
    StartOfGame,
    Step,
    Table,
    between,
    call,
    cards_in_play,
    frozen_dict,
    hook,
    known,
    less,
    replace,
    resumable,
    step,
    without,
)

_Listed = tuple[Annotated[str, known("evolution")], ...]


@attrs.frozen
class PowerUp:
    """The rule for drawing: `hearts` hearts in a roll draw `draw` evolutions, and one is kept."""

    hearts: DiceCount
    draw: Annotated[int, between(1, 8)]
    basis: Basis


@step("evolutions.discard-hand")
class DiscardHand(Step):
    """Discard a monster's hand of evolutions, without revealing the secret ones."""

    seat: int

    def run(self, game: Game[Table]) -> None:
        plugin = game.rules.plugins[NAME]
        piles = plugin.state(game.table)[self.seat]
        if piles.hand:
            game.events.append(HandDiscarded(self.seat, len(piles.hand)))
        discards, spent = piles.discards + piles.hand, piles.spent + piles.shown
        piles = replace(piles, hand=(), shown=(), discards=discards, spent=spent)
        plugin.update(game, with_piles(game.table, self.seat, piles))


class Evolutions(CardSource[State]):
    """The plugin for Power Up!, named `evolutions`. It keeps the decks, hands and discards."""

    name = NAME
    word = "evolution"
    seat_keys: Keys = {  # noqa: RUF012
        **dict.fromkeys(("hand", "evolution_deck", "evolution_discards"), _Listed),
        "evolution_deck_shuffled": bool,
        **dict.fromkeys(("evolution_shown", "evolution_spent"), _Listed),
    }

    def __init__(self, rules: PowerUp, decks: Sequence[EvolutionDeck], draft: bool) -> None:
        self.rules = rules
        self.draft = draft
        self.seats = [seat for seat, deck in enumerate(decks) if deck.cards]
        self.own_decks = [deck.ids for deck in decks]
        if draft:
            pool = pooled(decks)
            decks = [pool if deck.cards else deck for deck in decks]
        self.decks = [deck.ids for deck in decks]
        """All that each seat could come to have."""
        self.cards = tuple(frozen_dict({card.id: card for _, card in deck.cards}) for deck in decks)
        self.keys = [{card.id: key for key, card in deck.cards} for deck in decks]
        self.catalogue = {key: card for deck in decks for key, card in deck.cards}
        self._hand_rules = lru_cache(maxsize=4096)(self._name_hand_rules)
        self._has_own_moment = cache(self._find_own_moment)

    # Drawing.

    @hook
    def start_of_game(self, table: Table, event: StartOfGame) -> Effects:
        """PU-2: each monster draws its first evolution."""
        return [*([Deal()] if self.draft else []), *(call(self.draw, seat) for seat in self.seats)]

    @hook
    def after_resolve(self, table: Table, event: AfterResolve) -> Effects:
        """PU-3: enough hearts draw another."""
        seat = event.seat
        if event.dice.count(table.city.heal) >= self.rules.hearts and seat in self.seats:
            return [call(self.draw, seat)]
        return ()

    @resumable
    def draw(self, table: Table, seat: int) -> Effects:
        """PU-6: draw one card at a time, from the discards once the deck is empty."""
        if not table.in_game(seat):
            return
        piles = self.state(table)[seat]
        if len(piles.drawn) < self.rules.draw and not piles.deck.next:
            lasting = [
                h.id
                for h in cards_in_play(table)
                if h.owner == seat and h.key in self.catalogue and h.zone == "effect"
            ]
            pool = less(piles.discards, lasting)  # PU-9: those stay face up
            left = less(piles.discards, pool)
            piles = replace(piles, deck=Deck(pool=pool), discards=left, spent=left)
            yield self.store(with_piles(table, seat, piles))
            if pool:
                yield EvolutionsShuffled(seat, len(pool))
        if len(piles.drawn) < self.rules.draw and piles.deck.next:
            yield Draw(seat, piles.deck.next, call(self.take, seat), "an evolution")
        else:
            yield Choose(call(self.keepable, seat), "keep", secret=True)

    @resumable
    def take(self, table: Table, seat: int, card: str) -> Effects:
        """Take a drawn card off the deck, and go on drawing."""
        piles = self.state(table)[seat]
        piles = replace(piles, deck=piles.deck.after_drawing(card), drawn=(*piles.drawn, card))
        return self.store(with_piles(table, seat, piles)), call(self.draw, seat)

    @resumable
    def keepable(self, table: Table, seat: int) -> Offers:
        """Offer each drawn card."""
        drawn = self.state(table)[seat].drawn
        return [Offer(seat, f"keep {card}", call(self.keep, seat, card)) for card in drawn]

    @resumable
    def keep(self, table: Table, seat: int, card: str) -> Effects:
        """Put one drawn card in the hand, and discard the others unseen."""
        piles = self.state(table)[seat]
        discards = piles.discards + without(piles.drawn, card)
        kept = replace(piles, drawn=(), hand=(*piles.hand, card), discards=discards)
        return self.store(with_piles(table, seat, kept)), EvolutionDrawn(seat, len(piles.drawn))

    # Playing.

    def play(self, game: Game[Table], seat: int, card_id: str, price: int) -> None:
        """Move a card from the hand into play, or to the discards, and queue its effects."""
        piles, card = self.state(game.table)[seat], self.cards[seat][card_id]
        piles = replace(
            piles, hand=without(piles.hand, card_id), shown=less(piles.shown, [card_id])
        )
        piles = (
            replace(piles, in_play=(*piles.in_play, card_id))
            if card.stays
            else _spend(piles, card_id)
        )
        self.update(game, with_piles(game.table, seat, piles))
        game.events.append(EvolutionPlayed(seat, card_id, card.name, card.basis))
        # Numbered by seat, so that two monsters' copies act in an order that a position keeps.
        effects = self.runtime.bring_into_play(game, seat, self.keys[seat][card_id], seat)
        game.push(*([Pay(seat, price, card.name)] if price else []), *effects)

    @hook
    def on_elimination(self, table: Table, event: OnElimination) -> Effects:
        """PU-10: its hand is discarded."""
        return [DiscardHand(event.seat)] if self.state(table)[event.seat].hand else ()

    # For the card runtime.

    def keys_for(self, seat: int) -> Mapping[str, str]:
        return self.keys[seat]

    def give(self, game: Game[Table], seat: int, key: str) -> None:
        """Put a card from a monster's discards or deck into its hand, for all to see."""
        piles, card = self.state(game.table)[seat], self.catalogue[key]
        gone, deck = [card.id], piles.deck
        source = "discards" if card.id in piles.discards else "deck"
        if source == "discards":
            piles = replace(
                piles, discards=less(piles.discards, gone), spent=less(piles.spent, gone)
            )
        elif card.id in deck.cards:
            piles = replace(piles, deck=Deck(pool=less(deck.cards, gone)))
        else:
            return
        piles = replace(piles, hand=(*piles.hand, card.id), shown=(*piles.shown, card.id))
        self.update(game, with_piles(game.table, seat, piles))
        game.events.append(EvolutionReturned(seat, card.id, card.name, source))

    def put_back(self, game: Game[Table], held: Held) -> None:
        piles = self.state(game.table)[held.owner]
        piles = _spend(replace(piles, in_play=without(piles.in_play, held.id)), held.id)
        self.update(game, with_piles(game.table, held.owner, piles))

    def rule_of(self, seat: int, card: str, original: str | None = None) -> CardRule:
        """Make the rule that a seat's card has once it is played, or as a copy of that key."""
        held = Held(self.keys[seat][card], seat, seat)
        return self.runtime.rule(self.runtime.name_of(held, original))

    def rules_once_played(self, seat: int, card: str) -> list[CardRule]:
        """Make a card's own rule, and its rule as a copy of each evolution that it might copy."""
        own = self.rule_of(seat, card)
        originals = [key for key in self.catalogue if own.can_copy and key != own.key]
        return [own, *(self.rule_of(seat, card, key) for key in originals)]

    def might_hold(self, state: State, seat: int) -> tuple[str, ...]:
        """Return the cards that could be in a seat's hand, for all that the others know."""
        piles = state[seat]
        if len(piles.hand) == len(piles.shown):
            return piles.shown
        face_up = tuple(
            card for p in (state if self.draft else (piles,)) for card in p.in_play + p.spent
        )
        return _less(self.decks[seat], face_up)

    def in_force(self, state: State) -> Sequence[str]:
        names: list[str] = []
        for seat in self.seats:
            if state[seat].hand:
                names += self._hand_rules(seat, self.might_hold(state, seat))
        return names

    def _name_hand_rules(self, seat: int, cards: tuple[str, ...]) -> list[str]:
        windows = {str(self.cards[seat][card].play) for card in cards}
        windows |= {f"{OWN_MOMENT}:{card}" for card in cards if self._has_own_moment(seat, card)}
        return sorted(f"{NAME}/{seat}/{window}" for window in windows)

    def _find_own_moment(self, seat: int, card: str) -> bool:
        return any(map(missed_listeners, self.rules_once_played(seat, card)))

    def same_rules(self, old: State, new: State) -> bool:
        for seat in self.seats:  # who is asked rests only on what is public
            a, b = old[seat], new[seat]
            if len(a.hand) != len(b.hand) or a.shown != b.shown:
                return False
            if a.spent != b.spent or a.in_play != b.in_play:
                return False
        return True

    def rule(self, name: str) -> Hand:
        _, seat, window = name.split("/")
        return (OwnMoment if window.startswith(OWN_MOMENT) else Hand)(self, int(seat), window)

    def needs(self) -> Iterator[str]:
        return super().needs() if self.seats else iter(())

    # Views and positions.

    def view(self, table: Table, seat: int) -> EvolutionsView:
        return self._view_with(table, self.state(table)[seat])

    def public_view(self, table: Table) -> EvolutionsView:
        return self._view_with(table, Piles())

    def _view_with(self, table: Table, own: Piles) -> EvolutionsView:
        secret = own.hand, own.drawn, own.discards, tuple(sorted(own.deck.cards))
        public = tuple([piles.public() for piles in self.state(table)])
        return EvolutionsView(*secret, public, self.rules.hearts, self.cards)

    def redeal(self, table: Table, seat: int, rng: Rng) -> State:
        state = [*self.state(table)]
        others = [other for other in self.seats if other != seat]
        for group in [others] if self.draft else [[other] for other in others]:
            for other, piles in zip(group, redeal([state[n] for n in group], rng), strict=True):
                state[other] = piles
        own = state[seat].deck.cards
        state[seat] = (
            replace(state[seat], deck=Deck((), tuple(sorted(own)))) if own else state[seat]
        )
        return tuple(state)

    def words(self) -> Mapping[str, Sequence[str]]:
        return {"evolution": [*{card: None for cards in self.cards for card in cards}]}

    def start(self, table: Table, position: Position) -> State:
        """A deck that is not given is the monster's other cards, shuffled."""
        state = [self._read_piles(given) for given in position.seats]
        for seat, given in enumerate(position.seats):
            if "evolution_deck" not in given:
                free = Counter(self.decks[seat]) - Counter(self._placed(state, seat))
                unplaced = Counter(self.own_decks[seat]) - Counter(state[seat].cards)
                pool = tuple((unplaced & free).elements())
                state[seat] = replace(state[seat], deck=Deck(pool=pool))
        return tuple(state)

    def _read_piles(self, given: Keys) -> Piles:
        deck = given.get("evolution_deck", ())
        return Piles(
            deck=Deck(pool=deck) if given.get("evolution_deck_shuffled") else Deck(top=deck),
            hand=given.get("hand", ()),
            discards=given.get("evolution_discards", ()),
            shown=given.get("evolution_shown", ()),
            spent=given.get("evolution_spent", ()),
            in_play=given.get(NAME, ()),
        )

    def _placed(self, state: Sequence[Piles], seat: int) -> list[str]:
        """Return the cards that come from the same deck as a seat's."""
        return [card for piles in (state if self.draft else [state[seat]]) for card in piles.cards]

    def faults(self, table: Table) -> Iterator[str]:
        for seat, (player, piles) in enumerate(zip(table.players, self.state(table), strict=True)):
            too_many = dict.fromkeys(
                less((*self._placed(self.state(table), seat),), self.decks[seat])
            )
            for card in (card for card in too_many if card in piles.cards):
                if card in self.cards[seat]:
                    yield f"{player.id}: {card} is in two places"
                else:
                    yield f"{player.id}: {card} is not an evolution of {player.monster or 'it'}"
            for card in less(piles.shown, piles.hand):
                yield f"{player.id}.evolution_shown: {card} is not in `hand`"
            for card in less(piles.spent, piles.discards):
                yield f"{player.id}.evolution_spent: {card} is not in `evolution_discards`"
            if piles.hand and not table.may_hold(seat):
                yield f"{player.id}: an eliminated monster has no evolutions"

    def describe_seat(self, table: Table, seat: int) -> Keys:
        piles = self.state(table)[seat]
        seen = {"evolution_shown": piles.shown, "evolution_spent": piles.spent}
        return {key: [*cards] for key, cards in seen.items() if cards} | {
            "hand": [*piles.hand],
            "evolution_deck": [*piles.drawn, *piles.deck.cards],
            "evolution_deck_shuffled": bool(piles.deck.pool),
            "evolution_discards": [*piles.discards],
        }


_less = lru_cache(maxsize=4096)(less)


def _spend(piles: Piles, card: str) -> Piles:
    return replace(piles, discards=(*piles.discards, card), spent=(*piles.spent, card))
