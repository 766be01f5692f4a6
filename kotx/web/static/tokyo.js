// The board of King of Tokyo: the City, the Bay, the tower and those outside.

/** @import { ViewTokyo } from "schema" */
/** @import { Table } from "./types.js" */

import { art, h } from "./dom.js";
import { namedPiece } from "./seats.js";
import { drawTower, rewards } from "./tower.js";

/** @param {Table} table @param {ViewTokyo} view */
export function drawTokyo(table, view) {
  const { city, glossary } = table.catalogue;
  if (!city) return [];
  const pays = () =>
    h("p.rule", {}, "Enter ", rewards(city.entry), " · start a turn ", rewards(city.income ?? {}));
  /** @param {string} place @param {string} scenery @param {Node | null} note */
  const area = (place, scenery, note, isOpen = true) => {
    const here = view.monsters.filter((monster) => monster.alive && monster.place === place);
    const vacant = scenery && h("span.piece.vacant", {}, isOpen ? "empty" : art("lock", "closed"));
    return h(
      `div.area.${place}.${isOpen ? "" : "closed"}`,
      { title: glossary[place].text },
      scenery && h("div.scenery", {}, art(scenery)),
      h("h2", {}, glossary[place].name),
      h("div.pieces", {}, here.length ? here.map(({ seat }) => namedPiece(table, seat)) : vacant),
      note,
    );
  };
  const isBayOpen = table.update.two_places || view.monsters.some(({ place }) => place === "bay");
  return [
    drawTower(table, view),
    area("city", "tokyo-skyline", pays()),
    area("bay", "bay", isBayOpen ? pays() : h("p.rule", {}, "Closed: too few monsters"), isBayOpen),
    area("outside", "", null),
  ];
}
