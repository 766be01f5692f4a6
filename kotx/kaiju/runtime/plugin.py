"""The plugin that keeps every card in play, and the base of the plugins that cards come from."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import cached_property, partial
from typing import Any, ClassVar, Self, TypeVar, cast

import attrs

from kotx.core.components import Keys, Position
from kotx.core.effects import Call, RuleId
from kotx.core.errors import BadInput, PluginError, describe_unknown
from kotx.core.frozen import frozen_dict
from kotx.core.game import Game
from kotx.core.hooks import Effects
from kotx.core.plain import IN_CATALOGUE
from kotx.core.plugins import Plugin, hook, hook_options
from kotx.core.steps import Step
from kotx.core.table import replace
from kotx.kaiju.base.damage import unfinished_losses
from kotx.kaiju.base.hooks import OnElimination
from kotx.kaiju.base.stages import Stage
from kotx.kaiju.base.table import City, Table
from kotx.kaiju.runtime import positions
from kotx.kaiju.runtime.card import Card
from kotx.kaiju.runtime.effects import DiscardAll
from kotx.kaiju.runtime.events import CardCopied, CardMarked, CountersChanged, LastingEffectChanged
from kotx.kaiju.runtime.held import (
    END_OF_BLOW,
    IN_PLAY,
    CardRuleId,
    Held,
    Zone,
    deck_of,
    id_of,
    originals,
    rule_id,
)
from kotx.kaiju.runtime.hooks import RUNTIME_HOOKS
from kotx.kaiju.runtime.interpreter import Condition, Interpreter, acts_on_victims
from kotx.kaiju.runtime.occasions import OCCASIONS, Occasion
from kotx.kaiju.runtime.rule import CardRule

S = TypeVar("S")
Cards = tuple[Held, ...]
MAX_TOKENS = MAX_LASTING_EFFECTS = 99


class CardSource(Plugin[S]):
    """The base of a plugin that keeps one kind of card in decks, hands or a market.

    Its `name` is the prefix of its cards' keys, the position key for those in play, and the section
    of a pack file that lists them, as in `[[tokyo.NAME]]`.
    """

    ignores_face_order = True
    word: ClassVar[str]
    """The noun for one of these cards in messages, such as `evolution`."""
    occasions: ClassVar[Mapping[str, Occasion]] = {}
    """The further values that `when` may have on its cards."""
    table_wide: ClassVar[bool] = False
    """True if nobody holds its cards. See `TableCards`."""
    personal: ClassVar[bool] = False
    """True if each seat has cards and piles of its own."""
    runtime: "CardsInPlay"
    """The plugin that keeps the cards once they are in play."""
    catalogue: Mapping[str, Card]
    """The data of this source's cards, by key. kotx adds those that the game's files list."""

    def adopted_by(self, runtime: "CardsInPlay", cards: Sequence[Card]) -> Self:
        """Return the copy of the plugin that serves one set of rules, with its files' cards."""
        twin, listed = copy(self), {f"{self.name}:{card.id}": card for card in cards}
        twin.runtime, twin.catalogue = runtime, {**getattr(self, "catalogue", {}), **listed}
        return twin

    def keys_for(self, seat: int) -> Mapping[str, str]:
        """Return the key of each card that a seat could have, by id. By default that is all."""
        return {} if self.table_wide else {card.id: key for key, card in self.catalogue.items()}

    def give(self, game: Game[Table], seat: int, key: str) -> None:
        """Give a monster a card for free, if the card is available. By default it always is."""
        game.push(*self.runtime.bring_into_play(game, seat, key))

    def put_back(self, game: Game[Table], held: Held) -> None:
        """Take back a card that has left play. By default nothing keeps it."""

    def on_table(self, state: S) -> Sequence[str]:
        """Return the keys of its cards that are in force for the whole table."""
        return ()

    def is_in_pile(self, seat: int, key: str, zone: Zone, table: Table) -> bool:
        """For a `personal` source: return True if a card is in a seat's `hand` or `discards`."""
        return False

    def reveal(self, seat: int, key: str, zone: Zone) -> Effects:
        """For a `personal` source: return the effects that show all that a card is in a pile."""
        return ()

    def may_bring(self, hook: str) -> bool:
        return False  # the runtime answers for every card

    def update(self, game: Game[Table], state: S) -> None:
        """Replace the plugin's state at once. Call this only from a step's `run`."""
        game.rules.store(game.table, self.name, state)


