import { EventEmitter, on, once } from 'node:events';
import { PassThrough } from 'node:stream';
import { promisify } from 'node:util';

const BURST = 100;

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

  async 'from-callback'(operations) {
    const echo = promisify((value, done) => process.nextTick(done, null, value));
    let completed = 0;
    for (let i = 0; i < operations; i++) completed += await echo(1);
    return completed;
  },

  'generator-3': reading(3),
  'generator-10000': reading(10_000),
  'generator-ahead': reading(10_000),
  'channel-1': channel(1),
  'channel-256': channel(256),
};
