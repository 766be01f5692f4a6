// Certifies the engine and its glue.
//   kotx conform --engine "node examples/javascript/adapter.js" --strict

import { createInterface } from "node:readline";
import { Client } from "./client.js";
import { without } from "./engine.js";
import { KongGame } from "./glue.js";
import { subprocess } from "./subprocess.js";

const CAPABILITIES = {
  name: "JavaScript example",
  games: ["tokyo"],
  parts: ["tower", "beauty", "evolutions"],
  options: ["tower_face"],
  refuses: true,
  setup: true,
};

class Stuck extends Error {}

const words = ({ verb, args }) => [verb, ...args].join(" ");

/** Players that follow one turn of a case. */
function scriptedPlayers({ dice, throws, draws, choices, attempts }) {
  const firstRolls = dice.length ? [dice] : [];

  function next(queue, fits, wanted) {
    if (!queue.length || !fits(queue[0])) throw new Stuck(`the script has no ${wanted}`);
    return queue.shift();
  }
  const rollFrom = (queue) => (size) => next(queue, (f) => f.length === size, `throw of ${size}`);

  /** Judges the attempts, and returns the monster's next choice if it is legal now. */
  function ask(monster, moment, isLegal) {
    const isDue = (choice) => choice.seat === monster.id && (choice.moment ?? moment) === moment;
    for (const attempt of attempts.filter(isDue)) attempt.accepted ||= isLegal(attempt);
    const index = choices.findIndex(isDue);
    return index >= 0 && isLegal(choices[index]) ? choices.splice(index, 1)[0] : null;
  }

  return {
    firstRoll: rollFrom(firstRolls),
    roll: rollFrom(throws),
    draw: (cards) =>
      cards.length === 1 ? cards[0] : next(draws, (card) => cards.includes(card), "such draw"),
    rerolls(monster, loose) {
      const canReroll = (faces) => loose.length > 0 && without(loose, faces) !== null;
      const isLegal = ({ verb, args }) => verb === "stop" || (verb === "reroll" && canReroll(args));
      return ask(monster, "roll", isLegal)?.args ?? [];
    },
    choose(monster, moment, options) {
      const match = (choice) => options.find((o) => `${o} `.startsWith(`${words(choice)} `));
      const choice = ask(monster, moment, match);
      if (choice) return match(choice);
      if (options.length === 1 || ["pass", "stay"].includes(options[0])) return options[0];
      throw new Stuck(`the script picks none of: ${options.join(", ")}`);
    },
    report: () => ({
      attempts: attempts.map((attempt) => (attempt.accepted ? "accepted" : "refused")),
      leftovers: [...choices.map(words), ...firstRolls, ...throws, ...draws].map(String),
    }),
  };
}

async function state(game) {
  const packSeats = Object.values((await game.pack("position")).seats);
  const seats = game.monsters.map(({ id, seat, health, stars, energy, place, ...monster }) => {
    const skips = monster.eliminated ? 0 : (monster.skips ?? 0);
    const ours = { health, stars, energy, place, eliminated: monster.eliminated, skips };
    return [id, { ...packSeats[seat], ...ours }];
  });
  return { seats: Object.fromEntries(seats) };
}

async function run(client, { seats, king_kong, parts, options, position, turns }) {
  const name = (id) => (id === king_kong ? "King Kong" : id);
  const game = new KongGame(seats.map((id) => ({ ...position?.seats[id], id, name: name(id) })));
  game.active = game.monsters.find((monster) => monster.id === turns[0].by);
  await game.openPack(client, {
    ...Object.fromEntries(CAPABILITIES.parts.map((part) => [part, parts.includes(part)])),
    ...options,
    position: position && { seats: seats.map((id) => position.seats[id]) },
  });
  const played = [];
  try {
    for (const turn of turns) {
      const isSetUp = !position && !played.length;
      const roller = game.active;
      game.players = scriptedPlayers(turn);
      await (isSetUp ? game.setUp() : game.playTurn());
      const by = (isSetUp ? game.active : roller).id;
      const winners = game.winners?.map((monster) => monster.id) ?? null;
      played.push({ by, winners, state: await state(game), ...game.players.report() });
      if (winners) break;
    }
  } catch (error) {
    if (!(error instanceof Stuck)) throw error;
    played.push({ by: game.active?.id, stuck: error.message });
  } finally {
    await game.closePack();
  }
  return played;
}

const client = new Client(subprocess());
await client.call("kotx.about"); // a missing kotx then fails the handshake, not every case
for await (const line of createInterface({ input: process.stdin })) {
  const { type, seq, case: given } = JSON.parse(line);
  try {
    const reply = type === "hello" ? CAPABILITIES : { seq, turns: await run(client, given) };
    console.log(JSON.stringify(reply));
  } catch (error) {
    console.log(JSON.stringify({ seq, error: error.stack }));
  }
}
await client.close();
