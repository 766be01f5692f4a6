// Tokyo Tower or the Empire State Building, with who holds each level.

/** @import { Level } from "schema" */
/** @import { CityView, Table } from "./types.js" */

import { adaptedMark } from "./cards.js";
import { dieFace } from "./dice.js";
import { art, capitalise, h } from "./dom.js";
import { pieceOf } from "./seats.js";

/** @param {Table} table @param {CityView} view */
export function drawTower(table, view) {
  const { catalogue } = table;
  const { tower, city, glossary, players } = catalogue;
  if (!tower || !city) return null;
  const levels = tower.levels.map((level, number) => {
    const holder = view.plugins.tower?.holders[level.name] ?? null;
    const gives = number === tower.levels.length - 1 ? [art("crown"), "wins"] : rewards(level);
    const owner =
      holder === null
        ? h("span.piece.vacant", { role: "img", "aria-label": "free" })
        : pieceOf(table, holder);
    const label = h("span", {}, h("b", {}, capitalise(level.name)), h("span.gives", {}, gives));
    return h("li", {}, owner, label, holder !== null && h("small", {}, players[holder].name));
  });
  return h(
    "div.area.tower",
    { title: glossary.tower.text },
    h("h2", {}, glossary.tower.name),
    art(`tower-${city.game}`),
    h("ol", {}, levels.reverse()),
    h(
      "p.rule",
      {},
      `${tower.count} × `,
      dieFace(catalogue, tower.face),
      ` in ${city.centre} claim a level `,
      adaptedMark(tower),
    ),
  );
}

/** @param {Partial<Pick<Level, "stars" | "energy" | "heal">>} gains */
export function rewards({ stars = 0, energy = 0, heal = 0 }) {
  /** @param {number} amount @param {string} icon @param {string} label */
  const gain = (amount, icon, label) =>
    amount ? [h("span.gain", {}, `+${amount}`, art(icon, label))] : [];
  return [
    ...gain(stars, "star", "stars"),
    ...gain(energy, "energy", "energy"),
    ...gain(heal, "heart", "health"),
  ];
}
