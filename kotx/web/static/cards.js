// Cards: the market, a hand, the cards of the whole table, and the chips of cards in play.

/** @import { Card, CardInSight, Option } from "schema" */
/** @import { Table } from "./types.js" */

import { art, button, capitalise, h, showDialog } from "./dom.js";
import { optionButton } from "./options.js";
import { termChip } from "./seats.js";

/** @param {Table} table */
export function drawCards(table) {
  const { cards, plugin_texts: texts, view } = table.update;
  const { cards: market, beauty } = view.plugins;
  /** @param {string} heading @param {CardInSight["place"]} place */
  const group = (heading, place, note = "") => {
    const found = cards.filter((card) => card.place === place);
    const shown = found.map((card) => cardButton(table, card));
    const title = h("h2", {}, heading, note && h("small", {}, note));
    return found.length > 0 && h(`div.group.${place}`, {}, title, h("div.cards", {}, shown));
  };
  const beautyAside = beauty?.holder === null && !beauty.removed;
  return [
    group("Market", "market", `${market?.deck_size} in the deck`),
    group("On top of the deck", "peeked", "only you have seen this"),
    group("Your hand", "hand", "secret"),
    group("Drafted so far", "picked"),
    ...Object.entries(texts).map(([name, text]) =>
      h("div.group", {}, h("h2", {}, capitalise(name)), h("p.panel.plugin", {}, text)),
    ),
    beautyAside &&
      h("div.group", {}, h("h2", {}, "Set aside"), termChip(table, "beauty", "beauty")),
  ];
}

/** The cards that bind every monster, such as the curse. @param {Table} table */
export function drawCardsInForce(table) {
  return table.update.cards
    .filter(({ place }) => place === "table")
    .map((seen) => {
      const card = table.catalogue.cards[seen.key];
      const classes = `kind-table.${optionsOf(table, seen).length ? "offered" : ""}`;
      const parts = [h("b", {}, `${card.name}: `), `${card.text} `, adaptedMark(card)];
      return button(classes, `table ${seen.key}`, () => showCard(table, seen), parts);
    });
}

/** The parts of a card's face. @param {Card} card */
export function cardFace(card, price = card.cost) {
  const isPriced = price > 0 || card.kind === "keep" || card.kind === "discard";
  return [
    h(
      "span.card-head",
      {},
      h("b", {}, card.name),
      isPriced && h("span.price", {}, art("energy", "Costs"), price),
    ),
    h("span.card-text", {}, card.text),
    h("span.card-kind", {}, card.kind !== "table" && capitalise(card.kind), adaptedMark(card)),
  ];
}

/** @param {{ basis: string }} part */
export function adaptedMark({ basis }) {
  return basis === "adapted" && h("span.adapted", {}, "Our adaptation");
}

/** A card that takes its one option when clicked, or else shows its options or why it has none. */
function cardButton(/** @type {Table} */ table, /** @type {CardInSight} */ seen) {
  const card = table.catalogue.cards[seen.key];
  const options = optionsOf(table, seen);
  const only = options.length === 1 && options[0];
  const act = () => (only ? table.choose(only) : showCard(table, seen));
  const call = options.length > 0 && h("span.card-call", {}, only ? capitalise(only.verb) : "Use…");
  const classes = `card.kind-${card.kind}.${options.length ? "offered" : ""}`;
  return button(
    classes,
    `${seen.place} ${seen.key}`,
    act,
    cardFace(card, (only && only.price) || (seen.price ?? card.cost)),
    call,
  );
}

/** A card in play, which opens to show its text. @param {Table} table @param {CardInSight} seen */
export function cardChip(table, seen) {
  const card = table.catalogue.cards[seen.key];
  const notes = [...(seen.notes ?? [])];
  if (seen.place === "shown") notes.push("in hand");
  if (card.basis === "adapted") notes.push("adapted");
  const chip = button(
    `chip.kind-${card.kind}.${optionsOf(table, seen).length ? "offered" : ""}`,
    `${seen.place} ${seen.seat} ${seen.key}`,
    () => showCard(table, seen),
    seen.place === "token" && [art("token"), `${seen.count ?? 1} × `],
    card.name,
    notes.length > 0 && h("small", {}, `(${notes.join(", ")})`),
  );
  chip.title = card.text;
  return chip;
}

/** @param {Table} table @param {CardInSight} seen @returns {Option[]} */
function optionsOf({ options, seat }, { key, place, seat: holder }) {
  return options.filter((option) => {
    if (option.target === key) return true;
    if (option.card !== key) return false;
    if (option.verb === "play") return place === "hand";
    if (option.verb === "buy") return option.seat == holder;
    return option.verb === "use" && place !== "hand" && (holder ?? seat) === seat;
  });
}

/** @param {Table} table @param {CardInSight} seen */
export function showCard(table, seen, options = optionsOf(table, seen)) {
  const card = table.catalogue.cards[seen.key];
  showDialog(
    card.name,
    h(`div.card.kind-${card.kind}`, {}, cardFace(card, seen.price ?? card.cost)),
    seen.notes && h("p", {}, `${capitalise(seen.notes.join(", "))}.`),
    seen.refusal && h("p.refusal", {}, seen.refusal),
    h(
      "div.options",
      {},
      options.map((option) => optionButton(table, option, card.text)),
    ),
  );
}
