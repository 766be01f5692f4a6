// Plays random games in the JavaScript engine, with the pack from kotx and a deck for everyone.
//   node play.js [--transport subprocess|pyodide] [--games 1] [--seed 1]

import { parseArgs } from "node:util";
import { Client } from "./client.js";
import { randomPlayers } from "./engine.js";
import { KongGame } from "./glue.js";
import { seededPicker } from "./random.js";
import { loadTransport } from "./transports.js";

const NAMES = ["King Kong", "Gigazaur", "Alienoid", "Meka Dragon", "Cyber Kitty", "The King"];

const { values } = parseArgs({
  options: {
    transport: { type: "string", default: "subprocess" },
    games: { type: "string", default: "1" },
    seed: { type: "string", default: "1" },
  },
});
const pick = seededPicker(Number(values.seed));
const client = new Client(await loadTransport(values.transport));
try {
  for (let played = 0; played < Number(values.games); played++) {
    const monsters = NAMES.slice(0, pick([2, 3, 4, 5, 6])).map((name) => ({ name }));
    const game = new KongGame(monsters, randomPlayers(pick), console.log);
    await game.openPack(client, { stand_in: true, skip_passes: true });
    await game.play();
    await game.closePack();
  }
} finally {
  await client.close();
}
