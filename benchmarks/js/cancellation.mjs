import { AsyncLocalStorage } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { concurrently } from './harness/shapes.mjs';

const FAR = 600_000;
const reason = new Error('expected');
const local = new AsyncLocalStorage();
const nothing = () => {};
const one = async () => await 1;
const readLater = async () => (await 1) * local.getStore();

const repeat = (operation) => async (operations) => {
  let completed = 0;
  for (let i = 0; i < operations; i++) completed += await operation();
  return completed;
};

/** A controller and a timer, because the timer of `AbortSignal.timeout` cannot be cleared. */
async function withTimeout(millis, block) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), millis);
  try {
    return await block(controller.signal);
  } finally {
    clearTimeout(timer);
  }
}

/** A chain of microtasks, which counts those that see the expected value. */
const hops = (operations, expected) =>
  new Promise((done) => {
    let ran = 0;
    let right = 0;
    const step = () => {
      if (local.getStore() === expected) right++;
      if (++ran < operations) queueMicrotask(step);
      else done(right);
    };
    queueMicrotask(step);
  });

export const workloads = {
  'with-timeout': repeat(() => withTimeout(FAR, one)),

  sleep: (operations) => concurrently(5000, operations, repeat(() => sleep(1, 1))),

  async abort(operations) {
    let heard = 0;
    for (let i = 0; i < operations; i++) {
      const controller = new AbortController();
      controller.signal.addEventListener('abort', () => heard++);
      controller.abort(reason);
    }
    return heard;
  },

  async 'abort-any'(operations) {
    const longLived = new AbortController().signal;
    let completed = 0;
    for (let i = 0; i < operations; i++) {
      const derived = AbortSignal.any([longLived, new AbortController().signal]);
      derived.addEventListener('abort', nothing);
      derived.removeEventListener('abort', nothing);
      if (!derived.aborted) completed++;
    }
    await sleep(0); // weak references hold their targets until the task ends
    return completed;
  },

  'local-unused': (operations) => hops(operations, undefined),
  'local-used': (operations) => local.run(1, hops, operations, 1),
  'local-run': repeat(() => local.run(1, readLater)),
};
