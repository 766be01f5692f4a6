// Measures calls a second from Node to `kotx serve`, as the best of several rounds.
//   node benchmarks/serve.js [CALLS_A_ROUND] [ROUNDS]

const [CALLS = 3000, ROUNDS = 5] = process.argv.slice(2).map(Number);
const PLAYERS = ["king-kong", "gigazaur", "alienoid", "meka-dragon"];

// Each workload sets up what it needs, and returns at least CALLS calls as [method, params],
// or as functions that make several requests.

async function cheapCalls(client) {
  const { id } = await client.call("game.new", { game: "tokyo", players: PLAYERS, seed: 1 });
  return Array(CALLS).fill(["game.decider", { id }]);
}

/** The five calls a turn that the tower and Beauty need. */
async function packCalls(client) {
  const options = { game: "tokyo", players: PLAYERS, evolutions: false, beauty: "king-kong" };
  const { id } = await client.call("pack.new", options);
  const table = PLAYERS.map((_, seat) => ({ health: 8, stars: 3, energy: 2, inside: seat === 0 }));
  const dice = ["1", "2", "3", "heart", "energy", "smash"];
  const calls = [];
  for (let seat = 0; calls.length < CALLS; seat = (seat + 1) % PLAYERS.length) {
    const loss = { seat: seat === 0 ? 1 : 0, amount: 1, source: seat, attack: true };
    calls.push(
      ["pack.start_of_turn", { id, table, seat }],
      ["pack.dice_count", { id, table }],
      ["pack.before_resolve", { id, table, dice }],
      ["pack.on_damage", { id, table, ...loss }],
      ["pack.after_resolve", { id, table }],
    );
  }
  return calls;
}

/** The same calls, each with the state that the one before it returned. */
async function statelessCalls(client) {
  const calls = await packCalls(client);
  const text = await client.call("pack.save", { id: calls[0][1].id });
  let { state } = await client.call("pack.load", { text, stateless: true });
  for (const [method, params] of calls) {
    Object.assign(params, { id: undefined, state });
    ({ state } = await client.call(method, params));
  }
  return calls;
}

/** The same calls, each as four requests. */
async function loadedCalls(client) {
  const calls = [];
  for (const [method, params] of await packCalls(client)) {
    const text = await client.call("pack.save", { id: params.id });
    await client.call(method, params);
    calls.push(async () => {
      const { id } = await client.call("pack.load", { text });
      await client.call(method, { ...params, id });
      await client.call("pack.save", { id });
      await client.call("pack.close", { id });
    });
  }
  return calls;
}

/** Plays random games with every part, and lists `callsFor` each decision on a fresh copy. */
async function replayCalls(client, callsFor) {
  const { seededPicker } = await import("../examples/javascript/random.js");
  const pick = seededPicker(1);
  const calls = [];
  for (let seed = 1; calls.length < CALLS; seed++) {
    const { id } = await client.call("game.new", { game: "tokyo", players: PLAYERS, seed });
    const copy = await client.call("game.clone", { id });
    let seat;
    while (calls.length < CALLS && (seat = await client.call("game.decider", { id })) !== null) {
      const action = pick(await client.call("game.legal_actions", { id }));
      await client.call("game.apply", { id, action });
      calls.push(...callsFor(copy.id, seat, action));
    }
  }
  return calls;
}

const WORKLOADS = {
  "game.decider": cheapCalls,
  "pack calls": packCalls,
  "with a state": statelessCalls,
  "load, call, save, close": loadedCalls,
  "game.apply": (client) =>
    replayCalls(client, (id, _, action) => [["game.apply", { id, action }]]),
  "game.view, game.apply": (client) =>
    replayCalls(client, (id, seat, action) => [
      ["game.view", { id, seat }],
      ["game.apply", { id, action }],
    ]),
};

const make = (client, call) => (Array.isArray(call) ? client.call(...call) : call());

const MODES = {
  async awaited(client, calls) {
    for (const call of calls) await make(client, call);
  },
  pipelined: (client, calls) => Promise.all(calls.map((call) => make(client, call))),
};

async function bestRate(client, workload, send) {
  let best = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const calls = await workload(client);
    const start = performance.now();
    await send(client, calls);
    best = Math.max(best, (1000 * calls.length) / (performance.now() - start));
  }
  return Math.round(best);
}

async function main() {
  const { Client } = await import("../examples/javascript/client.js");
  const { subprocess } = await import("../examples/javascript/subprocess.js");
  const client = new Client(subprocess());
  const print = (name, cells) =>
    console.log(name.padEnd(24) + cells.map((cell) => `${cell}`.padStart(11)).join(""));
  print("calls a second", Object.keys(MODES));
  for (const [name, workload] of Object.entries(WORKLOADS)) {
    const rates = [];
    for (const send of Object.values(MODES)) rates.push(await bestRate(client, workload, send));
    print(name, rates);
  }
  await client.close();
}

main();
