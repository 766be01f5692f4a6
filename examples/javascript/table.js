// The smallest front end: two people and a bot play any of kotx's games, and it knows no rule.
//   node table.js tokyo|new-york|race [--transport NAME] [--seed 1]

import { parseArgs } from "node:util";
import { Client } from "./client.js";
import { seededPicker } from "./random.js";
import { loadTransport } from "./transports.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    transport: { type: "string", default: "subprocess" },
    seed: { type: "string", default: "1" },
  },
});
const seed = Number(values.seed);
const pick = seededPicker(seed); // it stands in for the people
const client = new Client(await loadTransport(values.transport));

try {
  const [game = "tokyo"] = positionals;
  const { monsters = [] } = (await client.call("kotx.games")).find(({ id }) => id === game) ?? {};
  const players = ["Ann", "Bob", "Cat"].map((name, seat) => [name, monsters[seat]?.id ?? null]);
  const played_by = ["human", "human", "random"];
  const { id } = await client.call("match.new", { game, players, played_by, seed });

  for (let since = null; ;) {
    const { events, waiting, revision } = await client.call("match.update", {
      id,
      seat: null,
      since,
    });
    for (const event of events) console.log(event.text);
    if (!waiting) break;
    since = revision;

    // Only this seat's own player may be sent this update.
    const { view } = await client.call("match.update", { id, seat: waiting.seat, since });
    const { action } = pick(view.prompt.options);
    await client.call("match.move", { id, seat: waiting.seat, revision, action });
  }
} finally {
  await client.close();
}
