// The button of one option. Every option can be taken this way, whichever plugin offers it.

/** @import { Option } from "schema" */
/** @import { Table } from "./types.js" */

import { dieFaces } from "./dice.js";
import { art, button, h } from "./dom.js";

/** `known` is a text that is on show already. @param {Table} table @param {Option} option */
export function optionButton(table, option, known = "") {
  const isAdvised = table.hint?.option.action === option.action;
  const isBrief = ["buy", "sweep", "play"].includes(option.verb) || option.detail === known;
  const made = button(
    `option.${option === table.update.shortcut ? "primary" : ""}.${isAdvised ? "advised" : ""}`,
    option.action,
    () => table.choose(option),
    h(
      "b",
      {},
      isAdvised && art("hint", "Advised"),
      labelOf(table, option, known),
      priceTag(option),
    ),
    !isBrief && option.detail && h("small", {}, option.detail),
  );
  made.title = option.detail ?? option.label;
  return made;
}

/** @param {Table} table @param {Option} option @param {string} known */
function labelOf({ catalogue }, { label, dice, new_dice: made, tile }, known) {
  if (known && dice && made)
    return [...dieFaces(catalogue, dice), " → ", ...dieFaces(catalogue, made)];
  return tile ? label.replace(tile, `the ${catalogue.boroughs?.tiles[tile].name}`) : label;
}

/** @param {Option} option */
export function priceTag({ price }) {
  return price ? h("span.price", {}, art("energy", "Costs"), price) : null;
}
