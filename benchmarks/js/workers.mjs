import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { BroadcastChannel, MessageChannel, Worker } from 'node:worker_threads';
import * as samples from './workers/samples.mjs';
import { pass, waitWhile } from './workers/turns.cjs';

const file = (name) => fileURLToPath(new URL(`./workers/${name}`, import.meta.url));
const start = (role) => new Worker(file('peer.cjs'), { workerData: role });
const tick = (left) => ({ left, symbol: 'LOOP', price: left * 0.5 });
const nextMessage = (port) => new Promise((resolve) => port.once('message', resolve));

const withWorker = (role, run) => ({
  async open() {
    const worker = start(role);
    return { run: (operations) => run(worker, operations), close: () => worker.terminate() };
  },
});

const fresh = (sample) => async (clones) => {
  let copied = 0;
  for (let i = 0; i < clones; i++) {
    const value = sample(i);
    if (structuredClone(value) !== value) copied++;
  }
  return copied;
};

const repeated = (sample, size, operationsEach = size) => ({
  async open() {
    const value = sample(size);
    const whole = fresh(() => value);
    return { run: async (operations) => (await whole(operations / operationsEach)) * operationsEach };
  },
});

const cells = (length) => new Int32Array(new SharedArrayBuffer(4 * length));

function views(length) {
  const bytes = new Uint8Array(length);
  const ints = cells(length);
  const doubles = new Float64Array(new SharedArrayBuffer(8 * length));
  return (elements) => {
    let right = 0;
    for (let done = 0; done < elements; done += length) {
      for (let i = 0; i < length; i++) bytes[i] = ints[i] = doubles[i] = i;
      for (let i = 0; i < length; i++) if (bytes[i] === (i & 0xff) && ints[i] === doubles[i]) right++;
    }
    return right;
  };
}

const pool = (inFlight) => ({
  async open() {
    const { default: Piscina } = await import('piscina');
    const piscina = new Piscina({ filename: file('task.cjs'), minThreads: 2, maxThreads: 2 });
    const run = (tasks) =>
      new Promise((done, fail) => {
        let started = 0;
        let ended = 0;
        let right = 0;
        const next = () => started++ < tasks && piscina.run(20).then(onResult, fail);
        const onResult = (sum) => {
          if (sum === 42) right++;
          if (++ended === tasks) done(right);
          else next();
        };
        for (let i = 0; i < inFlight; i++) next();
      });
    return { run, close: () => piscina.destroy() };
  },
});

export const workloads = {
  'worker-start': async (workers) => {
    let heard = 0;
    for (let i = 0; i < workers; i++) {
      await once(start('ready').on('message', () => heard++), 'exit');
    }
    return heard;
  },
  'message-round-trip': withWorker('echo', (worker, trips) =>
    new Promise((done) => {
      let count = 0;
      worker.on('message', function onReturn({ left }) {
        count++;
        if (left > 0) return worker.postMessage(tick(left - 1));
        worker.off('message', onReturn);
        done(count);
      });
      worker.postMessage(tick(trips - 1));
    }),
  ),
  'message-stream': withWorker('count', async (worker, messages) => {
    for (let left = messages - 1; left >= 0; left--) worker.postMessage(tick(left));
    return (await once(worker, 'message'))[0];
  }),
  'clone-small': fresh(samples.order),
  'clone-tree': repeated(samples.tree, 1_000, 1),
  'clone-large': repeated(samples.tree, 100_000),
  'clone-records': fresh(samples.invoice),
  'clone-maps': repeated(samples.document, 1_000),
  'clone-cycles': repeated(samples.cycles, 1_000),
  'clone-chain': repeated(samples.chain, 1_000),
  'clone-arrays': repeated(samples.columns, 100_000),
  'transfer-buffer': withWorker('giveBack', async (worker, trips) => {
    let buffer = new ArrayBuffer(1 << 20);
    let whole = 0;
    for (let i = 0; i < trips; i++) {
      worker.postMessage(buffer, [buffer]);
      buffer = await nextMessage(worker);
      if (buffer.byteLength === 1 << 20) whole++;
    }
    return whole;
  }),
  'transfer-port': withWorker('reply', async (worker, requests) => {
    let answered = 0;
    for (let i = 0; i < requests; i++) {
      const { port1, port2 } = new MessageChannel();
      worker.postMessage(port2, [port2]);
      answered += await nextMessage(port1);
    }
    return answered;
  }),
  broadcast: async (deliveries) => {
    const { promise, resolve } = Promise.withResolvers();
    const group = Array.from({ length: 11 }, () => new BroadcastChannel('ticks'));
    const [sender, ...members] = group;
    let heard = 0;
    for (const member of members) member.onmessage = () => ++heard === deliveries && resolve();
    for (let i = 0; i < deliveries / members.length; i++) sender.postMessage(tick(i));
    await promise;
    for (const member of group) member.close();
    return heard;
  },
  'typed-arrays': { open: async () => ({ run: views(1_000) }) },
  atomics: (operations) => {
    const shared = cells(16);
    let right = 0;
    for (let i = 0; i < operations; i += 5) {
      const at = i & 15;
      Atomics.store(shared, at, i);
      Atomics.add(shared, at, 1);
      Atomics.compareExchange(shared, at, i + 1, 4);
      Atomics.or(shared, at, 1);
      right += Atomics.load(shared, at);
    }
    return right;
  },
  'atomics-wait': withWorker('turns', (worker, trips) => {
    const cell = cells(1);
    worker.postMessage({ cell, trips });
    let returned = 0;
    for (let i = 0; i < trips; i++) {
      pass(cell, 1);
      waitWhile(cell, 1);
      returned += 1 - Atomics.load(cell, 0);
    }
    return returned;
  }),
  'atomics-wait-async': async (waits) => {
    using _ = setInterval(() => {}, 60_000); // The waits keep no loop alive.
    const shared = cells(16);
    const results = Array.from({ length: waits }, (_, i) => Atomics.waitAsync(shared, i & 15, 0).value);
    for (let i = 0; i < waits; i++) Atomics.notify(shared, i & 15, 1);
    return (await Promise.all(results)).filter((result) => result === 'ok').length;
  },
  'pool-tiny': pool(1_000),
  'pool-serial': pool(1),
};
