// Plays a random game with the reducer.
//   node play-reducer.js [SEED]

import { deepEqual } from "node:assert/strict";
import { blockingCall } from "./blocking.js";
import { randomPlayers } from "./engine.js";
import { seededPicker } from "./random.js";
import { rules } from "./reducer.js";

const PLAYERS = Object.entries({ Ann: "king-kong", Bob: null, Cat: null });
const pick = seededPicker(Number(process.argv[2] ?? 1));
const { roll } = randomPlayers(pick);
const { newGame, reduce } = rules(blockingCall());

const start = newGame(PLAYERS);
const actions = [];
let game = start;
while (game.winner === null) {
  const yields = pick([true, false]);
  actions.push(game.mayYield === null ? { dice: roll(game.diceCount) } : { yields });
  game = reduce(game, actions.at(-1));
}
console.log([...game.log, `Won by ${PLAYERS[game.winner][0]}.`].join("\n"));

// The start and the actions are the whole game: another server plays them to the same end.
const stored = JSON.stringify(start);
deepEqual(actions.reduce(rules(blockingCall()).reduce, JSON.parse(stored)), game);
