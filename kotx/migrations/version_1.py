"""From format 1 to format 2, on the plain data of a save or an embedded state."""

import json
import re
import unicodedata
from collections import Counter
from copy import deepcopy
from typing import Any

from kotx.core.words import slug
from kotx.formats.files import parse_toml
from kotx.migrations import steps

Fields = dict[str, Any]
_IN_PLAY = "cards-in-play"
_CARD_STEPS = {
    "announce": ("cards.announce", "older"),
    "spend": ("cards.to-discards", "card"),
    "take": ("cards.take", "seat", "card", "source", "seller"),
    "turn_up": ("cards.refill", "count"),
    "peek": ("cards.peek",),
    "discard": ("discard-card", "seat", "card"),
    "add_counters": ("add-counters", "seat", "card", "amount"),
    "copy": ("copy-card", "seat", "card", "original"),
    "give_tokens": ("give-tokens", "seat", "token", "amount"),
    "take_back": ("give-card", "seat", "card"),
    "give": ("give-beauty", "seat"),
}
"""The step, and its fields, that took the place of each function of a bundled plugin."""
_FUNCTIONS = {
    **dict.fromkeys(("marks", "sales", "trades", "poses", "routs", "losses"), "options"),
    "stay_or_yield": "options",
    "burst": "landed",
}


def upgrade_fields(fields: Fields) -> Fields:
    """Return the fields of a format 1 file with today's ids, states and steps."""
    fields = _with_new_ids(fields)
    if not isinstance(setup := fields["setup"], dict):
        return fields  # reading it names the fault
    setup = setup["game"] if "moments" in setup else setup
    if setup.get("evolutions", True) is True:
        setup["evolutions"] = _monsters_with_decks(setup)
    if "state" in fields:
        state, seats = fields["state"], setup["seats"]
        state["rng"] = state.pop("luck")
        if state["plugins"].keys() & {"cards", "evolutions"}:
            _Upgrade(state, [slug(monster or "") for _, monster in seats]).run()
        _name_causes(state["table"])
    return fields


def _monsters_with_decks(setup: Fields) -> list[str]:
    """Only the pack gave decks."""
    if not isinstance(text := setup.get("pack"), str):
        return ["king-kong"]
    table: Any = parse_toml(text, "pack")
    for wanted in (slug(str(setup.get("game"))), "evolutions"):
        found = (value for key, value in table.items() if slug(key) == wanted)
        table = next((value for value in found if isinstance(value, dict)), {})
    return [*map(slug, table)]


def _with_new_ids(fields: Fields) -> Fields:
    """Ids used to drop the vowel signs of some scripts."""
    setup = json.dumps(fields.get("setup"), ensure_ascii=False)
    names = re.findall(r"[^\"'\\]+", re.sub(r"\\\\(u\w{4})", _character, setup))
    ids = {old: slug(name) for name in names if (old := _old_slug(name)) and old != slug(name)}
    rest = json.dumps({**fields, "setup": None}, ensure_ascii=False)
    for old, new in ids.items():
        rest = re.sub(rf'(?<=[\s"/]){re.escape(old)}(?=[\s"/:]|-\d)', new, rest)
    return {**json.loads(rest), "setup": fields.get("setup")}


def _character(escape: re.Match[str]) -> str:
    """A race board is JSON within JSON."""
    return str(json.loads(f'"\\{escape[1]}"'))


def _old_slug(name: str) -> str:
    plain = re.sub(r"[^\w\s-]", "", unicodedata.normalize("NFKD", name).casefold())
    return unicodedata.normalize("NFC", re.sub(r"[\s_-]+", "-", plain).strip("-"))


def _name_causes(table: Fields) -> None:
    for losses in (table.get("losses", ()), *table.get("incoming", ())):
        for loss in losses:
            if loss["attack"] or loss.get("why") == "the army's fire":
                loss["cause"] = "dice"


