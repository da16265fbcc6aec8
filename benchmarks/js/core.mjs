import { nextTick } from 'node:process';
import { concurrently, relay } from './harness/shapes.mjs';

const CHAIN = 1000;
const BODIES = 1000;
const LIVE_TIMERS = 10_000;
const nothing = () => {};

async function awaitSettled(operations) {
  const one = Promise.resolve(1);
  let count = 0;
  for (let i = 0; i < operations; i++) count += await one;
  return count;
}

async function awaitImmediates(operations) {
  let count = 0;
  for (let i = 0; i < operations; i++) count += await new Promise((resolve) => setImmediate(resolve, 1));
  return count;
}

export const workloads = {
  async 'then-chain'(operations) {
    let count = 0;
    for (let chain = 0; chain < operations / CHAIN; chain++) {
      let start;
      let tail = new Promise((resolve) => (start = resolve));
      for (let i = 0; i < CHAIN; i++) tail = tail.then((value) => value + 1);
      start(0);
      count += await tail;
    }
    return count;
  },

  'next-tick': (operations) => relay(operations, nextTick),

  immediate: (operations) => relay(operations, setImmediate),

  'timer-cancel'(operations) {
    const live = new Array(LIVE_TIMERS).fill(null);
    let cancelled = 0;
    for (let i = 0; i < operations + LIVE_TIMERS; i++) {
      const slot = i % LIVE_TIMERS;
      if (live[slot] !== null) {
        clearTimeout(live[slot]);
        cancelled++;
      }
      if (i < operations) live[slot] = setTimeout(nothing, 60_000 + (i % 16) * 1000);
    }
    return cancelled;
  },

  'await-alone': awaitSettled,

  'await-interleaved': (operations) => concurrently(BODIES, operations, awaitSettled),

  'await-immediate': (operations) => concurrently(BODIES, operations, awaitImmediates),

  async 'async-call'(operations) {
    const one = Promise.resolve(1);
    const body = async () => await one;
    let count = 0;
    for (let i = 0; i < operations; i++) count += await body();
    return count;
  },
};
