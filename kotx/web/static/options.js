// The button of one option. Every option can be taken this way, whichever plugin offers it.

/** @import { Option } from "schema" */
/** @import { Table } from "./types.js" */

import { art, button, h } from "./dom.js";

/** @param {Table} table @param {Option} option */
export function optionButton(table, option) {
  const isAdvised = table.hint?.option.action === option.action;
  const isBrief = option.verb === "buy" || option.verb === "sweep" || option.verb === "play";
  const made = button(
    `option.${option === table.update.shortcut ? "primary" : ""}.${isAdvised ? "advised" : ""}`,
    option.action,
    () => table.choose(option),
    h("b", {}, isAdvised && art("hint", "Advised"), option.label, priceTag(option)),
    !isBrief && option.detail && h("small", {}, option.detail),
  );
  made.title = option.detail ?? "";
  return made;
}

/** @param {Option} option */
export function priceTag({ price }) {
  return price ? h("span.price", {}, art("energy", "Costs"), price) : null;
}
