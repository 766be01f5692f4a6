// A table for any of kotx's games. It knows no rules, and sends each seat only what it may see.
//   node table.js tokyo|new-york|race [--transport NAME] [--seed 1] [--position JSON] [--log FILE]

import { writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import { Client } from "./client.js";
import { seededPicker } from "./random.js";
import { loadTransport } from "./transports.js";

const PLAYERS = {
  tokyo: { Ann: "king-kong", Bob: "space-penguin", Cat: "gigazaur" },
  "new-york": { Ann: "king-kong", Bob: "rob", Cat: "mantis" },
  race: ["Ann", "Bob", "Cat"],
};
const RECONNECT_AFTER = 12; // decisions
const RESIGN_AFTER = 24;

class Table {
  /** The referee's record of the game after each update. It is sent to nobody. */
  positions = [];

  constructor(transport) {
    this.transport = transport;
    this.client = new Client(transport);
  }

  call(method, params) {
    return this.client.call(`game.${method}`, { id: this.id, ...params });
  }

  async open(options) {
    this.id = (await this.client.call("game.new", options)).id;
    const catalogue = await this.call("catalogue");
    // A real table would write to sockets where this one keeps lists. The null seat is a spectator.
    const seats = [...catalogue.players.keys(), null];
    /** @type {Map<number | null, object[]>} */
    this.messages = new Map(seats.map((seat) => [seat, [{ catalogue }]]));
    await this.update(await this.call("events"));
  }

  async update(events) {
    const sends = [...this.messages].map(async ([seat, messages]) => {
      messages.push({ events, view: await this.call("view", { seat }) });
    });
    await Promise.all(sends);
    this.positions.push(await this.call("position"));
  }

  async act(seat, action) {
    // kotx applies an action for the decider, whoever sent it.
    if (seat !== (await this.call("decider"))) throw new Error(`seat ${seat} is not to decide`);
    await this.update(await this.call("apply", { action }));
  }

  async resign(seat) {
    await this.update(await this.call("resign", { seat }));
  }

  /** Saves the game, kills the server, and loads the game in another. */
  async reconnect() {
    const text = await this.call("save");
    await this.client.close();
    this.client = new Client(this.transport);
    this.id = (await this.client.call("game.load", { text })).id;
    await this.update([]);
  }
}

/** Plays every seat at random, from nothing but the messages that it was sent. */
async function play(table, pick) {
  const [{ catalogue }] = table.messages.get(null);
  const latestView = (seat) => table.messages.get(seat).at(-1).view;
  for (let decisions = 0; !latestView(null).outcome; decisions++) {
    if (decisions === RECONNECT_AFTER) await table.reconnect();
    const seat = latestView(null).decider;
    if (decisions === RESIGN_AFTER) await table.resign(seat);
    else await table.act(seat, pick(latestView(seat).prompt.options).action);
  }
  console.log(`${catalogue.title}, as the spectator saw it:`);
  for (const { events = [] } of table.messages.get(null)) {
    for (const event of events) console.log(event.text);
  }
  const winners = latestView(null).outcome.winners.map((seat) => catalogue.players[seat].name);
  console.log(`Winners: ${winners.join(", ") || "nobody"}`);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    transport: { type: "string", default: "subprocess" },
    seed: { type: "string", default: "1" },
    position: { type: "string", default: "null" },
    log: { type: "string" },
  },
});
const [game = "tokyo"] = positionals;
if (!(game in PLAYERS)) throw new Error(`the games are ${Object.keys(PLAYERS).join(", ")}`);
const seed = Number(values.seed);
const table = new Table(await loadTransport(values.transport));
try {
  await table.open({ game, players: PLAYERS[game], seed, position: JSON.parse(values.position) });
  await play(table, seededPicker(seed));
} finally {
  await table.client.close();
}
if (values.log) {
  const log = { messages: [...table.messages], positions: table.positions };
  await writeFile(values.log, JSON.stringify(log));
}
