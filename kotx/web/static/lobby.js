// The first page: setting a game up, and the list of stored games.

/** @import { Choice, OfferedGame } from "schema" */
/** @import { Link, Stored } from "./types.js" */

import { art, button, capitalise, fill, find, h, piece, showDialog } from "./dom.js";

const HUMAN = "human";
const RACERS = ["Ann", "Bob", "Cy", "Dee"];
/** @type {Record<string, string>} */
const PICTURES = { tokyo: "tower-tokyo", "new-york": "tower-new-york", race: "monster-king-kong" };

/** @type {OfferedGame} */
let game;
/** @type {{ name: string, monster: string | null, played_by: string }[]} */
let seats = [];

if (location.hash) {
  // The owner's key leaves the address bar, where it could be passed on by mistake.
  localStorage.setItem("owner", location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}

/** @param {object} [setUp] */
async function askServer(setUp) {
  const headers = { Authorization: `Bearer ${localStorage.getItem("owner")}` };
  const posted = setUp && { method: "POST", body: JSON.stringify(setUp) };
  const response = await fetch("games", { headers, ...posted }).catch(() => {
    throw new Error("The server does not answer. Is kotx web still running?");
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

// Setting a game up.

/** @param {OfferedGame[]} games */
function drawGames(games) {
  const labels = games.map((offered, number) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name: "game", checked: !number, change: () => pick(offered) }),
      art(PICTURES[offered.id] ?? "die"),
      offered.title,
    ),
  );
  fill(find("#games"), labels);
  pick(games[0]);
}

/** @param {OfferedGame} offered */
function pick(offered) {
  [game, seats] = [offered, []];
  while (seats.length < game.fewest_seats) addSeat();
  drawChoices("options", game.options);
  drawChoices("expansions", game.expansions);
  find("#board").hidden = game.monsters.length > 0;
  find("#fault").textContent = "";
}

function addSeat() {
  const monster = game.monsters.find(({ id }) => seats.every((seat) => seat.monster !== id));
  const name = RACERS.find((racer) => !monster && seats.every((seat) => seat.name !== racer));
  const player = seats.length ? game.bots[0] : HUMAN;
  seats.push({ name: name ?? "", monster: monster?.id ?? null, played_by: player });
  drawSeats();
}

function drawSeats() {
  const bots = game.bots.map((id) => ({ id, name: `${capitalise(id)} bot` }));
  const players = [{ id: HUMAN, name: "A person" }, ...bots];
  const rows = seats.map((seat, number) => {
    const portrait = h("span", {}, piece(number, seat.monster));
    /** @param {"name" | "monster" | "played_by"} field @param {string} label */
    const editing = (field, label) => ({
      "aria-label": `${label} ${number + 1}`,
      input: (/** @type {{ target: HTMLInputElement }} */ { target }) => {
        seat[field] = target.value;
        fill(portrait, piece(number, seat.monster));
      },
    });
    const placeholder = seat.monster ? "Name (optional)" : "Name";
    const remove = () => {
      seats.splice(number, 1);
      drawSeats();
      find("#add-seat").focus();
    };
    return h(
      "div.seat-row",
      {},
      portrait,
      seat.monster && h("select", editing("monster", "Monster"), list(game.monsters, seat.monster)),
      h("select", editing("played_by", "Who plays seat"), list(players, seat.played_by)),
      h("input", {
        ...editing("name", "Name"),
        value: seat.name,
        placeholder,
        required: !seat.monster,
        pattern: ".*\\S.*",
        maxlength: 80,
      }),
      seats.length > game.fewest_seats &&
        h(
          "button",
          { type: "button", "aria-label": `Remove seat ${number + 1}`, click: remove },
          "×",
        ),
    );
  });
  fill(find("#seats"), rows);
  find("#add-seat").hidden = seats.length >= game.most_seats;
}

/** @param {{ id: string, name: string }[]} items @param {string} chosen */
function list(items, chosen) {
  return items.map(({ id, name }) => h("option", { value: id, selected: id === chosen }, name));
}

/** @param {string} id @param {Choice[]} choices */
function drawChoices(id, choices) {
  const box = (/** @type {Choice} */ choice) =>
    h("input", { type: "checkbox", value: choice.id, checked: choice.default });
  fill(
    find(`#${id} div`),
    choices.map((choice) => h("label", {}, box(choice), choice.name)),
  );
  find(`#${id}`).hidden = !choices.length;
}

async function start() {
  const boxes = (/** @type {string} */ id) => [...find(id).querySelectorAll("input")];
  const file = find("#board").hidden ? null : boxes("#board")[0].files?.[0];
  /** @type {{ name: string, links: Link[] }} */
  const { name, links } = await askServer({
    game: game.id,
    seats: seats.map((seat) => ({ ...seat, name: seat.name.trim() || null })),
    options: Object.fromEntries(boxes("#options").map((box) => [box.value, box.checked])),
    expansions: boxes("#expansions").flatMap((box) => (box.checked ? [box.value] : [])),
    board: file && (await file.text()),
  });
  if (links.length <= 2) return location.assign(address(links[0]));
  const { stored } = await askServer();
  drawStored(stored);
  showLinks(stored.find((/** @type {Stored} */ match) => match.name === name));
}

// The stored games.

/** @param {Link} link */
function address({ link }) {
  return new URL(`table.html#${link}`, location.href).href;
}

/** @param {Stored[]} stored */
function drawStored(stored) {
  const empty =
    !stored.length && h("li.quiet", {}, "The games that you start will be listed here.");
  fill(find("#stored"), stored.map(storedItem), empty);
}

/** @param {Stored} match */
function storedItem(match) {
  const { summary, links } = match;
  if (!summary)
    return h("li", {}, h("b", {}, "A file that cannot be read"), h("p", {}, match.fault));
  const winners = summary.winners.map((seat) => summary.names[seat]).join(" and ") || "nobody";
  const state = summary.over
    ? `Won by ${winners}`
    : summary.turn
      ? `Turn ${summary.turn}`
      : "Setting up";
  const when = new Date(match.saved * 1000).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  // Among several people, nobody is taken to a seat without choosing it.
  const direct = links.length <= 2 ? links[0] : summary.over && links[links.length - 1];
  return h(
    "li",
    {},
    h("b", {}, summary.title),
    h("p", {}, summary.names.join(", ")),
    h("p.quiet", {}, `${state} · ${when}`),
    h(
      "div.row",
      {},
      direct &&
        h("a.button.primary", { href: address(direct) }, summary.over ? "Replay" : "Resume"),
      button(
        direct ? "" : "primary",
        match.name,
        () => showLinks(match),
        direct ? "Links" : "Resume",
      ),
    ),
  );
}

/** @param {Stored} match */
function showLinks({ summary, links }) {
  const rows = links.map((link) => {
    const who = link.seat === null ? "Spectators" : summary?.names[link.seat];
    const field = h("input", {
      readonly: true,
      value: address(link),
      "aria-label": `Link for ${who}`,
    });
    const copy = button(
      "stays",
      link.link,
      async () => {
        /** @type {HTMLInputElement} */ (field).select();
        await navigator.clipboard?.writeText(address(link)); // only secure pages have one
        copy.textContent = navigator.clipboard ? "Copied" : "Selected";
      },
      "Copy",
    );
    const open = h(
      "a.button.primary",
      { href: address(link), "aria-label": `Open as ${who}` },
      "Open",
    );
    return h("div.link", {}, h("b", {}, who), field, copy, open);
  });
  const local = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  showDialog(
    "A link for each seat",
    h(
      "p",
      {},
      "Send each person their own link. Whoever has a link can play that seat and see its hand.",
    ),
    rows,
    local &&
      h(
        "p.quiet",
        {},
        "These links work only on this machine. For others, start kotx web with --host.",
      ),
  );
}

async function load() {
  const { games, stored } = await askServer();
  if (!game) drawGames(games);
  drawStored(stored);
  find("main").hidden = false;
}

find("#add-seat").onclick = addSeat;
find("#set-up").onsubmit = async (event) => {
  event.preventDefault();
  find("#start").toggleAttribute("disabled", true);
  await start().catch((error) => (find("#fault").textContent = error.message));
  find("#start").toggleAttribute("disabled", false);
};
addEventListener("hashchange", () => location.reload());
addEventListener("pageshow", () =>
  load().catch((error) =>
    Object.assign(find("#closed"), { hidden: false, textContent: error.message }),
  ),
);
