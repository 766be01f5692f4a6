// The race's board, laid out from its file: each path winds to and fro across the page.

/** @import { RaceBoard, ViewRace } from "schema" */
/** @import { Table } from "./types.js" */

import { adaptedMark } from "./cards.js";
import { art, button, capitalise, h } from "./dom.js";
import { pieceOf } from "./seats.js";

const CELL = 33; // pixels, with the gap
const SIDE = 150; // for the places beside the paths, on a wide page
const WIDE = 640;

/** @param {Table} table @param {ViewRace} view @param {number} width */
export function drawRace(table, view, width) {
  const { board } = table.catalogue;
  if (!board) return [];
  const { paths, kong, red_cross: redCross } = board.plan;
  const columns = Math.max(5, Math.floor((width - 16 - (width > WIDE ? 2 * SIDE : 0)) / CELL));
  const name = (/** @type {string} */ id) => board.spaces[id]?.name ?? footprintName(board, id);
  const lanes = paths.map((path) =>
    lane(
      path.name,
      `from ${name(path.leaves)} to ${name(path.joins)}`,
      path.ids.map((id, n) => space(table, view, board, id, n)),
      columns,
    ),
  );
  const trails = [{ name: "Kong's trail", ids: kong.ids, joins: "building" }, ...kong.detours].map(
    (trail) =>
      lane(
        trail.name,
        `to ${name(trail.joins)}`,
        trail.ids.map((id, n) => footprint(view, board, id, n)),
        columns,
        "trail",
      ),
  );
  const arrows = Object.entries(kong.arrows).map(([from, to]) => `${name(from)} → ${name(to)}`);
  const legend = h(
    "p.legend",
    {},
    h("span", {}, h("span.cell.face", {}, art("face")), "Draw a Danger card"),
    h("span", {}, h("span.cell.footprint", {}, art("footprint")), "Go to the Hospital"),
    h("span", {}, h("span.cell.crossed", {}, "!"), "Kong is here: back to Start"),
    arrows.length > 0 &&
      h("span", {}, h("span.cell.arrow", {}, "X"), `Kong's arrows: ${arrows.join(", ")}`),
    adaptedMark(board.plan),
  );
  /** @param {string} id @param {string} picture */
  const place = (id, picture, title = name(id), note = "") => {
    const pieces = h("div.pieces", {}, markers(table, view, id), view.kong === id && kongPiece());
    const option = table.options.find((each) => each.place === id);
    const go = option && button("go.offered", `go ${id}`, () => table.choose(option), "Move here");
    return h(
      `div.area.place.at-${id}`,
      {},
      h("h2", {}, capitalise(title)),
      art(picture),
      pieces,
      go,
      note && h("p.rule", {}, note),
    );
  };
  const leads = `Leads to ${redCross.map(name).join(", ")}`;
  return [
    h(
      "div.places",
      {},
      place("start", "flag"),
      place("hospital", "hospital"),
      place("red-cross", "cross", undefined, leads),
      place("tunnel", "tunnel", "The tunnel"),
    ),
    h("div.lanes", {}, lanes, trails, legend),
    place("building", "tower-new-york"),
  ];
}

/** @param {string} title @param {string} note @param {HTMLElement[]} cells @param {number} columns */
function lane(title, note, cells, columns, kind = "") {
  cells.forEach((cell, number) => {
    const [row, step] = [Math.floor(number / columns), number % columns];
    cell.style.gridArea = `${row + 1} / ${(row % 2 ? columns - 1 - step : step) + 1}`;
    if (number < cells.length - 1)
      cell.classList.add(step === columns - 1 ? "down" : row % 2 ? "left" : "right");
  });
  const road = h("div.road", {}, cells);
  road.style.setProperty("--columns", `${columns}`);
  return h(`div.lane.${kind}`, {}, h("h2", {}, title, h("small", {}, note)), road);
}

/** @param {Table} table @param {ViewRace} view @param {RaceBoard} board @param {string} id @param {number} number */
function space(table, view, board, id, number) {
  const { kind, name, distance } = board.spaces[id];
  const isCrossed = board.plan.kong.crossings[view.kong] === id;
  const mark = isCrossed ? "!" : kind === "plain" ? number + 1 : art(kind);
  const here = markers(table, view, id);
  const parts = [mark, here.length > 0 && h("span.pieces", {}, here)];
  const option = table.options.find((each) => each.place === id);
  const classes = `cell.${isCrossed ? "crossed" : kind}`;
  const cell = option
    ? button(`${classes}.offered`, `go ${id}`, () => table.choose(option), parts)
    : h(`span.${classes}`, { "aria-hidden": "true" }, parts); // the players' panels say where each is
  return Object.assign(cell, {
    title: `${name}, ${distance} to go`,
    ariaLabel: option?.label ?? null,
  });
}

/** @param {ViewRace} view @param {RaceBoard} board @param {string} id @param {number} number */
function footprint(view, board, id, number) {
  const { arrows, crossings } = board.plan.kong;
  const crosses = id in crossings ? `, on ${board.spaces[crossings[id]].name}` : "";
  const [title, hasKong] = [footprintName(board, id) + crosses, view.kong === id];
  return h(
    `span.cell.${id in arrows ? "arrow" : ""}`,
    hasKong
      ? { title, role: "img", "aria-label": `Kong, at ${title}` }
      : { title, "aria-hidden": "true" },
    id in arrows ? "X" : number + 1,
    hasKong && h("span.pieces", {}, kongPiece()),
  );
}

/** @param {RaceBoard} board @param {string} id */
function footprintName({ plan: { kong } }, id) {
  const trail = [{ name: "trail", ids: kong.ids }, ...kong.detours].find(({ ids }) =>
    ids.includes(id),
  );
  return trail ? `${trail.name} ${trail.ids.indexOf(id) + 1}` : id;
}

/** @param {Table} table @param {ViewRace} view @param {string} id */
function markers(table, view, id) {
  return view.markers.flatMap((at, seat) =>
    at === id && !view.resigned.includes(seat) ? [pieceOf(table, seat)] : [],
  );
}

function kongPiece() {
  return h("span.piece.kong", {}, art("monster-king-kong", "Kong"));
}
