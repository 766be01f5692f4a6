// The board of King of New York: the boroughs with their tiles, and the Empire State Building.

/** @import { Tile, ViewNewYork } from "schema" */
/** @import { Table } from "./types.js" */

import { art, button, capitalise, h, plural } from "./dom.js";
import { namedPiece } from "./seats.js";
import { drawTower, rewards } from "./tower.js";

/** @param {Table} table @param {ViewNewYork} view */
export function drawNewYork(table, view) {
  return [
    drawTower(table, view),
    ...Object.keys(view.stacks).map((id) => borough(table, view, id)),
  ];
}

/** @param {Table} table @param {ViewNewYork} view @param {string} id */
function borough(table, view, id) {
  const { boroughs, city } = table.catalogue;
  if (!boroughs || !city) return null;
  const standing = (/** @type {string} */ place) =>
    view.monsters
      .filter((monster) => monster.alive && monster.place === place)
      .map(({ seat }) => namedPiece(table, seat, seat === view.second_track ? "second track" : ""));
  const zones = Object.values(boroughs.zones).map((zone) =>
    h(
      "div.zone",
      {},
      h("span", {}, h("b", {}, zone.name), h("span.gives", {}, rewards(zone))),
      h("div.pieces", {}, standing(zone.id)),
    ),
  );
  const stacks = view.stacks[id].map(({ top, height }, stack) =>
    top
      ? tile(table, boroughs.tiles[top], id, stack, height)
      : h("span.tile.rubble", { role: "img", "aria-label": "No building" }),
  );
  const units = [...new Set(view.units[id])].map((unit) =>
    tile(
      table,
      boroughs.tiles[unit],
      id,
      undefined,
      view.units[id].filter((each) => each === unit).length,
    ),
  );
  const going = table.options.find((option) => option.place === id && !option.tile && !option.card);
  const isCentre = !city.outside.includes(id);
  return h(
    `div.area.borough.${id}`,
    {},
    isCentre && h("div.scenery", {}, art("new-york-skyline")),
    h(
      "h2",
      {},
      capitalise(boroughs.names[id]),
      going &&
        button(
          "go.offered",
          `go ${id}`,
          () => table.choose(going),
          `${capitalise(going.verb)} here`,
        ),
    ),
    isCentre ? h("div.zones", {}, zones.reverse()) : h("div.pieces", {}, standing(id)),
    h("div.tiles", {}, stacks, units),
  );
}

/**
 * A stack of buildings, or with no `stack` the units of one kind.
 * @param {Table} table @param {Tile} data @param {string} place @param {number | undefined} stack @param {number} count
 */
function tile(table, data, place, stack, count) {
  const option = table.options.find(
    (o) => o.verb === "destroy" && o.tile === data.id && o.place === place && o.stack === stack,
  );
  const amount = stack === undefined ? `${count} here` : `${count} in the stack`;
  const label = `${capitalise(data.name)}, ${amount}. It takes ${plural(data.durability, "face")} to destroy.`;
  const parts = [
    h("span.durability", {}, data.durability),
    art(data.id.replace(/-\d+$/, "")),
    h("span.gives", {}, rewards(data)),
    count > 1 && h("span.count", {}, `×${count}`),
  ];
  const classes = `tile.${stack === undefined ? "unit" : "building"}`;
  const made = option
    ? button(`${classes}.offered`, `tile ${option.action}`, () => table.choose(option), parts)
    : h(`span.${classes}`, { role: "img" }, parts);
  return Object.assign(made, {
    title: label,
    ariaLabel: option ? `${option.label}: ${option.detail}` : label,
  });
}
