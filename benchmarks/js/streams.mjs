import { EventEmitter, on, once } from 'node:events';
import { PassThrough, Readable } from 'node:stream';
import { callbackify, promisify } from 'node:util';

const BURST = 100;
const SCATTER = 7919;
const echo = (value, done) => process.nextTick(done, null, value);

function emitting(listeners) {
  return async (operations) => {
    const emitter = new EventEmitter().setMaxListeners(0);
    const states = Array.from({ length: listeners }, () => ({ calls: 0, hash: 0 }));
    for (const state of states) {
      emitter.on('data', (value) => {
        state.calls++;
        state.hash = ((state.hash << 5) - state.hash + value) | 0;
      });
    }
    for (let i = 0; i < operations / listeners; i++) emitter.emit('data', i & 127);
    return states.reduce((sum, state) => sum + state.calls, 0);
  };
}

function churn(size) {
  const emitter = new EventEmitter().setMaxListeners(0);
  const listeners = [];
  for (let i = 0; i < size; i++) {
    const state = { calls: 0, hash: 0 };
    if (i % 4 === 0) listeners.push(() => state.calls++);
    else if (i % 4 === 1) listeners.push((value) => (state.calls += value));
    else if (i % 4 === 2) listeners.push((value) => (state.hash ^= value));
    else listeners.push((value) => (state.hash -= value));
    emitter.on('data', listeners[i]);
  }
  for (let i = 0; i < size; i++) emitter.off('data', listeners[(i * SCATTER) % size]);
  return size - emitter.listenerCount('data');
}

function operators(size) {
  const items = Array.from({ length: size }, (_, i) => i);
  return async (operations) => {
    let completed = 0;
    for (let call = 0; call < operations / size; call++) {
      const chain = Readable.from(items)
        .map((n) => n * 3)
        .filter((n) => n % 2 === 0)
        .map((n) => n + 1)
        .flatMap((n) => [n, -n])
        .take(size)
        .map((n) => n & 1);
      for await (const value of chain) completed += value;
    }
    return completed;
  };
}

async function* inBatches(items, size) {
  let batch = [];
  for await (const item of items) {
    if (batch.push(item) === size) {
      yield batch;
      batch = [];
    }
  }
  if (batch.length > 0) yield batch;
}

async function* ones(length) {
  for (let i = 0; i < length; i++) yield 1;
}

function reading(length) {
  return async (operations) => {
    let completed = 0;
    for (let i = 0; i < operations / length; i++) {
      for await (const value of ones(length)) completed += value;
    }
    return completed;
  };
}

function channel(highWaterMark) {
  return async (operations) => {
    const stream = new PassThrough({ objectMode: true, highWaterMark });
    let sent = 0;
    const send = () => {
      while (sent < operations) {
        sent++;
        if (!stream.write(1)) return;
      }
      stream.end();
    };
    stream.on('drain', send);
    send();
    let completed = 0;
    for await (const value of stream) completed += value;
    return completed;
  };
}

export const workloads = {
  'emit-1': emitting(1),
  'emit-100': emitting(100),

  async 'event-once'(operations) {
    const emitter = new EventEmitter();
    let completed = 0;
    for (let i = 0; i < operations; i++) {
      const next = once(emitter, 'data');
      emitter.emit('data', 1);
      completed += (await next)[0];
    }
    return completed;
  },

  async 'event-wait'(operations) {
    const emitter = new EventEmitter();
    let completed = 0;
    for (let i = 0; i < operations; i++) {
      process.nextTick(() => emitter.emit('data', 1));
      completed += (await once(emitter, 'data'))[0];
    }
    return completed;
  },

  async 'event-stream'(operations) {
    const emitter = new EventEmitter();
    const burst = () => {
      for (let i = 0; i < BURST; i++) emitter.emit('data', 1);
    };
    let completed = 0;
    setImmediate(burst);
    for await (const values of on(emitter, 'data')) {
      completed += values[0];
      if (completed === operations) break;
      if (completed % BURST === 0) setImmediate(burst);
    }
    return completed;
  },

  async 'listener-churn'(operations) {
    let completed = 0;
    for (let call = 0; call < operations / 1000; call++) completed += churn(1000);
    return completed;
  },

  async 'from-callback'(operations) {
    const promisified = promisify(echo);
    let completed = 0;
    for (let i = 0; i < operations; i++) completed += await promisified(1);
    return completed;
  },

  async 'from-cancellable'(operations) {
    const { signal } = new AbortController();
    let completed = 0;
    for (let i = 0; i < operations; i++) {
      completed += await new Promise((resolve, reject) => {
        signal.throwIfAborted();
        const cancel = () => reject(signal.reason);
        signal.addEventListener('abort', cancel);
        echo(1, (error, value) => {
          signal.removeEventListener('abort', cancel);
          if (error) reject(error);
          else resolve(value);
        });
      });
    }
    return completed;
  },

  callbackify: (operations) =>
    new Promise((resolve, reject) => {
      const increment = callbackify(async (count) => count + 1);
      const next = (error, count) => {
        if (error) reject(error);
        else if (count < operations) increment(count, next);
        else resolve(count);
      };
      increment(0, next);
    }),

  'operators-4': operators(4),
  'operators-4000': operators(4000),

  async batch(operations) {
    const items = new Array(4000).fill(1);
    let completed = 0;
    for (let call = 0; call < operations / items.length; call++) {
      const batches = [];
      for await (const batch of inBatches(items, 16)) batches.push(batch);
      completed += batches.reduce((sum, batch) => sum + batch.length, 0);
    }
    return completed;
  },

  'generator-3': reading(3),
  'generator-10000': reading(10_000),
  'generator-ahead': reading(10_000),
  'channel-1': channel(1),
  'channel-256': channel(256),
};
