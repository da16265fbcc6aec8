// Node has only `Readable.map`. The rest is the least that its users write by hand to the same effect.
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { concurrently } from './harness/shapes.mjs';

const LIMIT = 16;
const one = async () => await 1;
const sum = (values) => values.reduce((total, value) => total + value, 0);

const sized = (size, shape) => async (operations) => {
  let completed = 0;
  for (let call = 0; call < operations / size; call++) completed += await shape(size);
  return completed;
};

/** The first failure aborts the others, and all are waited for. */
async function forks(size) {
  const controller = new AbortController();
  const started = [];
  for (let i = 0; i < size; i++) started.push(one(controller.signal));
  try {
    return sum(await Promise.all(started));
  } catch (error) {
    controller.abort(error);
    await Promise.allSettled(started);
    throw error;
  }
}

async function supervised(size) {
  const expected = new Error('expected');
  let handled = 0;
  const fail = async () => {
    await 1;
    throw expected;
  };
  const started = [];
  for (let i = 0; i < size; i++) started.push(fail().catch(async () => handled++));
  await Promise.all(started);
  return handled;
}

async function alternatives(size) {
  const controller = new AbortController();
  const { signal } = controller;
  const lose = async () => await new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  const started = [];
  while (started.length < size - 1) started.push(lose());
  started.push(Promise.resolve(size));
  const winner = await Promise.any(started);
  controller.abort();
  await Promise.allSettled(started);
  return winner;
}

async function mapList(size) {
  const results = new Array(size);
  let next = 0;
  const work = async () => {
    while (next < size) results[next++] = await one();
  };
  await Promise.all(Array.from({ length: Math.min(LIMIT, size) }, work));
  return sum(results);
}

async function mapStream(size) {
  let completed = 0;
  for await (const value of Readable.from(new Array(size).fill(1)).map(one, { concurrency: LIMIT })) completed += value;
  return completed;
}

/** A map of promises, which cannot abort a load. */
async function sharedLoad(size) {
  const flights = new Map();
  let loaded;
  const load = async () => await new Promise((resolve) => (loaded = resolve));
  const get = async (key) => {
    if (!flights.has(key)) flights.set(key, load().finally(() => flights.delete(key)));
    return await flights.get(key);
  };
  const callers = [];
  for (let i = 0; i < size; i++) callers.push(get('key'));
  loaded(1);
  return sum(await Promise.all(callers));
}

async function retry(attempts, block) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await block();
    } catch (error) {
      if (attempt === attempts) throw error;
      await sleep(1);
    }
  }
}

function failingCalls(size) {
  const busy = new Error('expected');
  return concurrently(size, size, () => {
    let attempts = 0;
    return retry(3, () => {
      if (++attempts < 3) throw busy;
      return 1;
    });
  });
}

/** A queue of resolvers, which a waiter cannot leave. */
function permits(operations) {
  let available = 16;
  const queue = [];
  const release = (count) => {
    available += count;
    while (queue.length > 0 && queue[0].count <= available) {
      available -= queue[0].count;
      queue.shift().grant();
    }
  };
  return concurrently(50, operations, async (share) => {
    let completed = 0;
    for (let i = 0; i < share; i++) {
      const count = 1 + (i % 4);
      if (queue.length === 0 && count <= available) available -= count;
      else await new Promise((grant) => queue.push({ count, grant }));
      try {
        completed += await 1;
      } finally {
        release(count);
      }
    }
    return completed;
  });
}

/** A chain of promises, which a waiter cannot leave. */
const locks = (bodies) => (operations) => {
  let tail;
  return concurrently(bodies, operations, async (share) => {
    let completed = 0;
    for (let i = 0; i < share; i++) {
      const before = tail;
      let unlock;
      tail = new Promise((resolve) => (unlock = resolve));
      await before;
      try {
        completed += await 1;
      } finally {
        unlock();
      }
    }
    return completed;
  });
};

export const workloads = {
  'scope-2': sized(2, forks),
  'scope-1000': sized(1000, forks),
  supervise: sized(100, supervised),
  'first-success': sized(3, alternatives),
  'map-list-4': sized(4, mapList),
  'map-list': sized(1000, mapList),
  'map-stream': sized(1000, mapStream),
  'map-stream-4': sized(4, mapStream),
  'single-flight': sized(10, sharedLoad),
  retry: sized(1, () => retry(3, one)),
  'retry-failing': sized(6000, failingCalls),
  'mutex-free': locks(1),
  'mutex-contended': locks(50),
  semaphore: permits,
};
