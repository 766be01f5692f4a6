// Drives kotx through the client that @open-rpc/generator made. See docs/reference/server.md.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { Client, RequestManager } from "@open-rpc/client-js";
import { Transport } from "@open-rpc/client-js/build/transports/Transport.js";
import { Kotx, type Opened, type StatelessAnswer, type StatelessOpened } from "./index.js";
import type { Table, ViewTokyo } from "./index.js";

/** The generator's own transports need a socket. This one talks to `kotx serve`. */
class Subprocess extends Transport {
  private child = spawn("kotx", ["serve"], { stdio: ["pipe", "pipe", "inherit"] });

  async connect() {
    const lines = createInterface({ input: this.child.stdout });
    lines.on("line", (line) => this.transportRequestManager.resolveResponse(line));
  }

  sendData(data: Parameters<Transport["sendData"]>[0]) {
    const reply = this.transportRequestManager.addRequest(data, null);
    this.child.stdin.write(`${JSON.stringify(this.parseData(data))}\n`);
    return reply;
  }

  close() {
    this.child.stdin.end();
  }
}

// The constructor insists on an address, which nothing uses once `rpc` is replaced.
const kotx = new Kotx({ transport: { type: "http", host: "unused.invalid", port: 0 } });
kotx.rpc = new Client(new RequestManager([new Subprocess()]));

// A whole game between bots.
const { id } = await kotx.game_new("tokyo", ["king-kong", "gigazaur"], 1);
while (!(await kotx.game_over(id))) await kotx.game_apply(id, await kotx.game_choose(id));
const view = (await kotx.game_view(id, null)) as ViewTokyo;
console.log(`Seat ${view.outcome?.winners[0]} wins in turn ${view.turn}.`);

// A claim on the tower, with a pack that the server keeps. `undefined` skips a parameter.
const players = { Ann: null, Bob: null };
const table: Table = [
  { health: 7, inside: true },
  { health: 10, inside: false },
];
const pack = ((await kotx.pack_new("tokyo", players, false, undefined, true, false)) as Opened).id;
await kotx.pack_start_of_turn(table, "Ann", pack);
await kotx.pack_before_resolve(table, [1, 1, 1, 1, 2, 3], pack);
await kotx.pack_after_resolve(table, pack);

// Its reward, with a state.
const text = (await kotx.pack_save(pack)) as string;
const { state } = (await kotx.pack_load(text, true)) as StatelessOpened;
const { result } = (await kotx.pack_start_of_turn(table, 0, undefined, state)) as StatelessAnswer;
for (const effect of result) {
  if (effect.type === "heal") console.log(`${effect.why} heals ${effect.amount}.`);
}

await kotx.pack_after_resolve(table, pack).catch((error) => console.log(error.data.type));
kotx.rpc.close();
