// A JSON-RPC client for kotx, for Node and browsers.

/** A call that kotx refused. `type` names the exception, such as "IllegalAction". */
export class KotxError extends Error {
  name = "KotxError";

  constructor({ message, code, data }) {
    super(message);
    this.code = code;
    this.type = data?.type;
  }
}

export class Client {
  #transport;
  #pending = []; // kotx answers in order, even when it cannot read a request's id
  #lastId = 0;
  #failure = null;

  /** `transport({ onLine, onEnd })` must return `{ send(line), close() }`. */
  constructor(transport) {
    this.#transport = transport({
      onLine: (line) => this.#receive(line),
      onEnd: (error) => this.#fail(error),
    });
  }

  /** Resolves to the method's result. You may make more calls before it does. */
  call(method, params = {}) {
    return new Promise((resolve, reject) => {
      if (this.#failure) throw this.#failure;
      const id = ++this.#lastId;
      const line = JSON.stringify({ jsonrpc: "2.0", id, method, params });
      this.#pending.push({ id, resolve, reject });
      this.#transport.send(line);
    });
  }

  /** Stops the server at once, and rejects any calls that it has not answered. */
  async close() {
    this.#fail(new Error("the client is closed"));
    await this.#transport.close();
  }

  #receive(line) {
    try {
      const { id, result, error } = JSON.parse(line);
      if (id !== null && id !== this.#pending[0].id) throw new Error("wrong id");
      const { resolve, reject } = this.#pending.shift();
      if (error) reject(new KotxError(error));
      else resolve(result);
    } catch (cause) {
      this.#fail(new Error(`expected a reply from kotx, but got: ${line}`, { cause }));
    }
  }

  #fail(error) {
    this.#failure ??= error;
    for (const { reject } of this.#pending.splice(0)) reject(this.#failure);
  }
}