@attrs.frozen
class InPlayView:
    """The view of the `cards-in-play` plugin, which is the same for every seat."""

    held: Cards
    """Every card, pile of tokens and lasting effect in play."""
    catalogue: Mapping[str, Card] = attrs.field(repr=False, metadata=IN_CATALOGUE)
    """The data of every card in the game, by key."""
    evolutions: tuple[Mapping[str, str], ...] = attrs.field(repr=False, metadata=IN_CATALOGUE)
    """For each seat, the key of each evolution that it could have, by id."""
    on_table: tuple[str, ...] = ()
    """The keys of the cards that are in force for the whole table, such as a curse."""
    # For bots and forecasts. JSON leaves these out.
    behaviours: Mapping[str, type[CardRule]] = attrs.field(
        factory=dict, repr=False, metadata=IN_CATALOGUE
    )
    """The class of each card that has a behaviour, by key."""
    gains: tuple[tuple[int, str, int], ...] = attrs.field(
        default=(), repr=False, metadata=IN_CATALOGUE
    )
    """The seat, kind and amount of each gain in this turn."""


class CardsInPlay(Plugin[Cards]):
    """Keeps what is in play, and builds the rule of every source's cards."""

    name = IN_PLAY
    new_hooks = (*RUNTIME_HOOKS,)
    ignores_face_order = True

    def __init__(
        self,
        city: City,
        seats: range,
        plugins: Sequence[Plugin[Any]],
        cards: Mapping[str, Sequence[Card]],
        behaviours: Mapping[str, type[CardRule]],
    ) -> None:
        """Adopt each source among `plugins`. `cards` has `tokens`, and each source's section."""
        self.city = city.with_dice_of(plugins)
        self.seats = seats
        self.behaviours = behaviours
        found = (plugin for plugin in plugins if isinstance(plugin, CardSource))
        sources = [source.adopted_by(self, cards.get(source.name, ())) for source in found]
        self.sources = {source.name: source for source in sources}
        self.plugins = [self.sources.get(plugin.name, plugin) for plugin in plugins]
        """The game's other plugins, with the adopted copy of each source."""
        tokens = {f"tokens:{token.id}": token for token in cards.get("tokens", ())}
        self.tokens = {token.id: key for key, token in tokens.items()}
        self.catalogue = {k: card for s in sources for k, card in s.catalogue.items()} | tokens
        self._shown = frozen_dict(self.catalogue)
        own = [source for source in sources if source.personal]
        self.own_cards = tuple(
            frozen_dict(
                {card: key for source in own for card, key in source.keys_for(seat).items()}
            )
            for seat in seats
        )
        self.seat_keys = positions.seat_keys([s for s in sources if not s.table_wide])
        self._table_wide = [source for source in sources if source.table_wide]

    # Cards and their rules.

    def key_of(self, seat: int, card: str, asker: object) -> str:
        """Return the key of a power card or of a seat's evolution, or raise PluginError."""
        keys = {i: key for s in self.sources.values() for i, key in s.keys_for(seat).items()}
        if card not in keys and card not in keys.values():
            raise PluginError(f"{asker}: {describe_unknown('card', card, keys)}")
        return keys.get(card, card)

    def source_of(self, key: str) -> CardSource[Any]:
        """Return the plugin that a card comes from."""
        return self.sources[deck_of(key)]

    def behaviour_of(self, key: str) -> type[CardRule]:
        """Return the class of a card's rule."""
        behaviour = self.catalogue[key].behaviour
        return self.behaviours[behaviour] if behaviour else CardRule

    def occasions_of(self, key: str) -> Mapping[str, Occasion]:
        """Return the values that `when` may have on a card."""
        source = self.sources.get(deck_of(key))
        return {**OCCASIONS, **source.occasions} if source and source.occasions else OCCASIONS

    def rules_for_all(self, key: str, zone: Zone) -> list[CardRuleId]:
        """Return the ids that put a card that nobody holds in force: one rule for each seat."""
        return [rule_id(Held(key, seat, seat, 0, zone)) for seat in self.seats]

    def first_effects(self, game: Game[Table], held: Held, acts_as: str | None = None) -> Effects:
        """Return what a card does as it comes into play, or becomes a copy of that key."""
        rule = cast(Interpreter, game.rules.rule(rule_id(held, acts_as)))
        return rule.first_effects(game.table)

    def rule(self, name: RuleId) -> Interpreter:
        ident = CardRuleId(*name)
        if (key := ident.acts_as) not in self.catalogue:
            raise BadInput(f"this game has no card {id_of(key)!r}")
        behaviour = self.behaviour_of(key)(ident, self.catalogue, self.city)
        source = self.sources.get(deck_of(key))
        is_personal = source is not None and source.personal
        in_a_pile = ident.zone in ("market", "table", "hand", "discards")
        condition: Condition | None = None
        reveal: tuple[Step, ...] = ()
        if source and is_personal and in_a_pile:  # it is in force whether or not it is there
            condition = partial(source.is_in_pile, ident.holder, key, ident.zone)
            reveal = tuple(source.reveal(ident.holder, key, ident.zone))
        elif self._may_silence:
            condition = behaviour.works
        noun, has_holder = source.word if source else "card", is_personal or not in_a_pile
        return Interpreter(behaviour, self.occasions_of(key), noun, condition, has_holder, reveal)

    def in_force(self, state: Cards) -> Sequence[RuleId]:
        ids = []
        for held in state:
            ids.append(rule_id(held))
            if held.original and self._copy_counts(state, held):
                ids.append(rule_id(held, held.acts_as))
        return ids

    def _copy_counts(self, state: Cards, copy: Held) -> bool:
        """CARD-3: some cards add nothing to a monster that also has the original."""
        key = copy.acts_as
        has_it = any((h.key, h.holder, h.zone) == (key, copy.holder, "play") for h in state)
        return self.catalogue[key].stacks or not has_it

    def may_bring(self, hook: str) -> bool:
        return hook in self._possible_hooks

    @cached_property
    def _possible_hooks(self) -> set[str]:
        hooks = {"before_turn", "start_of_turn"}  # to play a permanent card, and to end effects
        for key, card in self.catalogue.items():
            for name, options in hook_options(self.behaviour_of(key)).items():
                hooks.update(options.on or (name,))
            occasions = self.occasions_of(key)
            for when in (str(card.play), *(ability.when for ability in card.effects)):
                hooks.update(occasions[when].hooks if when in occasions else ())
        return hooks

    @cached_property
    def _may_silence(self) -> bool:
        """Whether anything could listen to `card_works`. If not, no card need ask."""
        return any(
            plugin.may_bring("card_works")
            or any(n.hook == "card_works" for n in plugin.listeners())
            for plugin in (self, *self.plugins)
        )

    def awake(self, state: Cards) -> bool:
        return bool(state)

    def needs(self) -> Iterator[str]:
        return iter(())  # each card says what it needs

    @hook(order=Stage.EARLY)
    def on_elimination(self, table: Table, event: OnElimination) -> Effects:
        """CARD-6, PU-10: its cards go before any could react to its end."""
        return [DiscardAll(event.seat)]

    # Changing what is in play. These are for steps.

    def update(self, game: Game[Table], cards: Cards) -> None:
        """Replace what is in play. Health drops to any maximum that has fallen."""
        game.rules.update(game, self.name, cards)

    def add(self, game: Game[Table], held: Held) -> Held:
        """Put something in play under a free number, and return it."""
        cards = self.state(game.table)
        held = positions.numbered(cards, held)
        if held.number < MAX_LASTING_EFFECTS:
            self._report_effect(game, held, True)
            self._report_details(game, None, held)
            self.update(game, (*cards, held))
        return held

    def swap(self, game: Game[Table], old: Held, *new: Held) -> None:
        """Replace one thing in play, or with no `new` just remove it."""
        cards = self.state(game.table)
        index = cards.index(old)
        for held in new:
            self._report_details(game, old, held)
        self.update(game, (*cards[:index], *new, *cards[index + 1 :]))

    def _report_effect(self, game: Game[Table], held: Held, lasts: bool) -> None:
        if held.zone == "effect":
            name = self.catalogue[held.key].name
            game.events.append(LastingEffectChanged(held.holder, held.id, name, lasts, held.key))

    def _report_details(self, game: Game[Table], old: Held | None, new: Held) -> None:
        seat, name = new.holder, self.catalogue[new.key].name
        if new.original != (old.original if old else None):
            original = self.catalogue[new.acts_as].name if new.original else ""
            game.events.append(CardCopied(seat, new.id, name, new.copying, original, new.key))
        if new.counters != (old.counters if old else 0) and new.zone != "token":
            game.events.append(CountersChanged(seat, new.id, name, new.counters, new.key))
        if new.marks != (old.marks if old else ()):
            named = {card.id: card.name for card in self.catalogue.values()}
            named |= {player.id: player.name for player in game.table.players}
            names = tuple([m if m in self.city.faces else named.get(m, m) for m in new.marks])
            game.events.append(CardMarked(seat, new.id, name, new.marks, names, new.key))

    def bring_into_play(
        self, game: Game[Table], seat: int, key: str, number: int = 0, marks: tuple[str, ...] = ()
    ) -> Effects:
        """Put a card before a monster if it is one that stays, and return its first effects."""
        card = self.catalogue[key]
        held = Held(key, seat, seat, number, counters=card.counters, marks=marks)
        if card.stays and game.table.monsters[seat].alive:
            held = self.add(game, held)
        return self.first_effects(game, held)

    def discard(self, game: Game[Table], lost: Sequence[Held]) -> None:
        """Take things out of play, and return the cards among them to where they came from."""
        if not lost:
            return
        cards = self.state(game.table)
        self.update(game, tuple(held for held in cards if held not in lost))
        for held in lost:
            self._report_effect(game, held, False)
            if held.zone not in ("token", "effect"):
                self.source_of(held.key).put_back(game, held)
            if self._outlasts_blow(game, cards, held):
                self.add(
                    game,
                    Held(held.acts_as, held.holder, held.holder, 0, "effect", until=END_OF_BLOW),
                )
        if not self.lost_by_falling(game.table, lost):
            self.end_copies(game)

    def _outlasts_blow(self, game: Game[Table], cards: Cards, held: Held) -> bool:
        """R-10: a blow that is on its way keeps what its source's cards do to its victims."""
        if held.zone != "play" or held.holder in game.table.resigned:
            return False
        if not any(map(acts_on_victims, self.catalogue[held.acts_as].effects)):
            return False
        if not self.rule(rule_id(held, held.acts_as)).behaviour.works(game.table):
            return False
        dealing = any(loss.source == held.holder != loss.seat for loss in unfinished_losses(game))
        return dealing and (not held.original or self._copy_counts(cards, held))

    def lost_by_falling(self, table: Table, lost: Sequence[Held]) -> bool:
        """Return True if the cards' holder has no health, so that their copies outlast the blow."""
        return any(not table.monsters[held.holder].health for held in lost)

    def end_copies(self, game: Game[Table]) -> None:
        """CARD-4: make blank each copy whose original has left play."""
        cards = self.state(game.table)
        for held in cards:
            if held.original and all(other.ref != held.original for other in cards):
                self.swap(game, held, replace(held, counters=0, original=None))
                game.push(Call(rule_id(held), "original_lost", ()))

    def copy_of(self, cards: Cards, held: Held, original: str) -> Held | None:
        """Return a card as a new copy of another, given by id or ref, or None if that is gone."""
        if not (found := originals(cards, held, original)):
            return None
        return replace(held, counters=self.catalogue[found[0].key].counters, original=found[0].ref)

    def add_tokens(self, game: Game[Table], seat: int, token: str, amount: int) -> int:
        """Add tokens, or remove them, and return how many that really was."""
        if token not in self.tokens:
            raise PluginError(
                f"{game.last_caller}: {describe_unknown('token', token, self.tokens)}"
            )
        key, cards = self.tokens[token], self.state(game.table)
        held = next((h for h in cards if h.key == key and h.holder == seat), None)
        before = held.counters if held else 0
        after = max(0, min(before + amount, MAX_TOKENS))
        if held:
            self.swap(game, held, *([replace(held, counters=after)] if after else []))
        elif after:
            self.add(game, Held(key, seat, seat, 0, "token", after))
        return after - before

    # Views and positions.

    def public_view(self, table: Table) -> InPlayView:
        on_table: tuple[str, ...] = ()
        for source in self._table_wide:
            on_table += tuple(source.on_table(source.state(table)))
        held = self.state(table)
        return InPlayView(held, self._shown, self.own_cards, on_table, self._classes, table.gains)

    @cached_property
    def _classes(self) -> Mapping[str, type[CardRule]]:
        keys = [key for key, card in self.catalogue.items() if card.behaviour]
        return frozen_dict({key: self.behaviour_of(key) for key in keys})

    def words(self) -> Mapping[str, Sequence[str]]:
        return self._words

    def action_words(self, cards: Sequence[Card]) -> list[str]:
        """Return the words, other than their ids, that these cards' actions may have."""
        names = [a.name for card in cards for a in card.effects if a.name]
        behaviours = [self.behaviours[card.behaviour] for card in cards if card.behaviour]
        return names + [word for behaviour in behaviours for word in behaviour.action_words]

    @cached_property
    def _words(self) -> Mapping[str, Sequence[str]]:
        lasting = {key for key, card in self.catalogue.items() if CardRule.until(card)}
        cards = [id_of(k) for k in self.catalogue if deck_of(k) != "tokens" or k in lasting]
        return {
            "token": [*self.tokens],
            "pile": ("deck", "discards"),
            "card or evolution": cards,
            "ability": self.action_words([*self.catalogue.values()]),
            **{
                source.word: [*dict.fromkeys(map(id_of, source.catalogue))]
                for source in self.sources.values()
            },
        }

    def start(self, table: Table, position: Position) -> Cards:
        return positions.read(self, table, position)

    def faults(self, table: Table) -> Iterator[str]:
        return positions.faults(self, table)

    def describe_seat(self, table: Table, seat: int) -> Keys:
        return positions.describe(self, table, seat)
