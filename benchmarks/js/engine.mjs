import { relay } from './harness/shapes.mjs';

const CHAIN = 1000;
const failure = new Error('expected');

/** Combines lists of `size` fresh promises; `count` says how many inputs the result accounts for. */
function combinator(size, combine, count) {
  return async (operations) => {
    let completed = 0;
    for (let call = 0; call < operations / size; call++) {
      const inputs = [];
      for (let i = 0; i < size; i++) inputs.push(Promise.resolve(size));
      completed += count(await combine(inputs));
    }
    return completed;
  };
}

function chains(link) {
  return async (operations) => {
    let count = 0;
    for (let chain = 0; chain < operations / CHAIN; chain++) {
      let start;
      let tail = new Promise((resolve) => (start = resolve));
      for (let i = 0; i < CHAIN; i++) tail = link(tail);
      start(0);
      count += await tail;
    }
    return count;
  };
}

export const workloads = {
  'queue-microtask': (operations) => relay(operations, queueMicrotask),

  'then-compose': chains((tail) => tail.then((value) => Promise.resolve(value + 1))),

  async 'reject-recover'(operations) {
    let count = 0;
    for (let i = 0; i < operations; i++) count += await Promise.reject(failure).catch(() => 1);
    return count;
  },

  async 'await-failure'(operations) {
    let count = 0;
    for (let i = 0; i < operations; i++) {
      try {
        await Promise.reject(failure);
      } catch {
        count++;
      }
    }
    return count;
  },

  'timer-fire': (operations) =>
    new Promise((done) => {
      let count = 0;
      const fire = () => ++count === operations && done(count);
      for (let i = 0; i < operations; i++) setTimeout(fire, 1);
    }),
};

for (const size of [3, 1000]) {
  workloads[`all-${size}`] = combinator(size, (inputs) => Promise.all(inputs), (values) => values.length);
  workloads[`all-settled-${size}`] = combinator(size, (inputs) => Promise.allSettled(inputs), (ends) => ends.length);
  workloads[`race-${size}`] = combinator(size, (inputs) => Promise.race(inputs), (winner) => winner);
  workloads[`any-${size}`] = combinator(size, (inputs) => Promise.any(inputs), (winner) => winner);
}
