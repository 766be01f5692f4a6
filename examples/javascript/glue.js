// Gives the engine Tokyo Tower, Beauty and evolutions, through kotx's `pack.*` calls.

import { Engine } from "./engine.js";

// Declared, so that kotx refuses a card that needs a call which we never make.
const MOMENTS = `start_of_game start_of_turn before_roll dice_count locked_faces after_roll
  before_resolve attack_targets before_loss loss at_zero on_damage after_resolve after_yield
  before_enter buy end_of_turn`.split(/\s+/);

export class KongGame extends Engine {
  /** Call this before playing. `options` are those of `pack.new`. */
  async openPack(client, options = {}) {
    const monsterId = (name) => (name === "King Kong" ? "king-kong" : null);
    const players = Object.fromEntries(this.monsters.map(({ name }) => [name, monsterId(name)]));
    const defaults = { game: "tokyo", players, moments: MOMENTS, chance: "manual" };
    const { id } = await client.call("pack.new", { ...defaults, ...options });
    this.pack = (method, params) => client.call(`pack.${method}`, { id, ...params });
  }

  async closePack() {
    await this.pack("close");
  }

  /** Our monsters already have the keys that kotx reads, and it ignores the others. */
  query(method, params) {
    return this.pack(method, { table: this.monsters, ...params });
  }

  moment(method, params) {
    return this.applyAll(this.query(method, params));
  }

  async applyAll(call) {
    const [effects, events] = await Promise.all([call, this.pack("events")]);
    for (const event of events) this.say(event.text);
    for (const effect of effects) await this.apply(effect, this.monsters[effect.seat]);
  }

  async apply(effect, monster) {
    const answer = async (given) => this.applyAll(this.pack("answer", { answer: await given }));
    switch (effect.type) {
      case "heal":
        monster.health += effect.amount;
        break;
      case "gain-energy":
        monster.energy += effect.amount;
        break;
      case "gain-stars":
        monster.stars += effect.amount;
        break;
      case "damage":
        await this.strike([monster], effect.amount, this.monsters[effect.source] ?? null, false);
        break;
      case "add-faces":
        this.dice = [...this.dice, ...effect.faces];
        break;
      case "revive":
        monster.health = effect.health;
        break;
      case "leave":
        monster.place = "outside";
        break;
      case "enter":
        this.enter(monster);
        this.mayEnter = false;
        break;
      case "skip-turn":
        monster.skips = (monster.skips ?? 0) + 1;
        break;
      case "win":
        return this.endGame([monster]);
      case "choose":
        return answer(this.players.choose(monster, effect.moment, effect.options));
      case "roll":
        return answer(this.players.roll(effect.count));
      case "draw":
        return answer(this.players.draw(effect.cards));
      default:
        throw new Error(`this engine cannot apply the effect ${effect.type}`);
    }
  }

  async setUp() {
    await this.moment("start_of_game");
    await super.setUp();
  }

  async startTurn() {
    await super.startTurn();
    await this.moment("start_of_turn", { seat: this.active.seat });
    await this.moment("before_roll");
  }

  async diceCount() {
    return this.query("dice_count", { dice: await super.diceCount() });
  }

  async rerollableDice() {
    const locked = await this.query("locked_faces");
    return this.dice.filter((die) => !locked.includes(die));
  }

  async rollDice() {
    await super.rollDice();
    await this.moment("after_roll", { dice: this.dice });
  }

  async resolveDice() {
    await this.moment("before_resolve", { dice: this.dice });
    const wounded = await super.resolveDice();
    await this.moment("after_resolve");
    return wounded;
  }

  async targets() {
    const usual = (await super.targets()).map((monster) => monster.seat);
    const seats = await this.query("attack_targets", { targets: usual });
    return seats.map((seat) => this.monsters[seat]);
  }

  async wound(monster, amount, source, attack) {
    const loss = { seat: monster.seat, amount, source: source?.seat ?? null, attack };
    await this.moment("before_loss", loss);
    const lost = await super.wound(monster, await this.query("loss", loss), source, attack);
    await this.moment("on_damage", { ...loss, amount: lost });
    return lost;
  }

  async eliminate(monster) {
    await this.moment("at_zero", { seat: monster.seat });
    if (monster.health === 0) await super.eliminate(monster);
  }

  async yieldTokyo(monster) {
    await super.yieldTokyo(monster);
    await this.moment("after_yield", { seat: monster.seat });
  }

  async enterPhase() {
    await this.moment("before_enter");
    await super.enterPhase();
  }

  async endTurn() {
    await this.moment("buy"); // the engine has no buy phase of its own
    await this.moment("end_of_turn");
    await super.endTurn();
  }

  passDice() {
    super.passDice();
    while (this.active.skips) {
      this.active.skips--;
      super.passDice();
    }
  }
}
