import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';

const file = (name) => fileURLToPath(new URL(`./workers/${name}`, import.meta.url));
const start = (role) => new Worker(file('peer.cjs'), { workerData: role });
const tick = (left) => ({ left, symbol: 'LOOP', price: left * 0.5 });

const withWorker = (role, run) => ({
  async open() {
    const worker = start(role);
    return { run: (operations) => run(worker, operations), close: () => worker.terminate() };
  },
});

function tree(size, nodesPerOperation) {
  const nodes = [];
  for (let i = 0; i < size; i++) {
    nodes.push({ id: i, label: `node-${i}`, children: [] });
    if (i > 0) nodes[(i - 1) >> 2].children.push(nodes[i]);
  }
  const step = size / nodesPerOperation;
  return async (operations) => {
    let completed = 0;
    for (let i = 0; i < operations; i += step) {
      if (structuredClone(nodes[0]).children.length === 4) completed += step;
    }
    return completed;
  };
}

const lazily = (make) => ({ open: async () => ({ run: make() }) });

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
  'clone-small': async (clones) => {
    let copied = 0;
    for (let i = 0; i < clones; i++) {
      if (structuredClone({ id: i, quantities: [i, 2, 3], tags: ['a', 'b', 'c'] }).id === i) copied++;
    }
    return copied;
  },
  'clone-tree': lazily(() => tree(1_000, 1_000)),
  'clone-large': lazily(() => tree(100_000, 1)),
  'pool-tiny': pool(1_000),
  'pool-serial': pool(1),
};
