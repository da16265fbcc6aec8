import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const nothing = () => {};
const quantile = (samples, fraction) => samples.toSorted((a, b) => a - b)[Math.floor(samples.length * fraction)];

async function liveBytes() {
  await sleep(0); // the stack may still hold the last load
  if (globalThis.Bun) {
    const { heapSize } = await import('bun:jsc');
    Bun.gc(true);
    return heapSize();
  }
  gc();
  return process.memoryUsage().heapUsed;
}

/** Holds `count` things, and returns what they cost in bytes and in nanoseconds to make and release. */
async function hold(count, { create, release }) {
  const held = new Array(count).fill(null);
  const before = await liveBytes();
  let start = performance.now();
  for (let i = 0; i < count; i++) held[i] = create(i);
  let millis = performance.now() - start;
  const bytes = (await liveBytes()) - before;
  start = performance.now();
  for (let i = 0; i < count; i++) release(held[i]);
  await null;
  millis += performance.now() - start;
  return { bytes, nanos: millis * 1e6 };
}

function growth(load) {
  return async () => {
    for (let warmUp = 0; warmUp < 3; warmUp++) await hold(100_000, load);
    const small = await hold(100_000, load);
    const large = await hold(1_000_000, load);
    return [large.bytes / 1e6, large.nanos / 1e6, large.bytes / small.bytes, large.nanos / small.nanos];
  };
}

function promiseWithReaction() {
  const promise = new Promise(nothing);
  promise.then(nothing);
  return promise;
}

const waitFor = async (promise) => await promise;

/** Starts a body that waits, and returns the function that lets it end. */
function waitingBody() {
  let settle;
  waitFor(new Promise((resolve) => (settle = resolve)));
  return settle;
}

export const probes = {
  'million-promises': growth({ create: promiseWithReaction, release: nothing }),

  'million-timers': growth({ create: () => setTimeout(nothing, 600_000), release: clearTimeout }),

  'million-durations': growth({
    create: (i) => setTimeout(nothing, 600_000 + ((i * 7919) % 1_000_003)),
    release: clearTimeout,
  }),

  'million-bodies': growth({ create: waitingBody, release: (settle) => settle(1) }),

  async 'start-up'() {
    const program = fileURLToPath(new URL('harness/first-callback.cjs', import.meta.url));
    const millis = [];
    while (millis.length < 5) {
      const start = performance.now();
      const child = spawn(process.execPath, [program]);
      const exited = once(child, 'exit');
      await once(child.stdout, 'data');
      millis.push(performance.now() - start);
      await exited;
    }
    return [quantile(millis, 0.5)];
  },

  async idle() {
    await sleep(500);
    const before = process.cpuUsage();
    await sleep(2000);
    const { user, system } = process.cpuUsage(before);
    return [(user + system) / 2];
  },

  async 'timer-lateness'() {
    const micros = [];
    for (let i = 0; i < 700; i++) {
      const millis = 1 + (i % 3);
      const start = performance.now();
      const end = await new Promise((resolve) => setTimeout(() => resolve(performance.now()), millis));
      if (i >= 100) micros.push((end - start - millis) * 1000);
    }
    return [quantile(micros, 0.5), quantile(micros, 0.99)];
  },
};
