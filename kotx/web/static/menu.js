// The bar at the top: the turn, undoing, resigning, and the key to the table.

/** @import { Table } from "./types.js" */

import { dieFaces } from "./dice.js";
import { button, fill, find, h, showDialog } from "./dom.js";
import { isOut } from "./seats.js";

/** A player may hurry the bots, and so may a spectator if only bots play. @param {Table} table */
export function setsPace({ seat, played_by: players }) {
  return seat !== null || !players.includes("human");
}

export function skipsBots() {
  return localStorage.getItem("skips bots") === "yes";
}

/** @param {Table} table */
export function drawMenu(table) {
  const { catalogue, seat, update } = table;
  const { view, revision } = update;
  const who = seat === null ? "Watching" : `You are ${catalogue.players[seat].name}`;
  const goal = catalogue.stars_to_win && `${catalogue.stars_to_win} stars win`;
  find("#title").textContent = catalogue.title;
  find("#status").textContent = [view.turn && `Turn ${view.turn}`, goal, who]
    .filter(Boolean)
    .join(" · ");

  const going = !view.outcome && !table.review;
  const quick = button(
    "",
    "quick",
    () => toggleSkipping(table),
    `Quick bots: ${skipsBots() ? "on" : "off"}`,
  );
  fill(
    find("#menu"),
    Object.keys(catalogue.glossary).length > 0 && button("", "key", () => showKey(table), "Key"),
    going && setsPace(table) && table.played_by.some((player) => player !== "human") && quick,
    going &&
      seat !== null &&
      !view.resigned.includes(seat) &&
      button("", "undo", () => table.send({ type: "undo", revision }), "Undo"),
    going &&
      seat !== null &&
      !isOut(table, seat) &&
      button("", "resign", () => askToResign(table), "Resign"),
  );
}

/** @param {Table} table */
function toggleSkipping(table) {
  localStorage.setItem("skips bots", skipsBots() ? "no" : "yes");
  if (skipsBots()) table.send({ type: "skip" });
  table.redraw();
}

/** @param {Table} table */
function askToResign(table) {
  const confirm = button("primary", "confirm", () => table.send({ type: "resign" }), "Yes, resign");
  showDialog("Resign?", h("p", {}, "You leave the game, and can still watch it."), confirm);
}

/** @param {Table} table */
function showKey({ catalogue }) {
  const { city, glossary } = catalogue;
  const faces = [...(city?.faces ?? []), ...(city?.extra_dice ?? []).flatMap((die) => die.sides)];
  // Things that have one text, such as the numbers, share a row.
  const rows = [...new Set(Object.values(glossary).map((term) => term.text))].map((text) => {
    const ids = Object.keys(glossary).filter((id) => glossary[id].text === text);
    const dice = dieFaces(
      catalogue,
      ids.filter((id) => faces.includes(id)),
    );
    return [
      h("dt", {}, dice.length ? dice : ids.map((id) => glossary[id].name).join(", ")),
      h("dd", {}, text),
    ];
  });
  showDialog("Key to the table", h("dl.key", {}, rows.flat()));
}
