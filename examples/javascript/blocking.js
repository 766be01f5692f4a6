// Synchronous calls to `kotx serve`. Node only. A worker talks to kotx while the caller sleeps.

import { MessageChannel, receiveMessageOnPort, Worker, workerData } from "node:worker_threads";
import { Client, KotxError } from "./client.js";
import { subprocess } from "./subprocess.js";

/** Returns `call(method, params)`, which returns the result or throws. kotx exits when Node does. */
export function blockingCall() {
  const { port1, port2 } = new MessageChannel();
  const replied = new Int32Array(new SharedArrayBuffer(4));
  const options = { workerData: { kotx: port2, replied }, transferList: [port2], execArgv: [] };
  new Worker(new URL(import.meta.url), options).unref();
  return (method, params) => {
    Atomics.store(replied, 0, 0);
    port1.postMessage([method, params]);
    while (!Atomics.load(replied, 0)) Atomics.wait(replied, 0, 0);
    const { result, error } = receiveMessageOnPort(port1).message;
    if (error) throw new KotxError(error);
    return result;
  };
}

if (workerData?.kotx) {
  const { kotx: port, replied } = workerData;
  const client = new Client(subprocess());
  port.on("message", async ([method, params]) => {
    try {
      port.postMessage({ result: await client.call(method, params) });
    } catch ({ message, code, type }) {
      port.postMessage({ error: { message, code, data: { type } } });
    }
    Atomics.store(replied, 0, 1);
    Atomics.notify(replied, 0);
  });
}
