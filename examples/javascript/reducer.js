// King of Tokyo for two to four, with Tokyo Tower and Beauty, as a synchronous reducer.
// A game is plain JSON, and holds the pack's `state`. The server remembers nothing.

const COUNTERS = { heal: "health", "gain-energy": "energy", "gain-stars": "stars" };
const MOMENTS = ["start_of_turn", "dice_count", "before_resolve", "on_damage", "after_resolve"];

/** `call(method, params)` must return kotx's result at once, as blocking.js and Pyodide can. */
export function rules(call) {
  /** Makes one call, keeps the pack's next state, and returns the result. */
  function ask(game, method, params) {
    const reply = call(`pack.${method}`, { state: game.pack, table: game.monsters, ...params });
    game.pack = reply.state;
    game.log.push(...reply.events.map((event) => event.text));
    return reply.result;
  }

  function moment(game, method, params) {
    for (const { type, seat, amount } of ask(game, method, params)) {
      if (type === "win") game.winner = seat;
      else game.monsters[seat][COUNTERS[type]] += amount;
    }
  }

  function startTurn(game, seat) {
    game.active = seat;
    if (game.monsters[seat].inside) game.monsters[seat].stars += 2;
    moment(game, "start_of_turn", { seat });
    game.diceCount = ask(game, "dice_count");
  }

  function resolve(game, dice) {
    const roller = game.monsters[game.active];
    const count = (face) => dice.filter((die) => die === face).length;
    moment(game, "before_resolve", { dice });
    for (const n of [1, 2, 3]) if (count(`${n}`) >= 3) roller.stars += n + count(`${n}`) - 3;
    roller.energy += count("energy");
    if (!roller.inside) roller.health = Math.min(10, roller.health + count("heart"));
    const amount = count("smash");
    for (const [seat, monster] of game.monsters.entries()) {
      if (!amount || monster.health <= 0 || monster.inside === roller.inside) continue;
      monster.health -= amount;
      if (monster.health <= 0) monster.inside = false;
      if (monster.inside) game.mayYield = seat;
      moment(game, "on_damage", { seat, amount, source: game.active, attack: true });
    }
    moment(game, "after_resolve");
  }

  function endTurn(game) {
    const { monsters, active } = game;
    const roller = monsters[active];
    if (!monsters.some((monster) => monster.inside)) {
      Object.assign(roller, { inside: true, stars: roller.stars + 1 });
    }
    const clockwise = monsters.map((_, step) => (active + 1 + step) % monsters.length);
    const next = clockwise.find((seat) => monsters[seat].health > 0);
    if (roller.stars >= 20 || next === active) game.winner = active;
    else startTurn(game, next);
  }

  /** `players` is a list of pairs of name and monster. One monster must be "king-kong". */
  function newGame(players) {
    const options = { game: "tokyo", players, moments: MOMENTS, evolutions: false, beauty: true };
    const { state } = call("pack.new", { ...options, seed: 1, stateless: true });
    const monsters = players.map(() => ({ health: 10, stars: 0, energy: 0, inside: false }));
    const game = { pack: state, monsters, mayYield: null, winner: null, log: [] };
    startTurn(game, 0);
    return game;
  }

  /** An action is `{ dice }`, the roller's final faces, or `{ yields }` if a monster `mayYield`. */
  function reduce(previous, { dice, yields }) {
    const game = structuredClone(previous);
    if (game.mayYield === null) {
      resolve(game, dice);
    } else {
      game.monsters[game.mayYield].inside = !yields;
      game.mayYield = null;
    }
    if (game.mayYield === null && game.winner === null) endTurn(game);
    return game;
  }

  return { newGame, reduce };
}
