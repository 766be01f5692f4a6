// The dice, and picking the ones to keep.

/** @import { Catalogue } from "schema" */
/** @import { CityView, Table } from "./types.js" */

import { art, button, h, plural } from "./dom.js";
import { priceTag } from "./options.js";

/** The picture for a face, or for the last word of an extra die's face. @type {Record<string, string>} */
const ICONS = {
  ...{ heart: "heart", heal: "heart", energy: "energy", smash: "smash", attack: "smash" },
  ...{ destruction: "destruction", celebrity: "celebrity", ouch: "ouch", skull: "ouch" },
  ...{ ankh: "ankh", snake: "snake", eye: "eye", river: "water", water: "water" },
};

/** The dice in the order in which they are shown, and the roll that they were picked for. */
let row = { roll: "", dice: /** @type {{ face: string, keep: boolean }[]} */ ([]) };

/** @param {Catalogue} catalogue @param {string} face */
export function dieFace({ city, glossary }, face) {
  const name = glossary[face]?.name ?? face;
  const extra = city?.extra_dice.find((die) => die.sides.includes(face));
  const counted = extra?.counts_as[face] ?? [];
  const words = counted.length ? counted : [face.split("-").at(-1) ?? face];
  const marks = words.map((word) =>
    Object.hasOwn(ICONS, word) ? art(ICONS[word]) : h(word.length > 2 ? "small" : "b", {}, word),
  );
  return h(
    `span.die.${extra ? "extra" : ""}`,
    { role: "img", "aria-label": name, title: name },
    marks,
  );
}

/** @param {Catalogue} catalogue @param {string[]} faces */
export function dieFaces(catalogue, faces) {
  return faces.map((face) => dieFace(catalogue, face));
}

/** @param {Table} table @param {CityView} view */
export function drawDice(table, view) {
  const rerolls = rerollsOf(table);
  if (!rerolls.length) {
    const shown = arranged(table, view).map(({ face, keep }) =>
      h(
        "span.die-slot",
        {},
        dieFace(table.catalogue, face),
        h("small", {}, keep && view.rolls_left ? "kept" : ""),
      ),
    );
    return h(`div.dice.resting.${isFresh(table, view) ? "fresh" : ""}`, {}, shown);
  }
  const roll = `${table.update.start + table.update.events.length} ${view.dice}`;
  if (row.roll !== roll) row = { roll, dice: arranged(table, view) };
  const slots = row.dice.map((die, place) => {
    // A die is locked if no option rerolls so many of its face.
    const alike = row.dice.slice(place).filter(({ face }) => face === die.face).length;
    const isLocked = !rerolls.some(
      ({ dice = [] }) => dice.filter((face) => face === die.face).length >= alike,
    );
    die.keep ||= isLocked;
    const toggle = () => {
      die.keep = !die.keep;
      table.redraw();
    };
    const caption = h(
      "small",
      { "aria-hidden": "true" },
      isLocked ? "locked" : die.keep ? "✓ keep" : "",
    );
    const slot = button(
      "die-slot",
      `die ${place}`,
      toggle,
      dieFace(table.catalogue, die.face),
      caption,
    );
    slot.ariaPressed = String(die.keep);
    slot.toggleAttribute("disabled", isLocked);
    return slot;
  });
  return h(
    `div.dice.${isFresh(table, view) ? "fresh" : ""}`,
    { role: "group", "aria-label": "Dice to keep" },
    slots,
  );
}

/** The button that throws the dice that are not kept. Call it after `drawDice`. @param {Table} table */
export function rerollButton(table) {
  const thrown = row.dice
    .filter((die) => !die.keep)
    .map((die) => die.face)
    .sort();
  const option = rerollsOf(table).find(({ dice = [] }) => `${[...dice].sort()}` === `${thrown}`);
  const label = thrown.length ? `Reroll ${plural(thrown.length, "die", "dice")}` : "Reroll";
  const reroll = button(
    "option.primary",
    "reroll",
    () => option && table.choose(option),
    h("b", {}, label, option && priceTag(option)),
  );
  reroll.toggleAttribute("disabled", !option);
  return reroll;
}

/** @param {Table} table */
export function rerollsOf({ options }) {
  return options.filter((option) => option.verb === "reroll" && option.dice);
}

/** Keeps just these faces. @param {Table} table @param {string[]} faces */
export function keepDice(table, faces, keep = true) {
  const left = [...faces];
  for (const die of row.dice) die.keep = takeFrom(left, die.face) === keep;
  table.redraw();
}

/** Returns the dice, with those that were kept first. @param {Table} table @param {CityView} view */
function arranged({ update }, view) {
  const kept = [...update.kept];
  const dice = view.dice.map((face) => ({ face, keep: takeFrom(kept, face) }));
  return dice.sort((a, b) => Number(b.keep) - Number(a.keep));
}

/** @param {Table} table @param {CityView} view */
function isFresh({ before, update }, view) {
  return (
    before !== update &&
    view.dice.length > 0 &&
    update.events.some(({ type }) => type === "event.rolled" || type === "event.rerolled")
  );
}

/** @param {string[]} faces @param {string} face */
function takeFrom(faces, face) {
  return faces.includes(face) && Boolean(faces.splice(faces.indexOf(face), 1));
}