class _Upgrade:
    """Moves the power cards and evolutions in play from their two old plugins to the runtime."""

    def __init__(self, state: Fields, monsters: list[str]) -> None:
        self.state, self.table, self.monsters = state, state["table"], monsters
        self.cards: list[Fields] = []

    def run(self) -> None:
        plugins = self.state["plugins"]
        self.state["agenda"] = [new for old in self.state["agenda"] for new in self._stores(old)]
        if "cards" in plugins:
            self._power_cards(plugins["cards"])
        for seat, piles in enumerate(plugins.get("evolutions", ())):
            self._evolutions(seat, piles)
        self.table["notes"] = [*filter(None, map(self._note, self.table.get("notes", ())))]
        self.state["agenda"] = [self._step(step) for step in self.state["agenda"]]
        plugins[_IN_PLAY] = self.cards
        steps.finish_old_turn(self.state)

    def _stores(self, step: Fields) -> list[Fields]:
        """Split a step that stores a state of the old shape, and keep any other."""
        if step["step"] != "store" or step["plugin"] not in ("cards", "evolutions"):
            return [step]
        plugins = deepcopy(self.state["plugins"] | {step["plugin"]: step["state"]})
        _Upgrade({"table": {}, "plugins": plugins, "agenda": []}, self.monsters).run()
        return [
            step | {"plugin": name, "state": plugins[name]} for name in (step["plugin"], _IN_PLAY)
        ]

    def _add(self, key: str, seat: int, **fields: object) -> Fields:
        number = sum(held["key"] == key for held in self.cards)
        self.cards.append({"key": key, "holder": seat, "owner": seat, "number": number, **fields})
        return self.cards[-1]

    def _power_cards(self, market: Fields) -> None:
        seats = market.pop("seats")
        original, copies = None, []
        for seat, holdings in enumerate(seats):
            for old in holdings.get("cards", ()):
                kept = {key: old[key] for key in ("counters", "marks") if key in old}
                held = self._add(f"cards:{old['id']}", seat, **kept)
                original = f"{held['key']}#{held['number']}" if old.get("copied") else original
                copies += [held] if old.get("copying") else []
        for held in copies:
            held["original"] = original
        for seat, holdings in enumerate(seats):
            for token, count in Counter(holdings.get("tokens", ())).items():
                self._add(f"tokens:{token}", seat, zone="token", counters=count)
            for card in holdings.get("lingering", ()):
                self._add(
                    f"cards:{card}",
                    seat,
                    zone="effect",
                    until="end-of-turn" if card == "wings" else None,
                )
        market["peeked"] = [holdings.get("peeked", 0) for holdings in seats]
        market.update({key: market.get(key, []) for key in ("market", "discards")})

    def _evolutions(self, seat: int, piles: Fields) -> None:
        seen = piles.pop("seen", ())
        piles["shown"] = [card for card in seen if card in piles.get("hand", ())]
        piles["spent"] = [card for card in seen if card in piles.get("discards", ())]
        for card in piles.get("in_play", ()):
            self._add(f"evolutions:{self.monsters[seat]}:{card}", seat)

    def _note(self, note: str) -> str | None:
        rule, _, detail = note.partition(":")
        if rule in ("will-yield", "stood-firm"):
            choice = "yield" if rule == "will-yield" else "stay"
            self._add("cards:jets", int(detail), zone="effect", until="end-of-turn", marks=[choice])
            return None
        return note if (new := self._rule(rule)) == rule else f"{new}:{detail}"

    def _rule(self, name: str) -> str:
        match name.split("/"):
            case ["cards", seat, "token", token, _]:
                placed = key = f"tokens:{token}"
            case ["cards", seat, carrier, card, _]:
                placed, key = f"cards:{carrier}", f"cards:{card}"
            case ["evolutions", seat, card]:
                placed = key = f"evolutions:{self.monsters[int(seat)]}:{card}"
            case _:
                return name
        found = [h for h in self.cards if (h["key"], h["holder"]) == (placed, int(seat))]
        zone = "token" if placed.startswith("tokens:") else "play"
        number = next((h["number"] for h in found if h.get("zone", "play") == zone), 0)
        return "/".join(
            (_IN_PLAY, placed.partition(":")[0], seat, placed, str(number), zone, seat, "", key)
        )

    def _step(self, step: Fields) -> Fields:
        call = step.get("then") if step["step"] == "draw" else step
        if call and call.get("rule") in ("cards", "evolutions", "beauty"):
            new = _CARD_STEPS.get(call.get("function", ""))
            if new and (call["rule"], call["function"]) != ("evolutions", "take"):
                return {"step": new[0], **dict(zip(new[1:], call["args"], strict=False))}
        for part in (step, step.get("then"), step.get("offers")):
            if part and "rule" in part and (rule := self._rule(part["rule"])) != part["rule"]:
                part["rule"] = rule
                if "function" in part:
                    part["function"] = _FUNCTIONS.get(part["function"], part["function"])
                elif part["trigger"]["step"] != "before-resolve" and "/evolutions/" not in rule:
                    part["number"] = 999  # a card's listeners are numbered in another way now
        return step
